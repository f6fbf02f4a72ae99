package doctor

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	apparmorSwitch = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"
	// apparmorProfiles has a folder for each loaded profile. Unlike the list beside it, any user can read it.
	apparmorProfiles = "/sys/kernel/security/apparmor/policy/profiles"
	guestProfile     = "cubicle-guest"
)

// GuestProfile returns the AppArmor profile to run guests under, or "" if the kernel has not loaded it.
func GuestProfile() string {
	h := host{files: os.DirFS("/")}
	if slices.Contains(h.loadedProfiles(), guestProfile) {
		return guestProfile
	}
	return ""
}

func (h host) loadedProfiles() []string {
	var names []string
	folders, _ := fs.ReadDir(h.files, apparmorProfiles[1:])
	for _, folder := range folders {
		names = append(names, h.read(apparmorProfiles+"/"+folder.Name()+"/name"))
	}
	return names
}

// guestAppArmor wants a profile for guests. AppArmor attaches the host's profiles by path to whatever a process without
// one runs, also in a guest: the host's rules for curl would keep a guest's curl out of /workspace. This profile allows
// everything, and its rule "file" keeps it on across exec. Most programs work without it, so its lack blocks no start.
func (h host) guestAppArmor(loaded []string) Finding {
	const name = "AppArmor for guests"
	const file = "/etc/apparmor.d/" + guestProfile
	if slices.Contains(loaded, guestProfile) {
		return Pass(name, "the profile "+guestProfile+" keeps the host's profiles off guests' programs")
	}
	abi, rules := "", "file, capability, network, unix, dbus, signal, ptrace, mount, umount, pivot_root,"
	if h.read("/etc/apparmor.d/abi/4.0") != "" {
		abi = "abi <abi/4.0>,\n"
		rules += " userns, mqueue,"
	}
	text := fmt.Sprintf("%sprofile %s flags=(attach_disconnected,mediate_deleted) {\n  %s\n}\n", abi, guestProfile, rules)
	f := h.curable(name, "the host's AppArmor profiles also confine guests' programs of the same path, which may then be refused their files",
		"Add a profile for guests, which holds from a computer's next start", writeFile(file, text), command("apparmor_parser", "--replace", file))
	f.Blocking = false
	return f
}

var apparmorSpecial = regexp.MustCompile(`[\\"*?\[\]{}^@]`)

// apparmor wants a profile for the installed binaries. It confines nothing, and what a binary starts
// inherits it: mmdebstrap and runc. Each build has a folder of its own, so the profile names them all,
// and outlasts an upgrade. It also names the copy in bin, which is what the operator runs to uninstall.
func (h host) apparmor() Finding {
	const name = "AppArmor"
	builds := resolve(filepath.Dir(filepath.Dir(h.Agent)))
	home := apparmorSpecial.ReplaceAllString(filepath.Dir(builds), `\$0`)
	agent := home + "/{bin," + filepath.Base(builds) + "/*}/" + filepath.Base(h.Agent)
	profile := fmt.Sprintf("cubicle-%.4x", sha256.Sum256([]byte(builds)))
	file := "/etc/apparmor.d/" + profile
	text := fmt.Sprintf("abi <abi/4.0>,\nprofile %s \"%s\" flags=(unconfined) {\n  userns,\n}\n", profile, agent)
	if h.read(file) == strings.TrimSpace(text) {
		return Pass(name, file+" lets Cubicle make user namespaces")
	}
	return h.curable(name, "AppArmor lets only programs with a profile make user namespaces, and "+h.Agent+" has none",
		"Add a profile for it", writeFile(file, text), command("apparmor_parser", "--replace", file))
}

// resolve follows the links in a path whose end may not exist yet.
func resolve(path string) string {
	path, _ = filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return filepath.Join(resolve(filepath.Dir(path)), filepath.Base(path))
}

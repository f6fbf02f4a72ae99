package doctor

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/image"
)

func (h host) hasApt() bool { return h.find("apt-get") != "" && h.read("/etc/debian_version") != "" }

func (h host) packages() Finding {
	const name = PackagesCheck
	needs := slices.Clone(h.Programs)
	if h.Builds {
		needs = append(needs, Program{"mount", "mount"}, Program{"tar", "tar"})
	}
	if !h.root {
		needs = append(needs, Program{"newuidmap", "uidmap"}, Program{"newgidmap", "uidmap"})
	}
	// Without mmdebstrap, images are built on one from a registry. Where apt can install it, that is spared.
	mmdebstrap := Program{"mmdebstrap", "mmdebstrap"}
	var optional []string
	if h.Builds && h.hasApt() && !slices.Contains(needs, mmdebstrap) {
		needs = append(needs, mmdebstrap)
		optional = []string{mmdebstrap.Name}
	}

	var all, missing, packages []string
	for _, need := range needs {
		all = append(all, need.Name)
		if h.find(need.Name) == "" {
			missing = append(missing, need.Name)
			packages = append(packages, need.Package)
		}
	}
	if missing == nil {
		return Pass(name, "found "+strings.Join(all, ", "))
	}
	detail := "missing " + strings.Join(missing, ", ")
	if !h.hasApt() {
		return Block(name, detail, "Install "+strings.Join(missing, ", ")+" with this system's package manager. newuidmap is part of shadow or shadow-utils.")
	}
	// One broken third-party source fails the update, and need not stop the install.
	update := step{argv: []string{"apt-get", "update"}, optional: true}
	install := command("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=120")
	install.argv = append(install.argv, slices.Compact(packages)...)
	f := h.curable(name, detail, "Install them", update, install)
	if slices.Equal(missing, optional) {
		f.Blocking = false
		f.Detail += ", so images will be built on Debian's base image, from a registry"
	}
	return f
}

func keyringFinding(cache image.Cache, usable string) Finding {
	const name = "Debian keyring"
	if usable != "" {
		return Pass(name, usable+" has the keys of Debian "+image.Suite)
	}
	f := Block(name, image.HostKeyring+" is missing, or too old to check packages of Debian "+image.Suite,
		"Install debian-archive-keyring 2025.1 or later, or let image builds use the copy of Debian's keys that Cubicle carries: cubicle up --yes")
	f.Fix = func(_ context.Context, out io.Writer) error {
		path, err := cache.TrustBundledKeys()
		if err == nil {
			_, _ = fmt.Fprintln(out, "Wrote Debian's archive keys to", path)
		}
		return err
	}
	return f
}

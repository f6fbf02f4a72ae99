package debian

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/doctor"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// Everything is compiled and built on this host. Each part starts from what the last has left.
func TestAnOrdinaryUsersHost(t *testing.T) {
	disk := diskFolder(t)
	bed := testbed.New(t)
	bed.Must("image", "build", "headless")
	recipe, err := image.NewRecipe("headless", nil)
	must(t, err)
	id := image.Cache(bed.Cache).Newest(recipe.Key())
	m := boot(t, disk, map[string]string{
		"cubicle":    bed.Binary,
		"released":   testbed.Released(t, testbed.Releases[len(testbed.Releases)-1]),
		"next":       testbed.Build(t, []string{"CGO_ENABLED=0"}, "-ldflags=-w -X github.com/cubicle-computer/cubicle/internal/daemon.Release=99.0.0"),
		"local.test": compileTests(t, "./internal/backend/local"),
		"rootfs.tar": image.Cache(bed.Cache).Archive(id),
	})
	m.expect(`cut -d. -f1 /etc/debian_version; id -un; cat /proc/1/comm; stat -fc %T /sys/fs/cgroup; aa-enabled; ls /sys/class/net`,
		"13\nann\nsystemd\ncgroup2fs\nYes\nlo")
	archive := image.Cache(".cache/cubicle").Archive(id)
	fillCache := "mkdir -p " + filepath.Dir(archive) + "; ln -f given/rootfs.tar " + archive

	for _, part := range []struct {
		name string
		test func(machine)
	}{
		{"first start", firstStart},
		{"limits", limits},
		{"limits beside a v1 hierarchy", limitsBesideV1},
		{"a folder without access lists", folderWithoutACLs},
		{"conformance", conformance},
		{"rootless Podman", rootlessPodman},
		{"uninstall", func(m machine) { uninstall(m, "") }},
		{"upgrade", upgrade},
		{"restricted user namespaces", restrictedNamespaces},
	} {
		t.Run(part.name, func(t *testing.T) {
			m := m
			m.T = t
			m.sh(fillCache)
			part.test(m)
		})
	}
}

func compileTests(t *testing.T, pkg string) string {
	binary := filepath.Join(t.TempDir(), "test")
	cmd := exec.CommandContext(t.Context(), "go", "test", "-c", "-vet=off", "-ldflags=-w", "-o", binary, pkg)
	cmd.Dir = testbed.Root()
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	said, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return binary
}

// loadProfile is a script that loads an AppArmor profile until the machine ends.
func loadProfile(text string) string {
	return "sudo apparmor_parser --replace <<'END'\nabi <abi/4.0>,\n" + text + "\nEND"
}

// The host gets a profile for curl, as later releases of AppArmor bring. This one lets curl read, and not write.
func firstStart(m machine) {
	const copyWithCurl = "exec -- curl -sS -o /workspace/copy file:///etc/debian_version"
	m.sh(loadProfile("profile curl /usr/bin/curl flags=(attach_disconnected) { /** rm, network, unix, signal, }"))
	testbed.Has(m, m.sh("given/cubicle doctor"), "note  AppArmor for guests", "ok    cgroup limits")
	m.refused("given/cubicle "+copyWithCurl, "curl: (23)")

	testbed.Has(m, m.sh("given/cubicle up --yes"), "default: running")
	testbed.Lacks(m, m.sh("cubicle doctor"), "note  ", "FAIL")
	m.sh("cubicle stop default; cubicle " + copyWithCurl)
	m.expect("cubicle exec -- cat /proc/self/attr/current", "cubicle-guest (enforce)")
	// A browser's sandbox needs this.
	m.expect("cubicle exec -- unshare --map-root-user --pid --net --fork id -u", "0")
}

// checkLimits finds a new computer's cgroup through one of its processes, and reads what the kernel enforces there.
func checkLimits(m machine, launchFlags string) {
	m.sh("cubicle launch limited --size 1c1g " + launchFlags)
	defer m.sh("cubicle rm limited --purge")
	m.sh("cubicle exec -c limited -- sh -c 'setsid sleep 98765 >/dev/null 2>&1 &'")
	m.expect(`until pid=$(pgrep -xf 'sleep 98765'); do sleep 1; done
		cd /sys/fs/cgroup$(sed -n 's/^0:://p' /proc/$pid/cgroup); cat memory.max memory.swap.max cpu.max pids.max`, "1073741824\n0\n100000 100000\n2048")
	testbed.Has(m, m.sh("cubicle ls | grep limited"), "cgroup limits")
}

func limits(m machine) { checkLimits(m, "") }

// Some VPNs mount net_cls like this.
func limitsBesideV1(m machine) {
	m.expect("sudo mount --mkdir -t cgroup -o net_cls net_cls /run/net_cls; grep -c . /proc/self/cgroup", "2")
	checkLimits(m, "")
}

// WSL's drives have no access lists, and are open to all. So is this ramfs.
func folderWithoutACLs(m machine) {
	m.sh("sudo mount --mkdir -t ramfs -o mode=777 ramfs /mnt/drive; sudo chown ann: /mnt/drive; cubicle launch sharing --folder /mnt/drive:/drive:rw")
	defer m.sh("cubicle rm sharing --purge")
	m.expect("cubicle exec -c sharing -- sh -c 'echo written >/drive/note'; cat /mnt/drive/note", "written")
}

func conformance(m machine) {
	output := m.sh("CI=true TMPDIR=/var/tmp given/local.test -test.v -test.run TestMachines -template headless")
	testbed.Has(m, output, "--- PASS: TestMachines (")
}

// Podman's API says that it cannot limit CPU or swap on cgroup v2, though it can.
func rootlessPodman(m machine) {
	// Importing a whole template would take an emulated CPU a quarter of an hour.
	m.sh(`systemctl --user start podman.socket
		programs=$(echo /bin/{sh,hostname,setsid,sleep,touch})
		tar -chf - $programs $(ldd $programs | grep -o '/lib[^ ]*' | sort -u) | podman import - localhost/tiny
		mkdir -p .cubicle/templates/tiny; cd .cubicle/templates/tiny
		podman save -o tiny.tar localhost/tiny; echo '{"image": "tiny.tar"}' >template.json`)
	checkLimits(m, "--backend docker --template tiny")
}

// uninstall runs the manual's commands, each after a prefix.
func uninstall(m machine, prefix string) {
	manual, err := os.ReadFile(filepath.Join(testbed.Root(), "docs", "guide", "install.md"))
	must(m.T, err)
	block := regexp.MustCompile("(?s)To remove Cubicle.*?```sh\n(.*?)```").FindSubmatch(manual)
	if block == nil {
		m.Fatal("the manual does not say how to remove Cubicle")
	}
	m.sh(prefix + "bash -e <<'END'\n" + string(block[1]) + "END")
	m.expect(`find ~ -path ~/.local/share/containers -prune -o \( -path '*cubicle*' ! -path '*/given/*' -o ! -user ann \) -print
		pgrep -ax 'cubicle|tini' || true; systemctl --user list-units --no-legend | grep Cubicle || true`, "")
}

func upgrade(m machine) {
	m.sh("given/released up --yes; cubicle exec -- sh -c 'echo kept >note; setsid sleep 87654 >/dev/null 2>&1 &'")
	process := m.sh("until pgrep -xf 'sleep 87654'; do sleep 1; done")
	m.sh("given/cubicle up --yes; cmp given/cubicle .cubicle/bin/cubicle")
	m.expect("cubicle exec -- cat note; pgrep -xf 'sleep 87654'", "kept\n"+process)
	m.expect("cubicle stop default >/dev/null; cubicle exec -- cat note 2>/dev/null", "kept")
}

// Ubuntu's kernel has a switch that refuses user namespaces to programs without a profile, and Debian's lacks it.
// So the doctor is shown a file in its place, and the rest runs under a profile that allows all but user namespaces.
func restrictedNamespaces(m machine) {
	const restricted = "aa-exec -p restricted -- "
	m.sh(loadProfile(`profile restricted flags=(attach_disconnected,mediate_deleted) {
		/ r, /** rwlkmpix, capability, network, unix, dbus, signal, ptrace, mount, umount, pivot_root, mqueue, }`))
	m.sh("cubicle down")
	m.refused(restricted+"cubicle __local enter run true", "permission denied")

	var report struct{ Findings []doctor.Finding }
	must(m.T, json.Unmarshal([]byte(m.sh(`sudo unshare --mount sh -ec 'release=$(uname -r); mount -t tmpfs tmpfs /proc/sys/kernel; cd /proc/sys/kernel
		echo $release >osrelease; echo 1 >apparmor_restrict_unprivileged_userns
		runuser -u ann -- ~ann/given/cubicle --json doctor 2>/dev/null || true'`)), &report))
	for _, f := range report.Findings {
		if f.Blocking {
			m.sh(regexp.MustCompile(`^.*?: `).ReplaceAllString(f.Cure, ""))
		}
	}

	// The one profile serves the next release too, and its removal.
	testbed.Has(m, m.sh(restricted+"given/next up"), "Cubicle 99.0.0 is up", "default: running")
	m.expect(restricted+"cubicle exec -- sh -c 'cat note; unshare --map-root-user id -u'", "kept\n0")
	uninstall(m, restricted)
}

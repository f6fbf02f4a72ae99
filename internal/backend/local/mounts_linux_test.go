package local

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

func mountsSuitTheGuestsUser(t *testing.T, b *Backend) {
	spec := create(t, b)
	in, out := filepath.Join(t.TempDir(), "in"), filepath.Join(t.TempDir(), "out")
	for _, dir := range []string{in, out} {
		must(t, os.MkdirAll(dir+"/deep", 0o700))
		must(t, os.WriteFile(dir+"/deep/private", []byte("old\n"), 0o600))
	}
	spec.Mounts = []backend.Mount{{Host: in, Target: "/in"}, {Host: out, Target: "/out", Writable: true}, {Volume: "v", Target: "/mnt/v", Writable: true}}
	start(t, b, spec)
	expect(t, b, spec, agent, `cat /in/deep/private; echo new >>/out/deep/private; mkdir /out/made; echo guest >/out/made/a; touch /mnt/v/a
		touch /in/a 2>&1 | grep -o Read-only`, "old\nRead-only")
	if text, _ := os.ReadFile(out + "/deep/private"); string(text) != "old\nnew\n" {
		t.Errorf("the host sees %q", text)
	}
	must(t, os.WriteFile(out+"/made/a", []byte("host"), 0o644))
	expect(t, b, spec, agent, `cat /out/made/a`, "host")
	must(t, os.RemoveAll(out+"/made"))
	// Beside a writable host folder, set-id bits still work on the guest's own disk and on folders, and only for their owner.
	expect(t, b, spec, agent, `cd /tmp; mkdir -p p/DEBIAN p/usr/bin; install -m 4755 /usr/bin/id p/usr/bin/whose
		printf 'Package: pp\nVersion: 1\nArchitecture: all\nMaintainer: m\nDescription: d\n' >p/DEBIAN/control
		dpkg-deb --root-owner-group -b p >/dev/null; sudo dpkg -i p.deb >/dev/null; whose -u
		mkdir t; tar -cf - p | tar -xpf - -C t; stat -c %a t/p/usr/bin/whose
		mkdir /out/team; chmod 2775 /out/team; stat -c %a /out/team; rmdir /out/team
		chmod u+s /usr/bin/id 2>&1 | grep -o 'not permitted'`, "0\n4755\n2775\nnot permitted")

	spec.Name = "renamed"
	must(t, b.Rename(t.Context(), spec))
	expect(t, b, spec, agent, `hostname; cat /etc/hostname; getent hosts renamed | cut -d' ' -f1`, "renamed\nrenamed\n127.0.1.1")

	must(t, b.Stop(t.Context(), spec.ID))
	must(t, os.RemoveAll(in))
	must(t, os.Symlink(out, in))
	if err := b.Start(t.Context(), spec); !action.Is(err, action.NotReady) {
		t.Errorf("a folder that has become a link: %v", err)
	}
	must(t, b.DeleteVolume(t.Context(), "v"))
	if names, _ := b.Volumes(t.Context()); len(names) > 0 {
		t.Errorf("volumes are left: %v", names)
	}
}

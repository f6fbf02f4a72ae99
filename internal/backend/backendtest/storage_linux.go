package backendtest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

func mounts(s suite) {
	p, ctx, volume := part[backend.Mounter](s), s.Context(), "v"+backend.NewID()
	s.Cleanup(func() { s.must(p.DeleteVolume(context.Background(), volume)) })
	in, out := s.TempDir(), s.TempDir()
	s.must(errors.Join(os.Chmod(in, 0o755), os.Chmod(out, 0o777), os.WriteFile(filepath.Join(in, "given"), []byte("given\n"), 0o644)))
	first := s.launch(func(spec *backend.Spec) {
		spec.Mounts = []backend.Mount{{Volume: volume, Target: "/data/it's", Writable: true}, {Host: in, Target: "/mnt/in"}}
	})
	s.expect(first, Agent, `cat /mnt/in/given | tee "/data/it's/f" /workspace/own; sudo touch /mnt/in/x 2>&1 | grep -o Read-only`, "given\nRead-only")

	s.stop(first)
	first.Mounts = []backend.Mount{{Volume: volume, Target: "/kept"}, {Host: out, Target: "/mnt/out", Writable: true}}
	s.start(first)
	s.expect(first, Agent, `cp /workspace/own /mnt/out/made; test ! -e /mnt/in/given; cat /kept/f; touch /kept/x 2>&1 | grep -o Read-only`, "given\nRead-only")
	if made, err := os.ReadFile(filepath.Join(out, "made")); string(made) != "given\n" {
		s.Errorf("the host got %q (%v)", made, err)
	}
	s.must(s.b.Destroy(ctx, first.ID))

	second := s.launch(func(spec *backend.Spec) { spec.Mounts = []backend.Mount{{Volume: volume, Target: "/again"}} })
	s.expect(second, Agent, "cat /again/f", "given")
	s.stop(second)
	for _, want := range []bool{true, false} {
		if names, err := p.Volumes(ctx); err != nil || slices.Contains(names, volume) != want {
			s.Errorf("the volumes are %v (%v); want %s among them: %v", names, err, volume, want)
		}
		s.must(p.DeleteVolume(ctx, volume))
	}
}

func noSetID(s suite) {
	part[backend.Mounter](s)
	out := s.TempDir()
	s.must(os.Chmod(out, 0o777))
	spec := s.launch(func(spec *backend.Spec) { spec.Mounts = []backend.Mount{{Host: out, Target: "/out", Writable: true}} })
	s.expect(spec, Agent, `cd /out; touch f; chmod 750 f; ln -s /out/f /workspace/link; set +e
		{ chmod 4755 f; chmod g+s /out/f; sudo chmod u+s /workspace/link
		  python3 -c 'import os; os.fchmod(os.open("f", os.O_RDONLY), 0o6755)'
		  python3 -c 'import os; os.open("made", os.O_CREAT, 0o4755)'
		  python3 -c 'import os; os.mknod("node", 0o102755)'
		} 2>&1 | grep -c 'Operation not permitted'; cp -p /usr/bin/sudo copied 2>/dev/null; true`, "6")
	entries, err := os.ReadDir(out)
	s.must(err)
	for _, e := range entries {
		if info, _ := e.Info(); info.Mode()&(os.ModeSetuid|os.ModeSetgid) != 0 || e.Name() == "f" && info.Mode() != 0o750 {
			s.Errorf("the host has %s with the mode %v", e.Name(), info.Mode())
		}
	}
	if len(entries) < 2 {
		s.Errorf("the host has only %v", entries)
	}
}

func prune(s suite) {
	p, spec := part[backend.Pruner](s), s.launch()
	const size = 5 << 20
	s.expect(spec, Agent, "head -c 5M /dev/urandom >/workspace/f", "")
	s.stop(spec)
	saved := backend.NewID()
	keeper, keeps := s.b.(backend.Snapshotter)
	if keeps {
		s.Cleanup(func() { s.must(keeper.DeleteSnapshot(context.Background(), saved)) })
		s.must(keeper.Save(s.Context(), spec.ID, saved, func() {}))
	}
	s.must(p.Prune(s.Context()))
	uses, err := p.Usage(s.Context())
	s.must(err)
	bytes := map[[2]string]int64{}
	for _, u := range uses {
		bytes[[2]string{u.Kind, u.ID}] = u.Bytes
	}
	if own := bytes[[2]string{backend.UseMachine, spec.ID}]; own < size || own > 2*size || bytes[[2]string{backend.UseImage, spec.Image}] < 100<<20 {
		s.Errorf("the uses are %+v", uses)
	}
	if own := bytes[[2]string{backend.UseSnapshot, saved}]; keeps && (own < size || own > 2*size) {
		s.Errorf("the snapshot takes %d bytes", own)
	}
	s.start(spec)
	s.expect(spec, Agent, "stat -c %s /workspace/f", "5242880")
}

func readImage(s suite) {
	p, spec := part[backend.ImageReader](s), s.launch()
	const file = "/etc/debian_version"
	built := s.try(spec, Root, "cat "+file+"; echo forged | tee "+file+" >/etc/added").Output
	if got, err := p.ReadImage(s.Context(), spec.Image, file, "/etc/added", "/etc"); err != nil || len(got) != 1 || got[file] != built+"\n" {
		s.Errorf("the image has %q (%v), want only %q", got, err, built)
	}
}

package local

import (
	"archive/tar"
	"bytes"
	"context"
	"io"
	"slices"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

const oddFiles = `cd /workspace
	rm /etc/debian_version; rm -r /usr/share/common-licenses; mkdir /usr/share/common-licenses; echo x >/usr/share/common-licenses/mine
	echo a >owned; chown 1234:4321 owned; chmod 6750 owned; ln owned hard; ln -s /etc soft; mkfifo -m 640 fifo
	mkdir -m 0 shut; echo b >$'odd\n\xff name'; truncate -s 1T sparse; echo end >>sparse
	python3 -c 'import os, socket
os.setxattr("owned", "user.note", b"kept")
os.setxattr("sparse", "security.capability", bytes([1,0,0,2,0,32]+[0]*14))
socket.socket(socket.AF_UNIX).bind("socket")'`

const describeOddFiles = `cd /workspace; ls /etc/debian_version /usr/share/common-licenses 2>&1 || :
	find . -mindepth 1 -printf '%p %y %m %U:%G %n %l %T@\n' | sort | cat -v; stat -c "%u %a" /; du -k sparse; tail -c 4 sparse; cat hard
	python3 -c 'import os; print(os.getxattr("owned", "user.note"), os.getxattr("sparse", "security.capability"))'`

func snapshotsKeepEverything(t *testing.T, b *Backend) {
	const saved, replaced, staged = "00000000000a", "00000000000b", "00000000000c"
	ctx := t.Context()
	t.Cleanup(func() {
		for _, id := range []string{saved, replaced, staged} {
			must(t, b.DeleteSnapshot(context.Background(), id))
		}
	})
	spec := create(t, b)
	start(t, b, spec)
	expect(t, b, spec, root, oddFiles, "")
	want := try(t, b, spec, root, describeOddFiles)
	if want.Failed {
		t.Fatal(want.Output)
	}
	must(t, b.Suspend(ctx, spec.ID))
	must(t, b.Save(ctx, spec.ID, saved, func() { must(t, b.Resume(ctx, spec.ID)) }))
	expect(t, b, spec, root, `rm -rf /workspace/*; echo later >/workspace/later; rm -rf /usr`, "")

	spec.Snapshot = saved
	must(t, b.Stop(ctx, spec.ID))
	must(t, b.Restore(ctx, spec, replaced))
	start(t, b, spec)
	expect(t, b, spec, root, describeOddFiles, want.Output)

	// A restore that died before its swap has left no snapshot.
	must(t, b.clone(ctx, machine(b.path("snapshots", saved)), machine(b.path("snapshots", staged)), staged, nil))
	if ids, err := b.Snapshots(ctx); err != nil || !slices.Equal(ids, []string{saved, replaced}) {
		t.Errorf("the snapshots are %v (%v)", ids, err)
	}

	files := func(disk backend.Disk) map[string]backend.File {
		all := map[string]backend.File{}
		must(t, b.Walk(ctx, disk, func(f backend.File) error { all[f.Path] = f; return nil }))
		return all
	}
	if all := files(backend.Disk{Snapshot: replaced}); all["/workspace/later"].Size != 6 || all["/usr/bin"].Path != "" {
		t.Errorf("the replaced disk has %+v and %+v", all["/workspace/later"], all["/usr/bin"])
	}
	if all := files(backend.Disk{Machine: spec.ID}); all["/workspace/owned"].UID != 1234 || all["/home/agent"].GID != agent ||
		all["/usr/share/common-licenses/GPL-3"].Path != "" || all["/workspace/odd\n\xff name"].Size != 2 {
		t.Errorf("the running disk has %+v and %+v", all["/workspace/owned"], all["/home/agent"])
	}

	var packed bytes.Buffer
	must(t, b.Pack(ctx, backend.Disk{Snapshot: saved}, "/workspace", &packed))
	if packed.Len() > 1<<20 {
		t.Errorf("the sparse file was packed as %d bytes", packed.Len())
	}
	heads := map[string]tar.Header{}
	for entries := tar.NewReader(&packed); ; {
		head, err := entries.Next()
		if err != nil {
			break
		}
		heads[head.Name] = *head
	}
	if h := heads["workspace/owned"]; h.Uid != 1234 || h.Mode&0o7777 != 0o6750 || heads["workspace/sparse"].Size != 1<<40+4 {
		t.Errorf("the tar holds %+v", heads)
	}
	if err := b.Pack(ctx, backend.Disk{Snapshot: saved}, "/workspace/soft/passwd", io.Discard); !action.Is(err, action.NotFound) {
		t.Errorf("a path through the guest's link gave %v", err)
	}

	// The snapshot alone now pins the image.
	must(t, b.Destroy(ctx, spec.ID))
	must(t, b.Prune(ctx))
	spec.ID = "00000000000d"
	must(t, b.Create(ctx, spec))
	t.Cleanup(func() { must(t, b.Destroy(context.Background(), spec.ID)) })
	must(t, b.DeleteSnapshot(ctx, saved))
	start(t, b, spec)
	expect(t, b, spec, root, describeOddFiles, want.Output)
}

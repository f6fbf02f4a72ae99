package backendtest

import (
	"archive/tar"
	"bytes"
	"context"
	"io"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// oddDisk is what only a snapshot of a whole disk keeps.
const oddDisk = `rm /etc/debian_version; rm -r /usr/share/common-licenses; mkdir /usr/share/common-licenses; echo x >/usr/share/common-licenses/mine`

const oddFiles = `echo home >/home/agent/note; cd /workspace
	echo a >owned; chown 1234:4321 owned; chmod 6750 owned; ln owned hard; ln -s /etc soft; mkfifo -m 640 fifo
	mkdir -m 0 shut; echo b >$'odd\n\xff name'`

const describeOddFiles = `cd /workspace; ls /etc/debian_version /usr/share/common-licenses 2>&1 || :
	find . -mindepth 1 -printf '%p %y %m %U:%G %n %l %Ts\n' | sort | cat -v; stat -c "%u %a" /; cksum hard /home/agent/note`

// What follows is lost by a backend of [RunInexact].
const (
	socketFile = `python3 -c 'import socket; socket.socket(socket.AF_UNIX).bind("/workspace/socket")'`

	exactFiles = `cd /workspace; truncate -s 1T sparse; echo end >>sparse; truncate -s 9M hole
	echo mid | dd of=hole bs=1M seek=4 conv=notrunc status=none
	python3 -c 'import os
os.setxattr("owned", "user.note", b"kept")
os.setxattr("shut", "user.empty", b"")
os.setxattr("sparse", "security.capability", bytes([1,0,0,2,0,32]+[0]*14))'`

	describeExactly = `
	find . -mindepth 1 -printf '%p %T@\n' | sort | cat -v; du -k sparse hole; tail -c 4 sparse; cksum hole
	python3 -c 'import os; print(os.getxattr("owned", "user.note"), os.listxattr("shut"), os.getxattr("sparse", "security.capability"))'`
)

func snapshots(s suite) {
	p, ctx, saved, replaced := part[backend.Snapshotter](s), s.Context(), backend.NewID(), backend.NewID()
	s.Cleanup(func() {
		s.must(p.DeleteSnapshot(context.Background(), saved))
		s.must(p.DeleteSnapshot(context.Background(), replaced))
	})
	wantListed := func(want bool, id string) {
		s.Helper()
		if ids, err := p.Snapshots(ctx); err != nil || slices.Contains(ids, id) != want {
			s.Errorf("the snapshots are %v (%v); want %s among them: %v", ids, err, id, want)
		}
	}
	spec := s.launch()
	wholeDisk, wreck := !s.traits().HomeSnapshots, `rm /home/agent/note`
	if wholeDisk {
		s.expect(spec, Root, oddDisk, "")
		wreck += `; rm -rf /usr`
	}
	s.expect(spec, Root, oddFiles, "")
	describe := describeOddFiles
	if !s.inexact {
		s.expect(spec, Root, exactFiles, "")
		describe += describeExactly
	}
	if !s.inexact && wholeDisk {
		s.expect(spec, Root, socketFile, "")
	}
	want := s.try(spec, Root, describe)
	if want.Failed {
		s.Fatal(want.Output)
	}
	if suspender, ok := s.b.(backend.Suspender); ok {
		s.must(suspender.Suspend(ctx, spec.ID))
		s.must(p.Save(ctx, spec.ID, saved, func() { s.must(suspender.Resume(ctx, spec.ID)) }))
		s.must(suspender.Resume(ctx, spec.ID))
	} else {
		s.stop(spec)
		s.must(p.Save(ctx, spec.ID, saved, func() {}))
		s.start(spec)
	}
	s.expect(spec, Root, `rm -rf /workspace/*; echo later >/workspace/later; chown 77 /workspace/later; `+wreck, "")
	s.stop(spec)

	spec.Snapshot = backend.NewID()
	if p.Restore(ctx, spec, replaced) == nil {
		s.Error("an unknown snapshot was restored")
	}
	wantListed(false, replaced)
	spec.Snapshot = saved
	s.must(p.Restore(ctx, spec, replaced))
	wantListed(true, replaced)
	s.start(spec)
	s.expect(spec, Root, describe, want.Output)

	walk := func(disk backend.Disk) map[string]backend.File {
		files := map[string]backend.File{}
		s.must(p.Walk(ctx, disk, func(f backend.File) error { files[f.Path] = f; return nil }))
		return files
	}
	files := walk(backend.Disk{Snapshot: replaced})
	if later := files["/workspace/later"]; later.Size != 6 || later.UID != 77 || files["/usr/bin"].Path != "" || (files["/bin"].Target == "usr/bin") != wholeDisk {
		s.Errorf("the replaced disk has %+v, %+v and %+v", later, files["/usr/bin"], files["/bin"])
	}
	pack := func(disk backend.Disk, path string) map[string]tar.Header {
		var packed bytes.Buffer
		s.must(p.Pack(ctx, disk, path, &packed))
		if packed.Len() > 1<<20 {
			s.Errorf("%s was packed as %d bytes", path, packed.Len())
		}
		heads := map[string]tar.Header{}
		for entries := tar.NewReader(&packed); ; {
			head, err := entries.Next()
			if err != nil {
				return heads
			}
			heads[head.Name] = *head
		}
	}
	heads := pack(backend.Disk{Snapshot: saved}, "/workspace")
	owned := heads["workspace/owned"]
	note := owned.PAXRecords["SCHILY.xattr.user.note"] + heads["workspace/hard"].PAXRecords["SCHILY.xattr.user.note"]
	exact := heads["workspace/sparse"].Size == 1<<40+4 && note != ""
	if owned.Uid != 1234 || owned.Mode&0o7777 != 0o6750 || !exact && !s.inexact {
		s.Errorf("the snapshot's tar holds %+v", heads)
	}
	if h := pack(backend.Disk{Machine: spec.ID}, "/workspace/owned")["owned"]; h.Uid != 1234 || h.Mode&0o7777 != 0o6750 || h.Size != 2 {
		s.Errorf("the machine's tar holds %+v", h)
	}
	for _, disk := range []backend.Disk{{Snapshot: saved}, {Machine: spec.ID}} {
		s.refused("packing what is missing", action.NotFound, p.Pack(ctx, disk, "/workspace/later", io.Discard))
	}
	s.refused("packing through the guest's link", action.NotFound, p.Pack(ctx, backend.Disk{Snapshot: saved}, "/workspace/soft/passwd", io.Discard))

	running := walk(backend.Disk{Machine: spec.ID})
	if running["/workspace/owned"].UID != 1234 || running["/home/agent"].GID != Agent ||
		running["/usr/share/common-licenses/GPL-3"].Path != "" || running["/workspace/odd\n\xff name"].Size != 2 {
		s.Errorf("the running disk has %+v and %+v", running["/workspace/owned"], running["/home/agent"])
	}
	s.expect(spec, Root, `touch -d @1000.25 /workspace/fine`, "")
	if fine := walk(backend.Disk{Machine: spec.ID})["/workspace/fine"]; !fine.Modified.Equal(time.Unix(1000, 25e7)) {
		s.Errorf("a write is dated %v, so another in the same second would not show", fine.Modified)
	}
	s.stop(spec)
	stopped := walk(backend.Disk{Machine: spec.ID})
	for name, was := range walk(backend.Disk{Snapshot: saved}) {
		for _, is := range []backend.File{running[name], stopped[name]} {
			if is.Mode != was.Mode || is.UID != was.UID || was.Mode.IsRegular() && (is.Size != was.Size || !is.SameTime(was)) {
				s.Fatalf("the snapshot has %+v, and the disk that was restored from it %+v", was, is)
			}
		}
	}

	// A snapshot outlives its machine, and a fork its snapshot.
	s.must(s.b.Destroy(ctx, spec.ID))
	if pruner, ok := s.b.(backend.Pruner); ok {
		s.must(pruner.Prune(ctx))
	}
	fork := s.create(func(fork *backend.Spec) { fork.Snapshot = saved })
	s.must(p.DeleteSnapshot(ctx, saved))
	wantListed(false, saved)
	s.start(fork)
	s.expect(fork, Root, describe, want.Output)
}

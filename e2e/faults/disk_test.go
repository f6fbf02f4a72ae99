//go:build linux

package faults_test

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/backend/backendtest"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// smallDisk holds the headless image, with some 300 MiB to spare.
const smallDisk = 900 << 20

func TestAFullDisk(t *testing.T) {
	t.Parallel()
	b := newBed(t)
	if onDocker() {
		t.Skip("the engine's disk is not the test's to fill")
	}
	if !inOwnMountNamespace(t) {
		return
	}
	b.Must("image", "build", "headless")
	b.Must("down")
	r := newRig(t, onSmallDisk(t, b.With(t, "CUBICLE_DISK_RESERVE=128MiB")))
	r.play(fault{"filled from outside", fillFromOutside}, fault{"filled by a guest", fillFromInside}, fault{"filled through a host folder", fillAHostFolder})
}

// inOwnMountNamespace runs the test again where its mounts end with it, even if it is killed.
func inOwnMountNamespace(t *testing.T) bool {
	const inside = "CUBICLE_FAULT_INSIDE"
	if os.Getenv(inside) != "" {
		return true
	}
	if os.Getuid() != 0 {
		testbed.Unavailable(t, "it needs root, to mount a small file system")
	}
	cmd := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), inside+"=1"), &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
	out, err := cmd.CombinedOutput()
	switch text := "\n| " + strings.ReplaceAll(string(out), "\n", "\n| "); {
	case err != nil:
		t.Fatal(err, text)
	case strings.Contains(text, "--- SKIP"):
		t.Skip(text)
	default:
		t.Log(text)
	}
	return false
}

// onSmallDisk moves a bed to a new home, on a file system of its own.
func onSmallDisk(t *testing.T, b *testbed.Bed) *testbed.Bed {
	file, point := filepath.Join(b.Home, "disk"), filepath.Join(b.Home, "mounted")
	if err := errors.Join(os.WriteFile(file, nil, 0o600), os.Truncate(file, smallDisk), os.Mkdir(point, 0o700)); err != nil {
		t.Fatal(err)
	}
	for _, argv := range [][]string{{"mkfs.ext4", "-q", "-m", "0", "-i", "8192", file}, {"mount", "-o", "loop", file, point}} {
		if out, err := exec.Command(argv[0], argv[1:]...).CombinedOutput(); err != nil {
			testbed.Unavailable(t, "it needs mkfs.ext4 and a loop device: "+err.Error()+": "+string(out))
		}
	}
	home := filepath.Join(point, "small-"+filepath.Base(b.Home))
	small := b.With(t, "CUBICLE_HOME="+home)
	small.Home = home
	t.Cleanup(func() {
		os.Remove(filepath.Join(home, "filler"))
		small.Run("rm", "--purge", "--all", "--yes")
		small.Run("down")
		syscall.Unmount(point, syscall.MNT_DETACH)
	})
	return small
}

func (r rig) wantSmallDisk() {
	var disk syscall.Statfs_t
	if err := syscall.Statfs(r.Home, &disk); err != nil || disk.Blocks*uint64(disk.Bsize) > smallDisk {
		r.t.Fatalf("%s is not on the test's own disk (%v)", r.Home, err)
	}
}

// fill takes every free block of the home's file system.
func (r rig) fill() {
	r.wantSmallDisk()
	f, err := os.OpenFile(filepath.Join(r.Home, "filler"), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		r.t.Fatal(err)
	}
	defer f.Close()
	// Blocks that were freed or promised of late show only after a sync.
	for range 2 {
		end, _ := f.Seek(0, 2)
		for step := int64(64 << 20); step >= 1024; {
			if syscall.Fallocate(int(f.Fd()), 0, end, step) == nil {
				end += step
			} else {
				step /= 2
			}
		}
		unix.Syncfs(int(f.Fd()))
	}
}

func fillFromOutside(r rig) {
	r.Must("launch", "spare")
	kept, spare := r.save(), r.save()
	r.sh("default", "head -c 4M /dev/urandom >ballast")
	big := r.save()
	r.witness.readOnly.Store(true)
	r.witness.check(r.t)

	const full = "no space left"
	refused := func(args ...string) {
		r.t.Helper()
		r.fill()
		ran := r.Run(args...)
		if ran.Code == 0 {
			r.t.Fatalf("%.100q worked on a full disk: %s", args, ran.Stdout)
		}
		r.wantIn(strings.ToLower(ran.Stderr), full, "disk is full", "disk_reserve")
	}
	refused("do", "write_file", "path=kept/"+slices.Min(slices.Collect(maps.Keys(r.files))), "content="+strings.Repeat("x", 100_000))
	refused("snapshot", "save", "unsaved")
	refused("snapshot", "fork", big, "--as", "unmade")
	r.fill()
	r.kill(r.daemon())
	r.wantIn(r.client.Must("read_file", testbed.Args{"path": "kept"}).Text, "file-")
	refused("snapshot", "restore", big)

	// These are how room is made.
	for _, args := range [][]string{{"do", "computer", "action=stop", "-c", "spare"}, {"rm", "--purge", "spare"}, {"snapshot", "delete", spare}} {
		r.fill()
		r.Must(args...)
	}
	delete(r.snapshots, spare)
	os.Remove(filepath.Join(r.Home, "filler"))
	r.witness.readOnly.Store(false)
	r.drop(kept)
	r.drop(big)
}

// eat has the glutton write until the reserve stops it. It writes no faster than the host can
// start a process, so that a slow host, whose watch is slow too, gets the same race.
func (r rig) eat(dir string) {
	r.wantSmallDisk()
	r.sh("glutton", "cd "+dir+"; "+backendtest.ReservesNoRoom)
	r.client.Must("exec", testbed.Args{"computer": "glutton", "background": true,
		"command": "cd " + dir + "; for n in {1..450}; do fallocate --posix -l 2M meal-$n; sleep 0.05; done"})
	r.eventually("the glutton's suspension", func() error {
		if c := r.computers()["glutton"]; c.State != "suspended" || !strings.Contains(c.Problem, "disk_reserve") {
			return errors.New(c.Text())
		}
		return nil
	})
}

func fillAHostFolder(r rig) {
	folder := r.t.TempDir()
	if err := syscall.Mount("tmpfs", folder, "tmpfs", 0, "size=300m,mode=755"); err != nil {
		r.t.Fatal(err)
	}
	defer syscall.Unmount(folder, syscall.MNT_DETACH)
	r.Must("launch", "glutton", "--folder", folder+":/mnt/folder:rw")
	r.eat("/mnt/folder")
	if err := os.WriteFile(filepath.Join(folder, "mine"), make([]byte, 32<<20), 0o600); err != nil {
		r.t.Errorf("the folder's disk has no room left: %v", err)
	}
	r.Must("rm", "--purge", "glutton")
}

func fillFromInside(r rig) {
	r.Must("launch", "glutton")
	files := contents{}
	r.write("glutton", files)
	r.eat(".")
	r.write("default", r.files)
	r.wantIn(r.Run("exec", "-c", "glutton", "true").Stderr, "disk_reserve")

	// A new daemon must not let it eat on.
	r.kill(r.daemon())
	r.wantIn(r.computers()["glutton"].State, "suspended")

	r.Must("do", "computer", "action=stop", "-c", "glutton")
	r.sh("glutton", "rm meal-*")
	r.wantFiles("glutton", files)
	r.Must("rm", "--purge", "glutton")
}

//go:build linux

package faults_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestOddFilesAndDamagedStores(t *testing.T) {
	t.Parallel()
	shared := newBed(t)
	shared.Must("image", "build", "headless")
	shared.Must("down")
	cache := filepath.Join(shared.Home, "own-cache")
	linkImages(t, shared.Cache, cache)
	r := newRig(t, newBed(t, "CUBICLE_CACHE="+cache))
	r.play(fault{"odd files", oddFiles}, fault{"damaged archive", damagedArchive},
		fault{"cache cleared", func(r rig) { clearCache(r, cache) }})
}

// linkImages makes a cache that can be cleared, out of hard links to another's headless images.
func linkImages(t *testing.T, from, to string) {
	for _, id := range image.Cache(from).Images() {
		if headless, _ := filepath.Match("headless-*", string(id)); !headless {
			continue
		}
		archive := image.Cache(to).Archive(id)
		os.MkdirAll(filepath.Dir(archive), 0o755)
		if err := os.Link(image.Cache(from).Archive(id), archive); err != nil {
			t.Fatal(err)
		}
		// These only save time, and an ordinary user may not link them.
		pools, _ := filepath.Glob(filepath.Join(image.Cache(from).Unpacked(), string(id)+".root"))
		for _, pool := range pools {
			own := filepath.Join(image.Cache(to).Unpacked(), filepath.Base(pool))
			os.MkdirAll(own, 0o700)
			files, _ := os.ReadDir(pool)
			for _, file := range files {
				os.Link(filepath.Join(pool, file.Name()), filepath.Join(own, file.Name()))
			}
		}
	}
}

func clearCache(r rig, cache string) {
	name := r.save()
	if err := os.RemoveAll(cache); err != nil {
		r.t.Fatal(err)
	}
	r.kill(r.daemon())
	r.Must("do", "computer", "action=stop")
	r.drop(name)
	r.Must("launch", "fresh")
	r.sh("fresh", "python3 -c 'import json'")
	r.Must("rm", "--purge", "fresh")
	if built := image.Cache(cache).Images(); len(built) > 0 {
		r.t.Fatalf("the home has its image, and yet %v was built", built)
	}
}

const (
	makeOdd = `sudo rm -rf odd; mkdir odd; cd odd; mkfifo fifo; ln -s /etc/shadow link; ln -s loop loop
		sudo install -m 4755 -o 77 /usr/bin/id setuid; sudo install -m 2750 -g 78 /dev/null setgid; sudo install -d -m 1777 sticky
		sudo install -m 0 /etc/hostname closed; touch $'new\nline' $'\xff' -- -rf; echo twice >one; ln one two
		truncate -s 1T sparse; echo middle | dd of=sparse bs=1G seek=512 conv=notrunc status=none
		mkdir -p $(printf 'deep/%.0s' {1..200})`
	listOdd = `cd odd; sudo find . ! -type d -printf '%p %y %m %U %G %s %n %l %Ts\n' -o -printf '%p %m\n' | LC_ALL=C sort
		./setuid -u; dd if=sparse iflag=skip_bytes skip=512G bs=7 count=1 status=none; [ $(du -k sparse | cut -f1) -lt 1024 ]`
)

func oddFiles(r rig) {
	// A writer waits at the FIFO, so whoever opened it would hang or take its data.
	r.sh("default", makeOdd+"; setsid sh -c 'echo waiting >fifo' >/dev/null 2>&1 &")
	want, name := r.sh("default", listOdd), r.save()
	r.wantIn(want, "\n77\nmiddle\n")
	r.wantIn(r.sh("default", "timeout 100 cat odd/fifo; sudo rm -r odd"), "waiting")
	r.wantIn(r.Must("snapshot", "diff", name), `deleted "/workspace/odd/"`)

	file := filepath.Join(r.t.TempDir(), "odd.cubicle")
	r.Must("snapshot", "export", name, file)
	r.Must("snapshot", "import", file, "--as", "moved")
	r.Must("snapshot", "fork", name, "--as", "forked")
	r.Must("snapshot", "restore", name)
	for _, computer := range []string{"moved", "forked", "default"} {
		if got := r.sh(computer, listOdd); got != want {
			r.t.Fatalf("%s has\n%s\nwant\n%s", computer, got, want)
		}
	}
	// Only the operator can enter the home, so no other user reaches a guest's setuid program.
	if info, err := os.Stat(filepath.Join(r.Home, testbed.Backend(), "snapshots")); err != nil || info.Mode()&fs.ModePerm != 0o700 {
		r.t.Fatalf("the snapshots' folder is %v (%v)", info, err)
	}
	r.sh("default", "sudo rm -r odd")
	r.Must("rm", "--purge", "moved", "forked")
	r.Must("snapshot", "delete", r.newSnapshots()[0])
	r.drop(name)
}

// damagedArchive wants a damaged export refused. Damage to a byte that means nothing may pass, if all arrives.
func damagedArchive(r rig) {
	name, file := r.save(), filepath.Join(r.t.TempDir(), "work.cubicle")
	r.Must("snapshot", "export", name, file)
	whole, err := os.ReadFile(file)
	if err != nil {
		r.t.Fatal(err)
	}
	for n := range 12 {
		data, at := bytes.Clone(whole), r.random.IntN(len(whole))
		switch n % 4 {
		case 0:
			data = data[:at]
		case 1:
			data[at] ^= 1 << r.random.IntN(8)
		case 2:
			data[len(data)-1-at%300] ^= 0xff // The index is at the end.
		case 3:
			clear(data[at:min(at+4096, len(data))])
		}
		os.WriteFile(file, data, 0o600)
		if ran := r.Run("snapshot", "import", file, "--as", "moved"); ran.Code == 0 {
			r.wantFiles("moved", r.files)
			r.Must("rm", "--purge", "moved")
		} else {
			r.wantIn(ran.Stderr, "nothing was made")
			if r.has("moved") {
				r.t.Fatalf("damage of kind %d at byte %d left a computer: %s", n%4, at, ran.Stderr)
			}
		}
	}
	r.drop(name)
}

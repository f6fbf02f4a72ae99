//go:build unix

package archive

import (
	"archive/tar"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// survey describes all that lies under root.
func survey(t *testing.T, root string) map[string]string {
	all := map[string]string{}
	must(t, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		must(t, err)
		name := strings.TrimPrefix(path, root)
		if target, err := os.Readlink(path); err == nil {
			all[name] = "-> " + target
		} else {
			data, _ := os.ReadFile(path)
			all[name] = fmt.Sprint(info.Mode(), info.ModTime().UnixNano(), string(data))
		}
		return nil
	}))
	return all
}

func pack(t *testing.T, path string) *bytes.Buffer {
	var packed bytes.Buffer
	_, err := Pack(&packed, path)
	must(t, err)
	return &packed
}

func TestAFolderArrivesAsItWas(t *testing.T) {
	source := filepath.Join(t.TempDir(), "项目")
	must(t, os.MkdirAll(source+"/empty/deep", 0o750))
	must(t, os.WriteFile(source+"/run me.sh", []byte("#!/bin/sh\r\n"), 0o755))
	must(t, os.WriteFile(source+"/"+strings.Repeat("n", 250), nil, 0o400))
	must(t, os.Symlink("/etc/nowhere", source+"/link"))
	must(t, os.Chtimes(source+"/empty", time.Time{}, time.Unix(1e9, 5)))
	want := survey(t, source)

	into := t.TempDir()
	for dest, lands := range map[string]string{into: into + "/项目", into + "/renamed": into + "/renamed", into + "/new/": into + "/new"} {
		stats, err := Unpack(pack(t, source), dest)
		must(t, err)
		if got := survey(t, lands); !maps.Equal(got, want) || stats != (Stats{lands, 3, 11}) {
			t.Errorf("to %s: %+v\n got %v\nwant %v", dest, stats, got, want)
		}
	}
}

func TestPipesAreLeftOut(t *testing.T) {
	source := t.TempDir()
	must(t, syscall.Mkfifo(source+"/pipe", 0o600))
	if stats, err := Unpack(pack(t, source), t.TempDir()); err != nil || stats.Files != 0 {
		t.Errorf("%+v, %v", stats, err)
	}
	if _, err := Pack(&bytes.Buffer{}, source+"/pipe"); err == nil {
		t.Error("a pipe was packed")
	}
}

func TestACutStreamIsAnErrorAndSparesTheOldFile(t *testing.T) {
	source, dest := filepath.Join(t.TempDir(), "d"), t.TempDir()
	fresh := strings.Repeat("new", 700)
	must(t, os.Mkdir(source, 0o755))
	must(t, os.Mkdir(dest+"/d", 0o755))
	must(t, os.WriteFile(source+"/f", []byte(fresh), 0o644))
	must(t, os.WriteFile(dest+"/d/f", []byte("old"), 0o644))
	whole := pack(t, source).Bytes()
	for cut := 0; cut < len(whole); cut += 128 {
		_, err := Unpack(bytes.NewReader(whole[:cut]), dest)
		data, _ := os.ReadFile(dest + "/d/f")
		if left, _ := os.ReadDir(dest + "/d"); err == nil || len(left) != 1 || string(data) != "old" && string(data) != fresh {
			t.Fatalf("cut at %d: error %v, %d files, %d bytes", cut, err, len(left), len(data))
		}
	}
}

func TestAnArchiveWritesOnlyItsOneItem(t *testing.T) {
	folder := tar.Header{Name: "item", Typeflag: tar.TypeDir}
	file := func(name string) tar.Header { return tar.Header{Name: name, Typeflag: tar.TypeReg} }
	link := func(kind byte, name, to string) tar.Header {
		return tar.Header{Name: name, Typeflag: kind, Linkname: to}
	}
	for name, heads := range map[string][]tar.Header{
		"parent":           {file("../kept")},
		"dot":              {{Name: ".", Typeflag: tar.TypeDir}, file("kept")},
		"second item":      {file("item"), file("kept")},
		"sibling":          {folder, file("kept")},
		"climbing":         {folder, file("item/../kept")},
		"through a link":   {folder, link(tar.TypeSymlink, "item/up", ".."), file("item/up/kept")},
		"folder on a link": {folder, link(tar.TypeSymlink, "item/up", ".."), {Name: "item/up", Typeflag: tar.TypeDir}},
		"hard link":        {folder, link(tar.TypeLink, "item/h", "kept")},
		"only a link":      {link(tar.TypeSymlink, "item", "kept")},
	} {
		dest := t.TempDir()
		must(t, os.WriteFile(dest+"/kept", []byte("mine"), 0o600))
		var packed bytes.Buffer
		w := tar.NewWriter(&packed)
		for _, head := range heads {
			must(t, w.WriteHeader(&head))
		}
		must(t, w.Close())
		_, err := Unpack(&packed, dest)
		if data, _ := os.ReadFile(dest + "/kept"); err == nil || string(data) != "mine" {
			t.Errorf("%s: error %v, and the neighbour holds %q", name, err, data)
		}
	}
}

func TestTheReceiverCanChooseTheName(t *testing.T) {
	source, dest := filepath.Join(t.TempDir(), ".bashrc"), t.TempDir()
	must(t, os.WriteFile(source, []byte("x"), 0o600))
	_, err := UnpackNamed(pack(t, source), dest, "report.txt")
	must(t, err)
	if left, _ := os.ReadDir(dest); len(left) != 1 || left[0].Name() != "report.txt" {
		t.Errorf("the folder holds %v", left)
	}
}

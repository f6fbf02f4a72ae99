package export

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"flag"
	"io"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

var update = flag.Bool("update", false, "write testdata/format1.cubicle if it is missing")

func folder(name string) tar.Header { return tar.Header{Name: name, Typeflag: tar.TypeDir} }
func file(name string) tar.Header   { return tar.Header{Name: name, Typeflag: tar.TypeReg, Size: 4} }
func linked(kind byte, name, to string) tar.Header {
	return tar.Header{Name: name, Typeflag: kind, Linkname: to}
}

func tarOf(heads ...tar.Header) []byte {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for _, head := range heads {
		w.WriteHeader(&head)
		w.Write([]byte("body")[:head.Size])
	}
	w.Close()
	return packed.Bytes()
}

// exportOf has a workspace, and no home.
func exportOf(workspace []byte) []byte {
	var out bytes.Buffer
	Write(&out, Manifest{Computer: "work", Template: "headless"}, func(path string, w io.Writer) error {
		if path != "/workspace" {
			return action.Errorf(action.NotFound, "no home")
		}
		_, err := w.Write(workspace)
		return err
	})
	return out.Bytes()
}

func check(data []byte) (*File, error) {
	return Check(context.Background(), bytes.NewReader(data), int64(len(data)))
}

func body(t *testing.T, f Folder) []byte {
	r, err := f.Open()
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

var top = folder("workspace/")

var sound = tarOf(top, folder("workspace/a/"), file("workspace/a/é"), linked(tar.TypeLink, "workspace/hard", "workspace/a/é"),
	linked(tar.TypeSymlink, "workspace/soft", "/etc"), tar.Header{Name: "workspace/fifo", Typeflag: tar.TypeFifo})

var unsound = map[string][]byte{
	"empty":               tarOf(),
	"no tar":              []byte("text"),
	"another folder":      tarOf(folder("etc/")),
	"a link for its top":  tarOf(linked(tar.TypeSymlink, "workspace", "/etc")),
	"a second folder":     tarOf(top, folder("etc/")),
	"absolute":            tarOf(top, file("/workspace/a")),
	"climbing":            tarOf(top, file("workspace/../a")),
	"climbing and back":   tarOf(top, file("workspace/../workspace/a")),
	"behind a link":       tarOf(top, linked(tar.TypeSymlink, "workspace/l", "/etc"), file("workspace/l/a")),
	"a folder made link":  tarOf(top, folder("workspace/l/"), linked(tar.TypeSymlink, "workspace/l", "/etc")),
	"a hard link outside": tarOf(top, linked(tar.TypeLink, "workspace/l", "etc/passwd")),
	"a device":            tarOf(top, tar.Header{Name: "workspace/d", Typeflag: tar.TypeBlock}),
	"a foreign owner":     tarOf(top, tar.Header{Name: "workspace/a", Typeflag: tar.TypeReg, Uid: 70000}),
	"cut in a file":       tarOf(top, file("workspace/a"))[:1026],
}

func TestAnExportOfTheFirstFormatOpens(t *testing.T) {
	const stored = "testdata/format1.cubicle"
	if _, err := os.Stat(stored); err != nil && *update {
		os.WriteFile(stored, exportOf(sound), 0o644)
	}
	old, _ := os.ReadFile(stored)
	for _, data := range [][]byte{old, exportOf(sound)} {
		f, err := check(data)
		if err != nil {
			t.Fatal(err)
		}
		if f.Manifest.Computer != "work" || len(f.Folders) != 1 || !bytes.Equal(body(t, f.Folders[0]), sound) {
			t.Errorf("got %+v", f)
		}
	}
}

func TestUnsoundFoldersAreRefused(t *testing.T) {
	for name, packed := range unsound {
		if _, err := check(exportOf(packed)); !action.Is(err, action.Invalid) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestManifests(t *testing.T) {
	for manifest, want := range map[string]action.Code{
		`{"version":2,"folders":["/srv"]}`:                                         action.Unsupported,
		`{"version":1,"folders":["/workspace","/etc"]}`:                            action.Invalid,
		`{"version":1,"folders":["/home/agent"]}`:                                  action.Invalid,
		`{"folders":["/workspace"]}`:                                               action.Invalid,
		`{"version":1` + strings.Repeat(" ", 1<<17) + `,"folders":["/workspace"]}`: action.Invalid,
	} {
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		for name, data := range map[string][]byte{manifestName: []byte(manifest), "workspace.tar": sound} {
			member, _ := w.Create(name)
			member.Write(data)
		}
		w.Close()
		if _, err := check(out.Bytes()); !action.Is(err, want) {
			t.Errorf("%.60s: got %v, want %s", manifest, err, want)
		}
	}
}

func TestDamageIsRefusedOrChangesNothing(t *testing.T) {
	whole := exportOf(sound)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 0x10
		for _, data := range [][]byte{flipped, whole[:i]} {
			if f, err := check(data); err == nil && (f.Manifest.Computer != "work" || !bytes.Equal(body(t, f.Folders[0]), sound)) {
				t.Fatalf("damage at byte %d passed", i)
			}
		}
	}
}

// FuzzCheck takes its input both as a whole file and as the tar in one, which a checksum would otherwise shield.
func FuzzCheck(f *testing.F) {
	f.Add(sound)
	f.Add(exportOf(sound))
	for _, packed := range unsound {
		f.Add(packed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, data := range [][]byte{data, exportOf(data)} {
			file, err := check(data)
			if err != nil {
				if !action.Is(err, action.Invalid) && !action.Is(err, action.Unsupported) {
					t.Fatalf("an error without a cause: %v", err)
				}
				continue
			}
			for _, folder := range file.Folders {
				var links []string
				entries := tar.NewReader(bytes.NewReader(body(t, folder)))
				for head, err := entries.Next(); err == nil; head, err = entries.Next() {
					lands := path.Join(path.Dir(folder.Path), head.Name) + "/"
					if !strings.HasPrefix(lands, folder.Path+"/") {
						t.Fatalf("%q passed", head.Name)
					}
					for _, link := range links {
						if strings.HasPrefix(lands, link) {
							t.Fatalf("%q passed, behind the link %q", head.Name, link)
						}
					}
					if head.Typeflag == tar.TypeSymlink {
						links = append(links, lands)
					}
				}
			}
		}
	})
}

//go:build unix

package archive

import (
	"archive/tar"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// tarOf makes an archive from lines of "KIND NAME TARGET". Few mutations of an archive's own bytes get past its checksums.
func tarOf(listing string) []byte {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for line := range strings.SplitSeq(listing, "\n") {
		if f := strings.Split(line+"  ", " "); len(f[0]) == 1 {
			w.WriteHeader(&tar.Header{Typeflag: f[0][0], Name: f[1], Linkname: f[2], Mode: 0o6755})
		}
	}
	w.Close()
	return packed.Bytes()
}

func FuzzUnpack(f *testing.F) {
	for _, listing := range []string{
		"0 file", "5 d\n5 d/e\n0 d/e/f\n2 d/l ../kept", "5 d\n2 d/up ..\n0 d/up/kept", "5 d\n2 d/l ../kept\n0 d/l",
		"5 d\n1 d/h ../kept", "5 d\n0 d/../kept", "5 d\n2 d/a .\n2 d/a/b ..\n5 d/b", "0 ../kept", "6 fifo",
	} {
		f.Add([]byte(listing))
		f.Add(tarOf(listing))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		top := t.TempDir()
		dest := filepath.Join(top, "dest")
		must(t, os.Mkdir(dest, 0o755))
		must(t, os.WriteFile(top+"/kept", []byte("mine"), 0o600))
		must(t, os.WriteFile(dest+"/kept", []byte("mine"), 0o600))
		before := survey(t, top)
		for _, packed := range [][]byte{data, tarOf(string(data))} {
			stats, _ := UnpackNamed(bytes.NewReader(packed), dest, "item")
			if stats.Bytes > int64(len(packed)) {
				t.Fatalf("%d bytes came out of %d", stats.Bytes, len(packed))
			}
			filepath.Walk(dest+"/item", func(path string, info fs.FileInfo, err error) error {
				if err == nil && (info.Mode()&^(fs.ModePerm|fs.ModeDir|fs.ModeSymlink) != 0 || strings.HasPrefix(info.Name(), ".cubicle-")) {
					t.Errorf("%s was left, as %v", path, info.Mode())
				}
				return nil
			})
			must(t, os.RemoveAll(dest+"/item"))
			after := survey(t, top)
			after["/dest"] = before["/dest"]
			if !maps.Equal(after, before) {
				t.Fatalf("outside the item there is now %v", after)
			}
		}
	})
}

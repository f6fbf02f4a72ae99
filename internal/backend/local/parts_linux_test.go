package local

import (
	"archive/tar"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

func TestFirstRange(t *testing.T) {
	for text, want := range map[string]int{
		"bob:100000:65536\nann:165536:65536\n": 165536,
		"1000:200000:65536":                    200000,
		"ann:100000:1000\nann:300000:70000\n":  300000,
		"ann:1000:65536\n":                     0, // would make guest root the operator
		"ann:0:65536\n":                        0,
		"# ann:100000:65536\nanna:1:65536\n":   0,
	} {
		if got := firstRange(text, 1000, "ann", "1000"); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}

func TestHostName(t *testing.T) {
	for name, want := range map[string]string{
		"default": "default", "My_box.2": "my-box-2", "美国": "cubicle", "a\n1.2.3.4 b": "a-1-2-3-4-b",
		strings.Repeat("a", 80): strings.Repeat("a", 63),
	} {
		if got := backend.HostName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestHostTimeZone(t *testing.T) {
	link := filepath.Join(t.TempDir(), "localtime")
	must(t, os.Symlink("../usr/share/zoneinfo/Europe/Oslo", link))
	for tz, want := range map[string]string{
		"Asia/Tokyo": "Asia/Tokyo", ":Asia/Tokyo": "Asia/Tokyo", "/usr/share/zoneinfo/Asia/Tokyo": "Asia/Tokyo", ":" + link: "Europe/Oslo",
	} {
		t.Setenv("TZ", tz)
		if got := backend.TimeZone(); got != want {
			t.Errorf("%q: got %q, want %q", tz, got, want)
		}
	}
}

func archiveOf(t *testing.T, entries ...tar.Header) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "rootfs.tar"))
	must(t, err)
	w := tar.NewWriter(file)
	for _, h := range entries {
		h.Uid, h.Gid, h.ModTime = os.Geteuid(), os.Getegid(), time.Unix(1e9, 0)
		must(t, w.WriteHeader(&h))
		_, err := w.Write([]byte("content")[:h.Size])
		must(t, err)
	}
	must(t, w.Close())
	must(t, file.Close())
	return file.Name()
}

func TestUnpackSharesFilesThroughThePool(t *testing.T) {
	dir := t.TempDir()
	r := unpackRequest{Pool: dir + "/cache/pool", Archive: archiveOf(t,
		tar.Header{Name: "./", Typeflag: tar.TypeDir, Mode: 0o755},
		tar.Header{Name: "./bin/", Typeflag: tar.TypeDir, Mode: 0o751},
		tar.Header{Name: "./bin/a", Mode: 0o4755, Size: 7},
		tar.Header{Name: "./bin/b", Typeflag: tar.TypeLink, Linkname: "./bin/a"},
		tar.Header{Name: "./c", Typeflag: tar.TypeSymlink, Linkname: "bin/b"},
	)}
	into := func(home string) os.FileInfo {
		r.Target = filepath.Join(dir, home)
		must(t, unpack(r))
		data, err := os.ReadFile(r.Target + "/c")
		must(t, err)
		file, _ := os.Stat(r.Target + "/bin/a")
		folder, _ := os.Stat(r.Target + "/bin")
		if string(data) != "content" || file.Mode() != os.ModeSetuid|0o755 || folder.Mode().Perm() != 0o751 || folder.ModTime().Unix() != 1e9 {
			t.Errorf("%s: %q, %v, %v at %v", home, data, file.Mode(), folder.Mode(), folder.ModTime())
		}
		return file
	}
	if !os.SameFile(into("first"), into("second")) {
		t.Error("the second home has a copy")
	}
	must(t, os.Remove(r.Pool+"/2"))
	into("after the cache was half cleared")
}

func TestUnpackRefusesDamage(t *testing.T) {
	outside := t.TempDir()
	top := tar.Header{Name: "./", Typeflag: tar.TypeDir, Mode: 0o755}
	cut := archiveOf(t, top, tar.Header{Name: "a", Size: 7})
	must(t, os.Truncate(cut, 1027))
	for name, archive := range map[string]string{
		"cut short": cut,
		"empty":     archiveOf(t),
		"dot dot":   archiveOf(t, top, tar.Header{Name: "../x"}),
		"symlink":   archiveOf(t, top, tar.Header{Name: "l", Typeflag: tar.TypeSymlink, Linkname: outside}, tar.Header{Name: "l/x"}),
	} {
		r := unpackRequest{Archive: archive, Target: outside + "/base", Pool: t.TempDir() + "/pool"}
		err := unpack(r)
		if left, _ := os.ReadDir(outside); err == nil || len(left) > 0 || backend.Exists(r.Pool) {
			t.Errorf("%s: got %v, and %v is left", name, err, left)
		}
	}
}

func TestTheUnifiedCgroupIsFoundBesideOthers(t *testing.T) {
	for _, own := range []string{"0::/a.scope\n", "1:net_cls:/\n0::/a.scope\n", "10::/other\n0::/a.scope\n1:name=vpn:/\n"} {
		if got := unifiedPath(own); got != "/a.scope" {
			t.Errorf("%q gave %q", own, got)
		}
	}
}

package files

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func TestWindowsPaths(t *testing.T) {
	Home, Workspace = `C:\Users\Jo Ann`, `D:\work`
	for path, want := range map[string]string{
		"": `D:\work`, "a/b.txt": `D:\work\a\b.txt`, `.\a`: `D:\work\a`, "/workspace": `D:\work`, `\workspace\a`: `D:\work\a`, "/workspaces": `D:\workspaces`,
		"~": `C:\Users\Jo Ann`, `~\a`: `C:\Users\Jo Ann\a`, "/home/agent/a": `C:\Users\Jo Ann\a`, "~$a.docx": `D:\work\~$a.docx`,
		"c:/x/../y": `c:\y`, "E:": `E:\`, "/C:/x": `C:\x`, `"C:\a b\c"`: `C:\a b\c`, "/": `D:\`, `\\server\share\a`: `\\server\share\a`,
	} {
		if got := Resolve(path); got != want {
			t.Errorf("%s leads to %s, not %s", path, got, want)
		}
	}
}

func TestWindowsFilesAreKeptWhenAWriteFails(t *testing.T) {
	Workspace = t.TempDir()
	write := func(path, content string) error {
		_, err := Write(&action.WriteFileRequest{Path: path, Content: content})
		return err
	}
	if err := write("/workspace/é/a.txt", "old"); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(Workspace, "é", "a.txt")
	held, _ := os.Open(path)
	if err := write(`é\A.TXT`, "new"); !action.Is(err, action.Unavailable) || !strings.Contains(err.Error(), "another program") {
		t.Errorf("over an open file: %v", err)
	}
	held.Close()
	for _, name := range []string{"é/a.txt:stream", "é/what?.txt", "é/a.txt.", "é/NUL", `é\`, "é"} {
		if err := write(name, "new"); !action.Is(err, action.Invalid) {
			t.Errorf("%s: %v", name, err)
		}
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	if text, _ := os.ReadFile(path); string(text) != "old" || len(entries) != 1 {
		t.Errorf("the file holds %q, in a folder of %v", text, entries)
	}
	if _, err := List(&action.ListFilesRequest{Path: path}, 1000, ""); !action.Is(err, action.Invalid) {
		t.Errorf("listing a file: %v", err)
	}

	var packed bytes.Buffer
	if _, err := Shared("").Download(&action.DownloadRequest{Path: "é"}, &action.Streams{Out: &packed}); err != nil {
		t.Fatal(err)
	}
	if _, err := Upload(&action.UploadRequest{Path: "copy"}, &action.Streams{In: &packed}); err != nil {
		t.Fatal(err)
	}
	if _, err := Edit(&action.EditFileRequest{Path: "copy/a.txt", OldText: "ld", NewText: "k"}, action.DefaultLimits); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(filepath.Join(Workspace, "copy", "a.txt")); string(text) != "ok" {
		t.Errorf("the copy holds %q", text)
	}
}

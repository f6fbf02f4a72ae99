package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func fileOf(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnEditKeepsTheFilesOwnForm(t *testing.T) {
	for before, after := range map[string]string{
		"a\nb\nc\n":             "x\ny\nz\nc\n",
		"a\r\nb\r\nc\r\n":       "x\r\ny\r\nz\r\nc\r\n",
		"a\rb\rc":               "x\ry\rz\rc",
		"\uFEFFa\r\nb\r\n":      "\uFEFFx\r\ny\r\nz\r\n",
		"caf\xe9\na\nb":         "caf\xe9\nx\ny\nz",
		"mixed\r\na\nb\nends\n": "mixed\r\nx\ny\nz\nends\n",
	} {
		path := fileOf(t, before)
		_, err := Edit(&action.EditFileRequest{Path: path, OldText: "a\nb", NewText: "x\ny\nz"}, action.DefaultLimits)
		if got, _ := os.ReadFile(path); err != nil || string(got) != after {
			t.Errorf("%q became %q, want %q: %v", before, got, after, err)
		}
	}
}

func TestARefusedEditSaysWhyAndChangesNothing(t *testing.T) {
	for content, why := range map[string]string{"A  \tb": "spaces or letter case", "\xff\xfea\x00 \x00b\x00": "UTF-16", "a b a b": "2 times", "other": "not in"} {
		path := fileOf(t, content)
		_, err := Edit(&action.EditFileRequest{Path: path, OldText: "a b", NewText: "x"}, action.DefaultLimits)
		if got, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), why) || string(got) != content {
			t.Errorf("%q became %q: %v", content, got, err)
		}
	}
}

func TestAnEditStaysWithinTheLimitOfBytes(t *testing.T) {
	limits := action.DefaultLimits
	limits.FileBytes = 8
	for replacement, want := range map[string]string{"1234": "1234 end", "12345": "a end"} {
		path := fileOf(t, "a end")
		_, err := Edit(&action.EditFileRequest{Path: path, OldText: "a", NewText: replacement}, limits)
		got, _ := os.ReadFile(path)
		if string(got) != want || action.Is(err, action.LimitExceeded) != (want == "a end") {
			t.Errorf("%q gave %q, want %q: %v", replacement, got, want, err)
		}
	}
}

func TestAMarkedFileReadsAsACleanOne(t *testing.T) {
	for _, content := range []string{"é\n", "\uFEFFé\n", "\xff\xfe\xe9\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		reply, err := Read(t.Context(), &action.ReadFileRequest{Path: fileOf(t, content)}, 100, action.DefaultLimits)
		if err != nil || reply.Result.Text() != "é\n" || len(reply.Notes) > 0 {
			t.Errorf("%q: %+v, %v", content, reply, err)
		}
	}
}

func TestFollowingNextReadsEveryLineOnce(t *testing.T) {
	var content string
	for n := range 300 {
		content += strings.Repeat("美", n%29) + "\r\n"
	}
	path, got := fileOf(t, content+"end"), ""
	for offset := 1; offset > 0; {
		reply, err := Read(t.Context(), &action.ReadFileRequest{Path: path, Offset: offset}, 100, action.DefaultLimits)
		if err != nil {
			t.Fatal(err)
		}
		result := reply.Result.(*action.ReadFileResult)
		got, offset = got+result.Content, result.Next
	}
	if got != content+"end" {
		t.Fatalf("read %d of %d bytes", len(got), len(content)+3)
	}
}

func TestTextNeverMixesEncodings(t *testing.T) {
	long := strings.Repeat("美", sampleBytes)
	for _, c := range []struct {
		content, added string
		fits           bool
	}{
		{"caf\xe9 x", "é", false},
		{"caf\xe9 x", "e", true},
		{"\xff\xfex\x00", "e", false},
		{"\xfe\xff\x00x", "e", false},
		{"\ufeffcafé x", "é", true},
		{long + "x", "é", true},
		{long + "\xe9 x", "é", false},
	} {
		appended, edited := fileOf(t, c.content), fileOf(t, c.content)
		_, appendErr := Write(&action.WriteFileRequest{Path: appended, Content: c.added, Append: true})
		_, editErr := Edit(&action.EditFileRequest{Path: edited, OldText: "x", NewText: "x" + c.added}, action.DefaultLimits)
		for path, err := range map[string]error{appended: appendErr, edited: editErr} {
			want := c.content
			if c.fits {
				want += c.added
			}
			got, _ := os.ReadFile(path)
			if string(got) != want || action.Is(err, action.Unsupported) == c.fits {
				t.Errorf("%.12q with %q gave %.12q, %v", c.content, c.added, got, err)
			}
		}
	}
}

package sdkgen

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the SDKs' generated files anew")

func TestTheSDKsAreCurrent(t *testing.T) {
	files, err := Files(os.DirFS("../../.."))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		path := filepath.Join("../../..", name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s differs from the verb table: run go test ./internal/api/sdkgen -update", name)
		}
	}
}

// A handle's own method would hide such a verb, in Go without a word.
func TestNoVerbHasTheNameOfAHandlesMethod(t *testing.T) {
	taken := strings.Fields("computer computers launch name link info screenshot spawn job fork destroy upload download anthropic openai tools " +
		"events trajectory save_trajectory upload_file download_file download_stream")
	for _, v := range describe().verbs {
		if slices.Contains(taken, v.method()) {
			t.Errorf("%s needs another name in the SDKs", v.Name)
		}
	}
}

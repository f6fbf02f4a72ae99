package local

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

func TestThisHost(t *testing.T) {
	if testing.Short() {
		t.Skip("needs namespaces")
	}
	check := func(home string) map[string]doctor.Finding {
		found := map[string]doctor.Finding{}
		cfg := &config.Config{Home: home, Cache: t.TempDir(), Template: "desktop"}
		for _, f := range Driver.Check(t.Context(), doctor.Env{Config: cfg, Agent: home + "/not-installed-yet"}) {
			found[f.Name] = f
		}
		return found
	}
	home := t.TempDir()
	if found := check(home); !found["overlayfs"].OK {
		if os.Getenv("CI") == "true" {
			t.Fatalf("%+v", found)
		}
		t.Skipf("TestThisHost needs a host that can run computers: %+v", found)
	}
	if left, _ := filepath.Glob(home + "/local/*"); left != nil {
		t.Errorf("the trial left %v", left)
	}
	file := filepath.Join(home, "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if f := check(file)["overlayfs"]; !f.Blocking || !strings.Contains(f.Cure, "CUBICLE_HOME") {
		t.Errorf("a home that is a file: %+v", f)
	}
}

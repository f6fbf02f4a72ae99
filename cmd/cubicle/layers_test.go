package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/cubicle-computer/cubicle/"

// layers runs from the top down. A package may import those of lower layers, and
// those under its own entry. It belongs to the longest entry that it lies under.
var layers = [][]string{
	{"cmd", "audit", "bench", "e2e", "scripts", "internal/backend/backendtest"},
	{"internal/cli", "internal/testbed"},
	{"internal/daemon", "internal/compat/virtualcomputer/adopt"},
	{"internal/api/http", "internal/api/sdkgen", "client"},
	{"internal/api/toolsets"},
	{"internal/compat"},
	{"internal/api/mcp"},
	{"internal/automation"},
	{"internal/automation/lesson", "internal/automation/run"},
	{"internal/automation/skill", "internal/policy/inputmonitor"},
	{"internal/automation/steps", "internal/compat/models"},
	{"internal/compat/capsulate/alias"},
	{"internal/policy/gate", "internal/screenshare"},
	{"internal/policy/access"},
	{
		"internal/fleet", "internal/backend/docker", "internal/backend/vm", "internal/backend/kubernetes",
		"internal/backend/fly", "internal/backend/host", "internal/backend/wsb",
	},
	{"internal/backend/local"},
	{"internal/backend/driver"},
	{"internal/doctor"},
	{
		"internal/backend/fake", "internal/backend/folders", "internal/journal", "internal/image",
		"internal/guest", "internal/journal/trace", "internal/policy/presence",
	},
	{"internal/store", "internal/config", "internal/sys/archive", "internal/fleet/export", "internal/policy/secret", "internal/policy/approval"},
	{"internal/backend", "internal/link", "internal/policy/egress"},
	{"internal/sys/filelock"},
	{"internal/policy/stop"},
	{"internal/dispatch"},
	{"action", "web", "internal/sys/atomicfile", "internal/sys/poll", "internal/sys/ctxlock"},
}

// guestMay is all that the guest agent shares with the host.
var guestMay = []string{
	"internal/guest", "internal/link", "internal/dispatch", "action",
	"internal/sys/archive", "internal/sys/atomicfile", "internal/sys/poll", "internal/sys/ctxlock", "internal/sys/filelock",
}

func place(pkg string) (entry string, layer int) {
	for i, entries := range layers {
		for _, e := range entries {
			if strings.HasPrefix(pkg+"/", e+"/") && len(e) > len(entry) {
				entry, layer = e, i
			}
		}
	}
	return entry, layer
}

// sources lists the Go files of every platform, by their paths in the module.
func sources(t *testing.T) (files []string) {
	err := fs.WalkDir(os.DirFS("../.."), ".", func(file string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && file != "." && (d.Name() == "node_modules" || d.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(file) == ".go":
			files = append(files, file)
		}
		return nil
	})
	if err != nil {
		t.Fatalf("the source was not read: %v", err)
	}
	return files
}

func TestImportsPointDown(t *testing.T) {
	described := map[string]bool{}
	for _, file := range sources(t) {
		if strings.HasSuffix(file, "_test.go") || strings.Contains("/"+file, "/testdata/") {
			continue
		}
		source, err := parser.ParseFile(token.NewFileSet(), path.Join("../..", file), nil, parser.ImportsOnly|parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		pkg := path.Dir(file)
		described[pkg] = described[pkg] || source.Doc != nil
		from, above := place(pkg)
		for _, spec := range source.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			switch to, below := place(imported); {
			case imported == "C":
				t.Errorf("%s uses cgo", file)
			case !ours || to == from:
			case below <= above:
				t.Errorf("%s imports %s, which is not below it", file, imported)
			case from == "internal/guest" && !slices.Contains(guestMay, to), to == "internal/guest" && from != "cmd":
				t.Errorf("%s imports %s, across the line between host and guest", file, imported)
			}
		}
	}
	if !described["action"] {
		t.Fatal("the source was not read")
	}
	for pkg, hasComment := range described {
		if entry, _ := place(pkg); entry == "" {
			t.Errorf("%s has no layer", pkg)
		}
		if !hasComment {
			t.Errorf("%s has no package comment", pkg)
		}
	}
}

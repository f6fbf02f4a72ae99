package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// condaPackages are the web applications that have a server. Each runs in the computer that shows it.
var condaPackages = []string{"gitea=1.25.5", "jupyterlab=4.6.4"}

const pageHTML = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="%[1]s.css">
<body style="font-family: sans-serif"><script src="%[1]s.js"></script>`

// buildSite fills a folder with audit/guest and the pages of audit/web, and returns the flag of `cubicle launch` that mounts it.
func buildSite(t testbed.TB, dir string) string {
	source := filepath.Join(testbed.Root(), "audit")
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(source, "guest"))); err != nil {
		t.Fatalf("copying the audit's files: %v", err)
	}

	web := filepath.Join(source, "web")
	pages, _ := filepath.Glob(filepath.Join(web, "pages", "*")) // The pattern is valid.
	bundle := []string{testbed.NodeProgram(t, "esbuild"), "--bundle", "--log-level=error", "--loader:.ttf=dataurl", "--loader:.svg=dataurl",
		"--entry-names=[name]", "--outdir=" + dir, `--define:process.env.NODE_ENV="production"`, "monaco-worker.ts"}
	testbed.Tool(t, web, append(bundle, pages...)...)

	for _, page := range pages {
		name := strings.TrimSuffix(filepath.Base(page), filepath.Ext(page))
		testbed.Tool(t, dir, "touch", name+".css")
		if err := os.WriteFile(filepath.Join(dir, name+".html"), fmt.Appendf(nil, pageHTML, name), 0o644); err != nil {
			t.Fatalf("writing a page: %v", err)
		}
	}
	return "--folder=" + dir + ":/mnt/audit"
}

// installServers installs [condaPackages], and returns the flag that mounts them.
func installServers(t testbed.TB) string { return "--folder=" + serversFolder(t) + ":/mnt/conda" }

// serversFolder installs [condaPackages], and returns where they are.
// They have a cache of their own, since no computer may mount a part of Cubicle's.
func serversFolder(t testbed.TB) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatalf("there is no cache folder: %v", err)
	}
	cache = filepath.Join(cache, "cubicle-audit")
	for _, pkg := range condaPackages {
		cmd := exec.CommandContext(context.Background(), filepath.Join(testbed.Root(), "scripts", "conda.sh"), pkg)
		cmd.Env = append(os.Environ(), "CUBICLE_CACHE="+cache)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("installing %s: %v\n%s", pkg, err, out)
		}
	}
	return filepath.Join(cache, "conda")
}

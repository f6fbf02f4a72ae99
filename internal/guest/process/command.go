//go:build linux || windows

package process

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
)

// Command prepares argv to run in dir with exactly env, whose PATH finds the program.
func Command(argv []string, dir string, env []string) (*exec.Cmd, error) {
	dir = files.Resolve(dir)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, action.Errorf(action.NotFound, "there is no folder %s to run in", action.Quote(dir)).Then("make it first, or leave cwd out")
	}
	path := argv[0]
	if !strings.ContainsAny(path, "/"+string(filepath.Separator)) {
		if path = Find(path, env); path == "" {
			return nil, action.Errorf(action.NotFound, "there is no program %s on the PATH", action.Quote(argv[0])).
				Then("check its name; argv takes one word an item, and command takes a whole line")
		}
	}
	cmd := &exec.Cmd{Path: path, Args: argv, Dir: dir, Env: append(slices.Clip(env), "PWD="+dir)}
	return cmd, adapt(cmd)
}

// Find looks a program up on the PATH of env, and returns "" if there is none.
func Find(program string, env []string) string {
	var path string
	for _, pair := range env {
		if name, value, _ := strings.Cut(pair, "="); name == "PATH" || runtime.GOOS == "windows" && strings.EqualFold(name, "PATH") {
			path = value
		}
	}
	for _, dir := range filepath.SplitList(path) {
		if found, err := exec.LookPath(filepath.Join(dir, program)); err == nil {
			return found
		}
	}
	return ""
}

// sourceOf returns a request's command or code.
func sourceOf(req *action.ExecRequest) string {
	// bash would take a byte order mark or a carriage return for part of a word.
	return strings.ReplaceAll(strings.TrimPrefix(cmp.Or(req.Code, req.Command), "\uFEFF"), "\r\n", "\n")
}

// commandOf prepares what a request asks to run.
func commandOf(req *action.ExecRequest, env []string) (*exec.Cmd, error) {
	source, language := sourceOf(req), cmp.Or(req.Language, shellLanguage)
	switch {
	case len(req.Argv) > 0:
		return Command(req.Argv, req.Cwd, env)
	case language == "powershell":
		return PowerShell(source, req.Cwd, env)
	case language == "bash" && shellLanguage != language && Find(language, env) == "":
		return nil, action.Errorf(action.Unsupported, "this computer runs Windows, and has no bash").
			Then("write it for PowerShell, with powershell as the language")
	}
	return Command(append(slices.Clone(interpreters[language]), source), req.Cwd, env)
}

var interpreters = map[string][]string{"python": {python, "-c"}, "node": {"node", "-e"}, "bash": {"bash", "-c"}}

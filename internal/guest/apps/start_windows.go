package apps

import (
	"crypto/rand"
	"debug/pe"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
)

// schemeForm takes the likes of ms-settings:display for URLs too. A scheme of one letter is a drive.
var schemeForm = regexp.MustCompile(`(?i)^[a-z][a-z0-9+.-]+:\S*$`)

// Start implements [desktop.Programs].
func (p Programs) Start(target, kind string, arguments ...string) (*desktop.Launch, error) {
	env := p.Env()
	argv, what, err := resolve(strings.TrimSpace(target), kind, env)
	argv = append(argv, arguments...)
	switch {
	case err != nil:
		return nil, err
	case hasOwnWindows(argv[0]) && !isExplorer(argv[0]):
		return launch(argv, what, env)
	}
	return shellOpen(argv, what)
}

// resolve returns a program with its arguments, or something that the shell opens, and the target's name for a reader.
func resolve(target, kind string, env []string) (argv []string, what string, err error) {
	if kind == "url" || kind == "" && (urlForm.MatchString(target) || schemeForm.MatchString(target)) {
		return []string{target}, action.Quote(target), nil
	}
	path := files.Resolve(target)
	_, missing := os.Stat(path)
	named := kind == "app" || kind == "" && !strings.ContainsAny(target, `/\~:`)
	if named {
		if opener, title := shortcuts().find(target); opener != "" {
			return []string{opener}, action.Quote(title), nil
		}
		for _, name := range commonNames[strings.ToLower(target)] {
			if schemeForm.MatchString(name) {
				return []string{name}, action.Quote(target), nil
			} else if program := findProgram(name, env); program != "" {
				return []string{program}, action.Quote(target), nil
			}
		}
	}
	if missing == nil {
		return []string{path}, action.Quote(path), nil
	}
	if words := splitWords(target); kind != "file" && len(words) > 0 {
		if words[0] = findProgram(words[0], env); words[0] != "" {
			return words, action.Quote(target), nil
		}
	}
	if !named {
		return nil, "", files.Explain(path, missing)
	}
	menu := append(shortcuts(), packagedApps(env)...)
	if opener, title := menu.find(target); opener != "" {
		return []string{opener}, action.Quote(title), nil
	}
	e := action.Errorf(action.NotFound, "%s is no app, program or file", action.Quote(target))
	if len(menu) == 0 {
		return nil, "", e.Then("give a URL with its scheme, a path, or a program such as notepad")
	}
	return nil, "", e.Then("give a URL with its scheme, a path, or a name in the Start menu, where the nearest is %s",
		action.Quote(action.Nearest(target, menu.names())))
}

// findProgram looks where the Run dialog does, and returns "" if there is none.
func findProgram(name string, env []string) string {
	if strings.ContainsAny(name, `/\`) {
		program, _ := exec.LookPath(files.Resolve(name))
		return program
	}
	if program := process.Find(name, env); program != "" {
		return program
	}
	return Registered(name)
}

// hasOwnWindows reports whether path is a graphical program. Any other needs the shell, if only for a console.
func hasOwnWindows(path string) bool {
	if !strings.EqualFold(filepath.Ext(path), ".exe") {
		return false
	}
	f, err := pe.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	switch header := f.OptionalHeader.(type) {
	case *pe.OptionalHeader64:
		return header.Subsystem == pe.IMAGE_SUBSYSTEM_WINDOWS_GUI
	case *pe.OptionalHeader32:
		return header.Subsystem == pe.IMAGE_SUBSYSTEM_WINDOWS_GUI
	}
	return false
}

// start puts an application in no job object, since many start their helpers outside of any, and fail if they cannot.
func start(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_DEFAULT_ERROR_MODE}
	return cmd.Start()
}

// namelessFile returns a file that vanishes when its last user closes it.
func namelessFile() (*os.File, error) {
	return os.OpenFile(filepath.Join(os.TempDir(), "cubicle-open-"+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}

package wsb

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// A Sandbox has no winget and keeps nothing, so its tools are the host's own, mapped read-only.

const (
	toolsFolder = link.WindowsFolder + `\tools`
	stackFolder = link.WindowsFolder + `\stack`
)

// stack is what the operator adds to each Sandbox.
type stack struct {
	folders []mapping
	path    []string
	// script is the set-up script's content, under the name scriptName, and setup the command that runs it.
	script     []byte
	scriptName string
	setup      []string
}

// Stack describes the dev stack, a folder or a script a line, or says what is wrong with it.
func (b *Backend) Stack() (lines []string, _ error) {
	s, err := b.stack()
	for _, folder := range s.folders {
		lines = append(lines, folder.HostFolder+" as "+folder.SandboxFolder)
	}
	if s.setup != nil {
		lines = append(lines, b.opts.Setup+" at each start")
	}
	return lines, err
}

func (b *Backend) stack() (s stack, err error) {
	if b.opts.Tools != "" {
		s.folders, s.path = []mapping{{b.opts.Tools, toolsFolder, true}}, []string{toolsFolder}
	}
	for _, name := range b.opts.DevStack {
		root, bin, err := installation(name)
		if err != nil {
			return s, err
		}
		s.folders = append(s.folders, mapping{root, stackFolder + `\` + name, true})
		s.path = append(s.path, strings.TrimSuffix(stackFolder+`\`+name+`\`+bin, `\`))
	}
	for i, folder := range s.folders {
		if err := mappable(folder.HostFolder); err != nil {
			return s, err
		}
		if s.folders[i].HostFolder, err = b.shareable(folder.HostFolder); err != nil {
			return s, err
		}
	}
	if b.opts.Setup != "" {
		err = s.addScript(b.opts.Setup)
	}
	return s, err
}

// installation finds the folder that a program of the host's needs, and the part of that which holds it.
func installation(name string) (root, bin string, _ error) {
	missing := func(cause string) error {
		return action.Errorf(action.NotReady, "wsb_dev_stack names %s, %s", action.Quote(name), cause).
			Then("install it from its makers, or take it out of that setting")
	}
	if strings.ContainsAny(name, `/\`) || badName.MatchString("/"+name) {
		return "", "", missing("which is no program's name")
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", "", missing("which is not on the host's PATH")
	}
	if strings.EqualFold(filepath.Base(filepath.Dir(path)), "WindowsApps") {
		return "", "", missing("of which the host has only the Microsoft Store's stand-in")
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return "", "", err
	}
	root = filepath.Dir(path)
	// Git for Windows has only launchers in the folders that it puts on PATH.
	for _, top := range []string{filepath.Dir(root), filepath.Dir(filepath.Dir(root))} {
		if _, err := os.Stat(filepath.Join(top, "cmd", "git.exe")); err == nil && name == "git" {
			return top, "cmd", nil
		}
	}
	return root, "", nil
}

// shareable resolves a folder, and refuses one that would show the Sandbox far more than tools.
func (b *Backend) shareable(dir string) (string, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return "", err
	}
	home, homeErr := filepath.EvalSymlinks(b.home)
	user, userErr := os.UserHomeDir()
	if homeErr == nil && (within(home, dir) || within(dir, home)) || userErr == nil && within(user, dir) {
		return "", action.Errorf(action.Denied, "the dev stack would map %s, which holds your own files or Cubicle's", action.Quote(dir)).
			Then("give the tools a folder of their own")
	}
	return dir, nil
}

// addScript takes a script in any encoding and with any line ends, and gives it those that its shell needs.
func (s *stack) addScript(path string) error {
	text, err := os.ReadFile(path)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return action.Errorf(action.Invalid, "wsb_setup cannot be read: %v", err).Then("set it to a script, or leave it empty")
	}
	var saysUTF8 string
	switch strings.ToLower(filepath.Ext(path)) {
	case ".cmd", ".bat":
		s.scriptName, s.setup, saysUTF8 = "setup.cmd", []string{"cmd.exe", "/d", "/q", "/c"}, "@chcp 65001 >nul\n"
	case ".ps1":
		s.scriptName, s.setup, saysUTF8 = "setup.ps1", []string{"powershell.exe", "-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File"}, "\ufeff"
	default:
		return action.Errorf(action.Invalid, "wsb_setup is %s, which Windows would not run as a script", action.Quote(path)).Then("give a .ps1, .cmd or .bat file")
	}
	if utf8.Valid(text) {
		text = append([]byte(saysUTF8), text...)
	}
	s.script = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\n"), []byte("\r\n"))
	s.setup = append(s.setup, agentFolder+`\`+s.scriptName)
	return nil
}

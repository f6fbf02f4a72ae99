package process

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
)

const (
	shellLanguage = "powershell"
	// python3 is mostly a stub that opens the Store.
	python = "python"
)

func loginShell(env []string) []string {
	if program := findPowerShell(env); program != "" {
		return []string{program, "-NoLogo"}
	}
	return []string{"cmd"}
}

// adapt finds a program that is given by its path, and writes the command line for cmd.exe, which reads quotes in a way of its own.
func adapt(cmd *exec.Cmd) error {
	if filepath.VolumeName(cmd.Path) == "" && !strings.ContainsAny(cmd.Path[:1], `~/\`) {
		cmd.Path = filepath.Join(cmd.Dir, cmd.Path)
	}
	cmd.Path = files.Resolve(cmd.Path)
	if found, err := exec.LookPath(cmd.Path); err == nil {
		cmd.Path = found
	}
	last, name := len(cmd.Args)-1, strings.ToLower(filepath.Base(cmd.Path))
	switch {
	case name == "cmd.exe" && last > 1 && strings.EqualFold(cmd.Args[last-1], "/c"):
		cmd.SysProcAttr = &syscall.SysProcAttr{
			CmdLine: windows.ComposeCommandLine(append([]string{cmd.Path}, cmd.Args[1:last-1]...)) + ` /s /c "` + cmd.Args[last] + `"`,
		}
	case filepath.Ext(name) == ".bat" || filepath.Ext(name) == ".cmd":
		return adaptBatch(cmd)
	}
	return nil
}

// adaptBatch keeps a batch file's arguments from being read as commands.
func adaptBatch(cmd *exec.Cmd) error {
	words := append([]string{cmd.Path}, cmd.Args[1:]...)
	for i, word := range words {
		switch {
		case strings.ContainsAny(word, "\"%\r\n"):
			return action.Errorf(action.Invalid, "%s is a batch file, which cannot be given %s as text", action.Quote(cmd.Args[0]), action.Quote(word)).
				Then("leave out double quotes, %% and line ends, or pass the text in env or a file")
		case word == "" || strings.ContainsAny(word, " \t&|<>^(),;="):
			words[i] = `"` + word + `"`
		}
	}
	system, err := windows.GetSystemDirectory()
	cmd.Path = filepath.Join(system, "cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /v:off /s /c "` + strings.Join(words, " ") + `"`}
	return err
}

// oomKills is always zero, since Windows refuses memory and ends no process for it.
func oomKills() int { return 0 }

func startError(cmd *exec.Cmd, err error) error {
	e := action.Errorf(action.Failed, "%s did not start: %v", action.Quote(cmd.Args[0]), cmp.Or(errors.Unwrap(err), err))
	switch {
	case errors.Is(err, windows.ERROR_FILENAME_EXCED_RANGE):
		e.Code = action.LimitExceeded
		return e.Then("a command line holds 32,767 characters at most: save the text with write_file, and use that file")
	case errors.Is(err, windows.ERROR_ELEVATION_REQUIRED):
		e.Code = action.Denied
		return e.Then("it needs an administrator, whose prompt only a person can answer")
	case errors.Is(err, os.ErrNotExist), errors.Is(err, exec.ErrNotFound):
		e.Code = action.NotFound
		return e.Then("check its path")
	}
	return e.Then("check that it is a program; a script needs its interpreter first, and a document needs open")
}

// endings names the codes that Windows ends a program with.
var endings = map[windows.NTStatus]string{
	killed:                                  "a kill or Ctrl+C",
	windows.STATUS_ACCESS_VIOLATION:         "an access violation",
	windows.STATUS_STACK_OVERFLOW:           "a stack overflow",
	windows.STATUS_STACK_BUFFER_OVERRUN:     "an abort",
	windows.STATUS_HEAP_CORRUPTION:          "a corrupt heap",
	windows.STATUS_ILLEGAL_INSTRUCTION:      "an illegal instruction",
	windows.STATUS_INTEGER_DIVIDE_BY_ZERO:   "a division by zero",
	windows.STATUS_NO_MEMORY:                "a lack of memory",
	windows.STATUS_DLL_NOT_FOUND:            "a missing DLL",
	windows.STATUS_DLL_INIT_FAILED:          "a DLL that did not start",
	windows.STATUS_INVALID_IMAGE_FORMAT:     "a DLL for another processor",
	windows.STATUS_ENTRYPOINT_NOT_FOUND:     "a DLL of the wrong version",
	windows.NTStatus(unhandledNETException): "an unhandled .NET exception",
}

const unhandledNETException = 0xE0434352

// Status describes how a process ended. The exit code has a sign, as PowerShell and cmd.exe show it.
func Status(state *os.ProcessState) action.Output { return StatusOf(uint32(state.ExitCode())) }

// StatusOf is [Status] for a process that is known only by its exit code.
func StatusOf(code uint32) action.Output {
	out := action.Output{ExitCode: int(int32(code))}
	if cause, ok := endings[windows.NTStatus(code)]; ok {
		out.Signal = fmt.Sprintf("%s (0x%X)", cause, code)
	}
	return out
}

// handOver has nothing to do, since commands run as this process's user.
func handOver(*os.File) {}

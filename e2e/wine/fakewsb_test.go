//go:build linux

package wine_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Under the name wsb, the test binary plays Windows Sandbox. It keeps each one's configuration in the folder that FAKE_WSB names.
func init() {
	if filepath.Base(os.Args[0]) != "wsb" {
		return
	}
	if err := fakeWSB(os.Getenv("FAKE_WSB"), os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

type sandboxConfig struct {
	Networking, ClipboardRedirection, AudioInput, ProtectedClient string
	MemoryInMB                                                    int
	Folders                                                       []struct {
		HostFolder, SandboxFolder string
		ReadOnly                  bool
	} `xml:"MappedFolders>MappedFolder"`
	Command string `xml:"LogonCommand>Command"`
}

func readSandbox(path string) (c sandboxConfig, _ error) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = xml.Unmarshal(text, &c)
	}
	return c, err
}

func fakeWSB(state, verb string, args []string) error {
	flags := flag.NewFlagSet("wsb", flag.ExitOnError)
	id, text, raw := flags.String("id", "", ""), flags.String("config", "", ""), flags.Bool("raw", false, "")
	user, command := flags.String("run-as", "", ""), flags.String("command", "", "")
	flags.Parse(args)
	open, _ := os.ReadDir(state)
	record := filepath.Join(state, *id)
	switch {
	case verb == "list" && *raw:
		all := []map[string]string{}
		for _, sandbox := range open {
			all = append(all, map[string]string{"Id": sandbox.Name()})
		}
		return json.NewEncoder(os.Stdout).Encode(map[string]any{"WindowsSandboxEnvironments": all})
	case verb == "start" && len(open) == 0:
		return os.WriteFile(record, []byte(*text), 0o600)
	case verb == "connect":
		c, err := readSandbox(record)
		// A read-only folder is a copy, so that what is written there does not reach the host.
		for _, f := range c.Folders {
			to := local(f.SandboxFolder)
			err = errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o755))
			if f.ReadOnly {
				err = errors.Join(err, os.CopyFS(to, os.DirFS(f.HostFolder)))
			} else {
				err = errors.Join(err, os.Symlink(f.HostFolder, to))
			}
		}
		if err != nil || os.Getenv("FAKE_WSB_SKIPS_LOGON") != "" {
			return err
		}
		return inGuest(strings.Fields(c.Command)...).Run()
	case verb == "exec" && *user == "ExistingLogin":
		return inGuest(strings.Fields(*command)...).Run()
	case verb == "stop":
		endGuest()
		return errors.Join(wipeGuest(), os.Remove(record))
	}
	return fmt.Errorf("%s is not possible now", verb)
}

// guestMark is in the environment of each program that a test has started as a part of a disposable Windows, and of all that those start.
const guestMark = "DISPOSABLE_GUEST=1"

func inGuest(argv ...string) *exec.Cmd {
	cmd := exec.Command("wine", argv...)
	cmd.Env = []string{guestMark, "PATH=" + os.Getenv("PATH")}
	return cmd
}

// endGuest ends those programs. Only with-wine.sh's own processes are in this /proc.
func endGuest() {
	for found := true; found; time.Sleep(20 * time.Millisecond) {
		found = false
		all, _ := filepath.Glob("/proc/[0-9]*/environ")
		for _, path := range all {
			env, _ := os.ReadFile(path)
			if slices.ContainsFunc(bytes.Split(env, []byte{0}), func(pair []byte) bool { return string(pair) == guestMark }) {
				pid, _ := strconv.Atoi(strings.Split(path, "/")[2])
				found = true
				syscall.Kill(pid, syscall.SIGKILL)
			}
		}
	}
}

func wipeGuest() error {
	return errors.Join(os.RemoveAll(local(`C:\Cubicle`)), os.RemoveAll(local(`C:\workspace`)), os.RemoveAll(local(`C:\mnt`)))
}

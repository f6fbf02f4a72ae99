//go:build unix

package fleet_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/docker"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
)

// The docker backend is real. It is told that the host is Windows, whose installer is a script.
func TestAnInstallerFailsWhileAClientPolls(t *testing.T) {
	root := t.TempDir()
	winget := filepath.Join(root, "Microsoft", "WindowsApps", "winget.exe")
	os.MkdirAll(filepath.Dir(winget), 0o755)
	os.WriteFile(winget, []byte("#!/bin/sh\ncd '"+root+"'; echo ran >>runs; until [ -e fail ]; do sleep 0.01; done; echo Virtualization is off; exit 1"), 0o755)
	defer os.WriteFile(filepath.Join(root, "fail"), nil, 0o600)
	host := engine.Host{OS: "windows", Root: root, Home: root, Getenv: func(name string) string { return map[string]string{"LOCALAPPDATA": root}[name] }}
	r := newRig(t)
	restart := func() {
		r.backend = docker.New(docker.Options{HostOptions: backend.HostOptions{Home: root, Agent: "unused"}, Install: true, Host: host})
		r.restart()
	}
	ask := func(what string) string {
		reply, err := r.mux.Do(t.Context(), &action.Call{Verb: action.ComputerVerb, Request: &action.ComputerRequest{Action: what},
			Budget: action.Budget{Patience: time.Millisecond}})
		if err != nil {
			return err.Error()
		}
		return reply.Text()
	}
	poll := func(want string) {
		t.Helper()
		ask("start")
		for deadline := time.Now().Add(20 * time.Second); !strings.Contains(ask("status"), want); time.Sleep(5 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("the status never had %q: %s", want, ask("status"))
			}
		}
	}
	restart()
	poll("installing Docker Desktop")
	poll("installing Docker Desktop")
	os.WriteFile(filepath.Join(root, "fail"), nil, 0o600)
	poll("Virtualization is off")
	restart()
	poll("Virtualization is off")
	if runs, _ := os.ReadFile(filepath.Join(root, "runs")); string(runs) != "ran\n" {
		t.Errorf("the installer's runs: %q", runs)
	}
}

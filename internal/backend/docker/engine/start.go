package engine

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// Both allow for a first run, which fetches a virtual machine or waits for a person to agree to terms.
const (
	startTime   = 5 * time.Minute
	installTime = 30 * time.Minute
)

// Setup brings an engine up. Its methods must not run at once.
type Setup struct {
	Search
	// Install allows installing Docker Desktop, on Windows.
	Install bool
	// Folder takes the logs, and the note that the installer has run.
	Folder string
}

func (s Setup) note() string { return filepath.Join(s.Folder, "install-1.txt") }

// Possible reports whether [Setup.Ensure] has something to try if no engine runs.
func (s Setup) Possible() bool {
	p, ok := s.installed()
	return ok && p.start != nil || !ok && s.mayInstall()
}

func (s Setup) mayInstall() bool {
	_, only, _ := s.addresses()
	return s.Install && s.Host.OS == "windows" && !only
}

// Forget lets the installer run once more.
func (s Setup) Forget() error { return os.Remove(s.note()) }

// Spent returns why the installer, which would be needed, will not run again. Otherwise it is nil.
func (s Setup) Spent() error {
	cause, err := os.ReadFile(s.note())
	if _, ok := s.installed(); ok || err != nil || !s.mayInstall() {
		return nil
	}
	return errNotInstalled(string(cause))
}

func errNotInstalled(cause string) error {
	return action.Errorf(action.NotReady, "%s was not installed: %s", dockerDesktop, cause).Then("install it yourself, or run `cubicle up` to try once more")
}

// Ensure returns an engine that answers, which it starts or installs if need be.
func (s Setup) Ensure(ctx context.Context, report func(stage string)) (*Client, error) {
	c, err := s.Find(ctx)
	if !Down(err) || !s.Possible() {
		return c, err
	}
	if err := os.MkdirAll(s.Folder, 0o700); err != nil {
		return nil, err
	}
	p, ok := s.installed()
	if !ok {
		if p, err = s.install(ctx, report); err != nil {
			return nil, err
		}
	}
	report("starting " + p.name)
	argv := slices.Clone(p.start)
	if at := slices.Index(argv, ""); at >= 0 {
		argv[at] = p.place()
	}
	ended := s.launch("start.log", argv)
	for expired := time.After(startTime); ; {
		// An engine that is starting may answer with errors.
		if c, err = s.Find(ctx); err == nil {
			return c, nil
		}
		select {
		case cause := <-ended:
			if cause != "" {
				return nil, action.Errorf(action.NotReady, "%s did not start: %s", p.name, cause).Then("start it yourself, and try again")
			}
		case <-expired:
			return nil, action.Errorf(action.NotReady, "%s was started, but is not ready after %v: %s", p.name, startTime, action.AsError(err).Message).
				Then("see whether its window asks for something, such as a restart or consent to its terms")
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(250 * time.Millisecond):
		}
	}
}

// install runs the installer unless it ever has. winget checks the download's hash, and Windows asks the person for consent.
func (s Setup) install(ctx context.Context, report func(string)) (product, error) {
	if err := s.Spent(); err != nil {
		return product{}, err
	}
	if err := os.WriteFile(s.note(), []byte("its installer has run once, and may still be at work"), 0o600); err != nil {
		return product{}, err
	}
	report("installing " + dockerDesktop + ", which takes some minutes; Windows may ask for permission")
	cause := "its installer did not finish in " + installTime.String()
	select {
	case cause = <-s.launch("install.log", []string{filepath.Join(s.Host.Getenv("LOCALAPPDATA"), "Microsoft", "WindowsApps", "winget.exe"),
		"install", "--exact", "--id", "Docker.DockerDesktop", "--source", "winget", "--silent", "--accept-package-agreements", "--accept-source-agreements"}):
	case <-time.After(installTime):
	case <-ctx.Done():
		return product{}, ctx.Err()
	}
	p, ok := s.installed()
	if cause == "" && ok {
		return p, os.WriteFile(s.note(), []byte("it was installed once, and has been removed since"), 0o600)
	}
	if cause == "" {
		cause = "its installer ended well, but the program is not in its usual place"
	}
	_ = os.WriteFile(s.note(), []byte(cause), 0o600) // The first note still keeps it from running again.
	return product{}, errNotInstalled(cause)
}

// launch starts a program that may outlive this process. The channel gives why it failed, or "".
func (s Setup) launch(logName string, argv []string) <-chan string {
	ended := make(chan string, 1)
	path := filepath.Join(s.Folder, logName)
	go func() {
		log, err := os.Create(path)
		if err == nil {
			defer log.Close()
			cmd := exec.Command(argv[0], argv[1:]...)
			// Colima and Podman run programs that lie beside them.
			cmd.Env = append(os.Environ(), "PATH="+filepath.Dir(argv[0])+string(os.PathListSeparator)+os.Getenv("PATH"))
			cmd.Stdout, cmd.Stderr = log, log
			err = cmd.Run()
		}
		if err == nil {
			ended <- ""
			return
		}
		said, _ := os.ReadFile(path)
		ended <- strings.Join(strings.Fields(strings.ToValidUTF8(string(said[max(0, len(said)-400):]), "")+" ("+err.Error()+")"), " ")
	}()
	return ended
}

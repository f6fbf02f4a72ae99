package logon

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/sharedfile"
	"github.com/cubicle-computer/cubicle/internal/sys/filelock"
)

// workspace is where the seat looks for one.
const workspace = `C:\workspace`

// Main runs with the arguments that follow "guest logon": the folder of the plan, or none if that is on a disc.
// It returns only if there can be no seat.
func Main(args []string) int {
	fmt.Fprintln(os.Stderr, run(args))
	return 1
}

func run(args []string) error {
	folder, plan, err := findPlan(args)
	if err != nil {
		return err
	}
	leaveConsole()
	if err := os.MkdirAll(plan.State, 0o700); err != nil {
		return err
	}
	// The host starts this command too, in case Windows has not.
	unlock, err := filelock.TryLock(filepath.Join(plan.State, "logon.lock"))
	if err != nil {
		return err
	}
	defer unlock()

	err = prepare(plan)
	way := []string{"--door", plan.Door, "--secret-file", filepath.Join(folder, link.DoorSecretFile)}
	if plan.Mailbox != "" {
		way, err = []string{"--mailbox", plan.Mailbox}, errors.Join(err, report(plan.Mailbox, err))
	}
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	for tried := ""; ; time.Sleep(time.Second) {
		began, program := time.Now(), latest(plan.State, self)
		if program == tried {
			program = self // An upgrade that does not run must not keep the daemon from sending the next.
		}
		_ = logged(filepath.Join(plan.State, "seat.log"), 0, append([]string{program, "guest", "seat", "--state", plan.State}, way...))
		tried = program
		if time.Since(began) > time.Minute {
			tried = ""
		}
	}
}

func findPlan(folders []string) (folder string, plan link.Logon, err error) {
	tries := 1
	if len(folders) == 0 {
		// A disc may get its letter some time after the logon.
		for tries = 60; len(folders) <= 'Z'-'D'; {
			folders = append(folders, fmt.Sprintf(`%c:\`, 'D'+len(folders)))
		}
	}
	for ; tries > 0; tries-- {
		for _, folder := range folders {
			if text, err := os.ReadFile(filepath.Join(folder, link.LogonFile)); err == nil {
				err = json.Unmarshal(text, &plan)
				return folder, plan, err
			}
		}
		time.Sleep(time.Second)
	}
	return "", plan, fmt.Errorf("there is no %s: this command runs only in a Windows computer of Cubicle's", link.LogonFile)
}

func prepare(plan link.Logon) error {
	path := strings.Join(append(plan.Path, os.Getenv("PATH")), string(os.PathListSeparator))
	err := errors.Join(os.MkdirAll(workspace, 0o700), os.Setenv("PATH", path), useProxy())
	if err != nil || plan.Setup == nil {
		return err
	}
	log := filepath.Join(plan.State, "setup.log")
	if err := logged(log, time.Second, plan.Setup); err != nil {
		said, _ := os.ReadFile(log)
		return fmt.Errorf("the set-up script failed (%w): %s", err, strings.TrimSpace(string(said[max(len(said)-1000, 0):])))
	}
	return nil
}

// logged runs a program with no window. With no patience given, it also waits for all that has inherited
// the program's output, as the seat's successor does when the daemon replaces it.
func logged(path string, patience time.Duration, argv []string) error {
	log, err := os.Create(path)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd, pipe := exec.Command(argv[0], argv[1:]...), struct{ io.Writer }{log}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay, cmd.SysProcAttr = pipe, pipe, patience, windowless()
	if err := cmd.Run(); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}

func report(folder string, problem error) error {
	end := sharedfile.Guest(folder)
	defer end.Close()
	conn, err := end.Connect(context.Background())
	if err != nil {
		return err
	}
	var r link.LogonReport
	if problem != nil {
		r.Problem = problem.Error()
	}
	return json.NewEncoder(conn).Encode(r)
}

// latest returns the agent that the daemon sent last, or else self. It deletes earlier ones.
func latest(state, self string) string {
	sent, _ := filepath.Glob(filepath.Join(state, "after-*.exe"))
	if len(sent) == 0 {
		return self
	}
	changed := func(path string) (t time.Time) {
		if info, err := os.Stat(path); err == nil {
			t = info.ModTime()
		}
		return t
	}
	slices.SortFunc(sent, func(a, b string) int { return changed(b).Compare(changed(a)) })
	for _, old := range sent[1:] {
		_ = os.Remove(old) // It only takes room.
	}
	return sent[0]
}

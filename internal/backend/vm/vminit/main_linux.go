package vminit

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// Reexec runs vminit if args ask for it. Call it first in main, with os.Args[1:], and exit with code if handled.
func Reexec(args []string) (code int, handled bool) {
	if len(args) != 2 || args[0] != Command {
		return 0, false
	}
	var err error
	switch {
	case os.Getpid() != 1:
		err = errors.New("vminit runs only as a virtual machine's first process")
	case args[1] == "enter":
		err = enter()
	default:
		err = serve()
	}
	fmt.Fprintln(os.Stderr, err)
	return 1, true
}

// server takes its orders one at a time, so one that comes late is still undone by the next.
type server struct {
	relay *relay
	// disk is the root of the guest's file system, once it has booted.
	disk *os.File
}

func serve() error {
	runtime.GOMAXPROCS(1)
	for dir, kind := range map[string]string{"/dev": "devtmpfs", "/proc": "proc", "/sys": "sysfs", cgroups: "cgroup2"} {
		if err := mount(kind, dir, kind, 0, ""); err != nil {
			return err
		}
	}
	modules, _ := filepath.Glob("/" + ModuleDir + "/*")
	for _, file := range modules {
		code, err := os.ReadFile(file)
		if err == nil {
			err = unix.InitModule(code, "")
		}
		if err := errors.Join(err, os.Remove(file)); err != nil {
			fmt.Fprintln(os.Stderr, file, err) // What needs the module reports its own failure.
		}
	}
	control, err := openPort(ControlPort)
	if err != nil {
		return err
	}
	s := new(server)
	if s.relay, err = newRelay(); err != nil {
		return err
	}
	for lines := bufio.NewReader(patientPort(control)); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return err
		}
		var request Request
		if json.Unmarshal(line, &request) != nil {
			continue // A host was cut off in mid-line.
		}
		reply := Reply{Nonce: request.Nonce}
		if err := s.do(request, &reply); err != nil {
			reply.Error = err.Error()
		}
		text, _ := json.Marshal(reply)
		if _, err := control.Write(fmt.Appendf(nil, "\n%s\n", text)); err != nil {
			return err
		}
	}
}

func (s *server) do(r Request, reply *Reply) (err error) {
	switch {
	case r.Op == OpBoot:
		reply.Desktop, err = s.boot(r)
	case s.disk == nil:
		err = errors.New("the guest has not booted")
	case r.Op == OpWatch:
		reply.Quiet = quiet()
	case r.Op == OpHold:
		err = s.hold()
	case r.Op == OpWake:
		err = errors.Join(refresh(r), s.release())
	case r.Op == OpFlush:
		err = errors.Join(s.freezeDisk(), s.thawDisk())
	case r.Op == OpLink:
		s.relay.join(r.Nonce)
		err = mendClock(r.Time)
	default:
		err = fmt.Errorf("this machine's vminit does not know %q", r.Op)
	}
	return err
}

func mount(source, target, kind string, flags uintptr, options string) error {
	_ = os.MkdirAll(target, 0o755) // The mount says if it is missing.
	if err := unix.Mount(source, target, kind, flags, options); err != nil {
		return fmt.Errorf("mounting %s on %s: %w", source, target, err)
	}
	return nil
}

const pollInterval = 2 * time.Millisecond

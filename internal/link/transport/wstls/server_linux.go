package wstls

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	socketPath = "/run/cubicle-door/sock"
	// idleTime is how long a machine that nobody boots or uses goes on costing money.
	idleTime = 10 * time.Minute
)

type server struct {
	config *tls.Config

	mu     sync.Mutex
	booted bool
	users  int
	idle   *time.Timer
}

// Serve is a machine's main program. When it returns, the machine stops.
func Serve() error {
	config, err := pinned(Key(os.Getenv(KeyVariable)), os.Getenv(PeerVariable))
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
	defer stop()
	defer syscall.Sync()
	routes := http.NewServeMux()
	routes.Handle("GET "+Path, &server{config: config, idle: time.AfterFunc(idleTime, stop)})
	web := &http.Server{Addr: fmt.Sprint(":", Port), Handler: routes, ReadHeaderTimeout: greetTime, IdleTimeout: greetTime}
	context.AfterFunc(ctx, func() { _ = web.Close() })
	if err := web.ListenAndServe(); ctx.Err() == nil {
		return err
	}
	return nil
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, conn, o, err := admit(w, r, s.config)
	if err != nil {
		return
	}
	defer conn.Close()
	s.use(1)
	defer s.use(-1)
	if len(o.Run) > 0 {
		err = run(conn, o.Run)
	} else if o.Boot != nil {
		err = s.boot(o.Boot)
	}
	if err != nil {
		_ = send(conn, endPiece, []byte(err.Error()))
	} else if send(conn, endPiece, nil) == nil && o.Link {
		_ = link.Relay(socketPath, conn, conn) // The daemon sees the connection end.
	}
}

func (s *server) use(more int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle.Stop()
	s.users += more
	if s.users == 0 && !s.booted {
		s.idle.Reset(idleTime)
	}
}

func (s *server) boot(b *Boot) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.booted || len(b.Init) == 0 {
		return nil
	}
	env := append(link.RootEnv(b.Env...), link.SocketVariable+"="+socketPath)
	setup := &exec.Cmd{Path: "/bin/sh", Args: []string{"sh", "-ec", b.Setup}, Env: env, Dir: "/"}
	if said, err := setup.CombinedOutput(); err != nil {
		return fmt.Errorf("its set-up failed: %w: %s", err, said)
	}
	if err := os.MkdirAll(path.Dir(socketPath), 0o700); err != nil {
		return err
	}
	first := &exec.Cmd{Path: b.Init[0], Args: b.Init, Env: env, Dir: "/", Stderr: os.Stderr, SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
	if err := first.Start(); err != nil {
		return err
	}
	s.booted = true
	go func() {
		_ = first.Wait() // However it ended, the next link starts another.
		s.mu.Lock()
		defer s.mu.Unlock()
		s.booted = false
	}()
	return nil
}

// run ends the program if the connection is lost.
func run(conn net.Conn, argv []string) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var said strings.Builder
	cmd := exec.CommandContext(ctx, "/usr/bin/env", argv...)
	cmd.Env, cmd.Dir = link.RootEnv(), "/"
	cmd.Stdout, cmd.Stderr = pieces{conn}, &said
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	go func() {
		defer cancel()
		if _, err := receive(conn, heedless{in}); err == nil {
			_ = in.Close()
			_, _ = io.Copy(io.Discard, conn)
		}
	}()
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%w: %s", err, said.String())
	}
	return nil
}

// heedless drops the input that a program, such as tar at an archive's end, does not wait for.
type heedless struct{ to io.Writer }

func (h heedless) Write(p []byte) (int, error) {
	_, _ = h.to.Write(p)
	return len(p), nil
}

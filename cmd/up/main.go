// Command up is `cubicle up` for a checkout: go run ./cmd/up --yes.
//
// It compiles the program once, without cgo as guests need it, while prepare builds the first image. It then hands its arguments
// to the program's own up, which joins that build. It imports next to nothing, since go run compiles with cgo, and nothing could reuse that.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"
)

const commands = "github.com/cubicle-computer/cubicle/cmd/"

func main() {
	err := run(os.Args[1:])
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(max(failed.ExitCode(), 1))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "up:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	scratch, err := os.MkdirTemp("", "cubicle-up-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	fmt.Fprintln(os.Stderr, "Compiling Cubicle. The first time, that takes a minute or two.")
	handOver := func() {}
	cores := runtime.GOMAXPROCS(0)
	if runtime.GOOS == "linux" {
		program, err := compile(ctx, "up/prepare", scratch, cores)
		if err != nil {
			return err
		}
		prepare := command(ctx, program, args...)
		prepare.Stdout = nil
		news, err := prepare.StdoutPipe()
		if err != nil {
			return err
		}
		compiling, err := prepare.StdinPipe()
		if err != nil {
			return err
		}
		if err := prepare.Start(); err != nil {
			return err
		}
		defer func() {
			stop()
			_ = prepare.Wait()
		}()
		handOver = func() {
			_ = compiling.Close()
			bufio.NewScanner(news).Scan()
		}
		// The image's build is one long chain of small programs, each of which would have to wait for a core.
		cores = max(cores-1, 1)
	}
	program, err := compile(ctx, "cubicle", scratch, cores)
	if err != nil {
		return err
	}
	handOver()

	up := command(ctx, program, append([]string{"up"}, args...)...)
	up.Stdin = os.Stdin
	return up.Run()
}

// compile builds one of the module's commands into a folder.
func compile(ctx context.Context, name, dir string, cores int) (program string, _ error) {
	program = filepath.Join(dir, filepath.Base(name))
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	// What only a debugger reads is left out, but for the standard library, of which go run has compiled a part already.
	// Kubernetes' client is large, and only ever waits for a server, so it is not optimized.
	build := command(ctx, "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", program,
		"-gcflags=all=-dwarf=false", "-gcflags=std=", "-gcflags=k8s.io/...=-dwarf=false -N -l", commands+name)
	// The compiler is quicker if it collects its garbage less often.
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOGC=300", fmt.Sprint("GOMAXPROCS=", cores))
	return program, build.Run()
}

func command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	return cmd
}

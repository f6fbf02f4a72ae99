package testbed

import (
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
)

// Program runs a function that wants a [TB] outside `go test`, and then its cleanups,
// also after an interrupt. It reports whether all went well. A skip is a failure.
func Program(run func(TB)) bool {
	p := new(program)
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(interrupt)
	select {
	case <-apart(func() { run(p) }):
	case <-interrupt:
		p.failed.Store(true)
		defer os.Exit(130)
	}
	for cleanup := p.pop(); cleanup != nil; cleanup = p.pop() {
		<-apart(cleanup)
	}
	return !p.failed.Load()
}

// apart gives f a goroutine for Fatalf to end.
func apart(f func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	return done
}

type program struct {
	failed   atomic.Bool
	mu       sync.Mutex
	cleanups []func()
}

func (p *program) Helper() {}

func (p *program) Cleanup(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cleanups = append(p.cleanups, f)
}

func (p *program) pop() (last func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if n := len(p.cleanups) - 1; n >= 0 {
		last, p.cleanups = p.cleanups[n], p.cleanups[:n]
	}
	return last
}

func (p *program) Logf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

func (p *program) Fatalf(format string, args ...any) {
	p.failed.Store(true)
	p.Logf(format, args...)
	runtime.Goexit()
}

func (p *program) Skipf(format string, args ...any) { p.Fatalf(format, args...) }

// Package uia reads and works accessibility trees on Windows, by UI Automation and, where that tells nothing, by child windows.
//
// A call into an application that hangs cannot be cancelled. So all such calls are made in a child process,
// which runs [Serve], and which [Tree] kills and starts again. Both ends are one build, so their protocol has no version.
package uia

import (
	"errors"
	"fmt"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// Provider is the system's side of the child process. Only one goroutine uses it.
type Provider interface {
	// Root returns a window's element, or [desktop.ErrFrozen] if the window does not answer within patience.
	// With plain, it leaves the application's own description out.
	Root(window uint64, plain bool, patience time.Duration) (Element, error)
}

// Element is a live object, with what was known about it when it was fetched. Its errors are those of a [desktop.Handle].
type Element interface {
	// Describe gives a node with neither children nor a handle. With fresh, it asks the application again.
	Describe(fresh bool) (desktop.Node, error)
	// Children fetches one level. It may leave out the hidden ones, unless deep is set.
	Children(deep bool) ([]Element, error)
	Text() (string, error)
	Do(op desktop.Op, text string) error
	Release()
}

type verb int

const (
	readNode verb = iota
	readText
	operate
	readContents
	selectText
	readShape
	readRows
)

type request struct {
	Verb   verb
	Window uint64
	// Key is empty for the window itself.
	Key         string
	Deep, Plain bool
	Op          desktop.Op
	Text        string
	// Start and End bound what is to be selected. Start is also the first row to read.
	Start, End int
	// Nodes and Time bound a walk, and Patience the wait for the window's first sign of life.
	Nodes          int
	Time, Patience time.Duration
	// Open, if given, lists the only windows whose elements are still needed.
	Open []uint64
}

type response struct {
	Node      *desktop.Node
	Cut, Late bool
	Text      string
	Contents  desktop.Contents
	Shape     shape
	Rows      [][]string
	Fault     *fault
}

// fault is an error on its way between the processes.
type fault struct {
	// Kind is an index into faults, unless Refusal is set.
	Kind    int
	Refusal *action.Error
	Detail  string
}

var faults = []error{desktop.ErrCannot, desktop.ErrGone, desktop.ErrFrozen}

func faultOf(err error) *fault {
	if err == nil {
		return nil
	}
	for kind, known := range faults {
		if errors.Is(err, known) {
			return &fault{Kind: kind}
		}
	}
	refusal, _ := errors.AsType[*action.Error](err)
	return &fault{Refusal: refusal, Detail: err.Error()}
}

func (f *fault) err() error {
	switch {
	case f == nil:
		return nil
	case f.Refusal != nil:
		return f.Refusal
	case f.Detail != "":
		return fmt.Errorf("%w: %s", desktop.ErrCannot, f.Detail)
	}
	return faults[f.Kind]
}

package uia

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const (
	// maxDepth stops a tree that leads back into itself under new keys.
	maxDepth = 100
	// maxText bounds the characters of a whole text.
	maxText = 4 << 20
	masked  = "••••••••"
)

// server holds the elements of each window's latest reading, by key.
type server struct {
	provider Provider
	held     map[uint64]map[string]Element
}

// Serve answers a [Tree], one request at a time, until in ends.
func Serve(p Provider, in io.Reader, out io.Writer) error {
	s := server{p, map[uint64]map[string]Element{}}
	requests, responses := json.NewDecoder(in), json.NewEncoder(out)
	for answer := (response{}); ; { // The first says that it is ready.
		var r request
		if err := responses.Encode(answer); err != nil {
			return err
		}
		err := requests.Decode(&r)
		if err != nil {
			return err
		}
		answer, err = s.answer(r)
		answer.Fault = faultOf(err)
	}
}

func (s *server) answer(r request) (response, error) {
	for window := range s.held {
		if r.Open != nil && (!slices.Contains(r.Open, window) || window == r.Window) {
			s.forget(window)
		}
	}
	root, err := s.provider.Root(r.Window, r.Plain, r.Patience)
	if err != nil {
		return response{}, err
	}
	if r.Key == "" {
		return s.walk(root, r)
	}
	if s.held[r.Window][r.Key] != nil {
		root.Release()
	} else { // It is hidden by now, or was read by an earlier process.
		search := r
		search.Deep = true
		if _, err := s.walk(root, search); err != nil {
			return response{}, err
		}
	}
	e := s.held[r.Window][r.Key]
	if e == nil {
		return response{}, desktop.ErrGone
	}
	n, err := e.Describe(true)
	switch {
	case err != nil:
		return response{}, err
	case n.Key != r.Key:
		return response{}, desktop.ErrGone
	case r.Verb == readNode:
		return s.walk(e, r)
	case r.Verb == operate:
		return response{}, e.Do(r.Op, r.Text)
	case r.Verb == readContents:
		contents, err := contentsOf(e, n)
		return response{Contents: contents}, err
	case r.Verb == readShape, r.Verb == readRows:
		return rowsOf(e, r)
	case r.Verb == selectText:
		if box, ok := e.(editBox); ok {
			return response{}, box.SelectText(r.Start, r.End)
		}
		return response{}, desktop.ErrCannot
	case n.Role == "password":
		return response{}, desktop.ErrCannot
	}
	text, err := e.Text()
	return response{Text: plainLines(text)}, err
}

func (s *server) forget(window uint64) {
	for _, e := range s.held[window] {
		e.Release()
	}
	delete(s.held, window)
}

// walk reads level by level, so that a tree that is cut short lacks only its deepest parts. It takes top over.
func (s *server) walk(top Element, r request) (answer response, _ error) {
	type place struct {
		Element
		node  *desktop.Node
		depth int
	}
	if s.held[r.Window] == nil {
		s.held[r.Window] = map[string]Element{}
	}
	held, seen, deadline := s.held[r.Window], map[string]bool{}, time.Now().Add(r.Time)
	take := func(e Element, depth int) *desktop.Node {
		n, err := e.Describe(false)
		if err != nil || seen[n.Key] || depth > 0 && n.Is(desktop.Hidden) && !r.Deep {
			e.Release()
			return nil
		}
		if old := held[n.Key]; old != nil && old != e {
			old.Release()
		}
		held[n.Key], seen[n.Key] = e, true
		return tidy(n)
	}
	if answer.Node = take(top, 0); answer.Node == nil {
		return answer, desktop.ErrGone
	}
	gone := map[*desktop.Node]bool{}
	for queue := []place{{top, answer.Node, 0}}; len(queue) > 0 && !answer.Cut; queue = queue[1:] {
		at := queue[0]
		if leaves[at.node.Role] || at.depth == maxDepth {
			continue
		}
		children, err := at.Children(r.Deep)
		if at.depth == 0 && err != nil {
			return response{}, err
		}
		gone[at.node] = errors.Is(err, desktop.ErrGone)
		for _, child := range children {
			if answer.Cut = len(seen) >= r.Nodes; answer.Cut {
				child.Release()
			} else if n := take(child, at.depth+1); n != nil {
				at.node.Children, queue = append(at.node.Children, n), append(queue, place{child, n, at.depth + 1})
			}
		}
		answer.Cut = answer.Cut || errors.Is(err, desktop.ErrFrozen) || len(queue) > 1 && time.Now().After(deadline)
	}
	answer.Late = answer.Cut && len(seen) < r.Nodes
	prune(answer.Node, gone)
	return answer, nil
}

// leaves are the roles whose children would only repeat them.
var leaves = map[string]bool{"image": true, "checkbox": true, "radio": true, "slider": true, "scrollbar": true, "separator": true, "password": true}

func prune(n *desktop.Node, gone map[*desktop.Node]bool) {
	n.Children = slices.DeleteFunc(n.Children, func(child *desktop.Node) bool { return gone[child] })
	for _, child := range n.Children {
		prune(child, gone)
	}
}

// tidy makes a value fit to leave the process.
func tidy(n desktop.Node) *desktop.Node {
	if n.Role == "password" && n.Value != "" {
		n.Value = masked // Its length stays hidden too.
	}
	if runes := []rune(n.Value); len(runes) > desktop.MaxValue {
		n.Value, n.State = string(runes[:desktop.MaxValue])+"…", n.State|desktop.Partial
	}
	n.Value = plainLines(n.Value)
	return &n
}

package fake

import (
	"context"
	"net"
	"path"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// Endless is the command that runs until its call is cancelled. Any other prints itself and its variables.
const Endless = "sleep infinity"

// Dial implements [backend.Backend].
func (b *Backend) Dial(_ context.Context, id string) (net.Conn, error) {
	host, guest := net.Pipe()
	running := false
	_ = b.with(id, func(m *machine) { // A machine that is gone does not run.
		running = m.running
		m.links = append(m.links, guest)
	})
	if !running {
		return nil, action.Errorf(action.Unavailable, "the machine has stopped")
	}

	go func() {
		session, err := link.Answer(guest, b.build, "")
		if err != nil {
			return
		}
		session.Serve(context.Background(), link.GuestVerbs, func(ctx context.Context, call *action.Call) (*action.Reply, error) {
			return b.answer(ctx, id, call)
		})
	}()
	return host, nil
}

// Commands returns what the computer of that name was asked to run.
func (b *Backend) Commands(name string) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	var commands []string
	for _, m := range b.machines {
		if m.name == name {
			commands = slices.Concat(commands, m.commands)
		}
	}
	return commands
}

// answer keeps files and runs commands. Every other call succeeds with an empty result.
func (b *Backend) answer(ctx context.Context, id string, call *action.Call) (*action.Reply, error) {
	switch r := call.Request.(type) {
	case *action.WriteFileRequest:
		return b.writeFile(id, r)
	case *action.ReadFileRequest:
		return b.readFile(id, r)
	case *action.ExecRequest:
		return b.exec(ctx, id, r)
	}
	return &action.Reply{Result: call.Verb.NewResult()}, nil
}

func absolute(file string) string {
	if path.IsAbs(file) {
		return path.Clean(file)
	}
	return path.Join("/workspace", file)
}

func (b *Backend) writeFile(id string, r *action.WriteFileRequest) (*action.Reply, error) {
	file := absolute(r.Path)
	err := b.with(id, func(m *machine) {
		if !r.Append {
			delete(m.disk, file)
		}
		m.disk[file] += r.Content
	})
	return &action.Reply{Result: &action.Written{Path: file, Bytes: len(r.Content), Summary: "Wrote " + file}}, err
}

func (b *Backend) readFile(id string, r *action.ReadFileRequest) (*action.Reply, error) {
	result := &action.ReadFileResult{Path: absolute(r.Path)}
	found := false
	err := b.with(id, func(m *machine) { result.Content, found = m.disk[result.Path] })
	if err == nil && !found {
		err = action.Errorf(action.NotFound, "there is no file %s", result.Path)
	}
	result.Size = int64(len(result.Content))
	return &action.Reply{Result: result}, err
}

func (b *Backend) exec(ctx context.Context, id string, r *action.ExecRequest) (*action.Reply, error) {
	err := b.with(id, func(m *machine) { m.commands = append(m.commands, r.Command) })
	if err != nil {
		return nil, err
	}
	if r.Command == Endless {
		<-ctx.Done()
		return nil, context.Cause(ctx)
	}

	output := &action.Output{Stdout: r.Command}
	for _, pair := range r.Env {
		output.Stdout += " " + pair
	}
	return &action.Reply{Result: output}, nil
}

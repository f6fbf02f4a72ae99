package cli

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// callIntoFile writes a call's output to a new file, which is private, and gets its name once it is whole.
func (a *app) callIntoFile(ctx context.Context, request action.Request, file string) (reply *action.Reply, _ error) {
	if _, err := os.Lstat(file); err == nil {
		return nil, action.Errorf(action.Exists, "%s is there already", file).Then("give a new file's name, or delete that one")
	}
	dryRun := errors.New("a dry run leaves no file")
	err := atomicfile.Fill(file, func(part *os.File) (err error) {
		if reply, err = a.stream(ctx, request, &action.Streams{Out: part}); err == nil && reply.DryRun {
			return dryRun
		}
		return err
	})
	if errors.Is(err, dryRun) {
		return reply, nil
	}
	return reply, localError(err)
}

// readText reads a file, or for - the input. For "" it gives "".
func (a *app) readText(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	in := a.in
	if path != "-" {
		var err error
		if in, err = os.Open(path); err != nil {
			return "", localError(err)
		}
		defer func() { _ = in.Close() }()
	}
	data, err := io.ReadAll(transform.NewReader(in, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	return string(data), err
}

// readJSON decodes what readText reads. For "" it leaves into as it is.
func (a *app) readJSON(path string, into any) error {
	text, err := a.readText(path)
	if err != nil || path == "" {
		return err
	}
	if err := json.Unmarshal([]byte(text), into); err != nil {
		return action.Errorf(action.Invalid, "%s does not hold the JSON that is wanted: %v", path, err).
			Then("steps are a list of objects, and anything else is one object")
	}
	return nil
}

func localError(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return action.Errorf(action.NotFound, "on this host: %v", err).Then("check the path")
	case errors.Is(err, fs.ErrPermission):
		return action.Errorf(action.Denied, "on this host: %v", err).Then("use a path that is yours")
	}
	return err
}

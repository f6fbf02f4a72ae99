package backend

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

var idForm = regexp.MustCompile(`^[0-9a-f]{12}$`)

// NewID returns an id for a machine or a snapshot.
func NewID() string {
	var id [6]byte
	_, _ = rand.Read(id[:]) // It never fails.
	return hex.EncodeToString(id[:])
}

// IsID reports whether a text has the form of [NewID]'s, and so is safe in a path or a request.
func IsID(text string) bool { return idForm.MatchString(text) }

// CheckIDs refuses the first text that is no id.
func CheckIDs(texts ...string) error {
	for _, text := range texts {
		if !IsID(text) {
			return action.Errorf(action.Invalid, "%q is not an id, which has 12 hex digits", text)
		}
	}
	return nil
}

// RestoreOrDestroy is the cure for the damaged record of a machine.
const RestoreOrDestroy = "restore that file from a backup, or destroy its computer"

// Records is a folder of JSON records of one kind, by name. Each file holds the version of its format.
type Records[T any] struct {
	// A record's file is Dir/NAME+Suffix. With a suffix such as "/disk.json", each has a folder of its own.
	Dir, Suffix string
	Version     int
	// Nested puts a record under the key "record", and not beside its version.
	Nested bool
	// Cure is the next step for a record that is damaged.
	Cure string
}

// Path names a record's file.
func (r Records[T]) Path(name string) string { return filepath.Join(r.Dir, name+r.Suffix) }

// Get reads a record. One that is missing is action.NotFound. One of a later version is refused, whatever else it holds.
func (r Records[T]) Get(name string) (none T, _ error) {
	path := r.Path(name)
	var text []byte
	err := fs.ErrNotExist
	if filepath.IsLocal(name) && filepath.Base(name) == name {
		text, err = os.ReadFile(path)
	}

	var record T
	var head struct{ Version int }
	switch err = cmp.Or(err, json.Unmarshal(text, &head)); {
	case errors.Is(err, fs.ErrNotExist):
		return none, action.Errorf(action.NotFound, "%s has no record of %q", r.Dir, name)
	case err != nil:
	case head.Version > r.Version:
		return none, action.Errorf(action.Unsupported, "a newer Cubicle wrote %s (format %d)", path, head.Version).Then("upgrade Cubicle")
	case head.Version < 1:
		err = errors.New("it has no version")
	case r.Nested:
		err = json.Unmarshal(text, &struct{ Record *T }{&record})
	default:
		err = json.Unmarshal(text, &record)
	}
	if err != nil {
		return none, action.Errorf(action.Failed, "cannot read %s: %v", path, err).Then("%s", r.Cure)
	}
	return record, nil
}

// Put replaces a record in one step, which outlasts a power cut.
func (r Records[T]) Put(name string, record T) error {
	text, err := json.Marshal(record)
	if err != nil {
		return err
	}
	fields := map[string]json.RawMessage{}
	if r.Nested {
		fields["record"] = text
	} else if err := json.Unmarshal(text, &fields); err != nil {
		return err
	}
	fields["version"] = json.RawMessage(strconv.Itoa(r.Version))
	return atomicfile.WriteJSON(r.Path(name), fields)
}

// Delete removes a record's file. One that is missing is no error.
func (r Records[T]) Delete(name string) error { return os.RemoveAll(r.Path(name)) }

// Names lists the records, sorted, without reading them.
func (r Records[T]) Names() (names []string, _ error) {
	files, err := Names(r.Dir)
	for _, file := range files {
		name := strings.TrimSuffix(file, r.Suffix)
		// A write that was cut off leaves a hidden file.
		if name != "" && name[0] != '.' && Exists(r.Path(name)) {
			names = append(names, name)
		}
	}
	return slices.Compact(names), err
}

// Damaged returns an error for each record that cannot be read.
func (r Records[T]) Damaged() (damaged []error) {
	names, err := r.Names()
	if err != nil {
		return []error{err}
	}
	for _, name := range names {
		if _, err := r.Get(name); UnlessMissing(err) != nil {
			damaged = append(damaged, err)
		}
	}
	return damaged
}

// Describe is the usual List: the Status of each id that has a disk.
func Describe(ctx context.Context, ids []string, status func(context.Context, string) (Machine, error)) (list []Machine, _ error) {
	for _, id := range ids {
		found, err := status(ctx, id)
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case !IsID(id) || action.Is(err, action.NotFound):
		case err != nil:
			return nil, err
		default:
			list = append(list, found)
		}
	}
	return list, nil
}

// Exists reports whether a path names anything, if only a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Names returns those of a folder's entries, sorted. A folder that is missing has none.
func Names(dir string) (names []string, _ error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names, err
}

package fleet

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"os"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/fleet/export"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// importComputer checks the whole file before it makes anything. The new computer's own tar
// unpacks it, so it works on any backend, and none of it is ever laid out on the host.
func (f *Fleet) importComputer(ctx context.Context, call *action.Call, r *action.ImportRequest) (*action.Reply, error) {
	spool, err := os.CreateTemp(f.opts.Scratch, "import-")
	if err != nil {
		return nil, err
	}
	// Where an open file can lose its name, a daemon that dies leaves nothing behind.
	if os.Remove(spool.Name()) != nil {
		defer func() { _ = os.Remove(spool.Name()) }()
	}
	defer func() { _ = spool.Close() }()
	call.Report("checking the file", 0)
	size, err := io.Copy(spool, call.Streams.In)
	if err != nil {
		return nil, explainCopy("nothing was imported", err)
	}
	file, err := export.Check(ctx, spool, size)
	if err != nil {
		return nil, err
	}
	launch := &action.ComputerRequest{Action: "launch", Template: cmp.Or(r.Template, file.Manifest.Template), On: action.On{Computer: cmp.Or(r.As, file.Manifest.Computer)}}
	if err := action.FoldComputer(launch); err != nil {
		return nil, err
	}
	on, err := f.backendFor(call.Actor)
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	c, err := f.claim(launch)
	if err == nil {
		if c.record.Spec.Snapshot == "" {
			f.moveTo(c, on)
		}
		c.unfinished = true
	}
	f.mu.Unlock()
	if action.Is(err, action.Exists) {
		err = action.AsError(err).Then("give the new computer another name")
	}
	if err != nil {
		return nil, err
	}
	defer f.use(c)()
	if err := f.fill(ctx, call, c, file); err != nil {
		if err := f.destroy(ctx, c); err != nil {
			slog.Error("a failed import was not undone", "computer", c.name, "error", err)
		}
		return nil, explainCopy("nothing was imported", err)
	}
	if err := f.startAndWait(ctx, call, c); err != nil {
		return nil, explainCopy("computer "+c.name+" has the files, but did not start", err)
	}
	reply := &action.Reply{Result: &action.SnapshotResult{Summary: "Made computer " + c.name + ", with the file's " + strings.Join(file.Manifest.Folders, " and ") + "."}}
	return reply, f.addComputers(ctx, reply, c)
}

func (f *Fleet) startAndWait(ctx context.Context, call *action.Call, c *computer) error {
	f.mu.Lock()
	j := f.start(c)
	f.mu.Unlock()
	return j.await(ctx, 0, call.Report)
}

// unpackScript replaces the folder $1 with a tar of $2 bytes.
const unpackScript = `set -e
[ "$(df --output=avail -B1 / | tail -n 1)" -gt "$2" ] || { echo "no space left for $2 bytes" >&2; exit 1; }
find "$1" -mindepth 1 -delete || :
tar --extract --file=- --directory "${1%/*}/" --numeric-owner --same-owner --same-permissions --xattrs --xattrs-include='*' --warning=no-timestamp
sync --file-system "$1"`

// fill boots an unfinished computer, gives it the export's folders, and leaves it whole and stopped.
func (f *Fleet) fill(ctx context.Context, call *action.Call, c *computer, file *export.File) error {
	if err := f.startAndWait(ctx, call, c); err != nil {
		return err
	}
	call.Report("unpacking", 0.95)
	for _, folder := range file.Folders {
		if err := unpackInto(ctx, c, folder); err != nil {
			return err
		}
	}
	// Its programs get no time to write their old settings over the new.
	return f.seize(ctx, c, func(ctx context.Context, _ *link.Session) error {
		f.mu.Lock()
		record, gone := c.record, c.gone
		f.mu.Unlock()
		if gone {
			return errGone(c)
		}
		if err := f.opts.Backends[record.Backend].Stop(ctx, record.Spec.ID); err != nil {
			return err
		}
		record.Partial = false
		return f.save(ctx, c, record)
	})
}

func unpackInto(ctx context.Context, c *computer, folder export.Folder) error {
	session := c.linked()
	if session == nil {
		return action.Errorf(action.Unavailable, "computer %s stopped answering", c.name).Then("import again")
	}
	packed, err := folder.Open()
	if err != nil {
		return err
	}
	defer func() { _ = packed.Close() }()
	var said firstWords
	succeeded, err := runInGuest(ctx, session, &action.Streams{In: packed, Err: &said},
		"sudo", "sh", "-c", unpackScript, "sh", folder.Path, strconv.FormatUint(folder.Bytes, 10))
	if err != nil {
		return boundError(err)
	}
	if !succeeded {
		return action.Errorf(action.Failed, "%s was not unpacked: %s", folder.Path, action.Quote(strings.TrimSpace(string(said)))).Then("remove the cause, and import again")
	}
	return nil
}

// firstWords keeps the start of what is written to it.
type firstWords []byte

func (w *firstWords) Write(p []byte) (int, error) {
	*w = append(*w, p[:min(len(p), 1000-len(*w))]...)
	return len(p), nil
}

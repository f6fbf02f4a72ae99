package snapshot

import (
	"cmp"
	"context"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/fleet/export"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

const unimported = "nothing was imported"

// importComputer checks the whole file before it makes anything. The new computer's own tar
// unpacks it, so it works on any backend, and none of it is ever laid out on the host.
func (ss *Snapshots) importComputer(ctx context.Context, call *action.Call, r *action.ImportRequest) (*action.Reply, error) {
	spool, err := os.CreateTemp(ss.fleet.Home, "import-")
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
		return nil, fleet.Explain(unimported, err)
	}
	file, err := export.Check(ctx, spool, size)
	if err != nil {
		return nil, err
	}
	launch := &action.ComputerRequest{Template: cmp.Or(r.Template, file.Manifest.Template)}
	launch.Computer = cmp.Or(r.As, file.Manifest.Computer)
	if err := action.FoldComputer(launch); err != nil {
		return nil, err
	}
	record, err := ss.fleet.Plan(ctx, call, launch)
	if err != nil {
		return nil, err
	}
	record.Partial = true // If the daemon dies before the files are in, the next one removes the computer.
	c, err := ss.fleet.Add(record, launch.Computer, "computer")
	if err != nil {
		return nil, action.AsError(err).Then("give the new computer another name")
	}

	defer c.Use()()
	if err := fill(ctx, call, c, file); err != nil {
		fleet.LogFailure(c.Erase(ctx), "a failed import was not undone")
		return nil, fleet.Explain(unimported, err)
	}
	if err := c.Start().Await(ctx, 0, call.Report); err != nil {
		return nil, fleet.Explain("computer "+c.Name+" has the files, but did not start", err)
	}
	summary := "Made computer " + c.Name + ", with the file's " + strings.Join(file.Manifest.Folders, " and ") + "."
	return addComputers(ctx, &action.Reply{Result: &action.SnapshotResult{Summary: summary}}, c), nil
}

// unpackScript replaces the folder $1 with a tar of $2 bytes.
const unpackScript = `set -e
[ "$(df --output=avail -B1 / | tail -n 1)" -gt "$2" ] || { echo "no space left for $2 bytes" >&2; exit 1; }
find "$1" -mindepth 1 -delete || :
tar --extract --file=- --directory "${1%/*}/" --numeric-owner --same-owner --same-permissions --xattrs --xattrs-include='*' --warning=no-timestamp
sync --file-system "$1"`

// fill boots a partial computer, gives it the export's folders, and leaves it whole and stopped.
func fill(ctx context.Context, call *action.Call, c *fleet.Computer, file *export.File) error {
	if err := c.Start().Await(ctx, 0, call.Report); err != nil {
		return err
	}
	session, err := c.StartedSession()
	if err != nil {
		return err
	}
	call.Report("unpacking", 0.95)
	for _, folder := range file.Folders {
		packed, err := folder.Open()
		if err != nil {
			return err
		}
		err = fleet.RunInGuest(ctx, session, packed, nil, "sudo", "sh", "-c", unpackScript, "sh", folder.Path, strconv.FormatUint(folder.Bytes, 10))
		_ = packed.Close()
		if err != nil {
			return fleet.Explain(folder.Path+" was not unpacked", err).Then("remove the cause, and import again")
		}
	}
	// Its programs get no time to write their old settings over the new.
	return c.WithExclusive(ctx, func(ctx context.Context, _ *link.Session) error {
		if err := c.PowerOff(ctx); err != nil {
			return err
		}
		return c.Update(ctx, func(r *store.Computer) { r.Partial = false })
	})
}

package client

import (
	"context"
	"io"
	"net/http"
	"net/url"

	"github.com/cubicle-computer/cubicle/action"
)

// Computer is a handle on one computer. Its verbs go there, unless their arguments name another.
type Computer struct{ verbs }

// Name returns the computer's name.
func (c *Computer) Name() string { return c.link.computer }

// Info describes the computer, without starting it.
func (c *Computer) Info(ctx context.Context) (*action.Computer, error) {
	return theComputer(c.Manage(ctx, action.ComputerRequest{Action: "status"}))
}

// Purge deletes the computer for good. A token may do that only to a computer that an agent made, unless it is the operator's.
func (c *Computer) Purge(ctx context.Context) error {
	_, err := c.Manage(ctx, action.ComputerRequest{Action: "destroy", Purge: true})
	return err
}

// Destroy deletes the computer. Unless it has a time to live, its files are kept for the operator's undo.
func (c *Computer) Destroy(ctx context.Context) error {
	_, err := c.Manage(ctx, action.ComputerRequest{Action: "destroy"})
	return err
}

// Screenshot returns a picture of the screen. Look has more options.
func (c *Computer) Screenshot(ctx context.Context) (*action.Image, error) {
	reply, err := c.Look(ctx, action.LookRequest{Show: "screenshot"})
	if err != nil {
		return nil, err
	}
	if reply.Image == nil {
		return nil, action.Errorf(action.Failed, "there is no screenshot: %s", reply.Text)
	}
	return reply.Image, nil
}

// Fork makes a new computer from a snapshot or, if that is "", from this one as it is now.
func (c *Computer) Fork(ctx context.Context, snapshot string) (*Computer, error) {
	reply, err := c.Snapshot(ctx, action.SnapshotRequest{Action: "fork", Name: snapshot})
	if err != nil {
		return nil, err
	}
	if len(reply.Result.Computers) == 0 {
		return nil, action.Errorf(action.Failed, "the daemon named no fork: %s", reply.Text)
	}
	return c.link.handle(reply.Result.Computers[0].Name), nil
}

func (c *Computer) file(path string) string {
	return "computers/" + url.PathEscape(c.Name()) + "/files?path=" + url.QueryEscape(path)
}

// Upload writes a file of any size, and makes its folders.
func (c *Computer) Upload(ctx context.Context, path string, data io.Reader, size int64) error {
	var reply struct {
		DryRun bool `json:"dry_run"`
	}
	// NopCloser keeps the transport from closing the caller's file.
	if err := c.link.exchange(ctx, http.MethodPut, c.file(path), io.NopCloser(data), size, &reply); err != nil || !reply.DryRun {
		return err
	}
	return dryRun()
}

// Download opens a file of any size, or a folder as a zip.
func (c *Computer) Download(ctx context.Context, path string) (io.ReadCloser, error) {
	return c.link.send(ctx, http.MethodGet, c.file(path), nil, 0)
}

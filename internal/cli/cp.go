package cli

import (
	"context"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
)

func (a *app) cpCommand() *cobra.Command {
	return &cobra.Command{
		Use: "cp SOURCE DESTINATION", Short: "Copy a file or folder into or out of a computer",
		Long: "Copy a file or folder of any size. One side is NAME:PATH, where PATH starts at /workspace, and no NAME means default.\n" +
			"It goes into DESTINATION if that is a folder, and otherwise takes that name.",
		Example: `  cubicle cp report.pdf default:
  cubicle cp work:/workspace/out ./results`,
		RunE: a.runs(func(ctx context.Context, args []string) error {
			from, source, outward := splitPlace(args[0])
			to, dest, inward := splitPlace(args[1])
			switch {
			case inward == outward:
				return action.Errorf(action.Invalid, "exactly one side must be in a computer").Then("write that side as NAME:PATH, and a local name with a colon as ./NAME")
			case inward:
				return a.upload(ctx, source, &action.UploadRequest{Path: dest, On: to})
			}
			return a.download(ctx, &action.DownloadRequest{Path: source, On: from}, dest)
		}),
	}
}

// splitPlace reads NAME:PATH. A slash before the colon, or a drive's letter, makes it a local path.
func splitPlace(place string) (on action.On, path string, inComputer bool) {
	name, path, found := strings.Cut(place, ":")
	if !found || strings.ContainsAny(name, `/\`) || filepath.VolumeName(place) != "" {
		return on, place, false
	}
	if path == "" {
		path = link.Workspace
	}
	return action.On{Computer: name}, path, true
}

func (a *app) upload(ctx context.Context, source string, request *action.UploadRequest) error {
	if _, err := os.Stat(source); err != nil {
		return localError(err)
	}
	packed, pack := io.Pipe()
	defer func() { _ = packed.Close() }()
	go func() {
		_, err := archive.Pack(pack, source)
		pack.CloseWithError(err)
	}()
	return a.printOutcome(a.stream(ctx, request, &action.Streams{In: packed}))
}

func (a *app) download(ctx context.Context, request *action.DownloadRequest, dest string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	packed, pack := io.Pipe()
	sent := make(chan error, 1)
	go func() {
		_, err := a.stream(ctx, request, &action.Streams{Out: pack})
		sent <- err
		pack.CloseWithError(err)
	}()
	// The name comes from the command line. A guest that chose it could pick ".bashrc".
	stats, err := archive.UnpackNamed(packed, dest, itemName(request.Path))
	if err != nil {
		cancel()
		_ = packed.Close()
		<-sent //nolint:errcheck // It only echoes the cancellation.
		return localError(err)
	}
	_, _ = io.Copy(io.Discard, packed) // What is left is padding, or the error that sent holds too.
	if err := <-sent; err != nil {
		return err
	}
	return a.printReply(&action.Reply{Result: action.Donef("Copied %s (%d bytes) to %s.", action.Plural(stats.Files, "file"), stats.Bytes, stats.Path)})
}

// itemName is the last part of a guest's path, as the guest resolves it.
func itemName(guestPath string) string {
	switch guestPath = filepath.ToSlash(guestPath); {
	case link.IsWindowsPath(guestPath):
	case guestPath == "~" || strings.HasPrefix(guestPath, "~/"):
		guestPath = link.UserHome + guestPath[1:]
	case !path.IsAbs(guestPath):
		guestPath = path.Join(link.Workspace, guestPath)
	}
	return link.BaseName(guestPath)
}

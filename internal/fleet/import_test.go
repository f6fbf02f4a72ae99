package fleet_test

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"io"
	"path"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/fleet/export"
)

func TestAnImportThatTheGuestOnlyPretendsLeavesNoComputer(t *testing.T) {
	var file bytes.Buffer
	_, err := export.Write(&file, export.Manifest{Computer: "moved", Template: "headless"}, func(folder string, w io.Writer) error {
		out := tar.NewWriter(w)
		return errors.Join(out.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: path.Base(folder)}), out.Close())
	})
	if err != nil {
		t.Fatal(err)
	}
	r := newRig(t)
	r.guest = func(context.Context, *action.Call) (*action.Reply, error) { return &action.Reply{DryRun: true}, nil }
	_, err = r.mux.Do(t.Context(), &action.Call{Verb: action.Import, Request: &action.ImportRequest{}, Streams: &action.Streams{In: &file}})
	if err == nil || !strings.Contains(err.Error(), "was not unpacked") || len(r.All()) > 0 {
		t.Errorf("got %v, and %d computers", err, len(r.All()))
	}
}

package snapshot

import (
	"context"
	"io"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet/export"
)

func (ss *Snapshots) export(ctx context.Context, call *action.Call, r *action.ExportRequest) (*action.Reply, error) {
	s, err := ss.pin(ctx, call.Actor, r.Name)
	if err != nil {
		return nil, err
	}
	defer s.release()
	manifest := export.Manifest{Computer: s.Source.Spec.Name, Template: s.Template, Created: s.Created}
	missing, err := export.Write(call.Streams.Out, manifest, func(path string, w io.Writer) error {
		return s.backend.Pack(ctx, backend.Disk{Snapshot: s.ID}, path, w)
	})
	if err != nil {
		return nil, err
	}
	reply, result := ss.reply(s.Snapshot, nil, "Exported the home and the workspace of snapshot %s. Packages and other files are not in it.", s.Name)
	result.MemoryKept = false
	for _, path := range missing {
		reply.Notef("The snapshot has no %s.", path)
	}
	reply.Notes = append(reply.Notes, export.Warning)
	return reply, nil
}

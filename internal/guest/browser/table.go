package browser

import (
	"context"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// Rows implements [desktop.TableHandle]. The page reads a virtual grid a screenful at a time, for a second in each call.
func (h handle) Rows(ctx context.Context, most int) (table desktop.Table, err error) {
	defer func() {
		if err != nil {
			_ = h.run(context.WithoutCancel(ctx), nil, "readTable", "stop") // This only scrolls the grid back.
		}
	}()
	for step := "start"; ; step = "continue" {
		var read struct {
			Done  bool
			Rows  [][]string
			Total int
		}
		if err := explain(h.frame.run(ctx, &read, "readTable", h.id, step)); err != nil {
			return table, err
		}
		table = desktop.Table{Rows: read.Rows, Total: read.Total}
		if max(read.Total, len(read.Rows)) > most {
			return table, desktop.ErrTooLarge
		}
		if read.Done {
			return table, nil
		}
	}
}

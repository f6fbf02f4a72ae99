package desktop

import (
	"context"
	"image"
)

// panes is a [Sheet] whose window may be split, or have frozen rows. Each pane is then a table of all the cells,
// but only the one that the cursor has moved to knows the current cell and its editor.
type panes struct {
	Sheet
	others []Sheet
}

func (p panes) Cell(ctx context.Context, at image.Point) (Cell, error) {
	cell, err := p.Sheet.Cell(ctx, at)
	if err != nil || cell.Is(Focused) {
		return cell, err
	}
	for _, pane := range p.others {
		same, err := pane.Cell(ctx, at)
		if err == nil && same.Is(Focused) {
			return same, nil
		}
	}
	return cell, nil
}

func (p panes) CellEditor(ctx context.Context) (*Node, error) {
	for _, pane := range p.others {
		editor, _ := pane.CellEditor(ctx) // A pane that has gone has none.
		if editor != nil {
			return editor, nil
		}
	}
	return p.Sheet.CellEditor(ctx)
}

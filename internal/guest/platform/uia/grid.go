package uia

import (
	"context"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// grid is an [Element] that may give its cells by number, also those of rows that it has not made yet.
// Its methods fail with [desktop.ErrCannot] if it does not.
type grid interface {
	Shape() (shape, error)
	Row(number, columns int) ([]string, error)
}

type shape struct {
	Rows, Columns int
	// Headers is empty if the columns have none.
	Headers []string
}

// rowsOf reads a grid from the request's Start, for about its Time.
func rowsOf(e Element, r request) (answer response, err error) {
	g, ok := e.(grid)
	if !ok {
		return answer, desktop.ErrCannot
	}
	answer.Shape, err = g.Shape()
	if err != nil || r.Verb == readShape {
		return answer, err
	}
	deadline := time.Now().Add(r.Time)
	for number := r.Start; number < answer.Shape.Rows; number++ {
		row, err := g.Row(number, answer.Shape.Columns)
		if err != nil {
			return response{}, err
		}
		answer.Rows = append(answer.Rows, row)
		if time.Now().After(deadline) {
			break
		}
	}
	return answer, nil
}

// Rows implements [desktop.TableHandle]. It asks for the rows in parts, so that a long reading is not taken for a hang.
func (h handle) Rows(ctx context.Context, most int) (desktop.Table, error) {
	if h.key == "" {
		return desktop.Table{}, desktop.ErrCannot
	}
	first, err := h.ask(ctx, request{Verb: readShape})
	if err != nil {
		return desktop.Table{}, err
	}
	size := first.Shape
	if size.Rows > most || size.Rows*size.Columns > desktop.MostTableCells {
		return desktop.Table{}, desktop.ErrTooLarge
	}

	defer h.tree.deeds.Add(1) // A list may scroll to the rows that it makes.
	var rows [][]string
	for len(rows) < size.Rows {
		part, err := h.ask(ctx, request{Verb: readRows, Start: len(rows)})
		if err != nil {
			return desktop.Table{}, err
		}
		if part.Shape.Rows != size.Rows || part.Shape.Columns != size.Columns {
			return desktop.Table{}, action.Errorf(action.Unavailable, "the table changed its size while it was read").Then("wait until=stable, and look again")
		}
		rows = append(rows, part.Rows...)
	}
	if len(size.Headers) > 0 {
		rows = slices.Insert(rows, 0, size.Headers)
	}
	return desktop.Table{Rows: rows}, nil
}

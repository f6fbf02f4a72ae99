package uia

import (
	"errors"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// fakeGrid has no children, as a list that has made none of its rows. Its rows take longer than one request may.
type fakeGrid struct {
	fake
	grows bool
}

var gridRows = 30

func (g *fakeGrid) Shape() (shape, error) {
	return shape{Rows: gridRows, Columns: 2, Headers: []string{"Number", "Note"}}, nil
}

func (g *fakeGrid) Row(number, _ int) ([]string, error) {
	time.Sleep(80 * time.Millisecond)
	if g.grows && number == 0 {
		gridRows++
	}
	return []string{fmt.Sprint(number), ""}, nil
}

func TestAGridGivesEveryRowOnce(t *testing.T) {
	t.Parallel()
	tree, _ := newTree(t, "fake", always)
	ctx := t.Context()
	table, err := handle{tree, steadyGrid, "grid"}.Rows(ctx, 30)
	want := [][]string{{"Number", "Note"}}
	for number := range 30 {
		want = append(want, []string{fmt.Sprint(number), ""})
	}
	if err != nil || !reflect.DeepEqual(table.Rows, want) {
		t.Errorf("the rows are %q, %v", table.Rows, err)
	}

	if _, err := (handle{tree, steadyGrid, "grid"}).Rows(ctx, 29); !errors.Is(err, desktop.ErrTooLarge) {
		t.Errorf("a grid past the limit gives %v", err)
	}
	if _, err := (handle{tree, form, "note"}).Rows(ctx, 30); !errors.Is(err, desktop.ErrCannot) {
		t.Errorf("a field gives %v", err)
	}
	if _, err := (handle{tree, growingGrid, "grid"}).Rows(ctx, 100); !action.Is(err, action.Unavailable) {
		t.Errorf("a grid that gains a row gives %v", err)
	}
}

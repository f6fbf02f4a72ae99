package desktop

import (
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

func TestWordIsNoTable(t *testing.T) {
	word := &item{Element: action.Element{Role: "word", Name: "Total"}}
	_, err := new(Desktop).readTable(t.Context(), word, time.Minute)
	if !action.Is(err, action.NotFound) {
		t.Fatalf("got %v, want not_found", err)
	}
}

package keysym_test

import (
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link/keysym"
)

func TestEveryKeyHasAKeysymOfItsOwn(t *testing.T) {
	for _, name := range action.KeyNames {
		if got := keysym.Name(keysym.Of(name)); got != name {
			t.Errorf("%s comes back as %q", name, got)
		}
	}
}

// The numbers are those of X11's keysymdef.h.
func TestWhatAViewerTypes(t *testing.T) {
	type meaning struct {
		c    rune
		name string
	}
	for sym, want := range map[uint32]meaning{
		0x0020: {c: ' '}, 0x00e9: {c: 'é'}, 0x20ac: {c: '€'}, 0x0100041f: {c: 'П'}, 0xffb7: {c: '7'}, 0xffab: {c: '+'},
		0xff0d: {name: "Return"}, 0xff96: {name: "Left"}, 0xfe20: {name: "Tab"}, 0xffc9: {name: "F12"}, 0xffe7: {name: "Super_L"},
		0xffe5: {}, 0xfe03: {}, 0x01000007: {}, 0x06f0: {},
	} {
		if c, name := keysym.Typed(sym); (meaning{c, name}) != want {
			t.Errorf("%#x is %q %q, want %+v", sym, c, name, want)
		}
	}
}

package cli

import (
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func TestNetworkWords(t *testing.T) {
	for words, want := range map[string]string{
		"": "|status|", "work": "work|status|", "OFF": "|set|OFF", "set off": "|set|off", "work on": "work|set|on", "on off": "on|set|off",
		"allow a b": "|allow|a,b", "set set off": "set|set|off", "work allow on": "work|allow|on", "allow on": "|allow|on",
		"work a.test": "error", "work deny": "error",
	} {
		var r action.NetworkRequest
		got := "error"
		if readNetworkWords(&r, strings.Fields(words)) == nil {
			got = r.Computer + "|" + r.Action + "|" + r.Rules
		}
		if got != want {
			t.Errorf("%q gave %s, want %s", words, got, want)
		}
	}
}

package main

import (
	"os/exec"
	"strings"
	"testing"
)

// Git on Windows writes CRLF by default, which the shell of a guest cannot read.
func TestShellScriptsKeepTheirLineEndsInAnyCheckout(t *testing.T) {
	list := exec.CommandContext(t.Context(), "git", "ls-files", "--eol", "--", "*.sh")
	list.Dir = "../.."
	out, err := list.Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("no script was listed: %v", err)
	}
	for line := range strings.Lines(string(out)) {
		if !strings.Contains(line, "eol=lf") {
			t.Errorf(".gitattributes does not fix the line ends of %s", line)
		}
	}
}

package testbed

import (
	"strings"
	"time"
)

// Has ends the test unless the text holds every part.
func Has(t TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !holds(text, part) {
			t.Fatalf("there is no %q in:\n%s", part, text)
		}
	}
}

// Lacks ends the test if the text holds any of the parts.
func Lacks(t TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if holds(text, part) {
			t.Fatalf("there should be no %q in:\n%s", part, text)
		}
	}
}

// holds also finds an element's whole line where the element shares one.
func holds(text, part string) bool {
	return strings.Contains(text, part) || strings.Contains(OneALine(text), part)
}

// Soon waits for something to hold, and ends the test if it does not within a minute.
func Soon(t TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

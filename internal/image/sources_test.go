package image

import (
	"fmt"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/link"
)

func TestWhereBundlesComeFrom(t *testing.T) {
	const lines = "# deb http://old.test trixie main\r\ndeb [arch=amd64 signed-by=/k] http://a.test/debian/ trixie main contrib # why\r\n" +
		"deb-src http://src.test trixie-updates main\ndeb http://again.test trixie main\n" +
		"deb http://vendor.test trixie-updates stable\ndeb file:/repo trixie-security main\n"
	const stanzas = "Types: deb\n# http://snapshot.test/x\nURIs: http://a.test/debian\nSuites: trixie trixie-updates\nComponents: main\n\n" +
		"Types: deb\nEnabled: no\nURIs: http://off.test\nSuites: trixie-security\nComponents: main\n\n" +
		"types: deb deb-src\nuris: https://s.test/security\nsuites: trixie-security trixie/../..\ncomponents: main"
	for _, c := range []struct {
		mirror string
		files  map[string]string
		want   string
	}{
		{"", map[string]string{sourceLines: lines}, "[{trixie http://a.test/debian}]"},
		{"", map[string]string{sourceStanzas: stanzas},
			"[{trixie http://a.test/debian} {trixie-updates http://a.test/debian} {trixie-security https://s.test/security}]"},
		{"http://set.test/", map[string]string{sourceLines: lines}, "[{trixie http://set.test}]"},
		{"", map[string]string{sourceLines: lines, link.ImageEnvPath: ""}, "[]"},
		{"", nil, "[]"},
	} {
		got, err := Mirror{Cache: Cache(t.TempDir()), URL: c.mirror}.sources(c.files)
		if fmt.Sprint(got) != c.want || (err != nil) != (got == nil) {
			t.Errorf("%q and %q gave %v (%v), want %s", c.mirror, c.files, got, err, c.want)
		}
	}
}

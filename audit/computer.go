package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

type args = testbed.Args

// rig is the installation under audit.
type rig struct {
	bed *testbed.Bed
	// mounts are the flags that give a computer the applications' files.
	mounts        []string
	witnessScript string
	verbose       bool
	launched      atomic.Int64
}

// computer is a fresh computer with one application, and an MCP client of its own.
type computer struct {
	testbed.TB
	*rig
	bed  *testbed.Bed
	name string
	app  *application
	mcp  *testbed.Client
	// page is nil unless the application is on the web.
	page *witness
	// record takes the judges' verdicts.
	record *record
}

// reply is a tool's answer, as a model gets it.
type reply struct {
	// call is the tool with its arguments.
	call string
	// text is about this call, and earlier about what has happened since the one before.
	text, earlier string
	failed        bool
	began, ended  time.Time
}

var (
	errorCode = regexp.MustCompile(`(?m)^([a-z_]+): `)
	// saysPending matches a reply that says that it does not have the whole effect yet.
	saysPending = regexp.MustCompile(`(?i)still (changing|loading)|with the next call|not read in time|not responding`)
	// saysCut matches one that left a part out for its size.
	saysCut = regexp.MustCompile(`Left out|As on the last page|Toolbar buttons now`)
	// saysChanging matches one that says that more is about to happen.
	saysChanging = regexp.MustCompile(`(?i)still changing`)
	// saysNothingChanged matches one that denies any change to an element.
	saysNothingChanged = regexp.MustCompile(`No visible effect|no window or element did`)
	nextCursor         = regexp.MustCompile(`cursor=(\d+)`)
)

// code returns the error's code, or "".
func (r reply) code() string {
	match := errorCode.FindStringSubmatch(r.text)
	if !r.failed || match == nil {
		return ""
	}
	return match[1]
}

func (r reply) String() string { return r.call + " answered " + brief(r.text) }

// brief puts a text on one line of a report.
func brief(text string) string {
	runes := []rune(strings.TrimSpace(text))
	if len(runes) > 300 {
		runes = append(runes[:300], '…')
	}
	return "«" + strings.ReplaceAll(string(runes), "\n", "⏎") + "»"
}

// launch starts a computer that has no network, and prepares an application in it.
func (r *rig) launch(t testbed.TB, app *application, record *record) *computer {
	c := &computer{TB: t, rig: r, bed: r.bed.With(t), name: fmt.Sprint("audit-", r.launched.Add(1)), app: app, record: record}
	c.bed.Must(append([]string{"launch", c.name, "--network=off"}, r.mounts...)...)
	t.Cleanup(func() { c.bed.Run("rm", c.name, "--yes") })
	c.mcp = c.bed.MCP()
	c.sh("/mnt/audit/prepare.sh " + app.prepare)

	if app.url != "" {
		c.sh(`echo 'CHROMIUM_FLAGS="$CHROMIUM_FLAGS --remote-debugging-port=` + debugPort + `"' | sudo tee /etc/chromium.d/witness`)
		c.sh(`echo '{"DefaultSearchProviderEnabled": false}' | sudo tee /etc/chromium/policies/managed/no-search.json`)
		c.must("browser", args{"action": "navigate", "url": "about:blank"})
		c.page = attachWitness(c)
	}
	return c
}

// call makes a call, which may fail.
func (c *computer) call(tool string, a args) reply {
	var shown strings.Builder
	encoder := json.NewEncoder(&shown)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(a) // Arguments are plain data.
	a = maps.Clone(a)
	a["computer"] = c.name
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()

	r := reply{call: tool + " " + strings.TrimSpace(shown.String()), began: time.Now()}
	answer, err := c.mcp.Try(ctx, tool, a)
	if err != nil {
		c.Fatalf("%s: %v", r.call, err)
	}
	r.ended = time.Now()
	r.text = withoutEarlierEffects(answer.Text)
	r.earlier = earlierEffects.FindString(answer.Text)
	r.failed = answer.IsError
	if c.verbose {
		c.Logf("%s> %s (%.1f s)\n%s", c.app.name, r.call, r.ended.Sub(r.began).Seconds(), answer.Text)
	}
	return r
}

// must makes a call that the audit cannot go on without.
func (c *computer) must(tool string, a args) reply {
	r := c.call(tool, a)
	if r.failed {
		c.Fatalf("%s: %s", c.app.name, r)
	}
	return r
}

// sh runs a script in the computer, and returns its output.
func (c *computer) sh(script string) string {
	return strings.TrimSuffix(c.bed.Must("exec", "-c", c.name, "--", "bash", "-c", script), "\n")
}

// reading is the desktop at one moment.
type reading struct {
	outline outline
	// whole says that every window answered.
	whole bool
	// late is what Cubicle said had happened since its last reply.
	late string
	// page is nil unless the witness could read one.
	page *pageReading
	// at is when the outline had been read.
	at time.Time
}

var unread = regexp.MustCompile(`not responding|not read in time`)

// look reads the whole outline, in however many calls, and then the page.
func (c *computer) look() reading {
	now := reading{whole: true}
	var text string
	for a := (args{}); ; {
		part := c.call("look", a)
		text += part.text + "\n"
		now.late += part.earlier
		now.whole = now.whole && !part.failed && !unread.MatchString(part.text)
		more := nextCursor.FindStringSubmatch(part.text)
		if more == nil {
			break
		}
		a["cursor"] = json.Number(more[1])
	}

	now.at = time.Now()
	now.outline = parseOutline(text)
	if c.page != nil {
		// The browser's own toolbar and tabs are no part of the application, and the witness cannot see them.
		now.outline = now.outline.filter(func(e *element) bool { return e.parent == nil || e.is("document", "dialog") || e.within("document") })
		now.page = c.page.read()
	}
	return now
}

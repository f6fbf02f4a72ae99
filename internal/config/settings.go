package config

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
)

// Setting binds a key to a field.
type Setting struct {
	key   string
	value value
}

// value binds a field to its text. An error from set says what to give instead.
type value interface {
	set(text string) error
	fmt.Stringer
}

// A request and a result must each fit in one frame of the link, with room for JSON's escapes.
const (
	maxRequestBytes = 48 << 20
	maxOutputBytes  = 8 << 20
)

func (c *Config) settings() []Setting {
	l := &c.Limits
	all := append([]Setting{
		{"cache", folder{&c.Cache}},
		{"backend", word{&c.Backend}},
		{"windows_backend", plain{&c.WindowsBackend}},
		{"mirror", plain{&c.Mirror}},
		{"packages", list{&c.Packages}},
		{"template", word{&c.Template}},
		{"network", policy{&c.Network}},
		{"dry_run", toggle{&c.DryRun}},
		{"operator_forces_skills", toggle{&c.OperatorForcesSkills}},
		{"handoff_webhook", plain{&c.HandoffWebhook}},
		{"rate_limit", rate{&c.RateLimit}},
		{"cpus", cores{&c.CPUs}},
		{"memory", size{&c.MemoryBytes, 128 << 20, math.MaxInt}},
		{"max_processes", count{&c.MaxProcesses, 256}},
		{"screen", screen{&c.ScreenWidth, &c.ScreenHeight}},
		{"max_size", share{&c.MaxSize}},
		{"pool", count{&c.Pool, 0}},
		{"idle_suspend", span{&c.IdleSuspend}},
		{"disk_reserve", size{&c.DiskReserve, 0, math.MaxInt}},
		{"journal_days", count{&c.JournalDays, 1}},
		{"journal_bytes", size{&c.JournalBytes, 1 << 20, math.MaxInt}},
		{"request_bytes", size{&l.RequestBytes, 1 << 10, maxRequestBytes}},
		{"file_bytes", size{&l.FileBytes, 1, maxRequestBytes}},
		{"command_seconds", count{&l.CommandSeconds, 1}},
		{"output_bytes", size{&l.OutputBytes, 1 << 10, maxOutputBytes}},
		{"typed_characters", count{&l.TypedCharacters, 1}},
		{"drag_points", count{&l.DragPoints, 2}},
		{"steps", count{&l.Steps, 1}},
		{"use_depth", count{&l.UseDepth, 1}},
		{"tree_nodes", count{&l.TreeNodes, 1}},
		{"tree_milliseconds", count{&l.TreeMilliseconds, 1}},
		{"read_ahead_seconds", count{&l.ReadAheadSeconds, 0}},
	}, c.Safety.settings()...)
	for _, section := range c.sections {
		all = append(all, section.Settings()...)
	}
	return all
}

type plain struct{ p *string }

func (v plain) String() string        { return *v.p }
func (v plain) set(text string) error { *v.p = text; return nil }

type word struct{ p *string }

func (v word) String() string        { return *v.p }
func (v word) set(text string) error { *v.p = strings.ToLower(text); return nil }

type folder struct{ p *string }

func (v folder) String() string { return *v.p }

// set expands ~, because no shell does that for an MCP client's entry or the file.
func (v folder) set(text string) (err error) {
	if text == "~" || strings.HasPrefix(text, "~/") {
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		text = home + text[1:]
	}
	*v.p, err = filepath.Abs(text)
	return err
}

type list struct{ p *[]string }

func (v list) String() string { return strings.Join(*v.p, ",") }
func (v list) set(text string) error {
	items := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	slices.Sort(items)
	*v.p = slices.Compact(items)
	return nil
}

type policy struct{ p *egress.Policy }

func (v policy) String() string { return v.p.String() }
func (v policy) set(text string) (err error) {
	if *v.p, err = egress.Parse(text); err != nil {
		return fmt.Errorf("%s: %s", action.AsError(err).Message, action.AsError(err).Next)
	}
	return nil
}

type toggle struct{ p *bool }

func (v toggle) String() string { return strconv.FormatBool(*v.p) }
func (v toggle) set(text string) error {
	switch strings.ToLower(text) {
	case "1", "true", "yes", "on":
		*v.p = true
	case "0", "false", "no", "off":
		*v.p = false
	default:
		return errors.New("give true or false")
	}
	return nil
}

type count struct {
	p   *int
	low int
}

func (v count) String() string { return strconv.Itoa(*v.p) }
func (v count) set(text string) error {
	if strings.EqualFold(text, "off") {
		text = "0"
	}
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || int(n) < v.low {
		return fmt.Errorf("give a whole number of %d or more, in digits only", v.low)
	}
	*v.p = int(n)
	return nil
}

type cores struct{ p *float64 }

func (v cores) String() string { return strconv.FormatFloat(*v.p, 'f', -1, 64) }
func (v cores) set(text string) error {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(n) || n < 0.1 || n > 1024 {
		return errors.New("give a number from 0.1 to 1024, such as 1.5")
	}
	*v.p = n
	return nil
}

type size struct {
	p         *int
	low, high int
}

var sizeForm = regexp.MustCompile(`^(\d+(?:\.\d+)?)\s*(?:([kmgt])i?)?b?$`)

func (v size) String() string { return sizeText(*v.p) }
func (v size) set(text string) error {
	m := sizeForm.FindStringSubmatch(strings.ToLower(text))
	if m == nil {
		return errors.New("give a size such as 512MiB or 4GiB")
	}
	n, _ := strconv.ParseFloat(m[1], 64) // The pattern has checked it.
	if m[2] != "" {
		n *= math.Pow(1024, float64(1+strings.Index("kmgt", m[2])))
	}
	switch {
	case n < float64(v.low):
		return fmt.Errorf("give %s or more; a number with no unit counts bytes", sizeText(v.low))
	case n > float64(min(v.high, math.MaxInt/2)):
		return fmt.Errorf("give %s or less", sizeText(min(v.high, math.MaxInt/2+1)))
	}
	*v.p = int(n)
	return nil
}

func sizeText(n int) string {
	unit := ""
	for _, next := range []string{"KiB", "MiB", "GiB", "TiB"} {
		if n == 0 || n%1024 != 0 {
			break
		}
		n, unit = n/1024, next
	}
	return strconv.Itoa(n) + unit
}

type screen struct{ width, height *int }

func (v screen) String() string { return fmt.Sprintf("%dx%d", *v.width, *v.height) }
func (v screen) set(text string) (err error) {
	*v.width, *v.height, err = action.ParseScreen(text)
	return advice(err)
}

type share struct{ p *action.Size }

func (v share) String() string { return v.p.String() }
func (v share) set(text string) (err error) {
	*v.p, err = action.ParseSize(text)
	return advice(err)
}

// advice keeps only what an error says to give instead.
func advice(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(action.AsError(err).Next)
}

type span struct{ p *time.Duration }

func (v span) String() string { return v.p.String() }
func (v span) set(text string) (err error) {
	if text = strings.ToLower(strings.ReplaceAll(text, " ", "")); text == "off" {
		text = "0"
	}
	if *v.p, err = time.ParseDuration(text); err != nil || *v.p < 0 {
		return errors.New("give off, or a time with its unit, such as 90s, 15m or 2h")
	}
	return nil
}

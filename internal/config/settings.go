package config

import (
	"errors"
	"fmt"
	"math"
	"net/url"
	"strconv"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
)

// A request and a result must each fit in one frame of the link, with room for JSON's escapes.
const (
	maxRequestBytes = 48 << 20
	maxOutputBytes  = 8 << 20
)

func (c *Config) settings() []Setting {
	l := &c.Limits
	all := append([]Setting{
		Path("cache", &c.Cache),
		Word("backend", &c.Backend),
		Text("windows_backend", &c.WindowsBackend),
		bind("mirror", &c.Mirror, parseMirror),
		Text("docker_base", &c.DockerBase),
		List("packages", &c.Packages),
		Word("template", &c.Template),
		bind("network", &c.Network, parsePolicy),
		c.certificates(),
		Toggle("dry_run", &c.DryRun),
		Toggle("operator_forces_skills", &c.OperatorForcesSkills),
		Text("handoff_webhook", &c.HandoffWebhook),
		bind("rate_limit", &c.RateLimit, parseRate).shownAs(c.rateText),
		bind("cpus", &c.CPUs, parseCPUs),
		Bytes("memory", &c.MemoryBytes, 128<<20),
		Count("max_processes", &c.MaxProcesses, 256),
		{key: "screen", set: c.setScreen, get: c.screenText},
		bind("max_size", &c.MaxSize, parseMaxSize),
		Count("pool", &c.Pool, 0),
		Duration("idle_suspend", &c.IdleSuspend),
		Bytes("disk_reserve", &c.DiskReserve, 0),
		Count("journal_days", &c.JournalDays, 1),
		Bytes("journal_bytes", &c.JournalBytes, 1<<20),
		bytesUpTo("request_bytes", &l.RequestBytes, 1<<10, maxRequestBytes),
		bytesUpTo("file_bytes", &l.FileBytes, 1, maxRequestBytes),
		Count("command_seconds", &l.CommandSeconds, 1),
		bytesUpTo("output_bytes", &l.OutputBytes, 1<<10, maxOutputBytes),
		Count("typed_characters", &l.TypedCharacters, 1),
		Count("drag_points", &l.DragPoints, 2),
		Count("steps", &l.Steps, 1),
		Count("use_depth", &l.UseDepth, 1),
		Count("tree_nodes", &l.TreeNodes, 1),
		Count("tree_milliseconds", &l.TreeMilliseconds, 1),
		Count("read_ahead_seconds", &l.ReadAheadSeconds, 0),
	}, c.Safety.settings()...)
	for _, section := range c.sections {
		all = append(all, section.Settings()...)
	}
	return all
}

func parsePolicy(text string) (egress.Policy, error) {
	policy, err := egress.Parse(text)
	if err != nil {
		return policy, fmt.Errorf("%s: %s", action.AsError(err).Message, action.AsError(err).Next)
	}
	return policy, nil
}

// parseMirror refuses a login, which would stay in each image, in apt's sources and in the history of its build.
func parseMirror(text string) (string, error) {
	if address, err := url.Parse(text); err == nil && address.User != nil {
		return "", errors.New("give a mirror that needs no login, such as a caching proxy in front of that one: every computer can read this URL")
	}
	return text, nil
}

func parseCPUs(text string) (float64, error) {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(n) || n < 0.1 || n > 1024 {
		return 0, errors.New("give a number from 0.1 to 1024, such as 1.5")
	}
	return n, nil
}

func parseMaxSize(text string) (action.Size, error) {
	size, err := action.ParseSize(text)
	return size, advice(err)
}

func (c *Config) screenText() string { return fmt.Sprintf("%dx%d", c.ScreenWidth, c.ScreenHeight) }

func (c *Config) setScreen(text string) (err error) {
	c.ScreenWidth, c.ScreenHeight, err = action.ParseScreen(text)
	return advice(err)
}

// advice keeps only what an error says to give instead.
func advice(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(action.AsError(err).Next)
}

package config

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// Switch is a gate's setting.
type Switch int

// The values of a [Switch].
const (
	// Auto is on for the operator's own desktop, and off elsewhere.
	Auto Switch = iota
	On
	Off
)

// For reports whether the gate is on for a computer, which is a real desktop or not.
func (s Switch) For(isReal bool) bool { return s == On || s == Auto && isReal }

func (s Switch) String() string { return [...]string{"auto", "on", "off"}[s] }

func parseSwitch(text string) (Switch, error) {
	switch on, err := parseToggle(text); {
	case strings.EqualFold(text, "auto"):
		return Auto, nil
	case err != nil:
		return Auto, errors.New("give auto, on or off")
	case on:
		return On, nil
	}
	return Off, nil
}

const (
	// AutoRate is the rate limit that is RealRate on the operator's own desktop, and none elsewhere.
	AutoRate = -1
	// RealRate is in actions a minute.
	RealRate = 120
)

// Safety holds the settings of the gates.
type Safety struct {
	Approval, Failsafe, HUD Switch
	// ApprovalMinutes is the longest that one approval lasts.
	ApprovalMinutes int
	// Bypass lifts approval and the failsafe, and nothing else.
	Bypass bool
	// KillSwitch refuses changes as the stop switch does, for as long as it is set.
	KillSwitch bool
	// NoActions is a rate limit of zero. It has no key, and holds for this process alone.
	NoActions bool
	// Carried holds the keys that a WINDOWS_COMPUTER_USE_MCP_* variable or --backend host has set. They travel with this process's calls.
	Carried []string

	EnableInputMonitor, EnableFace, RequirePresence bool
}

func (s *Safety) settings() []Setting {
	return []Setting{
		bind("approval", &s.Approval, parseSwitch),
		Count("approval_minutes", &s.ApprovalMinutes, 1),
		Toggle("bypass_approval", &s.Bypass),
		bind("failsafe", &s.Failsafe, parseSwitch),
		bind("hud", &s.HUD, parseSwitch),
		Toggle("kill_switch", &s.KillSwitch),
		Toggle("enable_input_monitor", &s.EnableInputMonitor),
		Toggle("enable_face", &s.EnableFace),
		Toggle("require_presence", &s.RequirePresence),
	}
}

func (c *Config) rateText() string {
	if c.RateLimit == AutoRate {
		return "auto"
	}
	return strconv.Itoa(c.RateLimit)
}

func parseRate(text string) (int, error) {
	if strings.EqualFold(text, "auto") {
		return AutoRate, nil
	}
	return parseCount(text, 0)
}

// WindowsPrefix starts the variables of windows-computer-use-mcp, which its client entries set.
const WindowsPrefix = "WINDOWS_COMPUTER_USE_MCP_"

// readWindowsVariables comes after all else. Where two spellings of a setting disagree, the stricter holds.
func (c *Config) readWindowsVariables(getenv func(string) string) error {
	for _, v := range []struct {
		name, key string
		field     *bool
		strict    bool
	}{
		{"KILL_SWITCH", "kill_switch", &c.Safety.KillSwitch, true},
		{"DRY_RUN", "dry_run", &c.DryRun, true},
		{"BYPASS_HITL", "bypass_approval", &c.Safety.Bypass, false},
		{"ENABLE_FACE", "enable_face", &c.Safety.EnableFace, false},
		{"ENABLE_KEYLOGGER", "enable_input_monitor", &c.Safety.EnableInputMonitor, false},
	} {
		text := strings.TrimSpace(getenv(WindowsPrefix + v.name))
		if text == "" {
			continue
		}
		settled := c.stated[v.key] && *v.field == v.strict
		if err := c.set(Toggle(v.key, v.field), text, WindowsPrefix+v.name); err != nil {
			return err
		}
		if settled {
			*v.field = v.strict
		}
		c.Overrides[v.key], c.Safety.Carried = strconv.FormatBool(*v.field), append(c.Safety.Carried, v.key)
	}
	const name = WindowsPrefix + "MAX_ACTIONS_PER_MINUTE"
	text := strings.TrimSpace(getenv(name))
	if text == "" {
		return nil
	}
	limit, err := strconv.ParseUint(text, 10, 31)
	switch {
	case err != nil:
		return action.Errorf(action.Invalid, "%s cannot be %s", name, action.Quote(text)).Then("give a whole number, in digits only; 0 blocks every action")
	case limit == 0:
		c.Safety.NoActions = true
	case c.RateLimit <= 0 || int(limit) < c.RateLimit:
		c.RateLimit, c.stated["rate_limit"], c.Overrides["rate_limit"] = int(limit), true, strconv.Itoa(int(limit))
		c.Safety.Carried = append(c.Safety.Carried, "rate_limit")
	}
	return nil
}

// Allowance returns what the carried settings allow this process beyond a daemon's own.
func (c *Config) Allowance() action.Allowance {
	s := c.Safety
	carried := func(key string) bool { return slices.Contains(s.Carried, key) }
	allowed := action.Allowance{Bypass: s.Bypass && carried("bypass_approval"), Face: s.EnableFace && carried("enable_face"),
		Monitor: s.EnableInputMonitor && carried("enable_input_monitor")}
	if carried("rate_limit") {
		allowed.RateLimit = c.RateLimit
	}
	return allowed
}

// Strictness returns what these settings add to those of a daemon, which another client may have started.
func (c *Config) Strictness(daemon map[string]string) action.Strictness {
	s := c.Safety
	strict := action.Strictness{Halted: s.KillSwitch, NoActions: s.NoActions, RateLimit: max(c.RateLimit, 0), Presence: s.RequirePresence,
		Approval: s.Approval == On, RealApproval: s.Approval == Auto && daemon["approval"] == "off",
		RealRate: c.RateLimit == AutoRate && daemon["rate_limit"] != "auto",
		NoBypass: !s.Bypass && daemon["bypass_approval"] == "true"}
	if c.stated["approval_minutes"] {
		strict.MaxMinutes = s.ApprovalMinutes
	}
	return strict
}

// Package config gathers the operator's settings from flags, variables and a file.
package config

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
)

const (
	// HomeName is the default home, in the user's own.
	HomeName = ".cubicle"
	// FileName is the config file's name in the home.
	FileName = "cubicle.conf"
)

// Config holds every setting.
type Config struct {
	Home, Cache string
	Backend     string
	// Traits are those of Backend that are known without opening it.
	Traits backend.Traits
	// WindowsBackend is empty unless it is stated. WindowsOffer names a backend that is set up to make Windows computers.
	WindowsBackend, WindowsOffer string
	Mirror                       string
	Packages                     []string
	Template                     string
	Network                      egress.Policy
	DryRun                       bool
	// DockerBase is the Debian image that builds without mmdebstrap start from. Empty means Debian's own.
	DockerBase string
	// Certificates holds, in DER, the authorities that computers trust besides their own.
	Certificates     [][]byte
	certificatesFile string
	// OperatorForcesSkills keeps agents from making a version current that has passed no rehearsal.
	OperatorForcesSkills bool
	// HandoffWebhook is a URL that hears of each hand-off.
	HandoffWebhook string
	// RateLimit is the actions a minute that each computer takes. Zero is no limit; see also [AutoRate].
	RateLimit int
	Safety    Safety

	CPUs                      float64
	MemoryBytes               int
	MaxProcesses              int
	ScreenWidth, ScreenHeight int

	// MaxSize bounds the size that an agent may ask for.
	MaxSize action.Size
	// Pool is how many computers are kept warm.
	Pool int
	// IdleSuspend is how long an unused computer runs. Zero is for ever.
	IdleSuspend time.Duration
	// DiskReserve is the room that computers must leave free. Zero is none.
	DiskReserve int

	JournalDays  int
	JournalBytes int
	Limits       action.Limits

	// fileNetwork is the policy that the file states, if it does.
	fileNetwork *egress.Policy
	// Overrides holds the settings that came from flags and variables, by key.
	Overrides map[string]string
	// stated holds the keys that did not keep their default.
	stated   map[string]bool
	sections []Section
}

// Defaults returns the settings of a new installation, without its folders.
func Defaults(sections ...Section) *Config {
	return &Config{
		sections: sections, Template: "desktop", Network: egress.On,
		CPUs: 2, MemoryBytes: 4 << 30, MaxProcesses: 2048, ScreenWidth: 1280, ScreenHeight: 800,
		MaxSize: action.Size{CPUs: 8, MemoryBytes: 16 << 30}, Pool: 1, DiskReserve: 512 << 20,
		JournalDays: 30, JournalBytes: 1 << 30, Limits: action.DefaultLimits,
		RateLimit: AutoRate, Safety: Safety{ApprovalMinutes: 60},
		Overrides: map[string]string{}, stated: map[string]bool{},
	}
}

// Variable returns the name of the environment variable for a key.
func Variable(key string) string { return "CUBICLE_" + strings.ToUpper(key) }

// Load reads the settings. flags holds values by key, "home" among them. They
// beat variables, which beat the file. An empty variable counts as not set.
// If the home is known, a Config that holds it comes back with any other error.
func Load(flags map[string]string, getenv func(string) string, sections ...Section) (*Config, error) {
	override := func(key, alias string) (text, source string) {
		if value := flags[key]; value != "" {
			return value, "--" + strings.ReplaceAll(key, "_", "-")
		}
		if alias != "" && strings.TrimSpace(getenv(Variable(key))) == "" {
			return strings.TrimSpace(getenv(alias)), alias
		}
		return strings.TrimSpace(getenv(Variable(key))), Variable(key)
	}
	c := Defaults(sections...)
	home, source := override("home", "")
	if err := Path("home", &c.Home).set(cmp.Or(home, "~/"+HomeName)); err != nil {
		return nil, action.Errorf(action.Invalid, "there is no home for Cubicle's data: %v", err).Then("set %s to a folder", source)
	}
	if err := c.readFile(filepath.Join(c.Home, FileName)); err != nil {
		return c, err
	}
	if c.Stated("network") {
		c.fileNetwork = new(c.Network)
	}
	for _, s := range c.settings() {
		if text, source := override(s.key, s.alias); text != "" {
			if err := c.set(s, text, source); err != nil {
				return c, err
			}
			c.Overrides[s.key] = s.get()
		}
	}
	if err := c.readWindowsVariables(getenv); err != nil {
		return c, err
	}
	if c.Cache == "" {
		c.Cache = filepath.Join(c.Home, "cache")
		if shared, err := os.UserCacheDir(); err == nil {
			c.Cache = filepath.Join(shared, "cubicle")
		}
	}
	return c, nil
}

func (c *Config) set(s Setting, text, source string) error {
	if err := s.set(text); err != nil {
		if address, _ := url.Parse(text); address != nil && address.User != nil {
			text = address.Redacted()
		}
		return action.Errorf(action.Invalid, "%s: %s cannot be %s", source, s.key, action.Quote(text)).Then("%v", err)
	}
	c.stated[s.key] = true
	return nil
}

// BoundNetwork keeps the network within the policy that the file states. It is for an MCP client's entry, whose
// variables an installer may have filled in unasked. It returns a warning if it has changed the policy.
func (c *Config) BoundNetwork() (warning string) {
	asked := c.Network
	if c.fileNetwork == nil || asked.Within(*c.fileNetwork) {
		return ""
	}
	c.Network = egress.Policy{} // Each allows something that the other refuses, and no policy but off is within both.
	if c.fileNetwork.Within(asked) {
		c.Network = *c.fileNetwork
	}
	c.Overrides["network"] = c.Network.String()
	return fmt.Sprintf("the network is %s, since this entry's %s=%s allows more than network = %s in %s; change the file to widen it",
		c.Network, Variable("network"), asked, c.fileNetwork, filepath.Join(c.Home, FileName))
}

// Values returns every setting as text that Load reads back.
func (c *Config) Values() map[string]string {
	values := map[string]string{}
	for _, s := range c.settings() {
		values[s.key] = s.get()
	}
	return values
}

// Stated reports whether a flag, a variable or the file gave the key a value.
func (c *Config) Stated(key string) bool { return c.stated[key] }

// WindowsMaker names the backend that makes Windows computers when the default one cannot, or is empty.
func (c *Config) WindowsMaker() string {
	return cmp.Or(strings.ToLower(c.WindowsBackend), c.WindowsOffer)
}

// Package config gathers the operator's settings from flags, variables and a file.
package config

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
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
	// DockerBase is the image that the docker backend builds on, and InstallDocker lets it install an engine.
	DockerBase    string
	InstallDocker bool
	Kubernetes    Kubernetes
	Fly           Fly
	// WindowsBackend is empty unless it is stated. See [Config.WindowsMaker].
	WindowsBackend string
	Host           Host
	Sandbox        Sandbox
	WindowsVM      WindowsVM
	Mirror         string
	Packages       []string
	Template       string
	Network        egress.Policy
	DryRun         bool
	// OperatorForcesSkills keeps agents from making a version current that has passed no rehearsal.
	OperatorForcesSkills bool
	// HandoffWebhook is a URL that hears of each hand-off.
	HandoffWebhook string
	// VMEmulate keeps the vm backend from using KVM or HVF.
	VMEmulate bool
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

	// Overrides holds the settings that came from flags and variables, by key.
	Overrides map[string]string
	// stated holds the keys that did not keep their default.
	stated map[string]bool
}

// Defaults returns the settings of a new installation, without its folders.
func Defaults() *Config {
	return &Config{
		Backend: defaultBackend(), InstallDocker: true, Template: "desktop", Network: egress.On,
		CPUs: 2, MemoryBytes: 4 << 30, MaxProcesses: 2048, ScreenWidth: 1280, ScreenHeight: 800,
		MaxSize: action.Size{CPUs: 8, MemoryBytes: 16 << 30}, Pool: 1, DiskReserve: 512 << 20,
		JournalDays: 30, JournalBytes: 1 << 30, Limits: action.DefaultLimits,
		RateLimit: AutoRate, Safety: Safety{ApprovalMinutes: 60},
		Kubernetes: defaultKubernetes(), Fly: defaultFly(),
		Sandbox: Sandbox{ProtectedClient: true}, WindowsVM: WindowsVM{InstallTime: 2 * time.Hour},
		Overrides: map[string]string{}, stated: map[string]bool{},
	}
}

func defaultBackend() string {
	if runtime.GOOS == "linux" {
		return "local"
	}
	return "docker"
}

// bareVariables are the names without the prefix that other servers' client entries set.
var bareVariables = map[string]string{
	"auto_install_docker": "AUTO_INSTALL_DOCKER", "auto_install_flyctl": "AUTO_INSTALL_FLYCTL",
	"fly_app": "FLY_APP_NAME", "fly_org": "FLY_ORG", "fly_region": "FLY_REGION",
}

// Variable returns the name of the environment variable for a key.
func Variable(key string) string { return "CUBICLE_" + strings.ToUpper(key) }

// Load reads the settings. flags holds values by key, "home" among them. They
// beat variables, which beat the file. An empty variable counts as not set.
// If the home is known, a Config that holds it comes back with any other error.
func Load(flags map[string]string, getenv func(string) string) (*Config, error) {
	override := func(key string) (value, source string) {
		if value := flags[key]; value != "" {
			return value, "--" + strings.ReplaceAll(key, "_", "-")
		}
		if bare := bareVariables[key]; bare != "" && strings.TrimSpace(getenv(Variable(key))) == "" {
			return strings.TrimSpace(getenv(bare)), bare
		}
		return strings.TrimSpace(getenv(Variable(key))), Variable(key)
	}
	c := Defaults()
	home, source := override("home")
	if home == "" {
		home = "~/" + HomeName
	}
	if err := (folder{&c.Home}).set(home); err != nil {
		return nil, action.Errorf(action.Invalid, "there is no home for Cubicle's data: %v", err).Then("set %s to a folder", source)
	}
	if err := c.readFile(filepath.Join(c.Home, FileName)); err != nil {
		return c, err
	}
	for _, s := range c.settings() {
		if text, source := override(s.key); text != "" {
			if err := c.set(s, text, source); err != nil {
				return c, err
			}
			c.Overrides[s.key] = s.value.String()
		}
	}
	if err := c.readWindowsVariables(getenv); err != nil {
		return c, err
	}
	c.keepDisplay(getenv)
	if c.Cache == "" {
		c.Cache = filepath.Join(c.Home, "cache")
		if shared, err := os.UserCacheDir(); err == nil {
			c.Cache = filepath.Join(shared, "cubicle")
		}
	}
	return c, nil
}

func (c *Config) set(s setting, text, source string) error {
	if err := s.value.set(text); err != nil {
		return action.Errorf(action.Invalid, "%s: %s cannot be %s", source, s.key, action.Quote(text)).Then("%v", err)
	}
	c.stated[s.key] = true
	return nil
}

// Values returns every setting as text that Load reads back.
func (c *Config) Values() map[string]string {
	values := map[string]string{}
	for _, s := range c.settings() {
		values[s.key] = s.value.String()
	}
	return values
}

// Stated reports whether a flag, a variable or the file gave the key a value.
func (c *Config) Stated(key string) bool { return c.stated[key] }

package cli

import (
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/daemon"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/image"
)

// machinesOf is what a daemon makes computers with.
func machinesOf(drivers driver.Set) daemon.Machines {
	m := daemon.Machines{Backends: map[string]func(*config.Config, string) (backend.Backend, error){}}
	for _, d := range drivers {
		m.Backends[d.Name] = d.Open
	}
	for _, t := range image.Templates() {
		m.Templates = append(m.Templates, fleet.Template{Name: t.Name, Desktop: t.Desktop})
	}
	return m
}

// addDriverFlags gives every command the backends' flags. They would crowd each one's help, so only the manual lists them.
func (a *app) addDriverFlags(into *pflag.FlagSet) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, d := range a.drivers {
		for _, key := range d.Flags {
			a.flags[key] = flags.String(strings.ReplaceAll(key, "_", "-"), "", "")
		}
		// A daemon that this process starts inherits the variable.
		for flag, variable := range d.SecretFlags {
			flags.Func(flag, "", func(secret string) error { return os.Setenv(variable, secret) })
		}
	}
	flags.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	into.AddFlagSet(flags)
}

// registry names the settings that say where images are pushed.
func (a *app) registry() driver.Registry {
	for _, d := range a.drivers {
		if d.Pulls != nil {
			return *d.Pulls
		}
	}
	return driver.Registry{}
}

package cli

import (
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/cubicle-computer/cubicle/internal/backend/driver"
)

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

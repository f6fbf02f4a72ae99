package standalone

import (
	"os"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/apps"
	"github.com/cubicle-computer/cubicle/internal/guest/browser"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
	"github.com/cubicle-computer/cubicle/internal/guest/serial"
	"github.com/cubicle-computer/cubicle/internal/guest/worker"
)

// browsers are the programs that speak the DevTools protocol, in the order in which they are tried.
var browsers = []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge", "brave-browser"}

// openSystem returns what starts programs. state is the seat's folder, and env gives applications' environment.
func openSystem(state string, env func() []string) (system, error) {
	process.RunAsCaller()
	return system{
		runner:   process.NewRunner(os.Environ(), filepath.Join(state, "output"), serial.Open(filepath.Join(state, "jobs"), 1)),
		programs: apps.Programs{Env: env, NoBundles: true},
		launch: func(b *browser.Browser) (*browser.Process, error) {
			for _, name := range browsers {
				if process.Find(name, env()) != "" {
					return worker.LaunchChromium([]string{name, "--no-first-run", "--no-default-browser-check",
						"--disable-background-networking", "--disable-component-update", "--disable-sync",
						// The operator's keyring is not for this profile, and would ask to be unlocked.
						"--password-store=basic"}, b, env())
				}
			}
			return nil, action.Errorf(action.NotFound, "this desktop has no Chromium, Chrome, Edge or Brave").Then("ask the operator to install one")
		},
	}, nil
}

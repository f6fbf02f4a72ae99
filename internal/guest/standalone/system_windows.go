package standalone

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/apps"
	"github.com/cubicle-computer/cubicle/internal/guest/browser"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
	"github.com/cubicle-computer/cubicle/internal/guest/serial"
	"github.com/cubicle-computer/cubicle/internal/guest/worker"
)

// openSystem returns what starts programs. state is the seat's folder, and env gives applications' environment.
func openSystem(state string, env func() []string) (system, error) {
	// A machine that was made for agents has a workspace. On somebody's own, it is their home.
	if own := os.Getenv("SystemDrive") + `\workspace`; isFolder(own) {
		files.Workspace = own
	}
	// Python would write to a pipe in the system's code page, and only when its buffer is full.
	commands := append([]string{"PYTHONUTF8=1", "PYTHONUNBUFFERED=1"}, os.Environ()...)
	return system{
		runner:   process.NewRunner(commands, filepath.Join(state, "output"), serial.Open(filepath.Join(state, "jobs"), 1)),
		programs: apps.Programs{Env: env},
		launch: func(b *browser.Browser) (*browser.Process, error) {
			program := findBrowser(env())
			if program == "" {
				return nil, action.Errorf(action.NotFound, "this desktop has no Edge or Chrome").Then("ask the operator to install one")
			}
			return worker.LaunchChromium([]string{program, "--no-first-run", "--no-default-browser-check",
				// Either would start again as another process, which has no pipes.
				"--do-not-de-elevate", "--edge-skip-compat-layer-relaunch",
				// Edge would sign a new profile in to the user's Windows account, and fetch their passwords.
				"--disable-sync", "--disable-features=msImplicitSignin",
				// A page behind another window would count as hidden, and stand still.
				"--disable-backgrounding-occluded-windows",
			}, b, env())
		},
	}, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// findBrowser returns the path of Edge, or else of Chrome, or "".
func findBrowser(env []string) string {
	for _, b := range []struct{ name, folder string }{{"msedge", `Microsoft\Edge`}, {"chrome", `Google\Chrome`}} {
		if program := cmp.Or(apps.Registered(b.name), process.Find(b.name, env)); program != "" {
			return program
		}
		for _, root := range []string{"ProgramFiles(x86)", "ProgramFiles", "LOCALAPPDATA"} {
			if program, err := exec.LookPath(filepath.Join(os.Getenv(root), b.folder, "Application", b.name)); err == nil && filepath.IsAbs(program) {
				return program
			}
		}
	}
	return ""
}

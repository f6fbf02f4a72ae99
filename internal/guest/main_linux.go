package guest

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/guest/standalone"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
)

const (
	display    = ":1"
	userRunDir = "/run/user/1000"
	sessionBus = "unix:path=" + userRunDir + "/bus"
	// stateDir holds what the agent keeps across restarts.
	stateDir  = link.StateDir
	outputDir = "/tmp/cubicle-output"
)

// Main runs the agent with the arguments that follow "guest", and returns its exit code.
func Main(args []string) int {
	var err error
	switch _, missing := os.Stat(link.AgentPath); {
	case len(args) > 0 && args[0] == "seat":
		return standalone.Main(args[1:])
	case missing != nil:
		err = errors.New("the guest agent runs only inside a computer")
	case slices.Equal(args, []string{"worker"}):
		err = runWorker()
	case slices.Equal(args, []string{"list"}):
		err = archive.List(os.Stdout, "/")
	case len(args) > 0 && args[0] == "disk":
		if err := archive.Tool(args[1:], os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err) // A backend passes this on.
			return 1
		}
	case slices.Equal(args, []string{"relay"}):
		err = link.Relay(link.SocketPath, os.Stdin, os.Stdout)
	case slices.Equal(args, []string{"door"}):
		err = wstls.Serve()
	case len(args) > 0 && args[0] == "browser":
		err = askForBrowser(args[1:])
	case len(args) > 1 && args[0] == "nameless":
		err = runNameless(args[1:])
	case len(args) > 0:
		err = errors.New("unknown command")
	default:
		err = runSupervisor()
	}
	if err != nil {
		slog.Error("the guest agent ends", "args", args, "error", err)
		return 1
	}
	return 0
}

func hasDesktop() bool {
	_, err := os.Stat(link.SessionPath)
	return err == nil
}

// userEnv is the environment of everything that runs as the computer's user.
func userEnv() []string {
	env := []string{
		"HOME=" + link.UserHome, "USER=" + link.User, "LOGNAME=" + link.User, "SHELL=/bin/bash", "LANG=C.UTF-8",
		"PATH=" + link.UserHome + "/.local/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
		"XDG_RUNTIME_DIR=" + userRunDir,
		// So that a program that is killed has printed what it had to say.
		"PYTHONUNBUFFERED=1",
	}
	image, _ := os.ReadFile(link.ImageEnvPath)
	for pair := range strings.SplitSeq(string(image), "\x00") {
		if name, _, ok := strings.Cut(pair, "="); ok && name != "HOME" && name != "USER" {
			env = append(slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name+"=") }), pair)
		}
	}
	if zone := os.Getenv("TZ"); zone != "" {
		env = append(env, "TZ="+zone)
	}
	if hasDesktop() {
		env = append(env, "DISPLAY="+display, "DBUS_SESSION_BUS_ADDRESS="+sessionBus,
			"XDG_CURRENT_DESKTOP=XFCE", "XDG_SESSION_TYPE=x11", "QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1",
			// There is no GPU, and software OpenGL would cost each GTK application 50 MB.
			"GDK_GL=disable", "GSK_RENDERER=cairo")
	}
	return env
}

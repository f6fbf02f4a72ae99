package host

import (
	"cmp"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// sessionEnv returns the environment of the seat, and so of all that it starts.
func sessionEnv(display string) ([]string, error) {
	// A program on the desktop is not to inherit this daemon's settings, such as a bypass.
	env := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "CUBICLE_") || strings.HasPrefix(pair, "WINDOWS_COMPUTER_USE_MCP_")
	})
	switch runtime.GOOS {
	case "windows":
		return env, nil
	case "linux":
		return x11Env(env, display)
	}
	return nil, action.Errorf(action.Unsupported, "the host backend drives X11 on Linux, and Windows; this is %s", runtime.GOOS).Then("use another backend")
}

func x11Env(env []string, chosen string) ([]string, error) {
	get := func(name string) (value string) {
		for _, pair := range env {
			if rest, ok := strings.CutPrefix(pair, name+"="); ok {
				value = rest
			}
		}
		return value
	}
	own := get("DISPLAY")
	display := cmp.Or(chosen, own)
	another := own != "" && strings.TrimSuffix(display, ".0") != strings.TrimSuffix(own, ".0")
	wayland := get("WAYLAND_DISPLAY") != "" || strings.EqualFold(get("XDG_SESSION_TYPE"), "wayland")
	switch {
	case wayland && (display == "" || own != "" && !another):
		return nil, action.Errorf(action.Unsupported, "this is a Wayland session, which lets no X11 program see or drive its windows").
			Then("log in with an X11 (Xorg) session, name a separate X server in host_display, or use another backend")
	case display == "":
		return nil, action.Errorf(action.NotReady, "there is no desktop to drive: DISPLAY and host_display are not set").
			Then("run `cubicle up --backend host` in a terminal of the desktop, or set host_display, such as :0")
	}
	// With another desktop's bus or compositor, an application would open its window there.
	foreign := []string{"DISPLAY", "WAYLAND_DISPLAY"}
	if another {
		foreign = append(foreign, "DBUS_SESSION_BUS_ADDRESS", "AT_SPI_BUS_ADDRESS", "SESSION_MANAGER", "XDG_SESSION_TYPE", "XDG_RUNTIME_DIR")
	}
	env = slices.DeleteFunc(env, func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(foreign, name)
	})
	return append(env, "DISPLAY="+display, "QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1"), nil
}

package session

import (
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	// Display is the X display, and XSocket its socket.
	Display = ":1"
	XSocket = "/tmp/.X11-unix/X1"
	// RunDir holds the user's sockets.
	RunDir = "/run/user/1000"
	// BusSocket is the session bus's socket, and Bus its address.
	BusSocket = RunDir + "/bus"
	Bus       = "unix:path=" + BusSocket
)

// ErrHeadless answers a call that needs a screen in a computer that has none.
var ErrHeadless = action.Errorf(action.Unsupported, "this computer is headless: it has no screen").
	Then("use exec and the file tools, or launch a computer with template=desktop")

// exitCodeFile is written by bash in any terminal, just before each prompt.
const exitCodeFile = RunDir + "/exit-code"

// ExitCode returns that of the last command in a terminal, if one has ended since a time.
func ExitCode(since time.Time) (code int, known bool) {
	const tick = 10 * time.Millisecond // Files are dated by a coarser clock.
	info, err := os.Stat(exitCodeFile)
	if err != nil || !info.Mode().IsRegular() || info.ModTime().Before(since.Add(-tick)) {
		return 0, false
	}
	text, _ := os.ReadFile(exitCodeFile)
	code, err = strconv.Atoi(strings.TrimSpace(string(text)))
	return code, err == nil
}

// HasDesktop reports whether the computer's image has a desktop.
func HasDesktop() bool {
	_, err := os.Stat(link.SessionPath)
	return err == nil
}

// Env is the environment of everything that runs as the computer's user.
func Env() []string {
	env := []string{
		"HOME=" + link.UserHome, "USER=" + link.User, "LOGNAME=" + link.User, "SHELL=/bin/bash", "LANG=C.UTF-8",
		"PATH=" + link.UserHome + "/.local/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
		"XDG_RUNTIME_DIR=" + RunDir,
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
	if HasDesktop() {
		env = append(env, "DISPLAY="+Display, "DBUS_SESSION_BUS_ADDRESS="+Bus,
			"XDG_CURRENT_DESKTOP=XFCE", "XDG_SESSION_TYPE=x11", "QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1",
			// There is no GPU, and software OpenGL would cost each GTK application 50 MB.
			"GDK_GL=disable", "GSK_RENDERER=cairo",
			"PROMPT_COMMAND=echo $? 2>/dev/null >|"+exitCodeFile)
	}
	return env
}

// AwaitSocket returns once a socket takes connections.
func AwaitSocket(path string) {
	for start := time.Now(); ; time.Sleep(min(2*time.Millisecond+time.Since(start)/50, time.Second)) {
		if conn, err := net.Dial("unix", path); err == nil {
			_ = conn.Close()
			return
		}
	}
}

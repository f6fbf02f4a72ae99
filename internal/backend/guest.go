package backend

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// Foreign is a backend whose guests may have another OS or CPU than the host.
type Foreign interface {
	// GuestAgent returns the path of the binary that its guests run.
	GuestAgent(ctx context.Context) (string, error)
}

// WindowsTemplate is the template of a [WindowsMaker]. An operator's own template of that name comes first.
const WindowsTemplate = "windows"

// WindowsMaker is a backend that has the [WindowsTemplate].
type WindowsMaker interface {
	// WindowsAgent returns the path of the binary that a machine runs, or "" if it does not run Windows.
	WindowsAgent(id string) (string, error)
}

// Sibling is where the binary for a system and a CPU lies, beside another build of the same source.
func Sibling(binary, system, arch string) string {
	name := "cubicle-" + system + "-" + arch
	if system == "windows" {
		name += ".exe"
	}
	return filepath.Join(filepath.Dir(binary), name)
}

// AgentFor returns the host's binary if a system and a CPU can run it, and otherwise its [Sibling].
func AgentFor(binary, system, arch string) (string, error) {
	if runtime.GOOS == system && arch == runtime.GOARCH {
		return binary, nil
	}
	sibling := Sibling(binary, system, arch)
	if _, err := os.Stat(sibling); err != nil {
		return "", action.Errorf(action.NotReady, "computers need a binary for %s/%s, and there is none", system, arch).
			Then("run `cubicle up`, with Go installed or with %s from the release beside cubicle", filepath.Base(sibling))
	}
	return sibling, nil
}

// HostName turns a computer's name into one label of a host name.
func HostName(name string) string {
	label := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return '-'
	}, strings.ToLower(name))
	if label = strings.Trim(label[:min(len(label), 63)], "-"); label == "" {
		return "cubicle"
	}
	return label
}

// HostsFile is a guest's /etc/hosts. For a [HostName], it holds no quote, percent sign or backslash.
func HostsFile(hostName string) string {
	return "127.0.0.1\tlocalhost\n127.0.1.1\t" + hostName + "\n::1\tlocalhost ip6-localhost ip6-loopback\n"
}

// TimeZone returns the host's, as a value for TZ.
func TimeZone() string {
	zone := strings.TrimPrefix(os.Getenv("TZ"), ":")
	if zone == "" {
		zone = "/etc/localtime"
	}
	if !filepath.IsAbs(zone) {
		return zone
	}
	target, _ := os.Readlink(zone)
	for _, path := range []string{zone, target} {
		if _, name, ok := strings.Cut(path, "zoneinfo/"); ok {
			return name
		}
	}
	if name, _ := os.ReadFile("/etc/timezone"); len(bytes.TrimSpace(name)) > 0 {
		return string(bytes.TrimSpace(name))
	}
	// Windows has no name for it that Linux knows. TZ counts west of Greenwich.
	if _, offset := time.Now().Zone(); offset != 0 {
		west := time.Now().In(time.FixedZone("", -offset))
		return time.Now().Format("<-0700>") + west.Format("-07:00")
	}
	return "UTC"
}

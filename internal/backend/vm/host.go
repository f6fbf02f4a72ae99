//go:build unix

package vm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

const emulation = "tcg"

// architecture is how QEMU plays one kind of CPU. A machine has the host's.
type architecture struct {
	program, debianPackage, machine, options, console string
	// emulatedCPU has what common binaries ask for, and no wide vectors, which are slow to emulate.
	emulatedCPU string
	// libraries is where Debian keeps them.
	libraries string
}

var thisArch = map[string]architecture{
	"amd64": {"qemu-system-x86_64", "qemu-system-x86", "q35", ",sata=off,smbus=off,vmport=off", "ttyS0", "Nehalem", "/usr/lib/x86_64-linux-gnu/"},
	"arm64": {"qemu-system-aarch64", "qemu-system-arm", "virt", ",gic-version=max", "ttyAMA0", "cortex-a72", "/usr/lib/aarch64-linux-gnu/"},
}[runtime.GOARCH]

func findTool(name string) (string, error) {
	if path := backend.FindTool(name); path != "" {
		return path, nil
	}
	return "", action.Errorf(action.NotReady, "this host lacks the program %s", name).Then("run `cubicle up --backend vm`")
}

// Examine finds QEMU, and an accelerator that passes a trial.
func Examine(ctx context.Context, emulate bool) (h Host, err error) {
	if thisArch.program == "" {
		return h, action.Errorf(action.Unsupported, "the vm backend does not run on %s", runtime.GOARCH).Then("use another backend")
	}
	if h.QEMU, err = findTool(thisArch.program); err != nil {
		return h, err
	}
	version, err := output(ctx, h.QEMU, "-version")
	machines, listErr := output(ctx, h.QEMU, "-machine", "help")
	release := regexp.MustCompile(`version (\S+)`).FindStringSubmatch(version)
	alias := regexp.MustCompile(`(?m)^` + thisArch.machine + ` .*\(alias of (\S+)\)`).FindStringSubmatch(machines)
	if err := errors.Join(err, listErr); err != nil || release == nil || alias == nil {
		return h, action.Errorf(action.NotReady, "%s does not offer the machine type %s: %v", h.QEMU, thisArch.machine, err).Then("install QEMU 7.2 or later")
	}
	h.Version = release[1]
	h.Platform, err = accelerated(alias[1])
	if emulate {
		err = errors.New("the setting vm_emulate is on")
	}
	if err == nil {
		if err = trial(ctx, h.QEMU, h.Platform); err == nil {
			return h, nil
		}
	}
	h.Platform, h.WhyEmulated = Platform{Accelerator: emulation, Machine: alias[1], CPU: thisArch.emulatedCPU}, err
	return h, ctx.Err()
}

// accelerated returns the platform of the host's accelerator, or what plainly rules it out.
func accelerated(machine string) (Platform, error) {
	if runtime.GOOS == "darwin" {
		model, _ := exec.Command("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string").Output()
		return Platform{"hvf", machine, "host", string(bytes.TrimSpace(model))}, nil
	}
	cpus, _ := os.ReadFile("/proc/cpuinfo")
	p := Platform{Accelerator: "kvm", Machine: machine, CPU: "host"}
	if model := regexp.MustCompile(`(?m)^(?:model name|CPU part)\s*: (.*)`).FindSubmatch(cpus); model != nil {
		p.HostCPU = string(model[1])
	}
	// A virtual machine may have /dev/kvm, and nothing behind it.
	if runtime.GOARCH == "amd64" && !regexp.MustCompile(`\b(vmx|svm)\b`).Match(cpus) {
		return p, errors.New("the CPU shows neither vmx nor svm, which KVM needs")
	}
	device, err := os.OpenFile("/dev/kvm", os.O_RDWR, 0)
	if err != nil {
		return p, err
	}
	return p, device.Close()
}

// trial runs a machine with no disk. A PC's firmware finds nothing to boot and resets, which ends QEMU
// and shows that guest code runs. Other machines have no firmware, and are only made.
func trial(ctx context.Context, qemu string, p Platform) error {
	ctx, cancel := context.WithTimeoutCause(ctx, 20*time.Second, errors.New("it hung"))
	defer cancel()
	cmd := exec.CommandContext(ctx, qemu, append(p.arguments(), "-m", "64")...)
	if runtime.GOARCH == "amd64" {
		cmd.Args = append(cmd.Args, "-boot", "reboot-timeout=0")
	} else {
		cmd.Args, cmd.Stdin = append(cmd.Args, "-S", "-monitor", "stdio"), strings.NewReader("quit\n")
	}
	said, err := cmd.CombinedOutput()
	if err != nil {
		return fmt.Errorf("a trial of %s failed: %s", p.Accelerator, lastWords(said, errors.Join(context.Cause(ctx), err)))
	}
	return nil
}

// output runs a program to its end.
func output(ctx context.Context, argv ...string) (string, error) {
	program, err := findTool(argv[0])
	if err != nil {
		return "", err
	}
	said, err := exec.CommandContext(ctx, program, argv[1:]...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %s", filepath.Base(program), lastWords(said, err))
	}
	return string(said), nil
}

// lastWords is the end of what a program said, on one line, or else its error.
func lastWords(said []byte, err error) string {
	text := strings.Join(strings.Fields(strings.ToValidUTF8(string(said[max(len(said)-600, 0):]), "")), " ")
	if text == "" {
		return fmt.Sprint(err)
	}
	return text
}

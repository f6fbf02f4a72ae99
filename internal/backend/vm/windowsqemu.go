//go:build unix

package vm

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
)

// portFile, in a machine's folder, holds the port that its QEMU forwards to the agent.
const portFile = "door.port"

// windowsArguments gives only devices for which Windows has drivers of its own. Like [hardware.arguments],
// it must go on giving the same. With no image, it is for the installation, whose disk has nothing beneath it.
func (h hardware) windowsArguments(image string) []string {
	own, cpu, cpus := ownDisk+"/", h.CPU, h.CPUs
	base := "../../images/" + image + "/"
	file := func(path string) string { return ",file.driver=file,file.locking=off,file.filename=" + path }
	if h.Accelerator == "kvm" {
		cpu += ",hv_relaxed,hv_vapic,hv_spinlocks=0x1fff,hv_time"
	}
	var drives []string
	if image == "" {
		base = own
		drives = []string{"-blockdev", "qcow2,node-name=disk,discard=unmap" + file(own+windowsFile),
			"-blockdev", "raw,node-name=source,read-only=on" + file(sourceLink),
			"-device", "ide-cd,id=source,drive=source,bus=sata.2,bootindex=2"}
	} else {
		if h.Accelerator == emulation {
			cpus = 1 // As for Linux. Only Setup insists on two.
		}
		drives = []string{"-blockdev", "qcow2,node-name=image,read-only=on" + file(base+windowsFile),
			"-blockdev", "qcow2,node-name=disk,backing=image,discard=unmap" + file(own+changesFile)}
	}
	screen := "VGA"
	if width, height, ok := strings.Cut(h.Screen, "x"); ok {
		// The firmware takes the size from the monitor, and Windows' basic driver keeps the firmware's.
		screen += ",vgamem_mb=64,xres=" + width + ",yres=" + height
	}
	args := append([]string{"-accel", h.Accelerator, "-machine", h.Machine + thisArch.options + ",pflash0=firmware,pflash1=variables", "-cpu", cpu,
		"-nodefaults", "-no-user-config", "-display", "none", "-pidfile", pidFile,
		// Windows counts sockets against its licence.
		"-smp", fmt.Sprintf("%d,sockets=1,cores=%[1]d", cpus), "-m", fmt.Sprint(h.MemoryMiB),
		"-rtc", "base=utc", "-global", "ICH9-LPC.disable_s3=1", "-global", "ICH9-LPC.disable_s4=1",
		"-blockdev", "raw,node-name=firmware,read-only=on" + file(base+firmwareFile),
		"-blockdev", "raw,node-name=variables" + file(own+variablesFile),
		"-device", screen, "-device", "qemu-xhci", "-device", "usb-tablet",
		// restrict keeps the guest from the host and from all beyond it. Its one way out is the link.
		"-netdev", fmt.Sprintf("user,id=net,restrict=on,ipv6=off,hostfwd=tcp:127.0.0.1:0-:%d", wstls.Port),
		"-device", "e1000e,netdev=net,romfile=", "-device", "ich9-ahci,id=sata"}, drives...)
	// The disk boots first, so Setup's restarts do not lead back into Setup.
	args = append(args, "-device", "ide-hd,id=system,drive=disk,bus=sata.0,bootindex=1",
		"-blockdev", "raw,node-name=disc,read-only=on"+file(own+discFile), "-device", "ide-cd,drive=disc,bus=sata.1",
		"-chardev", "socket,server=on,wait=off,id=monitor,path="+monitorSocket, "-mon", "monitor,mode=control")
	return append(args, confinement()...)
}

var forwardedPort = regexp.MustCompile(`HOST_FORWARD\]\s+\d+\s+127\.0\.0\.1\s+(\d+)`)

// notePort asks QEMU which port the host has given it.
func (m *machine) notePort(mon *qmp) error {
	var table string
	if err := mon.do("human-monitor-command", map[string]any{"command-line": "info usernet"}, &table); err != nil {
		return err
	}
	port := forwardedPort.FindStringSubmatch(table)
	if port == nil {
		return errors.New("QEMU forwards no port to the guest")
	}
	return os.WriteFile(m.path(portFile), []byte(port[1]), 0o600)
}

// Firmware finds OVMF without Secure Boot: its code, and the blank storage that goes with that.
func Firmware(qemu string) (code, variables string, _ error) {
	if runtime.GOARCH != "amd64" {
		return "", "", action.Errorf(action.Unsupported, "the windows template needs an x86-64 host, and this is %s", runtime.GOARCH).Then("use another host")
	}
	own := filepath.Join(filepath.Dir(qemu), "..", "share", "qemu")
	for _, pair := range [][3]string{
		{"/usr/share/OVMF", "OVMF_CODE_4M.fd", "OVMF_VARS_4M.fd"},
		{"/usr/share/edk2/ovmf", "OVMF_CODE.fd", "OVMF_VARS.fd"},
		{"/usr/share/edk2/x64", "OVMF_CODE.4m.fd", "OVMF_VARS.4m.fd"},
		{own, "edk2-x86_64-code.fd", "edk2-i386-vars.fd"},
	} {
		if code, variables = filepath.Join(pair[0], pair[1]), filepath.Join(pair[0], pair[2]); backend.Exists(code) && backend.Exists(variables) {
			return code, variables, nil
		}
	}
	return "", "", action.Errorf(action.NotReady, "this host lacks the UEFI firmware OVMF, which Windows boots from").
		Then("install the package ovmf (sudo apt-get install ovmf), which some systems call edk2-ovmf")
}

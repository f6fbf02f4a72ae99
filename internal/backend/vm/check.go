//go:build unix

package vm

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/local"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

func check(ctx context.Context, env doctor.Env) []doctor.Finding {
	b, _ := New(optionsFrom(env.Config, env.Agent)) // It fails only on Windows.
	needs := local.BuildNeeds()
	needs.Programs = []doctor.Program{
		{Name: thisArch.program, Package: thisArch.debianPackage},
		{Name: "qemu-img", Package: "qemu-utils"},
		{Name: "mkfs.ext4", Package: "e2fsprogs"},
		{Name: "mmdebstrap", Package: "mmdebstrap"},
	}
	found := append(needs.Check(ctx, env), env.LinuxAgent(runtime.GOARCH))

	host, noQEMU := Examine(ctx, b.opts.Emulate)
	switch {
	case noQEMU == nil:
		detail := fmt.Sprintf("%s is release %s; new computers get the machine type %s and the CPU %s", host.QEMU, host.Version, host.Machine, host.CPU)
		found = append(found, doctor.Pass("QEMU", detail), acceleration(host, b.opts.Emulate))
	case !slices.ContainsFunc(found, func(f doctor.Finding) bool { return f.Name == doctor.PackagesCheck && f.Blocking }):
		const cure = "Install QEMU 7.2 or later, on Linux or macOS (brew install qemu), or use another backend."
		found = append(found, doctor.Block("QEMU", action.AsError(noQEMU).Message, cure))
	}

	// The windows template is examined if it is wanted or installed.
	detail, err := b.WindowsImage()
	if err != nil && b.opts.Windows.ISO == "" && env.Config.Template != backend.WindowsTemplate {
		return found
	}
	found = append(found, doctor.Outcome("Windows", detail, err), env.WindowsAgent())
	if noQEMU == nil {
		code, _, err := Firmware(host.QEMU)
		found = append(found, doctor.Outcome("UEFI firmware", code, err))
	}
	return found
}

func acceleration(host Host, emulate bool) doctor.Finding {
	if host.WhyEmulated == nil {
		return doctor.Pass("accelerator", strings.ToUpper(host.Accelerator)+" passed a trial")
	}
	found := doctor.Finding{Name: "accelerator", Detail: "computers will be emulated, which is many times slower: " + host.WhyEmulated.Error()}
	switch {
	case emulate:
		found.Cure = "Turn vm_emulate off."
	case errors.Is(host.WhyEmulated, fs.ErrPermission):
		found.Cure = `Join the group kvm, then log in again: sudo usermod --append --groups kvm "$USER"`
	default:
		found.Cure = "Turn on virtualisation in the firmware or, if this host is a virtual machine, nested virtualisation."
	}
	return found
}

package process

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/action"
)

func coordOf(size action.TerminalSize) windows.Coord {
	return windows.Coord{X: int16(min(max(size.Cols, 1), 9999)), Y: int16(min(max(size.Rows, 1), 9999))}
}

// startOnTerminal starts cmd on a pseudo console.
func startOnTerminal(ctx context.Context, cmd *exec.Cmd, size action.TerminalSize, streams *action.Streams) (Family, *pipes, error) {
	if windows.NewLazySystemDLL("kernel32.dll").NewProc("CreatePseudoConsole").Find() != nil {
		return Family{}, nil, action.Errorf(action.Unsupported, "terminals need Windows 10 version 1809 or later").Then("run the program without a terminal")
	}
	theirKeys, keys, err := PipeToChild()
	if err != nil {
		return Family{}, nil, err
	}
	screen, theirScreen, err := PipeFromChild()
	var console windows.Handle
	if err == nil {
		err = windows.CreatePseudoConsole(coordOf(size), windows.Handle(theirKeys.Fd()), windows.Handle(theirScreen.Fd()), 0, &console)
	}
	_, _ = theirKeys.Close(), theirScreen.Close()
	if err != nil {
		_, _ = keys.Close(), screen.Close()
		return Family{}, nil, err
	}
	drain := pump(screen, streams.Out)
	var mu sync.Mutex
	// Closing the console makes it write what it has not yet drawn, and then end the pipe.
	finish := func() {
		mu.Lock()
		defer mu.Unlock()
		windows.ClosePseudoConsole(console)
		console = 0
		drain(lastFrameTime)
		_ = keys.Close()
	}
	family, err := spawnOn(console, cmd)
	if err != nil {
		finish()
		return Family{}, nil, startError(cmd, err)
	}
	steer(ctx, streams, keys, func(size action.TerminalSize) {
		mu.Lock()
		defer mu.Unlock()
		if console != 0 {
			_ = windows.ResizePseudoConsole(console, coordOf(size))
		}
	})
	return family, &pipes{drains: []func(time.Duration){func(time.Duration) { finish() }}}, nil
}

// lastFrameTime is how long a closed console may take to end its output.
const lastFrameTime = 2 * time.Second

// spawnOn is [Spawn] with a pseudo console, which os/exec cannot pass on.
func spawnOn(console windows.Handle, cmd *exec.Cmd) (Family, error) {
	attributes, err := windows.NewProcThreadAttributeList(1)
	if err != nil {
		return Family{}, err
	}
	defer attributes.Delete()
	// This attribute's value is the handle itself, not its address.
	if err := attributes.Update(windows.PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, *(*unsafe.Pointer)(unsafe.Pointer(&console)), unsafe.Sizeof(console)); err != nil {
		return Family{}, err
	}
	line := windows.ComposeCommandLine(cmd.Args)
	if cmd.SysProcAttr != nil {
		line = cmd.SysProcAttr.CmdLine
	}
	var texts [3]*uint16
	for i, text := range []string{cmd.Path, line, cmd.Dir} {
		if texts[i], err = windows.UTF16PtrFromString(text); err != nil {
			return Family{}, err
		}
	}
	env := utf16.Encode([]rune(strings.Join(cmd.Environ(), "\x00") + "\x00\x00"))
	startup := windows.StartupInfoEx{ProcThreadAttributeList: attributes.List()}
	// With this flag and no handles, the child takes the console's, and not those that we were redirected to.
	startup.Cb, startup.Flags = uint32(unsafe.Sizeof(startup)), windows.STARTF_USESTDHANDLES
	var info windows.ProcessInformation
	const flags = windows.CREATE_SUSPENDED | windows.CREATE_UNICODE_ENVIRONMENT | windows.EXTENDED_STARTUPINFO_PRESENT
	if err := windows.CreateProcess(texts[0], texts[1], nil, nil, false, flags, &env[0], texts[2], &startup.StartupInfo, &info); err != nil {
		return Family{}, err
	}
	defer func() { _, _ = windows.CloseHandle(info.Thread), windows.CloseHandle(info.Process) }()
	var family Family
	if cmd.Process, err = os.FindProcess(int(info.ProcessId)); err == nil {
		family, err = enclose(cmd.Process.Pid, info.Process)
	}
	if err != nil {
		_ = windows.TerminateProcess(info.Process, uint32(killed))
	}
	return family, err
}

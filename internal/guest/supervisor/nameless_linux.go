package supervisor

import (
	"os"
	"os/exec"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// namelessManager is a variable that makes the session's script start xfwm4 through [RunNameless]. xfwm4 reads the
// host name once, so after a warm computer is renamed it would put "(on NAME)" in every title.
func namelessManager() string {
	return `BASH_FUNC_xfwm4%%=() { exec ` + os.Args[0] + ` guest nameless xfwm4 "$@"; }`
}

// RunNameless becomes a program for which uname fails. If the kernel will not have that, it runs as usual.
func RunNameless(argv []string) error {
	path, err := exec.LookPath(argv[0])
	if err != nil {
		return err
	}
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // The call's number.
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_UNAME, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	runtime.LockOSThread() // A filter is one thread's.
	if unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == nil {
		//nolint:gosec // The call takes a pointer.
		_, _, _ = unix.RawSyscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program)))
	}
	return unix.Exec(path, argv, os.Environ())
}

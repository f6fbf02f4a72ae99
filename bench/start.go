package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/opencontainers/runtime-spec/specs-go"
)

func coldStart(r *rig) {
	r.needRoot()
	image := r.inHome("local/bases/" + r.image() + "/root")
	ours, theirs := alternate(max(r.samples/2, 1),
		func(int) float64 {
			defer r.destroy("cold")
			start := time.Now()
			r.call("computer", args{"action": "launch", "computer": "cold"})
			// A look is of use once it shows the panel's controls.
			text := ""
			for !strings.Contains(text, `"Applications"`) && time.Since(start) < time.Minute {
				text = r.call("look", args{"computer": "cold"})
			}
			ms := since(start)
			r.want(text, `(?s)\] panel.*"Applications".*\] desktop`)
			return ms
		},
		func(int) float64 { return r.bareStart(image) })
	r.add(compare("Cold start to a usable desktop", ours, "bare runc", theirs, within(1.5, "as long")))
}

// bareStart times guest/xfce.sh under plain runc, on a new overlay of the image.
func (r *rig) bareStart(image string) float64 {
	bundle := filepath.Join(r.bed.Home, "bare")
	defer func() { _ = os.RemoveAll(bundle) }() // So does the home's removal.
	config, err := json.Marshal(bareConfig())
	err = errors.Join(err, os.Mkdir(bundle, 0o755), os.Symlink(image, bundle+"/lower"), os.WriteFile(bundle+"/config.json", config, 0o644),
		os.WriteFile(bundle+"/machine-id", []byte(strings.Repeat("5", 32)+"\n"), 0o644))
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "unshare", "--mount", "sh", "-ec", `umask 022; mkdir upper work root
		mount -t overlay -o lowerdir=lower,upperdir=upper,workdir=work overlay root
		exec runc --root state run "$0"`, "cubicle-bench-"+rand.Text())
	var log bytes.Buffer
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = bundle, &log, time.Second
	pipe, pipeErr := cmd.StdoutPipe()

	start := time.Now()
	if err := errors.Join(err, pipeErr, cmd.Start()); err != nil {
		r.Fatalf("starting bare runc: %v", err)
	}
	out := bufio.NewReader(pipe)
	_, _ = out.ReadString('\n') // What follows shows whether it came up.
	ms := since(start)
	windows, _ := io.ReadAll(out)
	if err := cmd.Wait(); err != nil {
		r.Fatalf("bare runc: %v\n%s", err, &log)
	}
	r.want(string(windows), `(?s)TYPE_DESKTOP.*TYPE_DOCK`)
	return ms
}

// bareConfig has no user namespace, seccomp filter or limits.
func bareConfig() specs.Spec {
	mount := func(kind, target string, options ...string) specs.Mount {
		return specs.Mount{Type: kind, Source: kind, Destination: target, Options: options}
	}
	return specs.Spec{
		Version: "1.0.2", Hostname: "localhost", Root: &specs.Root{Path: "root"},
		Process: &specs.Process{
			Args: []string{"timeout", "50", "bash", "-c", source("xfce.sh")}, Cwd: "/", User: specs.User{UID: 1000, GID: 1000},
			Env: []string{"PATH=/usr/local/bin:/usr/bin"},
		},
		Mounts: []specs.Mount{
			mount("proc", "/proc"), mount("sysfs", "/sys", "ro"), mount("tmpfs", "/dev", "mode=755"), mount("tmpfs", "/dev/shm", "mode=1777"),
			mount("tmpfs", "/run/user/1000", "mode=700", "uid=1000"), mount("tmpfs", "/tmp/.X11-unix", "mode=1777"),
			{Type: "bind", Source: "machine-id", Destination: "/etc/machine-id", Options: []string{"bind"}},
		},
		Linux: &specs.Linux{Namespaces: []specs.LinuxNamespace{
			{Type: specs.MountNamespace}, {Type: specs.PIDNamespace}, {Type: specs.NetworkNamespace}, {Type: specs.IPCNamespace}, {Type: specs.UTSNamespace},
		}},
	}
}

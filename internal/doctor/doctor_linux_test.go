package doctor

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/image"
)

// pretend is the host of an ordinary user, with these files and programs. Its
// sudo only records what it is given, which fix returns.
func pretend(t *testing.T, files map[string]string, programs ...string) (h host, fix func(Finding) string) {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name[1:]] = &fstest.MapFile{Data: []byte(text)}
	}
	sudo := filepath.Join(t.TempDir(), "sudo")
	if err := os.WriteFile(sudo, []byte("#!/bin/sh\n{ echo \"$*\"; cat; } >>\"$0.log\"\n[ \"$2\" != update ]\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	needs := Linux{Programs: []Program{{"runc", "runc"}}, Builds: true, IDCount: 65536, TryOverlay: func(context.Context, string) error { return nil }}
	h = host{Linux: needs, files: tree, user: "ann", find: func(name string) string {
		if slices.Contains(programs, name) {
			return sudo
		}
		return ""
	}}
	return h, func(f Finding) string {
		t.Helper()
		if f.OK || !f.Blocking || f.Fix == nil {
			t.Fatalf("not a blocking finding with a fix: %+v", f)
		}
		if err := f.Fix(t.Context(), io.Discard); err != nil {
			t.Fatal(err)
		}
		log, _ := os.ReadFile(sudo + ".log")
		return string(log)
	}
}

func TestMissingPackages(t *testing.T) {
	debian := map[string]string{"/etc/debian_version": "12"}
	h, fix := pretend(t, debian, "sudo", "apt-get", "mount", "tar", "mmdebstrap")
	f := h.packages()
	ran := fix(f)
	if !strings.HasPrefix(ran, "apt-get update\n") || !strings.HasSuffix(ran, " runc uidmap\n") || !strings.Contains(f.Cure, "sudo apt-get update") {
		t.Errorf("ran %q for %+v", ran, f)
	}
	h, _ = pretend(t, debian, "apt-get")
	if err := h.packages().Fix(t.Context(), io.Discard); !action.Is(err, action.NotReady) || !strings.Contains(err.Error(), "have root run") {
		t.Errorf("without sudo: %v", err)
	}
	h, _ = pretend(t, nil, "sudo")
	if f := h.packages(); !f.Blocking || f.Fix != nil || !strings.Contains(f.Cure, "runc") {
		t.Errorf("without apt: %+v", f)
	}
	allButMmdebstrap := []string{"runc", "newuidmap", "newgidmap", "mount", "tar"}
	h, _ = pretend(t, nil, allButMmdebstrap...)
	if f := h.packages(); !f.OK {
		t.Errorf("without apt and mmdebstrap: %+v", f)
	}
	h, _ = pretend(t, debian, append(allButMmdebstrap, "apt-get")...)
	if f := h.packages(); f.OK || f.Blocking || f.Fix == nil {
		t.Errorf("with apt, and without mmdebstrap: %+v", f)
	}
	h, _ = pretend(t, nil, "runc", "newuidmap", "newgidmap")
	h.Builds = false
	if f := h.packages(); !f.OK {
		t.Errorf("without apt, for an OCI image: %+v", f)
	}
}

func TestNewRangeOverlapsNone(t *testing.T) {
	h, fix := pretend(t, map[string]string{"/etc/subuid": "bob:100000:65536\r\n", "/etc/subgid": "cy:300000:10\nbob:100000:65536"}, "sudo")
	if ran := fix(h.subordinateIDs(errors.New("none"))); ran != "usermod --add-subuids 300010-365545 --add-subgids 300010-365545 ann\n" {
		t.Errorf("ran %q", ran)
	}
}

func TestAppArmorProfile(t *testing.T) {
	h, fix := pretend(t, nil, "sudo")
	h.Agent = "/home/o'neil [x]/agents/one/cubicle"
	f := h.apparmor()
	ran := strings.SplitAfter(fix(f), "\n")
	file, profile := strings.Fields(ran[0])[1], strings.Join(ran[1:len(ran)-2], "")
	if !strings.Contains(profile, `"/home/o'neil \[x\]/{bin,agents/*}/cubicle" flags=(unconfined)`) ||
		ran[len(ran)-2] != "apparmor_parser --replace "+file+"\n" {
		t.Errorf("ran %q", ran)
	}
	// Typed into a shell, the cure writes the same profile as the fix.
	_, typed, _ := strings.Cut(f.Cure, ": ")
	typed, _, _ = strings.Cut(typed, " | sudo tee")
	if out, err := exec.Command("sh", "-c", typed).Output(); err != nil || string(out) != profile {
		t.Errorf("%s printed %q, %v", typed, out, err)
	}
	cured, _ := pretend(t, map[string]string{file: profile})
	cured.Agent = "/home/o'neil [x]/agents/two/cubicle"
	if !cured.apparmor().OK {
		t.Error("the profile does not cover the next build")
	}
}

func TestGuestsProfileIsOfferedButBlocksNothing(t *testing.T) {
	files := map[string]string{apparmorProfiles + "/curl.0/name": "curl\n"}
	h, _ := pretend(t, files)
	if f := h.guestAppArmor(h.loadedProfiles()); f.OK || f.Blocking || f.Fix == nil || strings.Contains(f.Cure, "userns") {
		t.Errorf("with AppArmor 3: %+v", f)
	}
	files["/etc/apparmor.d/abi/4.0"] = "features"
	h, _ = pretend(t, files)
	if f := h.guestAppArmor(h.loadedProfiles()); !strings.Contains(f.Cure, "userns") {
		t.Errorf("with AppArmor 4: %+v", f)
	}
	files[apparmorProfiles+"/cubicle-guest.1/name"] = "cubicle-guest\n"
	h, _ = pretend(t, files)
	if f := h.guestAppArmor(h.loadedProfiles()); !f.OK {
		t.Errorf("once it is loaded: %+v", f)
	}
}

func TestNamespacesOff(t *testing.T) {
	h, fix := pretend(t, map[string]string{"/proc/sys/user/max_user_namespaces": "0\n", "/proc/sys/kernel/unprivileged_userns_clone": "1\n"}, "sudo")
	f, _ := h.namespaceSwitches()
	if ran := fix(f); !strings.Contains(ran, "\nuser.max_user_namespaces=16384\nsysctl -p ") {
		t.Errorf("ran %q", ran)
	}
}

func TestKernel(t *testing.T) {
	for release, want := range map[string][2]bool{"5.10.0-9": {false, false}, "5.15.0-91-generic": {true, false}, "6.1.0": {true, true}} {
		h, _ := pretend(t, map[string]string{"/proc/sys/kernel/osrelease": release})
		user := h.kernel().OK
		h.root = true
		if got := [2]bool{user, h.kernel().OK}; got != want {
			t.Errorf("%s: fit for a user and for root: %v", release, got)
		}
	}
}

func TestOldKeyring(t *testing.T) {
	cache := t.TempDir()
	_, fix := pretend(t, nil)
	fix(keyringFinding(image.Cache(cache), ""))
	if written, _ := filepath.Glob(cache + "/*/*.gpg"); len(written) != 1 || !image.KnowsSuite(written[0]) {
		t.Errorf("the fix wrote %v", written)
	}
}

func TestResources(t *testing.T) {
	if f := roomFinding("/c", 3*gib, roomToBuild); !f.Blocking || f.Detail != "3.0 GiB free under /c, and 5 GiB is needed" {
		t.Errorf("%+v", f)
	}
	if f := (host{}).limits([]string{"memory", "pids"}); f.OK || f.Blocking || !strings.HasSuffix(f.Detail, ": cpu") {
		t.Errorf("%+v", f)
	}
}

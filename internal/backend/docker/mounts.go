package docker

import (
	"context"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/link"
)

func (s session) volume(name string) string { return s.name("volume-" + name) }

// mounts returns a container's mounts, the agent's among them. The engine makes volumes that are missing.
func (s session) mounts(wanted []backend.Mount) ([]object, error) {
	all := []object{s.agentMount(true)}
	for _, m := range wanted {
		mount := object{"Target": m.Target, "ReadOnly": !m.Writable}
		if m.Volume != "" {
			mount["Type"], mount["Source"] = "volume", s.volume(m.Volume)
			mount["VolumeOptions"] = object{"NoCopy": true, "Labels": map[string]string{homeLabel: s.home, volumeLabel: m.Volume}}
			all = append(all, mount)
			continue
		}
		if strings.HasPrefix(s.Address, "tcp:") {
			return nil, action.Errorf(action.Unsupported, "the engine at %s may be on another host, so it is not given the folder %s", s.Address, m.Host).
				Then("use a volume, or `cubicle cp`")
		}
		if info, err := os.Stat(m.Host); err != nil || !info.IsDir() {
			return nil, action.Errorf(action.NotFound, "the host has no folder %s", m.Host).Then("put it back, or take it from the computer's mounts")
		}
		// What is mounted below the folder would stay writable, so it is left out.
		mount["Type"], mount["Source"], mount["BindOptions"] = "bind", m.Host, object{"NonRecursive": true}
		all = append(all, mount)
	}
	return all, nil
}

// checkFolders refuses a host folder that the guest's user cannot use. An engine on Linux does not translate owners.
func (s session) checkFolders(ctx context.Context, m machine, mounts []backend.Mount) error {
	for _, mount := range mounts {
		if mount.Host == "" {
			continue
		}
		test, use := `test -r "$0" -a -x "$0"`, "read"
		if mount.Writable {
			test, use = test+` -a -w "$0"`, "write"
		}
		code, err := s.Run(ctx, m.Container, engine.Command{User: strconv.Itoa(link.UserID), Cmd: []string{"/bin/sh", "-c", test, mount.Target}})
		if err != nil {
			return err
		}
		if code == 1 {
			return action.Errorf(action.Unsupported, "the computer's user, whose id is %d, may not %s the folder %s, and this engine does not translate owners",
				link.UserID, use, mount.Host).
				Then("give that id access to the folder, or use a volume or the local backend")
		}
	}
	return nil
}

// Volumes returns the names of this home's volumes.
func (b *Backend) Volumes(ctx context.Context) (names []string, _ error) {
	if !b.used() {
		return nil, nil
	}
	s, err := b.find(ctx)
	if err != nil {
		return nil, err
	}
	var list struct{ Volumes []volume }
	// They are found by name, since Podman drops the labels of a volume that it makes for a mount.
	err = s.Do(ctx, "GET /volumes", nil, &list)
	for _, v := range list.Volumes {
		if name, ok := strings.CutPrefix(v.Name, s.volume("")); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, err
}

type volume struct {
	Name      string
	UsageData struct{ Size int64 }
}

// DeleteVolume first moves the files of each stopped machine that had the volume into a container without it.
func (b *Backend) DeleteVolume(ctx context.Context, name string) error {
	if names, err := b.Volumes(ctx); err != nil || !slices.Contains(names, name) {
		return err
	}
	s, err := b.find(ctx)
	if err != nil {
		return err
	}
	var holders []listed
	if err := s.Do(ctx, "GET /containers/json?all=1&filters="+url.QueryEscape(`{"volume":["`+s.volume(name)+`"]}`), nil, &holders); err != nil {
		return err
	}
	for _, c := range holders {
		id := c.Labels[machineLabel]
		if _, going := b.destroying.Load(id); going {
			_ = s.remove(ctx, c.name()) // This waits for it. If it stays, so does the volume.
		}
		m, err := b.machine(id)
		if err != nil || m.Container != c.name() || c.State == "running" || c.State == "paused" {
			continue
		}
		// With this host name, its next start gives it a container that fits its spec.
		if _, err := b.reshape(ctx, s, m, backend.Spec{ID: id, Name: "stopped-" + id}); err != nil {
			return err
		}
	}
	err = s.Do(ctx, "DELETE /volumes/"+s.volume(name), nil, nil)
	if action.Is(err, action.Exists) {
		return action.Errorf(action.Failed, "volume %s is held by a container", name).Then("stop the computer that has it, and try again")
	}
	return err
}

package docker

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// The agent lies in a volume that a home's machines mount read-only, since the engine
// may not see the host's files. It is written through a container that never runs.

func (s session) agentMount(readOnly bool) object {
	return object{"Type": "volume", "Source": s.name("agent"), "Target": path.Dir(link.AgentPath), "ReadOnly": readOnly,
		"VolumeOptions": object{"NoCopy": true, "Labels": map[string]string{homeLabel: s.home}}}
}

// GuestAgent returns the binary that suits the engine.
func (b *Backend) GuestAgent(ctx context.Context) (string, error) {
	s, err := b.find(ctx)
	if err != nil {
		return "", err
	}
	return backend.AgentFor(b.opts.Agent, "linux", s.Version.Arch)
}

// installAgent copies the agent into the engine, once for each process. Any image will
// do for the container, and none is needed while the home has a machine.
func (b *Backend) installAgent(ctx context.Context, s session, image string) error {
	b.installing.Lock()
	defer b.installing.Unlock()
	if b.installed == s.Client {
		return nil
	}
	file, err := backend.AgentFor(b.opts.Agent, "linux", s.Version.Arch)
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(file)
	if err != nil {
		return action.Errorf(action.NotReady, "the agent's binary is missing: %v", err).Then("run `cubicle up`")
	}
	if image == "" {
		machines, err := s.containers(ctx, machineLabel)
		if err != nil || len(machines) == 0 {
			return err
		}
		image = machines[0].ImageID
	}
	// Running machines need the file, so it is not left half written.
	ctx = context.WithoutCancel(ctx)
	helper := s.name("porter")
	_ = s.remove(ctx, helper) // A crash may have left it.
	err = s.Do(ctx, "POST /containers/create?name="+helper, object{"Image": image, "Entrypoint": []string{"/none"},
		"Labels": map[string]string{homeLabel: s.home}, "HostConfig": object{"NetworkMode": "none", "Mounts": []object{s.agentMount(false)}}}, nil)
	if err != nil {
		return err
	}
	err = s.Do(ctx, "PUT /containers/"+helper+"/archive?path="+path.Dir(link.AgentPath), tarOf(map[string][]byte{path.Base(link.AgentPath): binary}, 0o755), nil)
	if err = errors.Join(err, s.remove(ctx, helper)); err == nil {
		b.installed = s.Client
	}
	return err
}

// dropAgent removes the volume, which the engine refuses while any container has it.
func (b *Backend) dropAgent(ctx context.Context, s session) {
	b.installing.Lock()
	defer b.installing.Unlock()
	if len(names(b.machines)) > 0 {
		return
	}
	_ = s.remove(ctx, s.name("porter"))
	if err := s.Do(ctx, "DELETE /volumes/"+s.name("agent"), nil, nil); !action.Is(err, action.Exists) {
		b.installed = nil
	}
}

// tarOf packs files that root owns. Their time is fixed, so that a file that is written again does not look changed.
func tarOf(files map[string][]byte, mode int64) io.Reader {
	var packed bytes.Buffer
	out := tar.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		// A buffer takes every write.
		_ = out.WriteHeader(&tar.Header{Name: name, Mode: mode, Size: int64(len(files[name])), ModTime: time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)})
		_, _ = out.Write(files[name])
	}
	_ = out.Close()
	return &packed
}

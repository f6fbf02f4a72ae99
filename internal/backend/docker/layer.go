package docker

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// An engine's commit writes out holes and drops attributes. So where an engine says which folder
// holds a container's changes, that layer is copied as it is, by the agent's binary in a container of its own.

// errNoLayer says that the engine does not let its containers' layers be copied.
var errNoLayer = action.Errorf(action.Unsupported, "the engine does not show where it keeps a container's files").
	Then("go back to the overlay2 storage driver, with which the snapshot was made")

// blankImage has no files. What may copy a layer must not start from any that a guest wrote.
const blankImage = "localhost/cubicle-blank:1"

// layer returns the folder of a container's changes, as the source of a mount, or nil.
func (c container) layer() object {
	upper := c.GraphDriver.Data.UpperDir
	if !strings.Contains(c.GraphDriver.Name, "overlay") || !path.IsAbs(upper) {
		return nil
	}
	return object{"Type": "bind", "Source": upper}
}

// snapshotLayer is the volume of a snapshot's changes. The engine makes it when it is first mounted.
func (s session) snapshotLayer(id string) object {
	return object{"Type": "volume", "Source": s.name("snapshot-" + id),
		"VolumeOptions": object{"NoCopy": true, "Labels": map[string]string{homeLabel: s.home}}}
}

// files is what a container can be made from: an image, and a layer over it or nil.
type files struct {
	image string
	layer object
}

// fill gives a container that has never run a part of a layer, as [archive.TreeCopy.Part] names it.
func (b *Backend) fill(ctx context.Context, s session, id string, m machine, layer object, part string) error {
	if layer == nil {
		return nil
	}
	c, err := s.inspect(ctx, m)
	if err == nil {
		_, err = b.copyLayer(ctx, s, id, layer, c.layer(), part, nil)
	}
	return err
}

// copyLayer returns the room that the copy takes, once a whole one would outlast a power cut.
func (b *Backend) copyLayer(ctx context.Context, s session, id string, from, to object, part string, copied func()) (used int64, _ error) {
	if from == nil || to == nil {
		return 0, errNoLayer
	}
	from["Target"], from["ReadOnly"], to["Target"], to["ReadOnly"] = "/from", true, "/to", false
	err := b.tool(ctx, s, id, []object{from, to}, []string{"copy", "/from", "/to", part}, func(output io.Reader) error {
		if _, err := fmt.Fscanln(bufio.NewReader(output), &used); err == nil && copied != nil {
			copied()
		}
		return nil
	})
	return used, err
}

// tool runs [archive.Tool] on some mounts, for the machine or snapshot id.
func (b *Backend) tool(ctx context.Context, s session, id string, mounts []object, args []string, read func(io.Reader) error) error {
	if err := s.Do(ctx, "GET /images/"+blankImage+"/json", nil, nil); action.Is(err, action.NotFound) {
		if err := s.Follow(ctx, "POST /images/create?fromSrc=-&"+repoAndTag(blankImage), tarOf(map[string][]byte{"blank": nil}, 0o644), func(string) {}); err != nil {
			return err
		}
	}
	request := object{"Image": blankImage, "Entrypoint": []string{link.AgentPath}, "Cmd": append([]string{"guest", "disk"}, args...)}
	name, err := b.makePassing(ctx, s, "tool", id, request, object{
		"Mounts": append(mounts, s.agentMount(true)), "LogConfig": object{"Type": "none"}, "ReadonlyRootfs": true,
		// An overlay marks what was deleted with devices, and with attributes that only the engine's own root sees.
		"CapDrop": []string{"ALL"}, "CapAdd": []string{"CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "MKNOD", "SETFCAP", "SYS_ADMIN"},
		"UsernsMode": "host", "SecurityOpt": []string{"label=disable"},
	})
	if err != nil && strings.Contains(err.Error(), "bind") {
		return errNoLayer
	}
	if err != nil {
		return err
	}
	if err = b.installAgent(ctx, s, blankImage); err == nil {
		err = s.runOnce(ctx, name, read)
	}
	return cmp.Or(err, s.remove(context.WithoutCancel(ctx), name))
}

// runOnce starts a container, hands its output to read, and waits for its end.
func (s session) runOnce(ctx context.Context, name string, read func(io.Reader) error) error {
	container := "/containers/" + name
	return s.Stream(ctx, "POST "+container+"/attach?stream=1&stdout=1&stderr=1", nil, func(stream io.Reader) error {
		if err := s.Do(context.WithoutCancel(ctx), "POST "+container+"/start", nil, nil); err != nil {
			return err
		}
		var said bytes.Buffer
		output := engine.Unframe(stream, &said)
		unread := read(output)
		if unread == nil {
			_, unread = io.Copy(io.Discard, output)
		}
		var ended struct{ StatusCode int }
		if unread == nil {
			unread = s.Do(ctx, "POST "+container+"/wait", nil, &ended)
		}
		if ctx.Err() == nil && (ended.StatusCode != 0 || unread != nil && said.Len() > 0) {
			return action.Errorf(action.Failed, "failed on the disk's files, with status %d: %.1000s", ended.StatusCode, bytes.TrimSpace(said.Bytes())).
				Then("run `cubicle doctor`")
		}
		return cmp.Or(ctx.Err(), unread)
	})
}

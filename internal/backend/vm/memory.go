//go:build unix

package vm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net"
	"os"

	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// memoryRecord describes a memory file, which is QEMU's migration stream. The stream goes
// through a socket, which every release of QEMU takes, and is summed on its way.
type memoryRecord struct {
	Version  int      `json:"version"`
	Hardware hardware `json:"hardware"`
	// QEMU is the release that wrote it.
	QEMU   string `json:"qemu"`
	CRC32C uint32 `json:"crc32c"`
}

// copySummed returns the checksum of what it copied.
func copySummed(to io.Writer, from io.Reader) (uint32, error) {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	_, err := io.CopyBuffer(io.MultiWriter(sum, to), struct{ io.Reader }{from}, make([]byte, 256<<10))
	return sum.Sum32(), err
}

// dump writes the memory of a held machine beside its disk, unless it is there.
func (m *machine) dump(ctx context.Context, h hardware) (err error) {
	d := m.disk()
	if d.hasMemory() {
		return nil
	}
	mon, err := m.openQMP(ctx)
	if err != nil {
		return err
	}
	defer mon.close()
	_, _ = os.Remove(m.path(memorySocket)), os.Remove(d.path(memoryFile))
	listener, err := atSocket(m, memorySocket, net.Listen)
	if err != nil {
		return err
	}
	listener.(*net.UnixListener).SetUnlinkOnClose(false)
	defer listener.Close()
	file, err := os.OpenFile(d.path(memoryFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() {
		if err = errors.Join(err, file.Close()); err != nil {
			err = errors.Join(cmp.Or(ctx.Err(), err), d.forgetMemory())
		}
	}()
	var version struct {
		QEMU struct{ Major, Minor, Micro int }
	}
	err = errors.Join(mon.do("stop", nil, nil), mon.do("query-version", nil, &version),
		mon.do("migrate-set-parameters", map[string]any{"max-bandwidth": int64(1) << 40}, nil),
		mon.do("migrate", map[string]any{"uri": "unix:" + memorySocket}, nil))
	if err != nil {
		return err
	}
	record := memoryRecord{Version: formatVersion, Hardware: h, QEMU: fmt.Sprintf("%d.%d.%d", version.QEMU.Major, version.QEMU.Minor, version.QEMU.Micro)}
	received := make(chan error, 1)
	go func() {
		stream, err := listener.Accept()
		if err == nil {
			record.CRC32C, err = copySummed(file, stream)
			_ = stream.Close()
		}
		received <- err
	}()
	if err := mon.awaitMigration(ctx); err != nil {
		select {
		case cause := <-received: // A full disk shows only here.
			return cmp.Or(cause, err)
		default:
			return err
		}
	}
	if err := <-received; err != nil {
		return err
	}
	return atomicfile.WriteJSONUnsynced(d.path(memoryRecordFile), record)
}

func (mon *qmp) awaitMigration(ctx context.Context) error {
	return poll.Until(ctx, pollInterval, func() (bool, error) {
		var progress struct {
			Status string
			Error  string `json:"error-desc"`
		}
		err := mon.do("query-migrate", nil, &progress)
		if progress.Status == "failed" || progress.Status == "cancelled" {
			err = fmt.Errorf("QEMU's copy of the memory %s: %s", progress.Status, progress.Error)
		}
		return progress.Status == "completed", err
	})
}

// stateAfter waits until QEMU has left a run state, and returns the next.
func (mon *qmp) stateAfter(ctx context.Context, passing string) (string, error) {
	var state struct{ Status string }
	err := poll.Until(ctx, pollInterval, func() (bool, error) {
		err := mon.do("query-status", nil, &state)
		return state.Status != passing, err
	})
	return state.Status, err
}

// fits returns the hardware of a disk's memory, or why this host cannot load it into a machine of that shape.
func (d disk) fits(host Host, want shape) (memoryRecord, error) {
	var r memoryRecord
	switch err := atomicfile.ReadJSON(d.path(memoryRecordFile), &r); {
	case err != nil:
		return r, fmt.Errorf("its record cannot be read: %w", err)
	case r.Version > formatVersion:
		return r, errors.New("a newer Cubicle saved it")
	case r.Hardware.shape != want:
		return r, errors.New("the computer's size, screen or process limit has changed")
	case r.Hardware.Accelerator == emulation: // Any host can emulate.
	case r.Hardware.Accelerator != host.Accelerator:
		return r, fmt.Errorf("it was saved under %s, and this host has %s", r.Hardware.Accelerator, host.Accelerator)
	case r.Hardware.HostCPU != host.HostCPU:
		return r, fmt.Errorf("it was saved on the CPU %s, and this host has %s", r.Hardware.HostCPU, host.HostCPU)
	}
	return r, nil
}

// load starts a QEMU with the disk's memory, and leaves it paused.
func (m *machine) load(ctx context.Context, host Host, image string, r memoryRecord) error {
	file, err := os.Open(m.disk().path(memoryFile))
	if err != nil {
		return err
	}
	defer file.Close()
	mon, err := m.launch(ctx, host.QEMU, r.Hardware, image, "-S", "-incoming", "defer")
	if err == nil {
		defer mon.close()
		err = mon.do("migrate-incoming", map[string]any{"uri": "unix:" + memorySocket}, nil)
	}
	if err != nil {
		return fmt.Errorf("it needs the machine type %s and the CPU %s of QEMU %s: %w", r.Hardware.Machine, r.Hardware.CPU, r.QEMU, err)
	}
	stream, done, err := m.connect(ctx, memorySocket)
	if err != nil {
		return err
	}
	defer done()
	_ = stream.(*net.UnixConn).SetWriteBuffer(4 << 20)
	sum, err := copySummed(stream, file)
	if err == nil && sum != r.CRC32C {
		return errors.New("its file is damaged")
	}
	if err == nil {
		_, err = mon.stateAfter(ctx, "inmigrate")
	}
	if err != nil {
		return m.complaint(err)
	}
	return nil
}

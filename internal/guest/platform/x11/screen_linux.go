package x11

import (
	"image"
	"sync"

	"github.com/jezek/xgb/shm"
	"github.com/jezek/xgb/xproto"
	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// segment is memory that the server draws the screen into.
type segment struct {
	mu  sync.Mutex
	id  shm.Seg
	pix []byte
	// apart says that the server shares no memory with us, as over a network.
	apart bool
}

// Bounds implements [desktop.Screen].
func (d *Display) Bounds() image.Rectangle { return *d.bounds.Load() }

// Capture implements [desktop.Screen].
func (d *Display) Capture(use func(picture.Frame)) error {
	d.screen.mu.Lock()
	defer d.screen.mu.Unlock()
	bounds := d.Bounds()
	if size := 4 * bounds.Dx() * bounds.Dy(); !d.screen.apart && len(d.screen.pix) < size {
		d.screen.apart = d.share(size) != nil
	}
	pix := d.pixels(uint16(bounds.Dx()), uint16(bounds.Dy()))
	if len(pix) < 4*bounds.Dx()*bounds.Dy() {
		return errLost
	}
	if err := d.drain(); err != nil {
		return err
	}
	use(picture.Frame{Pix: pix, Stride: 4 * bounds.Dx(), Rect: bounds})
	return nil
}

// pixels returns nil if the server does not give them.
func (d *Display) pixels(width, height uint16) []byte {
	const allPlanes = 0xffffffff
	if d.screen.apart {
		if reply, _ := xproto.GetImage(d.conn, xproto.ImageFormatZPixmap, xproto.Drawable(d.root), 0, 0, width, height, allPlanes).Reply(); reply != nil {
			return reply.Data
		}
	} else if reply, _ := shm.GetImage(d.conn, xproto.Drawable(d.root), 0, 0, width, height,
		allPlanes, xproto.ImageFormatZPixmap, d.screen.id, 0).Reply(); reply != nil {
		return d.screen.pix
	}
	return nil
}

func (d *Display) share(size int) error {
	s := &d.screen
	if s.pix != nil {
		shm.Detach(d.conn, s.id)
		_ = unix.SysvShmDetach(s.pix)
		s.pix = nil
	}
	id, err := unix.SysvShmGet(unix.IPC_PRIVATE, size, unix.IPC_CREAT|0o600)
	if err != nil {
		return err
	}
	// The memory then lasts only as long as someone has it attached.
	defer func() { _, _ = unix.SysvShmCtl(id, unix.IPC_RMID, nil) }()
	if s.id, err = shm.NewSegId(d.conn); err != nil {
		return err
	}
	if err := shm.AttachChecked(d.conn, s.id, uint32(id), false).Check(); err != nil {
		return err
	}
	s.pix, err = unix.SysvShmAttach(id, 0, unix.SHM_RDONLY)
	return err
}

package rfb

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// The messages of a server, beside continuousUpdates and fence.
const (
	framebufferUpdate = 0
	bell              = 2
	serverCutText     = 3
)

// CopyScreen copies what a server sends to a [Client] without input, but for the clipboard.
func CopyScreen(to io.Writer, from io.Reader) error {
	s := &server{w: bufio.NewWriterSize(to, 64<<10)}
	s.r = bufio.NewReaderSize(flushFirst{from, s.w}, 64<<10)
	s.greeting()
	for s.err == nil {
		s.message()
	}
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// flushFirst sends on what has been read before it waits for more.
type flushFirst struct {
	r io.Reader
	w *bufio.Writer
}

func (f flushFirst) Read(p []byte) (int, error) {
	if err := f.w.Flush(); err != nil {
		return 0, err
	}
	return f.r.Read(p)
}

// server keeps its first error. After that, reads give zeros.
type server struct {
	r   *bufio.Reader
	w   *bufio.Writer
	err error
}

func (s *server) fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
}

// pass copies a few bytes, and returns them.
func (s *server) pass(n int) []byte {
	field := make([]byte, n)
	if s.err == nil {
		_, s.err = io.ReadFull(s.r, field)
	}
	if s.err == nil {
		_, s.err = s.w.Write(field)
	}
	return field
}

func (s *server) copy(n int64) { s.move(s.w, n) }

func (s *server) move(to io.Writer, n int64) {
	for n > 0 && s.err == nil {
		if _, s.err = s.r.Peek(1); s.err != nil {
			return
		}
		part, _ := s.r.Peek(int(min(n, int64(s.r.Buffered()))))
		_, s.err = to.Write(part)
		_, _ = s.r.Discard(len(part)) // These bytes are in the buffer.
		n -= int64(len(part))
	}
}

// counted copies a length of four bytes, and that many bytes.
func (s *server) counted() { s.copy(int64(be.Uint32(s.pass(4)))) }

func (s *server) greeting() {
	s.pass(len(version))
	s.copy(int64(s.pass(1)[0]))
	if be.Uint32(s.pass(4)) != 0 {
		s.fail("the screen's server asks for authentication")
	}
	if !isFullColour(s.pass(20)[4:]) {
		s.fail("the screen does not have 32 bits a pixel")
	}
	s.counted()
}

func (s *server) message() {
	var kind []byte
	if kind, s.err = s.r.Peek(1); s.err != nil {
		return
	}
	switch kind[0] {
	case framebufferUpdate:
		for n := be.Uint16(s.pass(4)[2:]); n > 0 && s.err == nil && s.rectangle(); n-- {
		}
	case bell, continuousUpdates:
		s.pass(1)
	case fence:
		s.copy(int64(s.pass(9)[8]))
	case serverCutText:
		var head [8]byte
		_, s.err = io.ReadFull(s.r, head[:])
		size := int64(int32(be.Uint32(head[4:])))
		s.move(io.Discard, max(size, -size))
	default:
		s.fail("the screen's server sent a message of type %d", kind[0])
	}
}

// rectangle copies one, and reports whether more may follow.
func (s *server) rectangle() bool {
	head := s.pass(12)
	width, height := int64(be.Uint16(head[4:])), int64(be.Uint16(head[6:]))
	switch encoding := int32(be.Uint32(head[8:])); encoding {
	case encRaw:
		s.copy(4 * width * height)
	case encCopyRect:
		s.pass(4)
	case encTight:
		s.tight(width, height)
	case encZRLE, encDesktopName:
		s.counted()
	case encCursor:
		s.copy((4*width + (width+7)/8) * height)
	case encExtendedDesktopSize:
		s.copy(16 * int64(s.pass(4)[0]))
	case encDesktopSize:
	case encLastRect:
		return false
	default:
		s.fail("the screen's server used the encoding %d", encoding)
	}
	return true
}

func (s *server) tight(width, height int64) {
	const fill, jpeg, hasFilter, palette, smallestPacked = 8, 9, 4, 1, 12
	size := 3 * width * height
	switch method := s.pass(1)[0] >> 4; {
	case method == fill:
		s.pass(3)
		return
	case method == jpeg:
		size = smallestPacked
	case method > jpeg:
		s.fail("the screen's server used the Tight method %d", method)
	case method&hasFilter != 0 && s.pass(1)[0] == palette:
		colours := int64(s.pass(1)[0]) + 1
		s.copy(3 * colours)
		if colours == 2 {
			width = (width + 7) / 8
		}
		size = width * height
	}
	if size >= smallestPacked {
		size = s.compactLength()
	}
	s.copy(size)
}

func (s *server) compactLength() (n int64) {
	for shift := 0; ; shift += 7 {
		b := int64(s.pass(1)[0])
		if shift == 14 || b < 0x80 {
			return n | b<<shift
		}
		n |= b & 0x7f << shift
	}
}

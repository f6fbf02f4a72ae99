package x11

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/jezek/xgb"
)

// recording is a connection on which the RECORD extension sends what it records. That comes as
// endless replies to one request, which the library cannot take, so this speaks the protocol itself.
type recording struct{ net.Conn }

// What a part of a recording holds.
const (
	recordedEvents   = 0
	recordedRequests = 1
	recordingStarted = 4
)

// openRecording connects to a display of this machine, and enables a context. It returns once that records.
func openRecording(ctx context.Context, display int, opcode byte, recordContext uint32) (_ recording, err error) {
	var dialer net.Dialer
	socket := "/tmp/.X11-unix/X" + strconv.Itoa(display)
	conn, err := dialer.DialContext(ctx, "unix", socket)
	if err != nil {
		if conn, err = dialer.DialContext(ctx, "unix", "@"+socket); err != nil {
			return recording{}, err
		}
	}
	defer func() {
		if err != nil {
			_ = conn.Close()
		}
	}()
	_ = conn.SetDeadline(time.Now().Add(10 * time.Second))
	scheme, cookie := authority(display)
	hello := make([]byte, 12+xgb.Pad(len(scheme))+xgb.Pad(len(cookie)))
	hello[0], hello[2] = 'l', 11
	xgb.Put16(hello[6:], uint16(len(scheme)))
	xgb.Put16(hello[8:], uint16(len(cookie)))
	copy(hello[12:], scheme)
	copy(hello[12+xgb.Pad(len(scheme)):], cookie)
	enable := binary.LittleEndian.AppendUint32([]byte{opcode, 5, 2, 0}, recordContext)
	if _, err := conn.Write(hello); err != nil {
		return recording{}, err
	}
	head := make([]byte, 8)
	if _, err := io.ReadFull(conn, head); err != nil || head[0] != 1 {
		return recording{}, cmp.Or(err, errors.New("the X server refuses a second connection"))
	}
	if _, err := io.CopyN(io.Discard, conn, 4*int64(xgb.Get16(head[6:]))); err != nil {
		return recording{}, err
	}
	if _, err := conn.Write(enable); err != nil {
		return recording{}, err
	}
	r := recording{conn}
	if category, _, err := r.next(); err != nil || category != recordingStarted {
		return recording{}, cmp.Or(err, errors.New("the X server does not start recording"))
	}
	return r, conn.SetDeadline(time.Time{})
}

// next returns the next part.
func (r recording) next() (category byte, data []byte, _ error) {
	for head := make([]byte, 32); ; {
		if _, err := io.ReadFull(r, head); err != nil {
			return 0, nil, err
		}
		switch head[0] {
		case 0:
			return 0, nil, fmt.Errorf("the X server answers with error %d", head[1])
		case 1:
			data = make([]byte, 4*xgb.Get32(head[4:]))
			_, err := io.ReadFull(r, data)
			return head[1], data, err
		}
	}
}

// authority finds a display's cookie where X clients do. A server that asks for none needs none.
func authority(display int) (scheme, cookie []byte) {
	const familyLocal, familyAny = 256, 65535
	data, _ := os.ReadFile(cmp.Or(os.Getenv("XAUTHORITY"), filepath.Join(os.Getenv("HOME"), ".Xauthority")))
	host, _ := os.Hostname()
	file := bytes.NewBuffer(data)
	number := func() int { return int(binary.BigEndian.Uint16(append(bytes.Clone(file.Next(2)), 0, 0))) }
	for file.Len() > 0 {
		family := number()
		address, of := string(file.Next(number())), string(file.Next(number()))
		scheme, cookie = file.Next(number()), file.Next(number())
		if (family == familyAny || family == familyLocal && address == host) && (of == "" || of == strconv.Itoa(display)) {
			return scheme, cookie
		}
	}
	return nil, nil
}

package link

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

type writeLog struct {
	io.ReadCloser
	writes [][]byte
	err    error
}

func (l *writeLog) Write(p []byte) (int, error) {
	l.writes = append(l.writes, slices.Clone(p))
	return len(p), l.err
}

func muxHeader(kind, flags byte, length int) []byte {
	return binary.BigEndian.AppendUint32([]byte{0, kind, 0, flags, 0, 0, 0, 1}, uint32(length))
}

func TestWireJoinsWritesAndHoldsNoData(t *testing.T) {
	const finish = 4
	opening, acknowledge := muxHeader(muxWindowUpdate, muxOpening, 9), muxHeader(muxWindowUpdate, muxAcknowledge, 9)
	head := func(body []byte) []byte { return muxHeader(muxData, 0, len(body)) }
	call, long := []byte("a call"), noise(joinBytes+1)
	for name, c := range map[string]struct {
		sent         [][]byte
		atOnce, late int
	}{
		"a call":                     {[][]byte{opening, head(call), call}, 1, 0},
		"a long answer":              {[][]byte{acknowledge, head(long), long}, 2, 0},
		"an answer that is slow":     {[][]byte{acknowledge}, 0, 1},
		"a cancellation":             {[][]byte{acknowledge, muxHeader(muxWindowUpdate, finish, 0)}, 1, 0},
		"room for more":              {[][]byte{muxHeader(muxWindowUpdate, 0, 9)}, 1, 0},
		"a body just like a header":  {[][]byte{head(opening), opening}, 1, 0},
		"an opening after some data": {[][]byte{head(call), call, opening}, 1, 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			log := &writeLog{}
			w := newWire(log)
			for _, p := range c.sent {
				if n, err := w.Write(p); n != len(p) || err != nil {
					t.Fatalf("%s: wrote %d of %d: %v", name, n, len(p), err)
				}
			}
			w.mu.Lock() // The late write takes it too.
			atOnce := len(log.writes)
			w.mu.Unlock()
			time.Sleep(afterthought)
			synctest.Wait()
			if late := len(log.writes) - atOnce; atOnce != c.atOnce || late != c.late || !bytes.Equal(slices.Concat(log.writes...), slices.Concat(c.sent...)) {
				t.Errorf("%s: %d writes at once and %d later, want %d and %d of the same bytes", name, atOnce, late, c.atOnce, c.late)
			}
		})
	}
}

func TestWireReportsALateFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWire(&writeLog{err: io.ErrClosedPipe})
		opening := muxHeader(muxWindowUpdate, muxOpening, 9)
		w.Write(opening)
		time.Sleep(2 * afterthought)
		if _, err := w.Write(opening); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("the next write gave %v", err)
		}
	})
}

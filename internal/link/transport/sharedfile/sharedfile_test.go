package sharedfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newBox(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "box")
	must(t, Make(dir))
	return dir
}

func pair(t *testing.T, host, guest *End) (conns [2]net.Conn) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var errs [2]error
	var both sync.WaitGroup
	for i, end := range []*End{host, guest} {
		t.Cleanup(end.Close)
		both.Go(func() { conns[i], errs[i] = end.Connect(ctx) })
	}
	both.Wait()
	must(t, errors.Join(errs[:]...))
	for _, c := range conns {
		c.SetDeadline(time.Now().Add(time.Minute))
	}
	return conns
}

func noise(r *rand.Rand, n int) []byte {
	data := make([]byte, n)
	rand.NewChaCha8([32]byte{byte(r.Uint32()), byte(r.Uint32())}).Read(data)
	return data
}

func someSize(r *rand.Rand) int {
	return max(0, []int{0, 1, block, chunkSize, ringSize, 2*ringSize + r.IntN(ringSize)}[r.IntN(6)]+r.IntN(3)-1)
}

// Connections follow one another in one folder. Each carries bytes both ways at once, cut at random, and ends with a
// last word that must arrive although its sender has hung up. Between them, either end may be replaced, and leave rubbish.
func TestStreamsArriveWholeAndApart(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r, dir := rand.New(rand.NewPCG(seed, 0)), newBox(t)
			ends := [2]*End{Host(dir), Guest(dir)}
			for range 6 {
				conns := pair(t, ends[0], ends[1])
				var all sync.WaitGroup
				for i, c := range conns {
					data, cuts := noise(r, someSize(r)), rand.New(rand.NewPCG(r.Uint64(), 0))
					all.Go(func() {
						for rest := data; len(rest) > 0; {
							n, err := c.Write(rest[:min(len(rest), 1+cuts.IntN(1<<cuts.IntN(20)))])
							rest = rest[n:]
							if err != nil {
								t.Error(err)
								return
							}
						}
					})
					all.Go(func() {
						got := make([]byte, len(data))
						if _, err := io.ReadFull(conns[1-i], got); err != nil || !bytes.Equal(got, data) {
							t.Errorf("%d bytes from end %d arrived changed (%v)", len(data), i, err)
						}
					})
				}
				all.Wait()
				leaver, last := r.IntN(2), noise(r, someSize(r))
				all.Go(func() {
					conns[leaver].Write(last)
					ends[leaver].Close()
				})
				if got, err := io.ReadAll(conns[1-leaver]); err != nil || !bytes.Equal(got, last) {
					t.Fatalf("%d of the last %d bytes arrived (%v)", len(got), len(last), err)
				}
				all.Wait()
				if r.IntN(2) == 0 {
					ends[leaver] = [2]*End{Host(dir), Guest(dir)}[leaver]
					file, err := os.OpenFile(filepath.Join(dir, [2]string{hostFile, guestFile}[leaver]), os.O_WRONLY, 0)
					must(t, err)
					_, err = file.Write(noise(r, r.IntN(fileSize)))
					must(t, errors.Join(err, file.Close()))
				}
			}
		})
	}
}

// bare connects one end with no pump, so that the test writes its head, or lets it die without a word.
func bare(t *testing.T, end, other *End) (*files, head, net.Conn) {
	t.Helper()
	f, err := openFiles(end.dir, end.host)
	must(t, err)
	t.Cleanup(func() { f.close() })
	met := make(chan head)
	go func() {
		own, _ := end.meet(t.Context(), f)
		met <- own
	}()
	c, err := other.Connect(t.Context())
	must(t, err)
	t.Cleanup(other.Close)
	c.SetDeadline(time.Now().Add(time.Minute))
	return f, <-met, c
}

func TestAnEndThatDiedIsReplaced(t *testing.T) {
	for dead, name := range []string{"host", "guest"} {
		t.Run(name, func(t *testing.T) {
			dir := newBox(t)
			ends := [2]*End{Host(dir), Guest(dir)}
			_, _, c := bare(t, ends[dead], ends[1-dead])
			go func() {
				c.Write([]byte("for the dead"))
				io.Copy(io.Discard, c)
				if c, err := ends[1-dead].Connect(t.Context()); err == nil {
					c.Write([]byte("for the living"))
					c.Close()
				}
			}()
			next, err := ends[dead].Connect(t.Context())
			must(t, err)
			defer ends[dead].Close()
			if got, err := io.ReadAll(next); string(got) != "for the living" || err != nil {
				t.Errorf("got %q (%v)", got, err)
			}
		})
	}
}

func TestAGuestThatMisbehavesLosesItsLink(t *testing.T) {
	for name, c := range map[string]struct {
		harm func(*files, head)
		want string
	}{
		"silence":                 {func(*files, head) {}, "silent"},
		"more than a ring":        {func(f *files, h head) { h.Sent = ringSize + 1; f.writeHead(h) }, "cannot be true"},
		"the highest count":       {func(f *files, h head) { h.Sent = math.MaxUint64; f.writeHead(h) }, "cannot be true"},
		"taking what was not put": {func(f *files, h head) { h.Taken = 1; f.writeHead(h) }, "cannot be true"},
		"a file cut short":        {func(f *files, _ head) { f.own.Truncate(0) }, "cannot be read"},
	} {
		t.Run(name, func(t *testing.T) {
			host := Host(newBox(t))
			if name == "silence" {
				host.beat = time.Millisecond
			}
			f, own, conn := bare(t, Guest(host.dir), host)
			c.harm(f, own)
			if got, err := io.ReadAll(conn); len(got) > 0 || err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %d bytes and %v, want %q", len(got), err, c.want)
			}
		})
	}
}

func TestAWriterWaitsForItsReader(t *testing.T) {
	dir := newBox(t)
	conns := pair(t, Host(dir), Guest(dir))
	conns[1].SetWriteDeadline(time.Now().Add(200 * time.Millisecond))
	n, err := conns[1].Write(make([]byte, 16*ringSize))
	if !errors.Is(err, os.ErrDeadlineExceeded) || n > 4*ringSize {
		t.Errorf("%d bytes were taken unread (%v)", n, err)
	}
	conns[0].Close()
}

func TestTheHostFollowsNoLinkAndKeepsNoLitter(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("making a link needs a privilege")
	}
	outside := newBox(t)
	for _, name := range []string{hostFile, guestFile, "."} {
		dir := newBox(t)
		must(t, os.RemoveAll(filepath.Join(dir, name)))
		must(t, os.Symlink(filepath.Join(outside, name), filepath.Join(dir, name)))
		if _, err := Host(dir).Connect(t.Context()); err == nil || !strings.Contains(err.Error(), "no plain") {
			t.Errorf("with a link as %s: %v", name, err)
		}
	}
	dir := newBox(t)
	must(t, errors.Join(os.Symlink(outside, filepath.Join(dir, "link")), os.MkdirAll(filepath.Join(dir, "a", "b"), 0o700),
		os.Truncate(filepath.Join(dir, guestFile), 1<<30)))
	pair(t, Host(dir), Guest(dir))
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		left, _ := os.ReadDir(dir)
		if info, _ := os.Stat(filepath.Join(dir, guestFile)); len(left) == 2 && info.Size() == fileSize {
			break
		} else if time.Now().After(deadline) {
			t.Fatalf("the folder still has %v, and %d bytes from the guest", left, info.Size())
		}
	}
	if kept, err := os.ReadFile(filepath.Join(outside, hostFile)); !bytes.Equal(kept, make([]byte, fileSize)) {
		t.Errorf("a file behind a link was changed (%v)", err)
	}
}

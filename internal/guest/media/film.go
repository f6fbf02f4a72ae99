// Package media records a desktop's picture and sound.
package media

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	framesPerSecond = 10
	// longestFilm ends one that was forgotten.
	longestFilm = 2 * time.Hour
)

// Camera copies the screen into a frame, and returns where the pointer is.
type Camera func(into *picture.Frame) (image.Point, error)

// Film answers [link.Film]. However the call ends, the file is whole.
func Film(ctx context.Context, call *action.Call, path string, camera Camera) (*action.Done, error) {
	if _, err := exec.LookPath("vpxenc"); err != nil {
		return nil, action.Errorf(action.Unsupported, "this computer has no video encoder").Then("install the package vpx-tools, or launch a new computer")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o644)
	if errors.Is(err, os.ErrExist) {
		return nil, action.Errorf(action.Exists, "%s exists", action.Quote(path)).Then("give another path, or delete it")
	} else if err != nil {
		return nil, err
	}
	_ = file.Close()
	var said bytes.Buffer
	encoder := exec.CommandContext(context.WithoutCancel(ctx), "nice", "vpxenc", "--quiet", "--codec=vp9", "--color-space=bt601",
		"--lag-in-frames=0", "--rt", "--passes=1", "--cpu-used=8", "--threads=1",
		"--tune-content=screen", "--static-thresh=100", "--target-bitrate=1500", "--max-q=32", "--kf-max-dist=100", "--webm", "--output="+path, "-")
	encoder.Stderr = &said
	frames, err := encoder.StdinPipe()
	if err == nil {
		err = encoder.Start()
	}
	if err != nil {
		return nil, err
	}
	call.Report("recording", 0)
	count, err := shoot(ctx, call.Streams.In, frames, camera)
	if err := errors.Join(err, frames.Close(), encoder.Wait()); err != nil {
		return nil, action.Errorf(action.Failed, "the video broke off: %v %s", err, action.Shorten(said.String(), 300)).Then("check the disk's free space")
	}
	return action.Donef("Recorded %.1f s to %s.", float64(count)/framesPerSecond, path), nil
}

// shoot writes a YUV4MPEG stream until the orders end, and returns how many frames it has.
func shoot(ctx context.Context, orders io.Reader, out io.Writer, camera Camera) (count int, _ error) {
	ctx, stop := context.WithTimeout(ctx, longestFilm)
	defer stop()
	var paused atomic.Bool
	go func() {
		defer stop()
		for order := make([]byte, 1); ; paused.Store(order[0] == link.FilmPause) {
			if _, err := io.ReadFull(orders, order); err != nil {
				return
			}
		}
	}()
	const interval = time.Second / framesPerSecond
	var frame picture.Frame
	var planes *image.YCbCr
	var last uint64
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for due, final := time.Now(), false; !final; {
		final = ctx.Err() != nil
		if paused.Load() {
			due = time.Now()
		} else {
			pointer, err := camera(&frame)
			if err != nil {
				return count, err
			}
			if planes == nil {
				planes = image.NewYCbCr(frame.Rect, image.YCbCrSubsampleRatio420)
				if _, err := fmt.Fprintf(out, "YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg\n", frame.Rect.Dx(), frame.Rect.Dy(), framesPerSecond); err != nil {
					return count, err
				}
			}
			drawPointer(frame, pointer)
			if frame.Hash() != last {
				last = frame.Hash()
				convert(planes, frame)
			}
			// A frame is repeated for those that were missed, up to a second's worth, so that the film keeps time.
			if late := time.Now().Add(-time.Second); due.Before(late) {
				due = late
			}
			if final { // A player stops at the start of the last frame, so the last picture is held.
				due = time.Now().Add(-time.Second / 2)
			}
			for now := time.Now(); ; {
				for _, part := range [][]byte{[]byte("FRAME\n"), planes.Y, planes.Cb, planes.Cr} {
					if _, err := out.Write(part); err != nil {
						return count, err
					}
				}
				if count, due = count+1, due.Add(interval); due.After(now) {
					break
				}
			}
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
	return count, nil
}

// convert fills in the planes, in the range that players expect of video.
func convert(planes *image.YCbCr, frame picture.Frame) {
	area := planes.Rect.Intersect(frame.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := frame.Row(y)
		for x := range area.Dx() {
			luma, cb, cr := color.RGBToYCbCr(row[4*x+2], row[4*x+1], row[4*x])
			planes.Y[y*planes.YStride+x] = uint8(16 + int(luma)*219/255)
			if (x|y)&1 == 0 {
				at := y/2*planes.CStride + x/2
				planes.Cb[at], planes.Cr[at] = uint8(16+int(cb)*224/255), uint8(16+int(cr)*224/255)
			}
		}
	}
}

// drawPointer draws an arrowhead, since a capture has no pointer in it.
func drawPointer(frame picture.Frame, at image.Point) {
	const height = 17
	for dy := range height {
		width := min(dy, (height-1-dy)*11/5)
		for dx := range width + 1 {
			p := at.Add(image.Pt(dx, dy))
			if !p.In(frame.Rect) {
				continue
			}
			shade := byte(0)
			if dx == 0 || dx >= width-dy/12 {
				shade = 255
			}
			copy(frame.Row(p.Y)[4*(p.X-frame.Rect.Min.X):], []byte{shade, shade, shade})
		}
	}
}

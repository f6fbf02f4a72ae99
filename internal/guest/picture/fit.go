package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	_ "image/gif" // Formats that FromFile shows.
	"image/jpeg"
	_ "image/png"
	"io"
	"math"

	_ "golang.org/x/image/bmp"
	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp"

	"github.com/cubicle-computer/cubicle/action"
)

// What MCP clients and model APIs take. In base64, maxBytes stays under 1 MB.
const (
	maxSide   = 2000
	maxBytes  = 720_000
	maxPixels = 50_000_000
)

// Options say how to encode. The zero value is a PNG at full size.
type Options struct {
	Scale   float64
	JPEG    bool
	Quality int
}

// Image encodes a frame. If the result would be too large for a model, it turns to JPEG and then shrinks.
func (e *Encoder) Image(f Frame, o Options) *action.Image {
	size := f.Rect.Size()
	scale := min(cmp.Or(o.Scale, 1), maxSide/float64(max(size.X, size.Y)))
	for {
		scaled := f
		if to := image.Pt(max(1, int(math.Round(float64(size.X)*scale))), max(1, int(math.Round(float64(size.Y)*scale)))); to != size {
			scaled = Resize(f, to)
		}
		out := &action.Image{MIME: "image/png", Width: scaled.Rect.Dx(), Height: scaled.Rect.Dy()}
		if o.JPEG {
			var data bytes.Buffer
			_ = jpeg.Encode(&data, scaled.RGBA(), &jpeg.Options{Quality: cmp.Or(o.Quality, 75)}) // The size is within JPEG's limit.
			out.MIME, out.Data = "image/jpeg", data.Bytes()
		} else {
			out.Data = e.PNG(scaled)
		}
		if len(out.Data) <= maxBytes {
			return out
		}
		if o.JPEG {
			scale *= 0.8
		}
		o.JPEG = true
	}
}

// Resize scales a frame to size.
func Resize(f Frame, size image.Point) Frame {
	out := image.NewRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(out, out.Rect, f.RGBA(), image.Rectangle{Max: f.Rect.Size()}, draw.Src, nil)
	return FrameOf(out)
}

// FromFile returns the picture in a file, with a line about it, or nil if the file holds none.
func FromFile(file io.ReaderAt, size int64, limit int) (*action.Image, string, error) {
	config, format, err := image.DecodeConfig(io.NewSectionReader(file, 0, size))
	if err != nil || config.Width < 1 || config.Height < 1 {
		return nil, "", nil //nolint:nilerr // It is some other kind of file.
	}
	about := fmt.Sprintf("A %s image of %dx%d", format, config.Width, config.Height)
	if size > int64(limit) || config.Width*config.Height > maxPixels {
		return nil, "", action.Errorf(action.LimitExceeded, "%s is over the limit of %d bytes (file_bytes) or %d pixels", about, limit, maxPixels).
			Then("shrink it with exec")
	}
	data, err := io.ReadAll(io.NewSectionReader(file, 0, size))
	if err != nil {
		return nil, "", err
	}
	// A model API refuses a whole conversation over one damaged image, so each is decoded.
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, "", action.Errorf(action.Failed, "%s cannot be decoded: %v", about, err).Then("write it again, or use encoding=base64")
	}
	if (format == "png" || format == "jpeg") && len(data) <= maxBytes && max(config.Width, config.Height) <= maxSide {
		return &action.Image{MIME: "image/" + format, Width: config.Width, Height: config.Height, Data: data}, about + ".", nil
	}
	flat := image.NewRGBA(img.Bounds())
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, flat.Rect.Min, draw.Over)
	out := new(Encoder).Image(FrameOf(flat), Options{JPEG: format == "jpeg"})
	return out, fmt.Sprintf("%s, shown at %dx%d.", about, out.Width, out.Height), nil
}

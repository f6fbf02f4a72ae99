package image

import (
	"archive/tar"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/partial"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"github.com/klauspost/compress/gzip"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// Push sends a built image as its template's latest, and returns its reference by digest.
// The agent's binary is a layer of its own, so a new release costs only that.
func (r Repository) Push(ctx context.Context, cache Cache, id ID, agent string, progress func(stage string, done float64)) (string, error) {
	root, err := rootLayer(ctx, cache, id, func(done float64) { progress("compressing the image", done/2) })
	if err != nil {
		return "", err
	}
	top, err := agentLayer(agent)
	if err != nil {
		return "", err
	}
	img, err := assemble(root, top)
	if err != nil {
		return "", err
	}
	digest, err := img.Digest()
	if err != nil {
		return "", err
	}
	updates, shown := make(chan v1.Update), make(chan struct{})
	go func() {
		defer close(shown)
		for u := range updates {
			progress("pushing the image", 0.5+float64(u.Complete)/float64(2*max(u.Total, 1)))
		}
	}()
	template := id.part(2)
	// Registries delete images with no tag, and computers go on needing this one after the next push.
	err = remote.Write(r.name.Tag(template+"-"+digest.Hex[:12]), img, append(access(ctx), remote.WithProgress(updates))...)
	<-shown
	if err == nil {
		err = remote.Tag(r.name.Tag(template), img, access(ctx)...)
	}
	if err != nil && ctx.Err() == nil {
		err = action.Errorf(action.Failed, "the image was not pushed to %s: %.500s", r.name, err.Error()).
			Then("check the registry's address, and that it is up; a private registry takes `docker login`")
	}
	return r.name.Digest(digest.String()).Name(), err
}

func assemble(layers ...*layer) (v1.Image, error) {
	img, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{OS: "linux", Architecture: runtime.GOARCH, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{Env: []string{"PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"}, Entrypoint: []string{link.AgentPath}}})
	for _, l := range layers {
		var whole v1.Layer
		if err == nil {
			whole, err = partial.CompressedToLayer(l)
		}
		if err == nil {
			img, err = mutate.AppendLayers(img, whole)
		}
	}
	return img, err
}

// layer is a gzipped tar whose sums are known. The library would compress it anew for each.
type layer struct {
	Packed, Plain v1.Hash
	Bytes         int64
	open          func() (io.ReadCloser, error)
}

func (l *layer) Digest() (v1.Hash, error)            { return l.Packed, nil }
func (l *layer) DiffID() (v1.Hash, error)            { return l.Plain, nil }
func (l *layer) Size() (int64, error)                { return l.Bytes, nil }
func (l *layer) MediaType() (types.MediaType, error) { return types.DockerLayer, nil }
func (l *layer) Compressed() (io.ReadCloser, error)  { return l.open() }

// compress writes to out the tar that fill does, and notes the sums.
func (l *layer) compress(out io.Writer, fill func(io.Writer) error) error {
	packed, plain := sha256.New(), sha256.New()
	zip, _ := gzip.NewWriterLevel(io.MultiWriter(out, packed), gzip.BestSpeed) // The level is valid.
	err := errors.Join(fill(io.MultiWriter(zip, plain)), zip.Close())
	l.Packed = v1.Hash{Algorithm: "sha256", Hex: hex.EncodeToString(packed.Sum(nil))}
	l.Plain = v1.Hash{Algorithm: "sha256", Hex: hex.EncodeToString(plain.Sum(nil))}
	return err
}

func agentLayer(agent string) (*layer, error) {
	binary, err := os.ReadFile(agent)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	l := &layer{open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(packed.Bytes())), nil }}
	err = l.compress(&packed, func(w io.Writer) error {
		out := tar.NewWriter(w)
		if err := out.WriteHeader(&tar.Header{Name: link.AgentPath[1:], Mode: 0o755, Size: int64(len(binary))}); err != nil {
			return err
		}
		_, err := out.Write(binary)
		return errors.Join(err, out.Close())
	})
	l.Bytes = int64(packed.Len())
	return l, err
}

// rootLayer compresses an image's archive once, and keeps that in the cache for as long as the image.
func rootLayer(ctx context.Context, cache Cache, id ID, progress func(done float64)) (*layer, error) {
	dir := filepath.Join(cache.Unpacked(), string(id)+"-layer")
	l := &layer{open: func() (io.ReadCloser, error) { return os.Open(filepath.Join(dir, "layer.tar.gz")) }}
	isKept := func() bool {
		sums, err := os.ReadFile(filepath.Join(dir, "sums.json"))
		return err == nil && json.Unmarshal(sums, l) == nil
	}
	if isKept() {
		return l, nil
	}
	archive, err := os.Open(cache.Archive(id))
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	info, err := archive.Stat()
	if err := errors.Join(err, os.MkdirAll(cache.Unpacked(), 0o755)); err != nil {
		return nil, err
	}
	work, err := os.MkdirTemp(cache.Unpacked(), filepath.Base(dir)+"-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	out, err := os.Create(filepath.Join(work, "layer.tar.gz"))
	if err != nil {
		return nil, err
	}
	err = l.compress(out, func(w io.Writer) error {
		for at := int64(0); at < info.Size() && ctx.Err() == nil; at += 16 << 20 {
			progress(float64(at) / float64(info.Size()))
			if _, err := io.CopyN(w, archive, min(16<<20, info.Size()-at)); err != nil {
				return err
			}
		}
		return context.Cause(ctx)
	})
	l.Bytes, _ = out.Seek(0, io.SeekCurrent)
	sums, _ := json.Marshal(l) // It holds plain values.
	if err := errors.Join(err, out.Sync(), out.Close(), os.WriteFile(filepath.Join(work, "sums.json"), sums, 0o644), os.Chmod(work, 0o755)); err != nil {
		return nil, err
	}
	if os.Rename(work, dir) == nil || isKept() { // Another push may have been quicker.
		return l, nil
	}
	return l, errors.Join(os.RemoveAll(dir), os.Rename(work, dir))
}

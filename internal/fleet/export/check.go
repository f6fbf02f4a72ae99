package export

import (
	"archive/tar"
	"archive/zip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	maxEntries  = 4_000_000
	maxManifest = 64 << 10
	maxOwner    = 65535
)

// File is an export that has been read through and found sound.
type File struct {
	Manifest Manifest
	Folders  []Folder
}

// Folder is one of the guest's folders.
type Folder struct {
	Path string
	// Bytes is the size of its tar.
	Bytes uint64
	// Open returns the tar, to be unpacked in the folder above Path.
	Open func() (io.ReadCloser, error)
}

// Check reads all of an export, and refuses one that is damaged or that would write outside its folders.
func Check(ctx context.Context, r io.ReaderAt, size int64) (*File, error) {
	in, err := zip.NewReader(r, size)
	if err != nil {
		return nil, refuse("it is cut short, or is no Cubicle export")
	}
	members := map[string]*zip.File{}
	for _, f := range slices.Backward(in.File) { // Of several with one name, the first counts.
		members[f.Name] = f
	}
	file := &File{}
	if members[manifestName] == nil {
		return nil, refuse("it is no Cubicle export, for it lacks " + manifestName)
	}
	if err := readManifest(members[manifestName], &file.Manifest); err != nil {
		return nil, refuse(manifestName + " is damaged: " + err.Error())
	}
	if v := file.Manifest.Version; v > version {
		return nil, action.Errorf(action.Unsupported, "a newer Cubicle wrote this export: its format is %d, and this release reads up to %d", v, version).
			Then("upgrade Cubicle")
	}
	for _, folder := range folders {
		if !slices.Contains(file.Manifest.Folders, folder.path) {
			continue
		}
		packed := members[folder.member]
		if packed == nil {
			return nil, refuse("it lacks " + folder.member)
		}
		if err := checkFolder(ctx, packed, path.Base(folder.path)); ctx.Err() != nil {
			return nil, context.Cause(ctx)
		} else if err != nil {
			return nil, refuse("in " + folder.member + ", " + err.Error())
		}
		file.Folders = append(file.Folders, Folder{Path: folder.path, Bytes: packed.UncompressedSize64, Open: packed.Open})
	}
	if file.Manifest.Version < 1 || len(file.Folders) == 0 || len(file.Folders) != len(file.Manifest.Folders) {
		return nil, refuse(manifestName + " gives no version, or folders other than the home and the workspace")
	}
	return file, nil
}

func refuse(why string) error {
	return action.Errorf(action.Invalid, "the file is refused, and nothing was made: %s", action.Shorten(why, 400)).Then("export it again, or copy it again")
}

func readManifest(member *zip.File, m *Manifest) error {
	if member.UncompressedSize64 > maxManifest {
		return errors.New("it is too long")
	}
	r, err := member.Open()
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	text, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, m)
}

func checkFolder(ctx context.Context, member *zip.File, top string) error {
	r, err := member.Open()
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	body := heedful{ctx, r}
	if err := checkTar(body, top); err != nil {
		return err
	}
	// The checksum is tested at the end.
	_, err = io.Copy(io.Discard, body)
	return err
}

// checkTar wants each entry once, and in a folder that came before it. So none is written through a link.
func checkTar(r io.Reader, top string) error {
	// Names are hashed, so that long ones take no more memory.
	key := func(name string) [16]byte {
		sum := sha256.Sum256([]byte(strings.TrimSuffix(name, "/")))
		return [16]byte(sum[:16])
	}
	isFolder := map[[16]byte]bool{}
	for entries := tar.NewReader(r); ; {
		head, err := entries.Next()
		if errors.Is(err, io.EOF) && len(isFolder) > 0 {
			return nil
		}
		if err != nil {
			return fmt.Errorf("the data is damaged: %w", err)
		}
		name, folder := strings.TrimSuffix(head.Name, "/"), head.Typeflag == tar.TypeDir
		_, again := isFolder[key(name)]
		linksFolder, linksKnown := isFolder[key(head.Linkname)]
		var fault string
		switch {
		case len(isFolder) == maxEntries:
			fault = fmt.Sprintf("is past the limit of %d files", maxEntries)
		case len(isFolder) == 0 && (name != top || !folder):
			fault = "is not the folder " + top
		case len(isFolder) > 0 && (path.Clean(name) != name || !isFolder[key(path.Dir(name))]):
			fault = "lies outside the folder, or behind a link"
		case again:
			fault = "comes twice"
		case !slices.Contains([]byte{tar.TypeDir, tar.TypeReg, tar.TypeGNUSparse, tar.TypeSymlink, tar.TypeLink, tar.TypeFifo}, head.Typeflag):
			fault = "is no file, folder, link or FIFO"
		case head.Typeflag == tar.TypeLink && (!linksKnown || linksFolder):
			fault = "is a hard link to no file of the folder"
		case head.Size != 0 && head.Typeflag != tar.TypeReg && head.Typeflag != tar.TypeGNUSparse:
			fault = "has a body, which only a file may" // Readers of tar disagree on where the next entry then starts.
		case min(head.Uid, head.Gid) < 0 || max(head.Uid, head.Gid) > maxOwner:
			fault = "has an owner that no computer has"
		}
		if fault != "" {
			return errors.New(action.Quote(action.Shorten(name, 200)) + " " + fault)
		}
		isFolder[key(name)] = folder
	}
}

// heedful is a reader that ends with its context.
type heedful struct {
	ctx context.Context
	r   io.Reader
}

func (h heedful) Read(p []byte) (int, error) {
	if err := h.ctx.Err(); err != nil {
		return 0, err
	}
	return h.r.Read(p)
}

package journal

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// A guest chooses a frame's id, and it becomes a file's name.
var frameID = regexp.MustCompile(`^[A-Za-z0-9_-]{1,80}$`)

var frameExtensions = map[string]string{"image/png": ".png", "image/jpeg": ".jpg"}

// FrameFile returns the file that holds a frame, or "".
func (j *Journal) FrameFile(computer, id string) string {
	if !frameID.MatchString(id) {
		return ""
	}
	for _, extension := range frameExtensions {
		path := filepath.Join(j.frames, computer, id+extension)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

// keepPicture stores the image that an agent got as a frame, named by its content.
func (j *Journal) keepPicture(e *action.Entry) {
	if e.Picture == nil {
		return
	}
	id := fmt.Sprintf("seen-%.16x", sha256.Sum256(e.Picture.Data))
	if j.KeepFrame(e.Computer, id, func() (*action.Image, error) { return e.Picture, nil }) == nil {
		e.Screenshot = id
	}
	e.Picture = nil
}

// KeepFrame stores the picture behind a frame's id, calling fetch only if it is not stored yet.
func (j *Journal) KeepFrame(computer, id string, fetch func() (*action.Image, error)) error {
	if !frameID.MatchString(id) {
		return action.Errorf(action.Invalid, "%s is not a frame's id", action.Quote(action.Shorten(id, 40)))
	}
	if path := j.FrameFile(computer, id); path != "" {
		// Retention goes by the latest use.
		return os.Chtimes(path, time.Time{}, time.Now())
	}
	image, err := fetch()
	if err != nil {
		return err
	}
	extension, known := frameExtensions[image.MIME]
	if !known {
		return action.Errorf(action.Invalid, "a frame is neither PNG nor JPEG")
	}
	folder := filepath.Join(j.frames, computer)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	part := filepath.Join(folder, id+".part")
	if err := os.WriteFile(part, image.Data, 0o600); err != nil {
		_ = os.Remove(part)
		return err
	}
	j.unpruned.Add(int64(len(image.Data)))
	return os.Rename(part, filepath.Join(folder, id+extension))
}

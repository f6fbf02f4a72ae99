package httpapi

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

func (s *Server) download(w http.ResponseWriter, r *request) error {
	item, err := s.fetch(r, &action.DownloadRequest{Path: r.URL.Query().Get("path"), On: r.on()})
	if err != nil {
		return err
	}
	defer item.end()
	item.send(w, r, "attachment", "application/octet-stream")
	return nil
}

// item is a file or a folder on its way out of a computer.
type item struct {
	head    *tar.Header
	archive *tar.Reader
	end     func()
	// at is the place that is to be read next, and passed the bytes that have gone by.
	at, passed int64
}

func (s *Server) fetch(r *request, request *action.DownloadRequest) (*item, error) {
	out, end := s.pull(r, request)
	it := &item{archive: tar.NewReader(out), end: end}
	var err error
	if it.head, err = it.archive.Next(); err != nil {
		end()
		return nil, err
	}
	return it, nil
}

func (it *item) isFolder() bool { return it.head.Typeflag == tar.TypeDir }

func (it *item) send(w http.ResponseWriter, r *request, disposition, mediaType string) {
	name := path.Base(it.head.Name)
	if it.isFolder() {
		name, disposition, mediaType = name+".zip", "attachment", "application/zip"
	}
	w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": name}))
	w.Header().Set("Content-Type", mediaType)
	if !it.isFolder() {
		if strings.Contains(r.Header.Get("Range"), ",") {
			r.Header.Del("Range") // A stream cannot go back.
		}
		http.ServeContent(w, r.Request, "", it.head.ModTime, it)
	} else if r.Method != http.MethodHead && it.zip(w) != nil {
		panic(http.ErrAbortHandler) // A part must not pass for the whole.
	}
}

// Seek goes only forward, by the time that it is read. That serves ranges, which a browser needs to play a video.
func (it *item) Seek(offset int64, whence int) (int64, error) {
	it.at = offset + [...]int64{io.SeekStart: 0, io.SeekCurrent: it.at, io.SeekEnd: it.head.Size}[whence]
	return it.at, nil
}

func (it *item) Read(p []byte) (int, error) {
	if _, err := io.CopyN(io.Discard, it.archive, it.at-it.passed); err != nil {
		return 0, err
	}
	n, err := it.archive.Read(p)
	it.at += int64(n)
	it.passed = it.at
	return n, err
}

// zip repacks a folder. Links are left out and names are cleaned, so that unpacking it writes only inside it.
func (it *item) zip(w io.Writer) error {
	out := zip.NewWriter(w)
	for head := it.head; ; {
		entry := &zip.FileHeader{Name: path.Clean("/" + strings.ReplaceAll(head.Name, `\`, "_"))[1:], Method: zip.Deflate, Modified: head.ModTime}
		entry.SetMode(head.FileInfo().Mode() & (fs.ModePerm | fs.ModeDir))
		if head.Typeflag == tar.TypeDir {
			entry.Name += "/"
		}
		if entry.Name != "/" && (head.Typeflag == tar.TypeDir || head.Typeflag == tar.TypeReg) {
			body, err := out.CreateHeader(entry)
			if err == nil {
				_, err = io.Copy(body, it.archive)
			}
			if err != nil {
				return err
			}
		}
		var err error
		if head, err = it.archive.Next(); errors.Is(err, io.EOF) {
			return out.Close()
		} else if err != nil {
			return err
		}
	}
}

// upload writes the body as the file at path.
func (s *Server) upload(w http.ResponseWriter, r *request) error {
	file := r.URL.Query().Get("path")
	switch {
	case strings.HasSuffix(file, "/"):
		return action.Errorf(action.Invalid, "the path %s names no file", action.Quote(action.Shorten(file, 80))).Then("end it with the file's name")
	case r.ContentLength < 0:
		return action.Errorf(action.Invalid, "the file's size is not given").Then("send Content-Length")
	}
	packed, pack := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		out := tar.NewWriter(pack)
		err := out.WriteHeader(&tar.Header{Name: link.BaseName(file), Mode: 0o644, Size: r.ContentLength, ModTime: time.Now(), Format: tar.FormatPAX})
		if err == nil {
			_, err = io.Copy(out, r.Body)
		}
		if err == nil {
			err = out.Close()
		}
		pack.CloseWithError(err)
	}()
	reply, err := s.call(r.Context(), r.callOf(&action.UploadRequest{Path: file, Write: true, On: r.on()}, &action.Streams{In: packed}))
	_ = packed.Close()
	<-done
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, answerOf(reply))
}

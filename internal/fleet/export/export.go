// Package export writes and checks the file that carries a computer's home and
// workspace to another host or backend: a ZIP of a manifest and one tar for each folder.
package export

import (
	"archive/zip"
	"encoding/json"
	"io"
	"time"

	"github.com/klauspost/compress/flate"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	version      = 1
	manifestName = "cubicle-export.json"
)

// Warning goes wherever an export does.
const Warning = "This file holds credentials: the browser's sign-ins, and any keys and tokens in the home and the workspace. Keep it as you would a password."

// folders are what an export holds, each under the name of its tar.
var folders = []struct{ member, path string }{{"home.tar", link.UserHome}, {"workspace.tar", link.Workspace}}

// Manifest says where an export comes from. Its JSON form only grows.
type Manifest struct {
	Version  int       `json:"version"`
	Computer string    `json:"computer"`
	Template string    `json:"template"`
	Created  time.Time `json:"created"`
	// Folders lists the guest's paths that the file holds.
	Folders []string `json:"folders"`
}

// Write makes an export. pack writes one folder as a tar whose names start with the folder's
// own. A folder for which it writes nothing and returns action.NotFound is left out, and listed in missing.
func Write(w io.Writer, m Manifest, pack func(path string, w io.Writer) error) (missing []string, _ error) {
	out := zip.NewWriter(w)
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	create := func(name string) (io.Writer, error) {
		return out.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: m.Created})
	}
	m.Version, m.Folders = version, nil
	for _, folder := range folders {
		member, err := create(folder.member)
		if err != nil {
			return nil, err
		}
		switch err := pack(folder.path, member); {
		case action.Is(err, action.NotFound):
			missing = append(missing, folder.path)
		case err != nil:
			return nil, err
		default:
			m.Folders = append(m.Folders, folder.path)
		}
	}
	if len(m.Folders) == 0 {
		return nil, action.Errorf(action.NotFound, "the snapshot has neither a home nor a workspace").Then("export another")
	}
	member, err := create(manifestName)
	if err != nil {
		return nil, err
	}
	if err := json.NewEncoder(member).Encode(m); err != nil {
		return nil, err
	}
	if err := out.SetComment(Warning); err != nil {
		return nil, err
	}
	return missing, out.Close()
}

package presence

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/secret"
)

const (
	folder = "presence"
	// model names what made a descriptor. Those of another model cannot be compared, and match nothing.
	model = "faceres"
	// maxFaces allows for glasses and a second camera, and not for a gallery of other people.
	maxFaces = 5
)

type face struct {
	action.Face
	Model      string    `json:"model"`
	Descriptor []float64 `json:"descriptor"`
}

// store keeps the faces as a JSON list.
type store struct{ box secret.Box }

func storeIn(home string) store {
	return store{secret.Box{Path: filepath.Join(home, folder, "faces.enc"), KeyPath: filepath.Join(home, folder, "faces.key"), Format: "cubicle faces 1\n"}}
}

func (s store) read() (faces []face, _ error) {
	if err := s.box.Read(&faces); err != nil {
		return nil, action.Errorf(action.Unavailable, "the enrolled faces cannot be read, so the operator counts as absent: %v", err).
			Then("the operator must put back, or delete, both %s and %s", s.box.Path, filepath.Base(s.box.KeyPath))
	}
	return faces, nil
}

func named(name string) func(face) bool {
	return func(f face) bool { return strings.EqualFold(f.Name, name) }
}

// put adds a face, in place of any of that name.
func (s store) put(faces []face, name string, descriptor []float64) ([]face, error) {
	if faces = slices.DeleteFunc(faces, named(name)); len(faces) >= maxFaces {
		return nil, action.Errorf(action.LimitExceeded, "%d faces are enrolled, which is the most", maxFaces).Then("delete one")
	}
	faces = append(faces, face{action.Face{Name: name, Enrolled: time.Now().Truncate(time.Second)}, model, unit(descriptor)})
	return faces, s.box.Write(faces)
}

// remove deletes a face. With the last one the key goes too, so that no stray copy of the file can be read.
func (s store) remove(faces []face, name string) ([]face, error) {
	if !slices.ContainsFunc(faces, named(name)) {
		return nil, errNoFace(name)
	}
	if faces = slices.DeleteFunc(faces, named(name)); len(faces) > 0 {
		return faces, s.box.Write(faces)
	}
	if err := os.Remove(s.box.Path); err != nil {
		return nil, err
	}
	return nil, os.Remove(s.box.KeyPath)
}

func errNoFace(name string) error {
	return action.Errorf(action.NotFound, "no face is named %s", action.Quote(name)).Then("list the faces, and give one of their names")
}

func listed(faces []face) []action.Face {
	list := []action.Face{}
	for _, f := range faces {
		list = append(list, f.Face)
	}
	slices.SortFunc(list, func(a, b action.Face) int { return cmp.Compare(a.Name, b.Name) })
	return list
}

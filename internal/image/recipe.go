// Package image builds the root file systems that computers start from, and keeps them in a cache.
package image

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// Suite is the Debian release under every template.
const Suite = "trixie"

//go:embed all:recipe
var embedded embed.FS

// Template is a kind of computer.
type Template struct {
	Name    string
	Summary string
	Desktop bool
	// Problem says why one of the operator's own cannot be used.
	Problem error

	own *definition
}

// Templates lists the built-in templates.
func Templates() []Template {
	return []Template{
		{Name: "headless", Summary: "Debian with a shell, Python, Node.js and git"},
		{Name: "desktop", Summary: "headless, plus Xfce, Chromium, a terminal, a file manager and an editor", Desktop: true},
	}
}

// Recipe is all that goes into a build. A builder configures dpkg, installs the
// packages, copies the files over the root, and runs the script in it.
type Recipe struct {
	Template   string
	DpkgConfig []byte
	Packages   []string
	// Files maps a path under the root to its content.
	Files  map[string][]byte
	Script []byte
	// OCI, if it is set, takes the place of all but Template.
	OCI *OCI
}

var packageName = regexp.MustCompile(`^[a-z0-9][a-z0-9+.-]+$`)

// NewRecipe returns a template's recipe, with the operator's extra Debian packages.
func NewRecipe(template string, extra []string) (Recipe, error) {
	all := Templates()
	i := slices.IndexFunc(all, func(t Template) bool { return t.Name == template })
	if i < 0 {
		return Recipe{}, action.Errorf(action.NotFound, "there is no template %q", template).Then("use headless or desktop")
	}
	r := Recipe{Template: template, Files: map[string][]byte{}}
	for _, given := range extra {
		name := strings.ToLower(strings.TrimSpace(given))
		if !packageName.MatchString(name) {
			return Recipe{}, action.Errorf(action.Invalid, "%q is not the name of a Debian package", given).
				Then("list extra packages one name at a time, such as imagemagick")
		}
		r.Packages = append(r.Packages, name)
	}
	r.Script, _ = embedded.ReadFile("recipe/setup.sh")
	r.DpkgConfig, _ = embedded.ReadFile("recipe/dpkg.cfg")
	err := r.add("recipe/base/")
	if err == nil && all[i].Desktop {
		err = r.add("recipe/desktop/")
	}
	slices.Sort(r.Packages)
	r.Packages = slices.Compact(r.Packages)
	return r, err
}

// add takes the packages and the files of one embedded folder.
func (r *Recipe) add(part string) error {
	list, _ := embedded.ReadFile(part + "packages.txt")
	for line := range strings.Lines(string(list)) {
		line, _, _ = strings.Cut(line, "#")
		r.Packages = append(r.Packages, strings.Fields(line)...)
	}
	return fs.WalkDir(embedded, part+"files", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			r.Files[strings.TrimPrefix(name, part+"files/")], err = embedded.ReadFile(name)
		}
		return err
	})
}

// Key names the recipe by template and content. Two builds with one key still
// differ, because Debian moves on.
func (r Recipe) Key() string {
	content := fmt.Appendf(nil, "%s %s {%q %q %q %q %q}", Suite, runtime.GOARCH, r.Template, r.DpkgConfig, r.Packages, r.Files, r.Script)
	if r.OCI != nil {
		content = fmt.Appendf(content, "%q", *r.OCI)
	}
	sum := sha256.Sum256(content)
	return r.Template + "-" + hex.EncodeToString(sum[:6])
}

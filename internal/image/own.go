package image

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// ownDir, in a home, has a folder for each of the operator's own templates.
	ownDir   = "templates"
	ownFile  = "template.json"
	ownSetup = "setup.sh"
	// parked is where a build holds the operator's files until the built-in set-up has made the user.
	parked = "var/tmp/cubicle-recipe/"
)

// definition is the content of a template.json.
type definition struct {
	Version  int      `json:"version"`
	Summary  string   `json:"summary"`
	From     string   `json:"from"`
	Packages []string `json:"packages"`
	Bundles  []string `json:"bundles"`
	// Image is an OCI reference, or the path of an image's tarball.
	Image string `json:"image"`

	dir string
}

var templateName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

// AllTemplates lists the built-in templates, and then the operator's in a home, the unusable ones too.
func AllTemplates(home string) []Template {
	all := Templates()
	entries, _ := os.ReadDir(filepath.Join(home, ownDir))
	for _, e := range entries {
		dir := filepath.Join(home, ownDir, e.Name())
		if info, err := os.Stat(dir); err != nil || !info.IsDir() || e.Name()[0] == '.' {
			continue
		}
		d, err := define(dir)
		t := Template{Name: strings.ToLower(e.Name()), Summary: d.Summary, Desktop: d.From == "desktop", own: &d}
		if slices.ContainsFunc(all, func(other Template) bool { return other.Name == t.Name }) {
			err = errors.New("another template has this name")
		} else if !templateName.MatchString(t.Name) {
			err = errors.New("a name is up to 40 letters, digits, - and _")
		}
		if err != nil {
			t.Problem = action.Errorf(action.Invalid, "%s: %v", dir, err).Then("correct it; docs/reference/images.md describes a template's folder")
		}
		all = append(all, t)
	}
	return all
}

// readText reads a file as any editor may have saved it.
func readText(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))), err
}

func define(dir string) (definition, error) {
	d := definition{dir: dir}
	text, err := readText(filepath.Join(dir, ownFile))
	if errors.Is(err, fs.ErrNotExist) {
		return d, errors.New("it has no " + ownFile)
	}
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		if err = decoder.Decode(&d); err == nil && decoder.More() {
			err = errors.New("there is text after its end")
		}
	}
	d.From, d.Image = strings.ToLower(strings.TrimSpace(d.From)), strings.TrimSpace(d.Image)
	extras := append(d.Packages, d.Bundles...) //nolint:gocritic // Only read.
	for _, name := range []string{"files", ownSetup} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			extras = append(extras, name)
		}
	}
	switch {
	case d.Version > 1:
		return d, fmt.Errorf("%s is of version %d, which takes a newer Cubicle", ownFile, d.Version)
	case err != nil:
		return d, fmt.Errorf("%s: %w", ownFile, err)
	case d.Image != "" && (d.From != "" || len(extras) > 0):
		return d, errors.New("an OCI image is used as it is, without from, packages, bundles, files or setup.sh")
	case d.Image != "":
		d.Summary = cmp.Or(d.Summary, "the OCI image "+d.Image)
		return d, nil
	}
	if d.From = cmp.Or(d.From, "desktop"); d.From != "desktop" && d.From != "headless" {
		return d, fmt.Errorf("from is %q, and must be desktop or headless", d.From)
	}
	if _, err := action.FindBundles(strings.Join(d.Bundles, ",")); err != nil {
		return d, errors.New(action.AsError(err).Message)
	}
	d.Summary = cmp.Or(d.Summary, d.From+", plus "+cmp.Or(strings.Join(extras, ", "), "nothing"))
	return d, nil
}

// FindRecipe is [NewRecipe] for a built-in template or one of a home's own.
func FindRecipe(home, template string, extra []string) (Recipe, error) {
	all := AllTemplates(home)
	i := slices.IndexFunc(all, func(t Template) bool { return t.Name == template })
	if i < 0 || all[i].own == nil {
		return NewRecipe(template, extra)
	}
	if all[i].Problem != nil {
		return Recipe{}, all[i].Problem
	}

	r, err := all[i].own.recipe(extra)
	r.Template = template
	if err != nil {
		return r, action.Errorf(action.Invalid, "%s: %s", all[i].own.dir, action.AsError(err).Message).Then("correct it, and launch again")
	}
	return r, nil
}

func (d definition) recipe(extra []string) (Recipe, error) {
	if d.Image != "" {
		oci, err := findOCI(d.dir, d.Image)
		return Recipe{OCI: oci}, err
	}
	bundles, _ := action.FindBundles(strings.Join(d.Bundles, ",")) // define has checked them.
	files, packages := map[string][]byte{}, slices.Concat(extra, d.Packages)
	for _, b := range bundles {
		packages = append(packages, b.Packages...)
		for name, text := range b.Files {
			files[name] = []byte(text)
		}
	}
	r, err := NewRecipe(d.From, packages)
	if err != nil {
		return r, err
	}
	if err := d.park(files); err != nil {
		return r, err
	}
	maps.Copy(r.Files, files)
	r.Script = fmt.Appendf(nil, ownScript, r.Script, parked)
	return r, nil
}

// ownScript follows the built-in set-up with the operator's. The built-in one hides the
// menu entries that it does not know, but those that the operator added belong in the menu.
const ownScript = `set -eu
(
%s
)
cd /%s
find /usr/local/share/applications -name '*.desktop' ! -name '*xf*' ! -name 'thunar*' ! -name 'panel*' ! -name 'exo*' -delete 2>/dev/null || true
mkdir -p files
(cd files && xargs -0r chmod 0755 -- <../programs && tar -cf - . | tar -xf - -C / --no-overwrite-dir --keep-directory-symlink)
chown -R agent:agent /home/agent /workspace
if [ -e setup.sh ]; then
	(cd / && HOME=/root DEBIAN_FRONTEND=noninteractive PATH=/usr/local/sbin:/usr/local/bin:$PATH bash -e "$OLDPWD/setup.sh" </dev/null)
fi
rm -rf "$PWD"
`

// park adds the operator's files and script to a recipe's files.
func (d definition) park(files map[string][]byte) error {
	var programs []byte
	folder := os.DirFS(d.dir)
	err := fs.WalkDir(folder, "files", func(name string, e fs.DirEntry, err error) error {
		if name == "files" && errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil || e.IsDir() {
			return err
		}
		info, err := fs.Stat(folder, name)
		if err != nil || !info.Mode().IsRegular() {
			return cmp.Or(err, errors.New(name+" is not a plain file"))
		}
		if info.Mode()&0o100 != 0 {
			programs = fmt.Appendf(programs, "%s\x00", strings.TrimPrefix(name, "files/"))
		}
		files[parked+name], err = fs.ReadFile(folder, name)
		return err
	})
	files[parked+"programs"] = programs
	if err != nil {
		return err
	}
	script, err := readText(filepath.Join(d.dir, ownSetup))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	files[parked+ownSetup] = script
	return err
}

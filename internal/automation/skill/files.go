package skill

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// A whole skill, as base64, fits in one request.
const maxFiles, maxFileBytes, maxSpecBytes = 500, 8 << 20, 2 << 20

const (
	pageFile = "skill.md"
	ownSpec  = "cubicle/skill.json"
	// foreignSpec is where capsulate keeps it.
	foreignSpec = "capsulate/skill.json"
)

var (
	// textEndings marks the files that get plain line ends, without which a script would not run.
	textEndings = []string{".md", ".txt", ".json", ".yaml", ".yml", ".toml", ".sh", ".bash", ".py", ".js", ".mjs", ".ts", ".html", ".css"}
	// unportable matches what some system cannot have in a path, or would read as a drive or a device.
	unportable = regexp.MustCompile(`(?i)[\x00-\x1f\x7f:*?"<>|]|[. ](/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d)(\.[^/]*)?(/|$)`)
)

// cleanPath returns a path inside a skill's folder, with slashes.
func cleanPath(written string) (string, error) {
	clean := strings.ReplaceAll(written, `\`, "/")
	for strings.HasPrefix(clean, "./") {
		clean = clean[2:]
	}
	if !fs.ValidPath(clean) || unportable.MatchString(clean) || len(clean) > 240 {
		return "", action.Errorf(action.Invalid, "the path %s leaves the skill's folder, or cannot be used on every system",
			action.Quote(action.Shorten(written, 80))).
			Then("give a plain relative one, such as scripts/report.py")
	}
	return clean, nil
}

// mergeFiles applies changes to a listing. It returns the new listing, and the new data by digest.
func mergeFiles(base, changes []action.SkillFile) (listing []action.SkillFile, added map[string][]byte, err error) {
	// Two paths that differ only in case would be one file on Windows.
	files, changed, added := map[string]action.SkillFile{}, map[string]bool{}, map[string][]byte{}
	for _, f := range base {
		files[strings.ToLower(f.Path)] = f
	}
	for _, f := range changes {
		if f.Path, err = cleanPath(f.Path); err != nil {
			return nil, nil, err
		}
		key := strings.ToLower(f.Path)
		data, err := f.Data()
		switch {
		case err != nil:
			return nil, nil, err
		case key == pageFile || key == ownSpec || key == foreignSpec || key == path.Dir(ownSpec) || key == path.Dir(foreignSpec):
			return nil, nil, action.Errorf(action.Invalid, "%s cannot be one of the other files", f.Path).
				Then("give the instructions and the spec as such, or import the whole folder")
		case changed[key]:
			return nil, nil, action.Errorf(action.Invalid, "there are two files %s, whatever their letter case", action.Quote(f.Path)).Then("rename one")
		}
		changed[key] = true
		if f.Delete {
			delete(files, key)
			continue
		}
		if f.Digest != "" && len(data) == 0 && f.Digest == files[key].Digest { // A line of a listing, sent back.
			continue
		}
		if text, ok := asText(data); ok && slices.Contains(textEndings, path.Ext(key)) {
			data = []byte(text)
		}
		digest := fmt.Sprintf("%x", sha256.Sum256(data))
		files[key], added[digest] = action.SkillFile{Path: f.Path, Bytes: len(data), Digest: digest}, data
	}
	total := 0
	for _, key := range slices.Sorted(maps.Keys(files)) {
		for folder := path.Dir(key); folder != "."; folder = path.Dir(folder) {
			if _, taken := files[folder]; taken {
				return nil, nil, action.Errorf(action.Invalid, "%s is both a file and a folder", action.Quote(folder)).Then("rename one")
			}
		}
		listing, total = append(listing, files[key]), total+files[key].Bytes
	}
	if len(listing) > maxFiles || total > maxFileBytes {
		return nil, nil, errTooBig()
	}
	return listing, added, nil
}

func errTooBig() error {
	return action.Errorf(action.LimitExceeded, "a skill can have %d files, of %s in all", maxFiles, action.ByteCount(maxFileBytes)).
		Then("put large files into a computer, and save that as the skill's environment")
}

// withData returns a listing's files with their content, as base64.
func (l *Library) withData(ctx context.Context, listing []action.SkillFile) (files []action.SkillFile, _ error) {
	for _, f := range listing {
		data, err := l.fileData(ctx, f)
		if err != nil {
			return nil, err
		}
		f.Base64 = base64.StdEncoding.EncodeToString(data)
		files = append(files, f)
	}
	return files, nil
}

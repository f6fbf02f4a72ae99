package skill

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// bounded is a buffer that refuses more than a skill's folder can take as a tar stream.
type bounded struct {
	data []byte
	over bool
}

func (b *bounded) Write(p []byte) (int, error) {
	if b.over = b.over || len(b.data)+len(p) > 2*maxFolderBytes; b.over {
		return 0, errTooBig()
	}
	b.data = append(b.data, p...)
	return len(p), nil
}

// source reads the folder that an import names.
func (l *Library) source(ctx context.Context, actor action.Actor, r *action.SkillRequest) (*Folder, error) {
	if r.Path != "" {
		var sent bounded
		_, err := l.Call(ctx, &action.Call{Request: &action.DownloadRequest{Path: r.Path, On: r.On}, Actor: actor, Streams: &action.Streams{Out: &sent}})
		if err != nil && sent.over {
			err = errTooBig()
		}
		if err != nil {
			return nil, err
		}
		return readTar(sent.data)
	}
	if r.Zip != "" {
		data, err := base64.StdEncoding.DecodeString(r.Zip)
		if err != nil {
			return nil, unreadable(err)
		}
		return ReadZip(data)
	}
	f := &Folder{}
	for _, file := range r.Files {
		data, err := file.Data()
		if err := cmp.Or(err, f.add(file.Path, 0, func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil })); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// root returns the path of the folder that holds the topmost SKILL.md, in lower case and with its slash.
func (f *Folder) root() (string, error) {
	var tops []string
	for _, file := range f.Files {
		dir, name := path.Split(strings.ToLower(file.Path))
		switch {
		case name != pageFile:
		case len(tops) == 0 || strings.Count(dir, "/") < strings.Count(tops[0], "/"):
			tops = []string{dir}
		case strings.Count(dir, "/") == strings.Count(tops[0], "/"):
			tops = append(tops, dir)
		}
	}
	switch len(tops) {
	case 0:
		return "", action.Errorf(action.Invalid, "there is no SKILL.md").Then("give the folder that holds it, or a zip of that")
	case 1:
		return tops[0], nil
	}
	return "", action.Errorf(action.Ambiguous, "there are %d skills here: %s", len(tops), action.Shorten(strings.Join(tops, "SKILL.md, ")+"SKILL.md", 300)).
		Then("import one at a time")
}

// draft reads a folder as a whole version. It also counts the files that lie outside the skill.
func (f *Folder) draft() (d Draft, outside int, _ error) {
	root, err := f.root()
	if err != nil {
		return d, 0, err
	}
	depth := strings.Count(root, "/")
	for _, file := range f.Files {
		lower, inside := strings.CutPrefix(strings.ToLower(file.Path), root)
		if !inside {
			outside++
			continue
		}
		if lower != pageFile && lower != ownSpec && lower != foreignSpec {
			d.Files = append(d.Files, action.SkillFile{Path: strings.SplitN(file.Path, "/", depth+1)[depth], Base64: base64.StdEncoding.EncodeToString(file.Data)})
			continue
		}
		switch text, ok := asText(file.Data); {
		case !ok:
			err = action.Errorf(action.Invalid, "%s is not Unicode text", file.Path).Then("save it as UTF-8")
		case lower == pageFile:
			d.SkillMD = text
		case d.Spec != nil:
			err = action.Errorf(action.Ambiguous, "the skill has two specs").Then("keep one of %s and %s", ownSpec, foreignSpec)
		default:
			if d.Spec, err = readSpec(file.Path, text); err == nil && lower == foreignSpec {
				d.Spec.Dialect = cmp.Or(d.Spec.Dialect, "capsulate")
			}
		}
		if err != nil {
			return d, 0, err
		}
	}
	page, err := readPage(d.SkillMD)
	if page.get("name") == "" && root != "" {
		d.Name = path.Base(root)
	}
	return d, outside, err
}

func readSpec(file, text string) (*action.Spec, error) {
	var written action.Values
	err := json.Unmarshal([]byte(text), &written)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, action.Errorf(action.Invalid, "%s, line %d: %v", file, 1+strings.Count(text[:max(bad.Offset-1, 0)], "\n"), err).Then("make it valid JSON")
	}
	if err != nil {
		return nil, action.Errorf(action.Invalid, "%s does not hold an object", file).Then("see the format in help")
	}
	return action.ParseSpec(written)
}

func (l *Library) importSkill(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	folder, err := l.source(ctx, call.Actor, r)
	if err != nil {
		return nil, err
	}
	d, outside, err := folder.draft()
	if err != nil {
		return nil, err
	}
	d.Name, d.Whole, d.State, d.Source, d.Note = cmp.Or(r.Name, d.Name), true, r.State, action.SourceImport, r.Note
	result, err := l.SaveDraft(ctx, call.Actor, r, d)
	if err == nil && outside > 0 {
		result.Summary += fmt.Sprintf("\nLeft out: %s outside the folder of SKILL.md.", action.Plural(outside, "file"))
	}
	return result, err
}

// folderOf lays a version out, in a top folder of the skill's name.
func (l *Library) folderOf(ctx context.Context, name string, content *action.SkillContent) (*Folder, error) {
	spec, specPath := *content.Spec, ownSpec
	if spec.Dialect == "capsulate" {
		spec.Dialect, specPath = "", foreignSpec
	}
	var text bytes.Buffer
	_ = json.Indent(&text, []byte(action.JSON(spec)+"\n"), "", "  ") // It is valid JSON.
	f := &Folder{Files: []File{{name + "/SKILL.md", []byte(content.SkillMD)}, {name + "/" + specPath, text.Bytes()}}}
	for _, file := range content.Files {
		data, err := l.fileData(ctx, file)
		if err != nil {
			return nil, err
		}
		f.Files = append(f.Files, File{name + "/" + file.Path, data})
	}
	return f, nil
}

func (l *Library) export(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	v, content, err := l.Get(ctx, r.Name, r.Version)
	if err != nil {
		return nil, err
	}
	folder, err := l.folderOf(ctx, r.Name, content)
	if err != nil {
		return nil, err
	}
	result := &action.SkillResult{Version: v, Summary: fmt.Sprintf("Exported %s v%d", r.Name, v.Version)}
	files, place := folder.Files, path.Join(r.Path, r.Name)
	if r.Path == "" || strings.EqualFold(path.Ext(r.Path), ".zip") {
		data, err := folder.Zip()
		if r.Path == "" || err != nil {
			result.Zip, result.Summary = data, result.Summary+" as zip_b64. With path, it is written into the computer."
			return result, err
		}
		files, place = []File{{"", data}}, r.Path
	}
	for _, file := range files {
		content := base64.StdEncoding.EncodeToString(file.Data)
		write := &action.WriteFileRequest{Path: path.Join(r.Path, file.Path), Content: content, Encoding: "base64", On: r.On}
		_, err := l.Call(ctx, &action.Call{Request: write, Actor: call.Actor})
		if err != nil {
			return nil, err
		}
	}
	result.Summary += " to " + place + "."
	if content.Spec.Environment.Snapshot != "" {
		result.Summary += " Its environment, the snapshot " + content.Spec.Environment.Snapshot + ", is no part of that."
	}
	return result, nil
}

package virtualcomputer

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

const (
	maxFile = 1 << 20
	// maxEcho bounds the content that a write or an edit gives back.
	maxEcho = 4 << 10
)

func errTooLarge(what string) error {
	return action.Errorf(action.LimitExceeded, "%s is over the limit of %d bytes", what, maxFile).Then("use terminal_execute")
}

// text returns a file's bytes exactly, with its whole path.
func (c *call) text(ctx context.Context, name string) (whole, text string, _ error) {
	file, err := alias.Ask[*action.ReadFileResult](ctx, c.caller, &action.ReadFileRequest{Path: name, Encoding: "base64", Limit: maxFile})
	if err != nil {
		return "", "", err
	}
	data, err := base64.StdEncoding.DecodeString(file.Content)
	switch quoted := action.Quote(file.Path); {
	case file.Folder:
		err = action.Errorf(action.Invalid, "%s is a folder", quoted).Then("name a file in it")
	case file.Next > 0:
		err = errTooLarge(quoted)
	case !utf8.Valid(data):
		err = action.Errorf(action.Unsupported, "%s is not UTF-8 text", quoted).Then("convert it with iconv, through terminal_execute")
	}
	return file.Path, string(data), err
}

func (c *call) addFile(path, text string, most int) {
	c.addState()
	c.add(object{"workspace_directory": workspace, "path": path, "content": text, "size_bytes": len(text),
		"sha256": fmt.Sprintf("%x", sha256.Sum256([]byte(text))), "visualization_warning": nil})
	if len(text) > most {
		c.out["content"] = nil
	}
}

type readFile struct {
	Path string `json:"path" arg:"required"`
}

func (o *readFile) run(ctx context.Context, c *call) error {
	whole, text, err := c.text(ctx, strings.TrimSpace(o.Path))
	if err == nil {
		c.addFile(whole, text, maxFile)
	}
	return err
}

type writeFile struct {
	Path    string `json:"path" arg:"required"`
	Content string `json:"content" arg:"required"`
	Parents *bool  `json:"create_parent_directories,omitempty" doc:"Default true"`
}

func (o *writeFile) check(*call) error {
	if len(o.Content) > maxFile {
		return errTooLarge("the content")
	}
	return nil
}

func (o *writeFile) run(ctx context.Context, c *call) error {
	name, parents := strings.TrimSpace(o.Path), o.Parents == nil || *o.Parents
	if !parents {
		if _, err := c.caller.Call(ctx, &action.ListFilesRequest{Path: path.Dir(name)}); action.Is(err, action.NotFound) {
			return action.AsError(err).Then("make that folder, or set create_parent_directories")
		}
	}
	written, err := alias.Ask[*action.Written](ctx, c.caller, &action.WriteFileRequest{Path: name, Content: o.Content})
	if err == nil {
		c.addFile(written.Path, o.Content, maxEcho)
		c.out["created_parent_directories"] = parents
	}
	return err
}

type editFile struct {
	Path       string `json:"path" arg:"required"`
	OldText    string `json:"old_text" arg:"required"`
	NewText    string `json:"new_text" arg:"required"`
	ReplaceAll bool   `json:"replace_all,omitempty"`
}

func (o *editFile) run(ctx context.Context, c *call) error {
	name, _, err := c.text(ctx, strings.TrimSpace(o.Path))
	if err != nil {
		return err
	}
	written, err := alias.Ask[*action.Written](ctx, c.caller, &action.EditFileRequest{
		Path:       name,
		OldText:    o.OldText,
		NewText:    o.NewText,
		ReplaceAll: o.ReplaceAll,
	})
	if err != nil {
		return err
	}
	_, text, err := c.text(ctx, name)
	c.addFile(name, text, maxEcho)
	c.add(object{"old_text": o.OldText, "new_text": o.NewText, "replacements": written.Replacements})
	if err != nil { // The edit is made, though the file has outgrown the limit, or is gone again.
		c.add(object{"content": nil, "sha256": nil, "size_bytes": written.Bytes})
	}
	return nil
}

type listDirectory struct {
	Path string `json:"path,omitempty" doc:"Default: /workspace"`
}

func (o *listDirectory) run(ctx context.Context, c *call) error {
	folder, err := alias.Ask[*action.Folder](ctx, c.caller, &action.ListFilesRequest{Path: o.Path})
	if err != nil {
		return err
	}
	entries := []object{}
	for _, f := range folder.Entries {
		entries = append(entries, object{"name": f.Name, "path": path.Join(folder.Path, f.Name), "kind": f.Kind, "size_bytes": f.Size})
	}
	c.add(object{"computer_id": c.opts.ID, "workspace_directory": workspace, "path": folder.Path, "entries": entries})
	if folder.Omitted > 0 {
		c.out["omitted"] = folder.Omitted
	}
	return nil
}

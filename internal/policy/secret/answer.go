package secret

import (
	"encoding/base64"
	"reflect"
	"regexp"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// maxUnfinished bounds the streams of jobs whose ends are remembered.
const maxUnfinished = 1024

// typedCount matches where a guest says how much it has typed.
var typedCount = regexp.MustCompile(`\d+ (of \d+ )?characters?`)

func (v *Vault) scrubAnswer(request action.Request, reply *action.Reply, err error) (*action.Reply, error) {
	s := v.scrubber.Load()
	if s == nil {
		return reply, err
	}
	p := &pass{scrubber: s}
	typed := ""
	if r, ok := request.(*action.TypeRequest); ok {
		typed = r.Secret
	}
	if err != nil {
		failure := *action.AsError(err)
		failure.Message, failure.Next = p.text(withoutCount(failure.Message, "part of ", typed)), p.text(failure.Next)
		if len(p.scrubbed) > 0 {
			failure.Message += "\n" + p.note()
		}
		return nil, &failure
	}
	switch result := reply.Result.(type) {
	case *action.Done:
		result.Summary = withoutCount(result.Summary, "", typed)
		if typed != "" {
			hideBoxes(reply)
		}
	case *action.ClipboardResult:
		result.Content = p.after("", result.Content, edges{end: len(reply.Notes) > 0})
	case *action.LookResult:
		result.Content = p.wrapped(result.Content, request.(*action.LookRequest).Cursor > 0)
	case *action.Output:
		v.scrubOutput(p, request, result)
	case *action.ProcessResult:
		v.scrubOutput(p, request, result.Output)
	case *action.WaitResult:
		v.scrubOutput(p, request, result.Job)
	case *action.ReadFileResult:
		// It is kept from the rest, which could break its base64.
		content := p.file(request.(*action.ReadFileRequest), result, len(reply.Notes) > 0)
		result.Content = ""
		defer func() { result.Content = content }()
	}
	rewrite(reflect.ValueOf(reply), p.text)
	reply.Scrubbed = p.scrubbed
	if len(p.scrubbed) > 0 {
		reply.Notes = append(reply.Notes, p.note())
	}
	return reply, nil
}

func (p *pass) note() string {
	return "Scrubbed here: the value of the secret " + strings.Join(p.scrubbed, ", ") + ". The computer has the real text."
}

// withoutCount keeps the length of a typed secret from showing.
func withoutCount(text, part, secret string) string {
	if at := typedCount.FindStringIndex(text); secret != "" && at != nil {
		return text[:at[0]] + part + "the secret " + secret + text[at[1]:]
	}
	return text
}

// hideBoxes covers a code that was typed into boxes of one character each, where no text holds all of it.
func hideBoxes(reply *action.Reply) {
	elements := []*action.Element{reply.Target}
	if e := reply.Effect; e != nil {
		elements = append(elements, e.Focus)
		for i := range e.Changed {
			elements = append(elements, &e.Changed[i].Element)
		}
		for i := range e.Added {
			elements = append(elements, &e.Added[i])
		}
		for i := range e.Revealed {
			elements = append(elements, &e.Revealed[i])
		}
	}
	for _, e := range elements {
		if e != nil && e.Value != "" && e.Has("one character") {
			e.Value = "•"
		}
	}
}

// wrapped scrubs a text whose long lines were broken anywhere, and which may go on from an earlier part.
func (p *pass) wrapped(text string, resumed bool) string {
	const longLine = 200
	lines, cut := strings.Split(p.text(text), "\n"), edges{end: resumed}
	for i, line := range lines {
		if cut = (edges{start: cut.end, end: len(line) >= longLine}); cut.start || cut.end {
			lines[i] = p.after("", line, cut)
		}
	}
	return strings.Join(lines, "\n")
}

// scrubOutput follows a job's streams from one read to the next, since a read can end anywhere in a value.
func (v *Vault) scrubOutput(p *pass, request action.Request, out *action.Output) {
	if out == nil || out.Job == "" {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.unfinished) > maxUnfinished {
		clear(v.unfinished)
	}
	for stream, text := range map[string]*string{"out": &out.Stdout, "err": &out.Stderr} {
		key := action.ComputerOf(request) + " " + action.Shorten(out.Job, 20) + " " + stream
		shown, known := v.unfinished[key]
		v.unfinished[key] = p.unfinished(shown + *text)
		if !out.Running {
			delete(v.unfinished, key)
		}
		// The read before this one may have gone through another daemon.
		_, first := request.(*action.ExecRequest)
		*text = p.after(shown, *text, edges{start: !known && !first, end: out.Running})
	}
}

// file scrubs a file's content. partial says that it may stop short of the file's end.
func (p *pass) file(r *action.ReadFileRequest, result *action.ReadFileResult, partial bool) string {
	data, err := base64.StdEncoding.DecodeString(result.Content)
	if r.Encoding != "base64" || err != nil {
		return p.after("", result.Content, edges{end: partial})
	}
	return base64.StdEncoding.EncodeToString([]byte(p.after("", string(data), edges{start: r.Offset > 1, end: partial})))
}

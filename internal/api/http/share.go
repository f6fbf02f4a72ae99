package httpapi

import (
	"context"
	"html/template"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

// share makes a link to a file, a folder, a trace or a port. It shows them as they are when it is opened.
func (s *Server) share(ctx context.Context, call *action.Call, r *action.ConsoleRequest) (*action.Reply, error) {
	if err := s.exists(ctx, action.ComputerOf(r)); err != nil {
		return nil, err
	}
	if r.Port != 0 {
		return s.sharePort(ctx, call.Actor, r)
	}
	terms, name := linkTerms(access.Share, action.ShareTrace, r), "trace.html"
	reply := &action.Reply{}
	if r.Path != "" {
		found, err := s.call(ctx, &action.Call{Verb: action.ReadFile, Actor: call.Actor, Budget: call.Budget, Progress: call.Progress,
			Request: &action.ReadFileRequest{Path: r.Path, Encoding: "base64", Limit: 1, On: r.On}})
		if err != nil {
			return nil, err
		}
		file := found.Result.(*action.ReadFileResult)
		terms.Scope, terms.Target, name, reply.Earlier = action.ShareFile, file.Path, url.PathEscape(link.BaseName(file.Path)), found.Earlier
		if file.Folder {
			terms.Scope, name = action.ShareFolder, ""
		}
	}
	at, c, key, err := s.issue(ctx, call.Actor, terms)
	if err != nil {
		return nil, err
	}
	reply.Result = &action.ConsoleResult{Link: linkTo(c, at.url+"/s/"+key+"/"+name)}
	return reply, nil
}

// shared serves what a guest supplies. The sandbox gives its pages an origin that is no one's, so they get nothing of the console.
func (s *Server) shared(w http.ResponseWriter, r *request) error {
	h := w.Header()
	h.Set("Content-Security-Policy", "sandbox allow-scripts allow-downloads allow-forms allow-modals allow-popups")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("X-Robots-Tag", "noindex")
	// To a page in the sandbox, even the files beside it are of another origin.
	h.Set("Access-Control-Allow-Origin", "*")
	h.Set("Cross-Origin-Resource-Policy", "cross-origin")
	on, target, rest := action.On{Computer: r.by.Computer()}, r.by.Target, r.PathValue("rest")
	switch r.by.Scope {
	case action.ShareCDP:
		return s.attachScript(w, r, on)
	case action.ShareTrace:
		return s.relay(w, r, &action.TraceRequest{Reading: action.Reading{On: on}}, "text/html; charset=utf-8")
	case action.ShareFolder:
		target = link.Inside(target, rest)
		if (rest == "" || strings.HasSuffix(rest, "/")) && !r.URL.Query().Has("download") {
			return s.sendFolder(w, r, on, target)
		}
	}
	return s.sendFile(w, r, on, target)
}

// shownTypes holds what a browser may show. The host's own table may be missing or wrong. A PDF is saved, as no viewer runs in a sandbox.
var shownTypes = map[string]string{
	".html": "text/html", ".htm": "text/html", ".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript",
	".txt": "text/plain", ".md": "text/plain", ".log": "text/plain", ".json": "application/json", ".wasm": "application/wasm",
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp", ".avif": "image/avif",
	".svg": "image/svg+xml", ".ico": "image/x-icon", ".woff2": "font/woff2",
	".mp4": "video/mp4", ".webm": "video/webm", ".mp3": "audio/mpeg", ".wav": "audio/wav", ".ogg": "audio/ogg",
}

func (s *Server) sendFile(w http.ResponseWriter, r *request, on action.On, file string) error {
	item, err := s.fetch(r, &action.DownloadRequest{Path: file, On: on})
	if err != nil {
		return err
	}
	defer item.end()
	mediaType, saved := shownTypes[strings.ToLower(path.Ext(file))], r.URL.Query().Has("download")
	switch {
	case item.isFolder() && r.by.Scope != action.ShareFolder:
		return action.Errorf(action.NotFound, "the shared file is gone").Then("ask for a new link")
	case item.isFolder() && !saved:
		http.Redirect(w, r.Request, r.URL.EscapedPath()+"/", http.StatusFound)
	case mediaType == "" || saved:
		item.send(w, r, "attachment", "application/octet-stream")
	case strings.HasPrefix(mediaType, "text/"):
		item.send(w, r, "inline", mediaType+"; charset=utf-8")
	default:
		item.send(w, r, "inline", mediaType)
	}
	return nil
}

var folderPage = template.Must(template.New("").Funcs(template.FuncMap{
	"escape": url.PathEscape,
	"plural": func(n int64) string { return action.Plural(int(n), "byte") },
}).Parse(
	`<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>{{.Name}}</title>
<style>:root{color-scheme:light dark;font:16px/1.5 system-ui}body{max-width:44rem;margin:3rem auto;padding:0 1rem}ul{padding:0}h1{overflow-wrap:anywhere}
li{display:flex;gap:1rem;justify-content:space-between;padding:.5rem 0;border-top:1px solid #8884}` +
		`li a{overflow-wrap:anywhere}small{opacity:.7;white-space:nowrap}</style>
<h1>{{.Name}}</h1><p><a href="?download">Download all as a zip</a></p><ul>{{if .Inner}}<li><a href="../">../</a></li>{{end}}
{{range .Entries}}{{if eq .Kind "directory"}}<li><a href="./{{escape .Name}}/">{{.Name}}/</a></li>
{{else if eq .Kind "file"}}<li><a href="./{{escape .Name}}">{{.Name}}</a><small>{{plural .Size}}</small></li>
{{end}}{{else}}<li>This folder is empty.</li>{{end}}</ul>{{if .Omitted}}<p>The zip holds {{.Omitted}} more.</p>{{end}}`))

func (s *Server) sendFolder(w http.ResponseWriter, r *request, on action.On, folder string) error {
	reply, err := s.call(r.Context(), r.callOf(&action.ListFilesRequest{Path: folder, Reading: action.Reading{On: on}}, nil))
	if err != nil {
		return err
	}
	listing := reply.Result.(*action.Folder)
	if slices.ContainsFunc(listing.Entries, func(f action.File) bool { return f.Name == "index.html" && f.Kind == "file" }) {
		return s.sendFile(w, r, on, link.Inside(folder, "index.html"))
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	page := map[string]any{"Name": link.BaseName(folder), "Inner": folder != r.by.Target, "Entries": listing.Entries, "Omitted": listing.Omitted}
	_ = folderPage.Execute(w, page) // Only the client can fail it.
	return nil
}

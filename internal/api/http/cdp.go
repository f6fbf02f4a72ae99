package httpapi

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link/devtools"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

// cdp makes an address of a computer's browser.
func (s *Server) cdp(ctx context.Context, call *action.Call, r *action.CDPRequest) (*action.Reply, error) {
	// A connection that sends nothing starts the computer and its browser, which a script's time-out might not allow for.
	_, err := s.call(ctx, &action.Call{Verb: action.DevTools, Request: &action.DevToolsRequest{On: r.On}, Actor: call.Actor,
		Budget: call.Budget, Progress: call.Progress, Streams: &action.Streams{}})
	if err != nil {
		return nil, err
	}
	terms := linkTerms(access.Share, action.ShareCDP, &action.ConsoleRequest{TTL: r.TTL, On: r.On})
	terms.Strict = call.Actor.Strict
	at, c, key, err := s.issue(ctx, call.Actor, terms)
	if err != nil {
		return nil, err
	}
	return &action.Reply{Result: linkTo(c, "ws"+strings.TrimPrefix(at.url, "http")+"/s/"+key+"/cdp")}, nil
}

// attachScript serves an address that cdp made.
func (s *Server) attachScript(w http.ResponseWriter, r *request, on action.On) error {
	connect := devtools.Through(s.call, r.by.Actor(), on.Computer)
	return devtools.Serve(w, r.Request, connect, &downloads{server: s, request: r, on: on})
}

// downloads puts each finished download where a Playwright on this host looks for it.
//
// The daemon writes for a script, so it writes little: a new file, named by the download's
// id, in a temporary folder that Playwright has made and whose name the script has shown that it knows.
type downloads struct {
	server  *Server
	request *request
	on      action.On
	folder  atomic.Pointer[string]
}

var (
	playwrightFolder = regexp.MustCompile(`^` + devtools.PlaywrightFolder + `\w{6}$`)
	downloadID       = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
)

type downloadParams struct{ DownloadPath, GUID, State, FilePath string }

// paramsOf returns those of a message if it is of a method.
func paramsOf(message []byte, method string) downloadParams {
	var m struct {
		Method string
		Params downloadParams
	}
	// Few messages are worth decoding.
	head := string(message[:min(len(message), 100)])
	if !strings.Contains(head, method) || json.Unmarshal(message, &m) != nil || m.Method != method {
		return downloadParams{}
	}
	return m.Params
}

func (d *downloads) FromScript(message []byte) {
	folder := paramsOf(message, "Browser.setDownloadBehavior").DownloadPath
	if filepath.IsAbs(folder) && playwrightFolder.MatchString(filepath.Base(folder)) {
		d.folder.Store(new(filepath.Clean(folder)))
	}
}

func (d *downloads) FromBrowser(message []byte) {
	done, folder := paramsOf(message, "Browser.downloadProgress"), d.folder.Load()
	if done.State != "completed" || folder == nil || !downloadID.MatchString(done.GUID) {
		return
	}
	if err := d.copy(done, *folder); err != nil {
		slog.Debug("a script's download stays in the computer", "computer", d.on.Computer, "error", err)
	}
}

func (d *downloads) copy(done downloadParams, folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	opened, _ := root.Stat(".")
	named, _ := os.Lstat(folder)
	if !os.SameFile(opened, named) { // It is a link to another folder.
		return os.ErrPermission
	}
	item, err := d.server.fetch(d.request, &action.DownloadRequest{Path: done.FilePath, On: d.on})
	if err != nil {
		return err
	}
	defer item.end()
	file, err := root.OpenFile(done.GUID, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, item)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = root.Remove(done.GUID) // A part must not pass for the whole.
	}
	return err
}

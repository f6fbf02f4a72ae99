package browser

import (
	"context"
	"encoding/json"
	"os"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/link/devtools"
)

// refused holds the methods that a script may not call, and why.
var refused = map[string]string{
	"Target.exposeDevToolsProtocol": "a page would keep the protocol after the script has left",
	"Target.openDevTools":           "the window would keep the protocol after the script has left",
	"Target.sendMessageToTarget":    "attach with flatten, and give each command its sessionId",
	"Target.setRemoteLocations":     "the browser attaches to no other",
	"Tethering.bind":                "it would open a port",
	"Extensions.loadUnpacked":       "an extension would go on after the script has left",
	"Browser.crash":                 "the browser is the agent's too",
}

// changes are those of a script's that the browser does not undo by itself.
type changes struct {
	// windows holds the bounds that each had before the script set them.
	windows map[int]json.RawMessage
	// folder stands in for the one that a Playwright outside the computer wants its downloads in.
	folder string
}

// adjust returns the arguments that a command is sent with, and notes what will have to be undone.
func (s *script) adjust(ctx context.Context, session string, command *message) json.RawMessage {
	set := func(name string, value any) json.RawMessage {
		var args params
		if json.Unmarshal(command.Params, &args) != nil || args == nil {
			args = params{}
		}
		args[name] = value
		data, _ := json.Marshal(args) // What was decoded encodes.
		return data
	}
	var args struct {
		WindowID     int
		DownloadPath string
	}
	switch command.Method {
	case "Target.createBrowserContext":
		return set("disposeOnDetach", true)
	case "Browser.setWindowBounds", "Browser.setContentsSize":
		_ = json.Unmarshal(command.Params, &args) // The browser refuses bad arguments.
		s.noteWindow(ctx, session, args.WindowID)
	case "Browser.setDownloadBehavior":
		_ = json.Unmarshal(command.Params, &args)
		if folder := s.downloadFolder(args.DownloadPath); folder != "" {
			return set("downloadPath", folder)
		}
	}
	return command.Params
}

func (s *script) noteWindow(ctx context.Context, session string, id int) {
	if s.changed.windows[id] != nil {
		return
	}
	var window struct{ Bounds json.RawMessage }
	if s.pipe.call(ctx, session, "Browser.getWindowBounds", params{"windowId": id}, &window) != nil {
		return
	}
	if s.changed.windows == nil {
		s.changed.windows = map[int]json.RawMessage{}
	}
	s.changed.windows[id] = window.Bounds
}

// downloadFolder returns a folder to use in place of one that is on another machine, or "".
func (s *script) downloadFolder(asked string) string {
	_, missing := os.Stat(asked)
	if missing == nil || !strings.Contains(asked, devtools.PlaywrightFolder) {
		return ""
	}
	if s.changed.folder == "" {
		s.changed.folder, _ = os.MkdirTemp("", "cubicle-downloads-") // Without it, the browser tries the one that was asked for.
	}
	return s.changed.folder
}

func (s *script) undo() {
	for id, bounds := range s.changed.windows {
		var was struct{ WindowState string }
		_ = json.Unmarshal(bounds, &was)
		// The browser takes either a state or a size, and a size only for a window in the normal state.
		s.pipe.send("", "Browser.setWindowBounds", params{"windowId": id, "bounds": params{"windowState": was.WindowState}}, nil)
		if was.WindowState == "normal" {
			s.pipe.send("", "Browser.setWindowBounds", params{"windowId": id, "bounds": bounds}, nil)
		}
	}
	if s.changed.folder != "" {
		_ = os.RemoveAll(s.changed.folder) // The workspace has a copy of each download.
	}
}

// scriptCame counts a script in.
func (b *Browser) scriptCame(ctx context.Context) {
	b.update(func() { b.scripts++ })
	b.findFront(ctx)
}

// scriptLeft counts a script out, and sets again what the browser has cleared along with the script's own settings.
func (b *Browser) scriptLeft(ctx context.Context) {
	b.findFront(ctx)
	b.update(func() {
		b.scripts--
		if b.scripts > 0 {
			return
		}
		b.askForFront = false
		b.tellDownloads()
		for _, t := range b.tabs {
			t.changes++
			t.restoreViewport()
		}
	})
}

// Scripted implements [desktop.Pages].
func (b *Browser) Scripted() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.scripts > 0
}

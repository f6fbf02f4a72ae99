package host

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// opens says which settings let a call through: "always", "files", "exec", "both" or "never".
func opens(t *testing.T, verb *action.Verb, r action.Request) string {
	t.Helper()
	passes := func(h Config) bool {
		return (&Backend{opts: h}).Permit(&action.Call{Verb: verb, Request: r}) == nil
	}
	switch byFiles, byExec := passes(Config{Files: true}), passes(Config{Exec: true}); {
	case passes(Config{}):
		return "always"
	case byFiles && byExec:
		return "either"
	case byFiles:
		return "files"
	case byExec:
		return "exec"
	case passes(Config{Files: true, Exec: true}):
		return "both"
	}
	return "never"
}

// A new verb of the guest's is taken to need commands until it is named here.
func TestEveryGuestVerbIsOpenOnPurpose(t *testing.T) {
	named := map[string]string{
		"always": "look click type key scroll drag element fill window clipboard browser find catch_up inspect sound hud",
		"files":  "read_file write_file edit_file list_files upload download",
		"both":   "devtools",
	}
	for _, verb := range action.Verbs {
		want := "exec"
		for kind, names := range named {
			if slices.Contains(strings.Fields(names), verb.Name) {
				want = kind
			}
		}
		request := verb.NewRequest()
		// These two verbs have no row without an action.
		if verb == action.Wait || verb == action.Process {
			json.Unmarshal([]byte(`{"action":"list","until":"job"}`), request)
		}
		if got := opens(t, verb, request); verb.Guest && got != want {
			t.Errorf("%s: %s, want %s", verb.Name, got, want)
		}
	}
}

// A new argument that names a file or a program must not slip through an open verb.
func TestNoOpenVerbTakesAPath(t *testing.T) {
	reaches := regexp.MustCompile(`path|file|folder|save|url|command|argv|code|env|cwd`)
	tried := 0
	for _, verb := range action.Verbs {
		if !verb.Guest {
			continue
		}
		for _, field := range reflect.VisibleFields(reflect.TypeOf(verb.NewRequest()).Elem()) {
			r := verb.NewRequest()
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			texts := func(value string) bool { return json.Unmarshal([]byte(`{"`+name+`":`+value+`}`), r) == nil }
			if !reaches.MatchString(name) || !texts(`"/etc/passwd"`) && !texts(`["/etc/passwd"]`) {
				continue
			}
			if b, ok := r.(*action.BrowserRequest); ok && name == "paths" {
				b.Action = "upload" // No other reads them.
			}
			tried++
			if opens(t, verb, r) == "always" {
				t.Errorf("%s takes %s with commands and files off", verb.Name, name)
			}
		}
	}
	if tried < 10 {
		t.Errorf("only %d arguments were found", tried)
	}
}

func TestArgumentsThatReachFurther(t *testing.T) {
	cases := map[string][]action.Request{
		"always": {&action.ComputerRequest{Action: "start"}, &action.BrowserRequest{Action: "eval"}},
		"files":  {&action.LookRequest{SaveTo: "a.png"}, &action.BrowserRequest{Action: "upload"}},
		"exec": {&action.ComputerRequest{Action: "set_env", Env: action.Env{"LD_PRELOAD=x"}}, &action.ComputerRequest{Action: "launch", Env: action.Env{"A=b"}},
			&action.OpenRequest{Target: "notes.txt", Kind: "file"}, &action.OpenRequest{Target: "www.a/../../bin/sh", Kind: "app"}},
		"never": {
			&action.ComputerRequest{Action: "install"},
			&action.ComputerRequest{Action: "launch", Bundle: "dev"},
			&action.ImportRequest{},
			&action.ComputerRequest{Action: "suspend"},
			&action.ComputerRequest{Action: "start", Shape: action.Shape{Screen: "800x600"}},
		},
	}
	for kind, list := range map[string]string{"always": "text element gone enabled window stable load", "files": "file download", "exec": "job output port"} {
		for until := range strings.FieldsSeq(list) {
			cases[kind] = append(cases[kind], &action.WaitRequest{Until: until})
		}
	}
	for kind, urls := range map[string][]string{
		"always": {
			"https://example.com/a", "HTTP://example.com", "example.com:8080/x", "localhost", "[::1]:80",
			"about:blank", "data:text/html,hi", "bücher.example",
		},
		"files": {"file:///etc/passwd", " FILE:///etc/passwd", "file:/etc", "/etc/passwd", "~/.ssh/id", "./x", `C:\x`, "c:/x", `\\server\share`},
		"exec": {
			"view-source:file:///etc/passwd", "chrome://settings", "about:settings", "ms-msdt://x",
			"mailto:a@b", "fi\tle:///etc", "\x01file:///etc", "blob:null/1",
		},
	} {
		for _, url := range urls {
			cases[kind] = append(cases[kind], &action.BrowserRequest{Action: "navigate", URL: url}, &action.BrowserRequest{Action: "new_tab", URL: url},
				&action.OpenRequest{Target: url, Kind: "url"})
		}
	}
	for kind, targets := range map[string][]string{
		"always": {"browser", "Text Editor", "Notepad++", "Paint (classic)", "Файлы", "https://example.com", "www.example.com", "localhost:3000/a"},
		"exec":   {"rm -rf x", "/bin/sh", "bin/tool", "~/run.desktop", `sh "x"`, `C:\a.exe`, "cmd /c dir", "a;b", "file:///tmp/a.desktop", "ssh://a", "a\nb"},
	} {
		for _, target := range targets {
			cases[kind] = append(cases[kind], &action.OpenRequest{Target: target})
		}
	}
	for want, requests := range cases {
		for _, r := range requests {
			if got := opens(t, action.VerbOf(r), r); got != want {
				t.Errorf("%+v: %s, want %s", r, got, want)
			}
		}
	}
	if got := opens(t, link.Film, &link.FilmRequest{}); got != "files" {
		t.Errorf("a video: %s", got)
	}
}

func TestWhichDisplay(t *testing.T) {
	for _, c := range []struct{ env, chosen, want string }{
		{"DISPLAY=:3 DBUS_SESSION_BUS_ADDRESS=bus", "", "DBUS_SESSION_BUS_ADDRESS=bus DISPLAY=:3 "},
		{"DISPLAY=:3.0 DBUS_SESSION_BUS_ADDRESS=bus", ":3", "DBUS_SESSION_BUS_ADDRESS=bus DISPLAY=:3 "},
		{"DBUS_SESSION_BUS_ADDRESS=bus", ":3", "DBUS_SESSION_BUS_ADDRESS=bus DISPLAY=:3 "},
		{"DISPLAY=:0 WAYLAND_DISPLAY=w DBUS_SESSION_BUS_ADDRESS=bus", ":3", "DISPLAY=:3 "},
		{"DISPLAY=:0 WAYLAND_DISPLAY=w", "", "unsupported: this is a Wayland"},
		{"DISPLAY=:0 XDG_SESSION_TYPE=Wayland", ":0", "unsupported: this is a Wayland"},
		{"WAYLAND_DISPLAY=w", "", "unsupported: this is a Wayland"},
		{"DISPLAY=", "", "not_ready: there is no desktop"},
	} {
		env, err := x11Env(strings.Fields(c.env), c.chosen)
		got := strings.Join(env, " ")
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s with %q: %s", c.env, c.chosen, got)
		}
	}
}

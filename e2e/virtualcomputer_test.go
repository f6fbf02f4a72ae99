package e2e_test

import (
	"archive/tar"
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

var virtualArgs = []string{"mcp", "--tools", "virtual-computer"}

// virtualClient is a client of the virtual-computer toolset.
type virtualClient struct {
	*mcp.ClientSession
	t       *testing.T
	changed chan string
}

func connectVirtual(t *testing.T, transport mcp.Transport) virtualClient {
	t.Helper()
	c := virtualClient{t: t, changed: make(chan string, 64)}
	var err error
	c.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: "probe"}, &mcp.ClientOptions{
		ToolListChangedHandler:     func(context.Context, *mcp.ToolListChangedRequest) { c.changed <- "tools" },
		ResourceListChangedHandler: func(context.Context, *mcp.ResourceListChangedRequest) { c.changed <- "resources" },
	}).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return c
}

// call returns the structured result, in which want has to match.
func (c virtualClient) call(want, tool string, pairs ...any) map[string]any {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: argsOf(pairs)})
	if err != nil {
		c.t.Fatalf("%s: %v", tool, err)
	}
	text, _ := json.Marshal(result.StructuredContent)
	if result.IsError != strings.HasPrefix(want, `"error"`) || !regexp.MustCompile(want).Match(text) {
		c.t.Fatalf("%s %.200v\ngot  %.3000s\nwant %s", tool, pairs, text, want)
	}
	return result.StructuredContent.(map[string]any)
}

func (c virtualClient) wantLists(tools, resources int) {
	c.t.Helper()
	for heard := map[string]bool{}; len(heard) < 2; {
		select {
		case what := <-c.changed:
			heard[what] = true
		case <-time.After(30 * time.Second):
			c.t.Fatalf("only these lists were said to have changed: %v", heard)
		}
	}
	t, _ := c.ListTools(c.t.Context(), nil)
	r, _ := c.ListResources(c.t.Context(), nil)
	if len(t.Tools) != tools || len(r.Resources) != resources {
		c.t.Fatalf("%d tools and %d resources, want %d and %d", len(t.Tools), len(r.Resources), tools, resources)
	}
}

// wantDescription matches that of terminal_execute.
func (c virtualClient) wantDescription(want string) {
	c.t.Helper()
	got := ""
	for tool, err := range c.Tools(c.t.Context(), nil) {
		if err == nil && tool.Name == "terminal_execute" {
			got = tool.Description
		}
	}
	if !regexp.MustCompile(want).MatchString(got) {
		c.t.Errorf("the description is %q", got)
	}
}

func TestVirtualComputer(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, "reached") }))
	defer site.Close()
	allowed := fmt.Sprint("host.cubicle.internal:", site.Listener.Addr().(*net.TCPAddr).Port)
	fetch := "curl -fs " + allowed + " || printf cut"
	bed := testbed.New(t, "COMPUTER_ID=default", "EXPOSE_LIFECYCLE_TOOLS=true", "CUBICLE_NETWORK="+allowed)
	c := connectVirtual(t, &mcp.CommandTransport{Command: bed.Command(append(virtualArgs, "--cpu", "1.5", "--memory", "2g", "--output-limit", "4000",
		"--extended-tool-instruction", "Be brief.")...)})
	c.wantDescription(`(?s)^Run a shell.*\nBe brief\.$`)

	c.call(`"exit_code":3,"network_access":true,.*"stderr":"b\\n","stdout":"agent /tmp in"`, "terminal_execute",
		"command", `printf '%s %s %s' $USER $PWD $(cat); echo b >&2; exit 3`, "stdin", "in", "working_directory", "/tmp", "args", nil)
	c.call(`"exit_code":124,.*timed out.*"stdout":"so far\\n"`, "terminal_execute", "command", "echo so far; sleep 987 & sleep 987", "timeout", 1)
	c.call(`"exit_code":1,`, "terminal_execute", "args", []string{"pgrep", "-x", "sleep"})
	if out := c.call(`"exit_code":0`, "terminal_execute", "command", "seq 100000")["stdout"].(string); len(out) > 4500 || !strings.HasSuffix(out, "100000\n") {
		t.Errorf("%d bytes of output were kept", len(out))
	}
	if got := bed.Must("do", "computer", "action=status"); !strings.Contains(got, "1.5c2g") {
		t.Errorf("the size is not that of the flags: %s", got)
	}

	c.call(`"error".*create_parent_directories`, "write_file", "path", "a/b.txt", "content", "x", "create_parent_directories", false)
	c.call(`"path":"/workspace/a/b.txt".*"size_bytes":11`, "write_file", "path", " a/b.txt ", "content", "\ufeffé é\r\nz")
	c.call(`"error".*occurs 2 times`, "edit_file", "path", "a/b.txt", "old_text", "é", "new_text", "e")
	edited := c.call(`"replacements":2`, "edit_file", "path", "a/b.txt", "old_text", "é", "new_text", "e", "replace_all", true)
	if got := bed.Sh("sha256sum <a/b.txt; stat -c '%U %a' a/b.txt; printf '\\xff' >latin; mkdir empty"); got != fmt.Sprint(edited["sha256"], "  -\nagent 644\n") {
		t.Errorf("the file is %q, and the result %v", got, edited)
	}
	c.call("\"content\":\"\ufeffe e\\\\r\\\\nz\"", "read_file", "path", "/workspace/a/b.txt")
	c.call(`"content":null.*"size_bytes":1048576`, "write_file", "path", "big", "content", strings.Repeat("x", 1<<20))
	bed.Sh("echo >>big")
	for path, want := range map[string]string{"big": "over the limit", "latin": "not UTF-8", "empty": "is a folder", "none": "not_found"} {
		c.call(`"error".*`+want+`.*"operation":"read_file"`, "read_file", "path", path)
	}
	c.call(`"entries":\[{"kind":"directory","name":"a","path":"/workspace/a".*"empty".*"big"`, "list_directory")

	bed.Sh("touch note.txt")
	bed.Must("do", "open", "target=mousepad note.txt")
	tree := c.call(`"format":"at-spi-snapshot-v1"`, "look_at_screen")["accessibility"].(map[string]any)["snapshot"].(string)
	ref := func(label string) string {
		found := regexp.MustCompile(`- ` + label + `.* \[ref=(\S+) bounds`).FindStringSubmatch(tree)
		if found == nil {
			t.Fatalf("no %s in:\n%s", label, tree)
		}
		return found[1]
	}
	field := ref("textbox")
	c.call(`"characters":5,`, "type", "text", "Ñ 美 😀", "element", field, "press_enter", true, "delay_ms", 0)
	c.call(`"amount":3,.*"direction":"down"`, "scroll")
	c.call(`"button":"left","clicks":1,.*"x":\d+`, "click", "element", ref(`menu "File"`))
	tree = c.call(`value=\\"Ñ 美 😀`, "look_at_screen", "include_image", false)["accessibility"].(map[string]any)["snapshot"].(string)
	c.call(`"ok":true`, "click", "element", ref(`menuitem "Save"`))
	bed.Must("do", "wait", "until=window", "value=/workspace/note.txt - Mousepad")
	c.call(`"stdout":"Ñ 美 😀\\n`, "terminal_execute", "command", "until test -s note.txt; do sleep .05; done; cat note.txt", "timeout", 30)
	c.call(`"error".*no window`, "switch_window", "window", "nothing")
	for _, step := range []struct {
		tool, want string
		args       []any
	}{
		{"move_window", `"width":600,.*"x":40,"y":60`, []any{"x", 40, "y", 60, "width", 600}},
		{"maximize_window", "maximized_vert", nil},
		{"minimize_window", "hidden", nil},
		{"switch_window", `"states":\[[^\]]*"focused"`, nil},
		{"minimize_window", "hidden", nil},
		{"restore_window", `"states":\["focused"\].*"width":600`, nil},
	} {
		c.call(`"action":"`+step.tool, step.tool, append(step.args, "window", "MOUSEPAD")...)
		c.call(step.want, "list_windows")
	}
	shot, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "computer://screen/current.png"})
	if err != nil {
		t.Fatal(err)
	}
	if size, err := png.DecodeConfig(bytes.NewReader(shot.Contents[0].Blob)); err != nil || size.Width != 1280 {
		t.Errorf("the screen is %+v, %v", size, err)
	}
	outline, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "computer://screen/accessibility.json"})
	if err != nil {
		t.Fatal(err)
	}
	testbed.Has(t, outline.Contents[0].Text, field, "Ñ 美 😀")

	c.call(`"desktop_environment":false,"desktop_url":null`, "set_desktop_environment", "enabled", false)
	c.wantLists(9, 1)
	c.call(`"error".*virtual desktop`, "list_windows")
	bed.Must("do", "console", "action=desktop", "mode=real") // As the mug does.
	c.wantLists(20, 3)
	id := c.call(`note.txt - Mousepad`, "list_windows")["windows"].([]any)[0].(map[string]any)["window_id"]
	c.call(`"ok":true`, "close_window", "window", id)
	bed.Must("do", "wait", "until=gone", "role=window")
	c.call(`"error":"stale_ref`, "click", "element", field)

	bed.Sh("{ yes '' | head -80; yes Pineapple | head -5; } >long.txt")
	bed.Must("do", "open", "target=mousepad long.txt")
	tree = c.call(`long.txt`, "look_at_screen", "include_image", false)["accessibility"].(map[string]any)["snapshot"].(string)
	c.call(`"ok":true`, "scroll", "element", ref("textbox"), "amount", 50)
	testbed.Soon(t, "the file's end on the screen", func() bool { return strings.Contains(bed.Must("do", "look", "show=ocr"), "Pineapple") })

	c.call(`"desktop_url":"http://[^#?"]*/c/default".*"runtime_state":"ready".*"url":"http.*#k=.*view=desk"`, "computer_ui")
	c.call(`"network_access":false`, "set_network_access", "enabled", false)
	c.call(`"network_access":false.*"runtime_state":"ready"`, "runtime_status")
	c.call(`"stdout":"cut"`, "terminal_execute", "command", fetch)
	c.call(`"network_access":true`, "set_network_access", "enabled", true)
	c.call(`"stdout":"reached"`, "terminal_execute", "command", fetch)
	if got := bed.Must("network", "default"); !strings.HasPrefix(got, "Network of default: "+allowed+"\n") {
		t.Errorf("the tools have changed the operator's policy: %s", got)
	}

	t.Run("over HTTP, with the network cut", func(t *testing.T) {
		server := bed.With(t, "NETWORK_ACCESS=off", "KILNTAINERS_AUTH_TOKEN=sesame").
			Command(append(virtualArgs, "--transport", "http", "--port", "0", "--shell", "/bin/sh",
				"--tool-instruction-override", "Runs things.")...)
		server.Stderr = nil
		said, _ := server.StderrPipe()
		if err := server.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { server.Process.Kill(); server.Wait() })
		line, _ := bufio.NewReader(said).ReadString('\n')
		base := regexp.MustCompile(`http://[\d.:]+`).FindString(line)
		c := connectVirtual(t, &mcp.StreamableClientTransport{Endpoint: base + "/mcp?computer_access=sesame"})
		c.call(`"network_access":false.*"stdout":"/bin/sh\\ncut"`, "terminal_execute", "command", "echo $0; "+fetch)
		c.wantDescription(`^Runs things\.$`)
		for _, r := range []struct{ path, header, want string }{
			{"/healthz", "", `200 {"status":"ok"}`},
			{"/mcp", "", "401"},
			{"/activity", "Authorization: Bearer wrong", "401"},
			{"/activity?after=0", "Authorization: Bearer sesame", `200 {"events":[{"exec_duration_ms"`},
			{"/activity?after=1", "X-Computer-Access: sesame", `200 {"events":[],"revision":1}`},
			{"/?computer_access=sesame", "Origin: http://elsewhere.invalid", "403"},
			{"/healthz", "Host: elsewhere.invalid", "403"},
			{"/dashboard.html?computer_access=sesame", "", "200 <!doctype html>"},
		} {
			request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, base+r.path, nil)
			if name, value, has := strings.Cut(r.header, ": "); name == "Host" {
				request.Host = value
			} else if has {
				request.Header.Set(name, value)
			}
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			body, _ := io.ReadAll(response.Body)
			response.Body.Close()
			if got := fmt.Sprint(response.StatusCode, " ", string(body)); !strings.HasPrefix(got, r.want) {
				t.Errorf("%s with %q: %.200s", r.path, r.header, got)
			}
		}
	})
}

func TestVirtualComputerRefusesInOneLine(t *testing.T) {
	t.Parallel()
	bed := testbed.Bare(t)
	for flags, want := range map[string]string{
		"--docker-run-flag=--privileged": "--cpu",
		"--transport http":               "--auth-token",
		"--allow-unauthenticated-http":   "--auth-token",
		"--image x":                      "CUBICLE_PACKAGES",
		"--port 80":                      "cubicle serve",
		"--memory lots":                  "--memory",
		"--backend none":                 "docker",
		"--output-limit 999999999":       "CUBICLE_OUTPUT_BYTES",
	} {
		if r := bed.Run(append(virtualArgs, strings.Fields(flags)...)...); r.Code != 1 || strings.Count(r.Stderr, "\n") != 1 || !strings.Contains(r.Stderr, want) {
			t.Errorf("%s: %+v", flags, r)
		}
	}
}

func TestAdopt(t *testing.T) {
	t.Parallel()
	bed, ctx := testbed.New(t, "CUBICLE_TEMPLATE=headless"), context.Background()
	docker, err := engine.Connect(ctx, testbed.Engine(t))
	if err != nil {
		t.Fatal(err)
	}
	do := func(request string, body, into any) {
		t.Helper()
		if err := docker.Do(ctx, request, body, into); err != nil {
			t.Fatalf("%s: %v", request, err)
		}
	}
	// The container's one program is Cubicle's, which waits for its input.
	program, _ := os.ReadFile(bed.Binary)
	var files bytes.Buffer
	w := tar.NewWriter(&files)
	for _, f := range []struct {
		tar.Header
		body string
	}{
		{tar.Header{Name: "idle", Mode: 0o755}, string(program)},
		{tar.Header{Name: "workspace/root's né.txt", Mode: 0o600}, "by root"},
		{tar.Header{Name: "workspace/twin", Typeflag: tar.TypeLink, Linkname: "workspace/root's né.txt", Mode: 0o600}, ""},
		{tar.Header{Name: "workspace/sealed/", Typeflag: tar.TypeDir, Mode: 0o555}, ""},
		{tar.Header{Name: "workspace/sealed/run", Mode: 0o4755, Uid: 77}, "x"},
		{tar.Header{Name: "workspace/null", Typeflag: tar.TypeChar, Devmajor: 1, Devminor: 3}, ""},
		{tar.Header{Name: "workspace/rc", Typeflag: tar.TypeSymlink, Linkname: "/home/computer/.bashrc"}, ""},
		{tar.Header{Name: "home/computer/.bashrc", Mode: 0o644, Uid: 1000}, "# mine"},
		{tar.Header{Name: "home/computer/.config/xfce4/old-panel", Mode: 0o644}, "x"},
		{tar.Header{Name: "root/.gitconfig", Mode: 0o644}, "[user]"},
	} {
		f.Size = int64(len(f.body))
		w.WriteHeader(&f.Header)
		io.WriteString(w, f.body)
	}
	w.Close()
	id := fmt.Sprint("old-", os.Getpid())
	path := "/containers/kilntainer-" + id
	if err := docker.Follow(ctx, "POST /images/create?fromSrc=-&repo="+id, &files, func(string) {}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		docker.Do(ctx, "DELETE "+path+"?force=1", nil, nil)
		do("DELETE /images/"+id, nil, nil)
	})
	do("POST /containers/create?name=kilntainer-"+id, testbed.Args{"Image": id, "Cmd": []string{"/idle", "mcp"}, "OpenStdin": true,
		"Labels": testbed.Args{"kilntainers": "true"}, "HostConfig": testbed.Args{"NetworkMode": "none"}}, nil)
	do("POST "+path+"/start", nil, nil)
	original := func() string {
		var c struct {
			State struct{ Status, StartedAt string }
		}
		var changes any
		do("GET "+path+"/json", nil, &c)
		do("GET "+path+"/changes", nil, &changes)
		return fmt.Sprint(c, changes)
	}
	adopt := func(status string, args ...string) {
		t.Helper()
		before := original()
		t.Log(bed.Must(append([]string{"adopt"}, args...)...))
		if after := original(); after != before || !strings.Contains(after, status) {
			t.Errorf("the container was %s, and is %s", before, after)
		}
	}
	sh := func(script string) string { return bed.Must("do", "exec", "computer="+id, "command="+script) }

	if r := bed.Run("adopt", "other"); r.Code != 1 || !strings.Contains(r.Stderr, id) {
		t.Errorf("a wrong id: %+v", r)
	}
	adopt("running", "Kilntainer-"+id)
	const want = "by root# mine[user]\n600 2\n755 1\nrc root's né.txt sealed twin\n[exit code 0]\n"
	got := sh(`cat root* rc ~/root/.gitconfig; echo; stat -c '%a %h' twin sealed/run; ` +
		`find . ~ ! -user agent -o -name old-panel -o -name '.cubicle-adopt*'; echo *`)
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	do("POST "+path+"/kill", nil, nil)
	do("POST "+path+"/wait", nil, nil)
	sh("rm twin; printf newer >root*")
	if r := bed.Run("adopt", id); r.Code != 1 || !strings.Contains(r.Stderr, "--merge") {
		t.Errorf("a second time: %+v", r)
	}
	adopt("exited", id, "--merge")
	if got := sh("cat root* twin"); !strings.HasPrefix(got, "newerby root") {
		t.Errorf("after a merge: %s", got)
	}
}

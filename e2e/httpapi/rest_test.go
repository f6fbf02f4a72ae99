//go:build linux

package httpapi_test

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestAComputerOverHTTP(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, "CUBICLE_TEMPLATE=headless")
	b.Start()
	for _, part := range []struct {
		name string
		test func(*testing.T, *testbed.Bed)
	}{
		{"verbs", verbs}, {"streams", streams}, {"files", files}, {"MCP", overMCP}, {"shared files", sharedFiles},
		{"shared port", sharedPort}, {"one computer", oneComputer},
	} {
		t.Run(part.name, func(t *testing.T) { part.test(t, b.With(t)) })
	}
}

// verbs holds real requests and answers to the OpenAPI document.
func verbs(t *testing.T, b *testbed.Bed) {
	c := withToken(t, b, "rest", "--scope", "operator")
	document := strings.ReplaceAll(c.want(200, `"openapi":"3.1.0"`, "GET", "/api/v1/openapi.json", "").body, "#/components/schemas/", "#/$defs/")
	type content struct {
		Content map[string]struct{ Schema *jsonschema.Schema }
	}
	var api struct {
		Components struct{ Schemas map[string]*jsonschema.Schema }
		Paths      map[string]struct {
			Post struct {
				RequestBody content
				Responses   map[string]content
			}
		}
	}
	if err := json.Unmarshal([]byte(document), &api); err != nil {
		t.Fatal(err)
	}
	for _, schema := range api.Components.Schemas {
		schema.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}} // So a field that is not described shows.
	}
	fits := func(described content, text string) {
		t.Helper()
		var value any
		json.Unmarshal([]byte(text), &value)
		schema, err := (&jsonschema.Schema{Ref: described.Content["application/json"].Schema.Ref, Defs: api.Components.Schemas}).Resolve(nil)
		if err == nil {
			err = schema.Validate(value)
		}
		if err != nil {
			t.Errorf("%.300s: %v", text, err)
		}
	}
	calls := []string{
		`write_file {"path":"rest","content":"hello"}`, `exec {"command":"cat rest"}`, `list_files {"path":"/opt"}`, `computer {"action":"list"}`,
		`computer {"action":"catalog"}`, `console {"action":"link","ttl_s":60}`, `console {"action":"status"}`, `network {"action":"status"}`, `journal {}`,
		`timeline {}`, `run_steps {"steps":[{"do":"read_file","path":"rest"}]}`, `token {"action":"list"}`, `serve {"action":"status"}`,
		`daemon {"action":"status"}`, `skill {"action":"list"}`,
	}
	for _, call := range calls {
		verb, args, _ := strings.Cut(call, " ")
		operation := api.Paths["/api/v1/verbs/"+verb].Post
		fits(operation.RequestBody, args)
		fits(operation.Responses["200"], c.verb(200, `"text":`, verb, args))
	}
	testbed.Has(t, b.Sh("cat rest"), "hello")
	c.verb(400, `did you mean \"command\"`, "exec", `{"comand":"true"}`)
	c.verb(404, `"code":"not_found"`, "read_file", `{"path":"missing"}`)
	c.verb(404, "nearest", "exce", "")
	c.verb(400, "WebSocket", "attach", "")
	c.verb(413, "limit_exceeded", "exec", strings.Repeat(" ", 16<<20+1))
	c.verb(400, "patience_s", "exec?patience_s=NaN", `{"command":"true"}`)
	c.verb(200, `"running":true`, "exec?patience_s=0.2", `{"command":"sleep 3"}`)
	testbed.Has(t, c.want(200, "", "GET", "/metrics", "").body, `cubicle_calls_total{verb="read_file",outcome="not_found"} 1`+"\n",
		`cubicle_computers{state="running"} 1`+"\n",
		`cubicle_call_duration_seconds_count{verb="write_file"} 1`+"\n", `cubicle_calls_total{verb="attach",outcome="ok"} 1`+"\n", "cubicle_viewers 0\n")
}

func streams(t *testing.T, b *testbed.Bed) {
	c := withToken(t, b, "streams")
	// One client never reads what it asked for, and holds up nobody.
	c.stream("attach", `{"argv":["yes"]}`, "")
	terminal := c.stream("attach", `{"argv":["sh"],"terminal":{"rows":10,"cols":40}}`, "")
	terminal.Write(t.Context(), websocket.MessageText, []byte(`{"resize":{"rows":33,"cols":99}}`))
	terminal.Write(t.Context(), websocket.MessageBinary, []byte("until [ \"$(stty size)\" != '10 40' ]; do sleep .1; done; stty size; exit\n"))
	until(t, terminal, "33 99")
	until(t, terminal, "StatusNormalClosure")

	pipe := c.stream("attach", `{"argv":["sh","-c","wc -c; exit 7"]}`, "&report=true")
	pipe.Write(t.Context(), websocket.MessageBinary, make([]byte, 3<<20))
	pipe.Write(t.Context(), websocket.MessageText, []byte(`{"eof":true}`))
	testbed.Has(t, until(t, pipe, `"exit_code":7`), "3145728\n")
	until(t, c.stream("download", `{"path":"`+strings.Repeat("я", 100)+`"}`, ""), "not_found")

	left := c.stream("attach", `{"argv":["sh","-c","echo up; exec sleep 8765"]}`, "")
	until(t, left, "up")
	left.CloseNow()
	testbed.Soon(t, "the end of a command whose client left", func() bool { return b.Run("exec", "--", "pgrep", "-fx", "sleep 8765").Code != 0 })
}

func unzipped(t *testing.T, body, name string) string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	if err != nil {
		t.Fatal(err)
	}
	text, _ := fs.ReadFile(archive, name)
	return string(text)
}

func files(t *testing.T, b *testbed.Bed) {
	c, content := withToken(t, b, "files"), strings.Repeat("0123456789", 2<<20)
	const at = "/api/v1/computers/default/files?path="
	b.Sh("mkdir box")
	c.want(200, "", "PUT", at+"box/%D1%8F+%22a%22.html", content)
	c.want(200, "", "PUT", at+"box/empty", "")
	testbed.Has(t, b.Sh(`wc -c box/*`), `20971520 box/я "a".html`, "0 box/empty")
	r := c.want(200, "", "GET", at+"box/%D1%8F+%22a%22.html", "")
	if r.body != content || r.header.Get("Content-Disposition") != "attachment; filename*=utf-8''%D1%8F%20%22a%22.html" {
		t.Errorf("%d bytes, with %v", len(r.body), r.header)
	}
	if unzipped(t, c.want(200, "", "GET", at+"box", "").body, `box/я "a".html`) != content {
		t.Error("the archive lacks the file")
	}
	c.want(404, "not_found", "GET", at+"missing", "")
	withToken(t, b, "files-reader", "--scope", "read").want(403, "scope read", "PUT", at+"box/empty", "full")
	b.Sh("test ! -s box/empty; rm -r box")
}

func oneComputer(t *testing.T, b *testbed.Bed) {
	all, c := withToken(t, b, "all"), withToken(t, b, "narrow", "--computer", "Mine,spare")
	events := c.follow()
	c.verb(200, "", "computer", `{"action":"launch","computer":"mine"}`)
	all.verb(200, "", "snapshot", `{"action":"save","name":"theirs"}`)
	c.verb(200, "", "snapshot", `{"action":"save","name":"own","computer":"mine"}`)
	job := regexp.MustCompile(`steps-\w+`).FindString(all.verb(200, "steps-", "run_steps?patience_s=0.1", `{"steps":[{"do":"exec","command":"sleep 600"}]}`))
	testbed.Lacks(t, c.verb(200, "mine", "computer", `{"action":"list"}`)+c.verb(200, "own", "snapshot", `{"action":"list"}`)+
		c.verb(404, "", "computer", `{"action":"status","computer":"spare"}`)+c.verb(404, "", "snapshot", `{"action":"restore","computer":"mine","name":"x"}`),
		"default", "theirs")
	c.verb(403, "computer=mine", "exec", `{"command":"touch reached"}`)
	c.verb(404, "", "snapshot", `{"action":"fork","name":"theirs","as":"spare"}`)
	c.verb(404, "", "process", `{"action":"kill","computer":"mine","job":"`+job+`"}`)
	c.verb(404, "", "wait", `{"until":"job","computer":"mine","job":"start-default"}`)
	c.verb(200, "", "wait", `{"until":"job","computer":"mine","job":"start-mine"}`)
	c.verb(200, "permission_denied", "run_steps", `{"computer":"mine","steps":[{"do":"exec","computer":"default","command":"touch reached"}]}`)
	c.want(403, "", "GET", "/api/v1/events?computer=default", "")
	b.Sh("test ! -e reached")
	b.Must("network", "mine", "allow", "hidden.test")
	c.verb(200, "", "say", `{"computer":"mine","text":"the end"}`)
	testbed.Lacks(t, events("the end"), "theirs", "sleep 600", `"computer":"default","screen"`, "hidden.test")

	// A run that goes on as a job ends with its token.
	b.Must("token", "revoke", "all")
	testbed.Has(t, b.Run("do", "wait", "until=job", "job="+job).Stdout, "revoked")

	guest := browser(t)
	who := guest.open(c.link(`{"action":"link","mode":"work","computer":"mine"}`).URL)
	guest.verb(200, "agent", "exec?as="+who.ID, `{"command":"whoami","computer":"mine"}`)
	b.Must("rm", "mine", "--yes")
	guest.want(401, "", "GET", "/api/v1/session?as="+who.ID, "")
}

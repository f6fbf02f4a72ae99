package e2e_test

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/client"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// TestScripts shares one browser among its cases. Each goes on from the one before it.
func TestScripts(t *testing.T) {
	bed := testbed.New(t)
	bed.Start()
	d := desk{bed.MCP(), bed, t}
	bed.Must("cp", "testdata/shop", "default:/home/agent/")
	d.do("exec", "command", "python3 ~/shop/server.py", "background", true, "autostart", true)
	d.do("wait", "until", "port", "value", 8000)
	for _, c := range []struct {
		name string
		test func(desk)
	}{
		{"a script signs in, and the agent goes on in its tab", scriptSignsIn},
		{"requests are shown without credentials", scriptRequests},
		{"Playwright and Puppeteer take turns with the tools", scriptLibraries},
		{"a script that dies leaves nothing behind", scriptDies},
		{"scripts outside and inside meet the gates", scriptGates},
		{"a state that is refused changes nothing", scriptBadState},
		{"tabs come back, and no form is sent again", scriptTabsComeBack},
	} {
		if !t.Run(c.name, func(t *testing.T) { c.test(desk{d.With(t), bed.With(t), t}) }) {
			t.Fatalf("the desktop:\n%s", d.Call("look", nil).Text)
		}
	}
}

func (d desk) cdp(flags ...string) string {
	d.t.Helper()
	return strings.TrimSuffix(d.bed.Must(append([]string{"cdp"}, flags...)...), "\n")
}

func (d desk) withAddress() *testbed.Bed { return d.bed.With(d.t, "CUBICLE_CDP_URL="+d.cdp()) }

func scriptSignsIn(d desk) {
	d.withAddress().Browse("e2e/scripts/signin.ts")
	d.has(d.do("look", "window", "page"), `heading "Hello, ada"`)
	d.has(d.do("click", "name", "Orders"), "3 orders")
	d.lacks(d.do("browser", "action", "tabs"), "t2")
	journal := d.bed.Must("--json", "journal")
	d.has(journal, `"devtools"`, "Commands: ")
	d.lacks(journal, "horse", "cub_")
}

func scriptRequests(d desk) {
	d.bed.Feed(strings.NewReader("vault-value-1"), "secret", "set", "shop", "--site", "localhost")
	detail := func(filter string) string {
		list := d.do("browser", "action", "requests", "text", filter)
		d.lacks(list, "credential")
		id := regexp.MustCompile(`(?m)^r\d+`).FindString(list)
		return d.do("run_steps", "steps", []testbed.Args{{"do": "browser", "action": "requests", "request": id}})
	}
	api := detail("/api/")
	d.has(api, "POST", "page=2", "X-Trace: trace-7", "Authorization: [hidden]", "Cookie: [hidden]", `{"item": "tea"}`, `"count": 3`, "[secret:shop]")
	d.lacks(api, "credential", "c2Vzc2lvbi1vZi1hZGE", "vault-value")
	form := detail("/session")
	d.has(form, "303", "user=ada&f2=[hidden]", "Set-Cookie: [hidden]")
	d.lacks(form, "horse", "c2Vzc2lvbi1vZi1hZGE")
	d.refused("not_found", "browser", "action", "requests", "request", "r999")

	d.visit("long")
	long := d.do("browser", "action", "requests", "request", regexp.MustCompile(`(?m)^r\d+`).FindString(d.do("browser", "action", "requests", "text", "/long")))
	d.has(long, "A line", "[Cut after")
	if len(long) > 10_000 {
		d.t.Errorf("a request's text has %d bytes", len(long))
	}
	d.visit("account")
}

func scriptLibraries(d desk) {
	d.withAddress().Browse("e2e/scripts/libraries.ts")
	d.awaitOneTab()
	d.holds("clicks === 2")
}

func (d desk) awaitOneTab() {
	d.t.Helper()
	testbed.Soon(d.t, "the script's context is gone", func() bool {
		return len(regexp.MustCompile(`(?m)^t\d+ `).FindAllString(d.do("browser", "action", "tabs"), -1)) == 1
	})
}

func scriptDies(d desk) {
	d.do("browser", "action", "eval", "expression", "sessionStorage.size = [innerWidth, innerHeight]")
	out, err := d.withAddress().Node("e2e/scripts/libraries.ts", "die").CombinedOutput()
	if err == nil || err.Error() != "signal: killed" {
		d.t.Fatalf("the script ended with %v:\n%s", err, out)
	}
	d.awaitOneTab()
	d.has(d.visit("account"), "Hello, ada")
	testbed.Soon(d.t, "the window has its size again", func() bool {
		return strings.Contains(d.do("browser", "action", "eval", "expression", "sessionStorage.size == [innerWidth, innerHeight]"), "true")
	})
	d.holds(`!matchMedia("(prefers-color-scheme: dark)").matches`)
	d.sh("rm invoice*")
	d.do("click", "name", "Invoice")
	d.do("wait", "until", "file", "value", "/workspace/invoice.csv")
	d.lacks(d.sh("ls /tmp"), "cubicle-downloads", "playwright")
}

// attach returns a connection that has had an answer from the browser, or the reason for the refusal.
func (d desk) attach(address string) (conn *websocket.Conn, refusal string) {
	d.t.Helper()
	conn, response, err := websocket.Dial(d.t.Context(), address, nil) //nolint:bodyclose // The library does.
	if err != nil && response != nil {
		body, _ := io.ReadAll(response.Body)
		return nil, string(body)
	}
	if err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() { conn.CloseNow() })
	conn.Write(d.t.Context(), websocket.MessageText, []byte(`{"id":7,"method":"Browser.getVersion"}`))
	_, answer, _ := conn.Read(d.t.Context())
	d.has(string(answer), `"id":7`, "Chrome/")
	return conn, ""
}

// cutsOff checks that a change closes the connections to the addresses, and that new ones are refused with a code.
func (d desk) cutsOff(code string, change func(), addresses ...string) {
	d.t.Helper()
	var open []*websocket.Conn
	for _, address := range addresses {
		conn, refusal := d.attach(address)
		if conn == nil {
			d.t.Fatalf("before %s: %s", code, refusal)
		}
		open = append(open, conn)
	}
	change()
	ctx, cancel := context.WithTimeout(d.t.Context(), time.Minute)
	defer cancel()
	for i, conn := range open {
		if _, _, err := conn.Read(ctx); err == nil || ctx.Err() != nil {
			d.t.Fatalf("connection %d stayed open at %s: %v", i, code, err)
		}
		_, refusal := d.attach(addresses[i])
		d.has(refusal, code+":")
	}
}

// insideAddress returns the variable of the computer's own scripts, with its port forwarded to this host.
func (d desk) insideAddress() string {
	d.t.Helper()
	address, err := url.Parse(strings.TrimSpace(d.sh("echo $CUBICLE_CDP_URL")))
	if err != nil {
		d.t.Fatal(err)
	}
	forward := d.bed.Command("port", "0:"+address.Port())
	out, _ := forward.StdoutPipe()
	if err := forward.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		forward.Process.Kill()
		forward.Wait()
	})
	host, _ := bufio.NewReader(out).ReadString(' ')
	address.Host = strings.TrimSpace(host)
	return address.String()
}

func scriptGates(d desk) {
	outside, inside := d.cdp(), d.insideAddress()
	_, refusal := d.attach(inside[:strings.LastIndex(inside, "/")+1])
	d.has(refusal, "denied:")

	d.cutsOff("halted", func() { d.bed.Must("stop-all") }, outside)
	d.bed.Must("resume-all")
	d.cutsOff("human_in_control", func() {
		d.visit("")
		d.refused("denied", "type", "name", "Password", "secret", "shop")
		d.do("console", "action", "handoff", "note", "Please look")
	}, outside, inside)
	d.do("console", "action", "release")
	d.cutsOff("human_in_control", func() { d.person("Ana").call(&action.ConsoleRequest{Action: "take"}) }, outside, inside)
	d.bed.Must("control", "release")
	d.has(d.do("browser", "action", "requests"), "localhost")
	d.cutsOff("human_in_control", func() { d.do("console", "action", "handoff", "note", "Sign in", "private", true) }, outside)
	d.bed.Must("control", "release")
	d.lacks(d.do("browser", "action", "requests"), "localhost")
	testbed.Soon(d.t, "the secret is typed once no script is attached", func() bool {
		return !d.Call("type", testbed.Args{"name": "Password", "secret": "shop"}).IsError
	})

	var made struct{ Result action.Link }
	d.bed.JSON(&made, "cdp", "--ttl", "10m")
	if left := time.Until(made.Result.Expires); left > 10*time.Minute || left < 5*time.Minute {
		d.t.Errorf("an address of ten minutes lasts %v", left)
	}
	d.cutsOff("denied", func() { d.bed.Must("links", "revoke", made.Result.ID) }, made.Result.URL)

	// A program gets an address with its token, and that ends with the token.
	var token struct{ Result action.Credentials }
	d.bed.JSON(&token, "token", "create", "program")
	daemon, _ := url.Parse(outside)
	program, err := client.New(client.Config{URL: "http://" + daemon.Host, Token: token.Result.Key})
	if err != nil {
		d.t.Fatal(err)
	}
	pc := program.Computer(action.DefaultComputer)
	if _, err := pc.Signin(d.t.Context(), action.SignInRequest{Action: "export"}); !action.Is(err, action.Denied) {
		d.t.Errorf("an export with the scope use gave %v", err)
	}
	reply, err := pc.Cdp(d.t.Context(), action.CDPRequest{})
	if err != nil {
		d.t.Fatal(err)
	}
	d.cutsOff("denied", func() { d.bed.Must("token", "revoke", "program") }, reply.Result.URL)
}

func (d desk) exportedState() string {
	d.t.Helper()
	path := filepath.Join(d.t.TempDir(), "state.json")
	d.bed.Must("signin", "export", path)
	data, _ := os.ReadFile(path)
	return string(data)
}

func scriptBadState(d desk) {
	before := d.exportedState()
	const good = `{"name": "new", "value": "cookie-of-a-file", "domain": "localhost", "path": "/"}`
	const changed = `{"origin": "http://localhost:8000", "localStorage": [{"name": "theme", "value": "x"}, {"name": "more", "value": "x"}]}`
	huge, _ := json.Marshal(strings.Repeat("x", 11<<20))
	for want, state := range map[string]string{
		"line 2":           `{"cookies": [` + "\n" + good,
		"cookies[1].value": `{"cookies": [` + good + `, {"name": "a", "value": 1, "url": "http://localhost/"}]}`,
		"cookies[1] ":      `{"cookies": [` + good + `, {"name": "__Host-a", "value": "1", "url": "http://shop.test/"}], "origins": [` + changed + `]}`,
		"origins[1] ": `{"cookies": [` + good + `], "origins": [` + changed + `,
			{"origin": "https://shop.test", "localStorage": [{"name": "a", "value": "1"}, {"name": "b", "value": ` + string(huge) + `}]}]}`,
	} {
		path := filepath.Join(d.t.TempDir(), "state.json")
		os.WriteFile(path, []byte(state), 0o600)
		d.has(d.bed.Run("signin", "import", path).Stderr, "invalid", want)
	}
	if after := d.exportedState(); after != before {
		d.t.Errorf("the state is now\n%.2000s\nand was\n%s", after, before)
	}
	d.lacks(d.bed.Must("--json", "journal"), "cookie-of-a-file")
}

func scriptTabsComeBack(d desk) {
	path := filepath.Join(d.t.TempDir(), "state.json")
	os.WriteFile(path, []byte(`{"origins": [{"origin": "https://closed.test", "localStorage": [{"name": "kept", "value": "1"}]}]}`), 0o600)
	d.bed.Must("signin", "import", path)
	d.visit("account")
	d.has(d.do("click", "name", "Order"), "Thank you")
	d.do("browser", "action", "new_tab", "url", site+"help")
	d.do("browser", "action", "select_tab", "tab", "t1")
	posts := d.sh("cat posts")

	d.bed.Must("stop")
	d.bed.Must("start")
	d.has(d.do("look", "window", "page"), `heading "Hello, ada"`)
	d.has(d.do("browser", "action", "tabs"), `t1 "Account" "`+site+`account" (current)`, `t2 "Help"`)
	if now := d.sh("cat posts"); now != posts {
		d.t.Errorf("the site has got\n%s\nand had\n%s", now, posts)
	}
	// No page of this browser has had that origin, so it is found on the disk.
	d.has(d.exportedState(), "https://closed.test", "dunkel")
}

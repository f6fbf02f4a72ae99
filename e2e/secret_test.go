package e2e_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestSecrets(t *testing.T) {
	t.Parallel()
	// Every encoding but base64 and hex keeps these ends as they are.
	const start, end = "Zq7kX", "w9JvT"
	const value = start + `&"/é +!'(` + end
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte(value)))
	d := newDesk(t)
	set := func(d desk, input string, args ...string) {
		d.t.Helper()
		if r := d.bed.Feed(strings.NewReader(input), append([]string{"secret", "set"}, args...)...); r.Code != 0 {
			d.t.Fatal(r.Stderr)
		}
	}
	clean := func(d desk, text string) {
		d.t.Helper()
		d.has(text, "[secret:pw]", "Scrubbed here")
		d.lacks(text, start[:3], end[2:])
	}
	withSecret := func(d desk, pairs ...any) string { return d.do("exec", append(pairs, "secrets", []string{"pw"})...) }

	d.run("the prompt shows nothing", func(d desk) {
		cmd := d.bed.Command("secret", "set", "pw", "--anywhere")
		terminal, err := pty.Start(cmd)
		if err != nil {
			d.t.Fatal(err)
		}
		defer terminal.Close()
		testbed.Soon(d.t, "the end of echo", func() bool { return !echoes(terminal) })
		io.WriteString(terminal, value+"\r")
		shown, _ := io.ReadAll(terminal)
		if err := cmd.Wait(); err != nil {
			d.t.Fatalf("%v: %s", err, shown)
		}
		d.lacks(string(shown), start)
		set(d, "bound to a site\r\n", "shop", "--site", "https://shop.test/login")
		d.has(d.bed.Run("secret", "set", "a", "a value").Stderr, "standard input")
		d.bed.Must("do", "daemon", "action=exit")
		d.has(d.do("computer", "action", "secrets"), "pw: a value, for type and exec", "shop: a value, for type on shop.test")
	})

	d.run("commands", func(d desk) {
		d.has(withSecret(d, "command", `printf %s "$pw" | sha256sum`), sum)
		d.lacks(d.do("exec", "command", "env"), "pw=")
		d.refused("permission_denied", "exec", "command", "true", "secrets", "shop")
		out := withSecret(d, "command", `echo "$pw"; echo "$pw" | base64; printf %s "$pw" | base64
			python3 -c 'import os, json, html, urllib.parse as u; p = os.environ["pw"]; print(json.dumps(p), u.quote(p), u.quote_plus(p), html.escape(p), p.encode().hex(), sep="\n")'
			node -p 'p = process.env.pw; [JSON.stringify(p), encodeURIComponent(p), encodeURI(p), new URLSearchParams({p}), btoa("me:" + unescape(encodeURIComponent(p)) + "!")].join("\n")'`)
		clean(d, out)
		if strings.Count(out, "[secret:pw]") != 13 {
			d.t.Errorf("a form got through:\n%s", out)
		}
		for _, pad := range []string{"", "12345", "1234567890", "123456789012345"} {
			clean(d, withSecret(d, "command", `{ printf "`+pad+`"; for i in $(seq 900); do printf %s "$pw"; done; printf "`+pad+`"; } | tee long`))
			clean(d, d.do("read_file", "path", "long"))
		}
		d.lacks(d.sh("grep -rl "+start+" /tmp/cubicle-output; true"), "stdout")
		job := d.job(withSecret(d, "background", true, "command", `read; printf %s "${pw:0:7}"; read; echo "${pw:7} done"`))
		for _, text := range []string{start, "done"} {
			answer := d.do("process", "action", "write", "job", job, "text", "\n")
			clean(d, answer+d.do("wait", "until", "output", "job", job, "value", text))
		}
		d.refused("invalid_argument", "write_file", "path", "long", "content", "[secret:pw]")
	})

	d.run("typing", func(d desk) {
		d.sh("touch note.txt")
		d.do("open", "target", "note.txt")
		typed := d.do("type", "secret", "pw")
		clean(d, typed)
		d.has(typed, "Typed the secret pw")
		clean(d, d.do("look"))
		d.do("key", "keys", "ctrl+s")
		testbed.Soon(d.t, "the saved file", func() bool { return strings.Contains(d.sh("sha256sum note.txt"), sum) })
		d.Call("type", testbed.Args{"text": value})
	})

	d.run("a site's secret goes nowhere else", func(d desk) {
		d.sh(`echo '<form><input aria-label=Pass type=password name=p></form><input aria-label=Other>' >index.html`)
		d.do("exec", "command", "python3 -m http.server 8000 2>log", "background", true)
		d.do("wait", "until", "port", "value", "8000")
		set(d, value, "local", "--site", "localhost")
		d.do("open", "target", "http://127.0.0.1:8000/")
		d.refused("permission_denied", "type", "name", "Pass", "secret", "local", "only_site", "127.0.0.1", "only_app", "chromium")
		d.do("open", "target", "http://localhost:8000/")
		sent := d.do("type", "name", "Pass", "secret", "local", "submit", true) + d.do("look") + d.do("read_file", "path", "log")
		d.has(sent, "GET /?p=[secret:local] ")
		d.lacks(sent, start[:3], end[2:], "Network:")
		d.has(d.sh("cat log"), "p="+start+"%26%22%2F%E9+%2B%21%27%28"+end) // The page is not in UTF-8.
	})

	d.has(d.bed.Must("--json", "journal", "-n", "1000"), `"secret": "pw"`, `"text": "[secret:pw]"`)
	files, _ := filepath.Glob(filepath.Join(d.bed.Home, "*.*"))
	for _, file := range files {
		if data, _ := os.ReadFile(file); bytes.Contains(data, []byte(end)) {
			t.Errorf("%s holds the value", file)
		}
	}
}

// echoes reports whether a terminal shows what is typed on it.
func echoes(terminal *os.File) bool {
	stty := exec.Command("stty", "-a")
	stty.Stdin = terminal
	settings, _ := stty.Output()
	return !bytes.Contains(settings, []byte(" -echo "))
}

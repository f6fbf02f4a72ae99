//go:build linux

package wine_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/cli/connect"
)

// TestAnOperatorsDay takes one installation from doctor to down.
func TestAnOperatorsDay(t *testing.T) {
	p := install(t)
	p.has(p.bed.Must("doctor"), "can be read and driven", "This host can run computers")
	if pid := p.bed.DaemonPID(); pid != 0 {
		t.Errorf("a daemon runs before anything needs one: %d", pid)
	}
	p.agent = p.bed.MCP()
	p.has(p.agent.Session.InitializeResult().Instructions, "own Windows desktop", "PowerShell")
	p.do("write_file", "path", `C:\day\first.txt`, "content", "hello")
	first := p.bed.DaemonPID()
	p.has(p.bed.Must("up"), "default: running", "commands are PowerShell", "$env:Path = '", `cubicle.exe"`)
	if now := p.bed.DaemonPID(); now == 0 || now != first {
		t.Errorf("the first call started the daemon %d, and after up it is %d", first, now)
	}

	p.run("connect", func(p *pc) {
		var added struct{ File string }
		p.bed.JSON(&added, "connect", "claude-desktop")
		p.has(added.File, `\AppData\Roaming\Claude\`)
		text, _ := os.ReadFile(local(added.File))
		var written struct{ MCPServers map[string]connect.Entry }
		must(p.t, json.Unmarshal(text, &written))
		if entry := written.MCPServers["cubicle"]; entry.Command != remote(p.bed.Home+"/bin/cubicle.exe") || entry.Env["CUBICLE_BACKEND"] != "host" {
			p.t.Errorf("the client got %s", text)
		}
	})
	p.run("files", fileTools)
	p.run("the console and shares", links)
	p.run("PowerShell", commands)

	p.run("the stop switch, and down", func(p *pc) {
		p.bed.Must("stop-all")
		p.refused("halted", "write_file", "path", `C:\day\first.txt`, "content", "lost")
		p.bed.Must("resume-all")
		if r := p.bed.Feed(strings.NewReader("typed\r\n"), "exec", "--", "cmd", "/c", "findstr typed & exit 7"); r.Code != 7 || !strings.Contains(r.Stdout, "typed") {
			p.t.Errorf("exec: %+v", r)
		}
		p.bed.Must("down")
		if pid := p.bed.DaemonPID(); pid != 0 {
			p.t.Errorf("the daemon %d is left", pid)
		}
		p.has(p.bed.Must("ls"), "stopped")
		p.has(p.do("read_file", "path", `C:\day\first.txt`), "hello")
		p.has(p.bed.Must("secret", "list"), "pw")
	})
}

func fileTools(p *pc) {
	must(p.t, os.WriteFile(local(`C:\day\Notes é.txt`), []byte("\uFEFFone\r\ntwo\r\n"), 0o644))
	p.do("edit_file", "path", `"c:/DAY\notes é.txt"`, "old_text", "one\ntwo", "new_text", "1\n2\n3")
	p.has(p.do("read_file", "path", `C:\day`), "Notes é.txt")
	p.holds(`C:\day\Notes é.txt`, "\uFEFF1\r\n2\r\n3\r\n")
	must(p.t, os.WriteFile(local(`C:\day\wide.txt`), []byte("\xff\xfeh\x00\xe9\x00\r\x00\n\x00"), 0o644))
	p.has(p.do("read_file", "path", `C:\day\wide.txt`), "hé")
	p.refused(`"wide.txt"`, "read_file", "path", `C:\day\wid.txt`)

	must(p.t, os.MkdirAll(local(`C:\copies`), 0o755))
	p.bed.Must("cp", `C:\day`, `default:C:\copies`)
	p.bed.Must("cp", `default:C:\copies\day\first.txt`, `C:\copies`)
	p.holds(`C:\copies\first.txt`, "hello")
}

func links(p *pc) {
	address := regexp.MustCompile(`http://(localhost|127\.0\.0\.1):\S+`)
	get := func(url string) string {
		response, err := http.Get(url)
		must(p.t, err)
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return response.Status + "\n" + string(body)
	}
	p.has(get(address.FindString(p.bed.Must("console", "--no-open"))), "200 OK", "<title>Cubicle")

	p.do("write_file", "path", `C:\day\site\inner\a.txt`, "content", "shared")
	folder := address.FindString(p.bed.Must("share", `C:\day\site`))
	p.has(get(folder), "<h1>site</h1>", "inner/")
	p.has(get(folder+"inner/a.txt"), "200 OK\nshared")
	p.has(get(folder+"..%5Cfirst.txt"), "404")
	p.has(p.bed.Must("share", `C:\day\first.txt`), "/first.txt")
}

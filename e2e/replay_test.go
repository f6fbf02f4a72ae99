package e2e_test

import (
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

// ticketPage keeps its tickets in local storage, and asks before a half-filled form is left.
const ticketPage = `<!doctype html><title>Tickets</title>
<p><label>Subject <input id="subject"></label> <label>Note <input id="note"></label>
<p><label>Queue <select id="queue"><option>Sales<option>Support<option>Billing</select></label> <label><input id="urgent" type="checkbox"> Urgent</label>
<p><a href="#" id="bug">bug <small>Something is not working</small></a> <a href="#" id="idea">idea <small>A new feature</small></a>
<p><button id="send">Send</button><p id="said"></p><script>
	let tag = "";
	for (const link of document.links) link.onclick = () => (tag = link.id, false);
	onbeforeunload = (event) => { if (subject.value) event.preventDefault(); };
	send.onclick = () => {
		if (subject.value == "refused") return said.textContent = "That subject is not allowed";
		localStorage.tickets = (localStorage.tickets ?? "") + [subject.value, note.value, queue.value, urgent.checked, tag] + ";";
		subject.value = note.value = "";
		said.textContent = "The ticket is stored";
	};</script>`

func TestASavedJobTakesOtherInputsAndRows(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	stored := func(want string) {
		t.Helper()
		d.evaluates(`(() => { const all = localStorage.tickets; localStorage.clear(); return all ?? ""; })()`, `"`+want+`"`)
	}
	d.do("write_file", "path", "/tmp/tickets.html", "content", ticketPage)
	d.do("open", "target", "file:///tmp/tickets.html")
	d.do("browser", "action", "navigate", "url", "file:///tmp/tickets.html")
	d.do("type", "name", "Subject", "role", "textbox", "text", "Printer")
	d.do("type", "name", "Note", "role", "textbox", "text", "Second floor")
	d.do("element", "action", "select", "name", "Queue", "role", "combobox", "value", "Support")
	d.do("click", "name", "Urgent", "role", "checkbox")
	d.do("click", "name", "idea", "role", "link")
	d.do("click", "name", "Send")
	d.do("skill", "action", "lesson_save", "name", "ticket", "last", 7)
	d.do("skill", "action", "lesson_save", "name", "tagged", "last", 7, "inputs", map[string]any{"tag": "idea", "subject": "Printer"})
	d.do("skill", "action", "lesson_save", "name", "in-place", "last", 6)
	stored("Printer,Second floor,Support,true,idea;")

	if options := d.spec("ticket").Inputs["queue"].Options; strings.Join(options, " ") != "Sales Support Billing" {
		t.Errorf("the list offers %q", options)
	}
	d.refused("invalid_argument", "skill", "action", "run", "name", "ticket", "inputs", map[string]any{"subject": "Lamp", "queue": "Sales"})
	d.bed.Must("run", "tagged", "-i", "tag=bug", "-i", "subject=Lamp")
	stored("Lamp,Second floor,Support,true,bug;")

	// The second skill begins on the page as it finds it, where the message of the row before still stands.
	const rows = "subject,note,queue,urgent\nDesk,,Billing,no\nrefused,half done,Sales,yes\nChair,Left,Sales,yes\nDoor,Right,Sales,no\n"
	for _, name := range []string{"ticket", "in-place"} {
		d.do("browser", "action", "navigate", "url", "file:///tmp/tickets.html")
		var reply struct{ Result action.SkillResult }
		d.bed.JSON(&reply, "do", "skill", "action=run", "name="+name, "rows="+rows, "wait_s=300")
		batch := reply.Result.Run
		if batch.Done != 3 || batch.Rows[1].Status != action.RunNeedsHelp {
			t.Errorf("%s: only the second row should be stuck:\n%s", name, batch.Text())
		}
		stored("Desk,,Billing,false,idea;Chair,Left,Sales,true,idea;Door,Right,Sales,false,idea;")
		d.bed.Must("runs", "cancel", batch.ID)
	}
	secretInABasicPrompt(d)
}

// basicServer greets the user ada, and asks anyone else to sign in.
const basicServer = `
import base64, http.server
class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        known = self.headers["Authorization"] == "Basic " + base64.b64encode(b"ada:open sesame").decode()
        self.send_response(200 if known else 401)
        self.send_header("WWW-Authenticate", 'Basic realm="http://other.test"')
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<p>Welcome back" if known else b"")
http.server.ThreadingHTTPServer(("127.0.0.1", 8401), Handler).serve_forever()`

func secretInABasicPrompt(d desk) {
	d.bed.Feed(strings.NewReader("open sesame"), "secret", "set", "here", "--site", "localhost:8401")
	d.bed.Feed(strings.NewReader("another one"), "secret", "set", "elsewhere", "--site", "other.test")
	d.do("exec", "code", basicServer, "language", "python", "background", true)
	d.do("wait", "until", "port", "value", "8401")
	d.do("browser", "action", "navigate", "url", "http://localhost:8401/")
	d.do("wait", "until", "element", "value", "Username")
	d.do("type", "text", "ada")
	d.do("key", "keys", "Tab")
	d.refused("permission_denied", "type", "secret", "elsewhere")
	d.do("type", "secret", "here", "submit", true)
	d.do("wait", "until", "text", "value", "Welcome back")

	// The address bar is the browser's too, and no place for it.
	d.do("key", "keys", "ctrl+l")
	d.refused("permission_denied", "type", "secret", "here")
	d.do("key", "keys", "Escape")
}

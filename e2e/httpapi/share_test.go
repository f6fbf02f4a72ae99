//go:build linux

package httpapi_test

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func sharedFiles(t *testing.T, b *testbed.Bed) {
	b.Sh(`mkdir -p out/site; echo private > beside; printf 0123456789 > 'out/a #1?.mp4'; echo x > 'out/<b>.txt'; echo '<script>1</script>' > out/site/index.html`)
	b.Sh(`echo private > out/.env; ln -s ../beside out/link; ln -s .. out/up`)
	anyone := browser(t)
	testbed.Has(t, b.Run("share", "missing").Stderr, "not_found")

	file := linkFrom(b, "share", "out/a #1?.mp4")
	if r := anyone.want(206, "", "GET", file.URL, "", "Range", "bytes=4-6"); r.body != "456" || r.header.Get("Content-Type") != "video/mp4" {
		t.Errorf("%+v", r)
	}
	anyone.want(200, "0123456789", "GET", file.URL+"/..%2F..%2Fbeside", "")

	folder := linkFrom(b, "share", "default:out")
	listing := anyone.want(200, `href="./a%20%231%3F.mp4"`, "GET", folder.URL, "")
	testbed.Lacks(t, listing.body, "<b>")
	policy := anyone.want(200, "<script>", "GET", folder.URL+"site", "").header.Get("Content-Security-Policy")
	testbed.Has(t, policy, "sandbox ")
	testbed.Lacks(t, policy, "allow-same-origin")
	for _, hidden := range []string{"..%2Fbeside", ".env", "link", "up/", "up/beside"} {
		anyone.want(404, "", "GET", folder.URL+hidden, "")
	}
	testbed.Lacks(t, listing.body+anyone.want(200, "", "GET", folder.URL+"?download", "").body, ".env", `"./link"`)
	testbed.Has(t, unzipped(t, anyone.want(200, "", "GET", folder.URL+"?download", "").body, "out/site/index.html"), "<script>")

	// A share's key opens nothing else.
	address, _ := url.Parse(folder.URL)
	holder := browser(t)
	holder.base, holder.key = "http://"+address.Host, strings.Split(address.Path, "/")[2]
	holder.want(403, "", "GET", "/api/v1/computers/default/files?path=beside", "")
	holder.want(401, "", "POST", "/api/v1/session", `{"key":"`+holder.key+`"}`)

	anyone.want(200, "mkdir -p out/site", "GET", linkFrom(b, "share", "--trace").URL, "")
	b.Must("do", "console", "action=revoke", "link="+file.ID)
	anyone.want(401, "revoked", "GET", file.URL, "")
	anyone.want(200, "", "GET", folder.URL, "")
}

// server tells what it was asked, sets cookies, redirects, echoes, and greets a WebSocket.
const server = `
const server = require("http").createServer((req, res) => {
  if (req.url == "/echo") return req.pipe(res);
  if (req.url == "/old") res.writeHead(302, {Location: "http://localhost:3000/new"});
  else res.writeHead(200, {"Set-Cookie": ["own=1; Domain=localhost; Path=/", "cubicle_planted=1", "=cubicle_nameless=1"], "Clear-Site-Data": '"cookies"'});
  res.end(req.url + " " + JSON.stringify(req.headers));
});
server.on("upgrade", (req, socket) => {
  const accept = require("crypto").createHash("sha1").update(req.headers["sec-websocket-key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest("base64");
  socket.write("HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: " + accept + "\r\n\r\n");
  socket.on("error", () => {}).once("data", (frame) => socket.write(Buffer.from([0x81, 2, frame[2] ^ frame[6], frame[3] ^ frame[7]])));
});
server.listen(3000, "127.0.0.1");`

// late is a slow sender.
type late struct{ io.Reader }

func (l late) Read(p []byte) (int, error) {
	time.Sleep(50 * time.Millisecond)
	return l.Reader.Read(p)
}

func sharedPort(t *testing.T, b *testbed.Bed) {
	link, visitor := linkFrom(b, "share", "--port", "3000"), browser(t)
	visitor.want(502, "3000", "GET", link.URL, "")
	b.Must("do", "exec", "language=node", "background=true", "code="+server)
	b.Must("do", "wait", "until=port", "value=3000")

	visitor = browser(t)
	visitor.base, _, _ = strings.Cut(link.URL, "/?")
	visitor.want(401, "link", "GET", "/", "")
	r := visitor.want(200, `"host":"localhost:3000"`, "GET", link.URL, "", "Accept", "text/html")
	if got := r.header.Values("Set-Cookie"); len(got) != 1 || got[0] != "own=1; Path=/" || r.header.Get("Clear-Site-Data") != "" {
		t.Errorf("the guest set %v", r.header)
	}
	testbed.Lacks(t, r.body+visitor.want(200, "own=1", "GET", "/api/v1/session", "", "Cookie", "cubicle_console=secret").body, "cub_", "cubicle_")
	visitor.want(200, "/new", "GET", "/old", "")
	upload := strings.Repeat("0123456789", 20_000)
	pieces := io.MultiReader(strings.NewReader(upload[:10]), late{strings.NewReader(upload[10:])})
	echo, err := visitor.client.Post(visitor.base+"/echo", "text/plain", pieces)
	if err != nil {
		t.Fatal(err)
	}
	defer echo.Body.Close()
	if got, err := io.ReadAll(echo.Body); string(got) != upload {
		t.Errorf("a server that answers during the upload gave back %d of %d bytes, %v", len(got), len(upload), err)
	}
	visitor.want(403, "other origins", "POST", "/", "", "Origin", "http://localhost:1")
	visitor.want(403, "shared only at", "GET", "/", "", "Host", "127.0.0.1")

	restart(t, b)
	socket, err := visitor.dial(visitor.base+"/live", http.Header{"Origin": {visitor.base}})
	if err != nil {
		t.Fatal(err)
	}
	socket.Write(t.Context(), websocket.MessageText, []byte("hi"))
	until(t, socket, "hi")
	b.Must("links", "revoke", link.ID)
	until(t, socket, "EOF")
	testbed.Soon(t, "the port's closing", func() bool {
		r, err := visitor.begin("GET", "/", "")
		return err != nil || r.Body.Close() != nil
	})

	// Behind a reverse proxy, each share has a host name instead.
	visitor.base = serving(b, "--port-url", "https://*.ports.test").URL
	defer b.Must("serve", "--reset")
	link = linkFrom(b, "share", "--port", "3000")
	query, named := strings.CutPrefix(link.URL, "https://"+link.ID+".ports.test/")
	if !named || link.LocalOnly {
		t.Fatalf("%+v", link)
	}
	visitor.want(200, "/healthz {", "GET", "/healthz"+query, "", "Host", link.ID+".ports.test")
	visitor.want(401, "", "GET", "/healthz"+query, "", "Host", "other.ports.test")
}

"""Serves this folder on the guest's own localhost, with a few routes that do more."""
import http.server
import os
import re
import time


class Handler(http.server.SimpleHTTPRequestHandler):
    def reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        if count := re.fullmatch(r"/links/(\d+)", self.path):
            links = "".join(f'<p><a href="/next.html?{n}">Link {n}</a></p>' for n in range(int(count[1])))
            self.reply(f"<title>Links</title>{links}".encode())
        elif self.path == "/slow":
            time.sleep(0.6)
            self.reply(b"<title>Slow</title>Slow answer")
        elif self.path == "/report":
            self.reply("total;Grüße 42\n".encode(), **{"Content-Type": "text/plain", "Content-Disposition": 'attachment; filename="report.txt"'})
        elif self.path == "/paper.pdf":
            self.reply(b"%PDF-1.4\n%%EOF\n", **{"Content-Type": "application/pdf"})
        elif self.path == "/sign-in":
            self.reply(b"<script>localStorage.who = 'ada'; sessionStorage.step = 2</script>In", **{"Set-Cookie": "session=abc; HttpOnly"})
        elif self.path == "/whoami":
            self.reply(f"cookie: {self.headers['Cookie']}".encode())
        else:
            super().do_GET()

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        with open("/workspace/events", "ab") as events:
            events.write(self.path[1:].encode() + b" " + body + b"\n")
        self.reply(b"ok")

    def log_message(self, *_):
        pass


os.chdir(os.path.dirname(__file__))
http.server.ThreadingHTTPServer(("127.0.0.1", 8000), Handler).serve_forever()

"""A site that knows its visitor by a session cookie, and by localStorage."""

import html
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

PAGE = """<!doctype html><title>Account</title><h1>%s</h1><p id=stored></p>
<form method=post onsubmit="localStorage.user = user.value"><label>User <input name=user></label></form>
<script>stored.textContent = "Storage holds " + localStorage.getItem("user")</script>"""


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        user = SimpleCookie(self.headers.get("Cookie")).get("session")
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write((PAGE % ("Signed in as " + html.escape(user.value) if user else "Signed out")).encode())

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(303)
        self.send_header("Set-Cookie", f"session={form['user'][0]}; HttpOnly")
        self.send_header("Location", "/")
        self.end_headers()


ThreadingHTTPServer(("127.0.0.1", 8000), Site).serve_forever()

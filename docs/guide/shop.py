"""A tiny shop for the guide's walk-throughs. Run: python3 shop.py [PORT]

It listens on loopback, keeps nothing on disk, and prints each sign-in and order.
"""

import html
import secrets
import sys
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

SIGN_IN = """<form method="post" action="/account">
<p><label>User <input name="user"></label>
<p><label>Password <input name="password" type="password"></label>
<p><button>Sign in</button></form>"""

ORDER = """<form method="post" action="/order">
<p><label>Customer <input name="customer"></label>
<p><label>Item <select name="item"><option>Tea<option>Coffee<option>Cocoa</select></label>
<p><button>Place order</button></form>"""

sessions: set[str] = set()


def log(line: str) -> None:
    sys.stdout.write(line + "\n")
    sys.stdout.flush()


class Shop(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("session")
        if self.path == "/order":
            self.page("New order", ORDER)
        elif self.path != "/account":
            self.page("Shop", '<a href="/account">Account</a> <a href="/order">New order</a>')
        elif cookie and cookie.value in sessions:
            self.page("Account", "<p>Signed in as ada.")
        else:
            self.page("Sign in", SIGN_IN)

    def do_POST(self) -> None:
        form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        if self.path == "/order":
            order = f"{form.get('item', '')} for {form.get('customer', '')}"
            log(f"Order: {order}")
            self.page("Thank you", f"<p>Ordered {html.escape(order)}")
        elif form == {"user": "ada", "password": "open-sesame"}:
            session = secrets.token_hex()
            sessions.add(session)
            log("Sign-in: ada")
            self.page("Account", "<p>Signed in as ada.", session)
        else:
            self.page("Sign in", "<p>Wrong user or password." + SIGN_IN)

    def page(self, title: str, body: str, session: str = "") -> None:
        content = f"<!doctype html>\n<title>{title}</title>\n<h1>{title}</h1>\n{body}\n".encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        if session:
            self.send_header("Set-Cookie", f"session={session}; HttpOnly")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Keeps requests out of the output."""


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 8000), Shop)
log(f"The shop is at http://127.0.0.1:{server.server_port}")
server.serve_forever()

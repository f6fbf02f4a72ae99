"""A site with a sign-in, on the guest's own localhost. It writes each form that it gets to /workspace/posts."""
import http.server
import json
import urllib.parse

SESSION = "c2Vzc2lvbi1vZi1hZGE"
PAGES = {
    "/": """<title>Sign in</title><form method=post action=/session><label>User <input name=user></label>
        <label>Password <input name=f2 type=password></label><button>Sign in</button></form>""",
    "/account": """<title>Account</title><h1>Hello, WHO</h1><a href=/invoice>Invoice</a> <a href=/help target=_blank>Help</a>
        <button onclick="this.textContent = 'Clicked ' + ++window.clicks">Count</button>
        <button onclick="load()">Orders</button><p id=orders></p>
        <form method=post action=/order><button>Order</button></form>
        <script>
        window.clicks = 0;
        const load = () => fetch("/api/orders?page=2&access_token=query-credential", {
          method: "POST", headers: { Authorization: "Bearer header-credential", "X-Trace": "trace-7" }, body: '{"item": "tea"}',
        }).then((r) => r.json()).then((r) => (orders.textContent = r.count + " orders"));
        if (document.querySelector("h1").textContent.endsWith("ada")) localStorage.theme = "dunkel ☕";
        </script>""",
    "/help": "<title>Help</title><h1>Help</h1>",
    "/long": "<title>Long</title>" + "<p>A line</p>\n" * 20000,
}


class Handler(http.server.BaseHTTPRequestHandler):
    def reply(self, text, status=200, **headers):
        body = text.encode()
        self.send_response(status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        path = self.path.partition("?")[0]
        if path == "/invoice":
            self.reply("total;42\n" * 50000, **{"Content-Disposition": 'attachment; filename="invoice.csv"'})
        elif path in PAGES:
            self.reply(PAGES[path].replace("WHO", "ada" if SESSION in self.headers.get("Cookie", "") else "stranger"))
        else:
            self.reply("", 404)

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        with open("/workspace/posts", "a") as posts:
            posts.write(f"{self.path} {body}\n")
        if self.path == "/session" and urllib.parse.parse_qs(body).get("f2"):
            self.reply("", 303, **{"Location": "/account", "Set-Cookie": f"visit={SESSION}; HttpOnly; Path=/"})
        elif self.path.startswith("/api/"):
            answer = {"count": 3, "refreshToken": "body-credential", "echo": SESSION, "note": "vault-value-1"}
            self.reply(json.dumps(answer), **{"Content-Type": "application/json"})
        else:
            self.reply("<title>Ordered</title>Thank you")

    def log_message(self, *_):
        pass


http.server.ThreadingHTTPServer(("127.0.0.1", 8000), Handler).serve_forever()

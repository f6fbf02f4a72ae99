"""Small web apps for recorded jobs, on port 8000. What they are sent goes to /tmp/shop.log.

/tmp/shop.mode holds words that change them: font, slow, reorder.
"""

import html
import pathlib
import time
import urllib.parse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

CUSTOMERS = ["Ada Lovelace", "Alan Turing", "Edsger Dijkstra", "Grace Hopper", "Ken Thompson"]


def has(mode: str) -> bool:
    path = pathlib.Path("/tmp/shop.mode")
    return path.exists() and mode in path.read_text().split()


def arranged(parts: list[str]) -> str:
    return "".join(parts[1:] + parts[:1] if has("reorder") else parts)


def contact(_: dict[str, str]) -> tuple[str, str]:
    fields = arranged([
        '<p><label>Name <input name="name"></label>',
        '<p><label>Email <input name="email"></label>',
        '<p><label>Plan <select name="plan"><option>Free<option>Team<option>Business</select></label>',
        '<p><label><input type="checkbox" name="news"> Send news</label>',
    ])
    return "New contact", f'<form method="post" action="/saved">{fields}<p><button>Save</button></form>'


def shipping(_: dict[str, str]) -> tuple[str, str]:
    rows = arranged([f'<tr><td>{name.title()}<td><input name="{name}">' for name in ["street", "city", "country"]])
    return "Shipping", f'<form method="post" action="/saved"><table>{rows}</table><button>Ship</button></form>'


def customers(_: dict[str, str]) -> tuple[str, str]:
    rows = arranged([
        f'<tr><td>{name}<td>{len(name) * 7} orders<td><form action="/archive">'
        f'<button name="name" value="{name}">Archive</button></form>' for name in CUSTOMERS
    ])
    return "Customers", f"<table>{rows}</table>"


def archive(sent: dict[str, str]) -> tuple[str, str]:
    name = html.escape(sent["name"])
    buttons = arranged([f'<button name="archived" value="{name}">Yes</button> ', '<button formaction="/customers">No</button> '])
    return "Archive", f'<p>Archive {name}?<form method="post" action="/saved">{buttons}</form>'


def booking(_: dict[str, str]) -> tuple[str, str]:
    second = arranged(['<p><label>Guest <input id="guest"></label>', '<p><label>Nights <input id="nights"></label>'])
    return "Booking", f"""<main><p><label>Hotel <input id="hotel"></label><p><button onclick="next()">Next</button></main><script>
        const main = document.querySelector("main"), late = {1800 if has("slow") else 0};
        let chosen;
        async function next() {{
          chosen = hotel.value; main.textContent = "Loading";
          await fetch("/rooms");
          setTimeout(() => main.innerHTML = `{second}<p><button onclick="book()">Book</button>`, late);
        }}
        async function book() {{
          const body = new URLSearchParams({{hotel: chosen, guest: guest.value, nights: nights.value}});
          await fetch("/saved", {{method: "POST", body}});
          main.textContent = `Booked for ${{body.get("guest")}}`;
        }}</script>"""


def board(_: dict[str, str]) -> tuple[str, str]:
    words = arranged(["Postpone,", "Approve,", "Forward,"])
    return "Board", f"""<canvas width="600" height="90"></canvas><p id="said"></p><script>
        const words = "{words}".split(",", 3), canvas = document.querySelector("canvas"), pen = canvas.getContext("2d");
        const size = parseFloat(getComputedStyle(document.body).fontSize), width = size * 8;
        pen.font = size + "px sans-serif";
        words.forEach((word, i) => pen.fillText(word, i * width + 20, 50));
        canvas.onclick = async (event) => {{
          const body = new URLSearchParams({{pressed: words[Math.floor(event.offsetX / width)]}});
          await fetch("/saved", {{method: "POST", body}});
          said.textContent = "Done";
        }};</script>"""


PAGES = {"/" + page.__name__: page for page in [contact, shipping, customers, archive, booking, board]}


class Shop(BaseHTTPRequestHandler):
    def answer(self, title: str, body: str) -> None:
        if has("slow") and self.headers["Referer"] and self.path != "/favicon.ico":
            time.sleep(2)
        size = 23 if has("font") else 16
        page = f'<!doctype html><title>{title}</title><body style="font: {size}px sans-serif"><h1>{title}</h1>{body}'.encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page)

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        self.answer(*PAGES[path](dict(urllib.parse.parse_qsl(query))) if path in PAGES else ("Shop", ""))

    def do_POST(self) -> None:
        sent = urllib.parse.parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())
        with open("/tmp/shop.log", "a") as log:
            print(" ".join(f"{name}={value}" for name, value in sorted(sent)), file=log)
        self.answer("Saved", f"<p>Record {time.time_ns() % 9973} is stored.")


ThreadingHTTPServer(("127.0.0.1", 8000), Shop).serve_forever()

"""Serves the audit's pages on the computer's own loopback, and a shell for the terminal's page."""
import codecs
import contextlib
import json
import os
import pty
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    shell = -1  # The terminal of the page that was loaded last.

    def do_GET(self) -> None:
        if self.path == "/shell":
            self.stream_shell()
        elif self.path == "/favicon.ico":
            self.send_nothing()
        else:
            super().do_GET()

    def do_POST(self) -> None:
        os.write(Handler.shell, self.rfile.read(int(self.headers["Content-Length"])))
        self.send_nothing()

    def send_nothing(self) -> None:
        self.send_response(HTTPStatus.NO_CONTENT)
        self.end_headers()

    def stream_shell(self) -> None:
        pid, terminal = pty.fork()
        if pid == 0:
            os.chdir("/workspace")
            os.execvpe("bash", ["bash", "--norc"], {**os.environ, "TERM": "xterm", "PS1": "$ "})
        Handler.shell = terminal
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with contextlib.suppress(OSError):  # The page or the shell has gone.
            while output := os.read(terminal, 65536):
                self.wfile.write(f"data: {json.dumps(decoder.decode(output))}\n\n".encode())
        os.close(terminal)


os.chdir(os.path.dirname(__file__))
ThreadingHTTPServer(("127.0.0.1", 8000), Handler).serve_forever()

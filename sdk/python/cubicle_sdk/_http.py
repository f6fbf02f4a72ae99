"""One HTTP request to a daemon, which blocks. _threads gives the same to asyncio."""

import json
import os
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Self
from urllib.parse import urlsplit

from ._errors import CubicleError, broken

CHUNK_BYTES = 1 << 20
_CONNECT_SECONDS = 30


@dataclass(frozen=True)
class Address:
    """Where a daemon is, and the key to it."""

    scheme: str
    host: str
    token: str = field(repr=False)


def address_of(url: str | None, token: str | None) -> Address:
    """Checks where a daemon is said to be. It sends nothing."""
    url = (url or os.environ.get("CUBICLE_URL", "")).strip()
    token = (token or os.environ.get("CUBICLE_TOKEN", "")).strip()
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in url
    except ValueError:
        sound = False
    if not sound:
        raise CubicleError(
            "invalid_argument",
            "the daemon's URL is missing, or does not start with http:// or https://",
            "set CUBICLE_URL to the address that `cubicle serve --status` prints",
        )
    if not re.fullmatch("[!-~]+", token):
        raise CubicleError(
            "invalid_argument",
            "the token is missing, or is not one word",
            "set CUBICLE_TOKEN to the key that `cubicle token create NAME` prints",
        )
    return Address(parts.scheme, parts.netloc.rpartition("@")[2], token)


@dataclass(frozen=True)
class Body:
    """What a request carries."""

    chunks: bytes | Iterable[bytes]
    size: int


class Exchange:
    """A request and its answer, on a connection of their own. Leaving it early cancels the call in the daemon."""

    _response: HTTPResponse

    def __init__(self, address: Address) -> None:
        kind = HTTPSConnection if address.scheme == "https" else HTTPConnection
        self._connection = kind(address.host, timeout=_CONNECT_SECONDS)
        self._origin = f"{address.scheme}://{address.host}"
        self._token = address.token
        self._socket: socket.socket | None = None
        self._aborted = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if hasattr(self, "_response"):
            self._response.close()
        self._connection.close()

    def abort(self) -> None:
        """Makes a send or a read fail that blocks another thread."""
        self._aborted = True
        if self._socket:
            with suppress(OSError):
                # A TLS socket's own shutdown would also unwrap it under that thread.
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)

    def send(self, method: str, path: str, body: Body | None = None) -> None:
        """Returns once an answer has begun that is no failure."""
        self._connect()
        headers = {"Authorization": f"Bearer {self._token}"}
        if method == "POST":
            headers["Content-Type"] = "application/json"
        if body:
            headers["Content-Length"] = str(body.size)
        try:
            # The daemon may refuse a call before it has read the body, and its answer says why.
            with suppress(ConnectionError):
                self._connection.request(method, f"/api/v1/{path}", body.chunks if body else None, headers)
            self._response = self._connection.getresponse()
        except (OSError, HTTPException) as error:
            raise broken(error) from error
        if self._response.status != HTTPStatus.OK:
            raise self._failure()

    def _connect(self) -> None:
        try:
            self._connection.connect()
        except OSError as error:
            reason = f"the daemon at {self._origin} does not answer: {error}"
            raise CubicleError("unavailable", reason, "check CUBICLE_URL against `cubicle serve --status`") from error
        self._socket = self._connection.sock
        if self._aborted:
            raise CubicleError("cancelled", "the call was given up before it was sent")
        self._connection.sock.settimeout(None)

    def _failure(self) -> CubicleError:
        status, answer = self._response.status, self.read()
        with suppress(ValueError, KeyError, TypeError):
            failure = json.loads(answer)
            return CubicleError(failure["code"], failure["message"], failure.get("next", ""))
        return CubicleError(
            # A proxy may have passed the call on.
            "outcome_unknown" if status >= HTTPStatus.INTERNAL_SERVER_ERROR else "failed",
            f"{self._origin} answered with the status {status}, and not as Cubicle does",
            "check CUBICLE_URL, the daemon's release, and any proxy before it",
        )

    def read(self) -> bytes:
        """Returns the whole answer."""
        try:
            return self._response.read()
        except (OSError, HTTPException) as error:
            raise broken(error) from error

    def read_chunk(self) -> bytes:
        """Returns what has come of the answer, and at its end nothing."""
        try:
            chunk = self._response.read1(CHUNK_BYTES)
        except (OSError, HTTPException) as error:
            raise broken(error) from error
        if not chunk and self._response.length:
            raise broken(f"its last {self._response.length} bytes are missing")
        return chunk

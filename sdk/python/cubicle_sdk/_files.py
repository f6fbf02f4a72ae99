"""The local end of an upload or a download."""

import io
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ._errors import CubicleError
from ._http import CHUNK_BYTES, Body

LocalPath = str | os.PathLike[str]


def body_of(data: bytes | str | IO[bytes], size: int | None) -> Body:
    """Carries bytes, a text, or the rest of a file."""
    if isinstance(data, str):
        data = data.encode()
    if isinstance(data, bytes | bytearray | memoryview):
        return Body(data, memoryview(data).nbytes)
    if isinstance(data, io.TextIOBase):
        raise CubicleError("invalid_argument", "the file is open as text", 'open it with "rb"')
    if size is None and not data.seekable():
        raise CubicleError("invalid_argument", "the stream's size cannot be told", "give size")
    if size is None:
        start = data.tell()
        size = data.seek(0, os.SEEK_END) - start
        data.seek(start)
    return Body(_chunks(data, size), size)


def _chunks(file: IO[bytes], size: int) -> Iterator[bytes]:
    while size > 0:
        try:
            chunk = file.read(min(size, CHUNK_BYTES))
        except OSError as error:
            raise CubicleError("failed", f"the local file cannot be read: {error}", "upload it again") from error
        if not chunk:
            raise CubicleError("invalid_argument", f"the data ended {size} bytes short of its size", "upload it once it is whole")
        size -= len(chunk)
        yield chunk


def reading(path: LocalPath) -> IO[bytes]:
    return open(path, "rb")


@contextmanager
def replacing(path: LocalPath) -> Iterator[IO[bytes]]:
    """Gives a file that takes the place of path once it is whole."""
    target = Path(path)
    part = target.with_name(f".cubicle-{secrets.token_hex(8)}.part")
    try:
        with part.open("xb") as file:
            yield file
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)

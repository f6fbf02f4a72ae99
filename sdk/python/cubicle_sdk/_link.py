# Code generated from _async_link.py by `go test ./internal/api/sdkgen -update`. DO NOT EDIT.
"""The way to a daemon."""

from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeVar, cast
from urllib.parse import urlencode

from ._errors import CubicleError, DryRunError, StepsError, broken
from ._files import LocalPath, replacing
from ._http import Address, Body
from ._http import Exchange
from ._wire import decode, encode, parse
from .types import Event, Reply, StepsResult, WaitResult

T = TypeVar("T")


@dataclass(frozen=True)
class Link:
    """Leads to a daemon, and perhaps to one of its computers. Each call has a connection of its own."""

    address: Address
    computer: str | None = None

    def send(self, method: str, path: str, body: Body | None = None) -> bytes:
        """Returns the body of an answer that is no failure."""
        with Exchange(self.address) as exchange:
            exchange.send(method, path, body)
            return exchange.read()

    def chunks(self, path: str) -> Generator[bytes, None, None]:
        """Yields the body of an answer as it comes."""
        with Exchange(self.address) as exchange:
            exchange.send("GET", path)
            while chunk := exchange.read_chunk():
                yield chunk

    def save(self, path: str, local: LocalPath) -> None:
        with replacing(local) as file:
            with closing(self.chunks(path)) as chunks:
                for chunk in chunks:
                    file.write(chunk)

    def lines(self, path: str) -> Generator[bytes, None, None]:
        begun = bytearray()
        with closing(self.chunks(path)) as chunks:
            for chunk in chunks:
                *ends, rest = chunk.split(b"\n")
                for end in ends:
                    yield bytes(begun + end)
                    begun.clear()
                begun += rest
        if begun:
            raise broken("its last line is cut off")

    def events(self) -> Generator[Event, None, None]:
        failed = False
        with closing(self.lines("events?" + urlencode({"computer": self.computer or ""}))) as lines:
            for line in lines:
                failed = failed or line == b"event: failure"
                if not line.startswith(b"data:"):
                    continue
                fields = parse(line.removeprefix(b"data:"))
                if failed:
                    raise CubicleError(fields["code"], fields["message"], fields.get("next", ""))
                yield decode(Event, fields)

    def exchange(self, method: str, path: str, body: Body) -> dict[str, Any]:
        """Returns an answer's JSON, unless that tells of a dry run."""
        answer = parse(self.send(method, path, body))
        if answer.get("dry_run"):
            raise DryRunError
        return answer

    def post(self, path: str, args: Mapping[str, Any]) -> dict[str, Any]:
        data = encode(args)
        return self.exchange("POST", path, Body(data, len(data)))

    def verb(self, name: str, kind: type[T], args: Mapping[str, Any], patience_s: float | None) -> Reply[T]:
        answer = self.post(f"verbs/{name}" + ("" if patience_s is None else f"?patience_s={patience_s:f}"), args)
        result = decode(kind, answer["result"])
        run = result.run if isinstance(result, WaitResult) else result
        if isinstance(run, StepsResult) and run.dry_run:
            raise DryRunError
        if isinstance(run, StepsResult) and run.stop_reason:
            raise StepsError(run)
        return cast("Reply[T]", decode(Reply, answer, result=result))

"""The way to a daemon."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, TypeVar, cast
from urllib.parse import urlencode

from ._errors import CubicleError, DryRunError, StepsError, broken
from ._files import LocalPath, replacing
from ._http import Address, Body
from ._threads import AsyncExchange
from ._wire import decode, encode, parse
from .types import Event, Reply, StepsResult, WaitResult

T = TypeVar("T")


@dataclass(frozen=True)
class AsyncLink:
    """Leads to a daemon, and perhaps to one of its computers. Each call has a connection of its own."""

    address: Address
    computer: str | None = None

    async def send(self, method: str, path: str, body: Body | None = None) -> bytes:
        """Returns the body of an answer that is no failure."""
        async with AsyncExchange(self.address) as exchange:
            await exchange.send(method, path, body)
            return await exchange.read()

    async def chunks(self, path: str) -> AsyncGenerator[bytes, None]:
        """Yields the body of an answer as it comes."""
        async with AsyncExchange(self.address) as exchange:
            await exchange.send("GET", path)
            while chunk := await exchange.read_chunk():
                yield chunk

    async def save(self, path: str, local: LocalPath) -> None:
        with replacing(local) as file:
            async with aclosing(self.chunks(path)) as chunks:
                async for chunk in chunks:
                    file.write(chunk)

    async def lines(self, path: str) -> AsyncGenerator[bytes, None]:
        begun = bytearray()
        async with aclosing(self.chunks(path)) as chunks:
            async for chunk in chunks:
                *ends, rest = chunk.split(b"\n")
                for end in ends:
                    yield bytes(begun + end)
                    begun.clear()
                begun += rest
        if begun:
            raise broken("its last line is cut off")

    async def events(self) -> AsyncGenerator[Event, None]:
        failed = False
        async with aclosing(self.lines("events?" + urlencode({"computer": self.computer or ""}))) as lines:
            async for line in lines:
                failed = failed or line == b"event: failure"
                if not line.startswith(b"data:"):
                    continue
                fields = parse(line.removeprefix(b"data:"))
                if failed:
                    raise CubicleError(fields["code"], fields["message"], fields.get("next", ""))
                yield decode(Event, fields)

    async def exchange(self, method: str, path: str, body: Body) -> dict[str, Any]:
        """Returns an answer's JSON, unless that tells of a dry run."""
        answer = parse(await self.send(method, path, body))
        if answer.get("dry_run"):
            raise DryRunError
        return answer

    async def post(self, path: str, args: Mapping[str, Any]) -> dict[str, Any]:
        data = encode(args)
        return await self.exchange("POST", path, Body(data, len(data)))

    async def verb(self, name: str, kind: type[T], args: Mapping[str, Any], patience_s: float | None) -> Reply[T]:
        answer = await self.post(f"verbs/{name}" + ("" if patience_s is None else f"?patience_s={patience_s:f}"), args)
        result = decode(kind, answer["result"])
        run = result.run if isinstance(result, WaitResult) else result
        if isinstance(run, StepsResult) and run.dry_run:
            raise DryRunError
        if isinstance(run, StepsResult) and run.stop_reason:
            raise StepsError(run)
        return cast("Reply[T]", decode(Reply, answer, result=result))

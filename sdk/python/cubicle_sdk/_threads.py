"""What the asyncio client has beyond the blocking one."""

import asyncio
from collections.abc import Callable, Coroutine, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager
from functools import wraps
from typing import Any, ParamSpec, Self, TypeVar

from ._http import Address, Body, Exchange

P = ParamSpec("P")
Handle = TypeVar("Handle", bound=AbstractAsyncContextManager[Any, None])


class AsyncExchange:
    """Runs an Exchange in a thread of its own, so that any number of long calls can wait at once."""

    def __init__(self, address: Address) -> None:
        self._exchange = Exchange(address)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="cubicle")

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._exchange.abort()
        self._thread.submit(self._exchange.close)
        self._thread.shutdown(wait=False)

    async def send(self, method: str, path: str, body: Body | None = None) -> None:
        await asyncio.wrap_future(self._thread.submit(self._exchange.send, method, path, body))

    async def read(self) -> bytes:
        return await asyncio.wrap_future(self._thread.submit(self._exchange.read))

    async def read_chunk(self) -> bytes:
        return await asyncio.wrap_future(self._thread.submit(self._exchange.read_chunk))


class Opening(Coroutine[Any, Any, Handle]):
    """A coroutine that gives a handle. `async with` takes it as it is, or once it is awaited."""

    def __init__(self, work: Coroutine[Any, Any, Handle]) -> None:
        self._work = work

    def __await__(self) -> Generator[Any, None, Handle]:
        return self._work.__await__()

    def send(self, value: Any) -> Any:
        return self._work.send(value)

    def throw(self, *error: Any) -> Any:
        return self._work.throw(*error)

    def close(self) -> None:
        self._work.close()

    async def __aenter__(self) -> Handle:
        self._handle = await self._work
        return self._handle

    async def __aexit__(self, *_: object) -> None:
        await self._handle.__aexit__(None, None, None)  # A handle cleans up alike, however its block has ended.


def enterable(method: Callable[P, Coroutine[Any, Any, Handle]]) -> Callable[P, Opening[Handle]]:
    """Lets `async with` take a method's result without an await."""

    @wraps(method)
    def opening(*args: P.args, **kwargs: P.kwargs) -> Opening[Handle]:
        return Opening(method(*args, **kwargs))

    return opening

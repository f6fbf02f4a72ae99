"""Handles on a computer, and on its jobs."""

from __future__ import annotations

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from typing import IO, Literal, Self
from urllib.parse import quote, urlencode

from ._async_adapters import AsyncAnthropicAdapter, AsyncOpenAIAdapter
from ._async_link import AsyncLink
from ._async_verbs import AsyncComputerVerbs
from ._errors import expect, unless_gone
from ._files import LocalPath, body_of, reading
from ._threads import enterable
from ._turns import AnthropicVersion, OpenAIEnvironment, OpenAIVersion
from ._wire import decode, parse
from .types import ComputerInfo, Event, Image, Output, Reply, TrajectoryStep, WaitResult

# The longest time-out that the daemon takes.
_FOREVER = 365 * 24 * 3600


class AsyncComputer(AsyncComputerVerbs):
    """A handle on one computer. Its verbs go there, unless their arguments name another.

    As a context manager, it deletes for good what launch or fork made for it. A computer that was only named stays.
    """

    name: str

    def __init__(self, link: AsyncLink, made: ComputerInfo | None = None, saved: str | None = None) -> None:
        """Get one from launch, fork or computer. saved is a snapshot that was taken only to make this fork."""
        self._link, self._made, self._saved = link, made, saved
        self.name = link.computer or "default"

    def __repr__(self) -> str:
        return f"<AsyncComputer {self.name}>"

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        with unless_gone():
            # It may have expired or been destroyed, and another may have its name.
            if self._made and self._made.created == (await self.info()).created:
                await self.destroy(purge=self._made.name != "default")
        with unless_gone():
            if self._saved:
                await self.snapshot(action="delete", name=self._saved)
        self._made = self._saved = None

    async def info(self) -> ComputerInfo:
        """Describes the computer, without starting it."""
        reply = await self.manage(action="status")
        return expect(reply.result.computers, "computer", reply)[0]

    async def destroy(self, *, purge: bool = False) -> None:
        """Deletes the computer. Its files are kept for the operator's undo, unless it has a time to live or purge is set."""
        await self.manage(action="destroy", purge=purge or None)

    async def screenshot(self) -> Image:
        """Returns a picture of the screen. look has more options."""
        reply = await self.look(show="screenshot")
        return expect(reply.image, "screenshot", reply)

    @enterable
    async def fork(self, snapshot: str | None = None) -> AsyncComputer:
        """Makes a new computer from a snapshot, or else from this one as it is now."""
        reply = await self.snapshot(action="fork", name=snapshot)
        made = expect(reply.result.computers, "fork", reply)[0]
        saved = None if snapshot and snapshot.strip() else reply.result.snapshots[0].name
        return AsyncComputer(replace(self._link, computer=made.name), made, saved)

    @enterable
    async def spawn(
        self,
        *,
        command: str | None = None,
        argv: list[str] | None = None,
        cwd: str | None = None,
        env: list[str] | None = None,
        secrets: list[str] | None = None,
        timeout_s: float | None = None,
        autostart: bool | None = None,
    ) -> AsyncJob:
        """Starts a command in the background. It has no time limit unless timeout_s is given."""
        reply = await self.exec(
            command=command, argv=argv, cwd=cwd, env=env, secrets=secrets, timeout_s=timeout_s, autostart=autostart, background=True
        )
        return AsyncJob(self, expect(reply.result.job, "job", reply), [reply.result])

    def job(self, id: str) -> AsyncJob:
        """Returns a handle on a job that a result has named."""
        return AsyncJob(self, id)

    async def upload(self, path: str, data: bytes | str | IO[bytes], *, size: int | None = None) -> None:
        """Writes a file of any size, and makes its folders. An open file is streamed, and needs size only if it cannot seek."""
        await self._link.exchange("PUT", self._route("files", path=path), body_of(data, size))

    async def upload_file(self, path: str, local: LocalPath) -> None:
        """Streams a local file to path, and makes its folders."""
        with reading(local) as file:
            await self.upload(path, file)

    async def download(self, path: str) -> bytes:
        """Reads a file into memory, or a folder as a zip."""
        return await self._link.send("GET", self._route("files", path=path))

    def download_stream(self, path: str) -> AsyncGenerator[bytes, None]:
        """Yields a file of any size in parts, or a folder as a zip."""
        return self._link.chunks(self._route("files", path=path))

    async def download_file(self, path: str, local: LocalPath) -> None:
        """Streams a file, or a folder as a zip, to a local file. That is replaced only once the whole has come."""
        await self._link.save(self._route("files", path=path), local)

    def events(self) -> AsyncGenerator[Event, None]:
        """Yields what happens on this computer, from the first read on."""
        return self._link.events()

    async def trajectory(self, episode: str = "", *, images: bool = True) -> AsyncGenerator[TrajectoryStep, None]:
        """Yields the calls on this computer, or those of one episode, oldest first. The computer may have been destroyed."""
        async with aclosing(self._link.lines(self._route("trajectory", episode=episode, no_images=not images))) as lines:
            async for line in lines:
                yield decode(TrajectoryStep, parse(line))

    async def save_trajectory(self, local: LocalPath, episode: str = "", *, images: bool = True) -> None:
        """Writes the trajectory to a local file, as JSON Lines."""
        await self._link.save(self._route("trajectory", episode=episode, no_images=not images), local)

    def _route(self, part: str, **query: str | bool) -> str:
        return f"computers/{quote(self.name, safe='')}/{part}?{urlencode(query)}"

    def anthropic(self, version: AnthropicVersion | None = None, *, max_edge: int | None = None) -> AsyncAnthropicAdapter:
        """Returns an adapter for Claude's computer tool. max_edge shrinks screenshots to that many pixels a side."""
        return AsyncAnthropicAdapter(self._link, version, max_edge)

    def openai(
        self,
        version: OpenAIVersion | None = None,
        *,
        environment: OpenAIEnvironment | None = None,
        max_edge: int | None = None,
    ) -> AsyncOpenAIAdapter:
        """Returns an adapter for the computer tool of OpenAI's Responses API. environment is for the preview."""
        return AsyncOpenAIAdapter(self._link, version, environment, max_edge)


@dataclass(frozen=True)
class AsyncJob:
    """Work that outlasts its call: a command, a run of steps or of a skill, or a computer's preparation.

    As a context manager, it kills the job.
    """

    computer: AsyncComputer
    id: str
    _first: list[Output] = field(default_factory=list, repr=False, compare=False)
    """Holds what came with the reply to spawn, until output has yielded it."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        with unless_gone():
            await self.kill()

    async def wait(self, timeout_s: float = _FOREVER) -> Reply[WaitResult]:
        """Returns when the job ends, or when a skill's run needs someone. After a time-out, the job goes on.

        A command's exit code and unread output are in result.job.
        """
        return await self.computer.wait(until="job", job=self.id, timeout_s=timeout_s)

    async def output(self) -> AsyncGenerator[Output, None]:
        """Yields a command's output as it is printed. The last part is the only one that is not running, and has the exit code."""
        while True:
            part = self._first.pop() if self._first else await self._process("read", follow=True)
            if part.stdout or part.stderr or not part.running:
                yield part
            if not part.running:
                return

    async def read(self) -> Output:
        """Returns how a command stands, and what it has printed since it was last read."""
        return await self._process("read")

    async def write(self, text: str) -> Output:
        """Sends text to a command's input, and then reads."""
        return await self._process("write", text)

    async def kill(self) -> Output:
        """Ends a command with its children, or a run. An autostart job ends for good."""
        return await self._process("kill")

    async def _process(
        self, action: Literal["read", "write", "kill"], text: str | None = None, follow: bool | None = None
    ) -> Output:
        reply = await self.computer.process(action=action, job=self.id, text=text, follow=follow)
        return expect(reply.result.output, "word of the job", reply)

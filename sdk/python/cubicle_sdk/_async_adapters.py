"""Carries out the computer calls of Anthropic's and OpenAI's models. The daemon does the work."""

from collections.abc import Iterable

from ._async_link import AsyncLink
from ._turns import AnthropicTurn, AnthropicVersion, Definition, OpenAIEnvironment, OpenAITurn, OpenAIVersion
from ._wire import decode


class AsyncAnthropicAdapter:
    """Carries out Claude's computer tool calls."""

    def __init__(self, link: AsyncLink, version: AnthropicVersion | None, max_edge: int | None) -> None:
        self._link, self._version = link, version
        self._display = {"computer": link.computer, "max_edge": max_edge}

    async def tool(self) -> Definition:
        """Declares the computer, and starts it if need be."""
        answer = await self._link.post("adapters/anthropic/tool", {**self._display, "version": self._version})
        return decode(Definition, answer)

    async def run(self, content: Iterable[object]) -> AnthropicTurn:
        """Carries out the computer's calls among a message's blocks, and none after one that fails."""
        answer = await self._link.post("adapters/anthropic/run", {**self._display, "content": list(content)})
        return decode(AnthropicTurn, answer)


class AsyncOpenAIAdapter:
    """Carries out the computer calls of OpenAI's Responses API."""

    def __init__(
        self, link: AsyncLink, version: OpenAIVersion | None, environment: OpenAIEnvironment | None, max_edge: int | None
    ) -> None:
        self._link, self._tool = link, {"version": version, "environment": environment}
        self._display = {"computer": link.computer, "max_edge": max_edge}

    async def tool(self) -> Definition:
        """Declares the computer, and starts it if need be."""
        answer = await self._link.post("adapters/openai/tool", {**self._display, **self._tool})
        return decode(Definition, answer)

    async def run(self, output: Iterable[object], *, acknowledged: list[str] | None = None) -> OpenAITurn:
        """Carries out the computer calls among a response's items, and no action after one that fails.

        Unless acknowledged holds the id of each pending safety check, it does nothing and fails with permission_denied.
        """
        args = {**self._display, "output": list(output), "acknowledged": acknowledged}
        answer = await self._link.post("adapters/openai/run", args)
        return decode(OpenAITurn, answer)

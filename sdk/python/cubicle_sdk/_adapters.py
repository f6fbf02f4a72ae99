# Code generated from _async_adapters.py by `go test ./internal/api/sdkgen -update`. DO NOT EDIT.
"""Carries out the computer calls of Anthropic's and OpenAI's models. The daemon does the work."""

from collections.abc import Iterable

from ._link import Link
from ._turns import AnthropicTurn, AnthropicVersion, Definition, OpenAIEnvironment, OpenAITurn, OpenAIVersion
from ._wire import decode


class AnthropicAdapter:
    """Carries out Claude's computer tool calls."""

    def __init__(self, link: Link, version: AnthropicVersion | None, max_edge: int | None) -> None:
        self._link, self._version = link, version
        self._display = {"computer": link.computer, "max_edge": max_edge}

    def tool(self) -> Definition:
        """Declares the computer, and starts it if need be."""
        answer = self._link.post("adapters/anthropic/tool", {**self._display, "version": self._version})
        return decode(Definition, answer)

    def run(self, content: Iterable[object]) -> AnthropicTurn:
        """Carries out the computer's calls among a message's blocks, and none after one that fails."""
        answer = self._link.post("adapters/anthropic/run", {**self._display, "content": list(content)})
        return decode(AnthropicTurn, answer)


class OpenAIAdapter:
    """Carries out the computer calls of OpenAI's Responses API."""

    def __init__(
        self, link: Link, version: OpenAIVersion | None, environment: OpenAIEnvironment | None, max_edge: int | None
    ) -> None:
        self._link, self._tool = link, {"version": version, "environment": environment}
        self._display = {"computer": link.computer, "max_edge": max_edge}

    def tool(self) -> Definition:
        """Declares the computer, and starts it if need be."""
        answer = self._link.post("adapters/openai/tool", {**self._display, **self._tool})
        return decode(Definition, answer)

    def run(self, output: Iterable[object], *, acknowledged: list[str] | None = None) -> OpenAITurn:
        """Carries out the computer calls among a response's items, and no action after one that fails.

        Unless acknowledged holds the id of each pending safety check, it does nothing and fails with permission_denied.
        """
        args = {**self._display, "output": list(output), "acknowledged": acknowledged}
        answer = self._link.post("adapters/openai/run", args)
        return decode(OpenAITurn, answer)

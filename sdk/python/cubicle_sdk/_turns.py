"""What the model adapters give.

What goes back to a vendor is plain JSON, typed Any so that it fits the parameters of the vendor's own SDK.
"""

from dataclasses import dataclass
from typing import Any, Literal

from .types import Failure

AnthropicVersion = Literal["computer_toolset_20260801", "computer_20251124", "computer_20250124", "computer_20241022"]
OpenAIVersion = Literal["computer", "computer_use_preview"]
OpenAIEnvironment = Literal["linux", "ubuntu", "windows", "mac", "browser"]


@dataclass(frozen=True, kw_only=True)
class Definition:
    """Declares a computer to a model."""

    tool: Any
    """For the request's tools."""
    betas: list[str]
    """For Anthropic's betas."""
    width: int
    """Of the screenshots that the model gets."""
    height: int


@dataclass(frozen=True, kw_only=True)
class AnthropicTurn:
    """Answers one message of Claude's."""

    results: list[Any]
    """The content of the next user message. It is empty if the model did not call the computer."""
    error: Failure | None = None
    """Why the actions stopped early. The model is told too, and mostly can go on."""


@dataclass(frozen=True, kw_only=True)
class OpenAITurn:
    """Answers one response."""

    input: list[Any]
    """The input of the next request. It is empty if the model did not call the computer."""
    error: Failure | None = None
    """Why the actions stopped early. The model is told too, and mostly can go on."""

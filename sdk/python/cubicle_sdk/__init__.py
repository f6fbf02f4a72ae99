"""Drives Cubicle, a self-hosted computer for AI agents, over its REST API."""

from . import types
from ._adapters import AnthropicAdapter, OpenAIAdapter
from ._async_adapters import AsyncAnthropicAdapter, AsyncOpenAIAdapter
from ._async_computer import AsyncComputer, AsyncJob
from ._async_cubicle import AsyncCubicle
from ._computer import Computer, Job
from ._cubicle import Cubicle
from ._errors import CubicleError, DryRunError, StepsError
from ._turns import AnthropicTurn, Definition, OpenAITurn

__all__ = [
    "AnthropicAdapter",
    "AnthropicTurn",
    "AsyncAnthropicAdapter",
    "AsyncComputer",
    "AsyncCubicle",
    "AsyncJob",
    "AsyncOpenAIAdapter",
    "Computer",
    "Cubicle",
    "CubicleError",
    "Definition",
    "DryRunError",
    "Job",
    "OpenAIAdapter",
    "OpenAITurn",
    "StepsError",
    "types",
]

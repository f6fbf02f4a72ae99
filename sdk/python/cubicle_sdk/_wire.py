"""Turns arguments into JSON, and JSON into dataclasses."""

import base64
import json
import keyword
from collections.abc import Mapping, Sequence
from dataclasses import asdict, is_dataclass
from datetime import datetime
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from ._errors import broken

T = TypeVar("T")


def encode(args: Mapping[str, Any]) -> bytes:
    """Writes a call's arguments, without those that are None."""
    return json.dumps({name: value for name, value in args.items() if value is not None}, default=_plain).encode()


def _plain(value: object) -> object:
    if hasattr(value, "model_dump"):  # The objects of the vendors' SDKs.
        return value.model_dump(mode="json", by_alias=True, exclude_none=True)
    if is_dataclass(value) and not isinstance(value, type):  # A part of a result, such as an element's bounds.
        return asdict(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray | memoryview):
        return list(value)
    raise TypeError(f"an argument of the type {type(value).__name__} cannot be written as JSON")


def parse(data: bytes) -> dict[str, Any]:
    """Reads an object that the daemon has sent."""
    try:
        fields: dict[str, Any] = json.loads(data)
    except ValueError as error:
        raise broken(error) from error
    return fields


def decode(cls: type[T], fields: Mapping[str, Any], **ready: object) -> T:
    """Builds a dataclass. It passes over the fields that a later release has added."""
    values = dict(ready)
    for name, hint in _hints(cls.__mro__[0]).items():
        key = name[:-1] if keyword.iskeyword(name[:-1]) and name.endswith("_") else name
        if name not in values and fields.get(key) is not None:
            values[name] = _value(hint, fields[key])
    return cls(**values)


@cache
def _hints(cls: type) -> dict[str, Any]:
    # Without localns, a field named bytes would hide the type.
    return get_type_hints(cls, localns={})


def _value(hint: Any, value: Any) -> Any:
    origin, inner = get_origin(hint), get_args(hint)
    if value is None:
        return None
    if origin is UnionType:
        return _value(inner[0], value)
    if origin is list:
        return [_value(inner[0], item) for item in value]
    if origin is dict:
        return {key: _value(inner[1], item) for key, item in value.items()}
    if hint is bytes:
        return base64.b64decode(value)
    if hint is datetime:
        return datetime.fromisoformat(value)
    if isinstance(hint, type) and is_dataclass(hint):
        return decode(hint, value)
    return value

"""Keyword options that several functions share, declared as TypedDicts."""

from collections.abc import Mapping
from typing import Any


def only(options: Mapping[str, Any], kind: type) -> Any:
    """The options that belong to the TypedDict `kind`."""
    return {name: value for name, value in options.items() if name in kind.__annotations__}


def refuse_unknown(options: Mapping[str, Any], kind: type) -> None:
    if unknown := options.keys() - kind.__annotations__.keys():
        raise TypeError(f"Unknown option {min(unknown)!r}.")

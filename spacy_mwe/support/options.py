"""Keyword options that several functions share, declared as TypedDicts."""

from collections.abc import Mapping
from typing import Any

from .errors import MweError


def only(options: Mapping[str, Any], kind: type) -> Any:
    """The options that belong to the TypedDict `kind`."""
    return {name: value for name, value in options.items() if name in kind.__annotations__}


def refuse_unknown(options: Mapping[str, Any], kind: type) -> None:
    if unknown := options.keys() - kind.__annotations__.keys():
        raise TypeError(f"Unknown option {min(unknown)!r}.")


def refuse_unused(options: Mapping[str, Any], where: str) -> None:
    """Refuse any of these options that was given, rather than accept it and do nothing."""
    if given := [name for name, value in options.items() if value is not None]:
        raise MweError(f"--{given[0].replace('_', '-')} has no effect {where}. Leave it out.")

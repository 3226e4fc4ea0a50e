"""The one check, for every command, that its output harms none of its inputs."""

import inspect
import os
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from ...formats.arguments import items_of
from ...formats.folders import is_own_output, note_output
from ...formats.registry import CORPUS_FORMATS, format_of
from ...index.index import MANIFEST, Index
from ...matching.patterns.presets import PRESETS
from ...support.errors import MweError
from ...support.files import refuse_protected

P = ParamSpec("P")
R = TypeVar("R")
# Their values are words, though a file may happen to have the same name. Any other argument may name one.
_WORD_ARGUMENTS = frozenset(
    "attr categories classifier columns features format label lang match pattern recipe".split()  # noqa: SIM905
) | {"without_tags", "without_words"}


def guarding_output(task: Callable[P, R]) -> Callable[P, R]:
    """The task, refusing before any work is done an `output` that is write-protected or is one of its inputs.

    An output inside an input folder is noted there, so that later commands do not count it as text.
    """
    signature = inspect.signature(task)

    @wraps(task)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        call = signature.bind(*args, **kwargs)
        if call.arguments.get("output") is None:
            return task(*args, **kwargs)
        guard = _Guard(Path(call.arguments["output"]))
        for arguments in (call.arguments, call.arguments.get("options", {})):
            for name in arguments.keys() - {"output", "options"} - _WORD_ARGUMENTS:
                arguments[name] = guard.checked(arguments[name])
        result = task(*call.args, **call.kwargs)
        if guard.is_among_inputs and guard.output.exists():
            note_output(guard.output)
        return result

    return guarded


class _Guard:
    def __init__(self, output: Path) -> None:
        refuse_protected(output)
        self.output, self.is_among_inputs = output, False

    def checked(self, value: object) -> object:
        """The argument itself. One that can be read only once is checked as it is read."""
        if isinstance(value, Iterator):
            return map(self._checked_item, items_of(value))
        if isinstance(value, Mapping):
            value_items = list(value.values())
        elif isinstance(value, list | tuple | set):
            # A long list of strings is text, unless the rule for arguments takes it for paths.
            value_items = [
                *list(value)[:100],
                *(item for item in items_of(value) if not isinstance(item, str)),
            ]
        else:
            value_items = [value]
        for item in value_items:
            if isinstance(item, str) and item not in PRESETS:
                # A count source may be given as NAME=PATH.
                for text in {item, os.path.expanduser(item.partition("=")[2])} - {""}:  # noqa: PTH111
                    self._checked_item(Path(text))
            else:
                self._checked_item(item)
        return value

    def _checked_item(self, item: object) -> object:
        path = item.path if isinstance(item, Index) else item
        if isinstance(path, os.PathLike) and os.path.exists(path):  # noqa: PTH110
            self._check(Path(path))
        return item

    def _check(self, source: Path) -> None:
        output = self.output
        if output.exists() and output.samefile(source):
            raise MweError(f"{output} is also an input. Write somewhere else.")
        if not source.is_dir():
            return
        is_inside = output.resolve().is_relative_to(source.resolve())
        if is_inside and output.is_file() and format_of(output, CORPUS_FORMATS) and not is_own_output(output):
            raise MweError(f"{output} is also an input, as it lies in {source}. Write somewhere else.")
        folders = Index(source).input_folders if (source / MANIFEST).is_file() else [source]
        self.is_among_inputs |= any(output.resolve().is_relative_to(folder.resolve()) for folder in folders)

"""The checks that every command gets: its options are known, and its output harms none of its inputs."""

import inspect
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from functools import wraps
from itertools import count
from pathlib import Path
from typing import ParamSpec, TypeVar, get_args

from ...formats.arguments import items_of
from ...formats.folders import is_own_output, note_output
from ...formats.kinds import is_a_list
from ...formats.registry import CORPUS_FORMATS, LIST_FORMATS, TABLE_EXTENSIONS, format_of
from ...index.index import MANIFEST, Index
from ...languages.locale import UNSTATED
from ...matching.patterns.presets import PRESETS
from ...support.errors import MweError
from ...support.files import extension, refuse_protected
from ...support.progress import log

P = ParamSpec("P")
R = TypeVar("R")
# Their values are words, though a file may happen to have the same name. Any other argument may name one.
_WORD_ARGUMENTS = frozenset(
    "attr by categories classifier columns encoding entry features format keep kind label lang match pattern "  # noqa: SIM905
    "phrase phrases recipe sort text_column to where without_tag without_word word".split()
)


def parameters_of(task: Callable[..., object]) -> dict[str, object]:
    """The defaults of a task's parameters, by name. Those of its shared options are None."""
    defaults: dict[str, object] = {}
    for name, parameter in inspect.signature(task).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            defaults |= dict.fromkeys(get_args(parameter.annotation)[0].__annotations__)
        else:
            defaults[name] = parameter.default
    return defaults


def checked_task(task: Callable[P, R]) -> Callable[P, R]:
    """The task, refusing before any work is done an `output` that is write-protected or is one of its inputs.

    An output inside an input folder is noted there, so that later commands do not count it as text.
    """
    signature, names = inspect.signature(task), list(parameters_of(task))

    @wraps(task)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        if "n_jobs" in kwargs:  # its name in scikit-learn and joblib
            kwargs["jobs"] = kwargs.pop("n_jobs")
        call = signature.bind(*args, **kwargs)
        if unknown := call.arguments.get("options", {}).keys() - names:
            alike = "".join(f" Did you mean {name!r}?" for name in get_close_matches(min(unknown), names, 1))
            raise TypeError(f"{task.__name__}() has no argument {min(unknown)!r}.{alike}")
        if call.arguments.get("output") is None:
            return task(*args, **kwargs)
        guard = _Guard(Path(call.arguments["output"]), bool(kwargs.get("text_column")))
        for arguments in (call.arguments, call.arguments.get("options", {})):
            for name in arguments.keys() - {"output", "options"} - _WORD_ARGUMENTS:
                arguments[name] = guard.checked(arguments[name])
        with _saving_lost_work(guard.output):
            result = task(*call.args, **call.kwargs)
        if guard.is_among_inputs and guard.output.exists():
            note_output(guard.output)
        return result

    return guarded


@contextmanager
def _saving_lost_work(path: Path) -> Iterator[None]:
    """If a list is replaced by one that lacks some of the user's cells, a copy of it stays behind."""
    if not (cells := _users_cells(path)):
        yield
        return
    content = path.read_bytes()
    yield
    if cells - _users_cells(path):
        copy = next(name for n in count(1) if not (name := path.with_name(f"{path.name}.{n}.bak")).exists())
        copy.write_bytes(content)
        log.warning("%s had labels or columns that it no longer has. They are kept in %s.", path, copy)


def _users_cells(path: Path) -> set[tuple[str, str, str]]:
    if not path.is_file() or not format_of(path, LIST_FORMATS) or is_a_list(path, UNSTATED) is False:
        return set()
    from ...formats.earlier_list import EarlierList

    return EarlierList.users_cells_in(path)


class _Guard:
    def __init__(self, output: Path, reads_tables: bool) -> None:
        refuse_protected(output)
        is_table = reads_tables and extension(output) in TABLE_EXTENSIONS
        self._could_be_text = is_table or format_of(output, CORPUS_FORMATS) is not None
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
        index = Index(source) if (source / MANIFEST).is_file() else None
        folders = index.input_folders if index else [source]
        is_inside = any(output.resolve().is_relative_to(folder.resolve()) for folder in folders)
        is_indexed = index is not None and output.resolve() in index.fingerprints.values()
        if (
            (is_indexed or (is_inside and self._could_be_text))
            and output.is_file()
            and not is_own_output(output)
        ):
            raise MweError(f"{output} is also an input, as a part of {source}. Write somewhere else.")
        self.is_among_inputs |= is_inside

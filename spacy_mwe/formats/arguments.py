"""What a Python argument stands for: files, or the texts and rows themselves. This is the one rule."""

import os
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ..support.errors import MweError
from ..support.files import PathLike, extension
from .registry import EXTENSIONS

if TYPE_CHECKING:
    import pandas
    import polars
    from spacy.tokens import Doc

    from ..discovery.candidates import Candidates
    from ..index.corpus import Corpus
    from ..matching.entries import Entry

Rows: TypeAlias = "Mapping[str, Any] | polars.DataFrame | pandas.DataFrame"
Inputs: TypeAlias = "PathLike | Corpus | Doc | Rows | Iterable[PathLike | Corpus | Doc | Mapping[str, Any]]"
Lists: TypeAlias = "PathLike | Candidates | Entry | Rows | Iterable[PathLike | Entry | Mapping[str, Any]]"

_STRINGS_JUDGED = 100
_MAX_PATH_LENGTH = 1000


def looks_like_path(text: str) -> bool:
    """Whether it names something that exists, or ends as our files do, or lies in a folder that exists."""
    if not text.strip() or len(text) > _MAX_PATH_LENGTH or not text.isprintable():
        return False
    # Unlike pathlib's tests, these do not fail on a name that is too long.
    folder = os.path.dirname(text).strip(".")  # noqa: PTH120
    is_in_folder = bool(folder) and os.path.isdir(os.path.dirname(text))  # noqa: PTH112, PTH120
    return os.path.exists(text) or is_in_folder or extension(text) in EXTENSIONS  # noqa: PTH110


def items_of(source: Any, *, is_corpus: bool = False) -> Iterable[Any]:
    """The items of an argument, with a `Path` for each file and a dictionary for each row of a data frame.

    A lone string is a path. Several strings are all paths or all text, so a mistyped path stays a path.
    """
    if isinstance(source, str | os.PathLike):
        return [Path(source)]
    if hasattr(source, "iter_rows"):
        return source.iter_rows(named=True)  # type: ignore[no-any-return]
    if hasattr(source, "iterrows"):
        return source.astype(object).where(source.notna(), None).to_dict("records")  # type: ignore[no-any-return]
    if isinstance(source, Mapping):
        is_columns = source and all(isinstance(cells, list | tuple) for cells in source.values())
        return [dict(zip(source, cells)) for cells in zip(*source.values())] if is_columns else [source]
    if hasattr(source, "vocab") or hasattr(source, "_asdict") or not isinstance(source, Iterable):
        return [source]
    rest = iter(source)
    start = []
    for item in islice(rest, _STRINGS_JUDGED):
        start.append(item)
        if not isinstance(item, str | os.PathLike) or len(str(item)) > _MAX_PATH_LENGTH:
            break
    path_types = (str, os.PathLike) if _are_paths(start, is_corpus) else os.PathLike
    items = (Path(item) if isinstance(item, path_types) else item for item in chain(start, rest))
    return list(items) if isinstance(source, list | tuple | set) else items


def _are_paths(items: list[Any], is_corpus: bool) -> bool:
    strings = [item for item in items if isinstance(item, str)]
    like_paths = sum(map(looks_like_path, strings))
    are_lone_words = all(len(text.split()) == 1 and len(text) < 100 for text in strings)
    if is_corpus and are_lone_words and all(map(str.isascii, strings)):
        return True  # An entry can be one word, but nobody's corpus is.
    names_a_file = any(os.sep in text and os.path.isfile(text) for text in strings)  # noqa: PTH113
    return like_paths > 0 and (2 * like_paths >= len(strings) or are_lone_words or names_a_file)


def require_existing(path: Path) -> None:
    if not os.path.exists(path):  # noqa: PTH110
        raise MweError(f"{path} does not exist.")

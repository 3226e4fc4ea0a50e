"""Which files of a folder are the corpus, and which are our own output."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..index.index import is_index
from ..support.progress import log

# A hidden file with the names of what we have written into its folder. Most formats have no room for a sign.
OUTPUT_LIST = ".spacy-mwe-outputs"
HTML_SIGN = '<meta name="generator" content="spacy-mwe">'
_NAMES_SHOWN = 20


def note_output(path: Path) -> None:
    if not is_own_output(path):
        with (path.parent / OUTPUT_LIST).open("ab") as stream:
            stream.write(os.fsencode(path.name) + b"\n")


def is_own_output(path: Path) -> bool:
    return os.fsencode(path.name) in _listed_outputs(path.parent) or _has_our_sign(path)


def _listed_outputs(folder: Path) -> set[bytes]:
    listed = folder / OUTPUT_LIST
    return set(listed.read_bytes().splitlines()) if listed.is_file() else set()


def _has_our_sign(path: Path) -> bool:
    if path.suffix.lower() in (".html", ".htm") and path.is_file() and os.access(path, os.R_OK):
        with path.open("rb") as stream:
            return HTML_SIGN.encode() in stream.read(500)
    return path.is_dir() and (
        is_index(path) or (path / "config.cfg").is_file() or (path / "ranker.zip").is_file()
    )


def corpus_files(folder: Path, is_corpus: Callable[[Path], bool], *, quiet: bool = False) -> list[Path]:
    """In a fixed order. Our own output counts only in a folder that holds nothing else."""
    found = list(_walk(folder, {folder.resolve()}, log.debug if quiet else log.warning))
    known = {path for path, _ in found if is_index(path) or (path.is_file() and is_corpus(path))}
    files = [path for path, is_own in found if path in known and not is_own]
    if not quiet:
        unknown = [path for path, is_own in found if path not in known and not is_own]
        _name_left_out("not in a corpus format", unknown, folder)
        own = [path for path, is_own in found if is_own and path in known]
        _name_left_out("written by spacy-mwe", own if files else [], folder)
    return files or [path for path, _ in found if path in known]


def _walk(folder: Path, visited: set[Path], warn: Callable[..., None]) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it is our own. Hidden files and Word's lock files are passed over."""
    outputs = _listed_outputs(folder)
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$", "__MACOSX")):
            continue
        if path.is_dir() and not os.access(path, os.R_OK | os.X_OK):
            warn("Left out: %s cannot be opened.", path)
        elif not path.exists():
            warn("Left out: %s is a link to nothing.", path)
        elif path.name == "_sources" and (folder / "searchindex.js").exists():
            warn("Left out: %s, in which Sphinx keeps a second copy of each page.", path)
        elif (is_own := os.fsencode(path.name) in outputs or _has_our_sign(path)) or not path.is_dir():
            yield path, is_own
        elif path.resolve() not in visited:
            visited.add(path.resolve())
            yield from _walk(path, visited, warn)


def _name_left_out(reason: str, paths: Sequence[Path], folder: Path) -> None:
    if paths:
        names = ", ".join(str(path.relative_to(folder)) for path in paths[:_NAMES_SHOWN])
        more = f" and {len(paths) - _NAMES_SHOWN:,} more" if len(paths) > _NAMES_SHOWN else ""
        log.warning("Left out, as %s: %s%s", reason, names, more)

"""Reading text however it was saved, and writing output whole or not at all."""

import bz2
import gzip
import io
import lzma
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import IO, Any, TextIO

from .errors import MweError
from .progress import log

PathLike = str | os.PathLike[str]

MAX_LINE_LENGTH = 100_000_000

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_SAMPLE_BYTES = 8_000_000
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def extension(path: PathLike) -> str:
    """The extension that names the format: `.cupt` for `Train.CUPT.gz`."""
    return _extension(os.fspath(path))


@lru_cache
def _extension(path: str) -> str:
    name = Path(Path(path).name.lower())
    return name.with_suffix("").suffix if name.suffix in _OPENERS else name.suffix


@contextmanager
def open_bytes(path: PathLike) -> Iterator[IO[bytes]]:
    """Open a file, decompressing it if its name says so."""
    try:
        with _OPENERS.get(Path(path).suffix.lower(), open)(path, "rb") as stream:
            yield stream
    except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error) as error:
        raise MweError(f"{path} cannot be decompressed ({error}). Get a whole copy of it.") from error


@contextmanager
def open_text(path: PathLike, code_pages: Sequence[str]) -> Iterator[TextIO]:
    """Open text that is in Unicode, or else in one of the `code_pages`."""
    try:
        with open_bytes(path) as stream:
            sample = stream.read(_SAMPLE_BYTES)
            # ASCII with a form feed would be taken for a code page, although more may follow in UTF-8.
            is_plain = sample.isascii() and b"\0" not in sample
            encoding = _encoding_of(b"" if is_plain else sample, code_pages)
            if not stream.seekable():
                raise MweError(f"{path} is a pipe, and input is read more than once. Save it as a file.")
            stream.seek(0)
            if encoding not in _UNICODE:
                _mention_code_page(Path(path), encoding)
            yield io.TextIOWrapper(stream, encoding)
    except UnicodeError as error:
        raise MweError(
            f"{path} is not {encoding} text throughout, nor in the code page of `lang`. "
            "Save it as UTF-8, or give its true `encoding`."
        ) from error


def _encoding_of(sample: bytes, code_pages: Sequence[str]) -> str:
    from chardet import detect

    try:
        found = detect(
            sample,
            max_bytes=_SAMPLE_BYTES,
            include_encodings=[*_UNICODE, *code_pages],
            no_match_encoding=None,
            compat_names=False,
        )
    except ValueError as error:
        raise MweError(f"Unknown `encoding` {code_pages[0]!r}. Give one such as cp1250.") from error
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


@cache
def _mention_code_page(path: Path, encoding: str) -> None:
    log.warning(
        "%s is not UTF-8, and is read as %s. If that is wrong, give `lang` or `encoding`.", path, encoding
    )


def read_lines(path: PathLike, code_pages: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each line without its line end, after its number."""
    with open_text(path, code_pages) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_LENGTH + 1), ""), 1):
            if len(line) > MAX_LINE_LENGTH:
                raise MweError(f"{path}, line {number}: over {MAX_LINE_LENGTH:,} characters. Break it up.")
            yield number, line.removesuffix("\n")


def read_whole(path: PathLike, limit: int) -> io.BytesIO:
    """A file's content. One that unpacks to more than `limit` bytes is refused before it fills the memory."""
    with open_bytes(path) as stream:
        size = 0
        while size <= limit and (chunk := stream.read(1 << 20)):
            size += len(chunk)
    if size <= limit:
        with open_bytes(path) as stream:
            content = io.BytesIO(stream.read())
        # Office files are archives, and their libraries explain a damaged one better than we can.
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(content) as archive:
            size = sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml"))
    if size > limit:
        raise MweError(f"{path} holds over {limit // 10**6:,} MB once unpacked. Split it into smaller files.")
    content.seek(0)
    return content


def refuse_folder(path: PathLike) -> None:
    if Path(path).is_dir():
        raise MweError(f"{path} is a folder. Name a file to write.")


def refuse_protected(path: Path) -> None:
    """Renaming would replace a read-only file, and root may write to any, so its mode is looked at too."""
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise MweError(f"{path} is write-protected. Write somewhere else, or lift the protection.")


@contextmanager
def writing_bytes(path: PathLike) -> Iterator[IO[bytes]]:
    """Write a file, compressed if its name says so. It appears only if the block succeeds."""
    opener = _OPENERS.get(Path(path).suffix.lower(), open)
    refuse_folder(path)
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or a device has to be written to, not replaced.
        with opener(path, "wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    refuse_protected(target)
    with _draft_of(target) as draft:
        with opener(draft, "wb") as stream:
            yield stream
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def writing(path: PathLike, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Like `writing_bytes`, for text."""
    with writing_bytes(path) as stream, io.TextIOWrapper(stream, encoding, newline="") as text:
        yield text


def check_output_folder(path: PathLike, marker: str) -> None:
    """Refuse a target that is neither new, empty, nor an earlier output, which holds the file `marker`."""
    target = Path(path)
    if target.exists() and not (target / marker).exists() and (target.is_file() or any(target.iterdir())):
        raise MweError(f"{target} exists and was not made by this command. Choose a new or empty folder.")
    for part in [target, *target.rglob("*")] if target.exists() else ():
        refuse_protected(part)


@contextmanager
def writing_folder(path: PathLike, marker: str) -> Iterator[Path]:
    """Fill a folder, whose files take their place under `path` only if the block succeeds.

    Other files that the user keeps in an earlier output stay.
    """
    check_output_folder(path, marker)
    target = Path(path).resolve()
    with _draft_of(target) as draft:
        draft.mkdir()
        yield draft
        if target.exists():
            for other in target.iterdir():
                if not (draft / other.name).exists():
                    (shutil.copytree if other.is_dir() else shutil.copy2)(other, draft / other.name)
            target.rename(draft.with_name(f"{draft.name}.old"))
        draft.rename(target)


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=target.parent) as folder:
        yield Path(folder) / target.name

"""Which words a language has, according to wordfreq, a word list or a Hunspell dictionary."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ...languages.frequencies import frequency_list, general_frequencies, listed_form
from ...languages.locale import Locale
from ...languages.profile import profile
from ...languages.spelling import lower_case, pieces
from ...support.arrays import Array
from ...support.errors import MweError
from ...support.files import PathLike, extension, read_lines

# wordfreq's lists come from the web, so their tails are typos, and their common words include "the" and "of".
_MIN_FREQUENCY = 3e-8
_MIN_FOREIGN_FREQUENCY = 1e-6
_MAX_FOREIGN_RATIO = 30

Source = PathLike | Iterable[str]


@dataclass(frozen=True)
class Dictionary:
    """It holds its files' content, so a saved ranker works without them."""

    kind: str  # "wordfreq", "list" or "hunspell"
    content: bytes  # a language code, words one to a line, or a .dic file
    affixes: bytes = b""

    @classmethod
    def of(cls, source: Source, locale: Locale) -> Dictionary:
        """From a language code, a .dic file beside its .aff, a file with a word a line, or words."""
        if not isinstance(source, str | Path):
            return cls._of_words(source, "The word list")  # type: ignore[arg-type]
        path = Path(source)
        if extension(path) in (".dic", ".aff") or (not path.exists() and Path(f"{path}.dic").is_file()):
            stem = path.with_suffix("") if extension(path) in (".dic", ".aff") else path
            return cls("hunspell", *(Path(f"{stem}{end}").read_bytes() for end in (".dic", ".aff")))._tried(
                path
            )
        if path.is_file():
            return cls._of_words(
                (line.partition("\t")[0] for _, line in read_lines(path, locale.code_pages)), path
            )
        if not frequency_list(str(source).lower()):
            raise MweError(f"{source} is neither a file nor a language that wordfreq has. Give a word list.")
        return cls("wordfreq", str(source).lower().encode())

    @classmethod
    def _of_words(cls, words: Iterable[str], name: object) -> Dictionary:
        known = sorted({lower_case(word).strip() for word in words} - {""})
        if not known:
            raise MweError(f"{name} is empty. Give it a word a line.")
        return cls("list", "\n".join(known).encode())

    def _tried(self, path: Path) -> Dictionary:
        if not re.match(rb"(\xef\xbb\xbf)?\s*\d", self.content):
            raise MweError(f"{path} is not a Hunspell dictionary, which starts with its number of words.")
        try:
            self.has(["a"])
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise MweError(
                f"{path} cannot be read as a Hunspell dictionary ({error}). Get a whole copy."
            ) from error
        return self

    @cached_property
    def _knows(self) -> Callable[[str], bool]:
        if self.kind == "wordfreq":
            lang = self.content.decode()
            return lambda word: frequency_list(lang).get(listed_form(word, lang), 0) >= _MIN_FREQUENCY
        if self.kind == "list":
            return frozenset(self.content.decode().split("\n")).__contains__
        from spylls.hunspell import Dictionary as Hunspell

        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "words.dic").write_bytes(self.content)
            Path(folder, "words.aff").write_bytes(self.affixes)
            hunspell = Hunspell.from_files(str(Path(folder, "words")))
        # Words arrive in lower case, which Hunspell refuses for a name.
        return lambda word: bool(hunspell.lookup(word) or hunspell.lookup(word.capitalize()))

    def frequencies(self, words: Sequence[str]) -> Array:
        """For a language of wordfreq."""
        return general_frequencies(words, self.content.decode())

    def has(self, words: Sequence[str]) -> Array:
        """Letter case does not matter. A word with hyphens or other marks is known if its pieces are."""
        knows = self._knows

        def is_known(word: str) -> bool:
            parts = [] if word.isalpha() else [piece for piece in pieces(word) if piece.isalpha()]
            return knows(word) or (bool(parts) and all(map(knows, parts)))

        return np.fromiter((is_known(lower_case(word)) for word in words), bool, len(words))


@dataclass(frozen=True)
class Dictionaries:
    """What the user gave. wordfreq stands in for the first two."""

    native: Dictionary | None = None
    foreign: Dictionary | None = None
    homographs: Dictionary | None = None  # by default the words that are in both

    def completed(self, lang: str | None) -> Dictionaries:
        native = self.native or (
            Dictionary("wordfreq", lang.encode()) if lang and frequency_list(lang) else None
        )
        return Dictionaries(
            native, self.foreign or Dictionary("wordfreq", profile(lang).foreign.encode()), self.homographs
        )

    def is_native(self, words: Sequence[str]) -> Array:
        """By wordfreq, a word that is far commoner in the foreign language is only being quoted from it."""
        assert self.native and self.foreign
        known = self.native.has(words)
        if self.native.kind == self.foreign.kind == "wordfreq":
            known &= self.foreign.frequencies(words) <= _MAX_FOREIGN_RATIO * self.native.frequencies(words)
        return known

    def is_homograph(self, words: Sequence[str]) -> Array:
        if self.homographs:
            return self.homographs.has(words)
        assert self.foreign
        in_both: Array = self.is_native(words) & self.foreign.has(words)
        if self.foreign.kind == "wordfreq":
            in_both &= self.foreign.frequencies(words) >= _MIN_FOREIGN_FREQUENCY
        return in_both

    def to_data(self) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for role in fields(self):
            if each := getattr(self, role.name):
                data[f"{role.name}.kind"] = each.kind
                data[f"{role.name}.content"] = np.frombuffer(each.content, np.uint8)
                data[f"{role.name}.affixes"] = np.frombuffer(each.affixes, np.uint8)
        return data

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Dictionaries:
        def stored(role: str) -> Dictionary:
            return Dictionary(
                data[f"{role}.kind"], data[f"{role}.content"].tobytes(), data[f"{role}.affixes"].tobytes()
            )

        return cls(**{role.name: stored(role.name) for role in fields(cls) if f"{role.name}.kind" in data})


NO_DICTIONARIES = Dictionaries()

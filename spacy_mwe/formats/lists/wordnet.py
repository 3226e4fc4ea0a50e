"""The multiword entries of a WordNet database folder."""

from collections.abc import Iterator
from pathlib import Path

from ...languages.locale import Locale
from ...support.errors import MweError
from ...support.files import read_lines
from .delimited import Row

_PARTS_OF_SPEECH = {"verb": "VERB", "noun": "NOUN", "adj": "ADJ", "adv": "ADV"}


def read_wordnet(path: Path, locale: Locale) -> Iterator[Row]:
    folder = path / "dict" if (path / "dict").is_dir() else path
    files = {
        upos: file for name, upos in _PARTS_OF_SPEECH.items() if (file := folder / f"index.{name}").exists()
    }
    if not files:
        raise MweError(f"{path} is a folder, but not WordNet's: it has no index.noun or index.verb.")
    for upos, file in files.items():
        for number, line in read_lines(file, Locale("en").code_pages):
            if "_" in (word := line.partition(" ")[0]):
                yield number, {"term": word.replace("_", " "), "upos": upos}

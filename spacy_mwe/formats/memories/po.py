"""The message catalogues of gettext."""

import re
from collections.abc import Iterator

import polib

from ...support.errors import MweError
from ...support.files import open_text
from ..input_file import InputFile
from .units import Side, Unit

MAX_CHARACTERS = 200_000_000


def read_po(file: InputFile) -> Iterator[Unit]:
    with open_text(file.path, file.code_pages) as stream:
        text = stream.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise MweError(f"{file.path} has over {MAX_CHARACTERS:,} characters. Split it into smaller files.")
    try:
        # Text without a line break could be taken for a path.
        catalogue = polib.pofile(f"{text}\n", encoding="utf-8")
    except (OSError, ValueError) as error:
        line = re.search(r"line (\d+)", str(error))
        raise MweError(f"{file.path}, line {line[1] if line else 1}: not valid PO. Mend it.") from error
    source, target = (
        catalogue.metadata.get(name, "").partition("@")[0] or None
        for name in ("X-Source-Language", "Language")
    )
    for entry in (each for each in catalogue if not each.obsolete):
        plurals = list(entry.msgstr_plural.values())
        pairs = (
            zip([entry.msgid, entry.msgid_plural], [plurals[0], plurals[-1]])
            if plurals
            else [(entry.msgid, entry.msgstr)]
        )
        for original, translation in pairs:
            yield Unit(
                str(entry.linenum or 1), [Side(source, original), Side(target, translation)], entry.fuzzy
            )

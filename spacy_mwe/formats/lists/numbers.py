"""Numbers as spreadsheets write them: with a decimal comma, grouped digits or another minus sign."""

import re
import unicodedata
from collections.abc import Sequence

COUNT_COLUMN = re.compile(r"^count($|_)")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")
_MINUS = re.compile(r"^\((.+)\)$|^(.+)-$")
_NUMBERS = {
    point: re.compile(
        rf"[-+]?(\d+|[1-9]\d{{0,2}}([{group} ']\d{{3}})+)([{point}]\d+)?(e[-+]?\d+)?", re.IGNORECASE
    )
    for point, group in (".,", ",.")
}


def numbers_in(cells: Sequence[str | None], name: str) -> list[float | None]:
    """Each cell of the column `name` as a number, or None if it is not one.

    The decimal mark is the one under which more cells make sense. Where both do, as in "1,203", the mark
    groups digits in a column of counts and is decimal in any other.
    """
    texts = [_tidy(cell or "") for cell in cells]
    fits = {point: [bool(form.fullmatch(text)) for text in texts] for point, form in _NUMBERS.items()}
    point = max(fits, key=lambda mark: sum(fits[mark]))
    if fits["."] == fits[","]:
        has_comma = any("," in text for text in texts if _GROUPED.fullmatch(text))
        point = "," if has_comma != bool(COUNT_COLUMN.search(name)) else "."
    plain = str.maketrans({**dict.fromkeys(".,' "), point: "."})
    return [float(text.translate(plain)) if fit else None for text, fit in zip(texts, fits[point])]


def _tidy(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).strip().replace("\u2212", "-").replace("\u2019", "'")
    return _MINUS.sub(r"-\1\2", text)

"""Writes concordances, one match to a row."""

from pathlib import Path

from ..languages.locale import UNSTATED
from ..querying.lines import Concordance
from ..support.files import writing
from .folders import HTML_SIGN
from .registry import TABLE_FORMATS, writer_for


def write_table(lines: Concordance, path: Path) -> None:
    writer_for(path, TABLE_FORMATS)([lines.to_polars()], path, UNSTATED)


def write_page(lines: Concordance, path: Path) -> None:
    with writing(path) as stream:
        stream.write(f'<!DOCTYPE html>\n<meta charset="utf-8">{HTML_SIGN}\n<title>Concordance</title>\n')
        stream.write(
            f'<meta name="color-scheme" content="light dark"><body style="font: 15px system-ui">{lines.html()}'
        )

"""One JSON object to a line, for corpora and lists alike."""

import json
from collections.abc import Iterator
from typing import Any

from ..languages.locale import Locale
from ..support.errors import MweError
from ..support.files import PathLike, read_lines


def read_objects(
    path: PathLike, locale: Locale, field: str, synonym: str | None = None
) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """Each line's number, its spelling of `field`, and its object. A line may also be just that field's string."""
    for number, line in read_lines(path, locale.code_pages):
        if not line.strip():
            continue
        try:
            value = json.loads(line)
            record = {field: value} if isinstance(value, str) else value
            name = (
                field
                if field in record
                else next(key for key in record if key.lower() in (field.lower(), synonym))
            )
            if name != synonym:
                record[name].encode()
        except (ValueError, RecursionError) as error:
            raise MweError(
                f"{path}, line {number}: not valid JSON text. Put one object on each line."
            ) from error
        except (StopIteration, TypeError, AttributeError) as error:
            remedy = "" if field == "term" else " `text_column` names another key."
            raise MweError(
                f'{path}, line {number}: expected an object with a "{field}" string.{remedy}'
            ) from error
        yield number, name, record

"""Pattern files: one to a line, as text or as a spaCy token pattern in JSON, or mwetoolkit's XML."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..languages.locale import Locale
from ..matching.patterns.cql import parse_either
from ..matching.patterns.presets import PRESETS
from ..matching.patterns.query import Pattern, PatternOptions, Query, make_query
from ..matching.patterns.token_patterns import from_token_pattern
from ..matching.patterns.xml_patterns import from_xml_pattern
from ..support.errors import MweError
from ..support.files import extension, read_lines
from ..support.safe_xml import read_elements, root_element, to_text
from .arguments import looks_like_path

# Pattern files have endings of their own, and a lower-case name is more likely a mistyped preset than a word.
_FILE_NAME = re.compile(r"[^\s\[\]()|]*\.(json|pat|patterns)|[a-z]+(-[a-z]+)*", re.IGNORECASE)
_JSON = re.compile(r"\s*(\{|\[\s*[\[{])")


def query_from(options: PatternOptions, locale: Locale, *, with_compounds: bool = False) -> Query:
    patterns = (
        []
        if options.get("patterns") is None
        else patterns_from(options["patterns"], locale, cql=options.get("cql"))
    )
    patterns += patterns_from(options.get("pattern") or [], locale, files=False)
    return make_query(patterns, locale.lang, options, with_compounds=with_compounds)


def patterns_from(
    source: Any, locale: Locale, *, parsed: bool = True, files: bool = True, cql: bool | None = None
) -> list[Pattern]:
    """A preset's name, a file, a pattern, or a list of those. Unless `parsed`, the result can be saved as JSON."""
    if isinstance(source, str) and source in PRESETS:
        return [source]
    is_path = (
        files
        and isinstance(source, str)
        and (_FILE_NAME.fullmatch(source) or (source[:1] + source[-1:] != "//" and looks_like_path(source)))
    )
    if is_path or isinstance(source, os.PathLike):
        return read_patterns(Path(source), locale, parsed=parsed, cql=cql)
    if isinstance(source, list | tuple) and not (source and isinstance(source[0], dict)):
        return [
            pattern
            for item in source
            for pattern in patterns_from(item, locale, parsed=parsed, files=files, cql=cql)
        ]
    return (
        list(_from_json(source, "Pattern")) if isinstance(source, str) and _JSON.match(source) else [source]
    )


def read_patterns(
    path: Path, locale: Locale, *, parsed: bool = True, cql: bool | None = None
) -> list[Pattern]:
    if not path.is_file():
        raise MweError(f"{path} is neither a file nor one of the presets: {', '.join(PRESETS)}.")
    if extension(path) == ".xml":
        return _read_xml_patterns(path, locale, parsed)
    lines = list(read_lines(path, locale.code_pages))
    if extension(path) == ".json":
        lines = [(1, " ".join(line for _, line in lines))]
    patterns: list[Pattern] = []
    for number, line in lines:
        place, text = f"{path}, line {number}", re.sub(r"(^|\s)#(\s.*|$)|^\s*#.*", "", line).rstrip()
        if text.strip() in PRESETS:
            patterns.append(text.strip())
        elif _JSON.match(line):
            for tokens in _from_json(line, place):
                node = from_token_pattern(tokens, locale.lang, place)
                patterns.append(node if parsed else tokens)
        elif text:
            node = parse_either(text, place, cql)
            patterns.append(node if parsed else text)
    if not patterns:
        raise MweError(f"{path} holds no pattern. Write one to a line, such as: ADJ+ NOUN")
    return patterns


def _read_xml_patterns(path: Path, locale: Locale, parsed: bool) -> list[Pattern]:
    name = root_element(path, locale.code_pages).tag
    if name not in ("patterns", "dict"):
        raise MweError(f"{path} is not an mwetoolkit pattern file: it starts with <{name}>, not <patterns>.")
    *_, root = read_elements(path, locale.code_pages, [name])
    elements = [each for each in root if each.tag != "meta"]
    if not elements:
        raise MweError(f'{path} holds no pattern. Write one such as: <pat><w pos="A"/><w pos="N"/></pat>')
    nodes: list[Pattern] = [from_xml_pattern(each, str(path)) for each in elements]
    return nodes if parsed else list(map(to_text, elements))


def _from_json(text: str, place: str) -> Iterator[list[dict[str, Any]]]:
    """A token pattern, a list of them, or either under "pattern" as in a `SpanRuler` file."""
    try:
        value = json.loads(text)
        is_one = isinstance(value, dict) or (isinstance(value[0], dict) and "pattern" not in value[0])
        for item in [value] if is_one else value:
            yield [dict(token) for token in (item["pattern"] if isinstance(item, dict) else item)]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise MweError(f'{place}: expected a token pattern in JSON, such as [{{"POS": "NOUN"}}].') from error

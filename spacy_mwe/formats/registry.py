"""The formats, their extensions, and the functions that read and write them.

Functions are named as "module:function" and imported on first use, so that no command waits for
libraries that its files do not need.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from ..support.errors import MweError, require_choice
from ..support.files import PathLike, extension, refuse_folder


class Format(NamedTuple):
    extensions: str
    reader: str | None = None
    writer: str | None = None
    word_counts: bool = False  # the writer also takes the private columns with each word's count


# reader(InputFile) yields Texts or TokenTables; writer(tables, path).
CORPUS_FORMATS = {
    "text": Format(".txt .text .md .rst", "documents.text:read_text"),
    "lines": Format("", "documents.text:read_one_per_line"),
    "docx": Format(".docx", "documents.text:read_docx"),
    "pdf": Format(".pdf", "documents.text:read_pdf"),
    "html": Format(".html .htm .xhtml", "documents.text:read_html", "corpora.marked_html:write_html"),
    "jsonl": Format(".jsonl .ndjson", "corpora.jsonl:read_jsonl", "corpora.jsonl:write_jsonl"),
    "docbin": Format(".spacy", "corpora.docbin:read_docbin", "corpora.docbin:write_docbin"),
    "conllu": Format(".conllu .conllup", "corpora.conllu:read_conllu", "corpora.cupt_writer:write_conllu"),
    "cupt": Format(".cupt", "corpora.conllu:read_conllu", "corpora.cupt_writer:write_cupt"),
    "conllulex": Format(".conllulex", "corpora.conllu:read_conllu"),
    "vertical": Format(
        ".vert .vrt .vertical", "corpora.vertical:read_vertical", "corpora.vertical_writer:write_vertical"
    ),
    "treetagger": Format(".tt .treetagger", "corpora.vertical:read_vertical"),
    "iob": Format(".iob .bio .tags", "corpora.iob:read_iob", "corpora.iob:write_iob"),
    "mwetoolkit": Format(".xml", "corpora.mwetoolkit:read_xml_corpus"),
    "moses": Format(".moses", "corpora.mwetoolkit:read_moses"),
}

RAW_FORMATS = frozenset({"text", "txt", "lines", "docx", "pdf", "html", "jsonl"})

# reader(path, locale) yields Rows; writer(frames, path, locale).
LIST_FORMATS = {
    "tsv": Format(".tsv .tab", "lists.delimited:read_delimited", "lists.delimited:write_tsv"),
    "csv": Format(".csv", "lists.delimited:read_delimited", "lists.delimited:write_csv"),
    "jsonl": Format(
        ".jsonl .ndjson", "lists.delimited:read_jsonl_terms", "lists.delimited:write_jsonl_terms"
    ),
    "words": Format(".txt .lst", "lists.delimited:read_delimited", "lists.delimited:write_word_list"),
    "mwetoolkit": Format(
        ".xml", "lists.mwetoolkit_reader:read_xml_list", "lists.mwetoolkit_writer:write_xml_candidates", True
    ),
    "arff": Format(".arff", None, "lists.arff:write_arff"),
    "xlsx": Format(".xlsx", "lists.spreadsheets:read_spreadsheet", "lists.xlsx:write_xlsx"),
    "spreadsheet": Format(".ods .xls .xlsm", "lists.spreadsheets:read_spreadsheet"),
    "tbx": Format(".tbx", "lists.tbx_reader:read_tbx", "lists.tbx_writer:write_tbx_2"),
    "tbx3": Format("", None, "lists.tbx_writer:write_tbx_3"),
    "wordnet": Format("", "lists.wordnet:read_wordnet"),
}

# The list formats that keep every column.
TABLE_FORMATS = {name: LIST_FORMATS[name] for name in ("tsv", "csv", "jsonl", "xlsx")}

EXTENSIONS = frozenset(
    ending
    for each in (*CORPUS_FORMATS.values(), *LIST_FORMATS.values())
    for ending in each.extensions.split()
)
_ALIASES = {"xml": "mwetoolkit", "txt": "text", "spacy": "docbin", "vert": "vertical", "vrt": "vertical"}


def format_of(path: PathLike, formats: Mapping[str, Format]) -> str | None:
    """The format that a file's extension stands for."""
    return next((name for name, each in formats.items() if extension(path) in each.extensions.split()), None)


def writes_word_counts(path: PathLike) -> bool:
    name = format_of(path, LIST_FORMATS)
    return name is not None and LIST_FORMATS[name].word_counts


def reader_for(path: PathLike, formats: Mapping[str, Format], name: str | None = None) -> Callable[..., Any]:
    return _function(path, {key: each for key, each in formats.items() if each.reader}, name, "reader")


def writer_for(path: PathLike, formats: Mapping[str, Format], name: str | None = None) -> Callable[..., Any]:
    refuse_folder(path)
    return _function(path, {key: each for key, each in formats.items() if each.writer}, name, "writer")


def _function(
    path: PathLike, formats: Mapping[str, Format], name: str | None, role: str
) -> Callable[..., Any]:
    name = _ALIASES.get(name, name) if name else format_of(path, formats)
    if name is None:
        known = ", ".join(each.extensions.split()[0] for each in formats.values() if each.extensions)
        remedy = "Name the format with `format`, or use" if role == "reader" else "Use"
        raise MweError(f"{path}: the extension names no format for this job. {remedy} one of {known}.")
    require_choice("format", name, formats)
    module, function = getattr(formats[name], role).split(":")
    found: Callable[..., Any] = getattr(import_module(f"{__package__}.{module}"), function)
    return found

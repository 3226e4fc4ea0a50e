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


# These are lists of terms, unless one is named as a corpus or a text column is asked for.
TABLE_EXTENSIONS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")

# reader(InputFile) yields Units.
MEMORY_FORMATS = {
    "tmx": Format(".tmx", "memories.tagged:read_tmx"),
    "xliff": Format(".xlf .xliff .sdlxliff .mqxliff .mxliff", "memories.tagged:read_xliff"),
    "po": Format(".po .pot", "memories.po:read_po"),
    "table": Format(" ".join(TABLE_EXTENSIONS), "memories.tables:read_columns"),
}

# reader(InputFile) yields Documents or TokenTables; writer(tables, path).
CORPUS_FORMATS = {
    "text": Format(".txt .text .rst", "documents.text:read_text"),
    "lines": Format("", "documents.text:read_one_per_line"),
    "docx": Format(".docx .docm", "documents.office:read_docx"),
    "pptx": Format(".pptx", "documents.office:read_pptx"),
    "odt": Format(".odt", "documents.opendocument:read_odt"),
    "pdf": Format(".pdf", "documents.pdf.reader:read_pdf"),
    "html": Format(".html .htm .xhtml", "documents.html:read_html", "corpora.marked_html:write_html"),
    "markdown": Format(".md .markdown", "documents.html:read_markdown"),
    "epub": Format(".epub", "documents.html:read_epub"),
    "subtitles": Format(".srt .vtt", "documents.subtitles:read_subtitles"),
    "table": Format("", "documents.rows:read_table"),
    **{
        name: Format(each.extensions, "memories.reading:read_side")
        for name, each in MEMORY_FORMATS.items()
        if name != "table"
    },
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

RAW_FORMATS = frozenset(
    {
        "txt",
        "jsonl",
        *(
            name
            for name, each in CORPUS_FORMATS.items()
            if str(each.reader).startswith(("documents.", "memories."))
        ),
    }
)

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

# writer(concordance, path).
CONCORDANCE_FORMATS = {
    name: Format(each.extensions, None, "concordances:write_table") for name, each in TABLE_FORMATS.items()
}
CONCORDANCE_FORMATS["html"] = Format(".html .htm", None, "concordances:write_page")

EXTENSIONS = frozenset(
    ending
    for each in (*CORPUS_FORMATS.values(), *LIST_FORMATS.values())
    for ending in each.extensions.split()
)
_ALIASES = {"xml": "mwetoolkit", "txt": "text", "spacy": "docbin", "vert": "vertical", "vrt": "vertical"}


def format_of(path: PathLike, formats: Mapping[str, Format]) -> str | None:
    """The format that a file's extension stands for."""
    ending = extension(path)
    return next((name for name, each in formats.items() if ending in each.extensions.split()), None)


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

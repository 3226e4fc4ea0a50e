"""The XML formats: TMX, and XLIFF 1.2 and 2 with SDL's dialect."""

from collections.abc import Iterator

from lxml.etree import QName

from ...support.errors import MweError
from ...support.safe_xml import XML_LANG, Element, read_elements, root_element
from ..input_file import InputFile
from .units import GAP, Side, Unit

# What these hold is the original file's markup. The first kind opens or closes a stretch of text.
_PAIRED_CODES = {"bpt", "ept", "it", "bx", "ex", "sc", "ec", "sm", "em"}
_LONE_CODES = {"ph", "x", "ut", "cp"}
_UNFINISHED = ("new", "needs-", "initial", "Draft", "Rejected")


def read_tmx(file: InputFile) -> Iterator[Unit]:
    _require_root(file, "tmx", "TMX")
    for unit in read_elements(file.path, file.code_pages, ["{*}tu"]):
        variants = unit.iterchildren("{*}tuv")
        sides = [
            Side(each.get(XML_LANG) or each.get("lang"), _text(each.find("{*}seg"))) for each in variants
        ]
        yield Unit(_place(unit, unit.get("tuid")), sides)


def read_xliff(file: InputFile) -> Iterator[Unit]:
    _require_root(file, "xliff", "XLIFF")
    for unit in read_elements(file.path, file.code_pages, ["{*}trans-unit", "{*}unit"]):
        around = [unit, *unit.iterancestors()]
        if _nearest(around, "translate") == "no" or unit.get("restype") == "x-gettext-domain-header":
            continue
        tags = [
            _nearest(around, *names)
            for names in (("source-language", "srcLang"), ("target-language", "trgLang"))
        ]
        for name, source, target, state in _segments(unit):
            sides = [
                Side(tag or (None if each is None else each.get(XML_LANG)), _text(each))
                for tag, each in zip(tags, (source, target))
            ]
            yield Unit(_place(unit if source is None else source, name), sides, state.startswith(_UNFINISHED))


def _segments(unit: Element) -> Iterator[tuple[str | None, Element, Element, str]]:
    """The name, source, target and state of each."""
    for segment in unit.iterchildren("{*}segment"):
        name = "/".join(filter(None, [unit.get("id"), segment.get("id")]))
        yield name, segment.find("{*}source"), segment.find("{*}target"), segment.get("state", "")
    if (source := unit.find("{*}source")) is None:
        return
    target = unit.find("{*}target")
    state = (
        ""
        if target is None
        else target.get("state") or ("new" if target.get("state-qualifier") == "fuzzy-match" else "")
    )
    sources, targets = _marked_segments(unit.find("{*}seg-source")), _marked_segments(target)
    if not sources or (not targets and _text(target).strip()):
        yield unit.get("id"), source, target, state
        return
    sdl_states = {each.get("id"): each.get("conf", "") for each in unit.iterfind("{*}seg-defs/{*}seg")}
    for name, segment in sources.items():
        yield name, segment, targets.get(name), sdl_states.get(name, state)


def _marked_segments(element: Element) -> dict[str, Element]:
    return (
        {}
        if element is None
        else {each.get("mid"): each for each in element.iterfind(".//{*}mrk[@mtype='seg']")}
    )


def _text(element: Element) -> str:
    if element is None:
        return ""
    parts = [element.text or ""]
    for child in element:
        name = QName(child).localname
        is_dropped = name in _PAIRED_CODES or child.get("mtype") == "x-sdl-deleted"
        parts += [f" {GAP} " if name in _LONE_CODES else "" if is_dropped else _text(child), child.tail or ""]
    return "".join(parts)


def _nearest(elements: list[Element], *names: str) -> str | None:
    return next((value for each in elements for name in names if (value := each.get(name))), None)


def _place(element: Element, name: str | None) -> str:
    return f"{element.sourceline}, segment {name}" if name else str(element.sourceline)


def _require_root(file: InputFile, root: str, name: str) -> None:
    if QName(root_element(file.path, file.code_pages)).localname != root:
        raise MweError(f"{file.path}, line 1: not {name}, which starts with <{root}>. Export it again.")

"""The layout that docs/architecture.md describes."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import spacy_mwe
from spacy_mwe.cli.flags import FLAGS
from spacy_mwe.discovery.schema import Private

PACKAGE = Path(spacy_mwe.__file__).parent
FILES = sorted(PACKAGE.rglob("*.py"))
FOLDERS = sorted({path.parent for path in FILES} - {PACKAGE})
TABLE = (Path(__file__).parent.parent / "docs" / "architecture.md").read_text("utf-8")
LISTED = re.findall(r"^\| `([\w/]+?)(?:/|\.py)` \|", TABLE, re.MULTILINE)
# Each may import only from those before it.
LAYERS = [*dict.fromkeys(name.split("/")[0] for name in LISTED), "__main__", "__init__"]


def module_of(path):
    return path.relative_to(PACKAGE).with_suffix("").parts


def imported_by(path):
    """The package's own modules, also those that are imported late or only for their types."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            start = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for each in [start, *(start / alias.name for alias in node.names)]:
                if each.with_suffix(".py").is_file():
                    yield module_of(each)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            assert not re.search(r"(from|^import) spacy_mwe", ast.unparse(node)), (
                f"{path}: imports are relative"
            )


def test_a_folder_imports_only_from_those_above_it():
    pairs = [(module_of(path), other) for path in FILES for other in imported_by(path)]
    assert len(pairs) > len(FILES)
    assert [(own, other) for own, other in pairs if LAYERS.index(other[0]) > LAYERS.index(own[0])] == []


def test_no_modules_import_each_other_in_a_circle():
    TopologicalSorter({module_of(path): set(imported_by(path)) for path in FILES}).prepare()


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.relative_to(PACKAGE).as_posix())
def test_a_folder_is_in_the_table_and_small(folder):
    assert folder.relative_to(PACKAGE).as_posix() in LISTED
    assert len(list(folder.glob("[!_]*.py"))) <= 15


def test_every_public_name_resolves():
    assert all(callable(getattr(spacy_mwe, name)) for name in spacy_mwe.__all__)


def test_private_columns_are_named_only_in_the_schema():
    spelled = re.compile(
        "|".join(f'"{value}"|\\b{value}=' for name, value in vars(Private).items() if name.isupper())
    )
    assert [path.name for path in FILES if spelled.search(path.read_text("utf-8"))] == ["schema.py"]


def test_no_message_below_the_command_line_names_a_flag():
    flags = re.compile("|".join(f"--{name.rpartition('.')[2].replace('_', '-')}\\b" for name in FLAGS))
    assert [
        path.name for path in FILES if path.parent.name != "cli" and flags.search(path.read_text("utf-8"))
    ] == []

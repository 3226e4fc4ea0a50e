import ast
from pathlib import Path

import pytest

import spacy_mwe

PACKAGE = Path(spacy_mwe.__file__).parent
# Each may import only from those before it.
LAYERS = "support expression measures corpus matching discovery evaluation formats pipeline review tasks cli"


def imported_layers(path):
    package = ["spacy_mwe", *path.relative_to(PACKAGE).parts[:-1]]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = package[: len(package) - node.level + 1] if getattr(node, "level", 0) else []
            module = getattr(node, "module", None)
            for alias in node.names:
                parts = [*start, *(module.split(".") if module else []), *alias.name.split(".")]
                if parts[0] == "spacy_mwe":
                    yield parts[1]


@pytest.mark.parametrize(
    "layer",
    sorted({path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")}),
)
def test_a_folder_imports_only_from_those_above_it(layer):
    order = [*LAYERS.split(), "__main__", "__init__"]
    files = list((PACKAGE / layer).rglob("*.py")) or [PACKAGE / f"{layer}.py"]
    allowed = order[: order.index(layer) + 1]
    assert [
        (path.name, other) for path in files for other in imported_layers(path) if other not in allowed
    ] == []


def test_every_public_name_resolves():
    assert all(callable(getattr(spacy_mwe, name)) for name in spacy_mwe.__all__)

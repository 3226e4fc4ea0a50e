import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import manual_files
import pytest

import spacy_mwe
from spacy_mwe.tasks.shared.options import SearchOptions

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language="python"):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile("\n".join(examples(page)), str(page), "exec"), {"__name__": "example"})


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page, "sh")], ids=lambda page: page.name)
def test_shell_examples_run(page, tmp_path, monkeypatch, server):
    monkeypatch.chdir(tmp_path)
    getattr(manual_files, page.stem.replace("-", "_"))()
    variables = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "SPACY_MWE_INFINI_GRAM_URL": server.url,
        "API_URL": server.url,
        "EMAIL": "test@example.org",
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }
    script = "\n".join(examples(page, "sh"))
    result = subprocess.run(
        ["bash", "-exc", script], env=os.environ | variables, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


def test_the_reference_has_every_public_name_and_argument():
    reference = (ROOT / "docs" / "api.md").read_text("utf-8")
    for name in spacy_mwe.__all__:
        assert re.search(rf"`{name}[`(]|## {name}\n", reference), name
        if inspect.isfunction(function := getattr(spacy_mwe, name)):
            parameters = inspect.signature(function).parameters.keys() - {"options"}
            shown = set(re.findall(r"\w+", re.search(rf"`{name}\((.*?)\)`", reference)[1]))
            assert shown == parameters, name
    assert [name for name in SearchOptions.__annotations__ if f"`{name}`" not in reference] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

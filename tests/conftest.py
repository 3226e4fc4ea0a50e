import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
import spacy
from count_service import serving

import spacy_mwe
from spacy_mwe.cli import main

ROOT = Path(__file__).parent.parent

# No test, nor any process that one starts, has a default count service: this is not an address.
os.environ["SPACY_MWE_INFINI_GRAM_URL"] = "off"


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and gold lists, which is not part of the project."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the corpora in ../shared/data")
    return folder


@pytest.fixture
def searched(tmp_path):
    """The paragraphs that reach the tagger, with each token that is not searched in brackets."""

    def read(source, **options):
        index = spacy_mwe.index(source, tmp_path / "searched.index", model="blank", **options)
        text = ""
        for table in index.tables():
            tokens = zip(table.column("orth").tolist(), table.column("unsearched").tolist(), table.spaces)
            words = [
                (f"[{word}]" if why and word.strip() else word) + (" " if space else "")
                for word, why, space in tokens
            ]
            text += "".join("".join(words[start:end]) + "\n" for start, end in pairwise(table.doc_starts))
        return [line.strip() for line in text.splitlines() if line.strip()]

    return read


@pytest.fixture(scope="session")
def assets():
    return ROOT / "assets"


@pytest.fixture(scope="session")
def english():
    """en_core_web_sm, loaded once. Do not add components to it: use `nlp` for that."""
    return spacy.load("en_core_web_sm")


@pytest.fixture
def nlp(english):
    """en_core_web_sm, from which added components are removed afterwards."""
    own = set(english.component_names)
    yield english
    for name in set(english.component_names) - own:
        english.remove_pipe(name)


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process, and returns its exit status, stdout and stderr."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return subprocess.CompletedProcess(arguments, stop.value.code or 0, out, err)

    return run


@pytest.fixture(scope="session")
def command():
    """The start of a command line that runs the program in a process of its own."""
    return [sys.executable, "-m", "spacy_mwe"]


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with serving() as running:
        yield running

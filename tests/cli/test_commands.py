import csv
import json
import os
import resource
import signal
import subprocess
import sys
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from spacy_mwe.cli.commands import COMMANDS
from spacy_mwe.support.progress import track


@pytest.fixture
def index(cli, assets, tmp_path):
    assert cli("index", assets / "sample.cupt", "-o", tmp_path / "index", "--lang", "en").returncode == 0
    return tmp_path / "index"


def test_from_an_index_to_a_marked_corpus(cli, index, assets, tmp_path):
    assert cli("count", index, "credit cards", "no such").stdout == "3\tcredit cards\n0\tno such\n"
    lines = cli("kwic", index, "hot dog").stdout.splitlines()
    assert [(line.index("hot dog"), line.split()[-1]) for line in lines] == [(45, "sample.txt")] * 2
    assert cli("discover", index).stdout.split()[:4] == ["term", "pos", "count", "score"]
    written = cli("discover", index, "--min-count", 2, "-o", tmp_path / "terms.csv")
    assert (written.stdout, "Wrote 4 candidates" in written.stderr) == ("", True)
    with (tmp_path / "terms.csv").open() as stream:
        assert ",".join(next(csv.reader(stream))) == (
            "term,key,pos,count,frequency,score,documents,dispersion,mle,dice,pmi,t_score,mi3,log_dice,"
            "min_sensitivity,log_likelihood,npmi,c_value,kind,acronym,definition,forms,example,source,checksum"
        )
    cli("annotate", index, "--lexicon", tmp_path / "terms.csv", "-o", tmp_path / "marked.cupt")
    scores = json.loads(cli("evaluate", tmp_path / "marked.cupt", assets / "sample.cupt", "--json").stdout)
    assert (scores["mwe"]["correct"], scores["mwe"]["predicted"]) == (8, 10)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("discover absent.txt", "absent.txt does not exist"),
        ("discover INDEX --rank best", "neither a ranker's folder nor one of"),
        ("discover INDEX --ngrams 0-3", "from 1 to 10"),
        ("discover INDEX --attr stem", "Choose one of"),
        ("discover INDEX --patterns term", "one of the presets"),
        ("discover INDEX --min-length 5 --max-length 2", "in order"),
        ("discover INDEX -o out.doc", "names no format"),
        ("discover text.txt -o text.txt --model blank --ngrams 2", "also an input"),
        ("discover text.txt --model no_such_model", "spacy download"),
        ("discover text.txt --lang qq", "no language 'qq'"),
        ("discover text.txt --lang cs", "name it with --model"),
        ("discover text.txt --lang ja --ngrams 2", "tokenizer for 'ja' is not installed"),
        ("discover INDEX -o out.tsv --tbx-version 3", "ends in .tbx"),
        ("count . word", "not an index"),
        ("count INDEX caf\udce9", "not in UTF-8"),
        ("annotate text.txt -o out.cupt", "exactly one of"),
        ("annotate text.txt -o text.txt/out.cupt --ngrams 2", "text.txt"),
        ("convert text.txt text.txt", "also an input"),
        ("learn INDEX --labels text.txt -o .", "not made by this command"),
    ],
)
def test_bad_input_gets_one_line(cli, index, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("text.txt").write_text("Some text.")
    result = cli(*arguments.replace("INDEX", str(index)).split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["index", "text.txt"]
    assert Path("text.txt").read_text() == "Some text."


@pytest.mark.parametrize("name", COMMANDS)
def test_help(cli, name):
    assert f"spacy-mwe {name}" in cli(name, "--help").stdout


def test_spacy_runs_the_same_program(index):
    command = [sys.executable, "-m", "spacy", "mwe", "count", index, "hot dog", "--attr", "lower"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "1\thot dog\n"


@pytest.mark.parametrize("arguments", ["--help", "count INDEX cat", "kwic INDEX card"])
def test_lookups_import_nothing_heavy(index, arguments):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "spacy_mwe",
        *arguments.replace("INDEX", str(index)).split(),
    ]
    imported = {
        line.split("|")[-1].strip()
        for line in subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    }
    assert "spacy_mwe.cli.app" in imported or "spacy_mwe.cli.options" in imported
    assert {"spacy", "polars", "sklearn"}.isdisjoint(imported)


def test_a_closed_pipe_is_quiet(command, index):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*command, "kwic", index, "the"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("name", ["out.tsv", "out.jsonl", "out.csv", "out.xlsx", "out.tbx"])
def test_a_full_disk(cli, index, tmp_path, name):
    (tmp_path / name).symlink_to("/dev/full")
    result = cli("discover", index, "-o", tmp_path / name)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "No space left" in result.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_leaves_the_old_output(command, tmp_path, stop):
    os.mkfifo(tmp_path / "in.conllu")
    (tmp_path / "out.cupt").write_text("old")
    arguments = [*command, "annotate", tmp_path / "in.conllu", "--ngrams", "2", "-o", tmp_path / "out.cupt"]
    # A job that a shell starts in the background inherits an ignored Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, preexec_fn=listen) as process:
        # Opening the pipe returns once the program is reading it, with its draft begun.
        with (tmp_path / "in.conllu").open("w"):
            process.send_signal(stop)
        assert process.communicate(timeout=60)[1].strip() in (b"", b"Aborted!")
    assert process.returncode != 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.conllu", "out.cupt"]
    assert (tmp_path / "out.cupt").read_text() == "old"


def test_a_full_temporary_folder_while_writing_a_sheet(command, index, tmp_path):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    arguments = [*command, "discover", index, "--ngrams", "2", "--min-count", "1", "-o", tmp_path / "a.xlsx"]
    result = subprocess.run(arguments, capture_output=True, text=True, preexec_fn=limit)
    assert (result.returncode, result.stderr) == (1, "Error: File too large.\n")


def test_workers_end_when_their_parent_is_killed():
    script = """import time
from spacy_mwe.support.workers import Workers
for _ in Workers(2).map(time.sleep, [0, 0, 60, 60], processes=True, wave=2):
    print(flush=True)"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as parent:
        parent.stdout.readline()
        parent.kill()
        # The pipe ends only when the last process that inherited it does.
        parent.communicate(timeout=30)
    assert parent.returncode == -signal.SIGKILL


def test_progress_in_a_log_is_plain_lines(capsys, monkeypatch):
    clock = count(step=6)
    monkeypatch.setattr("tqdm.std.time", lambda: next(clock))
    for _ in track(range(3), "Outer"):
        list(track(iter(range(9)), "Inner"))
    lines = capsys.readouterr().err.split("\n")
    assert all(line.isprintable() for line in lines)
    assert {line.partition(":")[0] for line in lines} == {"Outer", "Inner", ""}

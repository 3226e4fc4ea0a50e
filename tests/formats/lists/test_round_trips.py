"""Every column travels with its row through every list format, or is named as lost."""

import random
from itertools import product

import polars as pl
import pytest

from spacy_mwe import convert
from spacy_mwe.formats.list_reader import table_from, write_list
from spacy_mwe.formats.lists.delimited import flattened
from spacy_mwe.languages.locale import Locale

ENGLISH = Locale("en")
WHOLE = ["tsv", "csv", "jsonl", "xlsx", "xml"]
WORDS = ["pump", "Öl", "=SUM(A1)", "a,b", 'say "so"', "<b>&amp;", "x: y", "-1", "'@", "日本", "a;b", "007"]
NAMES = [
    "definition",
    "de",
    "id",
    "note",
    "Client Note",
    "_id",
    "=x",
    "a: b",
    "t_test",
    "count_by",
]
NUMBERS = [
    ["007", "12"],
    ["1.10", "1.5"],
    ["2", "2.5"],
    ["1,5", "3"],
    ["5", "-3"],
    ["1e5", "12345678901234567890"],
]


def random_list(seed):
    rng = random.Random(seed)
    size = rng.randint(2, 6)

    def texts():
        glue = rng.choice([" ", " ", "\n", "\t"])
        return [glue.join(rng.choices(WORDS, k=rng.randint(1, 3))) for _ in range(size)]

    def sparse(cells):
        return [cell if rng.random() < 0.7 else None for cell in cells]

    terms = [f"{rng.choice(WORDS)} word{number}" for number in range(size)]
    optional = {
        "key": [term.lower() for term in terms],
        "forms": [rng.sample([term, f"{term}s"], 2) for term in terms],
        "count": [rng.randint(1, 5000) for _ in terms],
        "score": [rng.randint(1, 999) / 8 for _ in terms],
        "example": sparse(texts()),
        "upos": sparse(rng.choices(["NOUN", "PROPN", "AUX"], k=size)),
        "status": sparse(rng.choices(["preferred", "admitted", "Draft"], k=size)),
        "label": ["yes", *rng.choices(["yes", "no", None], k=size - 1)],
    }
    columns = {name: cells for name, cells in optional.items() if rng.random() < 0.5}
    for name in rng.sample(NAMES, 4):
        columns[name] = sparse(texts() if rng.random() < 0.6 else rng.choices(rng.choice(NUMBERS), k=size))
    typed = (pl.Series(name, cells, None if any(cells) else pl.String) for name, cells in columns.items())
    return pl.DataFrame([pl.Series("term", terms), *typed])


def cells(table):
    rows = flattened(table).cast(pl.String).to_dicts()
    return {(row["term"], name): cell for row in rows for name, cell in row.items() if cell}


@pytest.mark.parametrize(("first", "second"), list(product([*WHOLE, "tbx"], [*WHOLE, "tbx", "txt", "arff"])))
def test_nothing_is_lost_in_silence(tmp_path, caplog, first, second):
    for seed in range(12):
        table = random_list(f"{first} {second} {seed}")
        source, target = tmp_path / f"{seed}.{first}", tmp_path / f"{seed}-again.{second}"
        caplog.clear()
        write_list([table], source, ENGLISH, tbx_version=3 if first == "tbx" and seed % 2 else None)
        convert(source, target, lang="en")
        if "label" in table.columns and {first, second} & {"tbx", "txt"}:
            left_out = len(table) - len(table := table.filter(table["label"] == "yes"))
            assert (f"rows left out: {left_out}." in caplog.text) == bool(left_out)
        if second == "arff":
            held = [name for name in table.columns if f"@attribute {name} " in target.read_text()]
            kept = {place: cell for place, cell in cells(table).items() if place[1] in ("term", *held)}
        else:
            kept = cells(table_from(target, ENGLISH))
        lost = {name for (term, name), cell in cells(table).items() if kept.get((term, name)) != cell}
        if second in ("txt", "arff"):
            named = caplog.text.partition("which are left out: ")[2].strip().removesuffix(".").split(", ")
            read = table_from(source, ENGLISH)
            lost -= {*named, *(each.name for each in read if second == "arff" and each.dtype.is_numeric())}
        assert not lost, [
            (place, cell, kept.get(place)) for place, cell in cells(table).items() if kept.get(place) != cell
        ]
        assert {term for term, _ in kept} == set(table["term"])


def test_headings_that_are_missing_repeated_or_odd(tmp_path):
    (tmp_path / "a.csv").write_text("term,note,Note,,*,^a.*$\nhot dog,1,2,3,4,5\n")
    convert(tmp_path / "a.csv", tmp_path / "a.tsv")
    assert (tmp_path / "a.tsv").read_text().splitlines() == [
        "term\tnote\tnote 3\tcolumn 4\t* 5\t^a.*$ 6",
        "hot dog\t1\t2\t3\t4\t5",
    ]

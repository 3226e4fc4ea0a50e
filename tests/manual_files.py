"""The files that a reader of each page of the manual is taken to have."""

import gzip
import shutil
import subprocess
import sys
from pathlib import Path
from pydoc_data.topics import topics

import polars as pl

import spacy_mwe

ASSETS = Path(__file__).parent.parent / "assets"
SAMPLE = ASSETS / "sample.cupt"


def texts(folder="texts"):
    Path(folder).mkdir()
    for name in ("assignment", "calls", "execmodel"):
        Path(folder, f"{name}.txt").write_text(topics[name], "utf-8")


def labels(corpus, name, **options):
    terms = spacy_mwe.discover(corpus, **options).to_polars().select("term", "key")
    terms.with_columns(label=pl.int_range(pl.len()) % 2).write_csv(name, separator="\t")


def terminologists():
    texts()
    labels("texts", "review.labels.tsv")


def review():
    texts()
    labels("texts", "terms.labels.tsv")


def linguists():
    subprocess.run([sys.executable, ASSETS / "export_reference.py", "output/python-reference"], check=True)
    Path("corpus").mkdir()
    spacy_mwe.convert(SAMPLE, "corpus/a.conllu.gz")
    Path("more.vert").write_text(
        "<!-- #vrt positional-attributes: word lemma upos dephead deprel -->\n"
        "<s>\nVidí\tvidět\tVERB\t0\troot\ndíru\tdíra\tNOUN\t1\tobj\n</s>\n",
        "utf-8",
    )
    for name, source in [
        ("chosen.tsv", ASSETS / "lexicon.tsv"),
        ("gold.cupt", SAMPLE),
        ("train.cupt", SAMPLE),
    ]:
        shutil.copy(source, name)


def measures():
    texts()
    shutil.copytree(spacy_mwe.index("texts", "corpus.index").path, "other.index")
    spacy_mwe.discover("corpus.index", "gold.txt", top=20)


def count_sources():
    texts("news")
    Path("contracts").mkdir()
    Path("contracts/a.txt").write_text("The credit card expired. Her credit card is new.")


def mwetoolkit():
    words = '<w surface="hot" lemma="hot" pos="A"/><w surface="dog" lemma="dog" pos="N"/>'
    Path("corpus.xml").write_text(f"<corpus><s>{words}</s></corpus>")
    Path("patterns.xml").write_text('<patterns><pat><w pos="A"/><w pos="N"/></pat></patterns>')
    Path("reference.xml").write_text(f"<dict><entry>{words}</entry></dict>")


def spelling_variants():
    terms = [entry.term for entry in spacy_mwe.read_lexicon(ASSETS / "czech" / "labels-1.tsv")]
    terms += ["to je", "je to", "na to", "za to", "po tom", "pro to", "do konce", "z toho"]
    spellings = [glue.join(term.split()) for term in terms for glue in (" ", "-", "")]
    Path("reviews.txt.gz").write_bytes(gzip.compress("".join(f"Byl {s}.\n" for s in spellings * 2).encode()))
    for name in ("first.tsv", "second.tsv", "third.tsv"):
        labels("reviews.txt.gz", name, variants=True, lang="cs", model="blank")
    shutil.copy("first.tsv", "other-lexicon.tsv")


def tagger():
    Path("texts").mkdir()
    shutil.copy(ASSETS / "sample.txt", "texts")
    for name in ("train.cupt", "dev.cupt"):
        shutil.copy(SAMPLE, name)


def english():
    tagger()


def translators():
    pairs = [
        ("The heat pump hums.", "Die Wärmepumpe summt."),
        ("Stop the heat pump.", "Die Wärmepumpe anhalten."),
    ]
    units = (
        f'<tu><tuv lang="en"><seg>{one}</seg></tuv><tuv lang="de"><seg>{other}</seg></tuv></tu>'
        for one, other in pairs
    )
    Path("memory.tmx").write_text(f"<tmx><body>{''.join(units)}</body></tmx>", "utf-8")
    Path("terms.txt").write_text("heat pump\n")

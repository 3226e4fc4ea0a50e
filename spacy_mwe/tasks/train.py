"""Train a tagger on a corpus in which expressions are marked."""

import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

import numpy as np
import srsly
from spacy.language import Language

from ..formats.arguments import Inputs
from ..formats.registry import CORPUS_FORMATS, writer_for
from ..formats.selection.selector import kept_roles
from ..pipeline.tagger import MweTagger
from ..support.errors import MweError
from ..support.files import PathLike, check_output_folder, writing_folder
from ..support.progress import log
from ..tagger.annotation import annotation_in, lacking_in
from ..tagger.training.configuring import (
    build_on,
    default_config,
    forget_paths,
    name_sources,
    pipeline_of_base,
    read_config,
)
from ..tagger.training.examples import as_the_tagger_sees, configured_examples
from ..tagger.training.fitting import fit
from ..tagger.training.holdout import hold_out, in_runs
from ..tokens.table import TokenTable, concatenate
from .shared.checks import checked_task
from .shared.inputs import Job, start_job
from .shared.options import InputOptions

REPORT = "spacy-mwe-training.json"


@dataclass(frozen=True)
class TrainingReport:
    """The scores are on the development data, and count an expression as right if its set of tokens is."""

    precision: float
    recall: float
    f: float
    proposal_recall: float
    threshold: float


@checked_task
def train(
    corpus: Inputs,
    output: PathLike,
    *,
    dev: "Inputs | None" = None,
    partial: "Inputs | None" = None,
    base: PathLike | None = None,
    lexicon: PathLike | Sequence[PathLike] | None = None,
    index: PathLike | None = None,
    config: PathLike | None = None,
    seed: int | None = None,
    **options: Unpack[InputOptions],
) -> TrainingReport:
    """Save a pipeline with an `mwe_tagger` in the folder `output`. Without `dev`, a tenth is held out.

    With `model`, the tagger learns from that pipeline's annotation instead of the corpus's own, and the
    result includes the pipeline, so it takes raw text. In `partial`, only what is marked is known. `base` is a
    tagger to go on from: "english", or a folder that this function has made.
    """
    check_output_folder(output, REPORT)
    if not 0 <= (seed or 0) < 2**32:
        raise MweError("`seed` must be from 0 to 4,294,967,295.")
    model = options.get("model") or (None if base is None else pipeline_of_base(base))
    with start_job(options, frozenset(), whole=True) as job, TemporaryDirectory() as scratch:
        corpus = job.peek(corpus)
        job.reader.keep = kept_roles("all")
        training, development = _read_splits(job, corpus, dev, uses_annotation=model is None)
        if partial is not None:
            some = _read_marked(job, partial, "partly annotated")
            training = concatenate(
                [training, in_runs(replace(some, unmarked=np.ones(len(some.sentence_starts) - 1, bool)))]
            )
        settings = default_config(len(training)) if config is None else read_config(config)
        for name, table in [("train", training), ("dev", development)]:
            path = Path(scratch, f"{name}.spacy")
            writer_for(path, CORPUS_FORMATS)(iter([table]), path)
            settings["paths"][name] = str(path)
        if job.lang and (config is None or options.get("lang")):
            settings["nlp"]["lang"] = job.lang
        if seed is not None:
            settings["training"]["seed"] = seed
        if model is not None:
            build_on(settings, model, Path(scratch))
        name_sources(
            settings, [lexicon] if isinstance(lexicon, str | os.PathLike) else lexicon or [], index, base
        )
        nlp = fit(settings, Path(scratch))
        report = _finish(nlp, is_held_out=dev is None)
    with writing_folder(output, REPORT) as folder:
        nlp.to_disk(folder)
        srsly.write_json(folder / REPORT, asdict(report))
    return report


def _read_splits(
    job: Job, corpus: Inputs, dev: "Inputs | None", uses_annotation: bool
) -> tuple[TokenTable, TokenTable]:
    whole = _read_marked(job, corpus, "training")
    if dev is None:
        training, development = hold_out(whole)
        log.info("Holding out %s of %s tokens.", f"{len(development):,}", f"{len(whole):,}")
        return training, development
    development = _read_marked(job, dev, "development")
    if uses_annotation and (lacking := lacking_in(development, annotation_in([whole]))):
        raise MweError(
            f"The development data lacks {lacking}, unlike the training data. Annotate both alike."
        )
    return in_runs(whole), in_runs(development)


def _read_marked(job: Job, inputs: Inputs, role: str) -> TokenTable:
    tables = list(job.tables(inputs))
    if not any(table.marks for table in tables):
        name = inputs if isinstance(inputs, str | Path) else f"The {role} data"
        raise MweError(f"{name} has no marked expressions. Mark some with annotate and a `lexicon`.")
    return concatenate(tables)


def _finish(nlp: Language, is_held_out: bool) -> TrainingReport:
    """Score the pipeline. Only then does held-out data join its counts, so that no marked expression is lost."""
    tagger = [component for _, component in nlp.pipeline if isinstance(component, MweTagger)][-1]
    tagger.draw_back_to_base()
    scores = nlp.evaluate(configured_examples(nlp, "dev_corpus"))
    nlp.meta["performance"] = {name: value for name, value in scores.items() if name.startswith("mwe_")}
    if is_held_out:
        everything = configured_examples(nlp, "train_corpus") + configured_examples(nlp, "dev_corpus")
        tagger.recount(as_the_tagger_sees(everything, nlp, tagger))
    forget_paths(nlp.config)
    precision, recall, f, proposed = (
        scores[f"mwe_{name}"] or 0.0 for name in ("p", "r", "f", "proposal_recall")
    )
    return TrainingReport(precision, recall, f, proposed, tagger.tuned_threshold)

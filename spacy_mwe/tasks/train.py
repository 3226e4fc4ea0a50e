"""Train a tagger on a corpus in which expressions are marked."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from ..corpus.annotator import BLANK, load_pipeline
from ..corpus.table import TokenTable, concatenate
from ..formats.corpora import Inputs
from ..formats.registry import CORPUS_FORMATS, writer_for
from ..support.errors import MweError
from ..support.files import PathLike, check_output_folder, writing_folder
from ..support.options import refuse_unknown
from ..support.progress import log
from .inputs import InputOptions, Job, start_job

if TYPE_CHECKING:
    from collections.abc import Sequence

    from spacy.language import Language
    from thinc.api import Config

REPORT = "spacy-mwe-training.json"

_RUN_LENGTH = 250  # tokens
_HELD_OUT_SHARE = 0.1
_MAX_HELD_OUT = 200  # runs
_EPOCHS = 6
_MIN_EVAL_STEPS, _MAX_EVAL_STEPS = 25, 500
_NOT_ANNOTATING = ("ner", "beam_ner", "entity_", "textcat", "span", "mwe_")


@dataclass(frozen=True)
class TrainingReport:
    """The scores are on the development data, and count an expression as right if its set of tokens is."""

    precision: float
    recall: float
    f: float
    proposal_recall: float
    threshold: float


def train(
    corpus: Inputs,
    output: PathLike,
    *,
    dev: Inputs | None = None,
    lexicon: PathLike | Sequence[PathLike] | None = None,
    index: PathLike | None = None,
    config: PathLike | None = None,
    seed: int | None = None,
    **options: Unpack[InputOptions],
) -> TrainingReport:
    """Save a pipeline with an `mwe_tagger` in the folder `output`. Without `dev`, a tenth is held out.

    With `model`, the tagger learns from that pipeline's annotation instead of the corpus's own, and the
    result includes the pipeline, so it takes raw text.
    """
    import srsly

    refuse_unknown(options, InputOptions)
    check_output_folder(output, REPORT)
    settings = _load_config(config)
    with start_job(options, frozenset(), whole=True) as job, TemporaryDirectory() as scratch:
        training, development = _split(job, corpus, dev)
        settings["paths"] |= {
            "train": _save(training, Path(scratch, "train.spacy")),
            "dev": _save(development, Path(scratch, "dev.spacy")),
        }
        if job.lang and (config is None or options.get("lang")):
            settings["nlp"]["lang"] = job.lang
        if config is None:
            _fit_schedule(settings["training"], sum(map(len, training)))
        if seed is not None:
            settings["training"]["seed"] = seed
        if (model := options.get("model")) is not None:
            _build_on(settings, model, Path(scratch, "base"))
        _name_outside_sources(settings, lexicon, index)
        nlp, report = _run(settings, Path(scratch), is_held_out=dev is None)
    with writing_folder(output, REPORT) as folder:
        nlp.to_disk(folder)
        srsly.write_json(folder / REPORT, vars(report))
    return report


def _load_config(path: PathLike | None) -> Config:
    from spacy.util import load_config, load_config_from_str

    if path is None:
        return load_config_from_str((files("spacy_mwe.pipeline.tagger") / "default.cfg").read_text("utf-8"))
    if not Path(path).is_file():
        raise MweError(f"The config {path} does not exist.")
    try:
        settings = load_config(Path(path))
    except ValueError as error:
        raise MweError(f"{path} is not a spaCy config: {_one_line(error)}") from error
    if not _tagger_names(settings) or not {"train", "dev"} <= {*settings.get("paths", ())}:
        raise MweError(f"{path} needs an mwe_tagger component, and train and dev under [paths].")
    settings["training"] = {"seed": 0, "gpu_allocator": None} | settings.get("training", {})
    return settings


def _tagger_names(settings: Config) -> list[str]:
    components = settings.get("components", {})
    return [name for name, block in components.items() if block.get("factory") == "mwe_tagger"]


def _split(job: Job, corpus: Inputs, dev: Inputs | None) -> tuple[list[TokenTable], list[TokenTable]]:
    from ..pipeline.tagger.examples import in_runs

    def read(inputs: Inputs, role: str) -> TokenTable:
        tables = list(job.tables(inputs))
        if not any(table.marks for table in tables):
            name = inputs if isinstance(inputs, str | Path) else f"The {role} data"
            raise MweError(
                f"{name} has no marked expressions. Mark some with: spacy-mwe annotate --lexicon FILE"
            )
        return concatenate(tables)

    whole = read(corpus, "training")
    if dev is not None:
        return [in_runs(whole, _RUN_LENGTH)], [in_runs(read(dev, "development"), _RUN_LENGTH)]
    whole = in_runs(whole, max(1, min(_RUN_LENGTH, len(whole) // 50)))
    # Runs are held out evenly from among those with expressions, each with the runs up to the next such one.
    marked = np.unique(whole.doc_of(np.array([mark.tokens[0] for mark in whole.marks])))
    if len(marked) < 2:
        raise MweError(
            "There is too little training data to hold some out. Mark more sentences, or give --dev."
        )
    bounds = [0, *marked[1:].tolist(), len(whole.sources)]
    share = min(_HELD_OUT_SHARE, _MAX_HELD_OUT / len(whole.sources))
    count = max(1, round(share * len(marked)))
    training, held_out, done = [], [], 0
    for number in ((np.arange(count) + 0.5) * len(marked) / count).astype(int).tolist():
        training.append(whole.documents(done, bounds[number]))
        held_out.append(whole.documents(bounds[number], done := bounds[number + 1]))
    training.append(whole.documents(done, bounds[-1]))
    log.info("Holding out %s of %s tokens.", f"{sum(map(len, held_out)):,}", f"{len(whole):,}")
    return [concatenate([part for part in training if len(part)])], [concatenate(held_out)]


def _save(tables: list[TokenTable], path: Path) -> str:
    writer_for(path, CORPUS_FORMATS)(iter(tables), path)
    return str(path)


def _fit_schedule(training: dict[str, Any], n_tokens: int) -> None:
    epoch = max(n_tokens // training["batcher"]["size"], _MIN_EVAL_STEPS)
    every = min(epoch, _MAX_EVAL_STEPS)
    training |= {"eval_frequency": every, "patience": 4 * every, "max_steps": _EPOCHS * epoch}


def _build_on(settings: Config, model: str | Path | Language, folder: Path) -> None:
    """Put a pipeline's components, frozen, before those of the config."""
    for corpus in settings["corpora"].values():
        if corpus.get("@readers") == "spacy_mwe.Corpus.v1":
            corpus["keep_annotation"] = False
    if model == BLANK:
        settings["components"].setdefault("sentencizer", {"factory": "sentencizer"})
        settings["nlp"]["pipeline"] = list(dict.fromkeys(["sentencizer", *settings["nlp"]["pipeline"]]))
        settings["training"].setdefault("score_weights", {}).update(sents_f=None, sents_p=None, sents_r=None)
        return
    if isinstance(model, str | Path):
        base, source = load_pipeline(model), str(model)
    else:
        base, source = model, str(folder)
        base.to_disk(folder)
    names = [name for name in base.pipe_names if name not in settings["nlp"]["pipeline"]]
    annotating = [name for name in names if not base.get_pipe_meta(name).factory.startswith(_NOT_ANNOTATING)]
    settings["nlp"] |= {"lang": base.lang, "tokenizer": base.config["nlp"]["tokenizer"]}
    settings["nlp"]["pipeline"] = names + settings["nlp"]["pipeline"]
    settings["components"] |= {name: {"source": source} for name in names}
    training = settings["training"]
    training["frozen_components"] = names + training.get("frozen_components", [])
    training["annotating_components"] = annotating + training.get("annotating_components", [])
    others = {score for name in names for score in base.get_pipe_meta(name).default_score_weights or ()}
    training["score_weights"] = dict.fromkeys(others) | training.get("score_weights", {})
    copying = {"@callbacks": "spacy.copy_from_base_model.v1", "tokenizer": source, "vocab": source}
    settings.setdefault("initialize", {})["before_init"] = copying


def _name_outside_sources(
    settings: Config, lexicon: PathLike | Sequence[PathLike] | None, index: PathLike | None
) -> None:
    lexicons = [] if lexicon is None else lexicon if isinstance(lexicon, list | tuple) else [lexicon]
    for path in [*lexicons, *([] if index is None else [index])]:
        if not Path(path).exists():
            raise MweError(f"{path} does not exist.")
    given: dict[str, object] = (
        {"lexicon": [str(Path(path).resolve()) for path in lexicons]} if lexicons else {}
    )
    given |= {} if index is None else {"index": str(index)}
    for name in _tagger_names(settings):
        settings.setdefault("initialize", {}).setdefault("components", {}).setdefault(name, {}).update(given)


def _run(settings: Config, scratch: Path, is_held_out: bool) -> tuple[Language, TrainingReport]:
    """Train as `spacy train` does, and give the best pipeline. Held-out data joins its counts in the end."""
    from confection import ConfigValidationError
    from spacy.training.initialize import init_nlp
    from spacy.training.loop import train as run_loop

    from ..pipeline.tagger.component import MweTagger
    from ..pipeline.tagger.examples import as_the_tagger_sees, configured_examples

    with redirect_stdout(sys.stderr):
        try:
            nlp = init_nlp(settings)
        except ConfigValidationError as error:
            raise MweError(f"The config is not valid: {_one_line(error)}") from error
        run_loop(nlp, scratch, stdout=sys.stderr, stderr=sys.stderr)
    nlp.from_disk(scratch / "model-best")
    tagger = next(component for _, component in reversed(nlp.pipeline) if isinstance(component, MweTagger))
    scores = nlp.meta["performance"] = nlp.evaluate(configured_examples(nlp, "dev_corpus"))
    if is_held_out:
        everything = configured_examples(nlp, "train_corpus") + configured_examples(nlp, "dev_corpus")
        tagger.recount(as_the_tagger_sees(everything, nlp, tagger))
    # Where the data was is of no use to whoever gets the pipeline.
    nlp.config["paths"] = dict.fromkeys(nlp.config["paths"])
    for name in _tagger_names(settings):
        nlp.config["initialize"]["components"].pop(name, None)
    figures = (scores[f"mwe_{name}"] or 0.0 for name in ("p", "r", "f", "proposal_recall"))
    return nlp, TrainingReport(*figures, threshold=tagger.tuned_threshold)


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())[:300]

"""Turning the options of `train` into a config for spaCy."""

import os
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from spacy.language import Language
from spacy.util import load_config, load_config_from_str
from thinc.api import Config

from ...support.errors import MweError
from ...support.files import PathLike
from ...tokens.raw.pipelines import BLANK, load_pipeline
from ..shipped import english_pipeline, folder_of_base, is_english

_EPOCHS = 6
_MIN_EPOCH_STEPS = 25
_MAX_STEPS_BETWEEN_SCORES = 500
_NOT_ANNOTATING = ("ner", "beam_ner", "entity_", "textcat", "span", "mwe_")


def default_config(n_tokens: int) -> Config:
    """With as many steps as suit this much training data."""
    config: Config = load_config_from_str((files(__package__) / "default.cfg").read_text("utf-8"))
    del config["training"]["logger"]  # It is for `spacy train`, and would name the temporary folder.
    epoch = max(n_tokens // config["training"]["batcher"]["size"], _MIN_EPOCH_STEPS)
    every = min(epoch, _MAX_STEPS_BETWEEN_SCORES)
    config["training"] |= {"eval_frequency": every, "patience": 4 * every, "max_steps": _EPOCHS * epoch}
    return config


def read_config(path: PathLike) -> Config:
    if not Path(path).is_file():
        raise MweError(f"The config {path} does not exist.")
    try:
        config: Config = load_config(Path(path))
    except ValueError as error:
        raise MweError(f"{path} is not a spaCy config: {one_line(error)}") from error
    if not _tagger_names(config) or not {"train", "dev"} <= {*config.get("paths", ())}:
        raise MweError(f"{path} needs an mwe_tagger component, and train and dev under [paths].")
    config["training"] = {"seed": 0, "gpu_allocator": None} | config.get("training", {})
    return config


def one_line(error: Exception) -> str:
    return " ".join(str(error).split())[:300]


def build_on(config: Config, model: PathLike | Language, scratch: Path) -> None:
    """Put a pipeline's components, frozen, before those of the config, and learn from their annotation."""
    for corpus in config.get("corpora", {}).values():
        if corpus.get("@readers") == "spacy_mwe.Corpus.v1":
            corpus["keep_annotation"] = False
    if model == BLANK:
        base = Language()
        base.add_pipe("sentencizer")
        _put_first(config, base, {"factory": "sentencizer"})
        return
    if isinstance(model, Language):
        base, source = model, str(scratch / "base")
        base.to_disk(source)
    else:
        base, source = load_pipeline(os.fspath(model)), str(model)
    _put_first(config, base, {"source": source})
    config["nlp"] |= {"lang": base.lang, "tokenizer": base.config["nlp"]["tokenizer"]}
    copying = {"@callbacks": "spacy.copy_from_base_model.v1", "tokenizer": source, "vocab": source}
    config.setdefault("initialize", {})["before_init"] = copying


def _put_first(config: Config, base: Language, block: dict[str, str]) -> None:
    metas = {name: base.get_pipe_meta(name) for name in base.pipe_names if name not in config["components"]}
    annotating = [name for name, meta in metas.items() if not meta.factory.startswith(_NOT_ANNOTATING)]
    config["nlp"]["pipeline"] = [*metas, *config["nlp"]["pipeline"]]
    config["components"] |= {name: dict(block) for name in metas}
    training = config["training"]
    training["frozen_components"] = [*metas, *training.get("frozen_components", ())]
    training["annotating_components"] = [*annotating, *training.get("annotating_components", ())]
    their_scores = {score: None for meta in metas.values() for score in meta.default_score_weights or ()}
    training["score_weights"] = their_scores | training.get("score_weights", {})


def pipeline_of_base(base: PathLike) -> PathLike | None:
    """What annotates text as the base knows it. None for a base that learned from its files' own annotation."""
    if not is_english(base):
        folder_of_base(base)
        return base if len(load_config(Path(base, "config.cfg"))["nlp"]["pipeline"]) > 1 else None
    return english_pipeline()


def name_sources(
    config: Config, lexicons: Sequence[PathLike], index: PathLike | None, base: PathLike | None
) -> None:
    for path in [*lexicons, *([] if index is None else [index])]:
        if not Path(path).exists():
            raise MweError(f"{path} does not exist.")
    sources = {
        "lexicon": [str(Path(path).resolve()) for path in lexicons],
        "index": index and str(index),
        "base": base and (base if is_english(base) else str(Path(base).resolve())),
    }
    components = config.setdefault("initialize", {}).setdefault("components", {})
    for name in _tagger_names(config):
        components.setdefault(name, {}).update({key: value for key, value in sources.items() if value})


def forget_paths(config: Config) -> None:
    """Where the data was is of no use to whoever gets the pipeline."""
    config["paths"] = dict.fromkeys(config["paths"])
    for name in _tagger_names(config):
        config["initialize"]["components"].pop(name, None)


def _tagger_names(config: Config) -> list[str]:
    return [
        name for name, block in config.get("components", {}).items() if block.get("factory") == "mwe_tagger"
    ]

"""Running spaCy's training loop, with this project's messages."""

import io
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from confection import ConfigValidationError
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import registry
from thinc.api import Config
from tqdm import tqdm

from ...support.errors import MweError
from ...support.progress import log, track
from .configuring import one_line

_LOGGER = "spacy_mwe.progress"


def fit(config: Config, scratch: Path) -> Language:
    """The pipeline as it was when it did best on the development data."""
    try:
        nlp: Language = init_nlp(config)
    except ConfigValidationError as error:
        raise MweError(f"The config is not valid: {one_line(error)}") from error
    own_logger = nlp.config["training"]["logger"]
    if not (names_a_logger := "logger" in config["training"]):
        registry.loggers.register(_LOGGER, func=lambda: _start_logging)
        nlp.config["training"]["logger"] = {"@loggers": _LOGGER}
    train(nlp, scratch, stdout=sys.stderr if names_a_logger else io.StringIO())
    nlp.config["training"]["logger"] = own_logger
    return nlp.from_disk(scratch / "model-best")


def _start_logging(nlp: Language, *_: object) -> tuple[Callable[[Any], None], Callable[[], None]]:
    total = nlp.config.interpolate()["training"]["max_steps"]
    steps = (step for step in track(count(), "Training", total=total or None))

    def log_step(info: dict[str, Any] | None) -> None:
        next(steps)
        if info and info["step"]:
            scores = [info["other_scores"].get(name) or 0 for name in ("mwe_f", "mwe_proposal_recall")]
            with tqdm.external_write_mode(sys.stderr):
                log.info(
                    "Step %d: F %.3f, proposal recall %.3f on the development data", info["step"], *scores
                )

    return log_step, steps.close

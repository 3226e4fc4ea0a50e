"""Where the English tagger's weights are."""

from pathlib import Path

from ..support.errors import MweError
from ..support.files import PathLike
from ..tokens.raw.pipelines import BLANK, installed_model

ENGLISH = "english"
ENGLISH_FOLDER = Path(__file__).parent / "english"


def is_english(name: object) -> bool:
    """A folder of that name is written ./english."""
    return isinstance(name, str) and name == ENGLISH


def folder_of_base(base: PathLike) -> Path:
    folder = ENGLISH_FOLDER if is_english(base) else Path(base, "mwe_tagger")
    if not folder.is_dir():
        raise MweError(f"The `base` is {ENGLISH!r}, or a folder that train has made. {base} is neither.")
    return folder


def english_pipeline() -> str:
    if (name := installed_model("en")) == BLANK:
        raise MweError("The English tagger needs a trained pipeline: python -m spacy download en_core_web_sm")
    return name

"""A trained tagger as bytes: arrays and plain values in MessagePack, with a format version."""

import srsly
from xxhash import xxh3_64_hexdigest

from ..support.errors import MweError, require_version
from .knowledge import Knowledge
from .model.layers import Layer

# Raise it whenever a feature or a hash changes, since weights fit only the features that they were trained on.
FORMAT_VERSION = 1
FILE_NAME = "tagger.msgpack"


def pack_tagger(knowledge: Knowledge | None, threshold: float, model: Layer) -> bytes:
    content = {
        "knowledge": knowledge and knowledge.to_dict(),
        "threshold": threshold,
        "model": model.to_bytes(),
    }
    body = srsly.msgpack_dumps(content)
    header = {"format_version": FORMAT_VERSION, "checksum": xxh3_64_hexdigest(body)}
    return bytes(srsly.msgpack_dumps(header | {"body": body}))


def unpack_tagger(data: bytes, model: Layer, what: str) -> tuple[Knowledge | None, float]:
    """Loads the weights into `model`, and returns the rest."""
    damaged = MweError(f"{what} is missing, cut short or damaged. Get a whole copy, or train it again.")
    try:
        outer = dict(srsly.msgpack_loads(data))
    except (ValueError, TypeError) as error:
        raise damaged from error
    require_version(what, outer.get("format_version"), FORMAT_VERSION)
    if xxh3_64_hexdigest(outer.get("body", b"")) != outer.get("checksum"):
        raise damaged
    content = srsly.msgpack_loads(outer["body"])
    # Loading would put the saved attribute in the place of the config's setting.
    shares = model.attrs["shares"]
    try:
        model.from_bytes(content["model"])
    except ValueError as error:
        raise MweError(f"{what} was trained with another architecture than its config has now.") from error
    model.attrs["shares"] = shares
    return content["knowledge"] and Knowledge.from_dict(content["knowledge"]), content["threshold"]

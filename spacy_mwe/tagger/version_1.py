"""Reads a tagger of format version 1, which was MessagePack with a checksum."""

from typing import Any

import numpy as np
import srsly
from xxhash import xxh3_64_hexdigest

VERSION_1_FILE = "tagger.msgpack"


def data_of_version_1(content: bytes) -> dict[str, Any] | None:
    """In today's layout. None for other content, and for a damaged file."""
    try:
        outer = dict(srsly.msgpack_loads(content))
    except (ValueError, TypeError):
        return None
    if xxh3_64_hexdigest(outer.get("body", b"")) != outer.get("checksum"):
        return None
    body = srsly.msgpack_loads(outer["body"])
    data = {
        "threshold": body["threshold"],
        "model": np.frombuffer(body["model"], np.uint8),
        **(body["knowledge"] or {}),
    }
    for name, (keys, values) in data.pop("tables", {}).items():
        data |= {f"keys.{name}": keys, f"values.{name}": values}
    return data

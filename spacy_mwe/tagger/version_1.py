"""Reads a tagger of format version 1, which was MessagePack with a checksum."""

from typing import Any

import srsly
from xxhash import xxh3_64_hexdigest

from .packing import packed_floats, packed_keys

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
        "model": packed_floats(body["model"]),
        **(body["knowledge"] or {}),
    }
    for name, (keys, values) in data.pop("tables", {}).items():
        data |= {f"steps.{name}": packed_keys(keys), f"values.{name}": values}
    return data

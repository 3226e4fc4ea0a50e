"""Arrays laid out so that they compress well: the bytes that vary little, such as exponents, stand together."""

import numpy as np

from ..support.arrays import Array
from .model.layers import Layer, on_device

_FLOAT_BYTES = 4


def packed_keys(keys: Array) -> Array:
    """Sorted hashes, as the bytes of the steps between them."""
    steps = np.diff(keys, prepend=np.uint64(0)).astype("<u8")
    return np.ascontiguousarray(steps.view(np.uint8).reshape(-1, 8).T)


def unpacked_keys(planes: Array) -> Array:
    return np.ascontiguousarray(planes.T).view("<u8").ravel().cumsum(dtype=np.uint64)


def packed_floats(content: bytes) -> Array:
    """Bytes that are mostly floats, wherever those begin."""
    values = np.frombuffer(content, np.uint8)
    return np.concatenate([values[offset::_FLOAT_BYTES] for offset in range(_FLOAT_BYTES)])


def unpacked_floats(planes: Array) -> bytes:
    values, start = np.empty_like(planes), 0
    for offset in range(_FLOAT_BYTES):
        end = start + len(values[offset::_FLOAT_BYTES])
        values[offset::_FLOAT_BYTES], start = planes[start:end], end
    return values.tobytes()


def round_weights(model: Layer) -> None:
    """To the 16 bits of a bfloat16, which halves their saved size."""
    for layer in model.walk():
        for name in filter(layer.has_param, layer.param_names):
            bits = np.asarray(model.ops.to_numpy(layer.get_param(name))).view(np.uint32)
            layer.set_param(name, on_device(model.ops, ((bits + 0x8000) & 0xFFFF0000).view(np.float32)))

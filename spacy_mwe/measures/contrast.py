"""How much more usual a phrase is in one corpus than in another."""

import numpy as np

from ..support.arrays import Array
from .association import signed_g2


def log_ratio(here: Array, size_here: float, there: Array, size_there: float) -> Array:
    """log2 of the ratio of the two relative frequencies. A count of 0 is taken as 0.5."""
    return np.asarray(
        np.log2(np.maximum(here, 0.5) / size_here) - np.log2(np.maximum(there, 0.5) / size_there)
    )


def keyness(here: Array, size_here: float, there: Array, size_there: float) -> Array:
    """G² of the phrase against all else in the two corpora, negative where it is rarer here."""
    return signed_g2(here, here + there, np.full(len(here), float(size_here)), float(size_here + size_there))

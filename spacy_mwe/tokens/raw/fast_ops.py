"""A Thinc backend for pipelines that only predict."""

from typing import Any

import numpy as np
from thinc.api import NumpyOps


class PredictingOps(NumpyOps):  # type: ignore[misc]
    def __init__(self) -> None:
        # NumPy's BLAS multiplies matrices about twice as fast as the one that Thinc brings.
        super().__init__(use_blis=False)

    def maxout(self, pieces: Any) -> tuple[Any, None]:
        """Only training needs to know which piece was the greatest, and finding that takes most of the time."""
        best = pieces[:, :, 0]
        for piece in range(1, pieces.shape[2]):
            best = np.maximum(best, pieces[:, :, piece])
        return np.ascontiguousarray(best), None

"""Measures of how much a sequence behaves like a term of its corpus."""

import numpy as np

from ..support.arrays import Array


def c_value(counts: Array, lengths: Array, container_counts: Array, containers: Array) -> Array:
    """Frantzi et al. 2000: the count, less the mean count of the longer candidates that contain this one.

    The weight for length is log2(n), which is raised to 0.1 for single words so that they keep an order.
    """
    weights = np.maximum(np.log2(lengths), 0.1)
    return np.asarray(weights * (counts - container_counts / np.maximum(containers, 1)))


def tf_idf(counts: Array, documents: Array, all_documents: int) -> Array:
    """The count times ln(1 + D / d), which stays above zero in a corpus of one document."""
    return np.asarray(counts * np.log1p(all_documents / np.maximum(documents, 1)))

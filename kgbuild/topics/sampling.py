"""The state of a collapsed Gibbs sampler."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numba import njit

from kgbuild.core.kernels import kernel


class State(NamedTuple):
    """The arguments of every sampling kernel. Rows over topics are padded with zeros to whole vectors."""

    starts: np.ndarray
    words: np.ndarray
    topics: np.ndarray  # an assignment per biterm or word, in the order that the documents generate them
    word_counts: np.ndarray  # int32, words by topics
    totals: np.ndarray  # int64, by topic: assignments, words of the first language, words of the second
    n_first: int  # the sizes of the two vocabularies
    n_second: int
    n_topics: int
    alpha: float
    beta: float


@njit(inline="always")
def advance(seed: np.uint64) -> tuple[np.uint64, np.float32]:
    """The next state of a linear congruential generator, and its best 24 bits as a number in [0, 1)."""
    seed = seed * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return seed, np.float32(np.int32(seed >> np.uint64(40))) * np.float32(2.0**-24)


@kernel()
def merge(copies: np.ndarray, start: int, stop: int) -> None:
    """Add every copy's changes to copy 0 and give all the result, for rows `start` to `stop`."""
    for row in range(start, stop):
        agreed = copies[0, row]
        for k in range(len(agreed)):
            agreed[k] *= 2 - len(copies)
        for copy in range(1, len(copies)):
            changed = copies[copy, row]
            for k in range(len(agreed)):
                agreed[k] += changed[k]
        for copy in range(1, len(copies)):
            changed = copies[copy, row]
            for k in range(len(agreed)):
                changed[k] = agreed[k]

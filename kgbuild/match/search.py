"""Candidate search in an inverted index, with bounded work for each query."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from kgbuild.core.adjacency import pair_keys
from kgbuild.core.kernels import kernel


class Index(NamedTuple):
    """The keys of every query, rarest first, and the entities that hold each key."""

    query_starts: np.ndarray  # int64
    query_keys: np.ndarray  # int32
    query_weights: np.ndarray  # float32, beside `query_keys`; empty if all are 1
    key_weights: np.ndarray  # float32
    starts: np.ndarray  # int64, by key
    holders: np.ndarray  # int32
    scale: np.ndarray  # float32, by holder: one over its norm


def search(index: Index, queries: np.ndarray, free: np.ndarray, top: int, budget: int) -> np.ndarray:
    """Pair keys of each query's `top` entities, reading at most `budget` postings for it.

    An entity's score is multiplied by its entry in `free`, and one whose entry is 0 is never returned.
    """
    found = _search(index, queries, free, top, budget)
    return pair_keys(np.repeat(queries, top), found.ravel())[found.ravel() >= 0]


@kernel()
def _search(index: Index, queries: np.ndarray, free: np.ndarray, top: int, budget: int) -> np.ndarray:
    found = np.full((len(queries), top), -1, np.int32)
    sums, touched, best = np.zeros(len(free), np.float32), np.empty(budget, np.int32), np.empty(top, np.float32)
    for row in range(len(queries)):
        n_touched, left, last_key = 0, budget, -1
        for at in range(index.query_starts[queries[row]], index.query_starts[queries[row] + 1]):
            key = index.query_keys[at]
            weight = index.key_weights[key] * (index.query_weights[at] if len(index.query_weights) else np.float32(1))
            size = index.starts[key + 1] - index.starts[key]
            if key == last_key or size > left or weight <= 0:
                continue
            left, last_key, last_holder = left - size, key, -1
            for posting in range(index.starts[key], index.starts[key + 1]):
                holder = index.holders[posting]
                if holder != last_holder:
                    touched[n_touched] = holder
                    n_touched += sums[holder] == 0
                    sums[holder] += weight
                last_holder = holder
        for place in range(top):
            best[place] = 0
        for at in range(n_touched):
            holder = touched[at]
            score, place = sums[holder] * index.scale[holder] * free[holder], top - 1
            sums[holder] = 0
            if score > best[place]:
                while place and score > best[place - 1]:
                    best[place], found[row, place] = best[place - 1], found[row, place - 1]
                    place -= 1
                best[place], found[row, place] = score, holder
    return found

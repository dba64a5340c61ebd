"""The candidate pairs that passed the first cut, with their evidence."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from kgbuild.core.adjacency import pair_keys


@dataclass(frozen=True)
class Candidates:
    """The rows of an entity of the smaller side stand together."""

    small: np.ndarray  # int32
    large: np.ndarray  # int32
    features: np.ndarray  # float16

    @classmethod
    def joined(cls, parts: Iterable[Candidates], capacity: int, width: int) -> Candidates:
        """Copy each part as it comes, so that the parts are never all held beside the whole."""
        whole = cls(np.empty(capacity, np.int32), np.empty(capacity, np.int32), np.empty((capacity, width), np.float16))
        stop = 0
        for part in parts:
            start, stop = stop, stop + len(part)
            whole.small[start:stop], whole.large[start:stop] = part.small, part.large
            whole.features[start:stop] = part.features
        return whole[:stop]

    def __len__(self) -> int:
        return len(self.small)

    def __getitem__(self, rows: np.ndarray | slice) -> Candidates:
        return Candidates(self.small[rows], self.large[rows], self.features[rows])

    def keys(self) -> np.ndarray:
        return pair_keys(self.small, self.large)


def linear(features: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """`features @ weights` in float32, without widening all the features at once and the same on any thread count."""
    return np.einsum("ij,j->i", features, weights.astype(np.float32), dtype=np.float32)

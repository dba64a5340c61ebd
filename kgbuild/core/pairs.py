"""Pairs of ids across two inputs: given by the user, matched, or ranked."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kgbuild.core.adjacency import pair_keys, sorted_distinct, split_keys

# `Rankings.relation` indexes this. broadMatch: the target is wider than the source.
MAPPINGS = ("", "closeMatch", "broadMatch", "narrowMatch")
UNASSERTED, CLOSE_MATCH, BROAD_MATCH, NARROW_MATCH = range(4)


@dataclass(frozen=True)
class Alignment:
    """Distinct pairs of int32 ids, sorted."""

    left: np.ndarray
    right: np.ndarray

    @classmethod
    def of(cls, left: ArrayLike = (), right: ArrayLike = ()) -> Alignment:
        return cls(*split_keys(sorted_distinct(pair_keys(left, right))))

    def __len__(self) -> int:
        return len(self.left)

    def keys(self) -> np.ndarray:
        return pair_keys(self.left, self.right)

    def reversed(self) -> Alignment:
        return Alignment.of(self.right, self.left)

    def partners(self, n_left: int) -> np.ndarray:
        """The right partner of every left id, or -1; for an alignment that is one-to-one."""
        partners = np.full(n_left, -1, dtype=np.int32)
        partners[self.left] = self.right
        return partners


@dataclass(frozen=True)
class Matches:
    """The seeds, and the best candidate of every other left entity that has one. Asserted rows are one-to-one."""

    left: np.ndarray  # int32, ascending
    right: np.ndarray  # int32
    score: np.ndarray  # float32, the probability of being the same
    asserted: np.ndarray  # bool
    seed: np.ndarray  # bool
    evidence: dict[str, np.ndarray] = field(default_factory=dict)  # float32 per row, under a name fit to show
    figures: dict[str, Any] = field(default_factory=dict)  # for the manifest
    notes: tuple[str, ...] = ()

    @classmethod
    def of_seeds(cls, seeds: Alignment) -> Matches:
        yes = np.ones(len(seeds), dtype=bool)
        return cls(seeds.left, seeds.right, yes.astype(np.float32), yes, yes)

    def alignment(self) -> Alignment:
        return Alignment.of(self.left[self.asserted], self.right[self.asserted])


@dataclass(frozen=True)
class Rankings:
    """The best targets of each source category, sorted by source and rank."""

    source: np.ndarray  # int32
    target: np.ndarray  # int32
    rank: np.ndarray  # int32, from 1
    score: np.ndarray  # float32
    relation: np.ndarray  # int8, into MAPPINGS
    confirmed: np.ndarray  # bool: the user said so
    evidence: dict[str, np.ndarray] = field(default_factory=dict)  # float32 per row, under a name fit to show
    figures: dict[str, Any] = field(default_factory=dict)  # for the manifest
    notes: tuple[str, ...] = ()

    @classmethod
    def empty(cls) -> Rankings:
        ids = np.zeros(0, dtype=np.int32)
        return cls(ids, ids, ids, ids.astype(np.float32), ids.astype(np.int8), ids.astype(bool))

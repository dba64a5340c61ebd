"""One-to-one assignment in which an entity may stay unmatched."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from kgbuild.core.adjacency import best_rows
from kgbuild.match.candidates import Candidates

_PASSES = 6


def _others(entities: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the sum of the values of its entity's other rows."""
    return (np.bincount(entities, values)[entities] - values).clip(min=0)


@dataclass(frozen=True)
class Contest:
    """How candidate pairs compete, by belief propagation over the matchings (Bayati et al., 2008).

    Staying unmatched has odds 1. A rival is free as far as no better partner wants it.
    """

    small: np.ndarray
    odds: np.ndarray
    for_large: np.ndarray  # the odds of the other pairs of this pair's larger entity
    free_for_large: np.ndarray

    @classmethod
    def of(cls, small: np.ndarray, large: np.ndarray, scores: np.ndarray) -> Contest:
        odds = np.exp(scores.clip(-25, 25), dtype=np.float64)
        for_large = free = _others(large, odds)
        for _ in range(_PASSES):
            free = _others(large, odds / (1 + _others(small, odds / (1 + free))))
        return cls(small, odds, for_large, free)

    def among(self, rows: np.ndarray | slice) -> Contest:
        """The contest as the entities of the smaller side would see it if they had only these rows."""
        return Contest(self.small[rows], self.odds[rows], self.for_large[rows], self.free_for_large[rows])

    def margins(self) -> np.ndarray:
        """The log odds of each pair, given its rivals."""
        offer = self.odds / (1 + self.free_for_large)
        return np.log(offer / (1 + _others(self.small, offer)))

    def rivals(self, rows: np.ndarray) -> np.ndarray:
        """For the given rows, the log of one plus the odds of each kind of rival."""
        free_for_small = _others(self.small, self.odds / (1 + self.free_for_large))
        kinds = _others(self.small, self.odds), self.for_large, free_for_small, self.free_for_large
        return np.log1p(np.column_stack([kind[rows] for kind in kinds]))


@dataclass(frozen=True)
class Choices:
    """Rows of the candidates that are an entity's first choice, with what the calibration reads of them."""

    rows: np.ndarray
    margin: np.ndarray
    inputs: np.ndarray  # columns: 1, the score, and the four of `Contest.rivals`
    mutual: np.ndarray  # whether the row is the first choice of both its entities
    asked: np.ndarray  # whether it is that of its entity on the smaller side

    @classmethod
    def of(
        cls, pairs: Candidates, scores: np.ndarray, contest: Contest, among: np.ndarray | slice = slice(None)
    ) -> Choices:
        contest = contest.among(among)
        margins = contest.margins()
        votes = np.zeros(len(margins), dtype=np.int8)
        votes[best_rows(contest.small, margins)] += 1
        votes[best_rows(pairs.large[among], margins)] += 2
        chosen = np.flatnonzero(votes)
        rows = np.arange(len(pairs))[among][chosen]
        inputs = np.column_stack([np.ones(len(rows)), scores[rows], contest.rivals(chosen)]).astype(np.float32)
        return cls(rows, margins[chosen].astype(np.float32), inputs, votes[chosen] == 3, votes[chosen] % 2 == 1)

    def where(self, keep: np.ndarray) -> Choices:
        return Choices(self.rows[keep], self.margin[keep], self.inputs[keep], self.mutual[keep], self.asked[keep])

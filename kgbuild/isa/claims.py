"""Accepted edges, as repair works on them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from kgbuild.core.adjacency import Adjacency, pair_keys
from kgbuild.core.verdicts import NONE, Verdicts


@dataclass(frozen=True)
class Claims:
    """The is-a edges still standing for one kind of child, in the order of `edges`."""

    edges: Adjacency
    relation: np.ndarray
    score: np.ndarray
    labelled: np.ndarray
    read: np.ndarray  # the edge's number in the wiki, or -1 for one that skips a container

    @classmethod
    def accepted(cls, edges: Adjacency, verdicts: Verdicts) -> Claims:
        every = cls(edges, verdicts.relation, verdicts.score, verdicts.fixed, np.arange(len(edges), dtype=np.int32))
        return every.where(verdicts.relation != NONE)

    @property
    def strength(self) -> np.ndarray:
        return self.score + np.float32(2) * self.labelled

    def where(self, keep: np.ndarray) -> Claims:
        return Claims(
            self.edges.where(keep), self.relation[keep], self.score[keep], self.labelled[keep], self.read[keep]
        )

    def joined(self, children: np.ndarray, parents: np.ndarray, relation: np.ndarray, score: np.ndarray) -> Claims:
        """With edges added that the wiki does not have."""
        if not len(children):
            return self
        children, parents = np.append(self.edges.sources(), children), np.append(self.edges.targets, parents)
        _, rows = np.unique(pair_keys(children, parents), return_index=True)
        return Claims(
            Adjacency.from_pairs(children, parents, self.edges.n_sources, self.edges.n_targets),
            np.append(self.relation, relation)[rows],
            np.append(self.score, score)[rows],
            np.pad(self.labelled, (0, len(score)))[rows],
            np.pad(self.read, (0, len(score)), constant_values=-1)[rows],
        )

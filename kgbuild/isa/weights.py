"""Logistic regression over crossed signs, which can be trained further from where it stands."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit
from threadpoolctl import threadpool_limits

from kgbuild.core.workers import spans
from kgbuild.isa.evidence import CHUNK, Evidence

BITS = 24  # of the hashed weights' addresses
_MIXER = np.uint32(0x9E3779B1)


def addresses(cross: str, values: list[np.ndarray]) -> np.ndarray:
    """Where the weights are for these values of the signs that `cross` names."""
    keys = np.full(len(values[0]), crc32(cross.encode()), dtype=np.uint32)
    for column in values:
        keys ^= keys >> 15
        keys += column
        keys *= _MIXER
    keys >>= 32 - BITS
    return keys


@dataclass(frozen=True)
class Sample:
    evidence: Evidence
    edges: np.ndarray
    truth: np.ndarray


@dataclass(frozen=True)
class Weights:
    crosses: tuple[str, ...]  # each names some signs, with a weight for every combination of their values
    keys: np.ndarray
    values: np.ndarray

    @classmethod
    def given(cls, priors: dict[str, dict[tuple[int, ...], float]]) -> Weights:
        keys = [addresses(cross, list(np.array(list(cases), dtype=np.uint32).T)) for cross, cases in priors.items()]
        values = [value for cases in priors.values() for value in cases.values()]
        return cls(tuple(priors), np.concatenate(keys), np.array(values, dtype=np.float32))

    def plus(self, other: Weights) -> Weights:
        crosses = tuple(dict.fromkeys(self.crosses + other.crosses))
        return Weights(crosses, np.append(self.keys, other.keys), np.append(self.values, other.values))

    def logits(self, evidence: Evidence, edges: np.ndarray | None = None) -> np.ndarray:
        table = np.zeros(1 << BITS, dtype=np.float32)
        np.add.at(table, self.keys, self.values)
        logits = np.zeros(len(evidence if edges is None else edges), dtype=np.float32)
        for start, stop in spans(len(logits), CHUNK):
            for keys in _addresses(self.crosses, evidence, slice(start, stop) if edges is None else edges[start:stop]):
                logits[start:stop] += table.take(keys)
        return logits

    def trained(self, samples: list[Sample], freedom: dict[str, float]) -> Weights:
        """These weights, moved to fit the samples. `freedom` is the prior deviation of each cross's moves."""
        samples = [sample for sample in samples if len(sample.edges)]
        if not samples:
            return self
        found = [np.stack(list(_addresses(tuple(freedom), each.evidence, each.edges)), axis=1) for each in samples]
        keys, columns = np.unique(np.concatenate(found).ravel(), return_inverse=True)
        scale = np.resize(list(freedom.values()), len(columns))
        design = csr_array((scale, columns, np.arange(0, len(columns) + 1, len(freedom))))
        offset = np.concatenate([self.logits(each.evidence, each.edges) for each in samples])
        truth = np.concatenate([each.truth for each in samples])

        # scikit-learn's regression takes no offset, which is what keeps a few labels from undoing the rest.
        def loss(moves: np.ndarray) -> tuple[float, np.ndarray]:
            logits = offset + design @ moves
            value = (np.logaddexp(0, logits) - truth * logits).sum() + (moves * moves).sum() / 2
            return value, design.T @ (expit(logits) - truth) + moves

        options = {"maxiter": 150, "ftol": 1e-6, "maxcor": 6}
        with threadpool_limits(1):  # threads would add up in another order, and change the last digits
            moves = minimize(loss, np.zeros(len(keys)), jac=True, method="L-BFGS-B", options=options).x
        moves[columns] = moves[columns] * scale
        return self.plus(Weights(tuple(freedom), keys, moves.astype(np.float32)))


def _addresses(crosses: tuple[str, ...], evidence: Evidence, edges: np.ndarray | slice) -> Iterator[np.ndarray]:
    values = {sign: evidence.at(sign, edges) for sign in {sign for cross in crosses for sign in cross.split()}}
    return (addresses(cross, [values[sign] for sign in cross.split()]) for cross in crosses)

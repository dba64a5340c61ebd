"""The default matcher: rounds of search, scoring and assignment, each on the matches of the last."""

from __future__ import annotations

from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from kgbuild.core.adjacency import Adjacency, positions, split_keys
from kgbuild.core.pairs import Alignment, Matches
from kgbuild.core.workers import Workers, spans
from kgbuild.learn.prior_logistic import fit_from_prior
from kgbuild.match.anchors import Anchors
from kgbuild.match.assignment import best_rows
from kgbuild.match.calibration import Verdict, calibrate, linear
from kgbuild.match.gathering import Gatherer
from kgbuild.match.holdout import Holdout
from kgbuild.match.results import FROM_NAMES, UNCHECKED, with_seeds
from kgbuild.match.scoring import FEATURES, score_shard
from kgbuild.match.settings import MatchSettings
from kgbuild.match.sides import Side
from kgbuild.match.weights import PAIR_WEIGHTS
from kgbuild.text.encoder import Encoder

_SHARD = 4096
_ANCHOR_FROM = 0.5
_RELEARN_AT = 1.1  # growth of the sure pairs after which names and groups are learned again
_SETTLED = 0.004  # share of the asserted pairs that a last round may still change


class RoundMatcher:
    """The side with fewer entities asks, so that the work grows with the number of possible matches."""

    def __init__(
        self,
        left: Side,
        right: Side,
        seeds: Alignment,
        refused: Alignment,
        settings: MatchSettings,
        workers: Workers,
        categories: Alignment,
        encoder: Encoder | None,
    ) -> None:
        self._swapped = len(right) < len(left)
        self._small, self._large = (right, left) if self._swapped else (left, right)
        self._seeds, self._settings, self._workers = seeds, settings, workers
        self._gatherer = Gatherer(self._small, self._large, self._oriented(refused), settings, workers, encoder)
        self._gatherer.categories = self._oriented(categories)
        self._holdout = Holdout.of(self._oriented(seeds), self._small.neighbours.degrees(), settings.seed)
        known = self._holdout.known
        self._asking = self._small.matchable()
        self._asking[known.left] = False
        self._anchors = self._scored_under = Anchors.of(len(self._small), known.left, known.right, 1)
        self._learned_from = -1  # how many pairs were sure when names and groups were last learned
        self._keys, self._features = np.zeros(0, np.int64), np.zeros((0, len(FEATURES)), np.float16)
        self._weights = PAIR_WEIGHTS
        self._asserted = np.zeros(0, np.int64)
        self._rounds: list[dict[str, Any]] = []

    def step(self, types: tuple[Adjacency, Adjacency] | None = None, categories: Alignment | None = None) -> bool:
        if types is not None:
            self._gatherer.types = types[::-1] if self._swapped else types
        if categories is not None:
            self._gatherer.categories = self._oriented(categories)
        with threadpool_limits(1):
            rescored = self._rescore()
            self._train()
            self._verdict = self._judge()
        before = self._asserted
        self._adopt(self._verdict)
        added = int((positions(before, self._asserted) < 0).sum())
        withdrawn = len(before) + added - len(self._asserted)
        numbers = {"rescored": rescored, "candidates": len(self._keys), "added": added, "withdrawn": withdrawn}
        found = positions(self._oriented(self._seeds).keys(), self._asserted) < 0
        self._rounds.append({"round": len(self._rounds) + 1, **numbers, "found": int(found.sum())})
        moving = added + withdrawn > _SETTLED * len(self._asserted) or self._grown()
        return moving and len(self._rounds) < self._settings.max_rounds

    def result(self) -> Matches:
        if not self._rounds:
            self.step()
        verdict, hidden = self._verdict, self._holdout.hidden
        left, right = split_keys(self._keys[verdict.rows])[:: -1 if self._swapped else 1]
        best = best_rows(left, verdict.margin)
        features = self._features[verdict.rows[best]]
        evidence = {name: column for name, column in zip(FEATURES, features.T, strict=True) if column.any()}
        evidence["margin over rivals"] = verdict.margin[best]
        figures: dict[str, Any] = {"estimate": verdict.estimate, "rounds": list(self._rounds)}
        if len(hidden):
            figures["candidate_recall"] = float((positions(self._keys, hidden.keys()) >= 0).mean())
        notes = (*([] if len(self._seeds) else [FROM_NAMES]), *([] if len(hidden) else [UNCHECKED]))
        score = verdict.probability[best]
        found = Matches(
            left[best],
            right[best],
            score,
            score >= self._settings.threshold,
            np.zeros(len(best), bool),
            evidence,
            figures,
            notes,
        )
        return with_seeds(found, self._seeds)

    def _oriented(self, pairs: Alignment) -> Alignment:
        return pairs.reversed() if self._swapped else pairs

    def _grown(self) -> bool:
        return len(self._anchors.teachers(len(self._small))) > _RELEARN_AT * self._learned_from

    def _rescore(self) -> int:
        """Search and score again for the entities whose evidence has changed, and say how many they are."""
        relearn = self._grown()
        if relearn:
            self._learned_from = len(self._anchors.teachers(len(self._small)))
        stale = self._asking if relearn else self._asking & self._near_changes()
        evidence = self._gatherer.gather(self._anchors, self._holdout.known, relearn)
        redone = stale[split_keys(self._keys)[0]]
        queries, carried = np.flatnonzero(stale).astype(np.int32), self._keys[redone]
        bounds = np.append(np.searchsorted(carried, queries.astype(np.int64) << 32), len(carried))
        shards = [
            (queries[start:stop], carried[bounds[start] : bounds[stop]]) for start, stop in spans(len(queries), _SHARD)
        ]
        parts = [(self._keys[~redone], self._features[~redone])]
        del self._features
        parts += self._workers.map(score_shard, shards, evidence, self._weights[:-1], label="matching", threads=True)
        del evidence
        keys, features = (np.concatenate(part) for part in zip(*parts, strict=True))
        del parts
        order = np.argsort(keys, kind="stable")
        self._keys, self._features, self._scored_under = keys[order], features[order], self._anchors
        return len(queries)

    def _near_changes(self) -> np.ndarray:
        """The entities that are, or have a candidate that is, next to an anchor that changed."""
        old, new = self._scored_under, self._anchors
        changed = np.flatnonzero((old.partner != new.partner) | (abs(old.confidence - new.confidence) > 0.25))
        partners = np.concatenate([old.partner[changed], new.partner[changed]])
        stale = self._small.neighbours.around(changed)
        small, large = split_keys(self._keys)
        stale[small[self._large.neighbours.around(partners[partners >= 0])[large]]] = True
        return stale

    def _train(self) -> None:
        """Fit the pair scores to the candidates of the held-out seeds."""
        small, large = split_keys(self._keys)
        truth = self._holdout.hidden.partners(len(self._small))[small]
        rows = np.flatnonzero(truth >= 0)
        design = np.column_stack([self._features[rows], np.ones(len(rows))])
        self._weights = fit_from_prior(design, truth[rows] == large[rows], np.ones(len(rows)), PAIR_WEIGHTS, 1.0)

    def _judge(self) -> Verdict:
        scores = linear(self._features, self._weights[:-1]) + np.float32(self._weights[-1])
        return calibrate(
            *split_keys(self._keys), scores, self._features, self._holdout, self._asking, self._settings.threshold
        )

    def _adopt(self, verdict: Verdict) -> None:
        """Anchors are chosen afresh, so a pair that has lost its lead is withdrawn."""
        keys, known = self._keys[verdict.rows], self._holdout.known
        likely = verdict.probability >= _ANCHOR_FROM
        self._anchors = Anchors.of(len(self._small), *split_keys(keys[likely]), verdict.probability[likely])
        self._anchors.partner[known.left], self._anchors.confidence[known.left] = known.right, 1
        self._asserted = keys[verdict.probability >= self._settings.threshold]

"""Why a statement was made, in a few words, and the mappings that were weighed but not made."""

from __future__ import annotations

import math

import numpy as np
import pyarrow as pa

from kgbuild.core.build import Build
from kgbuild.core.schemas import EVIDENCE
from kgbuild.publish.catalog import UPWARD, Index
from kgbuild.rdf.edges import equals

_GIVEN = {"seed": "given as a seed or a language link", "confirmed": "confirmed by the publisher"}
_CUTS = {"cycle": "cut to break a cycle", "disjoint": "cut because the classes are disjoint"}
SIGNALS_SHOWN = 3


class _Pairs:
    """A table whose rows are about two entities."""

    def __init__(self, table: pa.Table, first: str, second: str) -> None:
        self.table = table.combine_chunks()
        self.rows = Index(self.table[first].to_numpy())
        self.seconds = self.table[second].to_numpy()

    def row(self, first: int, second: int) -> int | None:
        rows = self.rows[first]
        return next(iter(rows[self.seconds[rows] == second].tolist()), None)

    def value(self, column: str, row: int) -> object:
        return self.table[column][row].as_py()

    def evidence(self, row: int) -> str:
        if given := _GIVEN.get(str(self.value("origin", row))):
            return given
        signals = [
            (name.removeprefix(EVIDENCE).replace("_", " "), value)
            for name in self.table.column_names
            if name.startswith(EVIDENCE) and isinstance(value := self.value(name, row), float)
            if math.isfinite(value) and value >= 0.005
        ]
        signals.sort(key=lambda signal: -signal[1])
        return ", ".join(f"{name} {value:.2f}" for name, value in signals[:SIGNALS_SHOWN]) or "found by kgbuild"


class Reasons:
    def __init__(self, build: Build) -> None:
        self._isa = _Pairs(build.table("isa", ["child", "parent", "reason", "cut"]), "child", "parent")
        matches, rankings = build.table("matches"), build.table("rankings")
        self._matches, self._rankings = _Pairs(matches, "left", "right"), _Pairs(rankings, "source", "target")
        self._declined = [
            (self._matches, ~matches["asserted"].to_numpy()),
            (self._rankings, equals(rankings["relation"], "") & (rankings["rank"].to_numpy() <= 3)),
        ]

    def why(self, subject: int, predicate: str, target: int) -> str:
        if predicate in UPWARD:
            if (row := self._isa.row(subject, target)) is None:
                return "stated by the taxonomy"
            return _CUTS.get(str(self._isa.value("cut", row))) or str(self._isa.value("reason", row) or "")
        for pairs, declined in self._declined:
            if (row := pairs.row(subject, target)) is not None and not declined[row]:
                return pairs.evidence(row)
        return ""

    def declined(self, entity: int) -> list[tuple[int, float, str]]:
        """The best candidates for an entity's twin that were not asserted: each with its score and evidence."""
        found = []
        for pairs, declined in self._declined:
            rows = pairs.rows[entity]
            for row in np.asarray(rows[declined[rows]]).tolist():
                found.append((int(pairs.seconds[row]), pairs.table["score"][row].as_py(), pairs.evidence(row)))
        return found

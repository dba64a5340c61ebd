"""What the readers collect: titles as the input spells them, numbered, and edges between those numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kgbuild.core.columns import TEXT, Column
from kgbuild.core.wiki import ARTICLE, CATEGORY, Site

KINDS = (ARTICLE, CATEGORY)
NOWHERE = ""  # the target of a redirect that leaves the wiki or its namespace

# What readers add for each kind of page. A missing column is null; a null role is worked out later.
PAGE_ROWS = pa.schema({"title": TEXT, "text": TEXT, "role": pa.int8(), "url": TEXT, "wikidata": TEXT})
REDIRECT_ROWS = pa.schema({"title": TEXT, "target": TEXT, "to_section": pa.bool_()})
LANGLINK_ROWS = pa.schema({"title": TEXT, "language": pa.string(), "target": TEXT})


class Titles:
    """Numbers distinct titles in order of arrival."""

    def __init__(self) -> None:
        self.names: pa.Array = pa.array([], TEXT)

    def __len__(self) -> int:
        return len(self.names)

    def number(self, columns: Sequence[Column]) -> list[np.ndarray]:
        """The numbers of each column's titles. A call hashes all known titles again, so pass much at once."""
        chunks = [self.names]
        for column in columns:
            chunks += column.cast(TEXT).chunks if isinstance(column, pa.ChunkedArray) else [column.cast(TEXT)]
        encoded = pc.dictionary_encode(pa.chunked_array(chunks, TEXT)).chunks
        numbers = joined([chunk.indices.to_numpy() for chunk in encoded])[len(self.names) :].copy()
        if encoded:
            self.names = encoded[-1].dictionary
        return np.split(numbers, np.cumsum([len(column) for column in columns]))[:-1]


class Edges:
    """Pairs of titles, kept as numbers."""

    def __init__(self, sources: Titles, targets: Titles) -> None:
        self._titles = sources, targets
        self._waiting: list[tuple[Column, Column]] = []
        self._n_waiting = 0
        self._numbered: list[tuple[np.ndarray, np.ndarray]] = []

    def add(self, sources: Column, targets: Column) -> None:
        self._waiting.append((sources, targets))
        self._n_waiting += len(sources)
        # Batches grow with the titles that each must hash again, which keeps the whole linear.
        if self._n_waiting > max(1 << 20, *map(len, self._titles)):
            self._number()

    def add_numbers(self, sources: np.ndarray, targets: np.ndarray) -> None:
        self._numbered.append((sources, targets))

    def take(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Hand over all pairs, in batches, and forget them."""
        self._number()
        batches, self._numbered = self._numbered, []
        return batches

    def _number(self) -> None:
        if not self._waiting:
            return
        sources, targets = zip(*self._waiting, strict=True)
        if self._titles[0] is self._titles[1]:
            numbers = self._titles[0].number(sources + targets)
        else:
            numbers = self._titles[0].number(sources) + self._titles[1].number(targets)
        self._numbered += zip(numbers[: len(sources)], numbers[len(sources) :], strict=True)
        self._waiting, self._n_waiting = [], 0


class Draft:
    """A wiki before its redirects are followed. Where rows share a title, each column's first value counts."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.site = Site()
        self.titles = {kind: Titles() for kind in KINDS}
        self.pages: dict[str, list[pa.Table]] = {kind: [] for kind in KINDS}
        self.redirects: dict[str, list[pa.Table]] = {kind: [] for kind in KINDS}
        self.langlinks: dict[str, list[pa.Table]] = {kind: [] for kind in KINDS}
        self.categories = {kind: Edges(self.titles[kind], self.titles[CATEGORY]) for kind in KINDS}
        self.links = Edges(self.titles[ARTICLE], self.titles[ARTICLE])
        # Tables and crawls were never put in MediaWiki's normal form, and their redirects may name no kind.
        self.informal = False
        self.dropped: Counter[str] = Counter()
        self.notes: list[str] = []

    def add_pages(self, kind: str, rows: pa.Table) -> None:
        self.pages[kind].append(_conformed(rows, PAGE_ROWS))

    def add_redirects(self, kind: str, rows: pa.Table) -> None:
        self.redirects[kind].append(_conformed(rows, REDIRECT_ROWS))

    def add_langlinks(self, kind: str, rows: pa.Table) -> None:
        self.langlinks[kind].append(_conformed(rows, LANGLINK_ROWS))

    def drop(self, reason: str, count: int | np.integer = 1) -> None:
        if count:
            self.dropped[reason] += int(count)


def joined(arrays: Sequence[np.ndarray]) -> np.ndarray:
    return np.concatenate(arrays) if arrays else np.empty(0, np.int32)


def flags(column: Column) -> np.ndarray:
    """A boolean column as an array, false where null."""
    return np.array(column.fill_null(False), dtype=bool)


def _conformed(rows: pa.Table, schema: pa.Schema) -> pa.Table:
    columns = [rows[f.name] if f.name in rows.column_names else pa.nulls(len(rows), f.type) for f in schema]
    return pa.table(columns, schema=schema)

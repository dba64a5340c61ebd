"""Index arithmetic on compressed sparse rows."""

from __future__ import annotations

import numpy as np

from kgbuild.core.adjacency import Adjacency


def gather(starts: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the items of the given rows: which of `rows` each belongs to, and its position."""
    lengths = starts[rows + 1] - starts[rows]
    row = np.repeat(np.arange(len(rows), dtype=np.int32), lengths)
    return row, np.arange(len(row)) + (starts[rows] - np.cumsum(lengths) + lengths)[row]


def places(rows: Adjacency) -> np.ndarray:
    """The place of each edge in its row."""
    return np.arange(len(rows)) - np.repeat(rows.starts[:-1], rows.degrees())

"""Index arithmetic on compressed sparse rows."""

from __future__ import annotations

import numpy as np


def gather(starts: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the items of the given rows: which of `rows` each belongs to, and its position."""
    lengths = starts[rows + 1] - starts[rows]
    row = np.repeat(np.arange(len(rows), dtype=np.int32), lengths)
    return row, np.arange(len(row)) + (starts[rows] - np.cumsum(lengths) + lengths)[row]

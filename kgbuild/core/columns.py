"""Arrow columns of text, which hold millions of titles without an object for each."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TEXT = pa.large_string()
Column: TypeAlias = pa.Array | pa.ChunkedArray


def text_column(values: Iterable[str | None] | Column) -> Column:
    if isinstance(values, Column):
        return values.cast(TEXT)
    return pa.array(list(values), TEXT)


def ids_of(wanted: Iterable[str] | Column, keys: Iterable[str] | Column) -> np.ndarray:
    """The row of each wanted text in `keys` as int32, or -1."""
    found = pc.index_in(text_column(wanted), value_set=text_column(keys))
    return found.fill_null(-1).to_numpy().astype(np.int32)


def arrow_stream(data: bytes | bytearray | memoryview) -> pa.BufferReader:
    """A copy in Arrow's memory: its threads abort the process if they free Python's while Python exits."""
    buffer = pa.allocate_buffer(len(data))
    memoryview(buffer).cast("B")[:] = data
    return pa.BufferReader(buffer)

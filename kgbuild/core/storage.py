"""Stage results on disk: arrays as .npy, tables as Parquet, the rest as JSON. Never pickle."""

from __future__ import annotations

import dataclasses
import json
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

T = TypeVar("T")
INDEX = "index.json"


def save(value: object, folder: Path) -> None:
    """Write a dataclass of arrays, tables, plain values, and dicts, tuples and dataclasses of those."""

    def describe(part: Any, name: str) -> Any:
        if isinstance(part, np.ndarray):
            np.save(folder / f"{name}.npy", part, allow_pickle=False)
            return f"{name}.npy"
        if isinstance(part, pa.Table):
            pq.write_table(part, folder / f"{name}.parquet", compression="zstd", compression_level=1)
            return f"{name}.parquet"
        if dataclasses.is_dataclass(part):
            return {f.name: describe(getattr(part, f.name), f"{name}.{f.name}") for f in dataclasses.fields(part)}
        if isinstance(part, dict):
            return {key: describe(item, f"{name}.{i}") for i, (key, item) in enumerate(part.items())}
        if isinstance(part, tuple | list):
            return [describe(item, f"{name}.{i}") for i, item in enumerate(part)]
        return part.item() if isinstance(part, np.generic) else part

    folder.mkdir(parents=True, exist_ok=True)
    (folder / INDEX).write_text(json.dumps(describe(value, "part")), encoding="utf-8")


def load(kind: type[T], folder: Path) -> T:
    """Read what `save` wrote, by the type hints of `kind`. Arrays are mapped, copy-on-write."""

    def restore(hint: Any, stored: Any) -> Any:
        if hint is np.ndarray:
            return np.asarray(np.load(folder / stored, mmap_mode="c"))
        if hint is pa.Table:
            with pq.ParquetFile(folder / stored) as file:
                return file.read()
        if isinstance(hint, type) and dataclasses.is_dataclass(hint):
            hints = get_type_hints(hint)
            return hint(**{name: restore(hints[name], item) for name, item in stored.items()})
        if get_origin(hint) is dict:
            return {key: restore(get_args(hint)[1], item) for key, item in stored.items()}
        if get_origin(hint) is tuple:
            return tuple(restore(get_args(hint)[0], item) for item in stored)
        return stored

    return restore(kind, json.loads((folder / INDEX).read_text(encoding="utf-8")))

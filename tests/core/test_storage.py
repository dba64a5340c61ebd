from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from kgbuild.core import storage
from kgbuild.core.pairs import Alignment


@dataclass(frozen=True)
class Stored:
    table: pa.Table
    by_name: dict[str, Alignment]
    arrays: tuple[np.ndarray, ...]
    figures: dict[str, object]


def test_a_result_reads_back_as_it_was_written(tmp_path):
    written = Stored(
        pa.table({"title": ["数学", "NaN"]}),
        {"../a/b": Alignment.of([1], [2])},
        (np.zeros(0, dtype=np.int8),),
        {"rounds": [{"score": np.float32(0.5)}]},
    )
    storage.save(written, tmp_path)
    read = storage.load(Stored, tmp_path)
    assert read.table == written.table
    assert read.by_name["../a/b"].right.tolist() == [2]
    assert read.arrays[0].dtype == np.int8
    assert read.figures == {"rounds": [{"score": 0.5}]}
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".npy", ".parquet"}

"""An optional multilingual sentence encoder, with its vectors kept on disk."""

from __future__ import annotations

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from kgbuild.core.errors import KgbuildError, import_extra
from kgbuild.core.progress import progress
from kgbuild.core.workers import spans


@cache
def _model(name: str) -> Any:
    library = import_extra("sentence_transformers", "neural", "--encoder")
    try:
        return library.SentenceTransformer(name)
    except (OSError, ValueError) as error:
        raise KgbuildError(
            f"cannot load the encoder {name}: give a sentence-transformers model's name or folder"
        ) from error


@dataclass(frozen=True)
class Encoder:
    name: str  # a sentence-transformers model, by name or folder
    cache: Path | None = None  # a folder for its vectors

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A float32 unit vector per text. The model is loaded only if some text is new."""
        with closing(sqlite3.connect(self._cache_file())) as store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
            wanted = set(texts)
            known = {text: vector for text, vector in store.execute("SELECT * FROM vectors") if text in wanted}
            new = sorted(wanted - known.keys(), key=lambda text: (len(text), text))
            for start, stop in progress(spans(len(new), 1024), "encoding"):
                vectors = _model(self.name).encode(new[start:stop], batch_size=128, normalize_embeddings=True)
                rows = dict(zip(new[start:stop], map(bytes, vectors.astype(np.float16)), strict=True))
                with store:
                    store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows.items())
                known |= rows
        halves = np.frombuffer(b"".join(known[text] for text in texts), dtype=np.float16)
        return halves.reshape(len(texts), -1 if texts else 0).astype(np.float32)

    def identity(self) -> str:
        """A hash of the name and, since a model in a folder can be trained further, of its files' times."""
        files = sorted(path for path in Path(self.name).rglob("*") if path.is_file())
        described = ascii([self.name, *((str(path), path.stat().st_mtime_ns) for path in files)])
        return hashlib.sha256(described.encode()).hexdigest()[:16]

    def _cache_file(self) -> Path | str:
        if self.cache is None:
            return ":memory:"
        self.cache.mkdir(parents=True, exist_ok=True)
        return self.cache / f"vectors-{self.identity()}.sqlite"

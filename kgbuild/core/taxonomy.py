"""A taxonomy: labelled categories under one another."""

from __future__ import annotations

from dataclasses import dataclass, field

import pyarrow as pa

from kgbuild.core.adjacency import Adjacency
from kgbuild.core.columns import TEXT

# `definition` is "" where there is none.
CONCEPTS = pa.schema({"key": TEXT, "label": TEXT, "alt_labels": pa.list_(TEXT), "definition": TEXT})


@dataclass(frozen=True)
class Taxonomy:
    """A category's id is its row, and its identity is its key, never its label."""

    name: str
    language: str
    concepts: pa.Table  # CONCEPTS
    parents: Adjacency  # free of cycles; a category may have several
    keys_are_iris: bool = False  # read from RDF, so concepts keep their IRIs
    dropped: dict[str, int] = field(default_factory=dict)  # by reason
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.concepts)

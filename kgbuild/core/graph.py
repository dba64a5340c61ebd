"""An RDF graph as the matcher sees it."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from kgbuild.core.columns import TEXT

# `key` is the IRI; `label` is its label in the graph's language, or else a name made from the IRI.
ENTITIES = pa.schema({"key": TEXT, "label": TEXT})
ALIASES = pa.schema({"entity": pa.int32(), "label": TEXT})
LITERALS = pa.schema({"entity": pa.int32(), "relation": pa.int32(), "value": TEXT})


@dataclass(frozen=True)
class EntityGraph:
    """An entity's id is its row; rows are sorted by IRI."""

    language: str
    entities: pa.Table  # ENTITIES
    relations: tuple[str, ...]  # IRIs, sorted
    triples: np.ndarray  # int32 rows of subject, relation, object; distinct and sorted
    literals: pa.Table  # LITERALS, without labels
    aliases: pa.Table  # ALIASES
    dropped: dict[str, int] = field(default_factory=dict)  # by reason
    notes: tuple[str, ...] = ()

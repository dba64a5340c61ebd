"""What alignment can use besides the two taxonomies."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from kgbuild.core.pairs import Alignment
from kgbuild.text.encoder import Encoder


@dataclass(frozen=True)
class Resources:
    """All optional. In every pair the source's side comes first."""

    glossary: Sequence[tuple[str, str]] = ()  # the user's terms
    titles: Sequence[tuple[str, str]] = ()  # titles and redirects of matched articles
    paired_texts: Sequence[tuple[str, str]] = ()  # leads of matched articles
    # Three columns, in this order: the category's id, a text about it, and its translation (null or "" for none).
    snippets: tuple[pa.Table | None, pa.Table | None] = (None, None)
    corpora: tuple[Sequence[str], Sequence[str]] = ((), ())  # passages to search for "label + parent"
    confirmed: Alignment = field(default_factory=Alignment.of)
    # int8 into MAPPINGS, in the (sorted) order of `confirmed`; if empty, all are closeMatch.
    confirmed_relations: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=np.int8))
    refused: Alignment = field(default_factory=Alignment.of)
    encoder: Encoder | None = None

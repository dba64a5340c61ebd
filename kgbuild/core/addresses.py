"""What counts as an IRI, for readers and writers alike."""

from __future__ import annotations

from pyoxigraph import NamedNode


def is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True

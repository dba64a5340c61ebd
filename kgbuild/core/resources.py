"""Where the shipped ontologies and queries are."""

from __future__ import annotations

from pathlib import Path

PACKAGE = Path(__file__).parent.parent
# A wheel holds them inside the package; a checkout, beside it.
_HOME = PACKAGE if (PACKAGE / "queries").is_dir() else PACKAGE.parent
ONTOLOGIES = _HOME / "ontologies"
QUERIES = _HOME / "queries"

"""Keeping short commands short."""

from __future__ import annotations

import sys


class _NoPandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("pandas is not used by this command", name=name)


def hide_pandas() -> None:
    """Arrow imports pandas if it can, only to recognise its types. For a process that is kgbuild's own."""
    sys.meta_path.insert(0, _NoPandas())


def reuse_freed_memory() -> None:
    """Stop glibc from mapping every block of a dump afresh: it keeps those smaller than one it has seen freed."""
    bytes(30 << 20)

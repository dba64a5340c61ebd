"""What is said about a build's inputs: their names, addresses and licences."""

from __future__ import annotations

from typing import Any


def source_name(source: dict[str, Any]) -> str:
    site = source.get("site") or {}
    return f"{site.get('name') or source.get('name') or source['kind'].capitalize()} ({source['language']})"

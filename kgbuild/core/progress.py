"""Progress bars: on stderr, on a terminal only, and only once work has taken a second."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(items: Iterable[Any] | None, label: str, total: int | None = None, unit: str = "") -> Any:
    """Wrap `items` in a bar; with None for items, use the result as a context manager and call its `update`."""
    return tqdm(items, desc=label, total=total, unit=unit, unit_scale=True, delay=1, leave=False, disable=None)

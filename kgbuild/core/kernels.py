"""How numba compiles kgbuild's kernels."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """`njit` that releases the GIL, and keeps its machine code on disk wherever something is writable."""

    def compiled(function: Callable[..., Any]) -> Any:
        dispatcher: Any = njit(nogil=True, **options)(function)
        with suppress(RuntimeError):
            dispatcher.enable_caching()
        return dispatcher

    return compiled

"""Spellings that differ only in script, width or case."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from typing import Any

HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]")


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")


def simplified(text: str) -> str:
    """Traditional Chinese characters as Simplified ones."""
    return _converter().convert(text) if not text.isascii() and HAN.search(text) else text


def fold(text: str) -> str:
    """The form in which names are compared: NFKC, lower case, Simplified, single spaces."""
    return " ".join(simplified(unicodedata.normalize("NFKC", text)).casefold().replace("_", " ").split())

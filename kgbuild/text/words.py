"""A text's content words, in any language."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

import Stemmer

from kgbuild.core.languages import base_language
from kgbuild.text.scripts import HAN, fold
from kgbuild.text.segment import segment

_WORD = re.compile(r"[^\W_]+")
_STOP_WORDS = {
    "en": "a about also an and any are as at be been but by can for from had has have he her his in into is it its "
    "not of on or s she so than that the their these they this those to was were which who will with",
    "zh": "的 了 和 与 及 或 是 在 也 都 而 并 以及 之 等 这 那 其 为 于 以 有 被 把 对 从 一个 一种 他 她 它",
    "de": "das dem den der des die ein eine einer für im in ist mit oder und von zu zum zur",
    "fr": "à au aux d de des du en est et l la le les ou par pour sur un une",
    "it": "a al con d da dei del della delle di e è i il in l la le lo o per un una",
    "es": "a al con de del el en es la las los o para por un una y",
}


@cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset(_STOP_WORDS.get(base_language(language), "").split())


@cache
def _stemmer(language: str) -> Any:
    try:
        return Stemmer.Stemmer(base_language(language))
    except KeyError:
        return None


def tokens(text: str) -> list[str]:
    """Folded words, with runs of Chinese characters segmented."""
    runs = _WORD.findall(fold(text))
    if text.isascii():
        return runs
    return [word for run in runs for word in (segment(run) if HAN.search(run) else [run])]


def stems(words: list[str], language: str) -> list[str]:
    """Snowball stems; a language that has no stemmer keeps its words."""
    stemmer = _stemmer(language)
    return stemmer.stemWords(words) if stemmer else words


def content_words(text: str, language: str) -> list[str]:
    """Stemmed tokens without stop words."""
    stop = stop_words(language)
    return stems([word for word in tokens(text) if word not in stop], language)

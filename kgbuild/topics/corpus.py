"""Pairs of word lists, as arrays of word ids."""

from __future__ import annotations

import reprlib
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, repeat

import numpy as np

from kgbuild.core.adjacency import Adjacency, pair_keys, split_keys
from kgbuild.core.errors import KgbuildError

Pair = Sequence[Collection[str]]
# The second language's ids follow the first's, so one spelling in two languages is two words.
Vocabulary = tuple[dict[str, int], dict[str, int]]

_EXAMPLE = '(["猫", "宠物"], ["cat", "pet"])'


class CorpusError(KgbuildError, ValueError):
    """Input that a topic model cannot use."""


@dataclass(frozen=True)
class Corpus:
    """Each document's word ids in rising order, so that the first language's come first."""

    starts: np.ndarray  # int64, one more than there are documents
    words: np.ndarray  # int32

    @classmethod
    def from_occurrences(cls, documents: np.ndarray, words: np.ndarray, n_documents: int, repeats: bool) -> Corpus:
        if not repeats:
            distinct = Adjacency.from_pairs(documents, words, n_documents, int(words.max(initial=0)) + 1)
            return cls(distinct.starts, distinct.targets)
        documents, words = split_keys(np.sort(pair_keys(documents, words)))
        return cls(np.searchsorted(documents, np.arange(n_documents + 1)), words)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def where(self, keep: np.ndarray) -> Corpus:
        """The same documents, with only the words whose entry in the mask `keep` is true."""
        return Corpus(np.concatenate([[0], np.cumsum(keep)])[self.starts], self.words[keep])

    def biterm_starts(self) -> np.ndarray:
        """The number of biterms before each document; n + m words give C(n, 2) + C(m, 2) + nm = C(n + m, 2)."""
        lengths = np.diff(self.starts)
        return np.concatenate([[0], np.cumsum(lengths * (lengths - 1) // 2)])


def learn_vocabulary(pairs: Iterable[Pair], repeats: bool) -> tuple[Vocabulary, Corpus]:
    """Number every word, in sorted order so that the order of words in a document never matters."""
    seen: list[dict[str, int]] = [defaultdict(count().__next__), defaultdict(count().__next__)]
    documents, sides, words, n_documents = _occurrences(pairs, seen, grow=True)
    first = dict(zip(sorted(seen[0]), count()))
    second = dict(zip(sorted(seen[1]), count(len(first))))
    final = np.array([*map(first.get, seen[0]), *map(second.get, seen[1])], dtype=np.int32)
    words = final[np.where(sides, words + len(first), words)]
    return (first, second), Corpus.from_occurrences(documents, words, n_documents, repeats)


def encode(pairs: Iterable[Pair], vocabulary: Vocabulary, known: np.ndarray, repeats: bool) -> Corpus:
    """The pairs, without the words that are outside the vocabulary or false in the mask `known`."""
    documents, _, words, n_documents = _occurrences(pairs, vocabulary, grow=False)
    keep = (words >= 0) & known[words]
    return Corpus.from_occurrences(documents[keep], words[keep], n_documents, repeats)


def items_of(items: Iterable, expected: str) -> Iterator:
    """Iterate over a collection, refusing text, whose items would be characters."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise CorpusError(f"expected {expected}, got {reprlib.repr(items)}; a pair looks like {_EXAMPLE}")
    return iter(items)


def _occurrences(
    pairs: Iterable[Pair], numbers: Sequence[dict[str, int]], grow: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
    """The document, side and number of every word, and the number of documents."""
    words, ends = array("i"), array("q")
    for place, pair in enumerate(items_of(pairs, "a list of pairs")):
        for side, number in zip(_sides(pair, place), numbers, strict=True):
            words.extend(map(number.__getitem__, side) if grow else map(number.get, side, repeat(-1)))
            ends.append(len(words))
    halves = np.repeat(np.arange(len(ends), dtype=np.int32), np.diff(np.asarray(ends), prepend=0))
    return halves >> 1, halves & 1, np.asarray(words), len(ends) // 2


def _sides(pair: Pair, place: int) -> Pair:
    if not (type(pair) in (tuple, list) or _is_collection(pair)) or len(pair) != 2:
        raise CorpusError(f"pair {place} is {reprlib.repr(pair)}: give two lists of words, such as {_EXAMPLE}")
    for side in pair:
        if not (type(side) is list or _is_collection(side)):
            raise CorpusError(
                f"pair {place} has {reprlib.repr(side)} where a list of words is due: "
                f"split each text into words, as in {_EXAMPLE}, and give [] for a missing side"
            )
        try:
            "".join(side)  # the quickest test that all are strings
        except TypeError:
            raise CorpusError(f"pair {place} has {reprlib.repr(side)}: every word must be a string") from None
    return pair


def _is_collection(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping)

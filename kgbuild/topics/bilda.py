"""Bilingual Latent Dirichlet Allocation, the topic model that Wu et al. compare BiBTM with."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import numpy as np

from kgbuild.core.kernels import kernel
from kgbuild.topics.corpus import Corpus, CorpusError, Pair
from kgbuild.topics.drawing import draw
from kgbuild.topics.model import TopicModel
from kgbuild.topics.sampling import State, advance

FOLD_IN_ROUNDS = 30


class BiLDA(TopicModel):
    """LDA in which the two sides of a pair share their topic shares, fitted by collapsed Gibbs sampling.

    Parameters, attributes and methods are those of `BiBTM`, with the paper's 80 topics as the default. A word
    counts each time that it occurs, and `transform_groups` reads a group as one long pair. A pair with no known
    word gives a row of zeros.
    """

    _unit = "words"
    _repeats = True

    def __init__(
        self,
        n_topics: int = 80,
        n_sweeps: int = 500,
        n_jobs: int | None = 1,
        random_state: int | np.random.RandomState | None = 0,
        alpha: float | None = None,
        beta: float = 0.1,
    ) -> None:
        super().__init__(n_topics, n_sweeps, n_jobs, random_state, alpha, beta)

    def score(self, pairs: Iterable[Pair], y: None = None) -> float:
        """The mean log likelihood per word, of every second known word of a pair given the others.

        Higher is better. BiBTM's score is per biterm, so the two cannot be compared.
        """
        corpus = self._encode(pairs)
        held = (np.arange(len(corpus.words)) - np.repeat(corpus.starts[:-1], np.diff(corpus.starts))) % 2 == 1
        if not held.any():
            raise CorpusError("no pair has two known words, so there is no word to score")
        shares = self._shares(corpus.where(~held), np.arange(len(corpus) + 1))
        rest = corpus.where(held)
        each = zip(np.split(rest.words, rest.starts[1:-1]), shares, strict=True)
        return float(sum(np.log(self._phi[words] @ theta).sum() for words, theta in each) / held.sum())

    def _sample_starts(self, corpus: Corpus) -> np.ndarray:
        return corpus.starts

    def _kernels(self) -> tuple[Callable[..., None], Callable[..., None]]:
        return tally, sweep

    def _shares(self, corpus: Corpus, group_starts: np.ndarray) -> np.ndarray:
        shares = np.zeros((len(group_starts) - 1, len(self.topic_shares_)))
        fold_in(corpus.starts[group_starts], corpus.words, self._phi, self.alpha_, shares, np.empty(shares.shape[1]))
        return shares


@kernel(fastmath={"reassoc"}, error_model="numpy")
def fold_in(
    starts: np.ndarray, words: np.ndarray, phi: np.ndarray, alpha: float, out: np.ndarray, expected: np.ndarray
) -> None:
    """Each document's topic shares with φ fixed, by expectation maximisation, which needs no random numbers."""
    n_topics = len(expected)
    for document in range(len(out)):
        length = starts[document + 1] - starts[document]
        if not length:
            continue
        theta = out[document]
        theta[:] = 1 / n_topics
        for _ in range(FOLD_IN_ROUNDS):
            expected[:] = 0
            for word in words[starts[document] : starts[document + 1]]:
                total = 0.0
                for k in range(n_topics):
                    total += theta[k] * phi[word, k]
                scale = 1 / total
                for k in range(n_topics):
                    expected[k] += phi[word, k] * scale
            for k in range(n_topics):
                theta[k] = (alpha + theta[k] * expected[k]) / (n_topics * alpha + length)


@kernel()
def tally(state: State) -> None:
    for i, word in enumerate(state.words):
        topic = state.topics[i]
        state.word_counts[word, topic] += 1
        state.totals[0, topic] += 1
        state.totals[1 + (word >= state.n_first), topic] += 1


@kernel(error_model="numpy")
def sweep(state: State, seed: np.uint64) -> None:
    starts, words, topics, word_counts, totals, n_first, n_second, n_topics, alpha, beta = state
    factors = np.zeros((3, totals.shape[1]), np.float32)
    scratch = np.zeros(totals.shape[1], np.float32)
    here = np.zeros((1, totals.shape[1]), np.int32)
    mass = (0.0, max(n_first, 1) * beta, max(n_second, 1) * beta)
    for side in (1, 2):
        for k in range(n_topics):
            factors[side, k] = 1 / (totals[side, k] + mass[side])
    for document in range(len(starts) - 1):
        here[:] = 0
        for i in range(starts[document], starts[document + 1]):
            here[0, topics[i - starts[0]]] += 1
        for i in range(starts[document], starts[document + 1]):
            word, old = words[i], np.int64(topics[i - starts[0]])
            side = 1 + (word >= n_first)
            own = (
                (here[0, old] - 1 + alpha) * (word_counts[word, old] - 1 + beta) / (totals[side, old] - 1 + mass[side])
            )
            seed, chance = advance(seed)
            new = draw(here, 0, alpha, word_counts, word, beta, factors, side, old, own, chance, scratch)
            if new != old:
                topics[i - starts[0]] = new
                for topic, step in ((old, -1), (new, 1)):
                    here[0, topic] += step
                    word_counts[word, topic] += step
                    totals[0, topic] += step
                    totals[side, topic] += step
                    factors[side, topic] = 1 / (totals[side, topic] + mass[side])

"""The Bilingual Biterm Topic Model of Wu et al., "Cross-Lingual Taxonomy Alignment with BiBTM" (AAAI 2016)."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import numpy as np

from kgbuild.core.kernels import kernel
from kgbuild.topics import biterms
from kgbuild.topics.corpus import Corpus, CorpusError, Pair
from kgbuild.topics.model import TopicModel


class BiBTM(TopicModel):
    """A topic model for short texts in two languages, fitted by collapsed Gibbs sampling.

    A pair is two lists of words, one per language; either may be empty. Any two distinct words of a pair are a
    biterm. Biterms are never stored: fitting takes a byte for each (two above 256 topics), plus the counts.

    `transform` gives a row of zeros for a pair with no known word, so that callers can abstain. With just one
    known word there is no biterm, and the row is P(topic | word).

    Parameters:
        n_topics: at most 10,000.
        n_sweeps: passes of the sampler over all biterms.
        n_jobs: threads, or -1 for one per core. With 1 the sampler is exact. With more, threads see each other's
            moves only after each sweep: the result is repeatable for the same `n_jobs`, and differs between values.
        random_state: the seed.
        alpha: the prior on topic shares; None means 50 / n_topics.
        beta: the prior on each topic's words.

    Attributes:
        vocabulary_: for either language, each word's row in `word_counts_`.
        word_counts_: how often each word is assigned to each topic.
        topic_shares_: θ, the topics' shares of the corpus.
        components_: φ for either language, as topics by words.
        n_samples_: the number of biterms.

    >>> pairs = [(["猫", "狗"], ["cat", "dog"]), (["茶", "咖啡"], ["tea", "coffee"])] * 20
    >>> model = BiBTM(n_topics=2, n_sweeps=50).fit(pairs)
    >>> cat, dog, unknown = model.transform([(["猫"], []), ([], ["dog"]), ([], ["ship"])])
    >>> bool(cat.argmax() == dog.argmax()), bool(unknown.any())
    (True, False)
    """

    _unit = "biterms"
    _repeats = False

    def score(self, pairs: Iterable[Pair], y: None = None) -> float:
        """The mean log likelihood of the pairs' biterms, leaving out unknown words. Higher is better."""
        corpus = self._encode(pairs)
        n_biterms = int(corpus.biterm_starts()[-1])
        if not n_biterms:
            raise CorpusError("no pair has two known words, so there is no biterm to score")
        return log_likelihood(corpus.starts, corpus.words, self.topic_shares_, self._phi) / n_biterms

    def _sample_starts(self, corpus: Corpus) -> np.ndarray:
        return corpus.biterm_starts()

    def _kernels(self) -> tuple[Callable[..., None], Callable[..., None]]:
        return biterms.tally, biterms.sweep

    def _shares(self, corpus: Corpus, group_starts: np.ndarray) -> np.ndarray:
        shares = np.zeros((len(group_starts) - 1, len(self.topic_shares_)))
        add_biterm_posteriors(group_starts, corpus.starts, corpus.words, self.topic_shares_, self._phi, shares)
        # Where there is no biterm at all, the single words are the only evidence.
        groups = np.repeat(np.arange(len(shares)), np.diff(corpus.starts[group_starts]))
        lone = shares.sum(axis=1)[groups] == 0
        joint = self.topic_shares_ * self._phi[corpus.words[lone]]
        np.add.at(shares, groups[lone], joint / joint.sum(axis=1, keepdims=True))
        return context_topics(shares)


def context_topics(sums: np.ndarray) -> np.ndarray:
    """Eqs. 9 and 10, in place: the mean of P(topic | biterm) over occurrences, from its sum. Zeros stay zeros."""
    occurrences = sums.sum(axis=1, keepdims=True)
    return np.divide(sums, occurrences, out=sums, where=occurrences > 0)


@kernel(fastmath={"reassoc"}, error_model="numpy")
def biterm_probability(theta: np.ndarray, phi: np.ndarray, first: int, second: int) -> float:
    """The sum over topics in Eq. 2, which is also the denominator of Eq. 11."""
    total = 0.0
    for k in range(len(theta)):
        total += theta[k] * phi[first, k] * phi[second, k]
    return total


@kernel(error_model="numpy")
def add_biterm_posteriors(
    group_starts: np.ndarray, starts: np.ndarray, words: np.ndarray, theta: np.ndarray, phi: np.ndarray, out: np.ndarray
) -> None:
    """Eq. 11: add P(topic | biterm), for every biterm of a group's documents, to the group's row."""
    for group in range(len(out)):
        for document in range(group_starts[group], group_starts[group + 1]):
            for i in range(starts[document], starts[document + 1]):
                for j in range(i + 1, starts[document + 1]):
                    first, second = words[i], words[j]
                    scale = 1 / biterm_probability(theta, phi, first, second)
                    for k in range(len(theta)):
                        out[group, k] += theta[k] * phi[first, k] * phi[second, k] * scale


@kernel()
def log_likelihood(starts: np.ndarray, words: np.ndarray, theta: np.ndarray, phi: np.ndarray) -> float:
    """The logarithm of Eq. 2, at the estimated θ and φ."""
    total = 0.0
    for document in range(len(starts) - 1):
        for i in range(starts[document], starts[document + 1]):
            for j in range(i + 1, starts[document + 1]):
                total += np.log(biterm_probability(theta, phi, words[i], words[j]))
    return total

"""BiBTM's collapsed Gibbs sampler. Biterms are generated from the documents as it goes, and never stored."""

from __future__ import annotations

import numpy as np
from numba import njit, uint64

from kgbuild.core.kernels import kernel
from kgbuild.topics.drawing import aligned_zeros, draw
from kgbuild.topics.sampling import State, advance


@kernel()
def tally(state: State) -> None:
    """Count the assignments, which are in the order of their documents, first words and second words."""
    starts, words = state.starts, state.words
    biterm = 0
    for document in range(len(starts) - 1):
        for i in range(starts[document], starts[document + 1]):
            for j in range(i + 1, starts[document + 1]):
                topic = state.topics[biterm]
                state.totals[0, topic] += 1
                for word in (words[i], words[j]):
                    state.word_counts[word, topic] += 1
                    state.totals[1 + (word >= state.n_first), topic] += 1
                biterm += 1


@njit(inline="always")
def topic_factor(totals: np.ndarray, topic: int, more: int, kind: tuple) -> np.float32:
    """What Eqs. 3 to 5 of Wu et al. owe to the topic alone, if it had `more` biterms of this kind than it has.

    A kind is the row of `totals` and the prior of either word's language, whether they are the same, and alpha.
    """
    one, one_prior, other, other_prior, same, alpha = kind
    words = more * (1 + same)
    first, second = np.float32(totals[one, topic] + words), np.float32(totals[other, topic] + words + same)
    return (np.float32(totals[0, topic] + more) + alpha) / ((first + one_prior) * (second + other_prior))


@kernel(error_model="numpy")
def sweep(state: State, seed: np.uint64) -> None:
    """Sample every biterm's topic once. A document's biterms go kind by kind, so only one kind's factors are kept."""
    starts, words, topics, word_counts, totals, n_first, n_second, n_topics, alpha, beta = state
    factors = aligned_zeros(totals.shape[1]).view(np.float32).reshape(1, -1)
    scratch = aligned_zeros(totals.shape[1]).view(np.float32)
    priors = np.float32(alpha), np.float32(max(n_first, 1) * beta), np.float32(max(n_second, 1) * beta)
    prior = np.float32(beta)
    before = 0
    for document in range(len(starts) - 1):
        start, stop = starts[document], starts[document + 1]
        middle = start
        while middle < stop and words[middle] < n_first:
            middle += 1
        for foreign in range(3):  # how many of the two words are in the second language
            one, other = uint64(1 + (foreign == 2)), uint64(1 + (foreign > 0))
            kind = one, priors[one], other, priors[other], np.int64(foreign != 1), priors[0]
            for k in range(uint64(n_topics)):
                factors[0, k] = topic_factor(totals, k, 0, kind)
            for i in range(middle if foreign == 2 else start, stop if foreign == 2 else middle):
                first = uint64(words[i])
                row = before + (i - start) * (2 * stop - start - i - 1) // 2 - i - 1
                for j in range(middle if foreign == 1 else i + 1, middle if foreign == 0 else stop):
                    second, old = uint64(words[uint64(j)]), uint64(topics[uint64(row + j)])
                    without = topic_factor(totals, old, -1, kind)
                    own = (np.float32(word_counts[first, old] - 1) + prior) * without
                    own *= np.float32(word_counts[second, old] - 1) + prior
                    seed, chance = advance(seed)
                    new = uint64(
                        draw(
                            word_counts, first, prior, word_counts, second, prior, factors, 0, old, own, chance, scratch
                        )
                    )
                    if new != old:
                        topics[uint64(row + j)] = new
                        factors[0, old], factors[0, new] = without, topic_factor(totals, new, 1, kind)
                        for k, step in ((old, -1), (new, 1)):
                            word_counts[first, k] += step
                            word_counts[second, k] += step
                            totals[0, k] += step
                            totals[one, k] += step
                            totals[other, k] += step
        before += (stop - start) * (stop - start - 1) // 2

"""BiBTM's kernels."""

import numpy as np
from numba import njit

from kgbuild.topics.sampling import advance, draw


@njit(cache=True, nogil=True)
def tally(starts, words, topics, word_counts, totals, n_first, n_second, n_topics, alpha, beta):
    biterm = 0
    for document in range(len(starts) - 1):
        for i in range(starts[document], starts[document + 1]):
            for j in range(i + 1, starts[document + 1]):
                topic = topics[biterm]
                totals[0, topic] += 1
                for word in (words[i], words[j]):
                    word_counts[word, topic] += 1
                    totals[1 + (word >= n_first), topic] += 1
                biterm += 1


@njit(cache=True, nogil=True, error_model="numpy")
def factor(kind, n, first, second):
    return n / (first * (first + 1) if kind == 0 else first * second if kind == 1 else second * (second + 1))


@njit(cache=True, nogil=True, error_model="numpy")
def sweep(starts, words, topics, word_counts, totals, n_first, n_second, n_topics, alpha, beta, seed):
    factors = np.zeros((3, totals.shape[1]), np.float32)
    scratch = np.zeros(totals.shape[1], np.float32)
    p, q, b = max(n_first, 1) * beta, max(n_second, 1) * beta, np.float32(beta)
    for k in range(n_topics):
        for kind in range(3):
            factors[kind, k] = factor(kind, totals[0, k] + alpha, totals[1, k] + p, totals[2, k] + q)
    biterm = 0
    for document in range(len(starts) - 1):
        for i in range(starts[document], starts[document + 1]):
            for j in range(i + 1, starts[document + 1]):
                v, w, old = words[i], words[j], np.int64(topics[biterm])
                kind = np.int64(v >= n_first) + np.int64(w >= n_first)
                own = factor(kind, totals[0, old] - 1 + alpha, totals[1, old] - 2 + kind + p, totals[2, old] - kind + q)
                own *= (word_counts[v, old] - 1 + beta) * (word_counts[w, old] - 1 + beta)
                seed, u = advance(seed)
                new = draw(word_counts[v], b, word_counts[w], b, factors[kind], old, np.float32(own), u, scratch)
                if new != old:
                    topics[biterm] = new
                    for k, step in ((old, -1), (new, 1)):
                        word_counts[v, k] += step
                        word_counts[w, k] += step
                        totals[0, k] += step
                        totals[1, k] += step * (2 - kind)
                        totals[2, k] += step * kind
                        for c in range(3):
                            factors[c, k] = factor(c, totals[0, k] + alpha, totals[1, k] + p, totals[2, k] + q)
                biterm += 1

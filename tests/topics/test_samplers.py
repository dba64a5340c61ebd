from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from numba import njit
from scipy.special import gammaln
from sklearn.base import clone

import kgbuild
from kgbuild.topics import biterms
from kgbuild.topics.bibtm import BiBTM
from kgbuild.topics.bilda import BiLDA
from kgbuild.topics.drawing import LANES, draw
from kgbuild.topics.sampling import State


def collapsed_joint(pairs_of_words, topics, sizes, alpha, beta, n_topics):
    """log P(words, topics) with theta and phi integrated out, less a constant."""
    counts = np.zeros((sum(sizes), n_topics))
    for words, topic in zip(pairs_of_words, topics, strict=True):
        counts[list(words), topic] += 1
    total = gammaln(np.bincount(topics, minlength=n_topics) + alpha).sum() + gammaln(counts + beta).sum()
    for language in (counts[: sizes[0]], counts[sizes[0] :]):
        total -= gammaln(language.sum(axis=0) + len(language) * beta).sum()
    return total


def test_the_sampler_visits_states_as_often_as_the_exact_joint_says():
    documents, sizes, alpha, beta = [[0, 1, 2], [1, 2, 3]], (2, 2), 0.5, 0.2  # biterms of all three kinds
    words = [pair for document in documents for pair in combinations(document, 2)]
    states = list(product(range(2), repeat=len(words)))
    exact = np.exp([collapsed_joint(words, np.array(topics), sizes, alpha, beta, 2) for topics in states])
    counts, totals = np.zeros((4, LANES), np.int32), np.zeros((3, LANES), np.int64)
    corpus = np.array([0, 3, 6]), np.array(documents, np.int32).ravel()
    state = State(*corpus, np.zeros(len(words), np.uint8), counts, totals, *sizes, 2, alpha, beta)
    biterms.tally(state)
    seen = Counter()
    for seed in np.random.default_rng(0).integers(2**64, size=60_000, dtype=np.uint64):
        biterms.sweep(state, seed)
        seen[tuple(state.topics.tolist())] += 1
    visited = np.array([seen[topics] for topics in states]) / seen.total()
    assert np.abs(visited - exact / exact.sum()).sum() / 2 < 0.02


@njit
def draws(counts, factors, old, own, chances):
    scratch = np.zeros(counts.shape[1], np.float32)
    return [draw(counts, 0, 0.1, counts, 1, 0.1, factors, 0, old, own, chance, scratch) for chance in chances]


@pytest.mark.parametrize("n_topics", [1, 16, 37, 120])
def test_the_vector_draw_gives_each_topic_its_share_and_never_the_padding(n_topics):
    random, width = np.random.default_rng(n_topics), -(-n_topics // LANES) * LANES
    counts, factors = random.integers(9, size=(2, width), dtype=np.int32), random.random((1, width), dtype=np.float32)
    factors[0, n_topics:] = 0
    weights = (counts[0] + 0.1) * (counts[1] + 0.1) * factors[0]
    weights[n_topics // 2] = 7
    chances = np.linspace(0, 1, 50_000, dtype=np.float32)
    shares = np.bincount(draws(counts, factors, n_topics // 2, 7.0, chances), minlength=width) / len(chances)
    assert shares == pytest.approx(weights / weights.sum(), abs=1e-4)
    assert not shares[n_topics:].any()


@pytest.fixture(scope="module")
def planted():
    random = np.random.default_rng(0)
    return [
        tuple([f"{language}{topic}-{word}" for word in random.choice(12, 4)] for language in ("zh", "en"))
        for topic in [0, 1, 2] * 100
    ]


@pytest.mark.parametrize("kind", [BiBTM, BiLDA])
@pytest.mark.parametrize("jobs", [1, 2])
def test_planted_topics_are_recovered_across_languages_and_repeatably(planted, kind, jobs):
    model = kind(n_topics=3, n_sweeps=100, n_jobs=jobs, alpha=0.1).fit(planted)
    chinese = model.transform([(zh, []) for zh, _ in planted[:3]]).argmax(axis=1)
    english = model.transform([([], en) for _, en in planted[:3]]).argmax(axis=1)
    assert sorted(chinese) == [0, 1, 2]
    assert chinese.tolist() == english.tolist()
    assert all(len({word[2] for word in zh + en}) == 1 for zh, en in model.top_words(5))
    assert np.array_equal(clone(model).fit(planted).word_counts_, model.word_counts_)


def test_topic_shares_are_the_mean_of_equation_11_over_biterms(planted):
    model = BiBTM(n_topics=300, n_sweeps=2).fit(planted)
    zh, en = model.components_
    columns = [zh[:, 0], zh[:, 13], en[:, 1]]
    joints = np.array([model.topic_shares_ * a * b for a, b in combinations(columns, 2)])
    first, second = map(list, model.vocabulary_)
    (shares,) = model.transform([([first[0], first[13], first[0]], [second[1], "unknown"])])
    assert shares == pytest.approx((joints / joints.sum(axis=1, keepdims=True)).mean(axis=0))


def test_one_spelling_in_two_languages_is_two_words_and_unknown_words_abstain():
    model = kgbuild.BiBTM(n_topics=2, n_sweeps=1).fit([(["a", "b", "a"], ["a"])])
    assert model.n_samples_ == 3
    assert not model.transform([([], ["b"])]).any()


@pytest.mark.parametrize("pairs", [[("a text", "not words")], [(["alone"], [])], []])
def test_pairs_that_cannot_be_used_are_a_clear_error(pairs):
    with pytest.raises(kgbuild.KgbuildError):
        BiBTM().fit(pairs)

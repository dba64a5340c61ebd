import numpy as np
import pytest
from sklearn.metrics import f1_score, matthews_corrcoef

from kgbuild.learn.metrics import binary_scores, reciprocal_ranks


def test_binary_scores_agree_with_scikit_learn():
    truth, predicted = np.random.default_rng(0).random((2, 200)) < 0.7
    scores = binary_scores(truth, predicted)
    assert scores["mcc"] == pytest.approx(matthews_corrcoef(truth, predicted))
    assert scores["f1"] == pytest.approx(f1_score(truth, predicted))
    assert scores["always_yes_f1"] == pytest.approx(f1_score(truth, np.ones(200)))


def test_a_miss_scores_zero():
    assert reciprocal_ranks(np.array([1, 4, 0])).tolist() == [1, 0.25, 0]

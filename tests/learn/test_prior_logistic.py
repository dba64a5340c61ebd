import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from kgbuild.learn.prior_logistic import fit_from_prior


def test_a_prior_of_zero_is_ordinary_ridge():
    random = np.random.default_rng(0)
    features, weights = random.normal(size=(300, 3)), random.random(300)
    truth = features @ [2, -1, 0] + random.logistic(size=300) > 0
    expected = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-8).fit(features, truth, weights).coef_[0]
    assert fit_from_prior(features, truth, weights, np.zeros(3), 2) == pytest.approx(expected, abs=0.02)


def test_without_examples_the_prior_stands():
    assert fit_from_prior(np.zeros((0, 2)), np.zeros(0, bool), np.zeros(0), np.array([3, -1]), 1).tolist() == [3, -1]

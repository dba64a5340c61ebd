"""Logistic regression that starts from given weights, so that it is usable with few examples or none."""

from __future__ import annotations

import numpy as np
from scipy.special import expit


def fit_from_prior(
    features: np.ndarray, truth: np.ndarray, weights: np.ndarray, prior: np.ndarray, firmness: np.ndarray | float
) -> np.ndarray:
    """The likeliest coefficients under a Gaussian around `prior` with precision `firmness`, by damped Newton steps.

    scikit-learn can only shrink towards zero. An intercept is a column of ones.
    """
    features, precision = features.astype(np.float64), np.broadcast_to(firmness, prior.shape)

    def loss(point: np.ndarray) -> float:
        scores = features @ point
        return weights @ (np.logaddexp(0, scores) - truth * scores) + precision @ (point - prior) ** 2 / 2

    point = prior.astype(np.float64)
    current = loss(point)
    for _ in range(30):
        chance = expit(features @ point)
        gradient = features.T @ (weights * (chance - truth)) + precision * (point - prior)
        scaled = features * np.sqrt(weights * chance * (1 - chance))[:, None]
        step = np.linalg.solve(scaled.T @ scaled + np.diag(precision), gradient)
        if gradient @ step < 1e-3:
            break
        while (reached := loss(point - step)) > current:
            step /= 2
        point, current = point - step, reached
    return point

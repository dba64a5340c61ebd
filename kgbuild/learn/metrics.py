"""The measures that every task is scored by."""

from __future__ import annotations

import math

import numpy as np


def precision_recall(right: int, asserted: int, wanted: int) -> dict[str, float]:
    precision, recall = right / max(asserted, 1), right / max(wanted, 1)
    return {"precision": precision, "recall": recall, "f1": 2 * right / max(asserted + wanted, 1)}


def binary_scores(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Precision, recall and F1, with the MCC and the always-yes F1 that show what the F1 is worth."""
    n, wanted, asserted, right = len(truth), int(truth.sum()), int(predicted.sum()), int((truth & predicted).sum())
    spread = math.sqrt(asserted * wanted * (n - asserted) * (n - wanted))
    return precision_recall(right, asserted, wanted) | {
        "always_yes_f1": precision_recall(wanted, n, wanted)["f1"],
        "mcc": (right * n - asserted * wanted) / spread if spread else 0.0,
    }


def reciprocal_ranks(ranks: np.ndarray) -> np.ndarray:
    """1 / rank, where rank 0 is a miss and scores 0."""
    return np.where(ranks > 0, 1 / np.maximum(ranks, 1), 0.0)


def mean_interval(values: np.ndarray) -> tuple[float, float]:
    """A 95% bootstrap interval for the mean."""
    generator = np.random.default_rng(0)
    means = [generator.choice(values, len(values)).mean() for _ in range(1000)]
    low, high = np.quantile(means, [0.025, 0.975])
    return float(low), float(high)

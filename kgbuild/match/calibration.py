"""The probability that an entity's best candidate is right, where most entities may have no partner.

Every held-out seed is tried twice: as it is, and with its partner removed, which shows what an entity without one
looks like. The two trials are weighted by the share of entities that have a partner, among those as well linked.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from kgbuild.learn.prior_logistic import fit_from_prior
from kgbuild.match.assignment import Contest, best_rows
from kgbuild.match.holdout import Holdout, share_with_partner

# The intercept, the pair's score, its four kinds of rival, and the log odds of having a partner.
_PRIOR = np.array([0.5, 0.9, -0.15, -0.15, -0.7, -0.7, 0.7])
_FIRMNESS = np.array([0.5, 10, 10, 10, 10, 10, 10])
_FEATURE_FIRMNESS = 1.0


@dataclass(frozen=True)
class Verdict:
    """For the rows that are the best of one of their entities."""

    rows: np.ndarray
    probability: np.ndarray
    margin: np.ndarray
    estimate: dict[str, float]


def calibrate(
    small: np.ndarray,
    large: np.ndarray,
    scores: np.ndarray,
    features: np.ndarray,
    holdout: Holdout,
    asking: np.ndarray,
    threshold: float,
) -> Verdict:
    """`asking` marks the entities of the smaller side that look for a partner."""
    contest = Contest.of(small, large, scores)
    margins = contest.margins()
    ours, theirs = best_rows(small, margins), best_rows(large, margins)
    # One-to-one: a pair that is not the first choice of both its entities stays below even odds.
    choices = np.bincount(np.concatenate([ours, theirs]), minlength=len(small))
    rows = np.flatnonzero(choices)
    truth = holdout.hidden.partners(len(asking))
    held = truth[small] >= 0

    def inputs(contest: Contest, chosen: np.ndarray, rows: np.ndarray) -> np.ndarray:
        ones = np.ones(len(rows))
        return np.column_stack([ones, scores[rows], contest.rivals(chosen), 0 * ones]).astype(np.float32)

    design = inputs(contest, rows, rows)
    rest = np.flatnonzero(held & (truth[small] != large))
    without = contest.among(rest)
    chosen = best_rows(without.small, without.margins())
    as_is = ours[held[ours]]
    trial_rows = np.concatenate([as_is, rest[chosen]])
    trials = np.concatenate([design[np.searchsorted(rows, as_is)], inputs(without, chosen, rest[chosen])])
    has_partner = np.arange(len(trial_rows)) < len(as_is)
    right = truth[small[trial_rows]] == large[trial_rows]

    stratum, n_strata = holdout.stratum, int(holdout.stratum.max(initial=0)) + 1
    of_trial, others = stratum[small[trial_rows]], ours[~held[ours]]
    n_held = np.bincount(stratum[holdout.hidden.left], minlength=n_strata)
    n_others = np.bincount(stratum[asking], minlength=n_strata) - n_held

    def rate(strata: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        return np.bincount(strata, expit(2 * (inputs @ _PRIOR - 1)), n_strata)

    found = rate(stratum[small[others]], design[np.searchsorted(rows, others)]) / np.maximum(n_others, 1)
    if_partner = (rate(of_trial[has_partner], trials[has_partner]) + 0.7 * 2) / (n_held + 2)
    if_none = rate(of_trial[~has_partner], trials[~has_partner]) / (n_held + 2)
    share = share_with_partner(found, if_partner, if_none).clip(0.02, 0.9)

    design[:, -1], trials[:, -1] = logit(share)[stratum[small[rows]]], logit(share)[of_trial]
    stands_for = n_others / np.maximum(n_held, 1)
    weights = stands_for[of_trial] * np.where(has_partner, share[of_trial], 1 - share[of_trial])
    trials = np.column_stack([trials, features[trial_rows]])
    extra = np.zeros(features.shape[1])
    scale = 2 * len(holdout.hidden) / max(n_others.sum(), 1)
    fitted = fit_from_prior(
        trials, right, weights * scale, np.append(_PRIOR, extra), np.append(_FIRMNESS, extra + _FEATURE_FIRMNESS)
    )
    probability = expit(design @ fitted[: len(_PRIOR)] + linear(features[rows], fitted[len(_PRIOR) :]))
    probability = np.where(choices[rows] == 2, probability, probability.clip(max=0.49))

    if len(holdout.hidden):
        asserted = expit(trials @ fitted) >= threshold
        hits = weights[asserted & right].sum()
        precision, recall = hits / max(weights[asserted].sum(), 1e-9), hits / max(share @ n_others, 1e-9)
    else:
        sure = probability[probability >= threshold]
        precision, recall = sure.sum() / max(len(sure), 1), sure.sum() / max(share @ n_others, probability.sum(), 1e-9)
    estimate = {
        "precision": float(precision),
        "recall": float(recall),
        "held_out": len(holdout.hidden),
        "share_with_partner": float(share @ n_others / max(n_others.sum(), 1)),
    }
    return Verdict(rows, probability.astype(np.float32), margins[rows].astype(np.float32), estimate)


def linear(features: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """`features @ weights` without widening all the features at once."""
    return np.einsum("ij,j->i", features, weights.astype(np.float32), dtype=np.float32)

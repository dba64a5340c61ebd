"""The default classifier: trained on the shipped examples, then further on what is known of the wiki at hand."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import numpy as np
from scipy.special import expit

from kgbuild.core.languages import base_language
from kgbuild.core.verdicts import INSTANCE_OF, NONE, SUBCLASS_OF
from kgbuild.core.wiki import Wiki
from kgbuild.core.workers import Workers
from kgbuild.isa import crosses
from kgbuild.isa.evidence import Evidence, gather
from kgbuild.isa.examples import Examples, Labelled, shipped
from kgbuild.isa.nouns import SORTS
from kgbuild.isa.reasons import explain
from kgbuild.isa.weights import Sample, Weights
from kgbuild.text.grammar import grammar_of

ACCEPT = 0.5
VALIDATED_WEIGHT = 0.3  # of a label carried over from another language, against 1 for the user's
Models = tuple[Weights, Weights]  # whether an edge is is-a, and whether its child is a kind


def _trained(
    models: Models, lessons: Iterable[tuple[dict[str, Evidence], Labelled, float]], *freedoms: dict[str, float]
) -> Models:
    isa, child_is_kind = [], []
    for evidence, labelled, weight in lessons:
        for kind, (edges, relation) in labelled.items():
            isa.append(Sample(evidence[kind], edges, relation != NONE, weight))
            telling = (relation != NONE) & ~_under_metaclass(evidence[kind], edges)
            child_is_kind.append(Sample(evidence[kind], edges[telling], relation[telling] == SUBCLASS_OF, weight))
    return models[0].trained(isa, freedoms[0]), models[1].trained(child_is_kind, freedoms[1])


def _under_metaclass(evidence: Evidence, edges: np.ndarray) -> np.ndarray:
    """What is under "Music genres" is an instance of it, kind or not."""
    return (evidence.at("parent.sort", edges) == SORTS.index("metaclass")) & (
        evidence.at("child.sort", edges) != SORTS.index("metaclass")
    )


@cache
def _shipped_models(language: str) -> Models:
    examples = shipped(language)
    start = Weights.given({"kind": {(0,): 0.0}}), Weights.given(crosses.CHILD_IS_KIND_PRIORS)
    lesson = gather(examples.wiki, Workers()), examples.labelled, 1.0
    isa, child_is_kind = _trained(start, [lesson], crosses.GENERAL, crosses.CHILD_IS_KIND)
    return isa.plus(Weights.given(crosses.NEIGHBOUR_PRIORS)), child_is_kind


class DefaultModel:
    def __init__(self, wiki: Wiki, strays: Examples, workers: Workers) -> None:
        self._evidence = gather(wiki, workers)
        self._strays = gather(strays.wiki, workers), strays.labelled, 1.0
        if grammar_of(wiki.language):
            self._start = _shipped_models(base_language(wiki.language))
            general = {cross: 0.7 * freedom for cross, freedom in crosses.GENERAL.items()}
            self._freedoms = general | crosses.NEIGHBOURS | crosses.WORDS, crosses.CHILD_IS_KIND
        else:
            self._start = Weights.given(crosses.PLAIN_PRIORS), Weights.given(crosses.CHILD_IS_KIND_PRIORS)
            self._freedoms = crosses.PLAIN, crosses.PLAIN_CHILD_IS_KIND

    def predict(self, labelled: Labelled, validated: Labelled) -> dict[str, tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """By kind of child, each edge's score, relation and reason."""
        lessons = [(self._evidence, labelled, 1.0), (self._evidence, validated, VALIDATED_WEIGHT), self._strays]
        isa, child_is_kind = _trained(self._start, lessons, *self._freedoms)
        found = {}
        for kind, evidence in self._evidence.items():
            score = expit(isa.logits(evidence))
            accepted = score > ACCEPT
            relation = np.where(accepted, np.int8(INSTANCE_OF), np.int8(NONE))
            edges = np.flatnonzero(accepted)
            edges = edges[~_under_metaclass(evidence, edges)]
            # A page is a kind under all its parents or under none.
            votes = np.bincount(evidence.children[edges], child_is_kind.logits(evidence, edges))
            relation[edges[votes[evidence.children[edges]] > 0]] = SUBCLASS_OF
            found[kind] = score, relation, explain(evidence, accepted)
        return found

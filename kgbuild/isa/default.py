"""The default classifier: trained on the shipped examples, then further on what is known of the wiki at hand."""

from __future__ import annotations

from functools import cache

import numpy as np
from scipy.special import expit

from kgbuild.core.languages import base_language
from kgbuild.core.verdicts import INSTANCE_OF, NONE, SUBCLASS_OF
from kgbuild.core.wiki import CATEGORY, Wiki
from kgbuild.core.workers import Workers
from kgbuild.isa import crosses
from kgbuild.isa.evidence import Evidence, gather
from kgbuild.isa.examples import Examples, Labelled, shipped
from kgbuild.isa.nouns import SORTS
from kgbuild.isa.reasons import explain
from kgbuild.isa.weights import Sample, Weights
from kgbuild.text.grammar import grammar_of

# Above even odds, since a wrong statement costs more than a missing one; more so with no grammar to go by.
ACCEPT, ACCEPT_PLAIN = 0.6, 0.75
KIND_MARGIN = 0.4  # in log-odds: in doubt, instanceOf is the safer claim, since nothing inherits through it
FEWEST = 10  # labels for and against, below which they teach only about their own words
Lesson = tuple[dict[str, Evidence], Labelled]


def _isa_samples(lessons: list[Lesson]) -> list[Sample]:
    return [
        Sample(evidence[kind], edges, relation != NONE)
        for evidence, labelled in lessons
        for kind, (edges, relation) in labelled.items()
    ]


def _child_is_kind_samples(lessons: list[Lesson]) -> list[Sample]:
    samples = []
    for evidence, labelled in lessons:
        for kind, (edges, relation) in labelled.items():
            telling = (relation != NONE) & ~_under_metaclass(evidence[kind], edges)
            samples.append(Sample(evidence[kind], edges[telling], relation[telling] == SUBCLASS_OF))
    return samples


def _adapted(start: Weights, samples: list[Sample], general: dict[str, float], words: dict[str, float]) -> Weights:
    """Train further. Labels that are all one way, or mostly corrections, are no fair sample of the wiki's edges:
    they would turn the general weights upside down, so they move only the weights of their own words.
    """
    truth = np.concatenate([each.truth for each in samples])
    logits = np.concatenate([start.logits(each.evidence, each.edges) for each in samples])
    corrections = np.where(truth, logits < 0, logits > 0).sum()
    fair = min(truth.sum(), (~truth).sum()) >= FEWEST and corrections < 0.45 * len(truth)
    return start.trained(samples, general | words if fair else words)


def _under_metaclass(evidence: Evidence, edges: np.ndarray) -> np.ndarray:
    """What is under "Music genres" is an instance of it, kind or not."""
    return (evidence.at("parent.sort", edges) == SORTS.index("metaclass")) & (
        evidence.at("child.sort", edges) != SORTS.index("metaclass")
    )


@cache
def _start(language: str) -> tuple[Weights, Weights]:
    """Whether an edge is is-a, and whether its child is a kind, before anything is known of the wiki."""
    isa, child_is_kind = Weights.given({"kind": {(0,): 0.0}}), Weights.given(crosses.CHILD_IS_KIND_PRIORS)
    if not grammar_of(language):
        return isa, child_is_kind
    examples = shipped(language)
    lessons = [(gather(examples.wiki, Workers()), examples.labelled)]
    return (
        isa.trained(_isa_samples(lessons), crosses.GENERAL).plus(Weights.given(crosses.NEIGHBOUR_PRIORS)),
        child_is_kind.trained(_child_is_kind_samples(lessons), crosses.CHILD_IS_KIND),
    )


class DefaultModel:
    def __init__(self, wiki: Wiki, strays: Examples, workers: Workers) -> None:
        self._language = base_language(wiki.language)
        self._evidence = gather(wiki, workers)
        self._strays = gather(strays.wiki, workers), strays.labelled

    def predict(self, labelled: Labelled, validated: Labelled) -> dict[str, tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """By kind of child, each edge's score, relation and reason."""
        own, carried = [(self._evidence, labelled), self._strays], [(self._evidence, validated)]
        isa, child_is_kind = _start(self._language)
        has_grammar = grammar_of(self._language) is not None
        general, words = crosses.ADAPTING if has_grammar else (crosses.PLAIN, crosses.PLAIN_WORDS)
        isa = _adapted(isa, _isa_samples(own), general, words)
        isa = isa.trained(_isa_samples(carried), crosses.CARRIED if has_grammar else crosses.PLAIN_CARRIED)
        general = crosses.CHILD_IS_KIND if has_grammar else crosses.PLAIN_CHILD_IS_KIND
        child_is_kind = _adapted(
            child_is_kind, _child_is_kind_samples(own + carried), general, crosses.CHILD_IS_KIND_WORDS
        )
        scores = {kind: expit(isa.logits(evidence)) for kind, evidence in self._evidence.items()}
        accepted = {kind: score > (ACCEPT if has_grammar else ACCEPT_PLAIN) for kind, score in scores.items()}
        found = {}
        for kind, evidence in self._evidence.items():
            relation = np.where(accepted[kind], np.int8(INSTANCE_OF), np.int8(NONE))
            edges = np.flatnonzero(accepted[kind])
            edges = edges[~_under_metaclass(evidence, edges)]
            children = evidence.children[edges]
            # A page is a kind under all its parents or under none.
            is_kind = np.bincount(children, child_is_kind.logits(evidence, edges) - KIND_MARGIN)[children] > 0
            if kind == CATEGORY:
                is_kind |= self._full_of_members(accepted)[children]
            relation[edges[is_kind]] = SUBCLASS_OF
            found[kind] = scores[kind], relation, explain(evidence, accepted[kind])
        return found

    def _full_of_members(self, accepted: dict[str, np.ndarray]) -> np.ndarray:
        """The categories most of whose members are accepted as theirs, which makes them kinds whatever their names."""
        size = len(self._evidence[CATEGORY].signs["parent.form"])
        members = sum(np.bincount(each.parents, minlength=size) for each in self._evidence.values())
        own = sum(np.bincount(each.parents[accepted[kind]], minlength=size) for kind, each in self._evidence.items())
        return np.asarray((own >= 3) & (2 * own > members))

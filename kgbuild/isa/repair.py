"""From verdicts on single edges to a class hierarchy that a reasoner accepts."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pyarrow as pa

from kgbuild.core.verdicts import INSTANCE_OF, NONE, SUBCLASS_OF, Hierarchy, Verdicts
from kgbuild.core.wiki import ARTICLE, CATEGORY, Wiki
from kgbuild.core.workers import Workers
from kgbuild.isa.claims import Claims
from kgbuild.isa.containers import find_containers, splice
from kgbuild.isa.cycles import cycle_cuts
from kgbuild.isa.examples import KINDS
from kgbuild.isa.names import Names, analyse
from kgbuild.isa.nouns import SORTS
from kgbuild.isa.reasons import Reason
from kgbuild.isa.settings import IsaSettings
from kgbuild.isa.upper import bits, clash, inherit, member_cuts, named_upper, united, upper_ontology

__all__ = ["clash", "repair", "upper_kinds"]
_CAUSES = {Reason.CYCLE: "cycle", Reason.DISJOINT: "disjoint"}
_CUTS = pa.schema({"kind": pa.string(), "child": pa.int32(), "parent": pa.int32(), "cause": pa.string()})


class _Ledger:
    """The edges still standing, and why each of the others fell."""

    def __init__(self, wiki: Wiki, verdicts: dict[str, Verdicts]) -> None:
        self.claims = {kind: Claims.accepted(wiki.edges(kind), verdicts[kind]) for kind in KINDS}
        self.verdicts = {
            kind: replace(given, relation=given.relation.copy(), reason=given.reason.copy())
            for kind, given in verdicts.items()
        }
        self.cuts = [_CUTS.empty_table()]

    def reject(self, kind: str, read: np.ndarray, why: Reason) -> None:
        verdicts = self.verdicts[kind]
        if why.value not in verdicts.reasons:
            verdicts = self.verdicts[kind] = replace(verdicts, reasons=(*verdicts.reasons, why.value))
        verdicts.relation[read], verdicts.reason[read] = NONE, verdicts.reasons.index(why.value)

    def drop(self, kind: str, which: np.ndarray, why: Reason) -> None:
        fallen = self.claims[kind].where(which)
        self.claims[kind] = self.claims[kind].where(~which)
        self.reject(kind, fallen.read[fallen.read >= 0], why)
        if why in _CAUSES:
            count = len(fallen.edges)
            columns = [[kind] * count, fallen.edges.sources(), fallen.edges.targets, [_CAUSES[why]] * count]
            self.cuts.append(pa.table(columns, schema=_CUTS))


def repair(wiki: Wiki, verdicts: dict[str, Verdicts], settings: IsaSettings) -> Hierarchy:
    """Skip containers and cut cycles; outside the paper's preset, also mind individuals and disjointness."""
    ledger = _Ledger(wiki, verdicts)
    n_containers = _skip_containers(wiki, ledger)
    upper = {kind: np.full(len(wiki.pages(kind)), -1, dtype=np.int8) for kind in KINDS}
    if settings.paper:
        _cut_cycles(ledger)
    else:
        titles = pa.table({"title": wiki.categories["title"], "text": pa.repeat("", len(wiki.categories))})
        names = analyse(titles, wiki.language, Workers())
        _empty_individuals(ledger, names)
        _cut_cycles(ledger)
        upper[CATEGORY] = _part_disjoint(ledger, np.where(_classes(ledger.claims)[CATEGORY], named_upper(names), -1))

    is_class = _classes(ledger.claims)
    is_class[CATEGORY] |= upper[CATEGORY] >= 0
    cuts = pa.concat_tables(ledger.cuts)
    spliced = pa.concat_tables(_spliced_rows(kind, ledger.claims[kind]) for kind in KINDS)
    figures = {
        "classes": sum(int(mask.sum()) for mask in is_class.values()),
        "attached": int((upper[CATEGORY] >= 0).sum()),
        "containers": n_containers,
        "spliced": len(spliced),
    } | {f"{cause} cuts": cuts["cause"].to_pylist().count(cause) for cause in _CAUSES.values()}
    return Hierarchy(ledger.verdicts, is_class, upper, upper_ontology().terms, spliced, cuts, figures)


def upper_kinds(wiki: Wiki, hierarchy: Hierarchy) -> dict[str, np.ndarray]:
    """For each page, a mask of the upper classes that it falls under, as an instance or as a subclass."""
    claims = {}
    for kind in KINDS:
        rows = hierarchy.spliced.filter(pa.array(np.asarray(hierarchy.spliced["kind"]) == kind))
        skipping = (rows[column].to_numpy() for column in ("child", "parent", "relation", "score"))
        claims[kind] = Claims.accepted(wiki.edges(kind), hierarchy.verdicts[kind]).joined(*skipping)
    above, own = claims[CATEGORY], bits(hierarchy.upper[CATEGORY])
    _, handed, _ = inherit(above.edges, above.strength, above.relation == SUBCLASS_OF, own, np.zeros(len(own), bool))
    return {ARTICLE: united(claims[ARTICLE].edges, handed), CATEGORY: handed | united(above.edges, handed)}


def _skip_containers(wiki: Wiki, ledger: _Ledger) -> int:
    is_container = find_containers(wiki, ledger.claims)
    skipping = splice(wiki, ledger.claims, is_container)
    for kind in KINDS:
        edges = ledger.claims[kind].edges
        touching = is_container[edges.targets] | (is_container[edges.sources()] if kind == CATEGORY else False)
        ledger.drop(kind, touching, Reason.CONTAINER)
        ledger.claims[kind] = ledger.claims[kind].joined(*skipping[kind])
    return int(is_container.sum())


def _empty_individuals(ledger: _Ledger, names: Names) -> None:
    """Microsoft is an instance of Software companies, so nothing is a Microsoft."""
    above = ledger.claims[CATEGORY]
    children, under_metaclass = above.edges.sources(), names["sort"][above.edges.targets] == SORTS.index("metaclass")
    individual = np.zeros(above.edges.n_sources, dtype=bool)
    individual[children[(above.relation == INSTANCE_OF) & ~under_metaclass]] = True
    individual[children[above.relation == SUBCLASS_OF]] = False
    for kind in KINDS:
        claims = ledger.claims[kind]
        ledger.drop(kind, individual[claims.edges.targets] & ~claims.labelled, Reason.INDIVIDUAL)


def _cut_cycles(ledger: _Ledger) -> None:
    claims = ledger.claims[CATEGORY]
    ledger.drop(CATEGORY, cycle_cuts(claims.edges, claims.strength), Reason.CYCLE)


def _part_disjoint(ledger: _Ledger, named: np.ndarray) -> np.ndarray:
    """Cut what clashes, and return the upper class of each category that does not inherit it anyway."""
    above, members = ledger.claims[CATEGORY], ledger.claims[ARTICLE]
    sealed, labelled = np.zeros(len(named), dtype=bool), above.edges.where(above.labelled)
    while True:
        own = np.where(sealed, 0, bits(named))
        cut, handed, received = inherit(above.edges, above.strength, above.relation == SUBCLASS_OF, own, sealed)
        cuts = {CATEGORY: cut, ARTICLE: member_cuts(members.edges, members.strength, handed)}
        # Where a label would be cut, the word lists are wrong: keep its parent out of the upper ontology instead.
        overruled = [each.edges.targets[cuts[kind] & each.labelled] for kind, each in ledger.claims.items()]
        pending = np.concatenate(overruled).tolist()
        if not pending:
            break
        for category in pending:
            if not sealed[category]:
                sealed[category] = True
                pending += labelled[category].tolist()
    for kind in KINDS:
        ledger.drop(kind, cuts[kind], Reason.DISJOINT)
    return np.where(own & ~received != 0, named, -1).astype(np.int8)


def _classes(claims: dict[str, Claims]) -> dict[str, np.ndarray]:
    is_class = {kind: each.edges.where(each.relation == SUBCLASS_OF).degrees() > 0 for kind, each in claims.items()}
    for each in claims.values():
        is_class[CATEGORY][each.edges.targets] = True
    return is_class


def _spliced_rows(kind: str, claims: Claims) -> pa.Table:
    new = claims.where(claims.read < 0)
    kinds = pa.repeat(kind, len(new.edges))
    return pa.table(
        {
            "kind": kinds,
            "child": new.edges.sources(),
            "parent": new.edges.targets,
            "relation": new.relation,
            "score": new.score,
        }
    )

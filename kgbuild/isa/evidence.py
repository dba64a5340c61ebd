"""The signs for and against is-a on every edge of a wiki, each a small whole number."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa

from kgbuild.core.adjacency import Adjacency
from kgbuild.core.wiki import ARTICLE, CATEGORY, Wiki
from kgbuild.core.workers import Workers, spans
from kgbuild.isa import context
from kgbuild.isa.names import Lead, Names, analyse
from kgbuild.isa.nouns import FAMILY_OF_SORT, SORTS
from kgbuild.isa.signs import Fit, Heads, Mention, Said

CHUNK = 1 << 18


@dataclass(frozen=True)
class Evidence:
    """Signs by name, for one kind of child: "child.form" is kept by child, "parent.form" by parent, "fit" by edge."""

    children: np.ndarray
    parents: np.ndarray
    signs: dict[str, np.ndarray]

    def __len__(self) -> int:
        return len(self.children)

    def at(self, sign: str, edges: np.ndarray | slice = slice(None)) -> np.ndarray:
        values = self.signs[sign]
        if sign.startswith("child."):
            return values[self.children[edges]]
        return values[self.parents[edges] if sign.startswith("parent.") else edges]


def gather(wiki: Wiki, workers: Workers) -> dict[str, Evidence]:
    """The evidence on a wiki's memberships and category edges."""
    leads, has_namesake = context.category_leads(wiki)
    categories = analyse(pa.table({"title": wiki.categories["title"], "text": leads}), wiki.language, workers)
    context.settle_capitals(categories, wiki.categories["title"])
    context.settle_names(categories, wiki.parents)
    names = {ARTICLE: analyse(wiki.articles, wiki.language, workers), CATEGORY: categories}
    as_parents = categories.numbers | context.inherited_sorts(categories, wiki.parents)
    texts = {name: categories.texts[name].to_numpy() for name in categories.texts.column_names}

    found = {}
    for kind, children in names.items():
        edges = wiki.edges(kind)
        signs = {f"child.{name}": values for name, values in _page_signs(children.numbers).items()}
        signs |= {f"parent.{name}": values for name, values in _page_signs(as_parents).items()}
        signs |= _edge_signs(edges, children, as_parents, texts)
        signs["kind"] = np.broadcast_to(np.uint8(kind == CATEGORY), len(edges))
        signs["parent.namesake"] = has_namesake
        found[kind] = Evidence(edges.sources(), edges.targets, signs)

    defined = context.times_defined(categories, names[ARTICLE])
    topical = context.topical([(each.parents, each.signs["mention"]) for each in found.values()], len(leads))
    for kind, each in found.items():
        each.signs["parent.defined"], each.signs["parent.topical"] = defined, topical
        each.signs["child.topical"] = topical if kind == CATEGORY else np.zeros(len(wiki.articles), np.uint8)
        each.signs["direct"] = direct = context.direct(each.at)
        each.signs["purity"] = context.purity(each.parents, direct, len(leads))
        each.signs.update(context.company(each.children, each.at("parent.standing"), each.at("parent.family")))
        each.signs["child.subpage"] = context.subpages(wiki.pages(kind)["title"])
        each.signs["series"] = context.series(each.parents, each.at("child.head"))
    return found


def _page_signs(numbers: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    kept = {name: values for name, values in numbers.items() if name not in ("sorts", "said_sorts", "other_head")}
    return kept | {
        "family": FAMILY_OF_SORT[numbers["sort"]],
        "standing": context.STANDING[numbers["form"]],
        "size": np.minimum(numbers["size"], 5),
    }


def _edge_signs(
    edges: Adjacency, children: Names, parents: dict[str, np.ndarray], parent_texts: dict[str, np.ndarray]
) -> dict[str, np.ndarray]:
    signs = {name: np.zeros(len(edges), np.uint8) for name in ("heads", "mention", "fit", "said", "opening")}
    sources = edges.sources()
    for start, stop in spans(len(edges), CHUNK):
        below, above = sources[start:stop], edges.targets[start:stop]
        child = {name: values[below] for name, values in children.numbers.items()}
        parent = {name: values[above] for name, values in parents.items()}
        texts = children.texts.slice(below[0], below[-1] + 1 - below[0])
        name, head, said = (texts[column].to_numpy()[below - below[0]] for column in ("name", "head", "said"))
        parent_name, parent_head, parent_first = (parent_texts[column][above] for column in ("name", "head", "first"))

        same_head = _share_a_head(child, parent)
        # "Songs about rivers" ends with "rivers", but its head is elsewhere.
        ends = _each(str.endswith, name, parent_name) & (same_head | _each(str.endswith, name, head))
        heads = _first_of(
            {
                Heads.SAME_NAME: child["name"] == parent["name"],
                Heads.ENDS_WITH_PARENT: ends,
                Heads.SAME: same_head,
                Heads.SAME_ENDING: child["last"] == parent["last"],
            }
        )
        apart = heads < Heads.SAME
        mention = _first_of(
            {
                Mention.WHOLE_PARENT: (heads < Heads.ENDS_WITH_PARENT) & _each(str.__contains__, name, parent_name),
                Mention.PARENT_HEAD: apart & _each(str.__contains__, name, parent_head),
                Mention.WHOLE_CHILD: apart & _each(str.__contains__, parent_name, name),
                Mention.CHILD_HEAD: apart & _each(str.__contains__, parent_name, head),
            }
        )
        said_fit = _fit(child["said_sort"], child["said_sorts"], parent)
        saying = _first_of(
            {
                Said.GUIDE: child["lead"] == Lead.GUIDE,
                Said.NOTHING: child["lead"] == Lead.SILENT,
                Said.UNDEFINED: child["lead"] == Lead.UNDEFINED,
                Said.PARENT_NAME: _each(str.endswith, said, parent_name),
                Said.PARENT_HEAD: (child["said_head"] == parent["head"]) | (child["said_head"] == parent["other_head"]),
                Said.MENTIONS: _each(str.__contains__, said, parent_head),
                Said.COVERED: said_fit == Fit.COVERED,
                Said.SAME_SORT: np.isin(said_fit, (Fit.SAME_SORT, Fit.MAY_BE_SAME)),
                Said.OTHER_SORT: np.isin(said_fit, (Fit.SAME_FAMILY, Fit.CLASH)),
            },
            Said.UNCLEAR,
        )
        opening = (child["first"] == parent["first"]) + 2 * _each(str.__contains__, said, parent_first)
        values = heads, mention, _fit(child["sort"], child["sorts"], parent), saying, opening
        for column, value in zip(signs.values(), values, strict=True):
            column[start:stop] = value
    return signs


def _share_a_head(child: dict[str, np.ndarray], parent: dict[str, np.ndarray]) -> np.ndarray:
    heads = ("head", "other_head")
    return np.any([child[one] == parent[other] for one in heads for other in heads], axis=0)


def _fit(sort: np.ndarray, sorts: np.ndarray, parent: dict[str, np.ndarray]) -> np.ndarray:
    overlap = sorts & parent["sorts"] > 1  # the lowest bit is "unknown"
    vague = SORTS.index("system")
    return _first_of(
        {
            Fit.CHILD_UNKNOWN: sort == 0,
            Fit.PARENT_UNKNOWN: parent["sort"] == 0,
            Fit.COVERED: overlap & parent["wide"],
            Fit.SAME_SORT: (sort == parent["sort"]) & (sort != vague),
            Fit.MAY_BE_SAME: overlap,
            Fit.SAME_FAMILY: FAMILY_OF_SORT[sort] == FAMILY_OF_SORT[parent["sort"]],
        },
        Fit.CLASH,
    )


def _each(test: Callable[[str, str], bool], left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.fromiter(map(test, left, right), dtype=bool, count=len(left))


def _first_of(cases: dict[IntEnum, np.ndarray], otherwise: int = 0) -> np.ndarray:
    return np.select(list(cases.values()), [np.uint8(value) for value in cases], np.uint8(otherwise))

"""A wiki or an RDF graph, in the one form that the matcher reads."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kgbuild.core.adjacency import Adjacency
from kgbuild.core.columns import Column
from kgbuild.core.graph import EntityGraph
from kgbuild.core.wiki import ARTICLE, Role, Wiki
from kgbuild.match.neighbours import Neighbours

MAX_RELATIONS = 1024  # the rarest beyond these count as one
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_SUBJECT = "http://purl.org/dc/terms/subject"


@dataclass(frozen=True)
class Side:
    language: str
    labels: Column
    aliases: pa.Table  # entity, label
    role: np.ndarray  # int8 of Role; an entity matches only one of its own role
    neighbours: Neighbours
    categories: Adjacency
    types: Adjacency
    values: pa.Table  # entity, value: literals, or the lead of each article

    def __len__(self) -> int:
        return len(self.labels)

    def matchable(self) -> np.ndarray:
        return self.role <= Role.LIST


def side_of(source: Wiki | EntityGraph) -> Side:
    return _wiki_side(source) if isinstance(source, Wiki) else _graph_side(source)


def labels_of(source: Wiki | EntityGraph) -> Column:
    return source.articles["title"] if isinstance(source, Wiki) else source.entities["label"]


def _redirects(wiki: Wiki) -> pa.Table:
    """The other names of articles, as entity and label."""
    rows = wiki.redirects.filter(pc.equal(wiki.redirects["kind"], ARTICLE))
    return pa.table({"entity": rows["page"], "label": rows["title"]})


def _wiki_side(wiki: Wiki) -> Side:
    count, members = len(wiki.articles), wiki.memberships
    shown = wiki.categories["role"].to_numpy() != Role.HIDDEN
    return Side(
        wiki.language,
        labels_of(wiki),
        _redirects(wiki),
        wiki.articles["role"].to_numpy(),
        Neighbours.of(wiki.links.sources(), np.zeros(len(wiki.links), np.int16), wiki.links.targets, count, 1),
        members.where(shown[members.targets]),
        Adjacency.from_pairs([], [], count, members.n_targets),
        pa.table({"entity": np.arange(count, dtype=np.int32), "value": wiki.articles["text"]}),
    )


def _graph_side(graph: EntityGraph) -> Side:
    count, literals = len(graph.entities), graph.literals
    subjects, relations, objects = graph.triples.T
    is_type, is_subject = (np.array([iri == wanted for iri in graph.relations], bool) for wanted in (_TYPE, _SUBJECT))
    typed, filed = is_type[literals["relation"].to_numpy()], is_subject[relations]
    classes = literals["value"].filter(typed).combine_chunks().dictionary_encode()
    uses = np.bincount(relations, minlength=len(graph.relations))
    rank = np.argsort(np.argsort(-uses, kind="stable")).clip(max=MAX_RELATIONS - 1).astype(np.int16)
    return Side(
        graph.language,
        labels_of(graph),
        graph.aliases,
        np.zeros(count, dtype=np.int8),
        Neighbours.of(subjects, rank[relations], objects, count, int(rank.max(initial=0)) + 1),
        Adjacency.from_pairs(subjects[filed], objects[filed], count, count),
        Adjacency.from_pairs(literals["entity"].to_numpy()[typed], classes.indices, count, len(classes.dictionary)),
        literals.filter(~typed).select(["entity", "value"]),
    )

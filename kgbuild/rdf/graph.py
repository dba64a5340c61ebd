"""A build as other libraries' graphs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn

import rdflib
from oxrdflib import OxigraphStore
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID

from kgbuild.core.build import STORE, Build
from kgbuild.core.errors import KgbuildError
from kgbuild.rdf.store import open_store
from kgbuild.rdf.vocabulary import prefixes

if TYPE_CHECKING:
    import networkx as nx


class _ReadOnlyStore(OxigraphStore):
    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise KgbuildError("a build's graph is read-only; change a copy, made with rdflib.Graph() + graph")

    add = addN = remove = update = add_graph = remove_graph = destroy = _refuse

    def __len__(self, context: rdflib.Graph | None = None) -> int:
        # There is one graph, so nothing needs oxrdflib's DISTINCT, which holds every triple in memory.
        return len(self._inner) if context is None or context.identifier == DATASET_DEFAULT_GRAPH_ID else 0


def open_graph(build: Build) -> rdflib.Graph:
    """The graph, read from the build's store as it is needed."""
    # Under any other identifier the graph is silently empty.
    graph = rdflib.Graph(_ReadOnlyStore(store=open_store(build.folder / STORE)), identifier=DATASET_DEFAULT_GRAPH_ID)
    for prefix, iri in prefixes(build.base).items():
        graph.bind(prefix, iri)
    graph.bind("dcterms", prefixes(None)["dct"], override=False)
    return graph


def to_networkx(build: Build) -> nx.MultiDiGraph:
    """Entities, by IRI, and the statements between them, keyed by predicate. It takes about 1 kB an edge.

    Nodes have a label, language, kind, key and is_class; edges have a relation (such as subClassOf) and a score.
    """
    import networkx as nx

    from kgbuild.rdf.edges import hierarchy_edges, mapping_edges
    from kgbuild.rdf.iris import entity_iris

    names = entity_iris(build).to_pylist()
    graph = nx.MultiDiGraph()
    columns = build.table("entities", ["label", "language", "kind", "key", "is_class"])
    graph.add_nodes_from(zip(names, columns.to_pylist(), strict=True))
    for predicate, edges in (hierarchy_edges(build) | mapping_edges(build)).items():
        relation = predicate.partition(":")[2]
        rows = zip(edges.subjects.tolist(), edges.objects.tolist(), edges.scores.tolist(), strict=True)
        graph.add_edges_from(
            (names[s], names[o], relation, {"relation": relation, "score": score}) for s, o, score in rows
        )
    return graph

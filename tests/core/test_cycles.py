import networkx as nx
import numpy as np
import pytest

from kgbuild.core.adjacency import Adjacency
from kgbuild.core.cycles import cycle_edges, without_cycles


@pytest.mark.parametrize("seed", range(10))
def test_what_is_left_is_acyclic_and_every_cut_was_needed(seed):
    parents = Adjacency.from_pairs(*np.random.default_rng(seed).integers(30, size=(2, 60)), 30, 30)
    edges, cut = np.column_stack([parents.sources(), parents.targets]), cycle_edges(parents)
    left = nx.DiGraph(map(tuple, edges[~cut]))
    left.add_nodes_from(range(30))
    assert nx.is_directed_acyclic_graph(left)
    assert all(nx.has_path(left, parent, child) for child, parent in edges[cut])


def test_a_long_ring_loses_one_edge():
    ring = np.arange(20_000)
    assert len(without_cycles(Adjacency.from_pairs(ring, np.roll(ring, 1), len(ring), len(ring)))) == len(ring) - 1

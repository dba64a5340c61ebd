"""Making a hierarchy acyclic where its edges have no scores to choose by."""

from __future__ import annotations

import numpy as np

from kgbuild.core.adjacency import Adjacency


def cycle_edges(parents: Adjacency) -> np.ndarray:
    """A mask of the edges that put a category under its own descendant, in a walk down from the top of each cycle."""
    from scipy.sparse.csgraph import connected_components

    cut = np.zeros(len(parents), dtype=bool)
    if not len(parents):
        return cut
    component = connected_components(parents.matrix(), connection="strong")[1]
    lower = parents.sources()
    inside = component[lower] == component[parents.targets]
    below: dict[int, list[tuple[int, int]]] = {}
    for edge in np.flatnonzero(inside).tolist():
        below.setdefault(int(parents.targets[edge]), []).append((int(lower[edge]), edge))
    has_outer_parent = np.bincount(lower[~inside], minlength=parents.n_sources) > 0
    seen: set[int] = set()
    for top in sorted(below, key=lambda node: (not has_outer_parent[node], node)):
        if top in seen:
            continue
        seen.add(top)
        trail, stack = {top}, [(top, iter(below[top]))]
        while stack:
            child, edge = next(stack[-1][1], (-1, -1))
            if child < 0:
                trail.remove(stack.pop()[0])
            elif child in trail:
                cut[edge] = True
            elif child not in seen:
                seen.add(child)
                trail.add(child)
                stack.append((child, iter(below[child])))
    return cut


def without_cycles(parents: Adjacency) -> Adjacency:
    return parents.where(~cycle_edges(parents))

"""A sheet of paper bent in space, and Isomap, which lays it flat again.

flat  (N, 2)  where each sample truly lies on the sheet: along it, and across it
x     (N, 3)  where it lies in space, which is all that a method is given
z     (N, 2)  its code
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, triu
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.sparse.linalg import eigsh
from scipy.spatial import KDTree

from core.arrays import Floats, Ints
from core.scaling import centered

LENGTH, WIDTH = 14.0, 5.5
GRID = 33, 13  # samples along the sheet and across it
DECODER_NEIGHBORS = 4
ALONG = np.linspace(0, LENGTH, 701)


@dataclass(frozen=True)
class Bend:
    title: str
    heading: Floats  # the direction in which the sheet runs at each of ALONG, in radians

    def place(self, flat: Floats) -> Floats:
        """Where points of the sheet lie in space. Bending changes no distance along it."""
        profile = np.cumsum(np.exp(1j * self.heading)) * ALONG[1]
        at = np.interp(flat[..., 0], ALONG, profile - profile.mean())
        return np.stack([at.real, flat[..., 1] - WIDTH / 2, at.imag], axis=-1)


BENDS = {
    "roll": Bend("Swiss roll", 3 * np.sqrt(ALONG + 1)),
    "s-curve": Bend("S-curve", 0.6 * np.abs(ALONG - LENGTH / 2) - 1.2),
    "flat": Bend("Flat sheet", np.full_like(ALONG, -0.4)),
}


def scatter(seed: int) -> Floats:
    """One random sample near the middle of each cell of a grid, so that the sheet has no holes."""
    cells = np.indices(GRID).reshape(2, -1).T
    within = np.random.default_rng(seed).uniform(0.15, 0.85, cells.shape)
    return np.asarray((cells + within) / GRID * [LENGTH, WIDTH])


def nearest_others(x: Floats, count: int) -> tuple[Floats, Ints]:
    """The distances to each sample's nearest neighbors, and who they are: both (N, count)."""
    distances, others = KDTree(x).query(x, range(2, count + 2))  # the first is the sample itself
    return np.asarray(distances), np.asarray(others, np.int64)


def neighbor_graph(x: Floats, neighbors: int) -> csr_array:
    """The lengths of the links, which run both ways between a sample and its nearest neighbors."""
    lengths, others = nearest_others(x, neighbors)
    own = np.arange(len(x)).repeat(neighbors)
    graph = csr_array((lengths.ravel(), (own, others.ravel())), shape=(len(x), len(x)))
    return graph.maximum(graph.T)


def largest_piece(graph: csr_array) -> Ints:
    """The most samples that can all reach one another along links."""
    piece = connected_components(graph, directed=False)[1]
    return np.flatnonzero(piece == np.bincount(piece).argmax())


def shortest_route(graph: csr_array, start: int, end: int) -> Ints:
    """The samples on the shortest way along links; none if there is no way."""
    toward_end = dijkstra(graph, indices=[end], return_predecessors=True)[1][0]
    route = [start]
    while toward_end[route[-1]] >= 0:
        route.append(int(toward_end[route[-1]]))
    return np.array(route if route[-1] == end else [], dtype=np.int64)


def shortcuts(graph: csr_array, flat: Floats) -> Ints:
    """The links (M, 2) that leave the sheet: along it, their ends are over twice as far apart."""
    links = triu(graph).tocoo()
    ends = np.column_stack([links.row, links.col]).astype(np.int64)
    along_sheet = np.linalg.norm(flat[links.row] - flat[links.col], axis=1)
    return np.asarray(ends[along_sheet > 2 * links.data])


def unroll(graph: csr_array) -> Floats:
    """Isomap: codes whose straight distances match the shortest routes along links.

    Centering squared distances both ways leaves −2 times the codes' dot products.
    """
    products = -0.5 * centered(centered(dijkstra(graph) ** 2).T)
    values, vectors = eigsh(products, 2, which="LA", v0=products[0])
    return np.asarray(vectors * np.sqrt(values))[:, ::-1]


def decode_by_neighbors(z: Floats, x: Floats) -> Floats:
    """A decoder that bends: a sample becomes the mean of the others with the nearest codes."""
    return np.asarray(x[nearest_others(z, DECODER_NEIGHBORS)[1]].mean(axis=1))

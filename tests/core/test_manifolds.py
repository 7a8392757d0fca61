import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import pdist
from sklearn.manifold import Isomap

from core import manifolds
from core.manifolds import BENDS, LENGTH, largest_piece, neighbor_graph, scatter, shortcuts, shortest_route, unroll
from core.pca import encode, principal_components

HAIRPIN = np.array([[0, 0], [1, 0], [2.1, 0], [2.1, 1.3], [0.9, 1.3], [0, 1.4]])
HAIRPIN_FLAT = np.array([[0], [1], [2.1], [3.4], [4.6], [5.5]])


@pytest.mark.parametrize("bend", BENDS.values(), ids=BENDS)
def test_bending_keeps_lengths_along_the_sheet(bend):
    line = bend.place(np.column_stack([np.linspace(0, LENGTH, 300), np.ones(300)]))
    assert np.linalg.norm(np.diff(line, axis=0), axis=1) == approx(LENGTH / 299, rel=1e-3)


def test_a_hairpin_worked_by_hand():
    graph = neighbor_graph(HAIRPIN, 2)
    assert shortcuts(graph, HAIRPIN_FLAT).tolist() == [[0, 5]]
    assert shortest_route(graph, 0, 5).tolist() == [0, 5]
    assert shortest_route(graph, 1, 3).tolist() == [1, 2, 3]


def test_links_that_fall_into_pieces_have_no_route_between_them():
    graph = neighbor_graph(np.array([[0.0], [1], [10], [11], [13]]), 1)
    assert largest_piece(graph).tolist() == [2, 3, 4]
    assert shortest_route(graph, 0, 4).tolist() == []


def test_routes_and_codes_are_those_of_scikit_learn():
    x = BENDS["roll"].place(scatter(0))
    graph, theirs = neighbor_graph(x, 8), Isomap(n_neighbors=8, eigen_solver="dense").fit(x)
    route = shortest_route(graph, 3, 400)
    assert np.linalg.norm(np.diff(x[route], axis=0), axis=1).sum() == approx(theirs.dist_matrix_[3, 400])
    assert np.abs(unroll(graph)) == approx(np.abs(theirs.embedding_))


@pytest.mark.parametrize("bend", BENDS.values(), ids=BENDS)
def test_isomap_recovers_the_distances_on_the_sheet(bend):
    flat = scatter(1)
    assert np.corrcoef(pdist(unroll(neighbor_graph(bend.place(flat), 8))), pdist(flat))[0, 1] > 0.995


def test_with_every_pair_linked_isomap_is_pca():
    x = BENDS["s-curve"].place(scatter(0))[::7]
    pca = principal_components(x)
    assert np.abs(unroll(neighbor_graph(x, len(x) - 1))) == approx(np.abs(encode(x, pca.mean, pca.directions[:2])))


def test_the_neighbor_decoder_leaves_the_sample_itself_out():
    z = np.arange(5.0)[:, None]
    assert manifolds.decode_by_neighbors(z, 4 * z).ravel() == approx([10, 9, 8, 7, 6])

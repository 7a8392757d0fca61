"""A mixture of Gaussians, and the two steps by which expectation–maximization (EM) fits it.

N  samples in D columns: x is (N, D), standardized wherever it is fitted
K  components, each with a weight π, a mean μ and a covariance Σ
r  responsibilities, (K, N): the share of each sample that each component takes
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from core.arrays import Floats, Ints
from core.density import NEGLIGIBLE, blocks
from core.scaling import Scaling

FLOOR = 1e-12  # added to every variance, so that none reaches 0
WIDE = 100  # past this variance the floor rises in step, or rounding would swallow it
AT_HAND = 2**15  # numbers that a processor keeps close by


def offsets_from(means: Floats, x: Floats) -> Iterator[tuple[slice, slice, Floats]]:
    """x_n − μ_k, (k, D, n), for as many components k and samples n at a time as stay at hand."""
    for n in blocks(len(x), AT_HAND // x.shape[1]):
        some = np.ascontiguousarray(x[n].T)
        for k in blocks(len(means), AT_HAND // max(some.size, 1)):
            yield k, n, some - means[k, :, None]


@dataclass(frozen=True)
class Mixture:
    weights: Floats  # (K,)
    means: Floats  # (K, D)
    covariances: Floats  # (K, D, D)

    def __getitem__(self, k: slice | Ints) -> Mixture:
        return Mixture(self.weights[k], self.means[k], self.covariances[k])

    def log_joint(self, at: Floats) -> Floats:
        """log π_k + log Normal(x; μ_k, Σ_k), (K, M)."""
        root = np.linalg.cholesky(self.covariances)  # Σ = root @ rootᵀ
        whiten, squares = np.linalg.inv(root), np.empty((len(root), len(at)))
        for k, n, offsets in offsets_from(self.means, at):
            z = whiten[k] @ offsets
            squares[k, n] = np.einsum("kdm,kdm->km", z, z)
        log_volume = np.log(np.sqrt(2 * np.pi) * root.diagonal(0, 1, 2)).sum(axis=1)
        log_peak = np.log(self.weights) - log_volume
        return np.asarray(log_peak[:, None] - 0.5 * squares)

    def log_density(self, at: Floats) -> Floats:
        return np.asarray(e_step(self, at)[1][0])

    def marginal(self, columns: int) -> Mixture:
        kept = slice(columns)
        return Mixture(self.weights, self.means[:, kept], self.covariances[:, kept, kept])

    def sample(self, count: int, rng: np.random.Generator) -> Floats:
        """Pick a component by its weight, then draw from its Gaussian."""
        k = rng.choice(len(self.weights), count, p=self.weights)
        z = rng.standard_normal((count, self.means.shape[1], 1))
        return np.asarray(self.means[k] + (np.linalg.cholesky(self.covariances)[k] @ z)[:, :, 0])

    def on_grid(self, across: Floats, up: Floats) -> Floats:
        places = np.reshape(np.meshgrid(across, up), (2, -1)).T
        parts = np.exp(np.maximum(self.log_joint(places), 10 * NEGLIGIBLE))
        return np.asarray(parts.sum(axis=0).reshape(len(up), len(across)))

    def in_units(self, scaling: Scaling) -> Mixture:
        """The same density for the columns as they were before scaling."""
        stretch = np.outer(scaling.spread, scaling.spread)
        return Mixture(self.weights, scaling.undo(self.means), self.covariances * stretch)


def joined(mixtures: Sequence[Mixture]) -> Mixture:
    """All their components in one list."""
    fields = zip(*((m.weights, m.means, m.covariances) for m in mixtures), strict=True)
    return Mixture(*map(np.concatenate, fields))


def parts_of(sizes: Sequence[int]) -> list[slice]:
    """Where each of the joined mixtures is.

    >>> parts_of([2, 3])
    [slice(0, 2, None), slice(2, 5, None)]
    """
    return [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]


def e_step(mixture: Mixture, x: Floats, sizes: Sequence[int] = ()) -> tuple[Floats, Floats]:
    """Share out each sample by Bayes' rule. Returns r, and the log p(x) that it divided by.

    Joined mixtures, of these sizes, each share out all of it and each have a row of log p(x).
    """
    log_joint, sizes = mixture.log_joint(x), sizes or [len(mixture.weights)]
    parts = parts_of(sizes)
    # The largest term is taken out of each sum, which could otherwise round to 0.
    largest = np.array([log_joint[part].max(axis=0) for part in parts])
    joint = np.exp(np.maximum(log_joint - largest.repeat(sizes, axis=0), NEGLIGIBLE))
    total = np.array([joint[part].sum(axis=0) for part in parts])
    return joint / total.repeat(sizes, axis=0), largest + np.log(total)


def floor_of(covariances: Floats) -> Floats:
    """What is added to each component's variances, (K,)."""
    return np.asarray(FLOOR * np.maximum(1, covariances.max(axis=(1, 2)) / WIDE))


def m_step(r: Floats, x: Floats) -> Mixture:
    """Give each component the weight, mean and covariance of its shares of the samples."""
    size = r.sum(axis=1)
    share = r / size[:, None]
    means = share @ x
    covariances = np.zeros((len(r), x.shape[1], x.shape[1]))
    for k, n, offsets in offsets_from(means, x):
        covariances[k] += (share[k, None, n] * offsets) @ offsets.transpose(0, 2, 1)
    covariances += floor_of(covariances)[:, None, None] * np.eye(x.shape[1])
    return Mixture(size / len(x), means, covariances)


def fit_gaussian(x: Floats) -> Mixture:
    """One component takes all of every sample: the MLE is the samples' mean and covariance."""
    return m_step(np.ones((1, len(x))), x)


def collapsed(mixture: Mixture) -> list[int]:
    """The components that have, in some direction, hardly any variance but the floor."""
    narrowest = np.linalg.eigvalsh(mixture.covariances)[:, 0]
    return [int(k) for k in np.flatnonzero(narrowest < 1.1 * floor_of(mixture.covariances))]


def redundant_column(x: Floats) -> int | None:
    """The first column that is, but for rounding, a weighted sum of those before it. N > D."""
    unexplained = np.diagonal(np.linalg.qr(x, mode="r")) ** 2 / len(x)
    return next(iter(np.flatnonzero(unexplained < 100 * FLOOR).tolist()), None)

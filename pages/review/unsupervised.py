"""Questions on unsupervised learning."""

import numpy as np
from numpy.random import Generator

from core import bell, kmeans, pca
from core.arrays import Floats
from core.density import Histogram
from pages.clustering import CLUSTERING
from pages.density import DENSITY
from pages.pca import PCA
from pages.review.writing import added, different, drawn, listed, pick, squares
from ui.review.question import Question, Review, Slip


def kmeans_start(rng: Generator, count: int) -> tuple[Floats, Floats, dict[str, object]]:
    """Points, two centroids, and their picture."""
    cells = different(rng, 0, 34, count + 2)
    x, centroids = np.split(np.column_stack([cells % 7 - 3, cells // 7 - 2]), [count])
    start = {"k": 2, "standardize": 0, "start": "hand", "centroids": [f"{a:g},{b:g}" for a, b in centroids]}
    return x, centroids, {**drawn(*x.T), **start}


def kmeans_objective(rng: Generator) -> Question | None:
    x, centroids, picture = kmeans_start(rng, 3)
    distances = kmeans.squared_distances(x, centroids[None])
    labels, nearest = kmeans.assign(distances), distances[0].min(axis=0)
    if not np.ptp(distances, axis=1).all() or not np.ptp(labels):
        return None
    return Question(
        f"The centroids are ({listed(centroids[0])}) and ({listed(centroids[1])}). What is the k-means objective, "
        "a sum over these points?",
        {"x₁": [*x[:, 0]], "x₂": [*x[:, 1]]},
        kmeans.objective(distances, labels)[0],
        f"Each point pays its squared distance to the nearer centroid: {added(nearest)}",
        {**picture, "step": 0},
        "objective",
        Slip(np.sqrt(nearest).sum(), "That adds plain distances. k-means squares them."),
    )


def kmeans_update(rng: Generator) -> Question | None:
    x, centroids, picture = kmeans_start(rng, 4)
    distances = kmeans.squared_distances(x, centroids[None])
    labels = kmeans.assign(distances)
    own, moved = x[labels[0] == 0], kmeans.update(x, labels, centroids[None])[0, 0, 0]
    if abs(distances[0, 0] - distances[0, 1]).min() < 3 or len(own) not in {2, 3} or moved == centroids[0, 0]:
        return None
    return Question(
        f"k-means starts from the centroids ({listed(centroids[0])}) and ({listed(centroids[1])}). "
        "It assigns these points, and updates once. What is x₁ of the first centroid now?",
        {"x₁": [*x[:, 0]], "x₂": [*x[:, 1]]},
        moved,
        f"It moves to the mean of {', '.join(f'({listed(point)})' for point in own)}: "
        f"({added(own[:, 0])}) / {len(own)}",
        {**picture, "step": 1},
        slip=Slip(x[:, 0].mean(), "That is the mean of all the points. Take only this centroid's."),
    )


def explained(rng: Generator) -> Question:
    a, b = different(rng, 1, 6, 2) / 2
    x = np.array([[a, 0], [-a, 0], [0, b], [0, -b]])
    components = pca.principal_components(x)
    return Question(
        "What share of the variance of these points does their first principal component keep?",
        {"x₁": [*x[:, 0]], "x₂": [*x[:, 1]]},
        components.shares[0],
        f"The components are the axes, and the first is the wider, x{'₁' if a > b else '₂'}. "
        f"It keeps {components.variances[0]:g} / ({added(components.variances)})",
        {**drawn(*x.T), "k": 1, "standardize": 0},
        "explained",
        Slip(max(a, b) / (a + b), "That compares distances. A variance squares them."),
    )


def rebuilding(rng: Generator) -> Question | None:
    x, axis = np.column_stack([different(rng, -3, 3, 3), different(rng, -2, 2, 3)]), pick(rng, [0, 1])
    mean, w = x.mean(axis=0), np.eye(2)[[axis]]
    if (mean % 1).any():
        return None
    return Question(
        f"Each point is projected onto the line through their mean that runs along x{'₁₂'[axis]}. "
        "What is the reconstruction error, as a mean squared distance?",
        {"x₁": [*x[:, 0]], "x₂": [*x[:, 1]]},
        pca.reconstruction_error(x, pca.decode(pca.encode(x, mean, w), mean, w)),
        f"The mean is ({listed(mean)}), and each point loses its distance from it in x{'₂₁'[axis]}: "
        f"({squares((x - mean)[:, 1 - axis])}) / 3",
        {"view": "by-hand", **drawn(*x.T), "angle": 90 * axis, "standardize": 0},
        "your-error",
        Slip(x[:, axis].var(), "That is the variance that the line keeps."),
    )


def likeliest_width(rng: Generator) -> Question | None:
    x = np.sort(different(rng, 1, 12, 4))
    mu, sigma = bell.most_likely(x)
    if mu % 1:
        return None
    return Question(
        "You fit a Gaussian to these samples by maximum likelihood. What is its σ?",
        {"x": [*x]},
        sigma,
        f"μ is the mean, {mu:g}, and σ = √(({squares(x - mu)}) / 4)",
        {"view": "by-hand", "data": "drawn", "values": [*x], "mu": mu, "sigma": round(sigma, 4), "reveal": 1},
        slip=Slip(x.std(ddof=1), "That divides by N − 1. The MLE divides by N."),
    )


def log_likelihood(rng: Generator) -> Question:
    mu, offsets = pick(rng, range(3, 8)), np.sort(different(rng, -2, 3, 3))
    total = float(bell.log_likelihood(mu + offsets, mu, 1))
    return Question(
        f"A Gaussian has μ = {mu} and σ = 1, so log p(x) = −(x − μ)² / 2 − 0.919. "
        "What is the log-likelihood of these samples, as a sum?",
        {"x": [*(mu + offsets)]},
        total,
        f"Σ log p(x) = −({squares(offsets)}) / 2 − 3 × 0.919",
        {"view": "by-hand", "data": "drawn", "values": [*(mu + offsets)], "mu": mu, "sigma": 1},
        "log-likelihood",
        Slip(total / 3, "That is the mean. Add the three up."),
    )


def histogram(rng: Generator) -> Question | None:
    x, width = np.sort(different(rng, 0, 9, 5)) + 0.5, pick(rng, [2, 4, 5])
    at, model = pick(rng, [*x]), Histogram(x[:, None], np.zeros(1), np.array([width], dtype=float))
    low = at // width * width
    inside = int(np.sum(x // width * width == low))
    if inside in {1, 5}:
        return None
    return Question(
        f"A histogram of these samples has bins of width {width}, starting at 0. What is its density at x = {at:g}?",
        {"x": [*x]},
        np.exp(model.log_density(np.array([[at]]))[0]),
        f"The bin from {low:g} to {low + width:g} holds {inside} of the samples: {inside} / (5 × {width})",
        {"model": "histogram", "data": "faithful", "columns": "waiting"},
        slip=Slip(inside / 5, "That is the bin's probability. Divide by its width."),
        pictured=False,
    )


REVIEW = Review(
    "review-unsupervised",
    {
        CLUSTERING: [kmeans_objective, kmeans_update],
        PCA: [explained, rebuilding],
        DENSITY: [likeliest_width, log_likelihood, histogram],
    },
)

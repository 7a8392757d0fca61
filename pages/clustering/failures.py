"""Groups that k-means gets wrong, beside a method that gets them right."""

import inspect
from dataclasses import dataclass, replace
from textwrap import dedent

import numpy as np
import pandas as pd

from core import remedies
from core.arrays import Ints, xy
from core.kmeans import scatter
from core.remedies import Draw, Method, k_means, matched
from core.samples import Samples
from core.scaling import standardizer
from pages.clustering.runs import OBJECTIVE
from pages.shared.columns import DATA
from pages.shared.sampling import SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import CLASS_SYMBOLS, CLASSES, MISTAKE, TRUTH, tint
from ui.readouts import Readout, percent
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Slider, steps


@dataclass(frozen=True)
class Case:
    title: str
    slider: str
    draw: Draw
    remedy: Method
    remedy_title: str
    cause: str


CASES = {
    "moons": Case(
        "Moons",
        "Interlock",
        remedies.moons,
        remedies.spectral,
        "follow neighbors (spectral clustering)",
        "The border between two centroids is straight.",
    ),
    "stretched": Case(
        "Stretched",
        "Stretch",
        remedies.stretched,
        remedies.mixture,
        "give each its own shape (Gaussian mixture)",
        "Squared distance favors round clusters.",
    ),
    "unequal": Case(
        "Unequal sizes",
        "Widen",
        remedies.unequal,
        remedies.mixture,
        "give each its own size (Gaussian mixture)",
        "The border lies halfway between two centroids, however wide their groups.",
    ),
    "unscaled": Case(
        "Unscaled columns",
        "Stretch x₁",
        remedies.unscaled,
        remedies.standardized,
        "standardize, then k-means",
        "The column with the larger numbers decides the distances.",
    ),
}
CASE = DATA.but(
    default="moons", options={name: case.title for name, case in CASES.items()}, kind="buttons", carried=False
)
STRENGTH = Slider("strength", lambda s: CASES[s[CASE]].slider, 1, steps(0, 1, 0.2), pace=600)
FIELD = Axis("x₁", -3.9, 3.9), Axis("x₂", -2.1, 2.1)


@dataclass(frozen=True)
class Outcome:
    sample: Samples[np.int64]
    k_means: Ints
    remedy: Ints


@prepare(CASE, SEED, STRENGTH)
def outcome(s: Values) -> Outcome:
    case = CASES[s[CASE]]
    sample = case.draw(s[STRENGTH], s[SEED])
    found = (matched(method(sample.x, int(sample.y.max()) + 1), sample.y) for method in (k_means, case.remedy))
    return Outcome(sample, *found)


def chart(title: str, sample: Samples[np.int64], labels: Ints, note: str) -> Chart:
    drawn = [marks.dots(*xy(sample.x[labels == k]), CLASSES[k], symbol=CLASS_SYMBOLS[k], size=9) for k in range(3)]
    wrong = sample.x[labels != sample.y]
    rings = marks.dots(*xy(wrong), tint(MISTAKE, 0.6), "not with its true group", symbol="circle-open", size=15)
    return Chart(title, *FIELD, [rings, *drawn], note, ratio=1)


def sentence(case: Case, misplaced: float, remedied: float, cheaper: bool) -> str:
    if not misplaced:
        found = "k-means finds the true groups exactly."
    elif misplaced < 0.05:
        found = "k-means finds nearly the true groups."
    elif cheaper:
        found = f"The true groups have a higher objective, so the objective is at fault. {case.cause}"
    else:
        found = "k-means is stuck in a local minimum: the true groups have a lower objective."
    return found + " On this sample the remedy fails; it can get stuck too." * (remedied >= 0.05)


def scene(s: Values) -> Scene:
    case, found = CASES[s[CASE]], outcome(s)
    sample = found.sample
    misplaced, remedied = (float(np.mean(labels != sample.y)) for labels in (found.k_means, found.remedy))
    objective, truth = scatter(sample.x, found.k_means), scatter(sample.x, sample.y)
    note = f"N = {len(sample)} points. Both methods are told K = {sample.y.max() + 1}."
    units = f"x₁ is multiplied by {remedies.magnification(s[STRENGTH]):.3g}." * (s[CASE] == "unscaled")
    remedy_sees = replace(sample, x=standardizer(sample.x)(sample.x)) if units else sample
    return Scene(
        [
            [chart("k-means", sample, found.k_means, f"{note} {units}")],
            [chart(f"Remedy: {case.remedy_title}", remedy_sees, found.remedy, "In standard deviations." * bool(units))],
        ],
        sentence(case, misplaced, remedied, objective < truth),
        [
            Readout("objective", "k-means", objective, None, OBJECTIVE),
            Readout("true-objective", "the true groups", truth, TRUTH, OBJECTIVE),
        ],
        [
            Readout("misplaced", "misplaced by k-means", misplaced, MISTAKE, style=percent),
            Readout("remedy-misplaced", "by the remedy", remedied, style=percent),
        ],
    )


def code(s: Values) -> Script:
    sample, remedy = outcome(s).sample, CASES[s[CASE]].remedy
    methods = "\n".join(inspect.getsource(method) for method in (k_means, remedy))
    body = methods.replace("x: Floats, k: int) -> Ints", "x, k)") + dedent(f"""
        for name, method in [("misplaced", k_means), ("remedy-misplaced", {remedy.__name__})]:
            together = contingency_matrix(method(x, groups.max() + 1), groups)
            print(name, 1 - together[linear_sum_assignment(-together)].sum() / len(x))
    """)
    imports = """
        from scipy.optimize import linear_sum_assignment
        from sklearn.cluster import KMeans, SpectralClustering
        from sklearn.metrics.cluster import contingency_matrix
        from sklearn.mixture import GaussianMixture
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
    """
    return script(imports, body, x=sample.x, groups=sample.y)


def points_file(s: Values) -> pd.DataFrame:
    sample = outcome(s).sample
    return pd.DataFrame({"x1": sample.x[:, 0], "x2": sample.x[:, 1], "true group": sample.y + 1})


def clusters_file(s: Values) -> pd.DataFrame:
    return points_file(s).assign(**{"k-means": outcome(s).k_means + 1, "remedy": outcome(s).remedy + 1})


VIEW = View(
    "failures",
    "Where it fails",
    [CASE, SEED.but(carried=False), STRENGTH],
    scene,
    code,
    [k_means, remedies.spectral, remedies.mixture, remedies.standardized, scatter, matched],
    downloads={"data": points_file, "clusters": clusters_file},
)

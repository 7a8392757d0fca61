"""Every generator, over many seeds. The oracles see only what a learner sees, and use nothing of core/."""

import math
import re
import statistics
from collections import Counter
from functools import cache
from itertools import pairwise, product
from urllib.parse import urlencode

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.optimize import minimize_scalar
from sklearn import metrics
from sklearn.decomposition import PCA
from sklearn.neural_network import MLPRegressor

from pages.clustering.runs import centroids_now
from pages.review import REVIEWS
from ui.sheet import Sheet
from ui.text import preset

SEEDS, PICTURED_SEEDS = range(150), range(25)
HOMES = {name: review for review in REVIEWS.values() for name in review.by_name}
every_generator = pytest.mark.parametrize("name", HOMES)


@cache
def question(name, seed):
    return HOMES[name].question(name, seed)


def numbers(text):
    return [float(number) for number in re.findall(r"-?[0-9]+(?:\.[0-9]+)?", text.replace("−", "-"))]


def worked_out(text, **names):
    """The value of arithmetic or logic as it is shown."""
    text = re.sub("[⁰¹²³⁴⁵]", lambda power: f"**{'⁰¹²³⁴⁵'.index(power[0])}", text)
    text = re.sub(r"log ([0-9.]+)", r"log(\1)", re.sub(r"(?<=\d),(?=\d{3})", "", text))
    text = re.sub("(?<=[0-9])(?=[xh])", "*", text)
    signs = {"−": "-", "×": "*", "√": "sqrt", "₁": "1", "₂": "2", "∧": "and", "∨": "or", "¬": "not "}
    return eval(text.translate(str.maketrans(signs)), {**vars(math), "ReLU": lambda z: max(z, 0), **names})


class Shown:
    def __init__(self, q):
        self.ask, self.options, self.rows = q.ask, q.options, q.given
        self.n, self.quoted = numbers(q.ask), re.findall("“(.*?)”", q.ask)

    def __getitem__(self, row):
        return np.array([value for value in self.rows[row] if value != "?"], dtype=float)

    @property
    def points(self):
        return np.column_stack([self["x₁"], self["x₂"]])

    @property
    def f(self):
        formula = re.search(r"f\(x\) = (.*?)(\.|\?| on)", self.ask)[1]
        inputs = {"x": self["x"]} if "x" in self.rows else {"x1": self["x₁"], "x2": self["x₂"]}
        return worked_out(formula, **inputs)


def held_out(q):
    kept = q["x"] != q.n[0]
    return (np.polyval(np.polyfit(q["x"][kept], q["y"][kept], 1), q.n[0]) - q["y"][~kept][0]) ** 2


def four_counts(q):
    counts = np.append(q["called ill"], q["called healthy"])
    score = getattr(metrics, re.search(r"its (\w+)", q.ask)[1] + "_score")
    return score([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=counts)


def lasso_zeros(q):
    _, a, b, _, lam = q.n
    grid = np.arange(-400, 401) / 100
    zeros = tuple(grid[np.argmin(lam * abs(grid) + (grid - center) ** 2)] == 0 for center in (a, b))
    return q.options.index({(0, 0): "Neither", (1, 0): "Only w₁", (0, 1): "Only w₂", (1, 1): "Both"}[zeros])


def formula_mistakes(q):
    formula = re.search("formula (.*) wrong", q.ask)[1]
    return sum(
        bool(worked_out(formula, a=a, b=b, c=c)) != y for a, b, c, y in zip(*map(q.__getitem__, q.rows), strict=True)
    )


def distances(q):
    return metrics.pairwise_distances(q.points, np.reshape(q.n, (2, 2)))


def idf(q):
    return math.log(len(q.rows) / (1 + sum(q.quoted[0] in doc.split() for (doc,) in q.rows.values())))


def pair_counts(q):
    words = np.repeat(q.rows["word"], q.rows["uses"])
    return Counter(f"{a} + {b}" for word in words for a, b in pairwise([*word, "</w>"]))


def forward_pass(q):
    h1, h2 = (worked_out(q.rows[unit][0], x1=q.n[0], x2=q.n[1]) for unit in ("h₁", "h₂"))
    return worked_out(q.rows["f"][0], h1=h1, h2=h2)


def parameters(q):
    net = MLPRegressor(hidden_layer_sizes=[int(q.n[2])] * int(q.n[1])).partial_fit([[0, 0]], [0])
    return sum(part.size for part in net.coefs_ + net.intercepts_)


def histogram(q):
    heights, _ = np.histogram(q["x"], np.arange(0, 20, q.n[0]), density=True)
    return heights[int(q.n[2] // q.n[0])]


def model_uncertainty(q):
    p = np.array([q["first member"], q["second member"]])
    return np.argmax(stats.bernoulli.entropy(p.mean(axis=0)) - stats.bernoulli.entropy(p).mean(axis=0))


ORACLES = {
    "mse": lambda q: metrics.mean_squared_error(q["y"], q.f),
    "slope": lambda q: stats.linregress(q["x"], q["y"]).slope,
    "held-out": held_out,
    "best-degree": lambda q: q["left out"].argmin(),
    "error-rate": lambda q: metrics.zero_one_loss(q["y"], np.sign(q.f)),
    "hinge-loss": lambda q: metrics.hinge_loss(q["y"], q.f),
    "four-counts": four_counts,
    "rare-illness": lambda q: 1 / (1 + (100 - q.n[0]) * (100 - q.n[2]) / (q.n[0] * q.n[1])),
    "penalty": lambda q: q.n[2] * sum(abs(w) ** (2 if "ridge" in q.ask else 1) for w in q.n[:2]),
    "ridge-weight": lambda q: minimize_scalar(lambda w: q.n[3] * w**2 + (w - q.n[1]) ** 2).x,
    "lasso-zeros": lasso_zeros,
    "formula-mistakes": formula_mistakes,
    "norm-budget": lambda q: q.options.index("Yes" if q.n[1] ** 0.5 * math.dist(*q.points) >= 2 else "No"),
    "coin-nll": lambda q: metrics.log_loss([1, 0], [q.n[2]] * 2, sample_weight=q.n[:2]),
    "model-uncertainty": model_uncertainty,
    "all-worlds": lambda q: sum(
        a != b
        for world in product("AB", repeat=int(q.n[0]))
        for a, b in zip(world, re.search(r"guess (\w+)", q.ask)[1], strict=True)
    ),
    "twin-world": lambda q: sum(a == b for a, b in zip(*q.rows.values(), strict=True)),
    "kmeans-objective": lambda q: np.sum(distances(q).min(axis=1) ** 2),
    "kmeans-update": lambda q: q["x₁"][distances(q).argmin(axis=1) == 0].mean(),
    "explained": lambda q: PCA().fit(q.points).explained_variance_ratio_[0],
    "rebuilding": lambda q: q["x₂" if "along x₁" in q.ask else "x₁"].var(),
    "likeliest-width": lambda q: stats.norm.fit(q["x"])[1],
    "log-likelihood": lambda q: stats.norm.logpdf(q["x"], *q.n[:2]).sum(),
    "histogram": histogram,
    "idf": idf,
    "tfidf-weight": lambda q: idf(q) * math.log1p(q.rows[f"document {q.n[-1]:g}"][0].count(q.quoted[0])),
    "word-cosine": lambda q: metrics.pairwise.cosine_similarity([q[word] for word in q.quoted])[0, 1],
    "ppmi": lambda q: max(0, math.log((q.n[3] / q.n[0]) / (q.n[1] / q.n[0]) / (q.n[2] / q.n[0]))),
    "next-merge": lambda q: q.options.index(*statistics.multimode(pair_counts(q).elements())),
    "tokens-left": lambda q: pair_counts(q).total() + q["uses"].sum() - max(pair_counts(q).values()),
    "mean-filled": lambda q: statistics.stdev([q["y"].mean() if y == "?" else y for y in q.rows["y"]]),
    "regression-filled": lambda q: np.polyval(np.polyfit(q["x"][:3], q["y"], 1), q["x"][3]),
    "forward-pass": forward_pass,
    "parameters": parameters,
    "hidden-pixels": lambda q: metrics.mean_squared_error(q["truth"], q["guess"]),
    "hidden-word": lambda q: -math.log((1 - q.n[0]) / 4 if "others" in q.ask else q.n[0]),
    "late-reward": lambda q: np.polyval(q["reward"][::-1], q.n[0]),
    "two-prizes": lambda q: q.options.index("Right" if q.n[2] * q.n[3] ** (q.n[1] - 1) > q.n[0] else "Left"),
    "q-update": lambda q: (1 - q.n[3]) * q.n[0] + q.n[3] * (q.n[1] + q.n[4] * q.n[2]),
}


@every_generator
def test_the_answer_is_that_of_an_independent_computation(name):
    questions = [question(name, seed) for seed in SEEDS]
    assert [q.answer for q in questions] == approx([ORACLES[name](Shown(q)) for q in questions], abs=1e-6)
    assert Counter(round(q.answer, 6) for q in questions).most_common(1)[0][1] < 0.75 * len(SEEDS)


@every_generator
def test_the_rounded_answer_is_accepted_and_a_plausible_one_is_not(name):
    for q in (question(name, seed) for seed in SEEDS):
        if q.options:
            assert [at for at in range(len(q.options)) if q.accepts(str(at))] == [q.answer]
            continue
        rounded = f"{q.answer:.2f}"
        right = [rounded, rounded.replace(".", ","), f"{100 * q.answer:.0f}%", q.solution.split()[-1]]
        assert all(map(q.accepts, right))
        assert not any(q.accepts(f"{wrong:.2f}") for wrong in (q.slip.value, q.answer + 0.02, q.answer - 1))


def check_the_working_of_a_choice(name, q):
    if sum_ := re.search(r"(?:is|returns) ([^a-z]*) ≈ ([0-9]+\.[0-9]+)", q.working):
        assert worked_out(sum_[1]) == approx(float(sum_[2]), abs=0.00501)
        assert q.answer == ("within" in q.working if name == "norm-budget" else float(sum_[2]) > 2)
    elif name == "lasso-zeros":
        w1, w2 = numbers(q.working)[-2:]
        assert (w1 == 0) + 2 * (w2 == 0) == q.answer
    elif name == "next-merge":
        assert all(f"{option}: {pair_counts(Shown(q))[option]}" in q.working for option in q.options)
    else:
        assert q.options[q.answer].lower() in q.working.lower()


@every_generator
def test_the_working_comes_to_the_answer(name):
    for q in (question(name, seed) for seed in SEEDS):
        assert not re.search(r"np\.|−0(?![.0-9])|[0-9]{7}|[0-9]e[−-]|-[0-9]", q.ask + q.solution)
        if q.options:
            check_the_working_of_a_choice(name, q)
        else:
            arithmetic = re.split(": | = | is | keeps ", q.working)[-1]
            assert worked_out(arithmetic) == approx(q.answer, abs=2e-4)


def check_the_picture_without_a_readout(name, q, state, scene):
    rows = [row for panel in scene.panels if isinstance(panel, Sheet) for row in panel.rows]
    shown = {key: readout.value for key, readout in scene.numbers().items()}
    match name:
        case "lasso-zeros":
            assert (shown["best-w1"] == 0) + 2 * (shown["best-w2"] == 0) == q.answer
        case "kmeans-update":
            assert centroids_now(state.values)[0, 0] == approx(q.answer)
        case "likeliest-width":
            assert f"{q.answer:.4g}" in scene.sentence
        case "ppmi":
            assert [cell.content for row in rows for cell in row if getattr(cell, "chosen", 0)] == [f"{q.answer:.2f}"]
        case "next-merge":
            assert f"Next is “{q.options[q.answer]}”" in scene.sentence
        case "parameters":
            assert [*map(float, state.query["depth"] + state.query["width"])] == numbers(q.ask)[1:3]
        case "two-prizes":
            assert (shown["best"] > 2) == q.answer
        case _:
            assert name == "q-update"
            assert worked_out(rows[-2][1]) == approx(q.answer)


@every_generator
def test_the_picture_opens_with_no_notice_and_shows_the_same_answer(name):
    lesson, _ = HOMES[name].by_name[name]
    for q in (question(name, seed) for seed in PICTURED_SEEDS[: 3 if name == "parameters" else None]):
        state = lesson.at(preset(urlencode(q.picture, doseq=True)))
        scene = state.view.scene(state.values)
        assert not state.complaints
        assert set(q.picture) <= set(state.query)
        if q.readout:
            assert scene.numbers()[q.readout].value == approx(q.answer, abs=1e-9)
        elif q.pictured:
            check_the_picture_without_a_readout(name, q, state, scene)

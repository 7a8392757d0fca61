"""Questions on the theory of learning."""

import numpy as np
from numpy.random import Generator

from core import bernoulli, formulas, margin, worlds
from core.arrays import Ints
from core.ensemble import split_uncertainty
from core.formula_text import write_formula
from core.lasso import lasso_path
from core.penalties import absolute_norm, ridge_path, squared_norm
from core.truth_tables import hidden_rule
from core.two_weights import bowl
from pages.no_free_lunch import NO_FREE_LUNCH
from pages.no_free_lunch.game import CELLS, spelled
from pages.regularization import REGULARIZATION
from pages.regularization.two_weights import LEAST
from pages.review.writing import added, different, drawn, listed, pick, squares
from pages.separation import SEPARATION
from pages.uncertainty import UNCERTAINTY
from ui.readouts import fixed, significant
from ui.review.question import Question, Review, Slip


def penalty(rng: Generator) -> Question:
    w = np.array([pick(rng, [-3, -2, 2, 3]), pick(rng, [-2, -1.5, -0.5, 0.5, 1.5])])
    lam, model = pick(rng, [0.1, 0.2, 0.5, 2, 3]), pick(rng, ["ridge", "lasso"])
    size, other = (squared_norm, absolute_norm) if model == "ridge" else (absolute_norm, squared_norm)
    return Question(
        f"A model has the weights w = ({listed(w)}). What is its {model} penalty λ·R(w), at λ = {lam}?",
        {},
        lam * float(size(w)),
        f"λ‖w‖² = {lam} × ({squares(w)})" if model == "ridge" else f"λ‖w‖₁ = {lam} × ({added(abs(w))})",
        {"view": "two-weights", "model": model, "lam": lam, "w1": w[0], "w2": w[1]},
        "penalty",
        Slip(lam * float(other(w)), "Ridge adds up the squares of the weights, and the lasso their absolute values."),
    )


def two_weights(rng: Generator) -> tuple[str, float, list[float], dict[str, object]]:
    """An MSE, a λ, the least-squares weights, and the picture of all that."""
    lam, a, b = pick(rng, [0.5, 1.5, 2, 3, 4]), pick(rng, [0.5, 1, 2, 3]), pick(rng, [0.5, 1, 1.5])
    picture = {"view": "two-weights", "lam": lam, "ls1": a, "ls2": b, "rho": 0, "reveal": 1}
    return f"The MSE is {LEAST} + (w₁ − {a})² + (w₂ − {b})².", lam, [a, b], picture


def ridge_weight(rng: Generator) -> Question:
    loss, lam, center, picture = two_weights(rng)
    return Question(
        f"{loss} Which w₁ minimizes λ‖w‖² + MSE, at λ = {lam}?",
        {},
        ridge_path(bowl(np.array(center), 0, LEAST)).at(lam)[0],
        f"The derivative in w₁ is 2λw₁ + 2(w₁ − {center[0]}). It is 0 at w₁ = {center[0]} / (1 + {lam})",
        {**picture, "model": "ridge"},
        "best-w1",
        Slip(center[0], "That minimizes the MSE alone. The penalty pulls it toward 0."),
    )


def lasso_zeros(rng: Generator) -> Question | None:
    loss, lam, center, picture = two_weights(rng)
    if lam / 2 in center:
        return None
    w = lasso_path(bowl(np.array(center), 0, LEAST)).at(lam)
    return Question(
        f"{loss} The lasso minimizes λ‖w‖₁ + MSE. Which weights does it set to 0, at λ = {lam}?",
        {},
        int((w == 0) @ np.array([1, 2])),
        f"The lasso takes λ / 2 = {lam / 2:g} off each weight, and stops at 0. That leaves w = ({listed(w)}).",
        {**picture, "model": "lasso"},
        options=["Neither", "Only w₁", "Only w₂", "Both"],
    )


def formula_mistakes(rng: Generator) -> Question | None:
    formula, rows = hidden_rule(3, rng), np.sort(rng.choice(8, 5, replace=False))
    table = "".join(pick(rng, "01") if row in rows else "-" for row in range(8))
    values, wrong = formulas.evaluate(formula, 3)[rows], formulas.mistakes(formula, table)
    if formulas.length(formulas.with_term(formula[:1], formula[1])) < 4 or values.all() or not values.any():
        return None
    inputs = {name: [formulas.inputs(3)[row][j] for row in rows] for j, name in enumerate("abc")}
    return Question(
        f"On how many of these five samples is the formula {write_formula(formula)} wrong?",
        {**inputs, "label": [table[row] for row in rows]},
        len(wrong),
        f"The formula gives {listed(values * 1)}. Count where the label differs: {added(np.isin(rows, wrong) * 1)}",
        {"view": "formulas", "data": "blank", "variables": 3, "table": table, "formula": write_formula(formula)},
        "your-mistakes",
        Slip(5 - len(wrong), "That is how many it gets right."),
        whole=True,
    )


def norm_budget(rng: Generator) -> Question | None:
    x, m = np.column_stack([different(rng, -2, 2, 2), different(rng, -1, 1, 2)]), pick(rng, [0.25, 0.5, 0.75, 1, 1.5])
    theta = margin.least_norm(x, np.array([-1, 1])).theta
    if theta is None or abs((least := margin.squared_norm(theta)) - m) < 0.03:
        return None
    return Question(
        f"Is there a score f(x) = b + w·x with y·f ≥ 1 at both points, and ‖w‖² ≤ {m}?",
        {"x₁": [*x[:, 0]], "x₂": [*x[:, 1]], "y": [-1, 1]},
        int(least <= m),
        f"f must climb by 2 from one point to the other, so the least ‖w‖² is 2² / ({squares(x[1] - x[0])}) "
        f"≈ {fixed(least, 2)}. That is {'within' if least <= m else 'over'} the budget.",
        {"view": "lines", **drawn(*x.T, "AB"), "positive": "B", "m": m, "reveal": 1},
        "within-budget",
        options=["No", "Yes"],
    )


def coin_nll(rng: Generator) -> Question:
    (heads, tails), theta = map(int, different(rng, 2, 6, 2)), pick(rng, [0.2, 0.25, 0.4, 0.6, 0.75, 0.8])
    total = float(bernoulli.total_cost(theta, heads, tails))
    return Question(
        f"A coin lands on heads {heads} times and on tails {tails} times. You give heads the probability {theta}. "
        "What is your NLL, as a mean over the flips?",
        {},
        total / (heads + tails),
        f"NLL = −({heads} × log {theta} + {tails} × log {significant(1 - theta)}) / {heads + tails}",
        {"view": "coin", "heads": heads, "tails": tails, "theta": theta},
        "nll",
        Slip(total, "That is the sum. Divide by the number of flips."),
    )


def model_uncertainty(rng: Generator) -> Question | None:
    p = rng.integers(1, 10, (2, 3)) / 10
    _, _, model = split_uncertainty(np.stack([p, 1 - p], axis=1))
    most, (_, second, widest) = int(model.argmax()), np.sort(abs(p[0] - p[1]))
    if widest - second < 0.35:  # so that it can be seen without working out an entropy
        return None
    return Question(
        "An ensemble's two members give these probabilities to one of two classes, at three places. "
        "Where is the model uncertainty greatest?",
        {"place": "PQR", "first member": [*p[0]], "second member": [*p[1]]},
        most,
        f"Model uncertainty is disagreement, and at {'PQR'[most]} the members say {p[0, most]} and {p[1, most]}. "
        "Doubt that they share is data uncertainty.",
        {"view": "ensemble"},
        options=["At P", "At Q", "At R"],
        pictured=False,
    )


def board(rng: Generator, unseen: int) -> tuple[Ints, Ints]:
    """The labels seen, and every world that fits them."""
    seen = rng.permutation(np.append([worlds.UNSEEN] * unseen, rng.integers(0, 2, CELLS - unseen)))
    return seen, worlds.every_world(seen)


def all_worlds(rng: Generator) -> Question:
    m = pick(rng, range(3, 7))
    seen, every = board(rng, m)
    guess = pick(rng, range(len(every)))
    return Question(
        f"Each of {m} unseen cells is A or B, and you guess {spelled(every[guess][seen == worlds.UNSEEN])}. "
        "How many mistakes do you make in all, added up over every possible world?",
        {},
        int(worlds.mistakes(every[guess], every).sum()),
        f"There are {len(every)} worlds, and each guess is wrong in half of them: {m} × {len(every)} / 2",
        {"view": "worlds", "seen": spelled(seen), "guess": guess},
        "mistakes-you",
        Slip(m / 2, "That is the mean for one world. Add up all the worlds."),
        whole=True,
    )


def twin_world(rng: Generator) -> Question:
    m = pick(rng, range(5, 8))
    seen, every = board(rng, m)
    guess, world = map(int, different(rng, 0, len(every) - 1, 2))
    here, unseen = int(worlds.mistakes(every[guess], every[world])), seen == worlds.UNSEEN
    return Question(
        "Here are your guesses for the unseen cells, and their labels in one world. "
        "How many mistakes do you make in that world's twin?",
        {"guess": spelled(every[guess][unseen]), "world": spelled(every[world][unseen])},
        int(worlds.mistakes(every[guess], worlds.twin(every[world], seen))),
        f"The twin flips every unseen label, so you are wrong just where you were right: {m} − {here}",
        {"view": "twins", "seen": spelled(seen), "guess": guess, "world": world},
        "in-twin",
        Slip(here, "That is how many you make in this world."),
        whole=True,
    )


REVIEW = Review(
    "review-theory",
    {
        REGULARIZATION: [penalty, ridge_weight, lasso_zeros],
        SEPARATION: [formula_mistakes, norm_budget],
        UNCERTAINTY: [coin_nll, model_uncertainty],
        NO_FREE_LUNCH: [all_worlds, twin_world],
    },
)

"""Two weights: an ellipse of equal loss meets a circle or a diamond, and a slice shows the corner at 0."""

from dataclasses import dataclass

import numpy as np

from core import lasso
from core.arrays import Floats, xy
from core.penalties import Loss, absolute_norm, squared_norm
from core.shrinkage import Path
from core.two_weights import bowl, equal_loss, equal_penalty
from pages.regularization.models import MODEL, is_lasso, model_of, objective
from pages.shared.objective import LAM as ANY_LAM
from ui import marks, palette
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.marks import Trace
from ui.palette import MUTED, TRAIN, YOURS, tint
from ui.readouts import Readout, brief, fixed
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Slider, steps

LEAST = 0.5  # the MSE of least squares
FIRST, SECOND, HEIGHT = Axis("w₁", -4, 4), Axis("w₂", -2, 2), Axis("", 0, 12)
TRACED = np.append(0, np.geomspace(0.01, 1000, 60))  # the λ that ridge's path is drawn through

LAM = ANY_LAM.but(default=2.0, stops=steps(0, 5, 0.1), limits=(0, 1000))
RHO = Slider("rho", "Correlation ρ", 0.4, steps(-0.9, 0.9, 0.05))
W1 = Slider("w1", "Your w₁", 1.0, steps(FIRST.low, FIRST.high, 0.05))
W2 = Slider("w2", "Your w₂", -0.6, steps(SECOND.low, SECOND.high, 0.05))
CENTER1, CENTER2 = W1.but(name="ls1", default=1.8, shown=False), W2.but(name="ls2", default=0.6, shown=False)
REVEAL = Switch("reveal", "Show the minimum", False)


@dataclass(frozen=True)
class Problem:
    center: Floats
    loss: Loss
    path: Path
    rings: Trace
    trail: Floats


@prepare(MODEL, RHO, CENTER1, CENTER2)
def problem(s: Values) -> Problem:
    center = np.array([s[CENTER1], s[CENTER2]])
    loss = bowl(center, s[RHO], LEAST)
    path = model_of(s).solver(loss)
    rings = np.stack([equal_loss(loss, center, center + np.array([r, 0])) for r in np.arange(1, 7) / 2], axis=1)
    faint = marks.line(*marks.strokes(list(rings[..., 0]), list(rings[..., 1])), tint(TRAIN, 0.22), width=1)
    return Problem(center, loss, path, faint, path.at(path.knots if isinstance(path, lasso.LassoPath) else TRACED))


def total(s: Values, w: Floats) -> Floats:
    return s[LAM] * model_of(s).size(w) + problem(s).loss(w)


def plane_chart(s: Values, w: Floats, best: Floats) -> Chart:
    """The outlines go through the minimum, or until that is shown, through your weights."""
    given, model, shown = problem(s), model_of(s), s[REVEAL]
    bold = best if shown else w

    size, loss = xy(equal_penalty(model.size, model.degree, bold)), xy(equal_loss(given.loss, given.center, bold))
    drawn = [
        given.rings,
        marks.line([FIRST.low, FIRST.high, np.nan, 0, 0], [0, 0, np.nan, SECOND.low, SECOND.high], MUTED, width=1),
        marks.area(*size, MUTED, "equal R", alpha=0.2, edge=2.5),
        marks.area(*loss, TRAIN, "equal MSE", alpha=0.12, edge=2.5),
        marks.label(
            given.center[0],
            given.center[1] + (0.35 if given.center[1] < 1.5 else -0.35),
            "least squares",
            TRAIN,
            "middle center",
        ),
    ]
    if shown:
        drawn += [
            marks.line(*xy(given.trail), palette.MODEL, "path over λ", width=2, dash="dot"),
            marks.dots(best[0], best[1], palette.MODEL, "minimum", symbol="star", size=18),
        ]
    handles = [
        Handle("center", "The least-squares weights", s[CENTER1], s[CENTER2], TRAIN),
        Handle("weights", "Your weights", *w),
    ]
    note = f"Two standardized inputs with correlation ρ. Least squares leaves an MSE of {LEAST}."
    hint = "drag your weights, or least squares"
    return Chart("Every pair of weights", FIRST, SECOND, drawn, note, hint, width=1.1, handles=handles, ratio=1)


def slice_chart(s: Values, w: Floats) -> Chart:
    """The two terms that w₂ moves. The penalty on w₁ is a constant here, so it is left out."""
    w2, model = np.append(SECOND.grid(101), w[1]), model_of(s)
    penalty = s[LAM] * model.size(w2[:, None])
    loss = problem(s).loss(np.column_stack([np.full_like(w2, w[0]), w2]))
    drawn = [
        marks.line([0, 0], [HEIGHT.low, HEIGHT.high], MUTED, width=1),
        marks.line(w2[:-1], penalty[:-1], MUTED, model.term.format("w₂"), width=2.5, dash="dash"),
        marks.line(w2[:-1], loss[:-1], TRAIN, "MSE", width=2.5),
        marks.line(w2[:-1], (penalty + loss)[:-1], YOURS, "their sum", width=4),
    ]
    yours = float(penalty[-1] + loss[-1])
    note = f"Your objective also has {model.term.format('w₁')} = {brief(s[LAM] * float(model.size(w[:1])))}."
    note += " Your sum is above the chart." * (yours > HEIGHT.high)
    handles = [Handle("second", "Your w₂", w[1], yours)]
    return Chart("Along w₂, at your w₁", SECOND, HEIGHT, drawn, note, "drag w₂", handles=handles)


def sentence(s: Values, w: Floats, best: Floats) -> str:
    lam, loss = s[LAM], problem(s).loss
    if not s[REVEAL]:
        if total(s, w) - total(s, best) <= 0.01:
            return "You are within 0.01 of the least objective. Show the minimum to see why it is here."
        if not lam:
            return "With λ = 0 size is free, and only the MSE counts. Drag your weights into the ellipse."
        return (
            f"Inside the ellipse the MSE is lower than yours, and inside the {model_of(s).shape} R is lower."
            " Drag your weights to the best compromise."
        )
    start = f"The minimum is at w = ({brief(best[0])}, {brief(best[1])})"
    if abs(best[0]) > FIRST.high or abs(best[1]) > SECOND.high:
        start += ", off the chart"
    if not lam:
        return f"{start}. With λ = 0 it is the least-squares fit, whatever the penalty."
    if not is_lasso(s):
        return (
            f"{start}. A circle has no corners: near 0 the slope of λw² fades to nothing,"
            " so any pull from the loss moves a weight off 0."
        )
    pulls = np.abs(loss.pull(best))
    if not best.any():
        return f"{start}. The loss pulls on neither weight harder than λ = {lam:g}, so both stay at exactly 0."
    if best.all():
        return (
            f"{start}, on a side of the diamond."
            " The loss pulls each weight outward just as hard as λ pulls it in. Raise λ, and the diamond shrinks."
        )
    j = int(np.abs(best).argmin())
    return (
        f"{start}, on a corner of the diamond. There the loss pulls on w{'₁₂'[j]} with a slope of {brief(pulls[j])},"
        f" but leaving 0 costs λ = {lam:g} a unit, so it stays at exactly 0."
    )


def scene(s: Values) -> Scene:
    w, best, loss = np.array([s[W1], s[W2]]), problem(s).path.at(s[LAM]), problem(s).loss

    def style(value: float) -> str:
        return fixed(value, 3) if value else "0"

    formula = r"\frac{1}{N} \sum_n (b + w_1 z_{n1} + w_2 z_{n2} - y_n)^2"
    answer = [
        Readout(f"best-w{j + 1}", f"best w{'₁₂'[j]}", best[j] if s[REVEAL] else None, style=style, absent="hidden")
        for j in range(2)
    ]
    return Scene(
        [[plane_chart(s, w, best)], [slice_chart(s, w)]],
        sentence(s, w, best),
        objective(s, s[LAM], w, Readout("your-mse", "your MSE", float(loss(w)), YOURS, formula, style)),
        [Readout("excess", "left to gain", max(0.0, float(total(s, w) - total(s, best))), style=style), *answer],
    )


def snapped(value: float, axis: Axis) -> float:
    """To the sliders' stops, so that a drag can land on exactly 0."""
    return round(20 * axis.clamp(value)) / 20


def code(s: Values) -> Script:
    model = "Lasso(alpha=lam / 2, tol=1e-14, max_iter=10**6)" if is_lasso(s) else "Ridge(alpha=len(y) * lam)"
    model = model if s[LAM] else "LinearRegression()"
    body = f"""
        # Four rows with this correlation, these least-squares weights and this least MSE
        u, v, noise = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]])
        z = np.column_stack([u, rho * u + np.sqrt(1 - rho**2) * v])
        y = z @ least_squares + np.sqrt(least_mse) * noise

        def objective(w):
            return lam * {"np.abs(w).sum()" if is_lasso(s) else "w @ w"} + np.mean((z @ w - y) ** 2)

        best = {model}.fit(z, y).coef_
        print("your-mse", np.mean((z @ yours - y) ** 2))
        print("objective", objective(yours))
        print("excess", objective(yours) - objective(best))
    """
    if s[REVEAL]:
        body += '    print("best-w1", best[0])\n        print("best-w2", best[1])'
    values = {"lam": s[LAM], "rho": s[RHO], "least_squares": problem(s).center, "least_mse": LEAST}
    imports = f"from sklearn.linear_model import {model.partition('(')[0]}"
    return script(imports, body, **values, yours=np.array([s[W1], s[W2]]))


VIEW = View(
    "two-weights",
    "Two weights",
    [MODEL, REVEAL, LAM, RHO, W1, W2, CENTER1, CENTER2],
    scene,
    code,
    [bowl, squared_norm, absolute_norm, Loss.pull, lasso.lasso_path],
    {
        "weights": lambda _s, to: {W1: snapped(to.x, FIRST), W2: snapped(to.y, SECOND)},
        "center": lambda _s, to: {CENTER1: snapped(to.x, FIRST), CENTER2: snapped(to.y, SECOND)},
        "second": lambda _s, to: {W2: snapped(to.x, SECOND)},
    },
)

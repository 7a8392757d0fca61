"""Every weight of a linear model as λ moves, beside the validation error that chooses λ."""

import numpy as np

from core import lasso, penalties, shrinkage
from core.arrays import Floats
from core.lasso import LassoPath
from pages.regularization.models import MODEL, is_lasso, model_of, objective
from pages.regularization.path_charts import color_of, drawing, error_chart, weight_chart, window
from pages.regularization.table import DOWNLOADS, INPUTS, LAM, SIZE, SOURCE, Y, fits, lambdas, sample
from pages.shared.polynomials import MSE
from ui.lesson import View
from ui.palette import TRAIN, VALIDATION
from ui.readouts import Readout, counted, fixed, percent, significant, whole
from ui.scene import Gesture, Scene
from ui.script import Script, script
from ui.settings import Changes, Values, shorten
from ui.sheet import Cell, Entry, Sheet


def short(value: float, digits: int = 3) -> str:
    return fixed(value, 0) if 10**digits - 1 <= abs(value) < 1e6 else significant(value, digits)


def four(value: float) -> str:
    return short(value, 4)


def coefficient_sheet(s: Values, w: Floats) -> Sheet:
    fit, named = fits(s).whole, drawing(s).ranked
    intercept, coefficients = fit.in_own_units(s[LAM])
    entries = fit.path.entries if isinstance(fit.path, LassoPath) else None
    rows: list[list[Entry]] = []
    for rank, j in enumerate(named.tolist(), 1):
        name = shorten(s[INPUTS][j], 14)
        entry = [] if entries is None else [short(entries[j]) if entries[j] else "never"]
        rows.append(
            [
                f"{rank}. {name}" if entries is not None and entries[j] else name,
                *entry,
                Cell(Readout(f"weight-{j + 1}", name, w[j], style=short), 0.3 * bool(w[j]), color_of(j, named)),
                Readout(f"coefficient-{j + 1}", name, coefficients[j], style=four),
            ]
        )
    blank = [""] * is_lasso(s)
    rows.append(["intercept", *blank, short(fit.b), Readout("intercept", "intercept", intercept, style=four)])
    some = f"{len(named)} of {len(w):,} inputs. " if len(named) < len(w) else ""
    return Sheet(
        "In order of entry" if is_lasso(s) else "Coefficients",
        ["input", *["enters at λ"] * is_lasso(s), "w", "per unit"],
        rows,
        f"{some}Per unit: in the data's own units.",
        width=1.45,
        look="grid",
    )


def state_of_the_weights(s: Values, w: Floats) -> str:
    fit, lam, used = fits(s), s[LAM], np.count_nonzero(w)
    share = f"{used:,} of {counted(len(w), 'input')}"
    if not used:
        return f"Every weight is 0, so the fit is the mean of {shorten(s[Y])}."
    if not lam:
        many = f" Many weights fit these rows equally well, and these have the least {model_of(s).symbol}."
        return "With λ = 0 this is plain least squares." + ("" if fit.determined else many)
    if not isinstance(path := fit.whole.path, LassoPath):
        left = float(np.linalg.norm(w) / np.linalg.norm(path.at(0)))
        return f"Ridge uses {share}, and has shrunk w to {percent(left)} of its length at λ = 0."
    kept = f"The lasso uses {share}" + (", and gives the rest exactly 0." if used < len(w) else ".")
    waiting = [j for j in path.order.tolist() if 0 < path.entries[j] <= lam][:1]
    return kept + "".join(
        f" The next new one is {shorten(s[INPUTS][j], 24)}, below λ = {short(path.entries[j])}." for j in waiting
    )


def verdict(s: Values, error: float) -> str:
    best, least = drawing(s).best, drawing(s).least
    if error <= least * (1 + 1e-9):
        return "No λ on the slider has a lower validation MSE."
    above = f"{percent(error / least - 1)} higher" if error < 2 * least else "at least twice that"
    return f"Validation MSE is least at λ = {significant(best)}; here it is {above}."


def scene(s: Values) -> Scene:
    fit, lam = fits(s), s[LAM]
    w, error, span = fit.whole.path.at(lam), float(fit.folds.mse(lam)), window(s).error.span

    def style(value: float) -> str:
        """The same decimals in every term, so that they visibly add up."""
        if 0.01 < span < 1e6 and value < 1e7:
            return fixed(value, max(0, 4 - int(np.log10(span))))
        return four(value if value > 1e-20 * span else 0)

    return Scene(
        [[weight_chart(s)], [error_chart(s)], [coefficient_sheet(s, w)]],
        f"{state_of_the_weights(s, w)} {verdict(s, error)}",
        objective(s, lam, w, Readout("train-mse", "training MSE", float(fit.whole.loss(w)), TRAIN, MSE, style)),
        [
            Readout("weight-norm", f"R = {model_of(s).symbol}", float(model_of(s).size(w)), style=four),
            Readout("validation-mse", "validation MSE", error, VALIDATION, style=style),
            Readout("inputs-used", "inputs used", int(np.count_nonzero(w)), style=whole),
        ],
    )


def drag(s: Values, to: Gesture) -> Changes:
    return {LAM: float(f"{min(max(to.x, lambdas(s)[0]), lambdas(s)[-1]):.3g}")}


def code(s: Values) -> Script:
    if not s[LAM]:
        name, options = "LinearRegression", "tol=1e-7"
    elif is_lasso(s):
        name, options = "Lasso", "alpha=lam / 2, precompute=True, tol=1e-12, max_iter=10**6"
    else:
        name, options = "Ridge", 'alpha=len(y) * lam, solver="svd"'
    size = "np.abs(w).sum()" if is_lasso(s) else "w @ w"
    body = f'''
        def fit(x, y):
            """Minimize lam * R(w) + MSE, where w multiplies the standardized inputs."""
            return make_pipeline(StandardScaler(), {name}({options})).fit(x, y)

        model = fit(x, y)
        w = model[-1].coef_
        penalty, mse = lam * {size}, np.mean((model.predict(x) - y) ** 2)
        print("penalty", penalty)
        print("train-mse", mse)
        print("objective", penalty + mse)
    '''
    if s[LAM] or not is_lasso(s) or len(s[INPUTS]) < 0.8 * s[SIZE] - 2:  # else least squares leaves a choice
        body += """
        errors = []
        for rest, fold in KFold(folds).split(x):  # the rows are already shuffled
            errors.append(np.mean((fit(x[rest], y[rest]).predict(x[fold]) - y[fold]) ** 2))
        print("validation-mse", np.mean(errors))
        """
    imports = f"""
        from sklearn.linear_model import {name}
        from sklearn.model_selection import KFold
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
    """
    return script(imports, body, lam=s[LAM], folds=len(fits(s).folds.paths), x=sample(s).x, y=sample(s).y)


VIEW = View(
    "paths",
    "Paths",
    [*SOURCE, MODEL, LAM, SIZE],
    scene,
    code,
    [
        shrinkage.shrink,
        penalties.RidgePath.at,
        lasso.lasso_path,
        lasso.next_event,
        shrinkage.cross_validate,
        shrinkage.Shrunk.in_own_units,
    ],
    {"lam": drag},
    downloads=DOWNLOADS,
)

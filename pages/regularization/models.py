"""Ridge and the lasso as the views present them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from core.arrays import Floats
from core.lasso import lasso_path
from core.penalties import absolute_norm, ridge_path, squared_norm
from core.shrinkage import Solver
from pages.shared.objective import regularized
from ui.choices import Choice
from ui.readouts import Readout
from ui.settings import Values


@dataclass(frozen=True)
class Model:
    label: str
    symbol: str
    formula: str
    term: str  # the penalty on one weight
    shape: str  # of the weights with equal R
    degree: int  # doubling w multiplies R by 2 to this power
    size: Callable[[Floats], Floats]  # R
    solver: Solver


MODELS = {
    "ridge": Model("Ridge", "‖w‖²", r"\lambda \, {‖w‖}^2", "λ{}²", "circle", 2, squared_norm, ridge_path),
    "lasso": Model("Lasso", "‖w‖₁", r"\lambda \, {‖w‖}_1", "λ|{}|", "diamond", 1, absolute_norm, lasso_path),
}
MODEL = Choice(
    "model", "Penalty", "lasso", {name: f"{m.label} {m.symbol}" for name, m in MODELS.items()}, kind="buttons"
)


def model_of(s: Values) -> Model:
    return MODELS[s[MODEL]]


def is_lasso(s: Values) -> bool:
    return s[MODEL] == "lasso"


def objective(s: Values, lam: float, w: Floats, loss: Readout) -> list[Readout | str]:
    """λ·R + the loss = their sum, all written in the style of the loss."""
    model = model_of(s)
    terms = regularized(lam * float(model.size(w)), loss)
    formulas = {"penalty": model.formula}
    return [
        term
        if isinstance(term, str)
        else replace(term, style=loss.style, formula=formulas.get(term.name, term.formula))
        for term in terms
    ]

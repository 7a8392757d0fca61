"""The objective of every view: how far a return falls short of the best."""

from pages.reinforcement_learning.worlds import best_values, world_of
from ui.palette import TRUTH
from ui.readouts import Readout, hundredths
from ui.settings import Values

DUST = 1e-9


def best_return(s: Values) -> float:
    return float(best_values(s)[world_of(s).start])


def regret(s: Values, earned: float) -> float:
    best = best_return(s)
    return best - earned if abs(best - earned) > DUST * abs(best) else 0.0


def objective(
    s: Values,
    earned: float,
    label: str = "following the arrows",
    formula: str = r"V^{\pi}(\text{start})",
    color: str | None = None,
    *,
    told: bool = True,
) -> list[Readout | str]:
    """The best return, and so the regret, are kept back unless they may be `told`."""
    lost, best = (regret(s, earned), best_return(s)) if told else (None, None)
    return [
        Readout("regret", "to minimize", lost, color, r"\text{regret}", hundredths, "hidden"),
        "=",
        Readout("best", "best return", best, TRUTH, r"V^{*}(\text{start})", hundredths, "hidden"),
        "−",
        Readout("return", label, earned, color, formula, hundredths),
    ]

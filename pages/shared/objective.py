"""λ·R + the mean loss: the objective that every lesson has an instance of."""

from collections.abc import Sequence
from decimal import Decimal

from ui.readouts import Readout
from ui.sliders import Slider, log_steps

NLL = r"-\frac{1}{N} \sum_n \log \, p(y_n | x_n)"
LAMBDAS = (0.0, *log_steps(1e-6, 100))
LAM = Slider("lam", "Penalty λ", 0.0, LAMBDAS, limits=(0, 1e12))


def as_shown(readout: Readout) -> Decimal:
    return Decimal(str(readout).replace("−", "-").replace("∞", "inf").replace(",", "").removesuffix("%"))


def equation(terms: Sequence[Readout | str]) -> list[Readout | str]:
    """Terms joined by +, − and one =. Each is rounded by itself, so where their last digits disagree, = becomes ≈.

    >>> a, b, c = (Readout("", "", value) for value in (0.03606, 0.09016, 0.12622))
    >>> " ".join(map(str, equation([a, "+", b, "=", c])))
    '0.0361 + 0.0902 ≈ 0.1262'
    """
    shown = [as_shown(term) for term in terms if isinstance(term, Readout) and term.value is not None]
    signs = ["+", *(term for term in terms if isinstance(term, str))]
    if len(shown) != len(signs) or not all(number.is_finite() for number in shown):
        return list(terms)
    signed, split = [-n if sign == "−" else n for sign, n in zip(signs, shown, strict=True)], signs.index("=")
    total = shown[0] if split == 1 else shown[-1]
    last_digit = Decimal(10) ** int(total.as_tuple().exponent)
    left, right = sum(signed[:split], Decimal()), sum(signed[split:], Decimal())
    adds_up = abs(left - right) <= last_digit / 2
    return ["≈" if term == "=" and not adds_up else term for term in terms]


def regularized(penalty: float, loss: Readout) -> list[Readout | str]:
    """All three are written in the style of the loss."""
    charge = Readout("penalty", "", penalty, formula=r"\lambda \, {‖w‖}^2", style=loss.style)
    total = Readout("objective", "", penalty + (loss.value or 0), formula=r"\text{objective}", style=loss.style)
    return equation([charge, "+", loss, "=", total])

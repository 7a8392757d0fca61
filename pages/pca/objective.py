"""The reconstruction error, and the variance that it leaves."""

from pages.shared.cloud_display import on_scale
from ui.readouts import Readout, decimal, percent

ERROR = r"\frac{1}{N} \sum_n {‖x_n - g(z_n)‖}^2"
KEPT = r"\frac{1}{N} \sum_n {‖z_n‖}^2"


def balance(error: float, kept: float, total: float, color: str, prefix: str = "") -> list[Readout | str]:
    def in_full(value: float) -> str:
        """The terms of a large variance get its one decimal, so that they visibly add up."""
        return f"{value:.1f}" if total >= 1000 and 10 <= value < 1e9 else decimal(value)

    style = on_scale(in_full, total)
    return [
        Readout(f"{prefix}error", "error", error, None, ERROR, style),
        "+",
        Readout(f"{prefix}kept", "kept", kept, color, KEPT, style),
        "=",
        Readout("total", "", total, formula=r"\text{variance}", style=style),
    ]


def share(value: float) -> str:
    """A percentage that says 100 only when nothing is lost."""
    if value > 1 - 1e-14:
        return "100%"
    if value > 0.99999:
        return "over 99.999%"
    return f"{100 * value:.3f}%" if value > 0.999 else percent(value)

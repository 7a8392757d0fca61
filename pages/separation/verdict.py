"""The answer to bounded separability, as formulas and lines both show it."""

from core.shortest_formula import Verdict
from ui.readouts import Readout


def verdict_readout(verdict: Verdict) -> Readout:
    """Its number is 1 for yes and 0 for no, and there is none while it is undecided."""
    value = {"yes": 1, "no": 0}.get(verdict)
    return Readout("within-budget", "within budget m?", value, style=lambda _value: verdict, absent=verdict)

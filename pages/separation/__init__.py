"""Separation: what is the simplest rule that gets every label right?"""

from pages.separation import budget, formulas, hinge, lines, trade_off
from ui.lesson import Lesson

SEPARATION = Lesson("separation", "rule", [formulas.VIEW, budget.VIEW, trade_off.VIEW, lines.VIEW, hinge.VIEW])

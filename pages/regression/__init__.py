"""Regression: which curve fits best?"""

from pages.regression import by_hand, fit, likelihood, two_inputs, two_targets
from ui.lesson import Lesson

REGRESSION = Lesson(
    "regression", "show_chart", [fit.VIEW, by_hand.VIEW, likelihood.VIEW, two_inputs.VIEW, two_targets.VIEW]
)

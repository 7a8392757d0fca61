"""Regularization: what is a simpler model worth?"""

from pages.regularization import paths, trade_off, two_weights
from ui.lesson import Lesson

REGULARIZATION = Lesson("regularization", "balance", [trade_off.VIEW, paths.VIEW, two_weights.VIEW])

"""Missing data: what should go in the gaps?"""

from pages.missing_data import by_hand, fit, real_gaps, two_worlds, which_method
from ui.lesson import Lesson

MISSING_DATA = Lesson(
    "missing-data", "rule", [fit.VIEW, by_hand.VIEW, which_method.VIEW, two_worlds.VIEW, real_gaps.VIEW]
)

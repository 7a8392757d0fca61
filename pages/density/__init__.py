"""Density estimation: which values are likely?"""

from pages.density import by_hand, fit, sample
from ui.lesson import Lesson

DENSITY = Lesson("density", "blur_on", [fit.VIEW, by_hand.VIEW, sample.VIEW])

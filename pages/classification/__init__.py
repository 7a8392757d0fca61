"""Classification: where does one class end and the next begin?"""

from pages.classification import by_hand, fit, losses
from ui.lesson import Lesson

CLASSIFICATION = Lesson("classification", "scatter_plot", [fit.VIEW, by_hand.VIEW, losses.VIEW])

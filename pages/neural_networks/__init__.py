"""Neural networks: can the features be learned too?"""

from pages.neural_networks import by_hand, classify, formula, regress, untangle
from ui.lesson import Lesson

NEURAL_NETWORKS = Lesson(
    "neural-networks", "hub", [classify.VIEW, regress.VIEW, by_hand.VIEW, untangle.VIEW, formula.VIEW]
)

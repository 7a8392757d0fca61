"""Embeddings: how can numbers say that two words are alike?"""

from pages.embeddings import analogies, by_hand, neighbors, steps, word_map
from ui.lesson import Lesson

EMBEDDINGS = Lesson(
    "embeddings", "scatter_plot", [steps.VIEW, by_hand.VIEW, neighbors.VIEW, analogies.VIEW, word_map.VIEW]
)

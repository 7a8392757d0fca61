"""Subwords: how can a small vocabulary spell every word?"""

from pages.subwords import by_hand, fit, merges, split_bytes
from ui.lesson import Lesson

SUBWORDS = Lesson("subwords", "content_cut", [fit.VIEW, by_hand.VIEW, merges.VIEW, split_bytes.VIEW])

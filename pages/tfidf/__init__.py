"""TF-IDF: which words tell one document from the rest?"""

from pages.tfidf import fit, power_law, search
from ui.lesson import Lesson

TFIDF = Lesson("tfidf", "manage_search", [fit.VIEW, search.VIEW, power_law.VIEW])

"""Clustering: which points belong together?"""

from pages.clustering import distance, failures, fit, photo
from ui.lesson import Lesson

CLUSTERING = Lesson("clustering", "bubble_chart", [fit.VIEW, distance.VIEW, failures.VIEW, photo.VIEW])

"""The course: its parts, and the lessons of each in order."""

from pages.classification import CLASSIFICATION
from pages.clustering import CLUSTERING
from pages.density import DENSITY
from pages.home import HOME
from pages.missing_data import MISSING_DATA
from pages.overfitting import OVERFITTING
from pages.pca import PCA
from pages.regression import REGRESSION
from pages.tfidf import TFIDF
from ui.lesson import Lesson

COURSE: dict[str, tuple[Lesson, ...]] = {
    "Supervised learning": (REGRESSION, OVERFITTING, CLASSIFICATION),
    "Unsupervised learning": (CLUSTERING, PCA, DENSITY),
    "Text and missing data": (TFIDF, MISSING_DATA),
}
LESSONS = [HOME, *(lesson for lessons in COURSE.values() for lesson in lessons)]  # HOME is no card on the map

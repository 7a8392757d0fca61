"""The course: its parts, and the lessons of each in order."""

from pages.classification import CLASSIFICATION
from pages.clustering import CLUSTERING
from pages.density import DENSITY
from pages.embeddings import EMBEDDINGS
from pages.home import HOME
from pages.medical_test import MEDICAL_TEST
from pages.missing_data import MISSING_DATA
from pages.neural_networks import NEURAL_NETWORKS
from pages.no_free_lunch import NO_FREE_LUNCH
from pages.overfitting import OVERFITTING
from pages.pca import PCA
from pages.regression import REGRESSION
from pages.regularization import REGULARIZATION
from pages.reinforcement_learning import REINFORCEMENT_LEARNING
from pages.self_supervised import SELF_SUPERVISED
from pages.separation import SEPARATION
from pages.subwords import SUBWORDS
from pages.tfidf import TFIDF
from pages.uncertainty import UNCERTAINTY
from ui.lesson import Lesson

COURSE: dict[str, tuple[Lesson, ...]] = {
    "Supervised learning": (REGRESSION, OVERFITTING, CLASSIFICATION, MEDICAL_TEST),
    "Theory": (REGULARIZATION, SEPARATION, UNCERTAINTY, NO_FREE_LUNCH),
    "Unsupervised learning": (CLUSTERING, PCA, DENSITY),
    "Text and missing data": (TFIDF, EMBEDDINGS, SUBWORDS, MISSING_DATA),
    "Networks and agents": (NEURAL_NETWORKS, SELF_SUPERVISED, REINFORCEMENT_LEARNING),
}
LESSONS = [HOME, *(lesson for lessons in COURSE.values() for lesson in lessons)]  # HOME is no card on the map

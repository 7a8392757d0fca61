"""PCA: how few numbers can describe a sample?"""

from pages.pca import by_hand, decoder, fit, manifold
from ui.lesson import Lesson

PCA = Lesson("pca", "compress", [fit.VIEW, by_hand.VIEW, decoder.VIEW, manifold.VIEW])

"""Overfitting: why does a better fit predict worse?"""

from pages.overfitting import cross_validation, many_samples, peeking, second_descent, u_curve
from ui.lesson import Lesson

OVERFITTING = Lesson(
    "overfitting",
    "ssid_chart",
    [u_curve.VIEW, many_samples.VIEW, cross_validation.VIEW, peeking.VIEW, second_descent.VIEW],
)

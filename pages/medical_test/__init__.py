"""A medical test: how a score becomes a decision, and how decisions are judged."""

from pages.medical_test import counts, curves, inference, prevalence, threshold
from ui.lesson import Lesson

MEDICAL_TEST = Lesson(
    "medical-test", "stethoscope", [threshold.VIEW, counts.VIEW, curves.VIEW, prevalence.VIEW, inference.VIEW]
)

"""Reinforcement learning: can you learn what to do from rewards alone?"""

from pages.reinforcement_learning import learning, steering, teacher, truth
from ui.lesson import Lesson

REINFORCEMENT_LEARNING = Lesson(
    "reinforcement-learning", "route", [learning.VIEW, steering.VIEW, truth.VIEW, teacher.VIEW]
)

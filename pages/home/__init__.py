"""Home: what is learning? The page around this lesson, with the course map, is in `page`."""

from pages.home import by_hand, experience, feedback
from ui.lesson import Lesson

HOME = Lesson("home", "home", [experience.VIEW, by_hand.VIEW, feedback.VIEW])

"""No free lunch: is there a best way to learn?"""

from pages.no_free_lunch import every_world, smooth, tournament, twins
from ui.lesson import Lesson

NO_FREE_LUNCH = Lesson("no-free-lunch", "no_meals", [every_world.VIEW, twins.VIEW, smooth.VIEW, tournament.VIEW])

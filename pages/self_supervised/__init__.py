"""Self-supervision: what can be learned before anyone gives a label?"""

from pages.self_supervised import digits, novels, pixels, words
from ui.lesson import Lesson

SELF_SUPERVISED = Lesson("self-supervised", "visibility_off", [pixels.VIEW, words.VIEW, novels.VIEW, digits.VIEW])

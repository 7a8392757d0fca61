"""The review of each part of the course."""

from pages import COURSE
from pages.review import networks, supervised, text, theory, unsupervised

REVIEWS = dict(zip(COURSE, (part.REVIEW for part in (supervised, theory, unsupervised, text, networks)), strict=True))

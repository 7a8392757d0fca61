"""What the browser needs to list and present a lecture. Every address in it is made here."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from ui.guide import answered, opening
from ui.lectures.format import Lecture, LectureError, Slide, to_file, to_link
from ui.lesson import Lesson
from ui.settings import Query
from ui.text import SHOWN, Challenge, Step, preset

PARAMETERS = ("lecture", "slide")

# The server takes 64 kB of headers, and an address may come twice: as itself, and as the Referer.
LONGEST_ADDRESS = 30_000
LONGEST_LINK = 16_000  # with a slide's settings; the rest is for what is drawn or typed while presenting
TOO_LONG = "This lecture is too long for a link. Save it as a file; you can still present it here."


@dataclass(frozen=True)
class Stop:
    heading: str
    note: str
    address: str  # from the app's root
    answer: Query | None  # if the slide is a tour step's question


@dataclass(frozen=True)
class Outline:
    title: str
    stops: list[Stop]
    file: str
    link: str  # the value of `lecture`; empty if there is an objection
    objection: str


def guided(lesson: Lesson, query: Query) -> Step | Challenge | None:
    name = query.get("guide", [""])[-1].partition(".")[0]
    parts: list[Step | Challenge] = [*lesson.text.tour, *lesson.text.challenges]
    return next((part for part in parts if part.id == name), None)


def stop(lesson: Lesson, slide: Slide) -> Stop:
    """A slide that only names a tour step or a challenge opens it as the lesson does."""
    query = {name: texts for name, texts in preset(slide.settings).items() if name in lesson.parameters}
    part = guided(lesson, query)
    if part and query == {"guide": [part.id]}:
        query = opening(part)
    view = lesson.view_at(query)
    framing = {"pin": [slide.pin] if slide.pin else [], "lock": slide.lock, "hide": slide.hide}
    search = urlencode({"view": [view.name], **query, **framing}, doseq=True, safe=",")
    answer = answered(part, SHOWN) if isinstance(part, Step) and query["guide"] == [part.id] else None
    kind = "Challenge: " if isinstance(part, Challenge) else "Question: " if answer else ""
    heading = f"{lesson.text.title} · {kind}{part.title if part else view.label}"
    return Stop(heading, slide.note, f"{lesson.path}?{search}", answer)


def outline(lecture: Lecture, lessons: Mapping[str, Lesson], short_name: str = "") -> Outline:
    stops = [stop(lessons[slide.lesson], slide) for slide in lecture.slides]
    lengths = [len(each.address) for each in stops]
    longest, link = max(lengths, default=0), short_name or to_link(lecture)
    if longest > LONGEST_ADDRESS:
        number = lengths.index(longest) + 1
        raise LectureError(f"Slide {number} holds more than an address can. Give it fewer points or less text.")
    fits = len(link) + longest <= LONGEST_LINK
    return Outline(lecture.title, stops, to_file(lecture).decode(), link if fits else "", "" if fits else TOO_LONG)

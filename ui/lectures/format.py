"""A lecture as a file, and as one parameter of a link."""

import base64
import codecs
import zlib
from collections.abc import Container
from typing import Annotated

import msgspec

from ui.settings import shorten

VERSION = 1
MOST_BYTES = 250_000
MOST_SLIDES = 100
LONGEST_TITLE = 80
LONGEST_NOTE = 200  # two lines on a projector

TOO_LARGE = f"A lecture may take {MOST_BYTES // 1000} kB, and this is larger. Split it in two."
DAMAGED = "The lecture in this link is damaged or cut short. Copy the whole link again, or ask for its file."


class LectureError(ValueError):
    """Its message is a sentence for the user."""


class Slide(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    lesson: str  # its path
    settings: str = ""  # a query string
    note: Annotated[str, msgspec.Meta(max_length=LONGEST_NOTE)] = ""
    pin: str = ""
    lock: tuple[str, ...] = ()
    hide: tuple[str, ...] = ()


class Versioned(msgspec.Struct, frozen=True):
    """All that is known of the formats to come."""

    version: Annotated[int, msgspec.Meta(ge=1)]


class Lecture(Versioned, frozen=True, forbid_unknown_fields=True):
    title: Annotated[str, msgspec.Meta(max_length=LONGEST_TITLE)]
    slides: tuple[Slide, ...]


BLANK = Lecture(VERSION, "My lecture", ())


def to_file(lecture: Lecture) -> bytes:
    return msgspec.json.format(msgspec.json.encode(lecture)) + b"\n"


def parse(content: bytes) -> Lecture:
    try:
        if msgspec.json.decode(content, type=Versioned).version <= VERSION:
            return msgspec.json.decode(content, type=Lecture)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = shorten(str(error), 120)
        raise LectureError(f"This cannot be read as a lecture ({cause}). Open a file saved from Lectures.") from error
    raise LectureError("This lecture was made with a newer Argmin Lab. Update yours to open it.")


def from_file(content: bytes, lessons: Container[str]) -> Lecture:
    if len(content) > MOST_BYTES:
        raise LectureError(TOO_LARGE)
    lecture = parse(content.removeprefix(codecs.BOM_UTF8))
    if len(lecture.slides) > MOST_SLIDES:
        raise LectureError(f"A lecture may have {MOST_SLIDES} slides, and this would have more. Split it in two.")
    if len(to_file(lecture)) > MOST_BYTES:  # or it could be saved, and not opened again
        raise LectureError(TOO_LARGE)
    for number, slide in enumerate(lecture.slides, 1):
        if slide.lesson not in lessons:
            raise LectureError(
                f"Slide {number} needs the lesson “{shorten(slide.lesson)}”, which is not here. "
                "Update Argmin Lab, or take that slide out of the lecture's file."
            )
    return lecture


def to_link(lecture: Lecture) -> str:
    return base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(lecture), 9)).decode().rstrip("=")


def from_link(text: bytes, lessons: Container[str]) -> Lecture:
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(text + b"=="), MOST_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise LectureError(DAMAGED) from error
    if len(content) <= MOST_BYTES and not unpacker.eof:
        raise LectureError(DAMAGED)
    return from_file(content, lessons)

"""Find the glossary's terms in a lesson's words."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, NamedTuple

from ui.glossary import ENTRIES
from ui.guide import Strip
from ui.lesson import Lesson, State

MOST_IN_A_SENTENCE = 3
WORD_OR_STOP = re.compile(r"[\w-]+|[.?!](?=[\s*])|\n\n|\|\n")  # a paragraph and a table's row also end a sentence
IN_A_WORD = re.compile(r"[\w-]")
QUOTED = re.compile(r"“[^”]*”")  # what the learner typed, a word of a text, or a control's name
NOT_PROSE = re.compile(rf"(?ms)\$\$.*?\$\$|\$.*?\$|```.*?```|`.*?`|^#[^\n]*|\[[^\]\n]*\]\(.*?\)|{QUOTED.pattern}")
BEFORE_A_NOUN = {"a", "an", "the", "its", "their", "your", "every", "no", "of", "with", "many", "few", "fewer", "best"}


class Mark(NamedTuple):
    start: int
    end: int
    entry: str


class Spelling(NamedTuple):
    text: str
    entry: str
    may_be_a_verb: bool


def forms(name: str) -> set[str]:
    """
    >>> sorted(forms("policy"))
    ['Policies', 'Policy', 'policies', 'policy']
    """
    plural = re.sub(r"(?<=[^aeiou])y$", "ie", name) + ("es" if name.endswith("s") else "s")
    return {form for each in (name, plural) for form in (each, each[0].upper() + each[1:])}


@cache  # one entry for each lesson
def spellings(path: str) -> dict[str, list[Spelling]]:
    """The spellings that count in this lesson, by their first word, longest first."""
    found = [
        Spelling(form, key, entry.also_a_verb and name == entry.term)
        for key, entry in ENTRIES.items()
        for name in (entry.names if entry.only_in is None or path in entry.only_in else entry.also)
        for form in forms(name)
    ]
    index: dict[str, list[Spelling]] = {}
    for spelling in sorted(found, key=lambda each: -len(each.text)):
        index.setdefault(WORD_OR_STOP.findall(spelling.text)[0], []).append(spelling)
    return index


def uses(text: str, path: str) -> Iterator[tuple[int, Mark]]:
    """Each use of a term, with the number of its sentence."""
    index, flowing = spellings(path), text.replace("\n", " ")
    sentence, done, before = 0, 0, ""
    for match in WORD_OR_STOP.finditer(text):
        word = match[0]
        if word in index and (start := match.start()) >= done:
            for spelling, entry, may_be_a_verb in index[word]:
                end = start + len(spelling)
                whole = flowing.startswith(spelling, start) and not IN_A_WORD.match(text, end)
                if whole and (not may_be_a_verb or before.lower() in BEFORE_A_NOUN or before.isdigit()):
                    yield sentence, Mark(start, done := end, entry)
                    break
        sentence += word[0] in ".?!\n|"
        before = word


def first_uses(text: str, path: str, skip: Collection[str] = (), ignore: re.Pattern[str] = QUOTED) -> list[Mark]:
    """The first use of each term, but for the entries to `skip` and the stretches to `ignore`."""
    marks: dict[str, Mark] = {}
    sentences: list[int] = []
    for sentence, mark in uses(ignore.sub(lambda match: "·" * len(match[0]), text), path):
        if mark.entry not in marks and mark.entry not in skip and sentences.count(sentence) < MOST_IN_A_SENTENCE:
            marks[mark.entry] = mark
            sentences.append(sentence)
    return list(marks.values())


def strip_terms(lesson: Lesson, state: State, strip: Strip) -> dict[str, Any]:
    """What to mark in the strip's two texts. `brief` asks for definitions with no remark and no picture."""
    skip: set[str] = set()
    if state.values.uploaded:  # a column may be named like a term
        named = (text for texts in state.query.values() for text in texts if text in strip.text)
        skip.update(mark.entry for text in named for _, mark in uses(text, lesson.path))
    lead = first_uses(strip.lead, lesson.path, skip)
    text = first_uses(strip.text, lesson.path, skip | {mark.entry for mark in lead})
    return {"lead": lead, "text": text, "brief": bool(strip.answers)}


def with_links(markdown: str, path: str, glossary: str) -> str:
    """Link the first use of each term to the page at `glossary`. The stage opens such a link in place."""
    for start, end, entry in reversed(first_uses(markdown, path, ignore=NOT_PROSE)):
        markdown = f"{markdown[:start]}[{markdown[start:end]}]({glossary}?term={entry}){markdown[end:]}"
    return markdown

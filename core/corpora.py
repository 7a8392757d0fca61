"""Corpora, bundled or a learner's own: lists of named documents, read when first needed."""

import gzip
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import groupby, islice
from typing import Any

import pandas as pd

from core.tables import FOLDER

NOVELS = {  # file: title
    "sensesensibility": "Sense and Sensibility",
    "prideprejudice": "Pride and Prejudice",
    "mansfieldpark": "Mansfield Park",
    "emma": "Emma",
    "northangerabbey": "Northanger Abbey",
    "persuasion": "Persuasion",
}
AUSTEN_CREDIT = "Jane Austen; Project Gutenberg; Julia Silge"
HEADING = re.compile(r"\n(?:VOLUME [IV]+\s+)?(?:CHAPTER|Chapter) [\dIVXL]+ *\n")
ENDING = re.compile(r"\n(?:THE END|FINIS|Finis|A NOTE ON THE TEXT)\b")

PUBLISHED_WORDS = ("affection", "jealous", "gossip", "wuthering")
PUBLISHED_COUNTS = (
    ("Sense and Sensibility", "SaS", (115, 10, 2, 0)),
    ("Pride and Prejudice", "PaP", (58, 7, 0, 0)),
    ("Wuthering Heights", "WH", (20, 11, 6, 38)),
)

UNITS = {"file": "each file", "paragraph": "each paragraph", "line": "each line"}
MOST_MEGABYTES, MOST_DOCUMENTS = 5, 200_000
LONGEST_NAME, LONGEST_TAG = 28, 12  # characters of a file's name


class UnusableTextError(ValueError):
    """Its message is a sentence with the cause and the remedy."""


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    tag: str  # a shorter name, for where there is little room
    text: str
    file: str = ""  # the whole name of the learner's file that it is from


@dataclass(frozen=True)
class Corpus:
    title: str
    credit: str
    noun: str  # what one document is
    read: Callable[[], Sequence[Document]]

    @cached_property
    def documents(self) -> Sequence[Document]:
        return self.read()


def numbered(texts: Sequence[str]) -> list[Document]:
    return [Document(f"document {n}", f"doc {n}", text) for n, text in enumerate(texts, 1)]


@cache  # one entry for each novel
def read_chapters(novel: str) -> tuple[Document, ...]:
    """Numbered straight through the volumes, without title page, headings or closing note."""
    book = gzip.decompress((FOLDER / "austen" / f"{novel}.txt.gz").read_bytes()).decode()
    chapters = HEADING.split(ENDING.split(book)[0])[1:]
    title = NOVELS[novel]
    return tuple(
        Document(f"{title} {n}", f"{title.split()[0]} {n}", text.strip())
        for n, text in enumerate(chapters, 1)
    )


def read_austen() -> list[Document]:
    return [chapter for novel in NOVELS for chapter in read_chapters(novel)]


def read_published() -> list[Document]:
    """Texts that have the published counts of four words, and nothing else."""

    def text(counts: Sequence[int]) -> str:
        return "".join(f"{word} " * n for word, n in zip(PUBLISHED_WORDS, counts, strict=True))

    return [Document(title, tag, text(counts)) for title, tag, counts in PUBLISHED_COUNTS]


CORPORA = {
    "austen": Corpus("Austen's six novels", AUSTEN_CREDIT, "chapter", read_austen),
    **{
        novel: Corpus(title, AUSTEN_CREDIT, "chapter", partial(read_chapters, novel))
        for novel, title in NOVELS.items()
    },
    "three-novels": Corpus(
        "Three novels",
        "counts of four words, from Manning, Raghavan and Schütze 2008",
        "novel",
        read_published,
    ),
}


def utf8_size(text: str) -> int:
    return len(text.encode(errors="replace"))


def too_long(size: int) -> str:
    """What is wrong with this many bytes of text, if anything."""
    limit = f"more than the {MOST_MEGABYTES} MB of text that fit"
    return f"{size / 2**20:,.1f} MB, {limit}" if size > MOST_MEGABYTES * 2**20 else ""


def elided(name: str, longest: int) -> str:
    """Names of files often differ only at the end.

    >>> elided("a very long chapter 12", 12)
    'a very…er 12'
    """
    half = longest // 2
    return name if len(name) <= longest else f"{name[:half]}…{name[half + 1 - longest :]}"


def distinct(names: Iterable[str]) -> Iterator[str]:
    """
    >>> list(distinct(["a", "b", "a"]))
    ['a', 'b', 'a (2)']
    """
    uses: Counter[str] = Counter()
    for name in names:
        free = name
        while uses[free]:
            uses[name] += 1
            free = f"{name} ({uses[name]})"
        uses[free] = 1
        yield free


def pieces(text: str, unit: str) -> Iterator[tuple[int, str]]:
    """The paragraphs or lines, with their numbers. A blank line has a number, but is no piece."""
    lines = re.split(r"\r\n?|\n", text)
    if unit == "line":
        return ((n, line.strip()) for n, line in enumerate(lines, 1) if line.strip())
    runs = groupby(lines, key=lambda line: bool(line.strip()))
    return enumerate(("\n".join(run).strip() for written, run in runs if written), 1)


def usual_unit(texts: Sequence[str]) -> str:
    if len(texts) > 1:
        return "file"
    return "paragraph" if len(list(islice(pieces(texts[0], "paragraph"), 2))) > 1 else "line"


def cut_up(files: Sequence[tuple[str, str]], unit: str) -> Iterator[Document]:
    stems = [re.sub(r"(?i)(?<=.)\.txt$", "", file) for file, _ in files]
    names = distinct(elided(stem, LONGEST_NAME) for stem in stems)
    tags = distinct(elided(stem, LONGEST_TAG) for stem in stems)
    for (file, text), name, tag in zip(files, names, tags, strict=True):
        if unit == "file":
            yield Document(name, tag, text.strip(), file)
        elif len(files) > 1:
            for n, piece in pieces(text, unit):
                yield Document(f"{name}, {unit} {n}", f"{tag} {n}", piece, file)
        else:
            for n, piece in pieces(text, unit):
                yield Document(f"{unit} {n}", f"{unit[:4]} {n}", piece)


def own_corpus(files: Sequence[tuple[str, str]], unit: str = "") -> Corpus:
    """The documents in these (name, text) pairs, one to each of the UNITS; or an UnusableTextError.

    With no unit, several files are a document each. One is cut at its blank lines if it has any,
    and else at its line ends.
    """
    texts = [text for _, text in files]
    if excess := too_long(sum(map(utf8_size, texts))):
        raise UnusableTextError(f"This is {excess}. Use a part of it.")
    if not any(map(str.strip, texts)):
        raise UnusableTextError("There is no text here. Paste some, or choose another file.")
    unit = unit or usual_unit(texts)
    documents = tuple(islice(cut_up(files, unit), MOST_DOCUMENTS + 1))
    if len(documents) > MOST_DOCUMENTS:
        raise UnusableTextError(
            f"This has more {unit}s than the {MOST_DOCUMENTS:,} documents that fit."
            " Use a part of it, or make the documents larger."
        )
    title = elided(files[0][0], LONGEST_NAME) if len(files) == 1 else f"{len(files):,} files"
    return Corpus(title, title, unit, partial(tuple, documents))


@dataclass(frozen=True, eq=False)
class Cells(Sequence[Document]):
    """A column of texts as documents, each made only when it is asked for."""

    column: pd.Series[Any]

    @staticmethod
    def document(row: object, cell: object) -> Document:
        return Document(f"row {row}", f"row {row}", cell if isinstance(cell, str) else "")

    def __len__(self) -> int:
        return len(self.column)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return Cells(self.column.iloc[place])
        return self.document(self.column.index[place], self.column.array[place])

    def __iter__(self) -> Iterator[Document]:
        return map(self.document, self.column.index.tolist(), self.column.tolist(), strict=True)


def column_corpus(column: pd.Series[Any], file: str) -> Corpus:
    """One document to a row. An empty cell is an empty document."""
    title = elided(str(column.name), LONGEST_NAME)
    return Corpus(title, f"“{title}” in {elided(file, LONGEST_NAME)}", "row", lambda: Cells(column))

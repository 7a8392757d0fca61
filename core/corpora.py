"""The bundled corpora. A corpus is a list of named documents, read when first needed."""

import gzip
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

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


@dataclass(frozen=True)
class Document:
    name: str
    tag: str  # a shorter name, for where there is little room
    text: str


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

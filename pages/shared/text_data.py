"""Where documents come from: a bundled corpus, typed lines, or a visitor's text or column of text."""

from collections.abc import Mapping, Sequence

from core.corpora import CORPORA, Corpus, Document, column_corpus, numbered, too_long, utf8_size
from pages.shared.columns import DATA, IN_THE_BAR
from ui.choices import Choice, Source
from ui.own import UPLOAD, Own
from ui.settings import BadValueError, Values, shorten
from ui.typed import Lines

NO_COLUMN = ""  # the documents are not those of a table


def text_columns(own: Own) -> dict[str, str]:
    """The table's columns of text, the wordiest first, each with why it cannot be used, if it cannot."""

    def survey() -> dict[str, str]:
        found = []
        for name, cells in own.table.frame.items() if own.table else ():
            if cells.dtype == "str":
                texts = cells.dropna().tolist()
                size = utf8_size("".join(texts))
                reason = too_long(size) and f"“{shorten(str(name))}” holds {too_long(size)}. Use fewer rows"
                found.append((len(" ".join(texts).split()), size, str(name), reason))
        return {name: reason for *_, name, reason in sorted(found, key=lambda each: each[:2], reverse=True)}

    return own.store.get(text_columns, survey)


def lack(own: Own) -> str:
    if own.text:
        return ""
    if not (reasons := list(text_columns(own).values())):
        return "this view needs words, and the file has no column of text. Add one, or paste some text"
    return reasons[0] if all(reasons) else ""


def text_choice(default: str, bundled: Mapping[str, str]) -> Source:
    return DATA.but(default=default, options={**bundled, UPLOAD: "Your own text"}, takes="text", lack=lack)


def column_options(s: Values) -> dict[str, str]:
    if not s.uploaded:
        return {NO_COLUMN: ""}
    text = {NO_COLUMN: s.own.text.title} if s.own.text else {}
    return text | {name: shorten(name) for name in text_columns(s.own)}


def usual_column(s: Values) -> str:
    """Of a text and a table, the one that came last."""
    if not s.uploaded or (s.own.text and not s.own.table_is_newer):
        return NO_COLUMN
    return next((name for name, reason in text_columns(s.own).items() if not reason), NO_COLUMN)


def objection(s: Values, chosen: tuple[str, ...]) -> str:
    (name,) = chosen
    if not s.uploaded:
        return "this data has no columns" if name != NO_COLUMN else ""
    if s.own.table and name in s.own.table.frame:
        return text_columns(s.own).get(name, f"“{shorten(name)}” holds no text. Choose a column of words")
    return ""


COLUMN = Choice("column", "Documents", usual_column, column_options, objection=objection, **IN_THE_BAR)
NEW_DOCUMENTS = ("data", "column")  # what a setting follows if it suits only one set of documents


def uploaded_corpus(s: Values) -> Corpus:
    if s.own.text and s[COLUMN] == NO_COLUMN:
        return s.own.text
    assert s.own.table
    return column_corpus(s.own.table.frame[s[COLUMN]], s.own.table.title)


def corpus_of(s: Values) -> Corpus | None:
    """None if the text is typed."""
    return uploaded_corpus(s) if s.uploaded else CORPORA.get(s[DATA])


class TypedDocuments(Lines):
    def read(self, texts: list[str], s: Values) -> tuple[str, ...]:
        if corpus_of(s) and texts != [""]:
            raise BadValueError("this data has its own documents")
        return super().read(texts, s)


TYPED = TypedDocuments("docs", "Documents", ("",), follows=("data",), carried=True)


def documents(s: Values) -> Sequence[Document]:
    return corpus.documents if (corpus := corpus_of(s)) else numbered(s[TYPED])

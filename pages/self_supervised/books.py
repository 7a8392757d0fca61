"""The texts that both text views read: Austen's novels, or the visitor's files."""

from core.corpora import AUSTEN_CREDIT, NOVELS, read_chapters
from pages.shared.text_data import text_choice, uploaded_corpus
from ui.settings import Values

SOURCE = text_choice("austen", {"austen": "Austen's six novels"})


def books(s: Values) -> dict[str, str]:
    """The whole text of each novel or file, by its name."""
    if not s.uploaded:
        return {title: "\n\n".join(chapter.text for chapter in read_chapters(name)) for name, title in NOVELS.items()}
    corpus = uploaded_corpus(s)
    parts: dict[str, list[str]] = {}
    for document in corpus.documents:
        parts.setdefault(document.file or corpus.title, []).append(document.text)
    return {name: "\n\n".join(texts) for name, texts in parts.items()}


def credit(s: Values) -> str:
    return f"Data: {uploaded_corpus(s).credit if s.uploaded else AUSTEN_CREDIT}."

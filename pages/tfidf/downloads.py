"""The documents, their weights, their scores and their word counts, as tables to download."""

import numpy as np
import pandas as pd

from core.corpora import utf8_size
from core.tfidf import ranks
from pages.shared.text_data import documents
from pages.tfidf.matches import bag_of, match, no_vocabulary, weighting_of
from pages.tfidf.spectrum import spectrum
from pages.tfidf.texts import counted_words
from ui.scene import UnusableError
from ui.settings import Values

MOST_COLUMNS, MOST_BYTES = 1000, 20 * 10**6  # of a file that can be read back; no corpus has too many rows
ZERO_BYTES, NUMBER_BYTES = len("0.0,"), len("-1.2345678901234567e-05,")  # at most
NAME = "document name"  # no word has a space in it, so none can take this heading


def names(s: Values) -> list[str]:
    return [document.name for document in documents(s)]


def documents_file(s: Values) -> pd.DataFrame:
    rows = [(document.name, document.file, document.text) for document in documents(s)]
    table = pd.DataFrame(rows, columns=["document", "file", "text"])
    return table if any(file for _, file, _ in rows) else table.drop(columns="file")


def weights_file(s: Values) -> pd.DataFrame:
    """A row to a document and a column to a word; if that is too large, a row to each word of each document."""
    bag, weights, rows = bag_of(s), weighting_of(s).weights, names(s)
    if not bag.words:
        raise UnusableError(no_vocabulary(s))
    headings = utf8_size('"",\r\n'.join([NAME, *rows, *bag.words, ""]))  # with room for quotes and line ends
    size = headings + ZERO_BYTES * len(rows) * len(bag.words) + (NUMBER_BYTES - ZERO_BYTES) * weights.nnz
    if len(bag.words) < MOST_COLUMNS and size <= MOST_BYTES:
        wide = pd.DataFrame(weights.toarray(), columns=list(bag.words))
        return pd.concat([pd.DataFrame({NAME: rows}), wide], axis=1)
    used = bag.counts.tocsr().tocoo()
    return pd.DataFrame(
        {
            "document": np.array(rows, dtype=object)[used.row],
            "word": np.array(bag.words, dtype=object)[used.col],
            "count": used.data.astype(int),
            "weight": weighting_of(s).by_document[used.row, used.col],
        }
    )


def scores_file(s: Values) -> pd.DataFrame:
    m = match(s)
    weighted, raw = m.weighted.score, m.raw.score
    return pd.DataFrame(
        {
            "document": names(s),
            "score": weighted,
            "rank": ranks(weighted),
            "raw count": raw.astype(int),
            "raw rank": ranks(raw),
        }
    )


def word_counts_file(s: Values) -> pd.DataFrame:
    z = spectrum(s)
    return pd.DataFrame(
        {
            "word": counted_words(s).words,
            "rank": np.arange(1, len(z.counts) + 1),
            "count": z.counts.astype(int),
            "DF": z.df.astype(int),
            "IDF": z.idf,
            "total TF-IDF": z.weights,
        }
    )


WEIGHTS_AND_SCORES = {"data": documents_file, "tfidf": weights_file, "scores": scores_file}
WORD_COUNTS = {"data": documents_file, "word-counts": word_counts_file}

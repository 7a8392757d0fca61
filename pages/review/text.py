"""Questions on text and missing data."""

from collections import Counter

import numpy as np
from numpy.random import Generator

from core import byte_pairs, cooccurrence, tfidf
from core.bags import count_words
from core.deletion import Gappy
from core.embedding import cosine
from core.estimates import summary
from core.imputation import impute
from core.symbols import END, LETTERS
from pages.embeddings import EMBEDDINGS
from pages.missing_data import MISSING_DATA
from pages.review.writing import added, different, listed, pick, squares, term
from pages.subwords import SUBWORDS
from pages.tfidf import TFIDF
from ui.readouts import counted
from ui.review.question import Question, Review, Slip

ANIMALS = ["cat", "dog", "hen", "fox"]
KINDS, FOODS = ["hot", "cold", "sweet"], ["tea", "soup", "milk"]
WORDS = ["tan", "ant", "nest", "net", "ten", "sent", "seat", "east", "neat", "sea", "tea"]


def documents(rng: Generator) -> tuple[list[list[str]], dict[str, list[str]], dict[str, object]]:
    """The tokens of a few documents, their table, and their picture."""
    tokens = [rng.choice(ANIMALS, rng.integers(2, 5)).tolist() for _ in range(pick(rng, [4, 5]))]
    docs = [" ".join(words) for words in tokens]
    given = {f"document {number}": [doc] for number, doc in enumerate(docs, 1)}
    return tokens, given, {"docs": docs, "idf": "course", "tf": "log", "normalize": 0}


def idf(rng: Generator) -> Question | None:
    (tokens, given, picture), word = documents(rng), pick(rng, ANIMALS)
    holders, uses = [i for i, words in enumerate(tokens) if word in words], sum(words.count(word) for words in tokens)
    if not holders:
        return None
    n, df = len(tokens), len(holders)
    return Question(
        f"With IDF = log(N / (1 + DF)), what is the IDF of “{word}”?",
        given,
        tfidf.course_idf(n, np.array([df], float))[0],
        f"It is in {df} of the {n} documents: log({n} / (1 + {df}))",
        {**picture, "step": "idf", "word": word, "query": word, "doc": holders[0] + 1},
        "idf",
        Slip(tfidf.course_idf(n, np.array([uses], float))[0], "DF counts documents, however often each uses the word."),
    )


def tfidf_weight(rng: Generator) -> Question | None:
    tokens, given, picture = documents(rng)
    doc, bag = pick(rng, range(len(tokens))), count_words(tokens)
    word, weighed = pick(rng, tokens[doc]), tfidf.weigh(bag.counts, tfidf.log_tf, tfidf.course_idf, normalize=False)
    tf, j = tokens[doc].count(word), bag.columns[word]
    if tf < 2:
        return None
    return Question(
        f"With TF-IDF = log(1 + TF) × log(N / (1 + DF)), what does “{word}” weigh in document {doc + 1}?",
        given,
        weighed.weights[doc, j],
        f"It is there {tf} times, and in {counted(int(weighed.df[j]), 'document')}: "
        f"log(1 + {tf}) × log({len(tokens)} / (1 + {weighed.df[j]:g}))",
        {**picture, "step": "tfidf", "word": word, "query": word, "doc": doc + 1},
        "weight",
        Slip(tf * weighed.idf[j], "That uses TF itself. Take log(1 + TF)."),
    )


def phrases(rng: Generator) -> tuple[cooccurrence.RunningText, dict[str, object]]:
    """Phrases such as "hot tea", and their picture."""
    docs = [[pick(rng, KINDS), pick(rng, FOODS)] for _ in range(10)]
    return cooccurrence.number_words(docs, 1), {"data": "sentences", "docs": [*map(" ".join, docs)], "window": 1}


def word_cosine(rng: Generator) -> Question | None:
    (text, picture), (first, second, _) = phrases(rng), rng.permutation(FOODS).tolist()
    if len(text.words) < len(KINDS + FOODS):
        return None
    counts = cooccurrence.count_pairs(text, 1)[:, [text.rows[kind] for kind in KINDS]]
    x, y = counts[text.rows[first]], counts[text.rows[second]]
    if not x @ y or not np.cross(x, y).any():
        return None
    return Question(
        f"The table counts how often “{first}” and “{second}” are next to three words. What is the cosine of the rows?",
        {"": KINDS, first: [*x], second: [*y]},
        cosine(x, y) or 0,
        f"The dot product over the two lengths is ({added(x * y)}) / (√({added(x**2)}) × √({added(y**2)}))",
        {**picture, "step": "counts", "word": f"{first} {second}"},
        "cosine-counts",
        Slip(x @ y, "That is the dot product. Divide by both lengths."),
    )


def ppmi(rng: Generator) -> Question | None:
    (text, picture), (word, other, _), context = phrases(rng), rng.permutation(FOODS).tolist(), pick(rng, KINDS)
    if len(text.words) < len(KINDS + FOODS):
        return None
    counts, i, j = cooccurrence.count_pairs(text, 1), text.rows[word], text.rows[context]
    count, row, column, total = counts[i, j], counts[i].sum(), counts[:, j].sum(), counts.sum()
    if count * total <= row * column:
        return None
    columns = [*dict.fromkeys([word, other, *text.words])]  # the picture puts its two words first
    return Question(
        f"In a table of {total:g} counts in all, the row of “{word}” adds up to {row:g} and the column of "
        f"“{context}” to {column:g}. The cell where they meet holds {count:g}. What is its PPMI?",
        {},
        cooccurrence.ppmi(counts, counts.sum(axis=0))[i, j],
        f"Compare the count with what chance would give: log({count:g} / ({row:g} × {column:g} / {total:g}))",
        {**picture, "step": "ppmi", "word": f"{word} {other}", "row": 1, "cell": columns.index(context) + 1},
        slip=Slip(count * total / (row * column), "That is the ratio to chance. Take its logarithm."),
    )


def first_merge(rng: Generator) -> tuple[byte_pairs.Training, dict[str, list[float | str]], dict[str, object]]:
    """One greedy merge on three words, their table, and their picture."""
    words, uses = rng.choice(WORDS, 3, replace=False).tolist(), different(rng, 2, 6, 3).astype(int).tolist()
    text = " ".join(np.repeat(words, uses))
    run = byte_pairs.train(Counter(LETTERS.words(text)), LETTERS, byte_pairs.greedy(1), rows=4)
    picture: dict[str, object] = {"view": "merges", "text": text, "start": "letters", "sentence": words[0]}
    return run, {"word": [*words], "uses": uses}, picture


def written(pair: byte_pairs.Merge) -> str:
    return " + ".join(token.replace(END, b"</w>").decode() for token in pair)


def next_merge(rng: Generator) -> Question | None:
    run, given, picture = first_merge(rng)
    counts, options = run.tables[0], sorted(run.tables[0])
    if [*counts.values()].count(counts[run.merges[0]]) > 1:
        return None
    return Question(
        "Byte-pair encoding starts from letters, with </w> at the end of each word. Which pair does it merge first?",
        given,
        options.index(run.merges[0]),
        f"The commonest pair is merged, and every use of a word counts. "
        f"{'; '.join(f'{written(pair)}: {count}' for pair, count in counts.items())}.",
        {**picture, "step": 0},
        options=[written(pair) for pair in options],
    )


def tokens_left(rng: Generator) -> Question | None:
    run, given, picture = first_merge(rng)
    most, second, *_ = run.tables[0].values()
    if most == second:
        return None
    return Question(
        f"Spelled in letters, with </w> at the end of each word, this text has {run.lengths[0]} tokens. "
        "How many does it have after one merge of byte-pair encoding?",
        given,
        run.lengths[1],
        f"The commonest pair is {written(run.merges[0])}, and each of its uses saves a token: "
        f"{run.lengths[0]} − {most}",
        {**picture, "step": 1},
        "tokens",
        Slip(run.lengths[0] - 1, "A merge applies wherever the pair stands."),
        whole=True,
    )


def mean_filled(rng: Generator) -> Question | None:
    y, gaps = different(rng, 1, 11, 3), pick(rng, [1, 2, 3])
    if y.mean() % 1:
        return None
    data = Gappy(np.arange(3.0), y, np.zeros(gaps))
    return Question(
        "You fill each gap with the mean of the values seen. What is the standard deviation of the filled column, "
        "with N − 1 in the denominator?",
        {"y": [*y, *"?" * gaps]},
        summary(*data.completed(impute(data, "mean", rng).fills[0]))[1],
        f"A fill of {y.mean():g} adds a row, but no spread: √(({squares(y - y.mean())}) / {2 + gaps})",
        {"method": "mean", "mechanism": "mcar"},
        slip=Slip(y.std(ddof=1), "That is the spread of the values seen. The fills shrink it."),
        pictured=False,
    )


def regression_filled(rng: Generator) -> Question | None:
    x, y = different(rng, 1, 8, 4), different(rng, 1, 9, 3)
    seen, at = np.sort(x[:3]), x[3]
    filled = impute(Gappy(seen, y, x[3:]), "regression", rng)
    (line,), (fill,) = filled.lines, filled.fills
    if line.center % 1 or line.height % 1 or line.slope % 0.25:
        return None
    return Question(
        "You fill the gap from the least-squares line of the complete rows. Which y do you fill in?",
        {"x": [*seen, at], "y": [*y, "?"]},
        fill[0],
        f"The line goes through the means, ({listed([seen.mean(), y.mean()])}), with slope Σxy / Σx² measured from "
        f"there: {line.height:g} + {term(float(line.slope))} × ({at:g} − {line.center:g})",
        {"method": "regression", "mechanism": "mar"},
        slip=Slip(y.mean(), "That is the mean of y. The line also uses x."),
        pictured=False,
    )


REVIEW = Review(
    "review-text",
    {
        TFIDF: [idf, tfidf_weight],
        EMBEDDINGS: [word_cosine, ppmi],
        SUBWORDS: [next_merge, tokens_left],
        MISSING_DATA: [mean_filled, regression_filled],
    },
)

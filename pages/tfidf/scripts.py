"""The standalone script that weighs the documents and scores them."""

from textwrap import dedent

import numpy as np

from pages.tfidf.formulas import IDF, IDF_RULES, NORMALIZE, TF, TF_RULES, is_vectorizer, tokenizer
from pages.tfidf.matches import Match, no_vocabulary
from pages.tfidf.texts import QUERY
from ui.scene import UnusableError
from ui.script import MOST_WRITTEN, Script, script
from ui.settings import Values

MOST_DOCUMENTS, MOST_CHARACTERS = 100, 3000  # that a script spells out
SCORE = """score = weights[:, asked].sum(axis=1)\nprint("top-score", score.max())\n"""


def is_spelled_out(m: Match) -> bool:
    few = len(m.documents) <= MOST_DOCUMENTS
    return few and sum(len(document.text) for document in m.documents) <= MOST_CHARACTERS


def counts_of_query(m: Match) -> tuple[str, dict[str, object]]:
    """Source and values that give `tf`. Of a large one, only the cells that are not 0 are kept."""
    tf = m.bag.counts[:, np.array(m.asked, dtype=int)].astype(int).tocoo()
    if tf.shape[0] * max(1, tf.shape[1]) <= MOST_WRITTEN:
        return "", {"tf": tf.toarray()}
    source = f"tf = np.zeros({tf.shape})\n" + "tf[rows, columns] = counts\n" * bool(tf.nnz)
    return source, {"rows": tf.row, "columns": tf.col, "counts": tf.data}


def weighing(s: Values) -> str:
    idf, damped = IDF_RULES[s[IDF]].code, TF_RULES[s[TF]].code
    return f"n, df = len(tf), (tf > 0).sum(axis=0)\nidf = {idf}\nweights = {damped} * idf\n"


def scoring_script(s: Values, m: Match, ending: str, **values: object) -> Script:
    """`ending` may use `weights` and `score`."""
    if not m.bag.words:
        raise UnusableError(no_vocabulary(s))
    ending = SCORE + dedent(ending).strip()

    if not is_spelled_out(m):
        start = "# The texts are too long to print, so tf counts only these words, a row to a document.\n"
        scaling = "weights = weights / lengths[:, None]  # each over the whole vocabulary\n" if s[NORMALIZE] else ""
        filling, counts = counts_of_query(m)
        start += filling
        given: dict[str, object] = {"words": [m.bag.words[j] for j in m.asked], **counts}
        given |= {"lengths": np.where(m.weighting.lengths > 0, m.weighting.lengths, 1)} if s[NORMALIZE] else {}
        return script("", start + weighing(s) + scaling + "asked = range(len(words))\n" + ending, **given, **values)

    texts = [document.text for document in m.documents]
    if is_vectorizer(s):
        imports = "from sklearn.feature_extraction.text import TfidfVectorizer"
        start = "vectorizer = TfidfVectorizer()\nweights = vectorizer.fit_transform(documents).toarray()\n"
        given = {"documents": texts, "query": s[QUERY]}
    else:
        imports = "from sklearn.feature_extraction.text import CountVectorizer"
        start = "vectorizer = CountVectorizer(analyzer=str.split)  # the texts above are already cut into tokens\n"
        start += "tf = vectorizer.fit_transform(documents).toarray()\n" + weighing(s)
        if s[NORMALIZE]:
            imports += "\nfrom sklearn.preprocessing import normalize"
            start += "weights = normalize(weights)\n"
        query, *cut = (" ".join(tokenizer(s)(text)) for text in [s[QUERY], *texts])
        given = {"documents": cut, "query": query}
    return script(imports, start + "asked = vectorizer.transform([query]).indices\n" + ending, **given, **values)

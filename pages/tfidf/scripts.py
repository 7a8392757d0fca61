"""The standalone script that weighs the documents and scores them."""

from textwrap import dedent

import numpy as np

from pages.tfidf.formulas import IDF, IDF_RULES, NORMALIZE, TF, TF_RULES, is_vectorizer, tokenizer
from pages.tfidf.matches import Match, no_vocabulary
from pages.tfidf.texts import QUERY
from ui.scene import UnusableError
from ui.script import Script, script
from ui.settings import Values

MOST_CHARACTERS = 3000  # of text that a script spells out
SCORE = """score = weights[:, asked].sum(axis=1)\nprint("top-score", score.max())\n"""


def is_spelled_out(m: Match) -> bool:
    return sum(len(document.text) for document in m.documents) <= MOST_CHARACTERS


def weighing(s: Values) -> str:
    idf, damped = IDF_RULES[s[IDF]].code, TF_RULES[s[TF]].code
    return f"n, df = len(tf), (tf > 0).sum(axis=0)\nidf = {idf}\nweights = {damped} * idf\n"


def scoring_script(s: Values, m: Match, ending: str, **values: object) -> Script:
    """`ending` may use `weights` and `score`."""
    if not m.bag.words:
        raise UnusableError(no_vocabulary(s))
    ending = SCORE + dedent(ending).strip()
    texts = [document.text for document in m.documents]

    if not is_spelled_out(m):
        start = "# The texts are too long to print, so tf counts only these words, a row to a document.\n"
        scaling = "weights = weights / lengths[:, None]  # each over the whole vocabulary\n" if s[NORMALIZE] else ""
        given: dict[str, object] = {"words": [m.bag.words[j] for j in m.asked], "tf": m.raw.shares.astype(int)}
        given |= {"lengths": np.where(m.weighting.lengths > 0, m.weighting.lengths, 1)} if s[NORMALIZE] else {}
        return script("", start + weighing(s) + scaling + "asked = range(len(words))\n" + ending, **given, **values)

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

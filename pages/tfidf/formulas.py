"""The formulas on offer. Choosing an IDF also sets the TF rule and the scaling that go with it."""

from typing import NamedTuple

from core import tfidf
from core.tfidf import IdfRule, TfRule
from core.tokens import Tokenizer, sklearn_tokenize, tokenize
from pages.shared.columns import DATA
from pages.tfidf.texts import PUBLISHED
from ui.choices import Choice, Switch
from ui.settings import Values


class Rule[F](NamedTuple):
    apply: F
    text: str  # with places for the numbers
    latex: str
    code: str

    @property
    def symbols(self) -> str:
        return self.text.format(tf="TF", n="N", df="DF")


TF_RULES: dict[str, Rule[TfRule]] = {
    "log": Rule(tfidf.log_tf, "log(1 + {tf})", r"\log(1 + \text{TF})", "np.log(1 + tf)"),
    "raw": Rule(tfidf.raw_tf, "{tf}", r"\text{TF}", "tf"),
    "log10": Rule(
        tfidf.log10_tf,
        "1 + log₁₀ {tf}",
        r"(1 + \log_{10} \text{TF})",
        "(tf > 0) * (1 + np.log10(np.maximum(tf, 1)))",
    ),
}
IDF_RULES: dict[str, Rule[IdfRule]] = {
    "course": Rule(
        tfidf.course_idf, "log({n} / (1 + {df}))", r"\log \, \frac{N}{1 + \text{DF}}", "np.log(n / (1 + df))"
    ),
    "sklearn": Rule(
        tfidf.sklearn_idf,
        "log((1+{n})/(1+{df})) + 1",
        r"(\log \, \frac{1 + N}{1 + \text{DF}} + 1)",
        "np.log((1 + n) / (1 + df)) + 1",
    ),
    "classic": Rule(tfidf.classic_idf, "log({n} / {df})", r"\log \, \frac{N}{\text{DF}}", "np.log(n / df)"),
    "none": Rule(tfidf.no_idf, "1", "1", "1"),
}


def usual_tf(s: Values) -> str:
    if s[IDF] in {"sklearn", "classic"}:
        return "raw"
    return "log10" if (s[DATA], s[IDF]) == (PUBLISHED, "none") else "log"


def is_sklearn(s: Values) -> bool:
    return s[IDF] == "sklearn"


IDF = Choice(
    "idf",
    "Formula",
    lambda s: "none" if s[DATA] == PUBLISHED else "course",
    {"course": "Course formula", "sklearn": "scikit-learn", "classic": "Classic", "none": "No IDF"},
    kind="buttons",
    place="data",
    follows=("data",),
    carried=True,
)
TF = Choice(
    "tf",
    "Counts as",
    usual_tf,
    {name: rule.symbols for name, rule in TF_RULES.items()},
    follows=("idf",),
    last=True,
    carried=True,
)
NORMALIZE = Switch(
    "normalize", "Scale each document to length 1", is_sklearn, follows=("idf",), last=True, carried=True
)
FORMULA = (IDF, TF, NORMALIZE)


def is_vectorizer(s: Values) -> bool:
    """Is this TfidfVectorizer with all its defaults?"""
    return is_sklearn(s) and s[TF] == "raw" and s[NORMALIZE]


def tokenizer(s: Values) -> Tokenizer:
    return sklearn_tokenize if is_sklearn(s) else tokenize

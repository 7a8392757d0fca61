"""The chosen cell, worked out: as a panel, as a formula with numbers, and as a sentence."""

from dataclasses import dataclass

import numpy as np

from core.bags import block
from core.tfidf import best
from pages.shared.wording import quoted, times
from pages.shared.working import dot_product, factor, worked
from pages.tfidf.formulas import IDF, IDF_RULES, NORMALIZE, TF, TF_RULES, is_vectorizer
from pages.tfidf.grid import STEP, Grid, two_places
from pages.tfidf.texts import PUBLISHED, SOURCE, noun
from ui.palette import TRAIN
from ui.readouts import Readout, brief, counted, decimal, whole
from ui.settings import Values, shorten
from ui.sheet import Cell, Entry, Sheet


@dataclass(frozen=True)
class Worked:
    """One word in one document."""

    word: str
    n: int
    tf: int
    damped: float
    df: int
    idf: float
    length: float
    weight: float

    @classmethod
    def of(cls, g: Grid) -> Worked:
        row, j, bag, w = g.m.doc, g.word, g.m.bag, g.m.weighting
        tf, damped, weight = (block(matrix, [row], [j]).item() for matrix in (bag.counts, w.damped, w.weights))
        return cls(bag.words[j], len(g.m.documents), int(tf), damped, int(w.df[j]), w.idf[j], w.lengths[row], weight)


def weight_objective(s: Values, cell: Worked | None) -> list[Readout | str]:
    damped, idf, length, weight = (cell.damped, cell.idf, cell.length, cell.weight) if cell else (None,) * 4
    scaling: list[Readout | str] = ["/", Readout("length", "length", length, formula="‖x‖")]
    return [
        Readout("tf-part", "", damped, formula=TF_RULES[s[TF]].latex),
        "×",
        Readout("idf", "IDF", idf, formula=IDF_RULES[s[IDF]].latex),
        *(scaling if s[NORMALIZE] else []),
        "=",
        Readout("weight", "", weight, TRAIN, r"\text{weight}"),
    ]


def weight_sheet(g: Grid, cell: Worked) -> Sheet:
    s, tag = g.s, g.m.documents[g.m.doc].tag
    product = cell.damped * cell.idf
    tf_rule, idf_rule = TF_RULES[s[TF]], IDF_RULES[s[IDF]]
    damping = tf_rule.text.format(tf=cell.tf) if cell.tf or s[TF] == "log" else "absent"
    times_in, out_of = f"times in {tag}", f"{noun(s)}s with it"
    lines = [  # the step, the name, what shows until that step, the working and the result
        ("counts", "TF", times_in, times_in, whole(cell.tf)),
        ("logs", "as is" if s[TF] == "raw" else "log", tf_rule.symbols, damping, decimal(cell.damped)),
        ("idf", "DF", out_of, out_of, whole(cell.df)),
        ("idf", "IDF", idf_rule.symbols, idf_rule.text.format(n=cell.n, df=cell.df), decimal(cell.idf)),
        ("tfidf", "TF-IDF", "the product", f"{decimal(cell.damped)} × {decimal(cell.idf)}", decimal(product)),
    ]
    if s[NORMALIZE]:
        scaling = f"{decimal(product)} / {decimal(cell.length)}" if cell.length else "the row is all 0"
        lines.append(("tfidf", "scaled", "over the row's length", scaling, decimal(cell.weight)))
    rows: list[list[Entry]] = [
        [name, *(Cell(text, 0.3 * (step == s[STEP]), TRAIN) for text in (done if g.reached(step) else (ahead, "")))]
        for step, name, ahead, *done in lines
    ]
    note = heaviest(g) if g.reached("tfidf") else "Each step fills in more."
    return worked(quoted(cell.word), rows, note)


def heaviest(g: Grid) -> str:
    x = g.vector(g.m.doc)
    words = [f"{shorten(g.m.bag.words[j], 14)} {two_places(x[j])}" for j in best(x, 3) if x[j] > 0]
    return f"Heaviest in {g.m.documents[g.m.doc].tag}: {', '.join(words)}." if words else ""


def weight_sentence(g: Grid, cell: Worked) -> str:
    s, word, name = g.s, quoted(cell.word), g.m.documents[g.m.doc].name
    match s[STEP]:
        case "tokens":
            return f"Each {noun(s)} is cut into tokens: words in lowercase, with the punctuation gone."
        case "counts":
            return f"Word order is gone, and a bag of words is left. Here {name} uses {word} {times(cell.tf)}."
        case "logs" if s[TF] == "raw":
            return "This formula takes no log, so a word used ten times weighs ten times as much as a word used once."
        case "logs":
            once, ten = TF_RULES[s[TF]].apply(np.array([1.0, 10.0]))
            return f"The log makes each repeat add less: a count of 1 becomes {brief(once)}, and 10 only {brief(ten)}."
    if s[IDF] == "none":
        return "With no IDF, a word weighs the same whether it is rare or everywhere. Try another formula."
    if cell.idf < 0:
        return f"{word} is in every {noun(s)}, so N / (1 + DF) is below 1 and its IDF is negative: it lowers a score."
    where = f"every {noun(s)}" + (" but one" if cell.df < cell.n else "")
    if cell.idf == 0:
        return f"{word} is in {where}, so its IDF is log 1 = 0, and it weighs nothing however often it is used."
    spread = f"{word} is in {cell.df:,} of {counted(cell.n, noun(s))}, so its IDF is {brief(cell.idf)}"
    if s[STEP] == "idf":
        return f"{spread}. The fewer {noun(s)}s a word is in, the more it tells them apart."
    if not cell.tf:
        return f"{spread}. But it is not in {name}, so there it weighs 0."
    exact = " TfidfVectorizer gives the same." if is_vectorizer(s) else ""
    return f"{spread}. Used {times(cell.tf)} in {name}, it weighs {brief(cell.weight)}.{exact}"


def cosine_parts(g: Grid) -> tuple[Sheet, list[Readout | str], str]:
    """The panel, the formula and the sentence for the chosen pair of documents."""
    first, second = g.m.documents[g.m.doc], g.m.documents[g.other]
    x, y = g.vector(g.m.doc), g.vector(g.other)
    dot, lengths = float(x @ y), (float(np.linalg.norm(x)), float(np.linalg.norm(y)))
    rows = dot_product("x · y", g.m.bag.words, x, y)
    rows.append(["‖x‖ ‖y‖", " × ".join(map(factor, lengths)), decimal(lengths[0] * lengths[1])])
    sheet = worked("x × y", rows, f"x is {first.name}, and y is {second.name}.")

    cosine = g.cosines[g.rows.index(g.m.doc), g.rows.index(g.other)]
    objective: list[Readout | str] = [
        Readout("dot", "", dot, formula=r"\sum_t x_t \, y_t"),
        "/",
        Readout("lengths", "", lengths[0] * lengths[1], formula=r"‖x‖ \, ‖y‖"),
        "=",
        Readout("cosine", "", None if np.isnan(cosine) else cosine, TRAIN, r"\text{cosine}", absent="undefined"),
    ]
    if np.isnan(cosine):
        return (
            sheet,
            objective,
            f"Every weight of {(second if lengths[0] else first).name} is 0, so it has no direction and no cosine.",
        )
    sentence = "Two rows of weights have cosine 1 if they point the same way, and 0 if they share no weighted word."
    if (g.s[SOURCE], g.s[TF], g.s[IDF]) == (PUBLISHED, "log10", "none"):
        sentence += " These are the cosines in Introduction to Information Retrieval."
    return sheet, objective, sentence

"""Search as you type: each word's share of the score, beside the ranking by raw counts."""

from collections.abc import Callable

import numpy as np

from core import tfidf
from core.arrays import Floats
from pages.shared.text_data import COLUMN, corpus_of
from pages.shared.wording import quoted
from pages.tfidf.downloads import WEIGHTS_AND_SCORES
from pages.tfidf.formulas import FORMULA, IDF, IDF_RULES, NORMALIZE, TF, TF_RULES
from pages.tfidf.grid import two_places
from pages.tfidf.matches import Match, Ranking, match, no_vocabulary, signs, warnings
from pages.tfidf.passages import passage
from pages.tfidf.scripts import scoring_script
from pages.tfidf.texts import DOC, DOCS, QUERY, SOURCE, credit, notepad, noun
from ui.lesson import View
from ui.palette import CLASSES, MUTED, YOURS
from ui.readouts import Readout, percent, whole
from ui.scene import Gesture, Panel, Scene
from ui.script import Script
from ui.settings import Changes, Values, shorten
from ui.sheet import Bar, Cell, Entry, Sheet

LETTERS = 28  # that fit across a bar of full length
MOST_WORDS = 6  # rows of the query's table
SOURCE_WIDTH, RANKING_WIDTH = 1.1, 1.55


def color(place: int) -> str:
    return CLASSES[place % len(CLASSES)]


def label(s: Values, m: Match, row: int) -> str:
    document = m.documents[row]
    if s.uploaded and noun(s) != "file":
        return f"{document.tag}: {shorten(document.text, 24 - min(len(document.tag), 16))}"
    return document.name if corpus_of(s) else f"{document.tag}: {shorten(document.text, 19)}"


def ranking_of(m: Match, gesture: str) -> Ranking:
    return m.raw if gesture == "raw" else m.weighted


def rows_shown(m: Match, ranking: Ranking) -> list[int]:
    """The best documents. The chosen one takes the last row if it is not among them."""
    best = ranking.order
    return best if m.doc in best else [*best[:-1], m.doc]


def bars(shares: Floats, words: list[str], left: float, span: float) -> list[Bar]:
    """Positive shares stack rightward from a line at 0, and negative ones leftward."""
    zero = left / span
    ends, drawn = {True: zero, False: zero}, []
    for place, (share, word) in enumerate(zip(shares.tolist(), words, strict=True)):
        if share:
            start, end = sorted([ends[share > 0], ends[share > 0] + share / span])
            ends[share > 0] += share / span
            text = word if len(word) <= LETTERS * (end - start) else ""
            drawn.append(Bar(round(start, 4), round(end, 4), color(place), text))
    return [*drawn, Bar(round(0.992 * zero, 4), round(0.992 * zero + 0.008, 4), MUTED)]


def ranking_sheet(s: Values, m: Match, gesture: str, title: str, style: Callable[[float], str], note: str) -> Sheet:
    ranking = ranking_of(m, gesture)
    shown, words = rows_shown(m, ranking), [m.bag.words[j] for j in m.asked]
    shares = ranking.shares(shown)
    left = float(-shares.clip(max=0).sum(axis=1).min())
    span = left + float(shares.clip(min=0).sum(axis=1).max()) or 1
    rows: list[list[Entry]] = [
        [
            ranking.place(row),
            Cell(label(s, m, row), 0.25 * (row == m.doc), YOURS, chosen=row == m.doc),
            Cell(bars=bars(its_shares, words, left, span)),
            style(ranking.score[row]),
        ]
        for row, its_shares in zip(shown, shares, strict=True)
    ]
    header = ["rank", "", "each word's share", "score"]
    return Sheet(title, header, rows, note, "click a row", RANKING_WIDTH, "grid", words=[1, 2], gesture=gesture)


def word_sheet(s: Values, m: Match) -> Sheet:
    """The key to the bars' colors, and each share in the chosen document as a number."""
    shares = m.shares
    shown = np.sort(np.argsort(-np.abs(shares), kind="stable")[:MOST_WORDS]).tolist()
    rows: list[list[Entry]] = [
        [
            "",
            Cell(bars=[Bar(0, 1, color(place), shorten(m.bag.words[m.asked[place]], 14))]),
            whole(m.counts[place]),
            whole(m.weighting.df[m.asked[place]]),
            two_places(m.weighting.idf[m.asked[place]]),
            two_places(shares[place]),
        ]
        for place in shown
    ]
    note = f"The {len(shown)} largest of {len(shares)} shares. " * (len(shown) < len(shares))
    note += signs(s, m.weighting.idf[m.asked])
    title = f"Your words in {m.documents[m.doc].tag}"
    return Sheet(title, ["", "", "TF", "DF", "IDF", "share"], rows, note, width=SOURCE_WIDTH)


def sentence(s: Values, m: Match) -> str:
    if not m.asked:
        return f"Type a word that is in the {noun(s)}s: until then, all of them score 0."
    best, by_counts, idf = m.weighted.leaders, m.raw.leaders, m.weighting.idf[m.asked]
    shares, words = m.weighted.shares([best[0]])[0], [quoted(m.bag.words[j]) for j in m.asked]
    if m.weighting.idf.max() <= 0:
        return f"No word has a positive IDF here. Add a {noun(s)} with other words, or change the formula."
    if idf.max() <= 0:
        if idf.min() < 0:
            negative = words[int(m.weighting.weights[:, m.asked].min(axis=0).toarray().argmin())]
            return (
                f"{negative} is in every {noun(s)}, so its IDF is negative and it lowers every score. Add a rarer word."
            )
        return f"Your words are in so many {noun(s)}s that their IDF is 0, and so is every score. Add a rarer word."
    lead = f"First is {m.documents[best[0]].name}" if len(best) == 1 else f"{len(best):,} {noun(s)}s tie for first"
    if len(best) == 1 and len(words) > 1 and shares.max() > 0:
        lead += f", where {words[shares.argmax()]} adds the most"
    if np.array_equal(best, by_counts):
        return f"{lead}. Raw counts agree."
    if len(by_counts) > 1:
        return f"{lead}. By raw counts, {len(by_counts):,} {noun(s)}s tie for first."
    counts = m.raw.shares([by_counts[0]])[0]
    reason = f", with {percent(counts.max() / counts.sum())} of its score from {words[counts.argmax()]}" * (
        len(words) > 1
    )
    return f"{lead}. Raw counts pick {m.documents[by_counts[0]].name}{reason}."


def objective(s: Values, m: Match) -> list[Readout | str]:
    weight = TF_RULES[s[TF]].latex + (rf" \cdot {IDF_RULES[s[IDF]].latex}" if s[IDF] != "none" else "")
    formula = rf"\text{{score}} = \sum_{{\text{{query}}}} {weight}" + r" \, / \, ‖x‖" * s[NORMALIZE]
    return [Readout("score", m.documents[m.doc].name, float(m.weighted.score[m.doc]), YOURS, formula)]


def scene(s: Values) -> Scene:
    m, corpus = match(s), corpus_of(s)
    rule = "The score adds the weight of each different word of the query. The query itself is not weighted."
    rule += " A negative share goes left." * bool(np.any(m.weighting.idf[m.asked] < 0))
    weighted = ranking_sheet(s, m, "weighted", "Ranked by TF-IDF", two_places, rule)
    rule = "The score counts every use of the query's words. "
    rule += credit(corpus) if corpus else "A higher count wins, however common the word."
    raw = ranking_sheet(s, m, "raw", "Ranked by raw counts", whole, rule)
    words = word_sheet(s, m)
    source: list[Panel] = [notepad(SOURCE_WIDTH), words]
    if corpus:
        source = [words, Sheet("A passage", [], [[passage(s, m)]])]
    return Scene(
        [source, [weighted], [raw]],
        f"{warnings(s, m)} {sentence(s, m)}".strip() if m.bag.words else no_vocabulary(s),
        objective(s, m),
        [
            Readout("rank", "its rank", m.weighted.rank(m.doc), YOURS, style=lambda _rank: m.weighted.place(m.doc)),
            Readout("raw-rank", "by raw counts", m.raw.rank(m.doc), style=lambda _rank: m.raw.place(m.doc)),
            m.top_score,
        ],
    )


def choose(s: Values, at: Gesture) -> Changes:
    m = match(s)
    shown = rows_shown(m, ranking_of(m, at.name))
    return {DOC: shown[int(at.y)] + 1} if 0 <= at.y < len(shown) else {}


def code(s: Values) -> Script:
    m = match(s)
    ending = """
        print("score", score[doc - 1])
        print("rank", np.sum(score.round(10) >= score[doc - 1].round(10)))
    """
    return scoring_script(s, m, ending, doc=m.doc + 1)


VIEW = View(
    "search",
    "Search",
    [SOURCE.but(default="austen"), COLUMN, DOCS, *FORMULA, QUERY, DOC],
    scene,
    code,
    [tfidf.scores, tfidf.best, tfidf.rank, tfidf.weigh],
    {"weighted": choose, "raw": choose},
    downloads=WEIGHTS_AND_SCORES,
    warmed=["data"],
)

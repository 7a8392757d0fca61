"""From tokens to counts to logs to IDF to TF-IDF, one step at a time."""

from core import bags, tfidf, tokens
from core.corpora import Corpus
from pages.shared.text_data import COLUMN, corpus_of
from pages.shared.wording import listed, quoted
from pages.shared.working import worked
from pages.tfidf.arithmetic import Worked, cosine_parts, weight_objective, weight_sentence, weight_sheet
from pages.tfidf.downloads import WEIGHTS_AND_SCORES
from pages.tfidf.formulas import FORMULA, IDF, IDF_RULES, NORMALIZE, TF, TF_RULES, is_sklearn
from pages.tfidf.grid import OCCURRENCE, OTHER, STEP, WORD, Grid
from pages.tfidf.matches import Match, match, no_vocabulary, signs, warnings
from pages.tfidf.scripts import is_spelled_out, scoring_script
from pages.tfidf.texts import DOC, DOCS, PUBLISHED, QUERY, SOURCE, credit, notepad, noun
from pages.tfidf.tiles import TOKENS_ACROSS, tiles_of
from ui.lesson import View
from ui.readouts import Readout, whole
from ui.scene import Gesture, Panel, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sheet import Sheet

GRID_WIDTH = 2.75


def corpus_sheet(g: Grid, corpus: Corpus) -> Sheet:
    sizes = g.m.bag.sizes
    rows = [[g.m.documents[row].name, f"{sizes[row]:,.0f}"] for row in g.rows]
    some = f"These {len(rows)} score best, or were chosen. " if len(rows) < len(sizes) else ""
    return Sheet("Documents", [corpus.noun, "tokens"], rows, some + credit(corpus))


def source_panels(g: Grid) -> list[Panel]:
    if not (corpus := corpus_of(g.s)):
        return [notepad()]
    if g.s[SOURCE] != PUBLISHED:
        return [corpus_sheet(g, corpus)]
    counts = [[word, *map(whole, tf)] for word, tf in zip(g.m.bag.words, g.m.bag.counts.toarray().T, strict=True)]
    return [corpus_sheet(g, corpus), Sheet("Their counts", ["", *(d.tag for d in g.m.documents)], counts)]


def grid_title(s: Values) -> str:
    return {
        "tokens": "Tokens",
        "counts": "Term frequency, TF",
        "logs": "Counts as they are" if s[TF] == "raw" else TF_RULES[s[TF]].symbols,
        "idf": f"IDF = {IDF_RULES[s[IDF]].symbols}",
        "tfidf": "TF-IDF" + (", scaled to length 1" if s[NORMALIZE] else ""),
        "cosines": "How alike two documents are",
    }[s[STEP]]


def grid_note(g: Grid) -> str:
    s, m = g.s, g.m
    match s[STEP]:
        case "tokens":
            opening = f"The first {TOKENS_ACROSS} tokens of each {noun(s)}. " if corpus_of(s) else ""
            return (
                opening
                + f"Blue: {quoted(m.bag.words[g.word])}."
                + " scikit-learn keeps runs of 2+ letters." * is_sklearn(s)
            )
        case "counts":
            return "The query's words come first, then the commonest."
        case "logs":
            return "An empty cell is 0." + " Logs are natural." * (s[TF] == "log")
        case "idf":
            return f"DF: how many of the {len(m.documents):,} have the word. {signs(s, m.weighting.idf)}"
        case "tfidf":
            asked = listed([quoted(m.bag.words[j]) for j in m.asked]) if m.asked else "the query's words"
            return f"{signs(s, m.weighting.idf)}The score adds up {asked}."
    return "The cosine of the angle between two rows of weights, over the whole vocabulary."


def sizes(m: Match) -> list[Readout]:
    return [
        Readout("documents", "N", len(m.documents), style="{:,.0f}".format),
        Readout("vocabulary", "vocabulary", len(m.bag.words), style="{:,.0f}".format),
        m.top_score,
    ]


def scene(s: Values) -> Scene:
    g = Grid(s, match(s))
    source = source_panels(g)
    if not g.m.bag.words:
        rows = [[g.m.documents[row].tag, "no words"] for row in g.rows]
        empty = Sheet(grid_title(s), ["", ""], rows, width=GRID_WIDTH, look="grid")
        nothing = worked("", [["", "no cell to work out", ""]])
        return Scene([source, [empty], [nothing]], no_vocabulary(s), weight_objective(s, None), sizes(g.m))

    if s[STEP] == "cosines":
        sums, objective, sentence = cosine_parts(g)
    else:
        cell = Worked.of(g)
        sums, objective, sentence = weight_sheet(g, cell), weight_objective(s, cell), weight_sentence(g, cell)
    header, tiles = tiles_of(g)
    cells = [[tile.cell for tile in row] for row in tiles]
    hint = "click a cell, or use the arrow keys"
    grid = Sheet(grid_title(s), header, cells, grid_note(g), hint, GRID_WIDTH, "grid", gesture="cell")
    return Scene([source, [grid], [sums]], f"{warnings(s, g.m)} {sentence}".strip(), objective, sizes(g.m))


def choose(s: Values, at: Gesture) -> Changes:
    g = Grid(s, match(s))
    rows, x, y = tiles_of(g)[1] if g.m.bag.words else [], int(at.x), int(at.y)
    return rows[y][x].chooses if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else {}


def code(s: Values) -> Script:
    g = Grid(s, match(s))
    if not g.m.bag.words or not is_spelled_out(g.m):
        return scoring_script(s, g.m, "")
    if s[STEP] != "cosines":
        ending = 'print("weight", weights[doc - 1, vectorizer.vocabulary_[word]])'
        return scoring_script(s, g.m, ending, doc=g.m.doc + 1, word=g.m.bag.words[g.word])
    ending = """
        x, y = weights[doc - 1], weights[other - 1]
        if x.any() and y.any():
            print("cosine", x @ y / (np.linalg.norm(x) * np.linalg.norm(y)))
    """
    return scoring_script(s, g.m, ending, doc=g.m.doc + 1, other=g.other + 1)


VIEW = View(
    "fit",
    "Step by step",
    [SOURCE, COLUMN, DOCS, *FORMULA, STEP, QUERY, DOC, WORD, OCCURRENCE, OTHER],
    scene,
    code,
    [
        tokens.tokenize,
        tokens.token_pattern,
        bags.count_words,
        tfidf.log_tf,
        tfidf.course_idf,
        tfidf.classic_idf,
        tfidf.sklearn_idf,
        tfidf.weigh,
        tfidf.cosines,
    ],
    {"cell": choose},
    downloads=WEIGHTS_AND_SCORES,
)

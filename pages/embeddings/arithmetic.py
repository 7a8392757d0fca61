"""The chosen cell worked out, and the cosines of the two words."""

from core.cooccurrence import by_chance
from pages.embeddings.cells import bar, rebuilding
from pages.embeddings.table import STEP, STEPS, Table
from pages.shared.text_data import corpus_of
from pages.shared.wording import quoted
from pages.shared.working import dot_product, result, worked
from ui.palette import MUTED, TRAIN
from ui.readouts import Readout, brief, counted, hundredths
from ui.settings import shorten
from ui.sheet import Entry, Sheet


def one_hot(t: Table, word: int, column: int) -> Sheet:
    rows: list[list[Entry]] = [
        ["row", f"the vector of {quoted(shorten(t.words[word], 9))}", ""],
        ["column", f"the place of {quoted(shorten(t.words[column], 9))}", ""],
        result("entry", "the same word" if word == column else "different words", str(int(word == column))),
    ]
    return worked("", rows, "A word has a 1 in its own place, and 0 in every other.")


def counting(t: Table, word: int, context: int) -> Sheet:
    """The count, by how far apart the two words stand."""
    text, window = t.space.text, t.space.window
    places = text.places[word]
    before, after = (
        [int((text.tokens[places + side * gap] == context).sum()) for gap in range(1, window + 1)] for side in (-1, 1)
    )
    spans = {"1 away": slice(1), "2 away": slice(1, 2), f"3 to {window}" if window > 3 else "3 away": slice(2, None)}
    rows: list[list[Entry]] = [
        [name, f"{sum(before[span]):,} before, {sum(after[span]):,} after", f"{sum(before[span] + after[span]):,}"]
        for name, span in spans.items()
        if before[span]
    ]
    rows.append(result("count", "the sum", f"{sum(before + after):,}"))
    note = f"Over the {counted(len(places), 'use')} of {quoted(t.words[word])}."
    return worked(f"{quoted(shorten(t.words[context], 8))} near {quoted(shorten(t.words[word], 8))}", rows, note)


def weighing(t: Table, y: int, context: int) -> Sheet:
    counts, totals = t.counts[y], t.space.column_totals
    count, chance, weight = counts[context], by_chance(t.counts, totals)[y, context], t.ppmi[y, context]
    ratio = f"log({count:,.0f} / {brief(chance)})"
    rows: list[list[Entry]] = [
        ["count", "times together", f"{count:,.0f}"],
        ["row", f"pairs of {quoted(shorten(t.words[t.rows[y]], 9))}", f"{counts.sum():,.0f}"],
        ["column", f"pairs of {quoted(shorten(t.words[context], 9))}", f"{totals[context]:,.0f}"],
        ["all", "pairs in the text", f"{totals.sum():,.0f}"],
        ["chance", "row × column / all", brief(chance)],
        result("PPMI", ratio if weight else "not above chance", hundredths(weight)),
    ]
    return worked("", rows, "Logs are natural. At or below chance, PPMI is 0.")


def projecting(t: Table, y: int, dimension: int) -> Sheet:
    word = t.rows[y]
    rows = dot_product("w", t.words, t.ppmi[y], t.space.contexts[:, dimension])
    note = f"Each PPMI of {quoted(t.words[word])}, times the weight that the SVD gives its context in this dimension."
    return worked("PPMI × weight", rows, note)


def arithmetic(t: Table) -> Sheet:
    y, x = t.chosen
    word, column = t.rows[y], t.columns[x]
    match t.s[STEP]:
        case "one-hot":
            return one_hot(t, word, column)
        case "counts":
            return counting(t, word, column)
        case "ppmi":
            return weighing(t, y, column)
        case "vectors":
            return projecting(t, y, column)
    rows = rebuilding(t.space.vectors[word], t.space.contexts[column], t.ppmi[y, column])
    note = f"w is the vector of the word {quoted(t.words[word])}, and c that of the context {quoted(t.words[column])}."
    return worked("w × c", rows, note)


def likeness(t: Table, now: str) -> Sheet:
    """The pair's cosine at each step, with one step picked out."""
    rows: list[list[Entry]] = [
        [
            STEPS[step],
            bar(value, TRAIN if step == now else MUTED),
            Readout(f"cosine-{step}", "", value, style=hundredths),
        ]
        for step, value in t.cosines.items()
    ]
    note = "Common contexts can make any counts look alike." * bool(corpus_of(t.s))
    return Sheet("Cosine of the two words", [], rows, note)

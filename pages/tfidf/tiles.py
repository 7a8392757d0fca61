"""The cells of the grid at each step, and what choosing one of them means."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.bags import block
from pages.shared.columns import DATA
from pages.shared.text_data import COLUMN, corpus_of
from pages.tfidf.formulas import IDF, tokenizer
from pages.tfidf.grid import OCCURRENCE, OTHER, STEP, WORD, Grid, two_places
from pages.tfidf.matches import bag_of
from pages.tfidf.texts import DOC, DOCS
from ui.cache import prepare
from ui.palette import MUTED, TEST, TRAIN
from ui.readouts import Readout, whole
from ui.settings import Changes, Values, shorten
from ui.sheet import Cell

TOKENS_ACROSS = 8
LONGEST = 12  # characters of a word that a cell shows
PAGE = 61  # characters across, headings included; a column takes at least 5


class Tile(NamedTuple):
    cell: Cell
    chooses: Changes


Tiles = tuple[list[str], list[list[Tile]]]  # the header, and the rows


def tinted(text: str | Readout, value: float, most: float, chosen: bool = False) -> Cell:
    fill = 0.15 + 0.85 * min(1, abs(value) / most) if value else 0
    return Cell(text, fill, TEST if value < 0 else TRAIN, chosen=chosen)


@prepare(DATA, COLUMN, DOCS, IDF)
def column_widths(s: Values) -> Ints:
    return np.clip([len(word) + 1 for word in bag_of(s).words], 5, LONGEST - 1)


def heading(g: Grid, row: int) -> Tile:
    return Tile(Cell(g.m.documents[row].tag), {DOC: row + 1})


def choice(g: Grid, row: int, column: int) -> Changes:
    return {DOC: row + 1, WORD: g.m.bag.words[column]}


def token_tiles(g: Grid) -> Tiles:
    """A typed document runs on over as many rows as it needs. Of a corpus, the openings show."""
    rows, word = [], g.m.bag.words[g.word]
    for row in g.rows:
        text = g.m.documents[row].text
        tokens = tokenizer(g.s)(text[:400])[:TOKENS_ACROSS] if corpus_of(g.s) else tokenizer(g.s)(text)
        tiles, seen = [], dict.fromkeys(tokens, 0)
        for token in tokens:
            seen[token] += 1
            chosen = (row, token, seen[token]) == (g.m.doc, word, g.s[OCCURRENCE])
            fill, color = (0.6, TRAIN) if token == word else (0.25, MUTED)
            cell = Cell(shorten(token, LONGEST), fill, color, chosen=chosen)
            tiles.append(Tile(cell, {DOC: row + 1, WORD: token, OCCURRENCE: seen[token]}))
        blank = Tile(Cell(), tiles[-1].chooses if tiles else {DOC: row + 1})
        for start in range(0, len(tiles) or 1, TOKENS_ACROSS):
            line = (tiles[start : start + TOKENS_ACROSS] + [blank] * TOKENS_ACROSS)[:TOKENS_ACROSS]
            rows.append([Tile(Cell(), {}) if start else heading(g, row), *line])
    return ["", *(str(place + 1) for place in range(TOKENS_ACROSS))], rows


def page_of(g: Grid) -> tuple[Ints, range]:
    """The columns in order, the query's words first, and the stretch of them that holds the chosen word.

    The order stops a little past that stretch.
    """
    needed = (0 if g.word in g.m.asked else g.word) + len(g.m.asked) + PAGE
    rest = np.arange(min(needed, len(g.m.bag.words)))
    rest = np.delete(rest, [j for j in g.m.asked if j < needed])
    order = np.concatenate([np.array(g.m.asked, dtype=int), rest])
    room = PAGE - max(len(g.m.documents[row].tag) for row in g.rows)
    pages = (column_widths(g.s)[order].cumsum() - 1) // room
    here = pages[order == g.word][0]
    return order, range(np.searchsorted(pages, here), np.searchsorted(pages, here, side="right"))


def word_cells(g: Grid, columns: Sequence[int]) -> list[list[Cell]]:
    """The step's number for each document and word. An absent word's cell is empty."""
    m, step = g.m, g.s[STEP]
    counts = block(m.bag.counts, g.rows, columns)
    matrix = {"counts": m.bag.counts, "tfidf": m.weighting.weights}.get(step, m.weighting.damped)
    values = block(matrix, g.rows, columns)
    most = np.abs(values).max()

    def cell(count: float, value: float, chosen: bool) -> Cell:
        if step == "idf":
            return Cell("✓" if count else "", 0.3 * bool(count), chosen=chosen)
        text = whole(value) if step == "counts" else two_places(value) if count else ""
        return tinted(text, value, most, chosen)

    return [
        [cell(counts[y, x], values[y, x], (row, column) == (m.doc, g.word)) for x, column in enumerate(columns)]
        for y, row in enumerate(g.rows)
    ]


def word_tiles(g: Grid) -> Tiles:
    m, (order, page) = g.m, page_of(g)
    columns = order[page].tolist()
    body = [(row, m.documents[row].tag, cells) for row, cells in zip(g.rows, word_cells(g, columns), strict=True)]
    df, idf = m.weighting.df[columns], m.weighting.idf[columns]
    most, blank = np.abs(m.weighting.idf).max(), [Cell()] * len(columns)
    body.append((m.doc, "DF", [Cell(whole(count)) for count in df] if g.reached("idf") else blank))
    body.append((m.doc, "IDF", [tinted(two_places(v), v, most) for v in idf] if g.reached("idf") else blank))

    before, after = page.start, len(m.bag.words) - page.stop
    header = ["", *[f"+{before:,}"] * bool(before), *(shorten(m.bag.words[j], LONGEST) for j in columns)]
    header += [f"+{after:,}"] * bool(after) + ["score"] * g.reached("tfidf")
    rows = []
    for y, (row, name, cells) in enumerate(body):
        tiles = [Tile(Cell(name), {DOC: row + 1})]
        tiles += [Tile(Cell("‹"), choice(g, row, order[before - 1]))] if before else []
        tiles += [Tile(cell, choice(g, row, column)) for cell, column in zip(cells, columns, strict=True)]
        tiles += [Tile(Cell("›"), choice(g, row, order[page.stop]))] if after else []
        if g.reached("tfidf"):
            score = Cell(two_places(m.weighted.score[row]), 0.3) if y < len(g.rows) else Cell()
            tiles.append(Tile(score, {DOC: row + 1}))
        rows.append(tiles)
    return header, rows


def cosine_tiles(g: Grid) -> Tiles:
    def tile(row: int, other: int, cosine: float) -> Tile:
        value = None if np.isnan(cosine) else float(cosine)
        readout = Readout(f"cosine-{row + 1}-{other + 1}", "", value, style=two_places, absent="–")
        cell = tinted(readout, value or 0, 1, (row, other) == (g.m.doc, g.other))
        return Tile(cell, {DOC: row + 1, OTHER: other + 1})

    rows = [
        [heading(g, row), *(tile(row, other, g.cosines[y, x]) for x, other in enumerate(g.rows))]
        for y, row in enumerate(g.rows)
    ]
    return ["", *(g.m.documents[row].tag for row in g.rows)], rows


def tiles_of(g: Grid) -> Tiles:
    return {"tokens": token_tiles, "cosines": cosine_tiles}.get(g.s[STEP], word_tiles)(g)

"""All the worlds at once: a histogram of the learner's mistakes, whose bars are piles of small boards."""

from functools import cache
from math import ceil, comb

import numpy as np

from core.arrays import Ints
from core.worlds import COLUMNS, ROWS, label_changes
from pages.no_free_lunch.game import Game
from ui import marks
from ui.chart import Axis, Chart
from ui.palette import CLASSES, MODEL, MUTED, PAPER, rgb
from ui.pictures import indexed
from ui.readouts import counted

CELL = 6  # pixels of the picture
GAP = 4
WIDE, TALL = COLUMNS * CELL + GAP, ROWS * CELL + GAP  # a world, and the gap beside it
BETWEEN = 8  # pixels from one pile to the next
SHAPE = 0.47  # the chart's height over its width
HEAD, FOOT = 0.08, 0.11  # of that height: for the piles' labels, and for the mean
LEVELS = 32
INKS = np.array([rgb(CLASSES[0]), rgb(CLASSES[1]), rgb(PAPER)])
PALETTE = np.vstack(
    [np.zeros(4), np.column_stack([INKS.repeat(LEVELS, axis=0), np.tile(np.linspace(30, 255, LEVELS), len(INKS))])]
)
DOT = np.tile(np.pad(np.ones((2, 2), bool), (CELL - 2) // 2), (ROWS, COLUMNS))


@cache
def layout(unseen: int) -> tuple[int, int, int]:
    """The fewest worlds abreast with which the tallest pile fits, a pile's width, and the picture's height."""
    tallest, abreast = comb(unseen, unseen // 2), 1
    while True:
        pile = max(abreast * WIDE + BETWEEN, 260 // (unseen + 1))
        height = round(SHAPE * pile * (unseen + 1))
        if ceil(tallest / abreast) * TALL <= (1 - HEAD - FOOT) * height:
            return abreast, pile, height
        abreast += 1


def small_boards(game: Game) -> Ints:
    """Each world's pixels as rows of PALETTE: fainter if it weighs less, and with a dot on each mistake."""

    def enlarged(cells: Ints) -> Ints:
        return cells.reshape(-1, ROWS, COLUMNS).repeat(CELL, axis=1).repeat(CELL, axis=2)

    ink = np.where(DOT & (enlarged(game.worlds ^ game.shown) == 1), 2, enlarged(game.worlds))
    level = np.rint((LEVELS - 1) * np.sqrt(game.weights / game.weights.max())).astype(np.int64)
    return np.asarray(1 + ink * LEVELS + level[:, None, None])


def stacks(title: str, game: Game, totals: list[str], note: str) -> Chart:
    """`totals` are written above the piles. In each, the smoothest worlds are at the bottom."""
    m, wrong, boards = game.unseen, game.mistakes, small_boards(game)
    abreast, pile, height = layout(m)
    floor = round(FOOT * height)
    picture = np.zeros((height, pile * (m + 1)), np.int64)
    order = np.argsort(label_changes(game.worlds), kind="stable")
    tops = []
    for k in range(m + 1):
        members = order[wrong[order] == k]
        margin = k * pile + (pile + GAP - min(abreast, len(members)) * WIDE) // 2
        for place, world in enumerate(members):
            left, bottom = margin + place % abreast * WIDE, floor + place // abreast * TALL
            picture[bottom : bottom + ROWS * CELL, left : left + COLUMNS * CELL] = boards[world, ::-1]
        tops.append((floor + ceil(len(members) / abreast) * TALL) / pile)

    mean, beam = float(game.weights @ wrong), (floor - 2) / pile
    drawn = [
        marks.line([-0.45, m + 0.45], [beam, beam], MUTED, width=2),
        marks.labels(np.arange(m + 1), np.array(tops) + 0.03 * height / pile, totals, MODEL),
        marks.dots([mean], [0.6 * beam], game.color, symbol="triangle-up", size=17),
        marks.label(mean + 0.025 * (m + 1), 0.55 * beam, f"mean {mean:.2f}", game.color),
    ]
    ticks = {float(k): str(k) for k in range(m + 1)}
    across = Axis(f"mistakes on the {counted(m, 'unseen cell')}", -0.5, m + 0.5, ticks=ticks)
    shading = indexed(picture[::-1], PALETTE)
    return Chart(title, across, Axis.bare(0, height / pile), drawn, note, shading=shading, ratio=1, width=2.55)

"""A bent sheet, which PCA presses flat and Isomap unrolls."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import manifolds
from core.arrays import Floats, Ints, xy
from core.manifolds import BENDS, DECODER_NEIGHBORS, GRID, LENGTH, WIDTH, decode_by_neighbors
from core.pca import decode, encode, principal_components, reconstruction_error
from pages.pca.codes import code_axes
from pages.pca.files import numbered
from pages.pca.objective import ERROR
from pages.pca.plane import widened
from pages.shared.columns import DATA, data_choice
from pages.shared.sampling import SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.marks import Trace
from ui.palette import CLASSES, MISTAKE, MODEL, TRUTH, rgb
from ui.readouts import Readout, counted, whole
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Count, Slider, steps

NEIGHBORS = Count("neighbors", "Neighbors", 8, (*range(3, 21), 22, 24, 26, 28, 30, 35, 40))
TURN = Slider("turn", "Turn the view", 20.0, steps(-90, 90, 2), pace=40)
TILT = np.radians(12)
RAMP = np.array([rgb(CLASSES[c]) for c in (0, 2, 1, 3)])
ENDS = GRID[1] // 2, GRID[0] * GRID[1] - 1 - GRID[1] // 2  # a sample in the middle of each short edge
MOST_SHORTCUTS = 60
ALONG = np.linspace(0, LENGTH, 60)
EDGE: Floats = np.column_stack([[*ALONG, *ALONG[::-1], 0], np.repeat([0, WIDTH, 0], [len(ALONG), len(ALONG), 1])])


@dataclass(frozen=True)
class Bent:
    flat: Floats
    x: Floats
    colors: Floats
    z: Floats  # PCA's codes
    flat_error: float  # with PCA's own decoder
    error: float


@dataclass(frozen=True)
class Unrolled:
    piece: Ints  # the samples that have a code
    z: Floats  # NaN for the others
    route: Ints
    shortcuts: Ints
    error: float | None


@prepare(DATA, SEED)
def bent(s: Values) -> Bent:
    flat = manifolds.scatter(s[SEED])
    x = BENDS[s[DATA]].place(flat)
    colors = np.column_stack([np.interp(flat[:, 0], np.linspace(0, LENGTH, len(RAMP)), c) for c in RAMP.T])
    pca = principal_components(x)
    z = encode(x, pca.mean, pca.directions[:2])
    errors = (reconstruction_error(x, g) for g in (decode(z, pca.mean, pca.directions[:2]), decode_by_neighbors(z, x)))
    return Bent(flat, x, colors, z, *errors)


@prepare(DATA, SEED, NEIGHBORS)
def unrolled(s: Values) -> Unrolled:
    sheet = bent(s)
    graph = manifolds.neighbor_graph(sheet.x, s[NEIGHBORS])
    piece = manifolds.largest_piece(graph)
    found = manifolds.unroll(graph[piece][:, piece])
    z = np.full_like(sheet.flat, np.nan)
    z[piece] = found * np.copysign(1, np.sum(found * sheet.flat[piece], axis=0))  # so that it does not flip over
    error = reconstruction_error(sheet.x, decode_by_neighbors(z, sheet.x)) if len(piece) == len(z) else None
    return Unrolled(piece, z, manifolds.shortest_route(graph, *ENDS), manifolds.shortcuts(graph, sheet.flat), error)


def links(at: Floats, found: Unrolled, *, named: bool) -> list[Trace]:
    """The shortcuts and the route, with the samples at these places."""
    some = found.shortcuts[:: 1 + len(found.shortcuts) // MOST_SHORTCUTS]
    (x, y), (to_x, to_y) = xy(at[some[:, 0]]), xy(at[some[:, 1]])
    return [
        marks.line(*marks.strokes([x, to_x], [y, to_y]), MISTAKE, "shortcut" * named, width=1.5),
        marks.line(*xy(at[found.route]), MODEL, "shortest route, end to end" * named),
    ]


def space_chart(s: Values, sheet: Bent, found: Unrolled) -> Chart:
    turn = np.radians(s[TURN])
    right, ahead = np.array([np.cos(turn), np.sin(turn), 0]), np.array([-np.sin(turn), np.cos(turn), 0])
    up = np.cos(TILT) * np.array([0, 0, 1]) + np.sin(TILT) * ahead
    screen, edge = np.column_stack([right, up]), BENDS[s[DATA]].place(EDGE)
    far_first = np.argsort(sheet.x @ np.cross(right, up))
    wide, high = np.hypot(edge[:, 0], edge[:, 1]).max(), np.abs(edge[:, 2]).max()
    high += np.sin(TILT) * wide
    drawn = [
        marks.line(*xy(edge @ screen), TRUTH, "edge", width=1.5, dash="dash"),
        marks.painted_dots(*xy(sheet.x[far_first] @ screen), sheet.colors[far_first], size=8),
        *links(sheet.x @ screen, found, named=True),
    ]
    note = f"N = {len(sheet.x)} points. Color is the place along the sheet, which neither method sees."
    axes = widened(Axis.bare(-wide - 0.1, wide + 0.1), Axis.bare(-high, high), 1.25)
    return Chart("A sheet in three dimensions", *axes, drawn, note, ratio=1, width=1.25)


def code_charts(sheet: Bent, found: Unrolled) -> tuple[Chart, Chart]:
    pressed = [marks.painted_dots(*xy(sheet.z), sheet.colors, size=7)]
    opened = [marks.painted_dots(*xy(found.z), sheet.colors, size=7), *links(found.z, found, named=False)]
    note = f"The sheet is truly {LENGTH:g} by {WIDTH:g}. At most {MOST_SHORTCUTS} shortcuts are drawn."
    across, up = (
        Axis(title, -reach, reach).holding(z)
        for title, reach, z in zip(("code z₁", "code z₂"), (9, 6.8), found.z[found.piece].T, strict=True)
    )
    return (
        Chart("PCA's codes", *code_axes(sheet.z, 0.8), pressed, ratio=1, width=0.9),
        Chart("Isomap's codes", across, up, opened, note, ratio=1, width=1.35),
    )


def sentence(s: Values, sheet: Bent, found: Unrolled) -> str:
    if stranded := len(sheet.x) - len(found.piece):
        return f"No route joins {stranded} of the points to the rest, so Isomap gives them no code. Use more neighbors."
    length = float(np.linalg.norm(np.diff(sheet.x[found.route], axis=0), axis=1).sum())
    truly = float(np.linalg.norm(sheet.flat[ENDS[0]] - sheet.flat[ENDS[1]]))
    route = f"Isomap's route is {length:.1f} long, for a true {truly:.1f}."
    if count := len(found.shortcuts):
        return f"Links now jump between layers, in {counted(count, 'shortcut')}: use fewer neighbors. {route}"
    if sheet.flat_error < 1e-6:
        return f"A flat sheet is what PCA is made for: its own decoder loses nothing. {route}"
    linked = f"links each point to its {s[NEIGHBORS]} nearest neighbors, and measures along those links"
    return f"PCA presses the layers together. Isomap {linked}, which unrolls the sheet. {route}"


def scene(s: Values) -> Scene:
    sheet, found = bent(s), unrolled(s)
    return Scene(
        [[chart] for chart in (space_chart(s, sheet, found), *code_charts(sheet, found))],
        sentence(s, sheet, found),
        [Readout("pca-error", "PCA, flat decoder", sheet.flat_error, None, ERROR)],
        [
            Readout("pca-bent-error", "Rebuilt from neighbors: PCA's codes", sheet.error),
            Readout("isomap-error", "Isomap's", found.error),
            Readout("shortcuts", "shortcuts", len(found.shortcuts), MISTAKE, style=whole),
        ],
    )


def code(s: Values) -> Script:
    body = f"""
        def error(rebuilt):
            return np.mean(np.sum((x - rebuilt) ** 2, axis=1))

        def decode_by_neighbors(z):
            others = NearestNeighbors(n_neighbors={DECODER_NEIGHBORS}).fit(z).kneighbors()[1]
            return x[others].mean(axis=1)

        pca = PCA(2).fit(x)
        print("pca-error", error(pca.inverse_transform(pca.transform(x))))
        print("pca-bent-error", error(decode_by_neighbors(pca.transform(x))))
    """
    imports = "from sklearn.decomposition import PCA\nfrom sklearn.neighbors import NearestNeighbors"
    if unrolled(s).error is not None:
        imports += "\nfrom sklearn.manifold import Isomap"
        body += """
        z = Isomap(n_neighbors=neighbors, eigen_solver="dense").fit_transform(x)
        print("isomap-error", error(decode_by_neighbors(z)))
        """
    return script(imports, body, neighbors=s[NEIGHBORS], x=bent(s).x)


def points_file(s: Values) -> pd.DataFrame:
    return pd.DataFrame(numbered("x", bent(s).x))


def codes_file(s: Values) -> pd.DataFrame:
    """A point that Isomap cannot reach has empty cells."""
    return points_file(s).assign(**numbered("PCA z", bent(s).z), **numbered("Isomap z", unrolled(s).z))


VIEW = View(
    "manifold",
    "Curved data",
    [data_choice("roll", {name: bend.title for name, bend in BENDS.items()}), SEED, NEIGHBORS, TURN],
    scene,
    code,
    [manifolds.unroll, manifolds.neighbor_graph, manifolds.shortcuts, decode_by_neighbors, reconstruction_error],
    downloads={"data": points_file, "components": codes_file},
)

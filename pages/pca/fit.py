"""Keep K components of any table: the codes, the scree plot, the loadings and what is rebuilt."""

import numpy as np

from core import pca
from core.pca import Components, variance_by_column
from pages.pca.analysis import K, analysis, k_stops, source
from pages.pca.codes import code_axes, code_dots
from pages.pca.digits import components_gallery, is_digits, pixels_of, rebuilt_gallery
from pages.pca.files import codes_file, loadings_file, rebuilt_file, variances_file
from pages.pca.loadings import loadings_sheet
from pages.pca.objective import balance, share
from pages.pca.plane import FROM_MEDIAN, MOST_DOTS, canvas_of, varied_data
from pages.shared.cloud_data import EDITING, POINTS, STANDARDIZE, cloud_data
from pages.shared.cloud_display import cloud_file, sampled
from pages.shared.columns import COLUMNS, is_flat, table_of
from ui import marks
from ui.chart import Axis, Chart, Handle
from ui.lesson import View
from ui.palette import MODEL, MUTED
from ui.readouts import Readout, counted
from ui.scene import Gesture, Panel, Scene
from ui.script import Script, script
from ui.settings import Changes, Values, shorten

TABLES = ("digits", "penguins", "iris", "breast-cancer", "auto", "diabetes", "faithful", "co2")
DOMINANT = 0.7  # a column with more of the variance than this is worth a remark
DROWNED = 1e-20  # and one with less than this is near the rounding of the others


def colors_note(s: Values) -> str:
    """In the visitor's own table, the column of labels may also be an input."""
    if not cloud_data(s).groups:
        return ""
    if not (s.uploaded and (table := table_of(s))):
        return "PCA never sees the labels. "
    seen = table.labels[0] in map(table.source, s[COLUMNS])
    return f"Colored by “{shorten(table.labels[0])}”{', which PCA never sees' * (not seen)}. "


def codes_chart(s: Values) -> Chart:
    data, z = cloud_data(s), analysis(s).z
    across, up = code_axes(z, 1.25)
    drawn = code_dots(z * (np.arange(2) < s[K]), analysis(s).group, data.groups, up)
    remark = "Columns are standardized. " * s[STANDARDIZE] + colors_note(s)
    title = (
        "Projection: the first two numbers of each code" if s[K] > 1 else f"Projection: {counted(s[K], 'number')} left"
    )
    return Chart(
        title, across, up, drawn, remark + sampled(s, len(data.train), MOST_DOTS) + data.note, ratio=1, width=1.15
    )


def flat_chart(s: Values) -> Chart:
    """Two columns can be shown as they are, with the components drawn through them."""
    canvas, w = canvas_of(s, 1.6), analysis(s).pca.directions
    first = marks.line(*canvas.axis_through_mean(w[0]), MODEL, "w₁", width=1.5, dash="dot")
    return canvas.chart("Projection", [first, *canvas.drops(w[: s[K]], MODEL)], width=1.55)


def scree_chart(s: Values) -> Chart:
    """A bar runs from one stop of K to the next."""
    k, count, so_far = s[K], len(s[COLUMNS]), np.append(0, 100 * analysis(s).pca.shares.cumsum())
    place = np.union1d(k_stops(s), [k])
    left, right, shares = place[:-1] + 0.6, place[1:] + 0.4, np.diff(so_far[place]) / np.diff(place)
    kept, lost = place[1:] <= k, place[1:] > k
    drawn = [
        marks.boxes(left[kept], right[kept], 0, shares[kept], MODEL, "kept", alpha=0.8),
        marks.boxes(left[lost], right[lost], 0, shares[lost], MUTED, "lost", alpha=0.3, edge=0.5),
        marks.series(place, so_far[place], MODEL, "sum", dash="dot", size=6 if count <= 12 else 2),
    ]
    ticks = {float(i): str(i) for i in range(count + 1)} if count <= 10 else None
    return Chart(
        "Scree plot",
        Axis("component", -0.04 * count, 1.03 * count + 0.5, ticks=ticks),
        Axis("share of the variance (%)", 0, 105),
        drawn,
        "A wide bar is the mean of its components." * (len(shares) < count),
        hint="drag the handle",
        handles=[Handle("keep", "Choose K", k, so_far[k])],
        width=0.85,
    )


def keep(s: Values, to: Gesture) -> Changes:
    return {K: min(max(round(to.x), 0), len(s[COLUMNS]))}


def sentence(s: Values, components: Components) -> str:
    k, columns, rank = s[K], len(s[COLUMNS]), components.rank
    if k == 0:
        return "With no components, every sample is rebuilt as the mean, and the error is the whole variance."
    if k == columns == rank:
        return f"With all {columns} components nothing is lost, and nothing is saved: the axes have only been turned."
    own = analysis(s).own / analysis(s).own.sum()
    widest = shorten(s[COLUMNS][int(own.argmax())])
    if k >= rank and own[own > 0].min() < DROWNED:
        return f"“{widest}” is so much wider than another column that the other may be lost in rounding: standardize."
    if k >= rank:
        return (
            f"Nothing is lost: the samples vary in only {counted(rank, 'direction')} out of {columns}. "
            "Constant columns, columns that follow from others, or too few samples cause that."
        )
    so_far = components.shares.cumsum()
    said = f"A code of {counted(k, 'number')} in place of {columns} keeps {share(so_far[k - 1])} of the variance."
    if table_of(s) and not s[STANDARDIZE] and not is_digits(s) and own.max() > DOMINANT:
        return (
            f"{said} But “{widest}” alone has {share(own.max())} of it: standardize to give each column an equal say."
        )
    return f"{said} To keep 95% takes {counted(int(np.searchsorted(so_far, 0.95)) + 1, 'component')}."


def scene(s: Values) -> Scene:
    components, k = analysis(s).pca, s[K]
    variances = components.variances
    error, kept, total = (float(part.sum()) for part in (variances[k:], variances[:k], variances))
    makeup: list[Panel] = (
        [rebuilt_gallery(s, 1.35), components_gallery(s)]
        if is_digits(s)
        else [loadings_sheet(s, 0.95 if is_flat(s) else 1.3)]
    )
    return Scene(
        [[flat_chart(s) if is_flat(s) else codes_chart(s)], [scree_chart(s)], makeup],
        sentence(s, components),
        balance(error, kept, total, MODEL),
        [Readout("explained", "share kept, or “explained”", kept / total, style=share)],
    )


def code(s: Values) -> Script:
    train, table = varied_data(s).train, table_of(s)
    imports, lines = ["from sklearn.decomposition import PCA"], []
    values: dict[str, object] = {"k": s[K]}
    if table and is_digits(s) and not s[POINTS]:
        imports.append("from sklearn.datasets import load_digits")
        lines.append("x = load_digits().data")
        if len(train) < len(table.frame):
            values["rows"] = train.rows
            lines.append("x = x[rows]")
        if s[COLUMNS] != table.measurements:
            values["pixels"] = pixels_of(s)
            lines.append("x = x[:, pixels]")
    else:
        values["x"] = train.x
    lines += [FROM_MEDIAN] * s.uploaded
    if s[STANDARDIZE]:
        imports.append("from sklearn.preprocessing import StandardScaler")
        lines.append("x = StandardScaler().fit_transform(x)")
    lines += [
        'pca = PCA(svd_solver="full").fit(x)',
        "w = pca.components_[:k]",
        "z = (x - pca.mean_) @ w.T  # the codes",
        "rebuilt = pca.mean_ + z @ w  # the decoder",
        "",
        'print("error", np.mean(np.sum((x - rebuilt) ** 2, axis=1)))',
        'print("kept", np.mean(np.sum(z**2, axis=1)))',
        'print("explained", pca.explained_variance_ratio_[:k].sum())',
    ]
    return script("\n".join(imports), "\n".join(lines), **values)


VIEW = View(
    "fit",
    "Fit",
    [*source("digits", ["ellipse"], TABLES), K, STANDARDIZE],
    scene,
    code,
    [pca.principal_components, pca.covariance, pca.encode, pca.decode, variance_by_column],
    {**EDITING, "keep": keep},
    downloads={
        "data": cloud_file,
        "components": codes_file,
        "loadings": loadings_file,
        "variances": variances_file,
        "rebuilt": rebuilt_file,
    },
)

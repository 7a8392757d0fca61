"""An ensemble's uncertainty over the plane, split into a map of each kind."""

from dataclasses import replace

import numpy as np
import pandas as pd

from core import ensemble
from core.arrays import Floats, xy
from core.ensemble import MEMBERS, split_uncertainty
from core.regions import grid_points
from pages.shared.class_data import (
    CLASS_NOISE,
    EDITING,
    PEN,
    SAMPLE,
    ClassData,
    any_class_data,
    class_data,
    class_file,
    class_size,
    class_source,
)
from pages.shared.columns import PAIR, is_flat
from pages.shared.sampling import slider_along
from pages.uncertainty.kinds import DATA_COLOR, GAP, MODEL_COLOR, gap_edges, gap_ends, gap_note
from pages.uncertainty.members import ensemble_script, gapped, members_on
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.lesson import View
from ui.palette import CLASSES, MUTED, YOURS
from ui.readouts import Readout
from ui.scene import Gesture, Scene
from ui.settings import Changes, Values
from ui.surfaces import shading

CELLS = (56, 44)  # across and up
MOST_FAINT = 150  # points repeated on the small maps, for bearings
SURE = 0.25  # of the greatest possible entropy
PROBE_X = slider_along("probe_x", "Probe across", lambda s: any_class_data(s).x_axis, 0.5).but(shown=False)
PROBE_Y = slider_along("probe_y", "Probe up", lambda s: any_class_data(s).y_axis, 0.5).but(shown=False)
KINDS = ("total", "data", "model")


def probe_of(s: Values) -> tuple[float, float]:
    data = gapped(s)
    return data.x_axis.clamp(s[PROBE_X]), data.y_axis.clamp(s[PROBE_Y])


def cell_centers(data: ClassData) -> tuple[Floats, Floats]:
    return data.x_axis.grid(2 * CELLS[0] + 1)[1::2], data.y_axis.grid(2 * CELLS[1] + 1)[1::2]


@prepare(*SAMPLE, GAP)
def pictures(s: Values) -> list[str]:
    """The three maps, on one scale: from 0 to the entropy of a toss-up."""
    data = gapped(s)
    total, scatter, doubt = np.array(split_uncertainty(members_on(s, *cell_centers(data)))) / np.log(len(data.present))
    mostly_data = (scatter > doubt).astype(np.int64)
    maps = ((mostly_data, total), (np.ones_like(mostly_data), scatter), (np.zeros_like(mostly_data), doubt))
    return [shading(which, z, (MUTED, DATA_COLOR)) for which, z in maps]  # a gray that shows in both themes


def map_charts(s: Values, data: ClassData) -> list[Chart]:
    edges = gap_edges(gap_ends(s, data.x_axis.low, data.x_axis.high), data.y_axis)
    total, *parts = pictures(s)
    probes = [[Handle(f"probe-{kind}", f"Probe on the {kind} map", *probe_of(s))] for kind in KINDS]
    points = [edges, *data.dots()[: len(data.present)]]
    remark = "Stronger shade is less sure, in the color of the larger part." + (
        "" if is_flat(s) else " The members see only these two blends."
    )
    first = data.chart("Total", points, remark, shading=total, handles=probes[0], hint="drag the probe", width=1.9)
    across, up = (Axis("", axis.low, axis.high) for axis in (data.x_axis, data.y_axis))
    titles = ("Data: each member is unsure", "Model: the members disagree")
    small = [marks.dots(*xy(data.plane.project(data.drawn_train.x[:MOST_FAINT])), MUTED, size=3.5)]
    note = f"{MOST_FAINT} of the points drawn." if len(data.train) > MOST_FAINT else ""
    return [
        replace(first, note=gap_note(first.note, len(class_data(s).train) - len(data.train), len(data.train))),
        *(
            Chart(title, across, up, [edges, *small], under, shading=picture, handles=handles, width=1.25)
            for title, under, picture, handles in zip(titles, ("", note), parts, probes[1:], strict=True)
        ),
    ]


def members_chart(data: ClassData, p: Floats) -> Chart:
    """A bar for each member, cut into its probabilities."""
    ends, row = p.cumsum(axis=1), np.arange(MEMBERS) + 3
    mean = p.mean(axis=0)
    left, right = np.vstack([ends - p, mean.cumsum() - mean]), np.vstack([ends, mean.cumsum()])
    low, high = np.append(row - 0.4, -0.4), np.append(row + 0.4, 1.4)
    bars = [marks.boxes(left[:, i], right[:, i], low, high, CLASSES[c], alpha=0.8) for i, c in enumerate(data.present)]
    members = Axis("", -0.8, MEMBERS + 2.8, ticks={0.5: "mean", 3: "1", 14: "12", MEMBERS + 2: str(MEMBERS)})
    share = Axis("probability of each class", 0, 1, ticks={0: "0", 0.5: "0.5", 1: "1"})
    return Chart(f"{MEMBERS} members at the probe", share, members, bars)


def sentence(total: float, scatter: float, classes: int) -> str:
    if total < SURE * np.log(min(classes, 3)):
        return "Here the members largely agree, and are sure. Drag the probe to where classes mix, or to empty space."
    if scatter > total / 2:
        return "Here the uncertainty is mostly in the data: classes meet, and more points will not part them."
    return (
        "Here the uncertainty is mostly in the model: with few points near, or none, the members guess and disagree."
        " More points would settle that, and show whether classes mix here. Until then, the data part may read too low."
    )


def scene(s: Values) -> Scene:
    data = gapped(s)
    p = members_on(s, *np.array(probe_of(s))[:, None])[..., 0, 0]
    total, scatter, doubt = map(float, split_uncertainty(p))
    first, *parts = map_charts(s, data)
    return Scene(
        [[first], parts, [members_chart(data, p)]],
        sentence(total, scatter, len(data.present)),
        [
            Readout("total-entropy", "total, at the probe", total, YOURS, r"H(\text{mean } p)"),
            "=",
            Readout("data-entropy", "data", scatter, DATA_COLOR, r"\text{mean } H(p)"),
            "+",
            Readout("model-entropy", "model", doubt, MODEL_COLOR, r"\text{disagreement}"),
        ],
        [Readout("most-entropy", "entropy H of a toss-up", float(np.log(len(data.present))))],
    )


def move_probe(_s: Values, to: Gesture) -> Changes:
    return {PROBE_X: to.x, PROBE_Y: to.y}


def maps_file(s: Values) -> pd.DataFrame:
    centers = cell_centers(gapped(s))
    maps = split_uncertainty(members_on(s, *centers))
    places = pd.DataFrame(grid_points(*centers), columns=["across", "up"])
    return places.assign(**{f"{kind} uncertainty": z.ravel() for kind, z in zip(KINDS, maps, strict=True)})


VIEW = View(
    "ensemble",
    "Ensemble",
    [
        *class_source("moons", PAIR),
        class_size(150).but(last=False),
        GAP,
        CLASS_NOISE.but(last=False),
        PEN,
        PROBE_X,
        PROBE_Y,
    ],
    scene,
    lambda s: ensemble_script(s, probe_of(s)),
    [ensemble.resample, ensemble.count_votes, ensemble.opinions, split_uncertainty],
    {**EDITING, **{f"probe-{kind}": move_probe for kind in KINDS}},
    downloads={"data": class_file, "maps": maps_file},
)

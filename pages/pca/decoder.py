"""Drag a code through the plane of two components, and see the digit that it decodes to."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints, xy
from core.pca import decode, encode, principal_components, reconstruction_error
from core.samples import Samples
from core.tables import TABLES
from pages.pca.codes import code_axes, code_dots
from pages.pca.digits import DIGITS, FULL_INK, SIDE
from pages.pca.files import numbered
from pages.pca.plane import MOST_DOTS
from pages.shared.cloud_display import sampled
from pages.shared.columns import DATA, data_choice, table_of
from pages.shared.sampling import SEED, describe_sample
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.marks import Trace
from ui.palette import MODEL, YOURS
from ui.pictures import gallery
from ui.readouts import Readout, brief, significant, tenths
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Slider, steps

Z1 = Slider("z1", "Code z₁", -23.0, steps(-32, 32, 0.5), limits=(-100, 100))
Z2 = Slider("z2", "Code z₂", -8.0, steps(-32, 32, 0.5), limits=(-100, 100))
REVEAL = Switch("reveal", "Show the target's best code", False)
CLOSE = 1.0


@dataclass(frozen=True)
class CodeSpace:
    mean: Floats
    w: Floats  # (2, 64)
    z: Floats
    digit: Ints
    error: float  # over all samples, each at its best code
    row: int  # of the target
    target: Floats
    axes: tuple[Axis, Axis]
    dots: list[Trace]
    note: str


@prepare(DATA, SEED)
def code_space(s: Values) -> CodeSpace:
    """The target is the first sample after the shuffle."""
    table = table_of(s)
    assert table is not None
    label, rows = table.labels[0], table.complete_rows(table.measurements)
    samples = Samples(table.numbers(table.measurements, rows), table.class_numbers(label, rows), rows).shuffled(s[SEED])
    pca = principal_components(samples.x)
    mean, w = pca.mean, pca.directions[:2]
    z = encode(samples.x, mean, w)
    axes = code_axes(z, 1.25)
    return CodeSpace(
        mean,
        w,
        z,
        samples.y,
        reconstruction_error(samples.x, decode(z, mean, w)),
        int(samples.rows[0]),
        samples.x[0].copy(),
        axes,
        code_dots(z[:MOST_DOTS], samples.y[:MOST_DOTS], table.classes[label], axes[1]),
        sampled(s, len(z), MOST_DOTS) + describe_sample(s, len(z), complete_rows=len(z)),
    )


def codes_chart(s: Values, space: CodeSpace, z: Floats) -> Chart:
    answer = [
        marks.line(*xy(np.array([z, space.z[0]])), YOURS, dash="dot"),
        marks.dots(*xy(space.z[:1]), MODEL, "the target's best code", symbol="star", size=24),
    ]
    return Chart(
        "Code space: each digit as two numbers",
        *space.axes,
        [*space.dots, *answer * s[REVEAL]],
        space.note,
        "drag the handle",
        handles=[Handle("code", "Move the code", *z)],
        ratio=1,
        width=1.25,
    )


def in_ink(*images: Floats) -> Floats:
    return np.reshape(images, (1, -1, SIDE, SIDE)) / FULL_INK


def pictures(s: Values, space: CodeSpace, z: Floats) -> list[list[Chart]]:
    yours, best = (decode(code, space.mean, space.w) for code in (z, space.z[0]))
    beside, caption = (best, "its best code, decoded") if s[REVEAL] else (yours, "yours")
    terms = in_ink(space.mean, *(z[:, None] * space.w))
    first, second = (f"{'−' if value < 0 else '+'} {significant(abs(value), 3)}" for value in z)
    clipped = "Ink runs from 0 to 16. The sum is cut to that only for drawing."
    return [
        [gallery("Your code, decoded", in_ink(yours), note=clipped, width=0.85)],
        [
            gallery("The target to rebuild", in_ink(space.target, beside), ["the target", caption]),
            gallery(
                "The decoder adds three pictures",
                terms,
                ["the mean", f"{first} w₁", f"{second} w₂"],
                signed=True,
                note="Blue adds ink and orange takes it away.",
            ),
        ],
    ]


def sentence(s: Values, space: CodeSpace, z: Floats, least: float) -> str:
    distances = np.linalg.norm(space.z - z, axis=1)
    if distances[0] <= CLOSE:
        return (
            f"You are within {CLOSE:g} of the target's best code. Even that leaves an error of {brief(least)}: "
            "the part of the target that no blend of w₁ and w₂ can draw."
        )
    if s[REVEAL]:
        return (
            f"Your code is {brief(distances[0])} from the best one. Square that and add the least error, "
            f"{brief(least)}, to get yours: Pythagoras, in 64 dimensions."
        )
    if not z.any():
        return "The code (0, 0) adds nothing to the mean, so you see the average of all the digits."
    if distances.min() > 4:
        return (
            "No sample has a code near here, yet the decoder draws a picture: it has one for every place in the plane."
        )
    nearest = space.digit[distances.argmin()]
    return (
        f"The nearest code belongs to a handwritten {nearest}. Move yours until it draws the target as well as it can."
    )


def scene(s: Values) -> Scene:
    space, z = code_space(s), np.array([s[Z1], s[Z2]])
    yours, least = (reconstruction_error(space.target, decode(code, space.mean, space.w)) for code in (z, space.z[0]))
    return Scene(
        [[codes_chart(s, space, z)], *pictures(s, space, z)],
        sentence(s, space, z, least),
        [Readout("your-error", "your error on the target", yours, YOURS, r"{‖x - g(z)‖}^2", tenths)],
        [
            *[Readout("best-error", "least possible", least, style=tenths)] * s[REVEAL],
            Readout("error", "PCA's mean over all digits", space.error, style=tenths),
        ],
    )


def code(s: Values) -> Script:
    body = """
        x = load_digits().data
        pca = PCA(2, svd_solver="full").fit(x)
        picture = pca.mean_ + z @ pca.components_  # reshape to 8 × 8 to draw it
        print("your-error", np.sum((x[target] - picture) ** 2))

        errors = np.sum((x - pca.inverse_transform(pca.transform(x))) ** 2, axis=1)
        print("error", errors.mean())
    """
    body += '    print("best-error", errors[target])' * s[REVEAL]
    imports = "from sklearn.datasets import load_digits\nfrom sklearn.decomposition import PCA"
    return script(imports, body, z=np.array([s[Z1], s[Z2]]), target=code_space(s).row)


def digits_file(s: Values) -> pd.DataFrame:
    table = TABLES[s[DATA]]
    return table.frame[[*table.measurements, *table.labels]]


def codes_file(s: Values) -> pd.DataFrame:
    table, space = TABLES[s[DATA]], code_space(s)
    x = table.frame[list(table.measurements)].to_numpy(float)
    return digits_file(s).assign(**numbered("z", encode(x, space.mean, space.w)))


VIEW = View(
    "decoder",
    "Decoder",
    [data_choice(DIGITS, {}, [DIGITS]), SEED.but(label="Another target"), Z1, Z2, REVEAL],
    scene,
    code,
    [decode, encode, reconstruction_error],
    {"code": lambda _s, to: {Z1: round(to.x, 1), Z2: round(to.y, 1)}},
    downloads={"data": digits_file, "components": codes_file},
)

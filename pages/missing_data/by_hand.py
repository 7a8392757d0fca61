"""Place the fill-in line by hand, and see that the least squared error leaves too little spread."""

from functools import partial

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.estimates import least_squares, ratio, summary
from pages.missing_data.downloads import filled_file, rows_file
from pages.missing_data.picture import Outcome
from pages.missing_data.sample import FILL, MECHANISM, RATE, SOURCE, STRENGTH, all_rows, gappy, rows_of, stream
from pages.missing_data.scripts import LINE, RANDOM, REPORT, gappy_script
from pages.shared.sampling import slider_along
from ui import marks
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.palette import MODEL, TRUTH, YOURS
from ui.readouts import Readout, linear_formula
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sliders import Slider, steps_across

GRIPS = (0.15, 0.85)  # where the line's handles are, across the cloud
SEEN_MSE = r"\frac{1}{S} \sum_{\text{seen}} (b + w \, x_n - y_n)^2"


def noise_stops(s: Values) -> tuple[float, ...]:
    rows = all_rows(s)
    spread = float(np.nanstd(rows.y)) if rows.never < len(rows.y) else 0
    return steps_across(0, 1.6 * spread or 1, 30)


LEFT = slider_along("left", "Left end", lambda s: all_rows(s).y_axis, 0.62)
RIGHT = slider_along("right", "Right end", lambda s: all_rows(s).y_axis, 0.3)
NOISE = Slider(
    "noise",
    "Added noise",
    0.0,
    noise_stops,
    limits=lambda s: (0, max(1e12, 10 * all_rows(s).y_axis.span)),
    follows=LEFT.follows,
)
REVEAL = Switch("reveal", "Show the best line", False)


def grips(s: Values) -> list[float]:
    return [all_rows(s).x_axis.at(fraction) for fraction in GRIPS]


def your_line(s: Values) -> tuple[float, float]:
    """b and w."""
    left, right = grips(s)
    w = (s[RIGHT] - s[LEFT]) / (right - left)
    return s[LEFT] - w * left, w


def fill_parts(s: Values) -> tuple[Floats, Floats]:
    """Your line at each gap, and the standard noise that the slider scales."""
    x_gap, (b, w) = gappy(s).x_gap, your_line(s)
    return b + w * x_gap, stream(s, FILL).standard_normal(len(x_gap))


def line_chart(s: Values, outcome: Outcome, fill: Floats) -> Chart:
    (b, w), x = your_line(s), outcome.rows.x_axis.grid(2)
    best, best_x = least_squares(outcome.data.x_seen, outcome.data.y_seen), x if s[REVEAL] else x[:0]
    lines = [
        marks.line(best_x, best(best_x), MODEL, "best line" if s[REVEAL] else "", dash="dot"),
        marks.line(x, b + w * x, YOURS, width=2),
    ]
    ends = zip((LEFT, RIGHT), grips(s), strict=True)
    handles = [Handle(end.name, f"The {end.name} end of your line", at, s[end]) for end, at in ends]
    return outcome.chart("Your fill-in line", fill, YOURS, "filled in", lines, handles=handles, hint="drag a handle")


def spread_chart(s: Values, outcome: Outcome, on_line: Floats, draws: Floats) -> Chart:
    across = Axis("added noise", 0, noise_stops(s)[-1])
    noise, true_sd = across.grid(13), outcome.before[1]
    spreads = np.std([outcome.data.completed(on_line + each * draws)[1] for each in noise], axis=1, ddof=1)
    unit = true_sd or 1.0
    drawn = [
        marks.truth_line([across.low, across.high], [true_sd] * 2, ""),
        marks.label(across.at(0.04), 1.12 * unit, "before deletion", TRUTH),
        marks.line(noise, spreads, YOURS, width=2),
    ]
    handle = Handle("noise", "The added noise", s[NOISE], outcome.after[1])
    up = Axis("spread (sd)", 0.5 * unit, 1.6 * unit)
    return Chart("Noise against spread", across, up, drawn, hint="drag the noise", handles=[handle])


def distortion(outcome: Outcome) -> float:
    """The largest of the three errors in the table. Those of the mean and the spread are in true spreads."""
    sd = outcome.before[1]
    return float(np.nanmax(ratio(np.abs(outcome.after - outcome.before), np.array([sd, sd, 1]))))


def sentence(s: Values, outcome: Outcome, *, is_best: bool) -> str:
    x = outcome.rows.x_axis
    digits = 4 if abs(x.middle) < 100 * x.span else 15  # far from x = 0, b and w x nearly cancel
    start = f"Your line is {linear_formula(your_line(s), ['', 'x'], digits)}"
    if not len(outcome.data.x_gap):
        return f"{start}, but there are no gaps to fill. Raise the rate."
    if not is_best:
        return f"{start}. Drag it through the seen points to lower its MSE. {outcome.damage()}"
    fills = "Noise scatters the fills about it." if s[NOISE] else "The fills lie right on it, with no scatter."
    return f"{start}, within 2% of the least MSE. {fills} {outcome.damage()}"


def scene(s: Values) -> Scene:
    data, (b, w) = gappy(s), your_line(s)
    on_line, draws = fill_parts(s)
    fill = on_line + s[NOISE] * draws
    outcome = Outcome.of(rows_of(s), data, [fill])
    loss = np.mean((b + w * data.x_seen - data.y_seen) ** 2)
    least = np.mean((least_squares(data.x_seen, data.y_seen)(data.x_seen) - data.y_seen) ** 2)
    return Scene(
        [[line_chart(s, outcome, fill)], [spread_chart(s, outcome, on_line, draws), outcome.sheet(YOURS)]],
        sentence(s, outcome, is_best=bool(loss <= 1.02 * least)),
        [Readout("your-mse", "your MSE", float(loss), YOURS, SEEN_MSE, outcome.squared)],
        [
            Readout("excess", "left to gain", max(float(loss - least), 0), style=outcome.squared),
            Readout("fill-mse", "MSE on deleted", outcome.fill_mse, style=outcome.squared),
            Readout("distortion", "worst error in table", distortion(outcome)),
        ],
    )


def drag_end(end: Slider, _s: Values, to: Gesture) -> Changes:
    return {end: to.y}


def your_fills(s: Values) -> pd.DataFrame:
    on_line, draws = fill_parts(s)
    return filled_file(s, [on_line + s[NOISE] * draws])


def code(s: Values) -> Script:
    b, w = your_line(s)
    yours = """
        loss = np.mean((b + w * x_seen - y_seen) ** 2)
        print("your-mse", loss)
        print("excess", loss - np.mean((height + slope * (x_seen - center) - y_seen) ** 2))
        fill = b + w * x_gap + added_noise * rng.standard_normal(gaps)
        tables = [(x, np.concatenate([fill, y_seen]))]
    """
    return gappy_script(s, LINE, RANDOM, yours, REPORT, b=b, w=w, added_noise=s[NOISE])


VIEW = View(
    "by-hand",
    "By hand",
    [*SOURCE, LEFT, RIGHT, NOISE, RATE, MECHANISM, STRENGTH.but(shown=False), REVEAL],
    scene,
    code,
    [least_squares, summary],
    {
        **{end.name: partial(drag_end, end) for end in (LEFT, RIGHT)},
        "noise": lambda _s, to: {NOISE: max(to.x, 0)},
    },
    downloads={"data": rows_file, "filled-in": your_fills},
)

"""Set the chance of rain yourself, and be scored by the NLL."""

import numpy as np
import pandas as pd

from core import bernoulli
from core.arrays import Floats, Ints
from core.bernoulli import cost, mle, total_cost
from pages.shared.objective import NLL
from pages.shared.sampling import SEED
from ui import marks
from ui.chart import Axis, Chart, Handle
from ui.choices import Choice, Switch
from ui.lesson import View
from ui.palette import CLASSES, MISTAKE, MODEL, MUTED, YOURS
from ui.readouts import Readout, brief, fixed, percent, significant
from ui.scene import Handler, Scene
from ui.script import Script, script
from ui.settings import Values
from ui.sheet import Cell, Entry, Sheet
from ui.sliders import Slider, steps

TRUTH = {"clear": 0.1, "hazy": 0.35, "cloudy": 0.65, "dark": 0.9}  # the chance of rain under each morning sky
SKIES = tuple(TRUTH)
OUTCOMES = [f"{sky}, {weather}" for weather in ("rain", "dry") for sky in SKIES]
EACH = 10  # days under each sky
RAIN, DRY = CLASSES[0], CLASSES[1]
TOP = 5.5  # of the cost axis
CHANCES = [
    Slider(sky, sky.capitalize(), start, steps(0, 1, 0.01))
    for sky, start in zip(SKIES, (0.25, 0.15, 0.4, 0.99), strict=True)
]
DAYS = Choice("days", "Score on", "past", {"past": "Past days", "new": "New days"}, kind="buttons", place="data")
REVEAL = Switch("reveal", "Show the best for the past days", False)


def rainy(s: Values, days: str) -> Ints:
    """How many days it rained under each sky."""
    past, new = np.random.default_rng(s[SEED]).binomial(EACH, list(TRUTH.values()), (2, len(SKIES)))
    return np.asarray(past if days == "past" else new)


def chances(s: Values) -> Floats:
    return np.array([s[chance] for chance in CHANCES])


def score(p: Floats, rain: Ints) -> float:
    return float(total_cost(p, rain, EACH - rain).sum() / (EACH * len(SKIES)))


def best_chances(s: Values) -> Floats:
    return mle(rainy(s, "past"), EACH - rainy(s, "past"))


def outcomes(p: Floats, rain: Ints) -> tuple[Floats, Ints]:
    """The probability given to rain under each sky and then to dry, and how often each came."""
    return np.append(p, 1 - p), np.append(rain, EACH - rain)


def costliest(given: Floats, times: Ints) -> int:
    """Of the outcomes that came, the one that was given the least probability."""
    return int(np.argmin(np.where(times > 0, given, np.inf)))


def forecast_chart(s: Values, p: Floats, rain: Ints) -> Chart:
    sky = np.arange(len(SKIES))
    x, wet = sky[:, None] + np.linspace(-0.38, 0.38, EACH), np.arange(EACH) < rain[:, None]
    best = best_chances(s) if s[REVEAL] else np.full(len(sky), np.nan)
    drawn = [
        marks.boxes(sky - 0.3, sky + 0.3, 0, p, YOURS, alpha=0.2, edge=1.5),
        marks.dots(x[wet], np.full(wet.sum(), 1.09), RAIN, "rainy day", size=9),
        marks.dots(x[~wet], np.full((~wet).sum(), -0.09), DRY, "dry day", symbol="square", size=8),
        marks.line(*marks.strokes([sky - 0.4, sky + 0.4], [best, best]), MODEL, "best for the past" * s[REVEAL]),
    ]
    return Chart(
        "Your forecast",
        Axis("the sky in the morning", -0.5, len(sky) - 0.5, ticks=dict(enumerate(SKIES))),
        Axis("your chance of rain", -0.16, 1.16),
        drawn,
        f"{EACH} simulated days under each sky.",
        "drag the bars",
        width=1.5,
        handles=[Handle(name, f"Chance of rain when {name}", i, p[i]) for i, name in enumerate(SKIES)],
    )


def cost_chart(p: Floats, rain: Ints) -> Chart:
    given, times = outcomes(p, rain)
    paid, along = np.where(times > 0, np.minimum(cost(given), TOP - 0.15), np.nan), np.geomspace(1e-3, 1, 80)
    worst, half = costliest(given, times), len(SKIES)
    words = f"  {OUTCOMES[worst]}: {brief(float(cost(given[worst])))}"
    drawn = [
        marks.line(along, cost(along), MUTED, width=2.5),
        marks.dots(given[:half], paid[:half], RAIN, size=17),
        marks.dots(given[half:], paid[half:], DRY, symbol="square", size=11),
        marks.label(min(given[worst], 0.55) + 0.02, min(paid[worst] + 0.25, TOP - 0.2), words, MISTAKE),
    ]
    across = Axis("p that you gave to what happened", -0.04, 1.04)
    return Chart("What one day costs", across, Axis("cost, −log p", -0.15, TOP), drawn, width=1.1)


def bill(p: Floats, rain: Ints) -> Sheet:
    given, times = outcomes(p, rain)

    def amount(value: float) -> str:
        return fixed(value, 2) if np.isfinite(value) else "∞"

    def row(i: int) -> list[Entry]:
        paid = float(cost(given[i], times[i]))
        each = f"{times[i]} × {amount(float(cost(given[i])))}" if times[i] else "–"
        color = RAIN if i < len(SKIES) else DRY
        return [OUTCOMES[i], significant(given[i], 3), each, Cell(amount(paid), min(paid / 15, 0.6), color)]

    rows = [row(i + dry) for i in range(len(SKIES)) for dry in (0, len(SKIES))]
    total: list[Entry] = ["total", "", "", amount(float(cost(given, times).sum()))]
    note = f"The NLL is the total ÷ {EACH * len(SKIES)} days."
    return Sheet("The bill", ["day", "p", "days × cost", "sum"], [*rows, total], note, width=1.1)


def sentence(s: Values, p: Floats, rain: Ints) -> str:
    given, times = outcomes(p, rain)
    worst = costliest(given, times)
    day = f"{'rainy' if worst < len(SKIES) else 'dry'} day after a {SKIES[worst % len(SKIES)]} morning"
    if given[worst] == 0:
        return (
            f"You called a {day} impossible, and one came. That costs −log 0 = ∞, and no number of good days"
            " makes up for it. Keep away from exactly 0 and 1."
        )
    if s[DAYS] == "past" and np.allclose(p, best_chances(s)):
        return "Each chance is the share of past days with rain. No forecast scores better on them. Try new days."
    if given[worst] < 0.095:
        ratio = brief(float(cost(given[worst]) / np.log(2)))
        gave = f"you gave {significant(given[worst], 2)} to a {day}"
        return f"Confident and wrong: {gave}. One such day costs as much as {ratio} days of saying 0.5."
    return "Each day costs −log of the probability that you gave to what happened. Saying 0.5 always costs 0.69."


def scene(s: Values) -> Scene:
    p, rain = chances(s), rainy(s, s[DAYS])
    wrong = float(np.where(p > 0.5, EACH - rain, rain).mean() / EACH)
    best = score(best_chances(s), rain) if s[REVEAL] else None
    return Scene(
        [[forecast_chart(s, p, rain)], [cost_chart(p, rain)], [bill(p, rain)]],
        sentence(s, p, rain),
        [Readout("nll", "your NLL", score(p, rain), YOURS, NLL)],
        [
            Readout("error", "wrong, if above 0.5 means rain", wrong, style=percent),
            Readout("best-nll", "NLL of the best for the past", best, absent="hidden"),
        ],
    )


def setter(chance: Slider) -> Handler:
    return lambda _s, to: {chance: round(min(max(to.y, 0.0), 1.0), 2)}


def days_file(s: Values) -> pd.DataFrame:
    wet, p = (np.arange(EACH) < rainy(s, s[DAYS])[:, None]).ravel(), chances(s).repeat(EACH)
    given = np.where(wet, p, 1 - p)
    return pd.DataFrame({"sky": np.repeat(SKIES, EACH), "rain": wet.astype(int), "forecast": p, "cost": cost(given)})


def code(s: Values) -> Script:
    body = """
        rain = np.arange(days) < rainy[:, None]  # a row for each sky, a column for each day
        given = np.where(rain, chances[:, None], 1 - chances[:, None])  # to what happened
        with np.errstate(divide="ignore"):  # log 0 is minus infinity
            print("nll", -np.log(given).mean())
        print("error", np.mean(rain != (chances[:, None] > 0.5)))
    """
    return script("", body, chances=chances(s), days=EACH, rainy=rainy(s, s[DAYS]))


VIEW = View(
    "forecast",
    "Forecast",
    [DAYS, SEED.but(label="New sample", shown=True, default=24, carried=False), *CHANCES, REVEAL],
    scene,
    code,
    [bernoulli.cost, total_cost, mle],
    {chance.name: setter(chance) for chance in CHANCES},
    downloads={"days": days_file},
)

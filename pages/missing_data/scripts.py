"""The parts that this lesson's scripts share. Rows run along axis 0, so they also serve many repeats at once."""

from textwrap import dedent

from core.deletion import RHO, ROWS
from core.estimates import LEVEL
from core.imputation import COPIES, NEIGHBORS, TIE
from pages.missing_data.sample import DELETE, DRAW, FILL, MECHANISM, RATE, STRENGTH, all_rows
from pages.shared.columns import table_of
from pages.shared.sampling import SEED
from ui.script import Script, script
from ui.settings import Values

DRAWING = f"""
    x, noise = np.random.default_rng([seed, {DRAW}]).standard_normal((2, *shape))
    y = {RHO} * x + np.sqrt(1 - {RHO}**2) * noise
"""
CAUSES = {
    "mcar": "0",
    "mar": "(x - x.mean(0)) / np.where(x.std(0) > 0, x.std(0), 1)",
    "nmar": "(y - np.nanmean(y, 0)) / np.where(np.nanstd(y, 0) > 0, np.nanstd(y, 0), 1)",
}
DELETING = f"""
    u = np.random.default_rng([seed, {DELETE}]).random(x.shape)
    order = np.argsort(np.where(np.isnan(y), -np.inf, np.log(u / (1 - u)) - strength * z), axis=0)
    x, y = np.take_along_axis(x, order, 0), np.take_along_axis(y, order, 0)
    never = int(np.isnan(y).sum(0).max())
    gaps = never + round(rate * (len(y) - never))
    x_gap, x_seen, y_seen = x[:gaps], x[gaps:], y[gaps:]
"""
LINE = """
    seen, center, height = len(y_seen), x_seen.mean(0), y_seen.mean(0)
    sxx = np.where(np.ptp(x_seen, 0) > 0, ((x_seen - center) ** 2).sum(0), np.inf)
    slope = ((x_seen - center) * (y_seen - height)).sum(0) / sxx
"""
RANDOM = f"rng = np.random.default_rng([seed, {FILL}])"
SIGMA = "sigma = np.sqrt(((height + slope * (x_seen - center) - y_seen) ** 2).sum(0) / (seen - 2))"
NEAREST = f"""
    distance = np.abs(x_gap[:, None] - x_seen)
    near = distance <= np.sort(distance, 1)[:, [min(k, len(y_seen)) - 1]] * (1 + {TIE})  # ties join in
    fills = [(near * y_seen).sum(1) / near.sum(1)]
"""
NEAREST_IN_TREE = f"""
    tree, (places, back) = KDTree(x_seen[:, None]), np.unique(x_gap, return_inverse=True)
    reach = tree.query(places[:, None], [min(k, len(y_seen))], p=1)[0][:, 0] * (1 + {TIE})  # ties join in
    fills = [np.array([y_seen[tree.query_ball_point([at], r, p=1)].mean() for at, r in zip(places, reach)])[back]]
"""
MULTIPLE = f"""
    fills = []
    for own in rng.spawn({COPIES}):
        up, tilt = rng.standard_normal((2, *slope.shape))
        s = sigma * np.sqrt((seen - 2) / rng.chisquare(seen - 2, slope.shape))
        line = height + up * s / np.sqrt(seen) + (slope + tilt * s / np.sqrt(sxx)) * (x_gap - center)
        fills.append(line + s * own.standard_normal(x_gap.shape))
"""


def joined(*parts: str) -> str:
    return "\n".join(dedent(part).strip("\n") for part in parts)


def filling(method: str, k: int = NEIGHBORS, nearest: str = NEAREST) -> str:
    """Lines that make `tables`, a list of completed (x, y)."""
    on_line = "height + slope * (x_gap - center)"
    fills = {
        "mean": ["fills = [np.full(x_gap.shape, y_seen.mean(0))]"],
        "regression": [LINE, f"fills = [{on_line}]"],
        "noise": [LINE, SIGMA, RANDOM, f"fills = [{on_line} + sigma * rng.standard_normal(x_gap.shape)]"],
        "knn": [f"k = {k}", nearest],
        "multiple": [LINE, SIGMA, RANDOM, MULTIPLE],
    }
    if method == "drop":
        return "tables = [(x_seen, y_seen)]"
    return joined(*fills[method], "tables = [(x, np.concatenate([fill, y_seen])) for fill in fills]")


REPORT = """
    print("mean", np.mean([y.mean() for x, y in tables]))
    print("sd", np.mean([y.std(ddof=1) for x, y in tables]))
    if all(np.ptp(x) and np.ptp(y) > 1e-12 * np.abs(y).max() for x, y in tables):
        print("correlation", np.mean([np.corrcoef(x, y)[0, 1] for x, y in tables]))
"""


ESTIMATING = {
    "mean": """
        values = np.array([y.mean(0) for x, y in tables])
        freedom = len(tables[0][1]) - 1
        variance = np.mean([y.var(0, ddof=1) / len(y) for x, y in tables], 0)
    """,
    "slope": """
        tables = [(x - x.mean(0), y - y.mean(0)) for x, y in tables]
        values = np.array([(x * y).sum(0) / (x * x).sum(0) for x, y in tables])
        freedom = len(tables[0][1]) - 2
        variance = np.mean([(y * y).sum(0) / (x * x).sum(0) for x, y in tables] - values**2, 0) / freedom
    """,
}
POOLING = f"""
    between = (1 + 1 / {COPIES}) * values.var(0, ddof=1)  # Rubin's rules
    variance, lost = variance + between, between / (variance + between)
    freedom = 1 / (lost**2 / ({COPIES} - 1) + (freedom + 3) / ((freedom + 1) * freedom * (1 - lost)))
"""
SCORING = f"""
    errors = values.mean(0) - truth
    print("bias", errors.mean())
    print("coverage", np.mean(np.abs(errors) <= t.ppf({(1 + LEVEL) / 2}, freedom) * np.sqrt(variance)))
"""


def scoring(method: str, quantity: str) -> str:
    """Lines that fill the gaps of every repeat, and print the bias and the coverage."""
    return joined(filling(method), ESTIMATING[quantity], *[POOLING] * (method == "multiple"), SCORING)


def gappy_script(s: Values, *parts: str, imports: str = "", **values: object) -> Script:
    """A script that gets the rows, deletes from them, and goes on with `parts`."""
    given = {"seed": s[SEED], "rate": s[RATE], "strength": s[STRENGTH], **values}
    deleting = [f"z = {CAUSES[s[MECHANISM]]}", DELETING, "", *parts]
    if table_of(s):
        rows = all_rows(s)
        return script(f"from numpy import nan\n{imports}", joined(*deleting), **given, x=rows.x, y=rows.y)
    return script(imports, joined(DRAWING, *deleting), **{"shape": (ROWS,), **given})

"""The sample with its gap, and the bands that are fitted to it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core import bands
from core.arrays import Floats
from core.bands import Posterior, coverage, fit_posterior, within_band
from core.polynomial import scaled
from pages.shared.columns import is_drawn
from pages.shared.curve_data import SAMPLE, CurveData, any_curve_data, curve_of, named
from pages.shared.downloads import results_file
from pages.shared.sampling import NOISE
from pages.shared.supervised import joined, set_column
from pages.uncertainty.kinds import GAP, gap_ends, in_gap
from ui.cache import prepare
from ui.scene import UnusableError
from ui.script import Script, script
from ui.settings import Values

CHECKED = np.linspace(-1, 1, 41)  # where coverage is counted


@prepare(*SAMPLE, GAP)
def gapped(s: Values) -> CurveData:
    """The points in the gap become the test set. They are drawn only where no truth is known."""
    data = any_curve_data(s)
    ends = gap_ends(s, *data.domain)
    hidden, undrawn = (in_gap(part.x, part.rows, ends) for part in (data.train, data.drawn_train))
    return replace(
        data,
        train=data.train[~hidden],
        test=data.train[hidden],
        drawn_train=data.drawn_train[~undrawn],
        drawn_test=data.drawn_train[undrawn & (curve_of(s) is None)],
    )


@dataclass(frozen=True)
class Bands:
    posterior: Posterior
    domain: tuple[float, float]

    @property
    def noise(self) -> float:
        return float(self.posterior.noise[0])

    def at(self, x: Floats) -> tuple[Floats, Floats]:
        """The fit and its variance. Just outside the data, they hold their last value."""
        return self.posterior.predict(scaled(x, self.domain).clip(-1.2, 1.2))


@prepare(*SAMPLE, GAP)
def fitted(s: Values) -> Bands:
    data = gapped(s)
    if len(data.train) < 3 or np.ptp(data.train.y) == 0:
        remedy = "Click the chart to add some" + ("." if is_drawn(s) else ", raise n or narrow the gap.")
        sentence = f"The bands need at least three points, not all at one height. {remedy}"
        raise UnusableError(sentence, data.chart("Data", data.dots()))
    return Bands(fit_posterior(scaled(data.train.x, data.domain), data.train.y), data.domain)


@prepare(*SAMPLE, GAP)
def repeated(s: Values) -> tuple[Floats, Floats] | None:
    """The coverage of the model band and the total band at CHECKED, if the truth is known."""
    data, curve = gapped(s), curve_of(s)
    if not curve or np.ptp(curve.truth(data.train.x)) + s[NOISE] < 1e-9:
        return None
    low, high = data.domain
    return coverage(
        scaled(data.train.x, data.domain),
        lambda u: curve.truth((low + high) / 2 + u * (high - low) / 2),
        s[NOISE],
        scaled(CHECKED, data.domain),
    )


@prepare(*SAMPLE, GAP)
def points_held(s: Values) -> list[float | None]:
    """The shares of the training points, and of the hidden ones, that the total band holds."""
    data, fit = gapped(s), fitted(s)

    def share(x: Floats, y: Floats) -> float:
        f, model = fit.at(x)
        return float(within_band(y - f, model + fit.noise).mean())

    return [share(part.x, part.y) if part else None for part in (data.train, data.test)]


def predictions(s: Values) -> pd.DataFrame:
    data, fit = gapped(s), fitted(s)
    every = joined(data.train, data.test)
    f, model = fit.at(every.x)
    results = {"prediction": f, "data variance": np.full(len(f), fit.noise), "model variance": model}
    return results_file(s, every.rows, named(s, every), {**set_column(data.train, data.test), **results})


def bands_script(s: Values, probe: float) -> Script:
    body = f"""
        def bumps(x):
            u = 2 * (x - domain[0]) / (domain[1] - domain[0]) - 1
            heights = np.exp(-0.5 * ((u[:, None] - np.linspace(-1.2, 1.2, 13)) / {bands.WIDTH}) ** 2)
            return heights / np.linalg.norm(heights, axis=1, keepdims=True)

        center = bumps(x).mean(axis=0)
        phi, y = bumps(x) - center, y - y.mean()  # centering leaves the intercept free
        noise = prior = y.var()
        for _ in range({bands.ROUNDS}):
            covariance = np.linalg.inv(phi.T @ phi / noise + np.eye(13) / prior)
            w = covariance @ phi.T @ y / noise
            used = 1 + 13 - np.trace(covariance) / prior
            noise = max(np.sum((y - phi @ w) ** 2) / (len(y) - used), {bands.LEAST_NOISE} * prior)

        here = bumps(np.array([probe]))[0] - center
        model = noise / len(y) + here @ covariance @ here
        print("data-variance", noise)
        print("model-variance", model)
        print("total-variance", noise + model)
    """
    data = gapped(s)
    return script("", body, probe=probe, domain=fitted(s).domain, x=data.train.x, y=data.train.y)

"""The ensemble on the data of a link: its members' probabilities at any place, and its script."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.ensemble import MEMBERS, QUORUM, count_votes, opinions, resample
from core.samples import Samples
from pages.shared.class_data import SAMPLE, ClassData, class_data
from pages.uncertainty.kinds import GAP, gap_ends, in_gap
from ui.cache import prepare
from ui.points import MOST_POINTS
from ui.scene import UnusableError
from ui.script import Script, script
from ui.settings import Values

FADES = 25  # a vote fades over this fraction of each axis


@prepare(*SAMPLE, GAP)
def gapped(s: Values) -> ClassData:
    data = class_data(s)
    ends = gap_ends(s, data.x_axis.low, data.x_axis.high)

    def kept(samples: Samples[np.int64]) -> Samples[np.int64]:
        return samples[~in_gap(data.plane.project(samples.x)[:, 0], samples.rows, ends)]

    if not (train := kept(data.train)):
        raise UnusableError("The gap hides every point. Narrow it, or raise n.", data.chart("Data", data.dots()))
    return replace(data, train=train, drawn_train=kept(data.drawn_train))


def fade(data: ClassData) -> Floats:
    return np.array([data.x_axis.span / FADES, data.y_axis.span / FADES])


def ids_of(data: ClassData) -> Ints:
    """By row, so that editing one point leaves the copies of the others alone."""
    return data.train.rows + MOST_POINTS


@prepare(*SAMPLE, GAP)
def voters(s: Values) -> list[tuple[Floats, NDArray[np.uint8]]]:
    """For each class, the places of its points and their copies."""
    data = gapped(s)
    x, copies = data.plane.project(data.train.x) / fade(data), resample(ids_of(data))
    return [(x[data.train.y == c], copies[data.train.y == c]) for c in data.present]


def members_on(s: Values, across: Floats, up: Floats) -> Floats:
    """The members' probabilities on a grid of the chart, (M, C, H, W)."""
    width, height = fade(gapped(s))
    return opinions(np.stack([count_votes(x, copies, across / width, up / height) for x, copies in voters(s)], axis=1))


def ensemble_script(s: Values, probe: tuple[float, float]) -> Script:
    body = f"""
        copies = np.random.default_rng(0).poisson(1, (ids.max() + 1, {MEMBERS}))[ids]  # a resample for each member
        near = np.exp(-0.5 * np.sum(((x - probe) / fade) ** 2, axis=1))
        votes = (copies.T * near) @ (y[:, None] == classes)
        p = np.array([
            v / v.sum() if v.sum() >= {QUORUM} else np.eye(len(v))[m % len(v)]  # with too few votes, a guess
            for m, v in enumerate(votes)
        ])
        total, data = entropy(p.mean(axis=0)), entropy(p, axis=1).mean()
        print("total-entropy", total)
        print("data-entropy", data)
        print("model-entropy", total - data)
    """
    data = gapped(s)
    points = {"x": data.plane.project(data.train.x), "y": data.train.y, "ids": ids_of(data)}
    return script("from scipy.stats import entropy", body, probe=probe, fade=fade(data), classes=data.present, **points)

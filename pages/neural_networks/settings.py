"""The shape of a network and how it is trained, and which of those controls are in sight."""

from typing import Any

from pages.shared import objective
from pages.shared.sampling import TEST
from ui.choices import Choice
from ui.settings import Setting
from ui.sliders import Count, Seed, Slider

STEPS = (
    *range(0, 10, 2),
    *range(10, 50, 5),
    *range(50, 200, 10),
    *range(200, 400, 20),
    *range(400, 1000, 50),
    *range(1000, 3001, 100),
)

STEP = Count("step", "Step", 300, STEPS, pace=90)
DEPTH = Count("depth", "Depth", 2, range(7))
WIDTH = Count("width", "Width", 4, range(1, 9))
ACTIVATION = Choice(
    "activation", "Activation", "tanh", {"tanh": "tanh", "relu": "ReLU", "sigmoid": "sigmoid", "identity": "identity"}
)
RATE = Slider(
    "rate",
    "Learning rate",
    0.3,
    (0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 10),
    limits=(0, 1000),
)
BATCH = Count("batch", "Batch size", 30, (1, 2, 5, 10, 20, 30, 50, 100, 200, 400), limits=(1, 1000))
LAM = objective.LAM.but(stops=(0, 0.0001, 0.0003, 0.001, 0.002, 0.003, 0.005, 0.01, 0.03, 0.1, 0.3, 1))
PENALTY = Choice("penalty", "Penalty on", "l2", {"l2": "squares (L2)", "l1": "sizes (L1)"})
INIT = Seed("init", "New weights", 0, range(2**32))
TRAINING = (STEP, DEPTH, WIDTH, ACTIVATION, RATE, BATCH, LAM, PENALTY, INIT)

ADJUST = Choice(
    "adjust", "Adjust", "network", {"network": "network", "training": "training", "data": "data"}, place="data"
)


def under(setting: Setting[Any], *groups: str) -> Setting[Any]:
    """In sight only while one of these groups is being adjusted."""
    return setting.but(shown=lambda s: s[ADJUST] in groups and s.get(setting.shown))


def hidden(*settings: Setting[Any]) -> list[Setting[Any]]:
    return [setting.but(shown=False) for setting in settings]


def workbench(size: Count, noise: Slider, **defaults: object) -> list[Setting[Any]]:
    """Every setting of the sample and the training, in three groups of six controls at most."""
    settings = [
        under(size, "data"),
        under(noise, "data"),
        under(TEST.but(default=0.3), "data"),
        STEP,
        under(ACTIVATION, "network"),
        under(INIT, "training"),
        under(DEPTH, "network"),
        under(WIDTH, "network"),
        under(RATE, "network", "training"),
        under(LAM, "network", "training"),
        under(BATCH, "training"),
        under(PENALTY, "training"),
    ]
    return [ADJUST, *(each.but(default=defaults.get(each.name, each.default)) for each in settings)]

"""Hide part of a digit, paint your guess at it, and then see the model's."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.masked_pixels import FULL_INK, Mask, fill_in, hidden_error
from core.pca import covariance
from core.tables import TABLES
from pages.self_supervised.boards import SIDE, boards, pixels_crossed
from pages.shared.sampling import SEED
from ui.cache import prepare
from ui.chart import Chart
from ui.choices import Choice, Switch
from ui.lesson import View
from ui.painting import Letters, exactly, painted
from ui.palette import MUTED, TRAIN, YOURS
from ui.readouts import Readout, counted, tenths
from ui.scene import Gesture, Scene, UnusableError
from ui.script import Script, script
from ui.settings import Changes, Values

HELD_OUT, EXAMPLES, LAM = 450, 4, 0.1
NOTHING_HIDDEN = "Nothing is hidden, so there is nothing to predict. Paint over some pixels on the left."
SHAPES = {  # a label, and the mask: 1 for a hidden pixel, row by row from the top
    "bottom": ("The bottom half", "0" * 32 + "1" * 32),
    "right": ("The right half", "00001111" * 8),
    "checkers": ("Every other pixel", "1010101001010101" * 4),
    "sides": ("The two sides", "10000001" * 8),
    "nothing": ("Nothing", "0" * 64),
}

DIGIT = SEED.but(label="Another digit", default=1, shown=True, carried=False)
SHAPE = Choice("shape", "Start by hiding", "bottom", {name: label for name, (label, _) in SHAPES.items()})
MASK = Letters("mask", "Mask", lambda s: SHAPES[s[SHAPE]][1], "01", exactly(SIDE**2), follows=("shape",))
GUESS = Letters("guess", "Your guess", "0" * SIDE**2, "012", exactly(SIDE**2), follows=("seed",))
INK = Choice("ink", "Guess with", "2", {"2": "Full ink", "1": "Half ink", "0": "Eraser"}, kind="buttons")
REVEAL = Switch("reveal", "Show the model's guess and the truth", False, follows=("seed",))


@dataclass(frozen=True)
class Digits:
    train: Floats
    test: Floats
    mean: Floats
    cov: Floats


@prepare()
def digits(_s: Values) -> Digits:
    table = TABLES["digits"]
    x = np.random.default_rng(0).permutation(table.frame[list(table.measurements)].to_numpy(float))
    train = x[:-HELD_OUT]
    return Digits(train, x[-HELD_OUT:], train.mean(axis=0), covariance(train))


def hidden_pixels(s: Values) -> Mask:
    return np.array([letter == "1" for letter in s[MASK]])


def pictures(s: Values) -> tuple[Floats, Floats, Floats]:
    """The test digit on show, filled in by you and by the model, and as it is."""
    d, hidden = digits(s), hidden_pixels(s)
    truth = d.test[s[DIGIT] % HELD_OUT]
    yours = np.where(hidden, np.array(list(s[GUESS]), dtype=float) * FULL_INK / 2, truth)
    return yours, fill_in(truth[None], hidden, d.mean, d.cov, LAM)[0], truth


def charts(s: Values) -> list[list[Chart]]:
    train, hidden = digits(s).train, hidden_pixels(s)
    yours, model, truth = pictures(s)
    asked = np.where(hidden, np.nan, truth)
    answers = np.array([[model, truth] if s[REVEAL] else [asked, asked]])
    examples = np.array([np.where(hidden, np.nan, train[-EXAMPLES:]), train[-EXAMPLES:]])

    note = f"A test digit, never used in training. Data: {TABLES['digits'].credit}."
    mask = boards("Hide some pixels", asked[None, None], hidden, YOURS, note=note, hint="click or paint", brush="hide")
    note = f"Blank is 0, half ink is {FULL_INK // 2} and full ink is {FULL_INK}. Only hidden pixels count."
    guess = boards("Guess them", yours[None, None], hidden, YOURS, note=note, hint="paint the ink", brush="guess")
    captions = [caption + ": ?" * (not s[REVEAL]) for caption in ("the model's guess", "the truth")]
    note = f"{EXAMPLES} of {len(train):,} training digits: the input above, its answer below."
    return [
        [mask],
        [guess],
        [
            boards("The model's turn", answers, hidden, YOURS, captions, width=0.9),
            boards("What it learns from", examples, np.zeros_like(hidden), TRAIN, note=note),
        ],
    ]


def errors(s: Values) -> list[float | None]:
    """Yours and the model's on the digit on show; then the model's and the mean digit's on all test digits."""
    d, hidden = digits(s), hidden_pixels(s)
    yours, model, truth = pictures(s)
    pairs = [(yours, truth), (model, truth), (fill_in(d.test, hidden, d.mean, d.cov, LAM), d.test), (d.mean, d.test)]
    return [hidden_error(guess, x, hidden) if hidden.any() else None for guess, x in pairs]


def sentence(s: Values, yours: float | None, model: float | None, test: float | None, blind: float | None) -> str:
    if yours is None or model is None or test is None or blind is None:
        return NOTHING_HIDDEN
    count = s[MASK].count("1")
    if count == SIDE**2:
        return "With every pixel hidden, the model has nothing to go on: it can only draw the mean training digit."
    if blind < 1:
        return "The pixels that you hid hardly differ from digit to digit. So easy a task teaches little about digits."
    if not s[REVEAL]:
        return f"You hid {counted(count, 'pixel')}. Paint the ink that you expect there, then show the model's guess."
    lead = tenths(abs(yours - model))
    verdict = "You tie" if lead == "0.0" else f"{'You win' if yours < model else 'The model wins'} by {lead}"
    return f"{verdict} on this digit. The model was never told what a digit is called: hidden pixels were its labels."


def scene(s: Values) -> Scene:
    yours, model, test, blind = errors(s)
    loss = r"\frac{1}{|H|} \sum_{j \in H} {(\hat{x}_j - x_j)}^2"
    return Scene(
        charts(s),
        sentence(s, yours, model, test, blind),
        [Readout("your-error", "your error on the hidden pixels H", yours, YOURS, loss, tenths)],
        [
            Readout("model-error", "the model's error", model if s[REVEAL] else None, style=tenths, absent="hidden"),
            Readout("test-error", "its mean test error", test, style=tenths),
            Readout("blind-error", "guessing the mean digit", blind, MUTED, style=tenths),
        ],
    )


def hide(s: Values, stroke: Gesture) -> Changes:
    """A stroke that starts on a hidden pixel uncovers."""
    crossed = pixels_crossed(stroke)
    return {MASK: painted(s[MASK], crossed, "0" if s[MASK][crossed[0]] == "1" else "1")} if crossed else {}


def guess(s: Values, stroke: Gesture) -> Changes:
    return {GUESS: painted(s[GUESS], (j for j in pixels_crossed(stroke) if s[MASK][j] == "1"), s[INK])}


def code(s: Values) -> Script:
    if "1" not in s[MASK]:
        raise UnusableError(NOTHING_HIDDEN)
    body = f"""
        x = np.random.default_rng(0).permutation(load_digits().data)  # the labels are never read
        train, test = x[:-{HELD_OUT}], x[-{HELD_OUT}:]
        hidden = np.array(list(mask)) == "1"
        truth = test[:, hidden]

        # Hidden inputs are set to 0, so they get no weight. Hidden pixels are the targets.
        model = Ridge(alpha=len(train) * lam).fit(train * ~hidden, train[:, hidden])
        filled = model.predict(test * ~hidden).clip(0, 16).reshape(truth.shape)
        yours = 8 * np.array(list(guess), dtype=float)[hidden]

        print("your-error", np.mean((yours - truth[digit]) ** 2))
        print("test-error", np.mean((filled - truth) ** 2))
        print("blind-error", np.mean((train[:, hidden].mean(axis=0) - truth) ** 2))
    """
    body += '    print("model-error", np.mean((filled - truth)[digit] ** 2))' * s[REVEAL]
    imports = "from sklearn.datasets import load_digits\nfrom sklearn.linear_model import Ridge"
    return script(imports, body, mask=s[MASK], guess=s[GUESS], digit=s[DIGIT] % HELD_OUT, lam=LAM)


def pixels_file(s: Values) -> pd.DataFrame:
    yours, model, truth = pictures(s)
    row, column = np.divmod(np.arange(SIDE**2), SIDE)
    hidden = hidden_pixels(s).astype(int)
    return pd.DataFrame({"row": row, "column": column, "hidden": hidden, "ink": truth, "yours": yours, "model": model})


VIEW = View(
    "pixels",
    "Hide pixels",
    [DIGIT, SHAPE, MASK, GUESS, INK, REVEAL],
    scene,
    code,
    [fill_in, hidden_error],
    {"hide": hide, "guess": guess},
    downloads={"pixels": pixels_file},
)

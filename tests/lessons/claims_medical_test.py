"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from core.patients import draw_patients
from core.thresholds import best_threshold, decide, sweep
from tests.stage import numbers, scene_of, values_of

SOLUTIONS = {
    "design": "x=worst perimeter&threshold=113.15",
    "screening": "specificity=0.9995",
    "price": "miss=5&alarm=0.5",
}


def held_out(before, after):
    now = values_of(after)
    assert after.query["threshold"] == [str(now["best-threshold"])]
    assert values_of(before)["design-errors"] > now["design-errors"] == now["fewest-errors"]
    assert now["error-ratio"] == now["test-error"] > now["design-error"]

    def gap(seed):
        design, test = draw_patients((100, 100), 0.4, 2, seed).split(0.5)
        tests = sweep(design.x, design.y, 1)
        return np.sum(decide(test.x, best_threshold(tests), 1) != test.y) - tests.errors.min()

    gaps = np.array([gap(seed) for seed in range(300)])
    assert gaps.min() < 0 < gaps.mean() - 4 * gaps.std() / np.sqrt(300)


def trade(before, after):
    before, after = values_of(before), values_of(after)
    assert after["recall"] > before["recall"]
    assert after["precision"] < before["precision"]
    assert numbers("medical-test?view=curves&separation=3")["auc"] > after["auc"] == before["auc"]


def rare(before, after):
    now = values_of(after)
    assert (now["tp"], now["fp"], now["fn"]) == (99, 999, 1)
    assert now["accuracy"] == values_of(before)["accuracy"] == 0.99 < now["lazy-accuracy"]
    assert now["precision"] == approx(0.09, abs=0.001)
    assert numbers("medical-test?view=prevalence&prevalence=0.01")["precision"] == 0.5


def lemma(before, after):
    now = values_of(after)
    assert values_of(before)["your-total"] > now["your-total"] == now["least-total"] == now["sum-of-least"]
    assert "least-total" not in values_of(before)


def costs(before, after):
    assert values_of(before)["excess"] == values_of(after)["excess"] == 0
    assert (before.query["labels"][0][2], after.query["labels"][0][2]) == ("0", "1")
    heading, *cells = scene_of(after).panels[1].rows[2]
    assert [heading, *(cell.content for cell in cells)] == ["C:  f = 0.3", "1.2", "0.7"]
    assert numbers("medical-test?view=inference&reveal=1&miss=4&alarm=1&scores=0.2,0,0,0,0,0")["minimizers"] == 2


def zero_one(before, after):
    assert values_of(before)["minimizers"] == 64
    assert (values_of(after)["minimizers"], values_of(after)["your-total"]) == (1, 0)
    assert scene_of(after).sentence.endswith("y′ = f(x).")
    totals = after.view.downloads["labelings"](after.values)
    assert (totals["total"] == (totals[list("ABCDEF")] != [0, 0, 0, 0, 1, 1]).sum(axis=1)).all()

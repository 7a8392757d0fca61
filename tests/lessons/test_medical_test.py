"""What the medical test's views say and do."""

import numpy as np
import pytest
from pytest import approx
from sklearn import datasets, metrics

from core.evaluation import Counts
from pages.medical_test.counts import tiles
from tests.lessons.awkward import download
from tests.stage import frame_at, mark, numbers, scene_of, sentence, state_at

CANCER = "medical-test?data=breast-cancer"
CURVES, COUNTS, RARE, INFERENCE = (f"medical-test?view={v}" for v in ("curves", "counts", "prevalence", "inference"))


def after(link, name, *gesture):
    return frame_at(link, gesture)["query"][name][0]


def test_malignant_is_the_positive_class():
    cancer, shown = datasets.load_breast_cancer(), numbers(f"{CANCER}&test=0&threshold=15&view=curves")
    ill, radius = cancer.target == 0, cancer.data[:, 0]
    assert [shown[name] for name in ("tn", "fp", "fn", "tp")] == [*metrics.confusion_matrix(ill, radius >= 15).flat]
    assert shown["auc"] == approx(metrics.roc_auc_score(ill, radius))
    file = download(state_at(f"{CANCER}&test=0&view=curves"), "curves")
    precision, recall, _ = metrics.precision_recall_curve(ill, radius)
    assert approx(np.array([precision[:-1], recall[:-1]])) == file[["precision", "recall"]].to_numpy()[::-1].T


@pytest.mark.parametrize("link", ["medical-test?", CANCER, f"{CANCER}&ill=benign", "medical-test?prevalence=0"])
def test_the_optimizer_reaches_the_fewest_errors(link):
    assert "fewest-errors" not in numbers(link)
    link += "&reveal=1"
    best = f"{link}&threshold={after(link, 'threshold', 'minimize')}"
    assert numbers(best)["design-errors"] == numbers(best)["fewest-errors"] < numbers(link)["design-errors"]
    assert "no θ makes fewer" in sentence(best)
    assert f"The best θ makes {numbers(link)['fewest-errors']} error" in sentence(link)


@pytest.mark.parametrize("link", ["medical-test?threshold=47.25", f"{CANCER}&ill=benign&threshold=13.0001"])
def test_the_staircase_passes_through_the_current_errors(link):
    state = state_at(f"{link}&reveal=1")
    for name in ("design", "test"):
        stairs = mark(state, name, column=1)
        order = slice(None, None, -1 if state.query["side"] == ["high"] else 1)
        height = np.interp(float(state.query["threshold"][0]), stairs["x"][order], stairs["y"][order])
        assert height == approx(100 * numbers(link)[f"{name}-error"], abs=0.05)


def test_a_threshold_beyond_everyone_has_no_precision():
    for view in ("threshold", "curves"):
        assert str(scene_of(state_at(f"medical-test?view={view}&threshold=999")).numbers()["precision"]) == "undefined"
    assert "undefined" in sentence(f"{CURVES}&threshold=999")
    assert "both ill and healthy" in sentence(f"{CURVES}&prevalence=0")


def test_the_points_on_the_curves_can_be_dragged():
    top = numbers(f"{CURVES}&threshold={after(CURVES, 'threshold', 'roc', 100, 100)}")
    assert (top["recall"], top["false-alarm-rate"]) == (1, 1)
    strict = numbers(f"{CURVES}&threshold={after(CURVES, 'threshold', 'pr', 50, 100)}")
    curve = download(state_at(CURVES), "curves")
    nearest = curve.loc[np.hypot(curve["recall"] - 0.5, curve["precision"] - 1).idxmin()]
    assert (strict["recall"], strict["precision"]) == (nearest["recall"], nearest["precision"])


def test_prevalence_moves_the_true_precision_but_not_the_true_roc_curve():
    rare, common = (state_at(f"{CURVES}&prevalence={p}") for p in (0.04, 0.5))
    assert all(np.array_equal(mark(rare, "truth", 1)[c], mark(common, "truth", 1)[c]) for c in "xy")
    assert np.all(mark(rare, "truth", 2)["y"] < mark(common, "truth", 2)["y"])


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ("tp=30", "is better than calling everyone healthy, which has an accuracy of 60.0%"),
        ("tp=0&fp=0", "no better than calling everyone healthy"),
        ("tp=0&fp=0", "precision is undefined"),
        ("tp=0&fn=0", "recall is undefined"),
        ("fn=100", "worse than calling everyone ill"),
        ("tp=0&fp=0&fn=0&tn=0", "All four counts are 0"),
    ],
)
def test_typed_counts(counts, words):
    assert words in sentence(f"{COUNTS}&{counts}")


def test_the_area_of_a_tile_is_its_share():
    areas = [(right - left) * (high - low) for left, right, low, high in tiles(Counts(3, 2, 1, 4)).values()]
    assert areas == approx([0.3, 0.2, 0.1, 0.4])


@pytest.mark.parametrize(("prevalence", "words"), [(0.001, "fewer"), (0.01, "as many"), (0.1, "more")])
def test_no_test_wins_exactly_when_precision_is_below_a_half(prevalence, words):
    link = f"{RARE}&prevalence={prevalence}"
    shown = numbers(link)
    assert f"would make {words} errors" in sentence(link)
    assert np.sign(shown["precision"] - 0.5) == np.sign(shown["accuracy"] - shown["lazy-accuracy"])
    x = mark(state_at(link), "false alarm")["x"].reshape(-1, 5)
    assert 100 * np.sum(x[:, 2] - x[:, 0]) == approx(shown["fp"])


def test_labels_can_be_flipped_in_each_panel():
    link = f"{INFERENCE}&labels=000000"
    assert after(link, "labels", "flip", 0.33, 1) == "001000"
    assert after(f"{INFERENCE}&labels=110000&rounded=1", "labels", "flip", 0, 2) == "111000"
    assert [after(link, "labels", "choose", x, 1) for x in (0, 1, 2)] == ["010000", "000000", "010000"]
    assert after(link, "labels", "jump", 2, 6) == "110001"
    assert after(link, "labels", "minimize") == "000111"


def test_a_flip_gains_what_the_sentence_says_whatever_the_other_labels():
    assert "Flipping F lowers the total by 3.4" in sentence(f"{INFERENCE}&reveal=1")
    totals = download(state_at(INFERENCE), "labelings")["total"].to_numpy()
    assert totals[::2] - totals[1::2] == approx(3.4)
    assert set(totals.reshape(8, 8).argmin(axis=1)) == {7}


@pytest.mark.parametrize(("link", "answer"), [("medical-test", "best-threshold"), (INFERENCE, "least-total")])
def test_the_answer_waits_until_it_is_asked_for(link, answer):
    assert answer not in numbers(link)
    assert len(scene_of(state_at(link)).columns) == 2
    assert after(link, "reveal", "minimize") == "1"


@pytest.mark.parametrize(
    ("loss", "note", "costs"),
    [
        ("absolute", "4 × f, and L(f, 1) = 2 × (1 − f).", ["1.2", "1.4"]),
        ("squared", "4 × f², and L(f, 1) = 2 × (1 − f)².", ["0.36", "0.98"]),
        ("step", "4 × [f ≥ ½], and L(f, 1) = 2 × [f ≤ ½].", ["0", "2"]),
        ("unequal", "4 × [f ≠ 0], and L(f, 1) = 2 × [f ≠ 1].", ["4", "2"]),
    ],
)
def test_the_note_gives_the_losses_at_a_score_of_three_tenths(loss, note, costs):
    sheet = scene_of(state_at(f"{INFERENCE}&loss={loss}")).panels[1]
    assert sheet.note.endswith(note)
    assert [cell.content for cell in sheet.rows[2][1:]] == costs


def test_by_hand_the_sentence_says_when_no_flip_helps():
    assert "Flip them" in sentence(INFERENCE)
    assert "No single flip" in sentence(f"{INFERENCE}&labels=000111")


def test_typed_scores_are_checked_and_may_tie():
    assert "from 0 to 1" in state_at(f"{INFERENCE}&scores=0,0,0,0,0,2").complaints["scores"]
    assert "Ties leave 4" in sentence(f"{INFERENCE}&scores=0,0,0.5,0.5,1,1&miss=1&alarm=1&labels=000011&reveal=1")


def test_what_the_challenges_say():
    assert numbers(f"{CANCER}&seed=0&reveal=1")["fewest-errors"] > 22
    assert numbers(RARE)["fn"] - numbers(f"{RARE}&sensitivity=1")["fn"] == 1
    excess = [numbers(f"{INFERENCE}&labels=011111&alarm=1&miss={miss}")["excess"] for miss in (5.5, 6, 19, 20)]
    assert [each == 0 for each in excess] == [False, True, True, False]

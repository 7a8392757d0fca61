import numpy as np
import pytest
from pytest import approx

from core.tables import TABLES
from tests.core.test_polynomial import exact_mse
from tests.stage import frame_at, mark, numbers, scene_of, sentence, state_at

AUTO = "regression?data=auto&x=horsepower&y=mpg&test=0&lam=0"


def test_auto_quadratic_matches_the_textbook():
    """ISL, Table 3.10."""
    shown = numbers(f"{AUTO}&degree=2")
    assert [round(shown[f"coefficient-{power}"], 4) for power in range(3)] == [56.9001, -0.4662, 0.0012]


def test_auto_training_mse():
    auto = TABLES["auto"]
    x, y = auto.numbers(["horsepower", "mpg"], auto.complete_rows(["horsepower"])).T
    shown = [numbers(f"{AUTO}&degree={d}")["train-mse"] for d in range(2, 6)]
    assert shown == approx([exact_mse(x, y, d) for d in range(2, 6)], rel=1e-12)
    assert [round(value, 3) for value in shown] == [18.985, 18.945, 18.876, 18.427]


@pytest.mark.parametrize(
    "data", ["sine", "step&n=20", "auto", "auto&x=weight", "auto&x=cylinders", "auto&n=20", "co2", "faithful", "drawn"]
)
def test_training_mse_never_rises_with_degree(data):
    errors = np.array([numbers(f"regression?data={data}&degree={d}")["train-mse"] for d in range(16)])
    assert np.all(np.diff(errors) <= 1e-9 * errors[0])


def test_a_chart_says_what_was_dropped_and_whose_data_it_is():
    note = scene_of(state_at(AUTO)).columns[0][0].note
    assert note == "N = 392 points. 5 incomplete rows dropped. Data: StatLib; Quinlan 1993."


def test_printed_coefficients_redraw_the_curve_or_say_that_they_cannot():
    notes = [scene_of(state_at(link)).columns[2][0].note for link in (AUTO, "regression?data=co2&degree=6")]
    assert notes[0].startswith("In the data's own units.")
    assert "cannot redraw" in notes[1]


def test_dragging_a_point_makes_an_outlier():
    dragged = frame_at("regression?data=line&degree=1&noise=0.1", gesture=("move", 0.9, -2.0, 0))
    assert (dragged["query"]["removed"], dragged["query"]["points"]) == (["0"], ["0.9,-2"])
    assert "outlier" in dragged["strip"]["text"]


def test_an_exam_question_can_be_typed():
    typed = "regression?data=drawn&points=1,1&points=2,3&points=30,4"
    assert numbers(f"{typed}&degree=1")["coefficient-1"] == approx(np.polyfit([1, 2, 30], [1, 3, 4], 1)[0])
    one_step = numbers("regression?view=by-hand&data=drawn&points=1,2&points=2,4&w=0&b=0&rate=0.1&step=1")
    assert one_step["your-mse"] == approx(((0.6 + 1 - 2) ** 2 + (0.6 + 2 - 4) ** 2) / 2)  # b = 0.6, w = 1


@pytest.mark.parametrize("xs", [(2001, 2002, 2003), (0.001, 0.002, 0.003), (100, 200, 300)])
def test_typed_points_fill_the_chart_and_can_be_descended(xs):
    link = "regression?view=by-hand&data=drawn&rate=0.3&step=60" + "".join(
        f"&points={x},{y}" for x, y in zip(xs, (100, 250, 310), strict=True)
    )
    assert scene_of(state_at(link)).columns[0][0].x.span < 2 * np.ptp(xs)
    assert numbers(link)["excess"] < 1e-6
    assert "best-mse" not in numbers(link)


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("data=drawn&points=", "at least two training points"),
        ("data=drawn&degree=9", "10 coefficients but only 6 different values"),
        ("data=drawn&degree=5", "passes through every training point"),
        ("data=sine&points=1e6,0&degree=8", "lost in rounding"),
        ("view=by-hand&rate=10&step=60", "stopped at step"),
        ("view=likelihood&data=drawn&degree=5&shift=0", "no minimum"),
    ],
)
def test_hard_cases_get_a_sentence(link, said):
    assert said in sentence(f"regression?{link}")


@pytest.mark.parametrize("data", ["line", "auto", "drawn"])
def test_the_squares_are_square_and_their_mean_area_is_the_mse(data):
    state = state_at(f"regression?view=by-hand&data={data}&n=40")
    outline, ratio = mark(state, "squared residuals"), scene_of(state).columns[0][0].ratio
    width, height = (np.ptp(outline[axis].reshape(-1, 6)[:, :5], axis=1) for axis in "xy")
    assert width == approx(height * ratio)
    assert np.mean(height**2) == approx(scene_of(state).numbers()["your-mse"].value)


def test_dragging_one_end_of_the_line_leaves_the_other_and_restarts_the_descent():
    link = "regression?view=by-hand&data=auto&step=3"
    before, after = frame_at(link), frame_at(link, gesture=("left", 0, 35.0))
    (_, right), (new_left, new_right) = (shown["columns"][0][0]["handles"] for shown in (before, after))
    assert (new_left["y"], new_right["y"]) == approx((35, right["y"]), abs=0.02)
    assert after["query"]["step"] == ["0"]


def test_the_terms_of_each_objective_add_up():
    likelihood, targets = numbers("regression?view=likelihood"), numbers("regression?view=two-targets&data=auto")
    assert likelihood["nll"] == approx(likelihood["misfit"] + likelihood["width"])
    assert targets["train-mse"] == approx(targets["mse-1"] + targets["mse-2"])


def test_the_bundled_tables_are_as_the_credits_say():
    sizes = {name: len(table.frame) for name, table in TABLES.items()}
    assert sizes == {
        "auto": 397, "co2": 2284, "penguins": 344, "iris": 150, "faithful": 272, "diabetes": 442, "breast-cancer": 569,
        "digits": 1797,
    }  # fmt: skip
    assert len(TABLES["co2"].complete_rows(["co2"])) == 2284 - 59
    assert TABLES["breast-cancer"].classes["diagnosis"] == ("benign", "malignant")
    assert (TABLES["breast-cancer"].frame["diagnosis"] == "malignant").sum() == 212

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages import LESSONS
from tests.stage import frame_at, numbers, state_at
from ui.chart import Axis
from ui.marks import line

CONTRACT = {
    "regression": ("data x y degree lam test", "train-mse test-mse"),
    "overfitting": ("data x y degree lam n test", "train-mse test-mse population-risk gap loocv"),
    "classification": ("data columns target model degree lam k test", "train-error test-error nll"),
    "clustering": ("data columns k standardize step", "objective best-objective"),
    "pca": ("data columns k standardize", "explained"),
    "density": ("data columns model k test", "log-likelihood train-nll test-nll"),
    "tfidf": ("data query tf idf", "top-score"),
    "missing-data": ("data x y mechanism rate method", "mean sd correlation"),
}


@pytest.mark.parametrize("path", CONTRACT)
def test_the_page_contract(path):
    settings, readouts = CONTRACT[path]
    assert set(settings.split()) <= set(state_at(path).query)
    assert set(readouts.split()) <= set(numbers(path))


@given(st.floats(0, 1000))
def test_a_value_between_stops_is_used_exactly(lam):
    assert float(state_at(f"regression?lam={lam!r}").query["lam"][0]) == lam


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
@given(data=st.data())
def test_any_link_resolves_to_a_clean_one(lesson, data):
    texts = st.text() | st.sampled_from(["-1", "0", "3", "2.5", "auto", "iris", "drawn", "1,2", "1,2,A", "²", "٣"])
    query = data.draw(st.dictionaries(st.sampled_from(sorted(lesson.parameters)), st.lists(texts, max_size=3)))
    assert not lesson.at(lesson.at(query).query).complaints


def test_choosing_other_data_resets_what_belonged_to_the_old():
    after = frame_at("regression?data=auto&x=weight&n=50&points=3000,20&removed=4&degree=7", data="co2")
    expected = {"x": ["date"], "n": ["2225"], "points": [""], "removed": [""], "degree": ["7"]}
    assert ({name: after["query"][name] for name in expected}, after["notices"]) == (expected, {})


def test_a_refused_value_keeps_the_previous_one():
    after = frame_at("regression?degree=7", degree="99")
    assert after["query"]["degree"] == ["7"]
    assert after["notices"] == {"degree": "degree=99 cannot be used: it must be from 0 to 15 here."}


def test_a_change_that_rules_out_a_chosen_value_says_so():
    assert list(frame_at("classification?model=knn&k=40", n="10")["notices"]) == ["k"]
    assert frame_at("classification", data="breast-cancer")["notices"] == {}  # the degree was only a default


def test_choosing_the_open_view_changes_nothing():
    assert frame_at("regression?degree=9", view="fit")["query"]["degree"] == ["9"]


def test_chosen_data_goes_along_to_a_view_that_can_show_it():
    assert frame_at("regression?data=auto&x=weight", view="by-hand")["query"]["x"] == ["weight"]
    assert frame_at("regression", view="by-hand")["query"]["data"] == ["line"]
    assert frame_at("classification?data=xor&n=80&noise=0.1", view="by-hand")["query"]["n"] == ["80"]
    fresh = frame_at("overfitting?data=auto", view="many-samples")
    assert (fresh["query"]["data"], fresh["notices"]) == (["sine"], {})


@pytest.mark.parametrize(
    "typed",
    [["1,2", "3.5,-4"], ["1 2\r", "", " 3.5\t−4 "], ["(1, 2),", "(3.5; -4)"], ["(1, 2), (3.5, -4)"]],
)
def test_points_as_people_type_them(typed):
    assert frame_at("regression?data=drawn", points=typed)["query"]["points"] == ["1,2", "3.5,-4"]


@pytest.mark.parametrize("bad", ["1,5 2,5", "1,5;2", "7", "x,y", "1,inf", "1e20,3"])
def test_a_bad_line_is_named_and_loses_nothing(bad):
    after = frame_at("regression?data=drawn&points=1,1&points=2,2", points=["1,2", bad])
    assert after["query"]["points"] == ["1,1", "2,2"]
    assert "“" in after["notices"]["points"]


def test_too_many_points_are_refused():
    full = "regression?data=drawn" + "&points=1,1" * 200
    assert "at most 200" in frame_at(full, gesture=("add", 2, 2))["notices"]["points"]


def test_points_can_be_added_moved_and_deleted():
    link = "regression?points=0,0&points=0.5,1"
    assert frame_at(link, gesture=("add", 1, 2))["query"]["points"] == ["0,0", "0.5,1", "1,2"]
    assert frame_at(link, gesture=("move", 1, 2, -1))["query"]["points"] == ["1,2", "0.5,1"]
    assert frame_at(link, gesture=("delete", 0, 0, -2))["query"]["points"] == ["0,0"]
    assert frame_at(link, gesture=("delete", 0, 0, 3))["query"]["removed"] == ["3"]


def test_names_stay_text_in_charts():
    assert Axis("<b>x</b>", 0, 1).layout()["title"]["text"] == "&lt;b&gt;x&lt;/b&gt;"
    assert line([0], [0], "#000000", "<a>")["name"] == "&lt;a&gt;"

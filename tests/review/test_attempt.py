import pytest

from pages import COURSE
from pages.review import REVIEWS
from ui.review.attempt import Attempt
from ui.review.question import read_answer
from ui.settings import BadValueError
from ui.text import preset

SUPERVISED = REVIEWS["Supervised learning"]

# Links of the first release hold answers to these questions, at seed 1.
FIRST_ANSWERS = {
    "review-supervised": "mse=2&slope=0.5&held-out=6.25&best-degree=1"
    "&error-rate=0.8&hinge-loss=2&four-counts=0.67&rare-illness=0.16",
    "review-theory": "penalty=1.75&ridge-weight=0.2&lasso-zeros=0&formula-mistakes=1"
    "&norm-budget=1&coin-nll=0.74&model-uncertainty=0&all-worlds=192&twin-world=3",
    "review-unsupervised": "kmeans-objective=25&kmeans-update=-2.67&explained=0.94&rebuilding=2.67"
    "&likeliest-width=3.54&log-likelihood=-8.26&histogram=0.2",
    "review-text": "idf=0&tfidf-weight=0.25&word-cosine=0.87&ppmi=0.8"
    "&next-merge=1&tokens-left=40&mean-filled=2.16&regression-filled=-2",
    "review-networks": "forward-pass=7&parameters=67&hidden-pixels=5.67&hidden-word=2.3"
    "&late-reward=1.25&two-prizes=0&q-update=4.5",
}


def test_a_saved_link_keeps_its_questions_and_its_score():
    for review in REVIEWS.values():
        answers = FIRST_ANSWERS[review.path]
        attempt = Attempt.at(review, preset(f"seed=1&ask={','.join(preset(answers))}&{answers}"))
        assert list(attempt.answers) == list(preset(answers))
        assert attempt.missed == attempt.complaints == []


@pytest.mark.parametrize("part", COURSE)
def test_six_questions_cover_every_lesson_in_a_mixed_order(part):
    review = REVIEWS[part]
    mixes = [review.mix(seed) for seed in range(100)]
    for names in mixes:
        assert len(set(names)) == 6
        assert {review.by_name[name][0] for name in names} == set(COURSE[part])
    assert {names[0] for names in mixes} == set(review.by_name)


@pytest.mark.parametrize("text", ["", "abc", "nan", "inf", "1/0", "1.2.3", "1 2", "²", "900/2,880", "9" * 400])
def test_an_unreadable_answer_gets_a_sentence_and_does_not_count(text):
    with pytest.raises(BadValueError, match=r"Type|Write"):
        read_answer(text)
    attempt = Attempt.at(SUPERVISED, preset("seed=1&ask=mse"))
    assert attempt.give("mse", text)
    assert attempt.answers == {}


def test_the_first_answer_stands():
    attempt = Attempt.at(SUPERVISED, preset("seed=1&ask=mse&mse=6"))
    attempt.give("mse", "2")
    assert (attempt.missed, attempt.query) == (["mse"], {"seed": "1", "ask": "mse", "mse": "6"})


def test_a_bad_link_names_what_it_could_not_use_and_keeps_the_rest():
    attempt = Attempt.at(SUPERVISED, preset("seed=1&ask=mse,gone,best-degree&mse=2&best-degree=9"))
    assert (list(attempt.questions), attempt.answers) == (["mse", "best-degree"], {"mse": "2"})
    assert [text.split()[0] for text in attempt.complaints] == ["ask=gone", "best-degree=9"]
    other = Attempt.at(SUPERVISED, preset("seed=-1&ask=mse&mse=2"))
    assert (other.answers, other.complaints[0].split()[0]) == ({}, "seed=-1")

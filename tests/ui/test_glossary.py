import re

import pytest

from pages import LESSONS
from tests.stage import BY_PATH, frame_at, state_at, uploaded
from ui.frames import build
from ui.framing import Framing
from ui.glossary import ENTRIES, plain, search
from ui.glossary_page import described
from ui.guide import Strip
from ui.terms import first_uses, strip_terms, with_links
from ui.text import read_markdown

SYLLABUS = """learning, optimization, hypothesis space, loss, regularizer, intercept, infimum, minimizer, ridge, lasso,
logistic regression, separable, sample, data set, attribute space, parameter, true function, performance, task,
experience, feature, label, labeled data, unlabeled data, supervised, unsupervised, reinforcement learning,
classification, 0-1 loss, misclassification rate, empirical risk, empirical risk minimization, score, decision, argmin,
design parameter, TP, FP, FN, TN, accuracy, error ratio, precision, recall, inference problem, regression, MSE,
affine model, polynomial model, interaction, target, likelihood, NLL, MLE, Gaussian noise, model uncertainty,
data uncertainty, neural network, generalization, population risk, test risk, generalization gap, U-curve,
degrees of freedom, regularization, separation problem, bounded separability, no free lunch, clustering, partition,
centroid, input space, dimensionality reduction, code, decoder, subspace, manifold, density estimation, iid,
self-supervision, proxy task, representation, downstream, agent, environment, state, action, policy, reward, critic,
teacher, bag of words, term-frequency matrix, power law, TF, DF, IDF, TF-IDF, embedding, sparse, dense vector,
unknown word, UNK, token, byte-pair encoding, vocabulary, missing data, MCAR, MAR, NMAR, MNAR, geometric median,
k-means, PCA, margin, logistic loss, hinge loss"""
NAMES = [name for entry in ENTRIES.values() for name in entry.names]


def marked(text, path="classification"):
    return [text[start:end] for start, end, _ in first_uses(text, path)]


def test_every_term_of_the_syllabus_has_one_entry():
    assert not set(map(plain, SYLLABUS.split(","))) - set(map(plain, NAMES))
    assert len(NAMES) == len(set(NAMES))


def test_ids_in_saved_links_still_name_their_terms():
    saved = {"0-1-loss": "0-1 loss", "negative-log-likelihood": "NLL", "nmar": "MNAR", "k-means": "k-means"}
    assert all(name in ENTRIES[key].names for key, name in saved.items())


@pytest.mark.parametrize("path", BY_PATH)
def test_every_picture_opens_with_no_notice(path):
    links = {entry.picture for entry in ENTRIES.values() if entry.picture.startswith(f"{path}?")}
    assert links
    for link in links:
        shown = frame_at(link)
        assert shown["notices"] == {}, link
        assert set(re.findall(r"[?&](\w+)=", link)) <= set(shown["query"]), link


def test_every_entry_is_typeset_and_names_real_lessons():
    for key, entry in ENTRIES.items():
        assert re.fullmatch(r"[a-z0-9-]+", key)
        assert {entry.picture.partition("?")[0], *(entry.only_in or [])} <= set(BY_PATH), key
        assert entry.definition.count("$") % 2 == entry.remark.count("$") % 2 == 0, key
        assert "\\" not in described(entry), key


@pytest.mark.parametrize(
    ("text", "path", "terms"),
    [
        ("Empirical risk minimization lowers the loss, or losses.", "pca", ["Empirical risk minimization", "loss"]),
        ("A lossless mar, a train_loss, a Marker and TF-IDF.", "pca", ["TF-IDF"]),
        ("You label it, and mean it. Then the label is kept.", "classification", ["label"]),
        ("Recall the state of the code.", "clustering", []),
        ("They state that policies return.", "reinforcement-learning", ["policies"]),
        ("“loss” is a token.", "tfidf", ["token"]),
        ("MSE, NLL, PCA, IDF. MLE and IDF.", "pca", ["MSE", "NLL", "PCA", "MLE", "IDF"]),
    ],
)
def test_terms_are_whole_longest_first_few_and_in_their_own_sense(text, path, terms):
    assert marked(text, path) == terms


def test_the_math_is_linked_outside_formulas_code_and_headings():
    kept = "#### MSE\n\n$\\text{MSE}$ `MSE` [MSE](x)\n$$\nMSE\n$$\n"
    linked = with_links(f"{kept}The **mean squared\nerror**, MSE.", "pca", "/g")
    assert linked == f"{kept}The **[mean squared\nerror](/g?term=mean-squared-error)**, MSE."
    for lesson in LESSONS:
        for view in lesson.views:
            text = read_markdown(lesson.path, f"{view.name}.md")
            formulas = [re.findall(r"(?s)\$+.*?\$+", each) for each in (text, with_links(text, lesson.path, "/g"))]
            assert formulas[0] == formulas[1]


def test_a_column_named_like_a_term_is_not_marked():
    own = uploaded({"loss": range(30), "y": [i * i % 7 for i in range(30)]})
    state = state_at("regression?data=upload&x=loss&y=y", own)
    terms = strip_terms(BY_PATH["regression"], state, Strip("At this loss the MSE is low."))
    assert [mark.entry for mark in terms["text"]] == ["mean-squared-error"]


def test_an_open_question_gets_brief_definitions_and_a_presenter_none():
    step = BY_PATH["clustering"].text.tour[0].id
    assert frame_at(f"clustering?guide={step}")["terms"]["brief"]
    assert not frame_at(f"clustering?guide={step}.1")["terms"]["brief"]
    assert "mean" not in described(ENTRIES["centroid"], brief=True)
    assert "mean" in described(ENTRIES["centroid"])
    assert build(BY_PATH["regression"], state_at("regression"), Framing(present=True))["terms"] is None


def test_search_puts_the_term_itself_first_and_else_keeps_the_order():
    assert search("Loss")[0] == "loss"
    assert search("rolled sheet") == ["manifold"]
    assert [plain(ENTRIES[key].term) for key in search("")] == sorted(plain(e.term) for e in ENTRIES.values())

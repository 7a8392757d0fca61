"""Four real models on nine problems: the winner changes, and a chosen cell shows why."""

from dataclasses import replace

import numpy as np
import pandas as pd

from core import tournament
from core.classifiers import SVM_SOLVER, decide, error_rate, logistic_solver
from core.tournament import FOLDS, deal_folds, standard_error, standings, trained
from pages.no_free_lunch.entrants import (
    DEPTH,
    INPUTS,
    LAM,
    MODELS,
    PROBLEM,
    SOURCE,
    about,
    contest_data,
    fold_errors,
    problems,
)
from pages.no_free_lunch.results import folds_chart, reason, results_sheet
from pages.shared.class_column import TARGET
from pages.shared.columns import COLUMNS, is_flat
from pages.shared.downloads import results_file
from pages.shared.regions import regions_chart
from ui.cache import prepare
from ui.chart import Chart
from ui.choices import Choice
from ui.lesson import View
from ui.palette import TEST, TRAIN, VALIDATION
from ui.readouts import Readout, percent
from ui.scene import Gesture, Scene
from ui.script import Script, call, script
from ui.settings import Changes, Values
from ui.sliders import Count

MODEL = Choice("model", "Model", "knn", {key: model.label for key, model in MODELS.items()}, kind="buttons")
FOLD = Count("fold", "Fold", 1, range(1, FOLDS + 1), pace=700)
MEAN = r"\frac{1}{10} \sum_k \text{error on fold } k"


@prepare(SOURCE, TARGET, COLUMNS, PROBLEM, MODEL, FOLD)
def fold_picture(s: Values) -> tuple[Chart, float]:
    """The very fit that was scored on the chosen fold, and its training error."""
    source, model = about(s, s[PROBLEM]), MODELS[s[MODEL]]
    whole = contest_data(source)
    held = deal_folds(whole.train.y) == s[FOLD] - 1
    train, test = whole.train[~held], whole.train[held]
    data = replace(whole, train=train, test=test, drawn_train=train, drawn_test=test)
    probabilities = trained(model.fit, train.x, train.y, len(data.names))
    chart = regions_chart(source, data, probabilities, test.x[decide(probabilities(test.x)) != test.y])
    title = f"{model.label} on “{problems(s)[s[PROBLEM]].label}”, without fold {s[FOLD]}"
    note = f"{'' if is_flat(source) else 'One slice; the model uses every input. '}{data.note}"
    chart = replace(chart, title=title, note=note, editable=None, width=2.3)
    return chart, error_rate(decide(probabilities(train.x)), train.y)


def choose_cell(s: Values, gesture: Gesture) -> Changes:
    rows, columns = list(problems(s)), list(MODELS)
    if not 0 <= gesture.y < len(rows):
        return {}
    row: Changes = {PROBLEM: rows[int(gesture.y)]}
    return {**row, MODEL: columns[int(gesture.x) - 1]} if 1 <= gesture.x < 1 + len(columns) else row


def scene(s: Values) -> Scene:
    errors, chosen = fold_errors(about(s, s[PROBLEM])), list(MODELS).index(s[MODEL])
    table = standings(errors)
    picture, training_error = fold_picture(s)
    mean = errors[chosen].mean()
    noise = Readout("noise", "chance can explain a gap of", table.noise[chosen], style=percent)
    return Scene(
        [[results_sheet(s, chosen)], [picture], [folds_chart(errors, chosen, s[FOLD] - 1)]],
        reason(s, errors, chosen, training_error),
        [
            Readout("cv-error", MODELS[s[MODEL]].label, mean, VALIDATION, MEAN, percent),
            "−",
            Readout("lowest", "", errors[table.leader].mean(), None, r"\text{lowest of the four}", percent),
            "=",
            Readout("gap", "", table.gaps[chosen], None, r"\text{gap}", percent),
        ],
        [
            Readout("train-error", "training", training_error, TRAIN, style=percent),
            Readout("fold-error", f"fold {s[FOLD]}", errors[chosen, s[FOLD] - 1], TEST, style=percent),
            *([] if chosen == table.leader else [noise]),
        ],
    )


def code(s: Values) -> Script:
    rows = contest_data(about(s, s[PROBLEM])).train
    solver = logistic_solver(len(rows) * (FOLDS - 1) // FOLDS, rows.x.shape[1], len(np.unique(rows.y)))
    imports = """
        from sklearn.linear_model import LogisticRegression
        from sklearn.multiclass import OneVsRestClassifier
        from sklearn.neighbors import KNeighborsClassifier
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        from sklearn.svm import SVC
        from sklearn.tree import DecisionTreeClassifier
    """
    body = f"""
    fold = np.argsort(np.argsort(y, kind="stable")) % {FOLDS}  # each class is dealt out in turn
    errors = {{}}
    for k in range({FOLDS}):
        held = fold == k
        C = 1 / (2 * np.sum(~held) * {LAM})
        models = {{
            "logistic": {call("LogisticRegression", "C=C", solver)},
            "knn": KNeighborsClassifier(1),
            "tree": DecisionTreeClassifier(max_depth={DEPTH}, random_state=0),
            "svm": OneVsRestClassifier({call("SVC", "C=C, gamma=1 / x.shape[1]", SVM_SOLVER)}),
        }}
        for name, model in models.items():
            fitted = make_pipeline(StandardScaler(), model).fit(x[~held], y[~held])
            errors.setdefault(name, []).append(1 - fitted.score(x[held], y[held]))

    for name, each in errors.items():
        print(f"{{problem}}-{{name}}", np.mean(each))
    print("gap", np.mean(errors[chosen]) - min(map(np.mean, errors.values())))
    """
    return script(imports, body, problem=s[PROBLEM], chosen=s[MODEL], x=rows.x, y=rows.y)


def data_file(s: Values) -> pd.DataFrame:
    source = about(s, s[PROBLEM])
    rows = contest_data(source).train
    classes = np.array(contest_data(source).names, object)[rows.y]
    columns = {**dict(zip(source[COLUMNS], rows.x.T, strict=True)), source[TARGET]: classes}
    return results_file(source, rows.rows, columns, {"fold": deal_folds(rows.y) + 1})


def errors_file(s: Values) -> pd.DataFrame:
    keys = pd.MultiIndex.from_product([problems(s), MODELS, range(1, FOLDS + 1)], names=["problem", "model", "fold"])
    return pd.DataFrame({"error": np.ravel([fold_errors(about(s, key)) for key in problems(s)])}, keys).reset_index()


VIEW = View(
    "tournament",
    "Tournament",
    [SOURCE, TARGET, INPUTS, MODEL, FOLD, PROBLEM],
    scene,
    code,
    [tournament.cross_validate, deal_folds, trained, standard_error, standings],
    {"cell": choose_cell},
    downloads={"data": data_file, "errors": errors_file},
)

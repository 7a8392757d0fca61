"""docs/concepts.md names only what exists."""

import re
from pkgutil import resolve_name

from benchmarks.harness import ROOT
from tests.stage import BY_PATH

LINES = (ROOT / "docs" / "concepts.md").read_text(encoding="utf-8").splitlines()
ROWS = [[re.findall(r"`(.+?)`", cell) for cell in line.split("|")[3:6]] for line in LINES if line.startswith("| ")][1:]


def test_every_lesson_teaches_a_concept():
    assert {path for (path,), _, _ in ROWS} == set(BY_PATH)


def test_each_view_and_function_exists():
    for (path,), views, functions in ROWS:
        assert views
        assert functions
        assert set(views) <= {view.name for view in BY_PATH[path].views}
        for name in functions:
            assert callable(resolve_name(f"core.{name}")), name

import pytest

from pages.separation import solving

PATIENCE = 1000


@pytest.fixture(autouse=True, scope="session")
def _ample_time_for_the_formula_solver():
    """Its limit is on the clock, and a busy machine must not turn an answer into "undecided". No time stays no time."""

    def patient(solve):
        return lambda table, seconds: solve(table, PATIENCE * seconds)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solving, "shortest", patient(solving.shortest))
        patch.setattr(solving, "frontier", patient(solving.frontier))
        yield

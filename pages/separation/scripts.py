"""The parts of the standalone scripts of the views on formulas."""

from textwrap import dedent

from core.shortest_formula import Found
from pages.separation.table import TABLE, variables
from ui.script import Script, script
from ui.settings import Values

TERMS = """
    y = np.array(list(table))  # the labels in counting order; "-" is none
    x = np.array(list(np.ndindex(*[2] * variables)))
    terms = np.array(list(np.ndindex(*[3] * variables)))  # 0: negated, 1: plain, 2: left out
    covers = ((terms == 2) | (terms == x[:, None])).all(axis=2)
    lengths = (terms != 2).sum(axis=1)
"""
CHECK = """
    used = [int(term.replace("-", "2"), 3) for term in formula]
    print("{0}length", lengths[used].sum())
    print("{0}mistakes", np.sum(y == np.where(covers[:, used].any(axis=1), "0", "1")))
"""
SEPARATE = """
    # Each term is used or not. Every 1 must be covered, and no 0.
    labels = [LinearConstraint(covers[y == "1"], lb=1), LinearConstraint(covers[y == "0"], ub=0)]
    z = milp(lengths, constraints=labels, integrality=1, bounds=(0, 1), options={"mip_rel_gap": 0}).x
    shortest = lengths @ z.round()
"""


def solving(best: Found, *, reveal: bool) -> str:
    if not best.proven:
        return f"{SEPARATE}    # The page ran out of time. This solver has no limit, so print(shortest) settles it."
    return f'{SEPARATE}    print("within-budget", int(shortest <= m))' + '\n    print("shortest", shortest)' * reveal


def formula_script(s: Values, *parts: str, **values: object) -> Script:
    body = "\n\n".join(dedent(part).strip() for part in (TERMS, *parts))
    imports = "from scipy.optimize import LinearConstraint, milp" * ("milp" in body)
    return script(imports, body, variables=variables(s), table=s[TABLE], **values)

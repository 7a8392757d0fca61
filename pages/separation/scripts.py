"""The integer program of the views on formulas, as a standalone script."""

from textwrap import dedent

from pages.separation.table import TABLE, variables
from ui.script import Script, script
from ui.settings import Values

IMPORTS = "from scipy.optimize import LinearConstraint, milp"
PROGRAM = '''
    y = np.array(list(table))  # the labels in counting order; "-" is none
    x = np.array(list(np.ndindex(*[2] * variables)))
    terms = np.array(list(np.ndindex(*[3] * variables)))  # 0: negated, 1: plain, 2: left out
    covers = ((terms == 2) | (terms == x[:, None])).all(axis=2)
    lengths = (terms != 2).sum(axis=1)

    def least(per_literal, per_mistake):
        """The unknowns are 0 or 1: is this term used? Is this sample wrong?"""
        wrong = np.eye(len(y))
        ones = LinearConstraint(np.hstack([covers, wrong])[y == "1"], lb=1)
        zeros = LinearConstraint(np.hstack([covers, -len(y) * wrong])[y == "0"], ub=0)
        cost = np.append(per_literal * lengths, [per_mistake] * len(y))
        best = milp(cost, constraints=[ones, zeros], integrality=1, bounds=(0, 1), options={"mip_rel_gap": 0})
        return cost @ best.x.round()
'''
CHECK = """
    used = [int(term.replace("-", "2"), 3) for term in formula]
    print("{0}length", lengths[used].sum())
    print("{0}mistakes", np.sum(y == np.where(covers[:, used].any(axis=1), "0", "1")))
"""
SHORTEST = """
    shortest = least(1, 100)  # a mistake costs more than any formula needs
    print("shortest", shortest)
    print("within-budget", int(shortest <= m))
"""
UNDECIDED = "# The page ran out of time. With no limit, least(1, 100) is the length of a shortest separator."


def formula_script(s: Values, *parts: str, **values: object) -> Script:
    body = "\n\n".join(dedent(part).strip() for part in (PROGRAM, *parts))
    return script(IMPORTS, body, variables=variables(s), table=s[TABLE], **values)

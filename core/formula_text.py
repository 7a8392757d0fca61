"""Formulas as they are written and typed, in the variables a to e."""

import re

from core.formulas import Formula

NAMES = "abcde"
SPELLINGS = {r"\bor\b|[|+]": "∨", r"\bnot\b|[!~−-]": "¬", r"\band\b|[&*·∧]": " "}
LITERAL = r"(¬?)([a-z])('?)"


class UnreadableError(ValueError):
    """Its message says what is wrong with the text, and what to write instead."""


def write_term(term: str) -> str:
    """
    >>> write_term("1-0"), write_term("---")
    ('a ∧ ¬c', '1')
    """
    signed = zip(NAMES, term, strict=False)
    return " ∧ ".join("¬" * (sign == "0") + name for name, sign in signed if sign != "-") or "1"


def write_formula(formula: Formula) -> str:
    """
    >>> write_formula(("1-0", "-1-"))
    '(a ∧ ¬c) ∨ b'
    """
    terms = map(write_term, formula)
    return " ∨ ".join(f"({term})" if "∧" in term and len(formula) > 1 else term for term in terms)


def read_term(text: str, variables: int) -> str:
    names, signs = NAMES[:variables], {}
    if text != "1" and not re.fullmatch(f"({LITERAL})+", text):
        raise UnreadableError("write terms joined by “or”, such as: a and not b or not a and b")
    for before, name, after in re.findall(LITERAL, text):
        if name not in names:
            raise UnreadableError(f"it has “{name}”, and the variables are {', '.join(names)}")
        if name in signs:
            raise UnreadableError(f"a term has “{name}” twice; keep one")
        signs[name] = "1" if bool(before) == bool(after) else "0"
    return "".join(signs.get(name, "-") for name in names)


def read_formula(text: str, variables: int) -> Formula:
    """Brackets may enclose a term. An "or" with nothing after it yet is ignored.

    >>> read_formula("(a & !c) or b'c +", 3)
    ('1-0', '-01')
    """
    text = text.lower()
    for spelling, symbol in SPELLINGS.items():
        text = re.sub(spelling, symbol, text)
    parts = [re.sub(r"^\((.*)\)$", r"\1", part) for part in "".join(text.split()).split("∨")]
    return tuple(read_term(part, variables) for part in parts if part not in {"", "0"})

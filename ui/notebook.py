"""The script of "The code" as a Jupyter notebook."""

import ast
import json
from itertools import pairwise
from typing import Any

from ui.script import DATA_FILE, Script

ABOUT = "From Argmin Lab. Run every cell, and it prints the numbers that were on the stage when it was saved."
NEEDS = f"Its data is too long to write out. Save `{DATA_FILE}` from the same picture, and keep it beside this file."
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def paragraphs(source: str) -> list[str]:
    r"""Source, cut at the blank lines that are not inside a statement.

    >>> paragraphs("def f():\n    a = 1\n\n    return a\n\n# Use it\nb = f()\nprint(b)")
    ['def f():\n    a = 1\n\n    return a', '# Use it\nb = f()\nprint(b)']
    """
    lines = source.split("\n")
    inside = {i for each in ast.parse(source).body for i in range(each.lineno, each.end_lineno or 0)}
    cuts = [i for i, line in enumerate(lines) if not line.strip() and i not in inside]
    pieces = ("\n".join(lines[start:end]).strip() for start, end in pairwise([0, *cuts, len(lines)]))
    return list(filter(None, pieces))


def words(*texts: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "source": "\n\n".join(texts)}


def code(source: str) -> dict[str, Any]:
    return {"cell_type": "code", "source": source, "execution_count": None, "outputs": []}


def notebook(title: str, script: Script) -> bytes:
    """Only the lesson's own `title` goes into Markdown. Whatever a visitor wrote stays in the code's quotes."""
    cells = [
        words(f"# {title}", ABOUT, *[NEEDS] * bool(script.arrays)),
        code(script.imports),
        *([words("## Settings and data"), code(script.given)] if script.given else []),
        words("## The computation"),
        *map(code, paragraphs(script.body)),
    ]
    numbered = [{"id": f"cell-{i}", "metadata": {}, **cell} for i, cell in enumerate(cells, 1)]
    whole = {"cells": numbered, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False).encode()

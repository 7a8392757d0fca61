"""Assemble the standalone script of "The code"."""

from collections.abc import Mapping
from textwrap import dedent
from typing import Any

import numpy as np

DATA_FILE = "argmin-data.npz"
SCRIPT_FILE = "script.py"
NOTEBOOK_FILE = "notebook.ipynb"
MOST_WRITTEN = 20_000  # numbers


def literal(value: object) -> str:
    """Python source for a value. `repr` keeps any text inside its quotes."""
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()!r})"
    return repr(value.item() if isinstance(value, np.generic) else value)


class Script(str):
    """A program's source, its three parts, and the arrays that it loads from DATA_FILE."""

    imports: str
    given: str
    body: str
    arrays: Mapping[str, Any]


def script(imports: str, body: str, **values: object) -> Script:
    """Imports, then the settings and data, then the computation. Data too long to write out goes in a file."""
    arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray) and value.size > 100}
    if sum(array.size for array in arrays.values()) <= MOST_WRITTEN:
        arrays = {}
    head = "\n".join(["import numpy as np", *sorted(filter(None, map(str.strip, imports.splitlines())))])
    loaded = {name: f'np.load("{DATA_FILE}")["{name}"]' for name in arrays}
    given = "\n".join(f"{name} = {loaded.get(name) or literal(value)}" for name, value in values.items())
    body = dedent(body).strip()
    source = Script(f"{head}\n\n{given}\n\n{body}\n")
    source.imports, source.given, source.body, source.arrays = head, given, body, arrays
    return source


def call(name: str, first: str, options: Mapping[str, object]) -> str:
    """Source for a call with keyword options."""
    return f"{name}({first}, {', '.join(f'{key}={value!r}' for key, value in options.items())})"

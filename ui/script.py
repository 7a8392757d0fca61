"""Assemble the standalone script of "The code"."""

from collections.abc import Mapping
from textwrap import dedent

import numpy as np


def literal(value: object) -> str:
    """Python source for a value. `repr` keeps any text inside its quotes."""
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()!r})"
    return repr(value.item() if isinstance(value, np.generic) else value)


def script(imports: str, body: str, **values: object) -> str:
    """Imports, then the settings and data as literals, then the computation."""
    head = "\n".join(["import numpy as np", *sorted(filter(None, map(str.strip, imports.splitlines())))])
    given = "\n".join(f"{name} = {literal(value)}" for name, value in values.items())
    return f"{head}\n\n{given}\n\n{dedent(body).strip()}\n"


def call(name: str, first: str, options: Mapping[str, object]) -> str:
    """Source for a call with keyword options."""
    return f"{name}({first}, {', '.join(f'{key}={value!r}' for key, value in options.items())})"

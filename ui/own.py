"""A visitor's own data, as it stands at one moment."""

import secrets
from dataclasses import dataclass, field
from typing import Literal

from core.arrays import Floats
from core.corpora import Corpus
from core.table import Table
from ui.store import MEGABYTE, Shelf, Store

UPLOAD = "upload"  # the value of `data` that stands for it
PRIVATE = Store(512 * MEGABYTE)  # with a shelf for each visitor
Medium = Literal["table", "text", "photo"]


@dataclass(frozen=True, eq=False)
class Own:
    """Other data makes another `Own`, so nothing computed from the old is ever served for the new."""

    table: Table | None = None
    text: Corpus | None = None
    photo: Floats | None = None
    table_is_newer: bool = False  # than the text
    store: Shelf = field(default_factory=lambda: Shelf(PRIVATE), init=False)
    version: str = field(default_factory=lambda: secrets.token_hex(4), init=False)

    def has(self, medium: Medium) -> bool:
        """A table may have a column of texts."""
        return getattr(self, medium) is not None or (medium == "text" and self.table is not None)


NOTHING = Own()

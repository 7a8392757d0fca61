"""Costly work is done once: for all visitors, or on a visitor's own data for that visitor alone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from ui.settings import Setting, Values
from ui.store import MEGABYTE, Shelf, Store

PREPARED = Store(192 * MEGABYTE)
SEEDED = Store(64 * MEGABYTE)  # apart, or a class's new samples would push out what everyone needs


def store_for(s: Values) -> Store | Shelf:
    if s.uploaded:
        return s.own.store
    return SEEDED if s.by_name.get("seed") else PREPARED


def prepare[R](*settings: Setting[Any]) -> Callable[[Callable[[Values], R]], Callable[[Values], R]]:
    """Cache costly work that many frames share, by the settings named here.

    The function sees only those settings, so it cannot depend on one that the key lacks.
    Its result must pickle, and no caller may change it.
    """

    def decorate(work: Callable[[Values], R]) -> Callable[[Values], R]:
        @wraps(work)
        def fetch(s: Values) -> R:
            seen = s.only(settings)
            return store_for(seen).get((work, *seen.by_name.items()), lambda: work(seen))

        return fetch

    return decorate

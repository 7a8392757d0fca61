"""A cache that is bounded in bytes."""

import pickle
import threading
from collections.abc import Callable, Hashable
from typing import Any, cast

from cachetools import LRUCache, cached

MEGABYTE = 2**20
ENTRY_BYTES = 2048  # an allowance for the key and the bookkeeping


def size_of(result: object) -> int:
    """Bytes held, measured without copying any array."""
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(result, protocol=5, buffer_callback=arrays.append)
    return ENTRY_BYTES + len(rest) + sum(memoryview(array).nbytes for array in arrays)


class Store:
    """Drops what was used longest ago. Visitors who ask for the same thing at once compute it once."""

    def __init__(self, limit: int) -> None:
        self.entries: LRUCache[Any, Any] = LRUCache(limit, getsizeof=size_of)
        self._turn = threading.Condition()
        remember = cached(self.entries, key=lambda key, _compute: key, condition=self._turn)
        self._fetch = remember(lambda _key, compute: compute())

    def get[R](self, key: Hashable, compute: Callable[[], R]) -> R:
        return cast("R", self._fetch(key, compute))

    def discard(self, unwanted: Callable[[Any], bool]) -> None:
        with self._turn:
            for key in list(filter(unwanted, self.entries)):
                del self.entries[key]


class Shelf:
    """A part of a store that only its holder can reach, and that can be emptied for good."""

    def __init__(self, store: Store) -> None:
        self._store, self._open = store, True

    def get[R](self, key: Hashable, compute: Callable[[], R]) -> R:
        result = self._store.get((self, key), compute)
        if not self._open:  # it was closed while this was being computed
            self.close()
        return result

    def close(self) -> None:
        self._open = False
        self._store.discard(lambda key: key[0] is self)

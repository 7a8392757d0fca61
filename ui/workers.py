"""Who computes frames: those that someone is waiting for come before those for later.

Python's threads share one core, and the more of them run, the more of it goes into taking turns. So awaited
frames start one at a time. One that outlasts its head start goes on beside the next, so that a quick frame
never waits for a slow one to end. Fairness is a limit on each visitor.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from weakref import WeakValueDictionary

import psutil
from cachetools import TTLCache
from cachetools.func import ttl_cache
from threadpoolctl import ThreadpoolController

Job = Callable[[], bytes]
MOST_THREADS = 256  # each is made when it is first needed
MOST_EACH = 2  # frames being computed for one visitor: one that they gave up on, and the one that they want
HEAD_START = 0.02  # seconds; most frames take less
MOST_WAITING = 8  # look-ahead requests; any more are dropped
PATIENCE = 0.25  # seconds that a look-ahead waits for a quiet moment
LATELY = 2.0  # seconds for which a visitor who asked for a frame counts as active
BUSY = 50  # percent of one core, which is all that Python's threads get between them
PROCESS = psutil.Process()

libraries = cache(ThreadpoolController)  # finding them is slow


def one_thread_each() -> None:
    """Our matrices are small: BLAS and OpenMP threads would only get in each other's way."""
    libraries().limit(limits=1)


@ttl_cache(ttl=0.25)
def is_busy() -> bool:
    """Since it was last measured."""
    return PROCESS.cpu_percent() > BUSY


class Workers:
    def __init__(self) -> None:
        self._now = ThreadPoolExecutor(MOST_THREADS, "frame", initializer=one_thread_each)
        self._later = ThreadPoolExecutor(1, "look-ahead", initializer=one_thread_each)
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self.active: TTLCache[str, None] = TTLCache(math.inf, LATELY)
        self._starting = asyncio.Lock()
        self._awaited = 0
        self._waiting = 0
        self._quiet = asyncio.Event()
        self._quiet.set()

    def turn_of(self, visitor: str) -> asyncio.Semaphore:
        """To be held while a frame is computed for this visitor."""
        self.active[visitor] = None
        return self._turns.setdefault(visitor, asyncio.Semaphore(MOST_EACH))

    def is_needed_by_others(self, visitor: str) -> bool:
        """Someone who has the server to themselves may keep it as busy as they like."""
        return any(other != visitor for other in self.active) and is_busy()

    async def now(self, job: Job) -> bytes:
        self._awaited += 1
        self._quiet.clear()
        try:
            async with self._starting:
                result = asyncio.wrap_future(self._now.submit(job))
                await asyncio.wait([result], timeout=HEAD_START)
            return await result
        finally:
            self._awaited -= 1
            if not self._awaited:
                self._quiet.set()

    async def later(self, jobs: Iterable[Job], is_stale: Callable[[], Awaitable[bool]]) -> list[bytes]:
        """The results of as many of the first jobs as there was room for, perhaps none."""
        done: list[bytes] = []
        if self._waiting >= MOST_WAITING:
            return done
        self._waiting += 1
        try:
            for job in jobs:
                await asyncio.wait_for(self._quiet.wait(), PATIENCE)
                if await is_stale():
                    break
                done.append(await asyncio.wrap_future(self._later.submit(job)))
        except TimeoutError:
            pass
        finally:
            self._waiting -= 1
        return done

"""Who computes frames: those that someone is waiting for come before those for later."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_limits

Job = Callable[[], bytes]
MOST_WAITING = 8  # look-ahead requests; any more are dropped
PATIENCE = 0.25  # seconds that a look-ahead waits for a quiet moment


def one_thread_each() -> None:
    """Our matrices are small: BLAS and OpenMP threads would only get in each other's way."""
    threadpool_limits(1)


class Workers:
    def __init__(self) -> None:
        self._now = ThreadPoolExecutor(4, "frame", initializer=one_thread_each)
        self._later = ThreadPoolExecutor(1, "look-ahead", initializer=one_thread_each)
        self._awaited = 0
        self._waiting = 0
        self._quiet = asyncio.Event()
        self._quiet.set()

    async def now(self, job: Job) -> bytes:
        self._awaited += 1
        self._quiet.clear()
        try:
            return await asyncio.wrap_future(self._now.submit(job))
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

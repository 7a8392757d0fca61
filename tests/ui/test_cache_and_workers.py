import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.stage import numbers
from ui.cache import PREPARED, SEEDED, prepare
from ui.choices import Switch
from ui.settings import Values
from ui.store import Store
from ui.workers import MOST_WAITING, Workers


def test_a_store_is_bounded_in_bytes():
    store = Store(1_000_000)
    for key in range(50):
        store.get(key, lambda: {"nested": [np.zeros((250, 100)).T]})  # 200 kB
    assert len(store.entries) == 4
    assert store.get("too large", lambda: np.zeros(10**6)).size == 10**6
    assert store.entries.currsize <= 1_000_000


def test_visitors_who_ask_at_once_share_one_computation():
    store, calls, together = Store(10_000), [], threading.Barrier(8)

    def ask(_):
        together.wait()
        return store.get("key", lambda: calls.append(threading.Event().wait(0.05)) or "result")

    assert list(ThreadPoolExecutor(8).map(ask, range(8))) == ["result"] * 8
    assert len(calls) == 1


def test_prepared_work_cannot_read_a_setting_that_its_key_lacks():
    named, other = Switch("named", "", False), Switch("other", "", False)
    with pytest.raises(KeyError, match="other"):
        prepare(named)(lambda s: s[other])(Values({"named": True, "other": True}))


async def never():
    return False


def test_look_ahead_stops_when_stale():
    done = []

    async def stale_after_two():
        return len(done) == 2

    jobs = [lambda: done.append(1) or b"frame"] * 5
    assert asyncio.run(Workers().later(jobs, stale_after_two)) == [b"frame"] * 2


def test_look_ahead_gives_way_to_a_frame_that_someone_awaits():
    async def scenario():
        workers, release = Workers(), threading.Event()
        awaited = asyncio.create_task(workers.now(release.wait))
        await asyncio.sleep(0)
        ahead = await workers.later([bytes], never)
        release.set()
        await awaited
        return ahead, await workers.later([bytes], never)

    assert asyncio.run(scenario()) == ([], [b""])


def test_look_ahead_is_dropped_beyond_a_bounded_queue():
    async def scenario():
        workers, all_asked = Workers(), threading.Event()

        def job():
            assert all_asked.wait(60)  # or the first could end, and make room, before the last is asked for
            return b""

        answers = asyncio.gather(*(workers.later([job], never) for _ in range(MOST_WAITING + 3)))
        await asyncio.sleep(0)
        all_asked.set()
        return await answers

    assert asyncio.run(scenario()) == [[b""]] * MOST_WAITING + [[]] * 3


def test_new_samples_do_not_push_out_the_work_that_everyone_shares():
    shared = set(PREPARED.entries)
    for seed in range(1, 4):
        numbers(f"regression?seed={seed}")
        assert any(("seed", seed) in key for key in SEEDED.entries)
    assert not any(part[0] == "seed" and part[1] for key in set(PREPARED.entries) - shared for part in key[1:])

"""The `argmin-lab` command, which also keeps writing how many MB each of its caches holds."""

import threading
import time

import cli
from ui.cache import PREPARED, SEEDED
from ui.frames import FRAMES
from ui.own import PRIVATE
from ui.store import MEGABYTE

STORES = {"frames": FRAMES, "prepared": PREPARED, "seeded": SEEDED, "uploads": PRIVATE}


def report() -> None:
    while True:
        print("caches", *(int(store.entries.currsize) // MEGABYTE for store in STORES.values()), flush=True)
        time.sleep(0.5)


if __name__ == "__main__":
    threading.Thread(target=report, daemon=True).start()
    cli.main()

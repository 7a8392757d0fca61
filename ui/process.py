"""Settings of the server's process, for the day on which a whole class uses it."""

import ctypes
import platform
import sys
from contextlib import suppress

SWITCH_INTERVAL = 0.0003  # seconds; Python's own is 0.005
OPEN_FILES = 10_240  # the most that macOS allows
M_ARENA_MAX = -8  # from glibc's malloc.h


def take_short_turns() -> None:
    """The thread that answers requests gives up Python's lock at every message, and must soon have it back."""
    sys.setswitchinterval(SWITCH_INTERVAL)


def allow_many_connections() -> None:
    """A browser opens up to seven, and a process is often allowed 256 or 1,024 until it asks for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < allowed < OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, OPEN_FILES) if most > 0 else OPEN_FILES, most))


def share_one_heap() -> None:
    """glibc gives threads heaps of their own, and each stays as large as the largest fit that ever ran in it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)

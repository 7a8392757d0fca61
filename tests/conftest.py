import gc
import os
import shutil

import plotly.io
from hypothesis import settings
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

from benchmarks.harness import apt_install, can_apt_install, find_chromium, install_chromium
from benchmarks.proxy import nginx

SHELL = "chromium-headless-shell"  # Chromium without its own windows, which cost as much as our page

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
os.environ.setdefault("CHROMIUM", SHELL)
plotly.io.templates.default = None  # or validating a figure would copy a whole theme into it


def pytest_xdist_setupnodes():
    """Install what is missing before the workers start, since only one can use apt at a time."""
    if can_apt_install():
        nginx()
        if os.environ["CHROMIUM"] == SHELL and not shutil.which(SHELL):
            apt_install(SHELL)
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            install_chromium()


def pytest_collection_finish():
    """Now that the libraries are imported, give each one thread, and spare the garbage collector their objects."""
    threadpool_limits(1)
    gc.freeze()


def pytest_collection_modifyitems(items):
    """Run a file's tests of one lesson together, while the caches hold its work."""
    files = {path: number for number, path in enumerate(dict.fromkeys(item.path for item in items))}

    def place(item):
        given = item.callspec.params if hasattr(item, "callspec") else {}
        return files[item.path], getattr(given.get("lesson"), "path", ""), getattr(given.get("view"), "name", "")

    items.sort(key=place)

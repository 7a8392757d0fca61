from hypothesis import settings
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

from benchmarks.harness import can_apt_install, find_chromium, install_chromium
from benchmarks.proxy import nginx

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
threadpool_limits(1)


def pytest_xdist_setupnodes():
    """Install what is missing before the workers start, since only one can use apt at a time."""
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            install_chromium()
    if can_apt_install():
        nginx()

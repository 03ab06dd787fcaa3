"""Real Chromium for tests: `from tests.browser import tab`, then take `tab` as a fixture.

Without Chromium, Playwright or axe a test skips, unless the environment variable CI is set: then it fails.
"""

import asyncio
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
_RUNNING = pytest.StashKey()


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def axe_violations(page):
    """Return what axe finds wrong with a page as it stands, a line for each element."""
    if not AXE.exists():
        unavailable("axe-core is not installed: npm install --no-package-lock")
    # Evaluated, since a page's policy would refuse a script tag.
    page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text(encoding='utf-8')}\n}} }}")
    found = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false }).then((all) => all.violations)")
    return [f"{rule['id']} at {node['target']}: {node['failureSummary']}" for rule in found for node in rule["nodes"]]


@contextmanager
def _running(loop):
    """Playwright leaves its loop marked as running, which would break `asyncio.run` in every later test."""
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


def launch(config):
    """Start a browser that lasts until pytest ends, and return it with its event loop."""
    path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    if path is None:
        unavailable("Chromium is not on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        unavailable("Playwright is not installed")

    def stop():
        with _running(loop):
            playwright.stop()

    with _running(None):
        playwright = sync_playwright().start()
        loop = asyncio.get_running_loop()
        config.add_cleanup(stop)
        return playwright.chromium.launch(executable_path=path), loop


@pytest.fixture
def tab(request):
    """Open a page in a fresh context: `tab(path_or_url, color_scheme="dark")`, with Playwright's context options.

    The page's `requests_made` lists each URL it asked for. A script error or a breach of policy fails the test.
    """
    # Kept on the config, since each module that imports a session fixture would get a browser of its own.
    if _RUNNING not in request.config.stash:
        request.config.stash[_RUNNING] = launch(request.config)
    browser, loop = request.config.stash[_RUNNING]
    contexts, faults = [], []

    def open_page(address, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.requests_made = []
        page.on("request", lambda asked: page.requests_made.append(asked.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.goto(address if isinstance(address, str) else address.as_uri())
        return page

    with _running(loop):
        yield open_page
        for context in contexts:
            context.close()
    assert not faults, faults

"""Real Chromium for tests: `from tests.browser import tab`, then take `tab` as a fixture.

Without Chromium or Playwright a test skips, unless the environment variable CI is set: then it fails.
"""

import os
import shutil

import pytest

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_RUNNING = pytest.StashKey()


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def chromium(config):
    """Return the session's one browser. It is kept on the config, since each importer gets its own fixture."""
    if _RUNNING not in config.stash:
        path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
        if path is None:
            unavailable("Chromium is not on PATH")
        try:
            from playwright.sync_api import sync_playwright
        except ImportError:
            unavailable("Playwright is not installed")
        playwright = sync_playwright().start()
        config.add_cleanup(playwright.stop)
        config.stash[_RUNNING] = playwright.chromium.launch(executable_path=path)
        config.add_cleanup(config.stash[_RUNNING].close)
    return config.stash[_RUNNING]


@pytest.fixture
def tab(request):
    """Open a page in a fresh context: `tab(path_or_url, color_scheme="dark")`, with Playwright's context options.

    The page's `requests_made` lists each URL it asked for. A script error or a breach of policy fails the test.
    """
    browser = chromium(request.config)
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

    yield open_page
    for context in contexts:
        context.close()
    assert not faults

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import CHROMIUM_FLAGS, Playground


@pytest.fixture(scope="package")
def browser():
    # Without a Chromium on PATH, Playwright uses the one that it installed itself.
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, server_url):
    """`visit("/", phone=True, dark=True)` opens a page in a fresh browser profile.

    At the end of the test, no page may have logged an error or asked another host for anything.
    """
    with ExitStack() as stack:
        pages = []

        def open_page(path="/", origin=server_url, **options):
            pages.append(stack.enter_context(Playground(browser, origin, **options)))
            return pages[-1].open(path)

        yield open_page
        for page in pages:
            assert page.faults == []

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import CHROMIUM_FLAGS, Playground

CHROMIUM_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"]


@pytest.fixture(scope="package")
def browser():
    # The headless shell opens a page in half the time. With none on PATH, Playwright uses its own.
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def laptop_tab(browser, server_url):
    """A tab that has compiled Plotly opens the page four times as fast as a new one, so tests share it."""
    with Playground(browser, server_url) as tab:
        yield tab


@pytest.fixture
def visit(browser, server_url, laptop_tab):
    """`visit("/", phone=True, dark=True)` opens a page as a first-time visitor.

    A test that tampers with the network asks for `own_profile`.
    At the end of the test, no page may have logged an error or asked another host for anything.
    """
    with ExitStack() as stack:
        pages = []

        def open_page(path="/", origin=server_url, phone=False, own_profile=False, **options):
            if own_profile or phone or pages or origin != server_url:
                pages.append(stack.enter_context(Playground(browser, origin, phone, **options)))
            else:
                laptop_tab.start_over(**options)
                stack.callback(laptop_tab.leave)
                pages.append(laptop_tab)
            return pages[-1].open(path)

        yield open_page
        for page in pages:
            assert page.faults == []

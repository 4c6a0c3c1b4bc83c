import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error

from tests.browser.driver import LAPTOP, PATIENCE_MS, Server, chromium


@pytest.fixture(scope="package")
def browser():
    launching = chromium()
    try:
        launched = launching.__enter__()
    except Error as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"Install Chromium, or run `playwright install chromium`: {error}")
    yield launched
    launching.__exit__(None, None, None)


@pytest.fixture(scope="package")
def app(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("app")) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def visit(browser):
    """Opens an address as a new person. Every test also checks that nothing leaves the machine."""
    contexts, hosts, errors = [], set(), []

    def watch(page):
        page.on("websocket", lambda socket: hosts.add(urlsplit(socket.url).hostname))
        page.on("pageerror", lambda error: errors.append(str(error)))

    def open_page(url, device=LAPTOP):
        context = browser.new_context(**device)
        contexts.append(context)
        context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        context.on("page", watch)
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        errors += [
            text
            for p in context.pages
            for text in p.get_by_test_id("stException").all_inner_texts()
        ]
        context.close()
    assert errors == []
    assert hosts <= {None, "localhost", "127.0.0.1"}

"""A table with its GM's link, and its pages in a browser."""

import pytest

from tests.support.browsers import browser  # noqa: F401
from tests.support.table import Link, in_a_thread


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "fights"


@pytest.fixture
def server(folder):
    with in_a_thread(folder) as running:
        yield running


@pytest.fixture
def gm(server):
    return Link(server.link)


@pytest.fixture
def visit(browser):  # noqa: F811
    """Opens a page. An error, a dialog, a breach of its policy or a request elsewhere fails."""
    faults, contexts = [], []

    def open_page(url, phone=False, **options):
        size = {"width": 390, "height": 800} if phone else {"width": 1366, "height": 768}
        contexts.append(browser.new_context(viewport=size, has_touch=phone, **options))
        tab, origin = contexts[-1].new_page(), url.partition("/t/")[0]
        tab.set_default_timeout(20_000)
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.on("console", lambda said: "Failed to load" in said.text or faults.append(said.text))
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        own = (origin, f"blob:{origin}", "data:")
        tab.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        tab.goto(url)
        return tab

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []

"""Pages in a browser."""

import pytest

from tests.support.browsers import browser  # noqa: F401


@pytest.fixture
def show(browser, tmp_path):  # noqa: F811
    """Opens a page. An error, a dialog, a breach of its policy or a request fails the test."""
    faults, tabs = [], []

    def open_page(html, fragment="", width=1280, **options):
        path = tmp_path / f"page-{len(tabs)}.html"
        path.write_text(html, encoding="utf-8")
        tab = browser.new_page(viewport={"width": width, "height": 800}, offline=True, **options)
        tabs.append(tab)
        tab.set_default_timeout(10_000)
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.on("console", lambda message: faults.append(message.text))
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        tab.on("request", lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url))
        tab.goto(f"{path.as_uri()}#{fragment}")
        return tab

    yield open_page
    for tab in tabs:
        tab.close()
    assert faults == []

"""Chromium, through Playwright: the one on PATH, or else Playwright's own."""

import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

_QUIET = [
    f"--disable-{part}" for part in ("background-networking", "component-update", "sync", "gpu")
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            found = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=_QUIET
            )
        except Error:
            if os.environ.get("REFIGHT_BROWSER") == "required":
                raise
            pytest.skip("the browser tests need Chromium: `make browser` installs it")
        yield found
        found.close()

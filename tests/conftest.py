"""Every test runs in English, without colour settings, and property tests are repeatable."""

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

settings.register_profile("refight", derandomize=True, deadline=None, database=None)
settings.load_profile("refight")


@pytest.fixture(autouse=True)
def english_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def no_installed_library(monkeypatch, tmp_path):
    monkeypatch.setenv("REFIGHT_HOME", str(tmp_path / "refight"))

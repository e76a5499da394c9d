"""The manual's examples run, and its generated tables are current."""

import doctest
import re
import shlex

import pytest

from docs.generate import stale_pages
from engine import Fight
from tests.corpus import lock
from tests.support import ROOT, refight


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.fixture
def rooftop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rooftop.fight").write_text(blocks("README.md", "fight")[0], encoding="utf-8")


def test_the_generated_tables_are_current():
    assert [page.name for page, _ in stale_pages()] == [], "run `make docs`"


def test_the_readme_shows_what_the_demo_prints():
    assert blocks("README.md", "text")[0] in refight("demo").out


def test_the_readmes_calls_succeed(rooftop):
    calls = [shlex.split(x, comments=True) for x in "".join(blocks("README.md", "sh")).splitlines()]
    assert {refight(*call[1:]).status for call in calls if "rooftop.fight" in call} == {0}


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_python_examples_run(rooftop, page):
    examples = doctest.DocTestParser().get_doctest("".join(blocks(page, "python")), {}, page, "", 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/notation.md",
        "docs/notes.md",
        "docs/stand.md",
        "docs/daggerheart.md",
        "docs/features.md",
    ],
)
def test_the_scripts_hold(page):
    assert {Fight.parse(script).failed_claims for script in blocks(page, "fight")} == {()}


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {file}#{anchor}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_promised_name_is_in_the_manual():
    pages = (ROOT / "docs" / f"{name}.md" for name in ("api", "odds", "simulation"))
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    named = set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", text))))
    assert sorted(name for name in lock.api() if re.findall(r"\w+", name)[-1] not in named) == []

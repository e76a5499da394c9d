"""The manual's examples run, its links lead somewhere, and its generated tables are current."""

import doctest
import re
import shlex
import shutil
import sys
import textwrap

import pytest

from docs.generate import stale_pages
from engine import Fight
from tests.corpus import lock
from tests.support import ROOT, refight
from tests.support.imports import SRD

CONTENTS = ROOT / "docs/README.md"
PAGES = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md"))
#: The pages whose examples need more than a folder, and the tests that run them.
RUN_ELSEWHERE = {
    "docs/guia.md": "tests/test_portuguese.py",
    "docs/how-to/export.md": "tests/exports/test_recipes.py",
    "docs/contributing/add-a-game.md": "tests/games/test_outside_games.py",
}
#: The paragraph before a block, its language, and its text.
BLOCK = re.compile(r"^((?:(?!```).+\n)*)\n```(\w+)\n((?s:.*?))^```", re.MULTILINE)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return [code for _, kind, code in BLOCK.findall(text_of(page)) if kind == language]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A place with the files that any page may count on."""
    shutil.copytree(ROOT / "replays", tmp_path / "replays")
    shutil.copytree(ROOT / "tests/imports/files", tmp_path, dirs_exist_ok=True)
    rooftop = blocks("docs/start/first-fight.md", "fight")[0]
    (tmp_path / "rooftop.fight").write_text(rooftop, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for script in tmp_path.glob("*.py"):
        sys.modules.pop(script.stem, None)


def check_console(code):
    for call, shown in re.findall(r"^\$ refight (.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE):
        result = refight(*shlex.split(call, comments=True))
        failing = "claim fails" in shown
        # A notice follows the output, and a failure comes before the summary.
        printed = result.err + result.out if failing else result.out + result.err
        assert result.status == failing, printed
        # A line of dots may also stand for no line at all.
        shown = re.sub(r"^\.\.\.\n", "...", shown, flags=re.MULTILINE)
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def check_calls(code):
    for line in re.findall(r"^refight (.*)", code, re.MULTILINE):
        call = shlex.split(line, comments=True)
        if call[0] == "simulate" or "--chances" in call:
            call += ["-n", 2]
        if call[0] == "serve":
            call += ["--help"]
        if call[0] == "view":
            call += ["--no-open", "-o", "page.html", "--force"]
        result = refight(*call)
        assert result.status == 0, result.err


def check_prompt(call, typed, shown):
    result = refight(*shlex.split(call)[1:], stdin=typed)
    assert (result.status, result.err) == (0, "")
    assert shown in result.out


@pytest.mark.parametrize("page", [page for page in PAGES if page not in RUN_ELSEWHERE])
def test_the_examples_are_true(folder, page):
    text = text_of(page)
    found = BLOCK.findall(text)
    if 'library "srd"' in text:
        if not SRD.is_dir():
            pytest.skip("the SRD's files are not here")
        (folder / "srd").symlink_to(SRD)
    assert 2 * len(found) == len(re.findall(r"^```", text, re.MULTILINE))
    for index, (before, kind, code) in enumerate(found):
        saved = re.search(r"\bSave\b.*`([\w-]+\.\w+)`", before, re.DOTALL)
        if saved:
            (folder / saved[1]).write_text(code, encoding="utf-8")
        if kind == "fight":
            meant_to_fail = any("claim fails" in out for *_, out in found[index + 1 :][:1])
            assert bool(Fight.parse(code, allow_files=True).failed_claims) == meant_to_fail
        elif kind == "console":
            check_console(code)
        elif kind == "sh":
            check_calls(code)
        elif kind == "play":
            check_prompt(found[index - 1][2], code, found[index + 1][2])
    session = "\n".join(code for code in blocks(page, "python") if code.startswith(">>>"))
    examples = doctest.DocTestParser().get_doctest(session, {}, page, "", 0)
    assert not doctest.DocTestRunner().run(examples).failed


def test_the_readme_shows_what_the_demo_prints():
    assert blocks("README.md", "text")[0] in refight("demo").out
    assert blocks("README.md", "text")[1] in refight("demo", "daggerheart-notes", "--script").out


def test_the_recipes_quote_the_source():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("engine/**/*.py"))
    for code in blocks("docs/contributing/events-and-commands.md", "python"):
        assert code in source or textwrap.indent(code, "    ") in source, code


def test_the_generated_tables_are_current():
    assert [page.name for page, _ in stale_pages()] == [], "run `make docs`"


def prose(path):
    return re.sub(r"^```.*?^```", "", path.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def links(path):
    """The file and the anchor of each relative link."""
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(path)):
        yield (path.parent / file).resolve() if file else path, anchor


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", ["README.md", *PAGES])
def test_every_link_and_anchor_resolves(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(ROOT / page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_is_in_the_table_of_contents():
    listed = {CONTENTS, *(file for file, _ in links(CONTENTS))}
    assert [page for page in PAGES if ROOT / page not in listed] == []


def test_the_pages_that_the_code_names_exist():
    files = [*ROOT.glob("engine/**/*.py"), *ROOT.glob("engine/**/*.toml")]
    text = "".join(path.read_text("utf-8") for path in [*files, *ROOT.glob("benchmarks/*.py")])
    assert set(re.findall(r"docs/[\w/-]+\.md", text)) <= set(PAGES)


def test_the_command_line_page_names_every_command():
    listed = re.findall(r"^  (\w+)  ", refight("--help").out.split("Commands:")[1], re.MULTILINE)
    page = text_of("docs/reference/command-line.md")
    assert listed
    assert [name for name in listed if not re.search(rf"`{name}\b", page)] == []


def test_every_promised_name_is_in_the_manual():
    text = "".join(text_of(f"docs/reference/{name}.md") for name in ("api", "odds", "simulation"))
    named = set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", text))))
    assert sorted(name for name in lock.api() if re.findall(r"\w+", name)[-1] not in named) == []

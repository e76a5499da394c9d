"""The examples of the manual's page give what it shows."""

from engine.catalogue import LANGUAGES, language
from engine.script import blanks
from tests.support import ROOT, refight
from tests.test_manual import blocks

PAGE = "docs/sheets-and-chat.md"


def test_each_example_gives_the_lines_under_it():
    examples = [*blocks(PAGE, "csv"), *blocks(PAGE, "chat")]
    results = [refight("import", "-", stdin=example) for example in examples]
    assert [(each.out, each.err) for each in results] == [(out, "") for out in blocks(PAGE, "text")]


def test_every_blank_is_listed_in_both_languages():
    page = (ROOT / PAGE).read_text("utf-8")
    spelled = [language(code).say(blank) for blank, _ in blanks._blanks() for code in LANGUAGES]
    assert [blank for blank in spelled if f"`{blank}`" not in page] == []

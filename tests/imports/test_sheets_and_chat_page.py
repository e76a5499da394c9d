"""The manual's page on chats lists every blank."""

from engine.catalogue import LANGUAGES, language
from engine.script import blanks
from tests.support import ROOT

PAGE = "docs/reference/sheets-and-chat.md"


def test_every_blank_is_listed_in_both_languages():
    page = (ROOT / PAGE).read_text("utf-8")
    spelled = [language(code).say(blank) for blank, _ in blanks._blanks() for code in LANGUAGES]
    assert [blank for blank in spelled if f"`{blank}`" not in page] == []

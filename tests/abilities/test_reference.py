"""The manual has every word of abilities, and a `let` keeps its name."""

import re
from pathlib import Path

import pytest

from engine.installed import game_named
from engine.script.notation import Notation
from engine.script.templates import PLURALS, keywords
from tests.support.daggerheart import skirmish

REFERENCE = Path(__file__).parents[2] / "docs" / "reference"
PAGES = {"daggerheart": ("daggerheart-abilities", "daggerheart"), "stand": ("stand",)}


@pytest.mark.parametrize("system", PAGES)
def test_every_word_is_in_the_reference(system):
    pages = (REFERENCE / f"{name}.md" for name in ("abilities", *PAGES[system]))
    code = re.findall(r"`([^`\n]+)`", "".join(page.read_text(encoding="utf-8") for page in pages))
    listed = set(re.findall(r"[a-z0-9-]+", " ".join(code)))
    words = game_named(system).part(Notation).abilities
    spare = {*PLURALS.values(), *words.tables["condition"], "minus"}
    assert keywords(words) - spare - listed == set()


@pytest.mark.parametrize(("name", "marked"), [("level", 3), ('"level"', 1)])
def test_a_let_comes_before_a_keyword_unless_it_is_quoted(name, marked):
    fight = skirmish(f"ability Ana X {{ action {{ let {name} be 3; self mark level stress }} }}")
    fight.when("Ana use X").then(f"Ana stress-marked {marked}")

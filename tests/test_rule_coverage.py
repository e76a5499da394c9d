"""Every rule is reached in a worked fight, by an event that cites it or by a refusal.

The fights are run here, so the result depends on no other test.
"""

import re
from functools import cache

import pytest

from engine import Fight, Refused
from engine.installed import BUILT_IN, game_named
from engine.kernel.limits import COMBATANTS
from tests.support import ROOT
from tests.test_worked_fights import FIGHTS

PAGES = ROOT.parent / "shared" / "rules"
_REFUSAL = re.compile(r"\s*expect refused ")


def rules_reached(script):
    first, *lines = (line for line in script.splitlines() if line.partition("#")[0].strip())
    fight, refused = Fight.parse(first), set()
    for line in lines:
        if claim := _REFUSAL.match(line):
            try:
                Fight.parse(fight.to_bytes()).submit(line[claim.end() :])
            except Refused as refusal:
                refused.add(refusal.rule)
        fight.submit(line)
    cited = {rule for step in fight.steps for event in step.events for rule in event.cites()}
    return fight.system, refused | cited


def crowd():
    """A Stand fight with one combatant too many, which is too long to keep as a case."""
    *fit, last = (f"character C{n} side a hp 1 agi 0 est 1 ene 1" for n in range(COMBATANTS + 1))
    return "\n".join(["system stand", *fit, f"expect refused {last}"])


@cache
def reached():
    found = {name: set() for name in BUILT_IN}
    for script in (crowd(), *(path.read_text(encoding="utf-8") for path in FIGHTS)):
        system, rules = rules_reached(script)
        found[system] |= rules
    return found


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_rule_is_reached_and_no_other_is_cited(system):
    assert reached()[system] == set(game_named(system).rules), "add a fight to tests/cases"


def test_only_what_a_fight_does_counts_as_reached():
    script = "system daggerheart\nexpect refused gm pass\ngm session"
    assert rules_reached(script) == ("daggerheart", {"core.setup", "dh.spotlight", "dh.fear"})


@pytest.mark.skipif(not PAGES.is_dir(), reason="the rule pages are not part of the project")
@pytest.mark.parametrize("system", BUILT_IN)
def test_every_id_on_the_rule_page_is_in_the_rulebook(system):
    page = (PAGES / f"{system}.md").read_text(encoding="utf-8")
    ids = set(re.findall(r"`((?:dh|stand)\.[a-z0-9-]+)`", page))
    assert ids
    assert ids <= set(game_named(system).rules)

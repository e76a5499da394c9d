"""Every rule has a worked fight that checks what came of it.

Being cited is not enough. A rule is proved by an `expect refused` line that it refuses, or by an
event that cites it, when a later `expect` names a field that the event changed. An event that
changes no field, such as a roll, counts through those that follow it in the same action.
`test_options.py` does the same for each choice of each option.

The fights are run here, so the result depends on no other test.
"""

import re
from collections import defaultdict
from functools import cache

import pytest

from engine import ClaimFailed, Fight, Refused
from engine.installed import BUILT_IN, game_named
from engine.kernel.limits import COMBATANTS
from engine.script.blocks import joined
from tests.support import ROOT, given
from tests.test_worked_fights import FIGHTS

PAGES = ROOT.parent / "shared" / "rules"
_WORDS = re.compile(r'"([^"]*)"|(#.*)|(\S+)')
#: A note changes nothing that a claim could name, so it has a test of its own.
NOTE = "core.note"


def _words(line):
    return [quoted or bare for quoted, comment, bare in _WORDS.findall(line) if not comment]


def _values(state):
    owners = {None: state.fight, **state.combatants}
    return {(who, field): value for who, own in owners.items() for field, value in own.items()}


class Proof:
    """Follows a fight line by line. A claim that fails raises, and so proves nothing."""

    def __init__(self, script):
        first, *lines = (line for _, line in joined(script.splitlines()) if _words(line))
        self.fight = Fight.parse(first)
        self.rules = set()
        self._values = _values(self.fight.state())
        #: For each field, the rules behind its changes.
        self._behind = defaultdict(set)
        #: For each action, the rules of its events that changed no field.
        self._silent = defaultdict(set)
        for line in lines:
            self._take(line, _words(line))

    def _take(self, line, words):
        for step in self.fight.submit(line):
            self._follow(step)
        if words[:2] == ["expect", "refused"]:
            self.rules.add(self._refusal(line.partition("refused")[2]))
        elif words[0] == "expect":
            who = words[1] if words[1] in self.fight.state().combatants else None
            for word in words[1:]:
                self.rules |= self._behind[who, word.replace("-", "_")]

    def _refusal(self, line):
        trial = Fight.parse(self.fight.to_bytes())
        with pytest.raises(Refused) as refusal:
            trial.submit(line)
            trial.settle()
        return refusal.value.rule

    def _follow(self, step):
        silent = self._silent[step.action]
        for count, event in enumerate(step.events, 1):
            before = self._values
            self._values = _values(self.fight.state(step.number, event=count))
            changed = [key for key, value in self._values.items() if before.get(key) != value]
            for key in changed:
                self._behind[key] |= {*event.cites(), *silent}
            if not changed:
                silent.update(event.cites())


def crowd():
    """A Stand fight with one combatant too many, which is too long to keep as a case."""
    *fit, last = (f"character C{n} side a hp 1 agi 0 est 1 ene 1" for n in range(COMBATANTS + 1))
    return given("system stand", *fit), last


@cache
def proofs():
    return [Proof(path.read_text(encoding="utf-8")) for path in FIGHTS]


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_rule_is_proved(system):
    proved = {rule for p in proofs() if p.fight.system == system for rule in p.rules}
    lacking = set(game_named(system).rules) - proved - {NOTE}
    assert sorted(lacking) == [], "add a fight to tests/cases, with claims taken from the rules"


def test_no_rule_is_cited_that_the_rulebook_lacks():
    for proof in proofs():
        cited = {rule for step in proof.fight.steps for e in step.events for rule in e.cites()}
        assert cited | proof.rules <= set(game_named(proof.fight.system).rules)


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_note_changes_nothing(system):
    fight = next(p.fight for p in proofs() if p.fight.system == system)
    noted = given(fight.script(), 'note "rain"')
    assert noted.events()[-1].cites() == (NOTE,)
    assert _values(noted.fight.state()) == _values(fight.state())


def test_a_fight_holds_only_so_many():
    full, one_more = crowd()
    full.refuses(one_more, "core.limits")


class TestWhatCountsAsProof:
    ROLL = (
        "system daggerheart\npc Ana level 1 evasion 10 hp 6 stress 6\n"
        "Ana try agility difficulty 5 roll 9 2\n"
    )

    def test_a_claim_on_what_the_rule_changed(self):
        assert "dh.duality" in Proof(self.ROLL + "expect Ana hope 3").rules

    @pytest.mark.parametrize("claim", ["", "expect Ana hp-marked 0", "expect fear 0 # Ana hope"])
    def test_not_a_citation_or_a_claim_on_something_else(self, claim):
        assert "dh.duality" not in Proof(self.ROLL + claim).rules

    def test_not_a_claim_that_fails(self):
        with pytest.raises(ClaimFailed):
            Proof(self.ROLL + "expect Ana hope 2")

    def test_a_refusal(self):
        assert Proof("system daggerheart\nexpect refused gm pass").rules == {"dh.spotlight"}


@pytest.mark.skipif(not PAGES.is_dir(), reason="the rule pages are not part of the project")
@pytest.mark.parametrize("system", BUILT_IN)
def test_every_id_on_the_rule_page_is_in_the_rulebook(system):
    page = (PAGES / f"{system}.md").read_text(encoding="utf-8")
    ids = set(re.findall(r"`((?:dh|stand)\.[a-z0-9-]+)`", page))
    assert ids
    assert ids <= set(game_named(system).rules)

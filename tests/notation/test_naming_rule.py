"""A later word never changes a line of the first release, whatever is named after it."""

import io

import pytest

from engine import Fight
from engine.catalogue import keywords, means
from engine.commands import daggerheart as cmd
from engine.exporters.formats import FORMATS, Export
from engine.kernel.names import fold
from engine.script.lines import read_intent
from engine.script.scan import Names
from tests.support.daggerheart import SHEETS, notes, skirmish

_NEW = """hit miss success failure hope fear crit minor major severe massive marks kills for then on
    paying pay dice trait physical magic direct reaction amend leave return left side party foes
    record loose strict pc adversary environment partner-hit partner-miss"""
WORDS = sorted(
    {spelling for word in _NEW.split() for spelling in (word, *keywords().get(word, ()))}
)
each_name = pytest.mark.parametrize("name", [word.capitalize() for word in WORDS])


def read(scenario, line):
    history = scenario.fight._history
    return read_intent(line, Names(history.game, history.state)).command


@each_name
def test_a_combatant(name):
    fight = skirmish(f"adversary {name} {SHEETS['wolf']}")
    assert read(fight, f"Ana attack {name}") == cmd.Attack("Ana", (name,))
    assert read(fight, f"{name} attack Ana") == cmd.Attack(name, ("Ana",))
    assert read(fight, f"{name} pass") == cmd.Pass(name)
    assert read(fight, f"{name} armor 1") == cmd.Armor(name)
    assert read(fight, f"Ana use Cry on Ogre {name}") == cmd.Use("Ana", "Cry", ("Ogre", name))
    damage = cmd.GmDamage(("Ogre", name), (3,), ("magic",))
    # In these two places, `direct` and `crit` began a clause in the first release too.
    if not means(name, "direct"):
        assert read(fight, f"gm damage Ogre {name} amount 3 magic") == damage
    if not means(name, "crit"):
        assert read(fight, f"Ana attack Ogre {name}") == cmd.Attack("Ana", ("Ogre", name))


@each_name
def test_a_weapon_and_a_condition(name):
    fight = skirmish(f"weapon Ana {name} trait agility range far dice d6")
    assert read(fight, f"Ana attack Ogre with {name}") == cmd.Attack("Ana", ("Ogre",), weapon=name)
    assert fold(read(fight, f"gm condition Ogre {name} temporary").condition) == fold(name)
    assert fold(read(fight, f"Ogre clear {name}").condition) == fold(name)


def test_with_fear_alone_is_still_a_weapons_name_in_a_full_record():
    skirmish().refuses("Ana attack Ogre with fear", "dh.attack", "Write `fear` without it")


def test_in_a_new_line_a_name_wins_and_a_colon_ends_the_list():
    fight = notes("adversary Major")
    assert read(fight, "Wren attack Baron Major hit").targets == ("Baron", "Major")
    assert read(fight, "Wren attack Baron: major") == cmd.Attack(
        "Wren", ("Baron",), severity="major"
    )


@each_name
def test_new_lines_survive_every_round_trip(name):
    who = f'"{name}"'
    fight = notes(
        f"adversary {who}",
        f"amend adversary {who} side party",
        *(f"Wren attack Baron: {words}" for words in ("hit", "miss", "minor", "major", "severe")),
        "Wren attack Baron: marks 1",
        "Wren attack Baron: crit",
        "Wren attack Baron: dice 2 magic direct damage-total 2 minor",
        "Wren attack Baron: hit with fear then mark stress 1",
        f"Wren attack Baron {who}: for Baron minor for {who} miss",
        f"Wren attack Baron with {who} paying hope 1 hit then condition {who}",
        f"Wren try success on Baron {who}: then mark stress 1",
        "Wren try success on Baron: then mark stress 1",
        "Baron use Cry on Archer: reaction minor",
        "Wren use Cry on Baron: paying stress 1",
        "gm damage Baron: major",
        "gm damage Baron: physical",
        f"{who} attack Archer: kills",
        f"{who} leave",
        f"{who} return",
    ).fight
    lines = io.BytesIO()
    FORMATS["jsonl"](Export([("fight", fight._history)]), lines)
    for form in (fight.script(), fight.script(lang="pt"), lines.getvalue(), fight.to_bytes()):
        twin = Fight.parse(form)
        assert [(s.command, s.events) for s in twin.steps] == [
            (s.command, s.events) for s in fight.steps
        ]
    fight.settle()
    assert Fight.parse(fight.next_script()).state().combatants[name]["side"] == "party"

"""With --player, what only the GM knows is not in the file."""

import json
import re

import pytest
from attrs import evolve, frozen

from engine import Fight
from engine.installed import game_named
from engine.kernel.records import Event
from tests.support import refight
from tests.support.random_play import SYSTEMS, play
from tests.support.viewer import chances_of, content_of, english, page_of

DAGGERHEART = """system daggerheart
seed {seed}
pc Ana level 2 evasion 10 hp 9 stress 6 armor 0 thresholds 900/990 agility +2
weapon Ana Sabre trait agility range melee dice d8+1 physical
adversary Ogre difficulty {difficulty} thresholds {major}/{severe} hp {hp} stress {stress} \
attack +{attack} range melee dice 1d100+{flat} physical {keyword}
adversary {reserve} difficulty 9 thresholds none hp 1 stress 1 attack +1 range melee dice 2 reserve
feature Ogre {feature} stress 1 range far dice 2d6+{sting}
feature Ogre Roar stress 1 uses {uses}
environment Bog difficulty {bog}
countdown {clock} {ticks} on action-roll
countdown {fuse} 1 on action-roll
feature Ogre Wake when countdown {fuse} then self mark stress {strain}
feature Ogre {lurking} when defeated optional then summon {reserve} 1
feature Bog Mire targets foes then react agility {mire} then on-failure condition Stuck \
special "Strength ({escape})"
note "{note}"
Ana attack Ogre bonus 900 roll 4 9 damage 3
Ogre attack Ana roll {d20} damage {face}
Ana try agility difficulty {bog} roll 9 4
Ogre use Roar
gm set fear 5
Bog use Mire
Ana react roll 1 2
gm tick {clock} 2
gm damage Ogre amount 700 physical
gm set Ogre hp-marked {marked} because "{reason}"
gm set Ana hope 1 because "{reason}"
allow "{reason}" Ogre attack Ana roll 20 damage {face}
gm set Ogre hp-marked {hp}
"""
STAND = """system stand
seed {seed}
character Lia side heroes hp 9000 agi 2 est 10 ene 12
stand Lia "Paper Moon" power B speed C +2 dur 12 attack +4000
character Rui side villains hp {hp} agi {agi} est {est} ene {ene} attack +{fist}
stand Rui "Iron Bell" power A +{power} speed E +{speed} dur {dur} attack +{attack}
skill Rui {skill} medium ene {cost} dice 3d6
skill Rui Mend common then gain est 1d1000+{mend}
note "{note}"
initiative Lia 15 Rui {d20}
gm set Rui est {set} because "{reason}"
Rui move 1
"Iron Bell" attack Lia roll {d20} damage-total 828
Lia block roll 3
"Paper Moon" attack "Iron Bell" hits 1 roll 20
Rui block roll {d20}
Rui attack Lia roll 20
Lia dodge roll 4
allow "{reason}" Rui use Mend effect-roll {mended}
gm set Rui hp -{below} because "{reason}"
"""
WORDS = {"note": ("Traitor", "Ambush"), "reason": ("Mercy", "Fudged"), "seed": (482913, 771205)}
SECRETS = {
    DAGGERHEART: {
        **WORDS,
        "difficulty": (613, 587),
        "major": (431, 719),
        "severe": (659, 883),
        "hp": (547, 673),
        "stress": (359, 467),
        "attack": (271, 337),
        "flat": (811, 827),
        "face": (36, 20),
        "d20": (11, 12),
        "sting": (743, 757),
        "bog": (509, 521),
        "marked": (373, 379),
        "ticks": (857, 863),
        "uses": (877, 881),
        "strain": (101, 103),
        "mire": (907, 911),
        "escape": (919, 929),
        "fuse": ("Fuse", "Bell"),
        "lurking": ("Brood", "Haunt"),
        "clock": ("Flood", "Doom"),
        "feature": ("Venom", "Quills"),
        "reserve": ("Lurker", "Wraith"),
        "keyword": ("relentless 419", "relentless 421 resist physical"),
    },
    STAND: {
        **WORDS,
        "hp": (7411, 6529),
        "agi": (613, 587),
        "est": (431, 719),
        "ene": (659, 883),
        "fist": (547, 673),
        "power": (811, 816),
        "speed": (359, 467),
        "dur": (3, 373),
        "attack": (271, 337),
        "cost": (389, 397),
        "mend": (877, 881),
        "mended": (907, 911),
        "set": (409, 421),
        "below": (743, 757),
        "d20": (11, 12),
        "skill": ("Venom", "Quills"),
    },
}
both_systems = pytest.mark.parametrize("script", SECRETS, ids=["daggerheart", "stand"])


def filled(script, which):
    return script.format(**{name: pair[which] for name, pair in SECRETS[script].items()})


@both_systems
def test_fights_that_differ_only_in_secrets_give_the_same_file(script):
    one, other = filled(script, 0), filled(script, 1)
    assert page_of(one) != page_of(other)
    assert page_of(one, player=True) == page_of(other, player=True)


@both_systems
def test_no_distinctive_secret_is_in_the_file(script):
    secrets = {str(pair[0]) for pair in SECRETS[script].values() if len(str(pair[0])) > 2}

    def found(player):
        content = content_of(page_of(filled(script, 0), player=player))
        values = [change[2] for step in content["steps"] for change in step.get("changes", [])]
        said = json.dumps([content["texts"], content["names"], values])
        return {secret for secret in secrets if re.search(rf"\b{secret}\b", said)}

    assert found(player=False) == secrets
    assert found(player=True) == set()


def test_players_keep_their_own_numbers_and_what_they_saw():
    said = "\n".join(english(page_of(filled(DAGGERHEART, 0), player=True)))
    for words in (
        "Hope [4] + Fear [9] + 2 Agility + 900 bonus = 915 against Ogre's Difficulty ?: a hit",
        "Ogre rolls against Ana: a hit.",
        "Ana takes 847 physical.",
        "Ogre uses Roar.",
        "Ogre uses Wake.",
        "Ana is Stuck.",
        "Ogre is defeated.",
    ):
        assert words in said
    said = "\n".join(english(page_of(filled(STAND, 0), player=True)))
    for words in (
        "Lia blocks: 1d20 [3] + 2 Speed = 5, needing ?.",
        "Lia loses 828 HP.",
        "Mend works on Rui.",
        "Rui is Dying.",
    ):
        assert words in said


AMBUSH = """system daggerheart
pc Ana level 1 evasion 10 hp 6 stress 6
adversary Imp difficulty 9 thresholds 5/9 hp 3 stress 2 attack 0 range far dice 2
place Ana 1 1
"""
HIDE, WAIT = "gm condition Imp hidden", "Ana try agility difficulty 9 roll 9 4"


def columns(html, name):
    """The values that a combatant's column takes on the map, in order."""
    content = content_of(html)
    changes = [change for step in content["steps"] for change in step.get("changes", [])]
    return [x for who, field, x, *_ in changes if (content["names"][who], field) == (name, "x")]


@pytest.mark.parametrize(
    ("lines", "seen"),
    [
        ([HIDE, "place Imp {n} 2", WAIT], []),
        (["place Imp {n} 2", "range Ana Imp {band}", "gm set fear 2", HIDE, WAIT], []),
        ([HIDE, "range Ana Imp {band}", "gm take consequence", "Imp move Ana {band} unseen"], []),
        (["place Imp 3 2", WAIT, "gm set fear 2", HIDE, "place Imp {n} 2"], [3, None]),
        (["place Imp 3 2", WAIT, "place Imp {n} 2", "gm set fear 2", HIDE], [3, None]),
        (["place Imp {n} 2", HIDE, "gm take consequence", "Imp move to 4 4"], [4]),
        (["place Imp {n} 2", HIDE, "gm take consequence", "Imp attack Ana to 4 4 roll 2"], [4]),
        (["place Imp 3 2", HIDE, "gm lift Imp hidden"], [3]),
        (["place Imp 3 2", HIDE, "gm damage Imp amount 9 physical"], [3]),
    ],
)
def test_where_a_hidden_adversary_is_stays_out_until_it_is_seen(lines, seen):
    script = AMBUSH + "\n".join(lines)
    one, other = (
        page_of(script.format(n=n, band=band), player=True)
        for n, band in ((7, "far"), (8, "close"))
    )
    assert one == other
    found = columns(one, "Imp")
    assert found[found[:1] == [None] :] == seen


def test_a_hidden_pc_stays_on_the_players_map():
    html = page_of(f"{AMBUSH}gm condition Ana hidden\nplace Ana 5 1", player=True)
    assert columns(html, "Ana")[-2:] == [1, 5]


def test_the_players_side_is_named_and_can_be_chosen(tmp_path):
    path = tmp_path / "the-traitor.fight"
    path.write_text(filled(STAND, 0), encoding="utf-8")
    first = refight("view", path, "--player", "-o", "-")
    other = refight("view", path, "--player", "--side", "VILLAINS", "-o", "-")
    assert first.err == "Players' copy, for heroes.\n"
    assert ("7411" in first.out, "9000" in first.out) == (False, True)
    assert ("7411" in other.out, "9000" in other.out) == (True, False)
    assert "the-traitor" not in first.out
    exported = refight("export", path, "--to", "html", "--player")
    assert (exported.out, exported.err) == (first.out, first.err)
    wrong = refight("view", path, "--player", "--side", "vilains", "-o", "-")
    assert (wrong.status, wrong.out) == (2, "")
    assert 'Did you mean "villains"?' in wrong.err


def test_what_was_taken_back_and_the_chances_are_left_out():
    fight = Fight.parse(filled(STAND, 0))
    fight.submit("character Zacarias side villains hp 5 agi 0 est 1 ene 1")
    fight.undo()
    chances = [chances_of(9, [3141], 10_000)]
    gm, players = (page_of(fight, player=player, chances=chances) for player in (False, True))
    assert ("Zacarias" in gm, "0.3141" in gm) == (True, True)
    assert ("Zacarias" in players, "0.3141" in players) == (False, False)


def test_an_event_or_field_that_no_list_names_is_left_out(monkeypatch):
    from engine.narration import core

    @frozen
    class OmenRead(Event):
        rule: str = "core.note"

    monkeypatch.setitem(core.tells, OmenRead, lambda *_: "The omen is 5309.")
    fight, known = Fight.parse("system daggerheart"), game_named("daggerheart")
    history = fight._history
    history.game = evolve(
        known,
        reducers={**known.reducers, OmenRead: lambda state, _: state},
        describe_fight=lambda state: {**known.describe_fight(state), "omen": 8675},
    )
    history.restore(history.next_step(history.path[0].intent, [OmenRead()]))
    gm, players = (str(content_of(page_of(fight, player=player))) for player in (False, True))
    assert ("5309" in gm, "8675" in gm) == (True, True)
    assert ("5309" in players, "8675" in players) == (False, False)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("number", range(6))
def test_any_fight_has_a_players_copy_with_no_number_of_a_foe(system, number):
    fight = play(system, number).fight
    html = page_of(fight, player=True)
    content, cast = content_of(html), fight.state().combatants
    own = next(iter(cast.values()))["side"]
    numbers = {
        field
        for step in content["steps"]
        for who, field, value, *_ in step.get("changes", [])
        if who >= 0
        and cast[content["names"][who]]["side"] != own
        and isinstance(value, int | float)
    }
    assert numbers <= {"x", "y", "pa", "pa-committed", "dying-turns"}
    assert not any({"script", "readings", "line"} & set(step) for step in content["steps"])
    said = english(html)
    told = [said[n] for step in content["steps"] for _, n in step.get("lines", [])]
    assert len(told) > 10
    assert [s for s in told if re.search(r"'s Difficulty \d|from seed", s)] == []

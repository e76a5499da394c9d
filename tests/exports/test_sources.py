"""The source of each loss and fall, rounds, and the table of fights."""

import csv
import io

import pytest

from engine import Fight
from engine.exporters.tables import TABLES
from tests.support import random_cards, random_powers
from tests.support.exports import DAGGERHEART, STAND, branched, exported, many_fights

DUEL = """system stand
character Lia side heroes hp 20 agi 2 est 10 ene 12
stand Lia Moon power B +0 speed C +2 dur 4 attack +10
character Rui side villains hp 20 agi 1 est 8 ene 10
character Zé side villains hp 20 agi 0 est 8 ene 10
initiative Lia 15 Rui 9 Zé 2
"""
PARTY = """system daggerheart
pc Ana level 1 evasion 10 hp 3 stress 1 hope 2 armor 2 thresholds 6/12 agility +2
weapon Ana Sabre trait agility range melee dice d8+1 physical
pc Bo level 1 evasion 10 hp 3 stress 1 hope 2 thresholds 6/12 agility +2
weapon Bo Axe trait agility range melee dice d8+1 physical
adversary Ogre difficulty 10 thresholds 8/15 hp 2 stress 3 attack +1 range melee dice 1d20 physical
gm set fear 5
"""
DRAIN = "while Drained { when turn-starts { self lose 2 hp } }"
BURN = "while Burning { when turn-starts { self deal 2 } }"


def table(source, name):
    return list(csv.DictReader(io.StringIO(exported(source, "csv", "--table", name).decode())))


def harms(script):
    rows = table(script, "events")
    kept = (r for r in rows if r["type"] not in ("DamageTaken", "ArmorOffered", "ReactionDemanded"))
    return [f"{r['source']} {r['type']} {r['who']}" for r in kept if r["source"]]


STAND_CASES = {
    "a blow that lands on the answer": (
        "Moon attack Rui hits 1 roll 3 damage 5\nRui dodge roll 2",
        ["Lia HPLost Rui"],
    ),
    "a counter, through a Stand": (
        "Lia end\nRui attack Lia roll 2\nLia counter roll 11 damage 2 1 1 1\nRui pass",
        ["Lia HPLost Rui"],
    ),
    "DUR and then HP": (
        "Lia end\nRui attack Moon roll 20\nLia pass",
        ["Rui DURAbsorbed Lia", "Rui HPLost Lia"],
    ),
    "a drain that waits for the answer": (
        "skill Lia Sap common dice 1 then on-hit lose hp 19\nLia use Sap on Rui roll 15\nRui pass",
        ["Lia HPLost Rui", "Lia HPSet Rui", "Lia DyingStarted Rui"],
    ),
    "the GM": (
        "gm damage Rui amount 3\ngm set Rui hp 19\ngm set Rui hp 0\ngm damage Rui amount 9",
        ["gm HPLost Rui", "gm HPSet Rui", "gm DyingStarted Rui", "gm HPLost Rui", "gm Died Rui"],
    ),
    "three turns Dying": (
        "gm set Rui hp 5\nMoon attack Rui hits 1 roll 3 damage 5\nRui pass\n"
        + "Lia end\nZé end\n" * 3,
        ["gm HPSet Rui", "Lia HPLost Rui", "Lia DyingStarted Rui", "Lia Died Rui"],
    ),
    "the last blow to someone Dying": (
        "gm set Rui hp 0\nMoon attack Rui hits 1 roll 3 damage 5",
        ["gm HPSet Rui", "gm DyingStarted Rui", "Lia HPLost Rui", "Lia Died Rui"],
    ),
    "a condition, from the second of two who have its ability": (
        "".join(
            f"ability {who} Leech {{ action {{ target condition Drained }} {DRAIN} }}\n"
            for who in ("Zé", "Lia")
        )
        + "Lia use Leech on Rui\nLia end",
        ["Lia HPSet Rui"],
    ),
    "a house rule's condition, from a skill": (
        f"house-rule Fire {{ {BURN} }}\nskill Lia Spark common then condition Burning\n"
        "Lia use Spark on Rui\nLia end",
        ["Lia HPLost Rui"],
    ),
    "a house rule's condition, from the GM": (
        f"house-rule Fire {{ {BURN} }}\ngm condition Rui Burning\nLia end",
        ["gm HPLost Rui"],
    ),
    "an ability that strikes back": (
        "ability Rui Thorns { when wounded { target lose 1 hp } }\n"
        "Lia attack Rui roll 12 damage 5\nRui pass",
        ["Lia HPLost Rui", "Rui HPSet Lia"],
    ),
}
VENOM = (
    "ability Ogre Venom { action { target condition Poisoned } "
    "while Poisoned { when %s { %s } } }\n"
    "gm interrupt\nOgre use Venom on Bo\nBo try agility difficulty 5 roll 9 2"
)
BITE = VENOM % ("succeeds", "deal 2 to self")
FELLED = "gm interrupt\nOgre attack Bo roll 15 damage 12\n"
DOWN = ["Ogre HPMarked Bo", "Ogre Fell Bo"]
PARTY_CASES = {
    "an attack": (
        "Ana attack Ogre roll 9 3 damage 7",
        ["Ana HPMarked Ogre", "Ana Defeated Ogre"],
    ),
    "after armor": (
        "gm interrupt\nOgre attack Ana roll 15 damage 12\nAna armor",
        ["Ogre HPMarked Ana"],
    ),
    "the GM, after armor": (
        "gm damage Ana amount 7 physical\nAna armor\ngm set Ogre hp-marked 2",
        ["gm HPMarked Ana", "gm HPMarked Ogre", "gm Defeated Ogre"],
    ),
    "Risk It All": (f"{FELLED}Bo risk-it-all roll 3 10", [*DOWN, "Ogre Died Bo"]),
    "Avoid Death": (f"{FELLED}Bo avoid-death roll 9", [*DOWN, "Ogre FellUnconscious Bo"]),
    "Blaze of Glory": (
        f"{FELLED}Bo blaze-of-glory\nBo attack Ogre damage 1",
        [*DOWN, "Bo HPMarked Ogre", "Bo Defeated Ogre", "Ogre Died Bo"],
    ),
    "Stress from the GM": ("gm stress Bo 2", ["gm HPMarked Bo"]),
    "Stress after a reaction": (
        "feature Ogre Howl then react agility 15 then on-failure mark stress 2\n"
        "gm interrupt\nOgre use Howl on Bo\nBo react roll 1 2",
        ["Ogre HPMarked Bo"],
    ),
    "Stress after a wound and its armor": (
        "feature Ogre Maul range melee dice 1d20 then on-wound mark stress 2\n"
        "gm interrupt\nOgre attack Ana with Maul roll 15 damage 7\nAna armor",
        ["Ogre HPMarked Ana", "Ogre HPMarked Ana"],
    ),
    "a cost": (
        "ability Bo Pact { action { pay 1 hp; self gain 1 hope } }\nBo use Pact",
        ["Bo HPMarked Bo"],
    ),
    "a condition's marks": (VENOM % ("rolled", "self mark 1 hp"), ["Ogre HPMarked Bo"]),
    "a condition's damage": (BITE, ["Ogre HPMarked Bo"]),
    "a condition's Stress": (VENOM % ("rolled", "self mark 2 stress"), ["Ogre HPMarked Bo"]),
    "a condition that kills": (VENOM % ("succeeds", "self perish"), ["Ogre Died Bo"]),
    "a condition that arms its holder": (
        "ability Ana Bless { action { target condition Keen } "
        "while Keen { when hits { target mark 1 hp } } }\n"
        "Ana use Bless on Bo\nBo attack Ogre roll 9 3 damage 1",
        ["Bo HPMarked Ogre", "Bo HPMarked Ogre", "Bo Defeated Ogre"],
    ),
}


@pytest.mark.parametrize("case", STAND_CASES)
def test_the_source_in_a_stand_fight(case):
    lines, expected = STAND_CASES[case]
    assert harms(DUEL + lines) == expected


@pytest.mark.parametrize("case", PARTY_CASES)
def test_the_source_in_a_daggerheart_fight(case):
    lines, expected = PARTY_CASES[case]
    assert harms(PARTY + lines) == expected


def test_statistics_credit_damage_to_its_source():
    def dealt(script, figure):
        combatants = Fight.parse(script).stats().to_json()["fights"][0]["combatants"]
        return {who: own[figure] for who, own in combatants.items() if own[figure]}

    spark = STAND_CASES["a house rule's condition, from a skill"][0]
    assert dealt(DUEL + spark, "damage_dealt") == {"Lia": 2}
    sting = (
        "skill Lia Sting common dice 1 then on-hit deal 3\nLia use Sting on Rui roll 15\nRui pass"
    )
    assert dealt(DUEL + sting, "damage_dealt") == {"Lia": 4}
    assert dealt(PARTY + BITE, "damage_dealt") == {"Ogre": 2}
    assert dealt(PARTY + BITE, "hp_dealt") == {"Ogre": 1}


def test_every_loss_and_fall_of_any_fight_has_a_source_and_no_gain_has():
    plays = [play(n).fight for play in (random_cards.play, random_powers.play) for n in range(4)]
    changes, found = TABLES["changes"], 0
    for fight in (*many_fights(), *plays):
        names = {"gm", *fight._history.state.sheets}
        for values in changes.rows([("", fight._history)]):
            row = dict(zip(changes.columns, values, strict=True))
            lost = {"hp": -1, "hp_marked": 1}.get(row["field"], 0) * (row["delta"] or 0)
            fell = row["field"] == "status" and row["before_text"]
            if lost > 0 or (fell and row["after_text"] not in ("standing", "left")):
                assert row["source"] in names or row["type"] == "Returned", row
                found += 1
            elif lost < 0:
                assert row["source"] is None, row
    assert found > 300


@pytest.mark.parametrize("name", ["events", "dice", "changes"])
def test_every_table_has_the_round(name):
    # Lia's two attacks and Rui's are in round 1, and Rui's `end` starts round 2.
    rows = table(f"{STAND}Lia pass\nRui end\nLia attack Rui roll 2", name)
    assert list(rows[0])[-1] == "round"
    assert (rows[0]["round"], rows[-1]["round"]) == ("0", "2")
    assert {row["round"] for row in rows if row["step"] == "7"} == {"1"}


def test_daggerheart_counts_gm_turns():
    rows = [row for row in table(DAGGERHEART, "events") if row["type"] == "HPMarked"]
    assert [(r["who"], r["round"]) for r in rows] == [("Ogre", "0"), ("Ana", "1"), ("Beto", "2")]


def fight_row(source):
    (row,) = table(source, "fights")
    return [row[name] for name in ("title", "sides", "winner", "length", "deaths", "dead")]


def test_a_fight_has_one_row():
    sides = '["heroes", "villains"]'
    assert fight_row(branched()) == ["", sides, "", "1", "0", "[]"]
    won = f'{DUEL}title "Rout"\ngm set Rui hp -5\ngm set Zé hp 0'
    assert fight_row(won) == ["Rout", sides, "heroes", "1", "1", '["Rui"]']
    assert fight_row("system stand") == ["", "[]", "", "0", "0", "[]"]
    assert fight_row("system stand\noption record loose")[3] == ""


def test_nobody_has_won_while_a_death_move_is_open_or_with_no_foe():
    fallen = f"{PARTY}gm set Ana hp-marked 3\nAna avoid-death roll 9\n{FELLED}"
    assert fight_row(f"{fallen}pause")[2] == ""
    lost = fight_row(f"{fallen}Bo risk-it-all roll 3 10")
    assert lost[1:] == ['["party", "foes"]', "foes", "1", "1", '["Bo"]']
    assert fight_row(PARTY.split("adversary")[0])[1:3] == ['["party"]', ""]

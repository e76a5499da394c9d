"""Each tool plays or shows a power with no code for that power."""

from fractions import Fraction

import pytest

from engine import Fight
from engine.games.stand.moves import first_option
from tests.support import ROOT, brute_force
from tests.support.stand import duel, trio
from tests.support.viewer import page_of

SAMPLE = ROOT / "replays" / "stand-powers.fight"
GUARD = "ability Lia Bulwark { when ally takes-damage { pay 1 pa; redirect } }"
SLOW = {"moon": "power B speed E +2 dur 12 attack +4", "bell": "power B speed D +1 dur 3"}


def test_the_sample_needs_no_ruling_and_passes_audit():
    fight = Fight.open(SAMPLE)
    assert not any(s.waiver or type(s.command).__name__.startswith("Gm") for s in fight.steps)
    assert not fight.audit().findings


@pytest.mark.parametrize(
    ("ability", "line", "defence"),
    [
        ("when hits if face is 8 { deal 7 }", "Lia attack Rui bonus -6", "pass"),
        ("when hits { deal margin }", "Lia attack Rui bonus -4", "pass"),
        ("when deals-damage if total is 13 { bonus 1d4 }", "Lia attack Rui bonus -4", "pass"),
        ("when rolled if face below 3 { reroll }", "Lia attack Rui bonus -6", "pass"),
        ("when foe defends if face is 7 { deal 2 }", "Lia attack Rui roll 12", "block"),
        ("when foe defends if face is 7 { deal 2 }", "Lia attack Rui roll 12", "dodge"),
        ("action { deal highest of 2d4 }", "Lia use Trick on Rui", "pass"),
        (
            "action { targets 2; attack 1; on-hit { lose 1d2 est } }",
            "Lia use Trick on Rui Bell",
            "pass",
        ),
    ],
)
def test_the_odds_hold_whatever_an_ability_reads(ability, line, defence):
    fight = duel(f"ability Lia Trick {{ {ability} }}", **SLOW).fight
    answering = brute_force.answering(defence)
    start, ends = brute_force.every_end(
        fight, line, lambda s, d: answering(s, d) if d else first_option(s)
    )
    brute_force.assert_same(fight, fight.odds(line).defences[defence], start, ends)


def test_the_odds_list_a_guard_as_a_defence():
    odds = trio(GUARD, "Lia end").fight.odds("Rui attack Ana roll 10")
    sixths = {n: Fraction(1, 6) for n in range(1, 7)}
    assert odds.defences["pass"].targets["Ana"].hp_lost == sixths
    assert odds.defences["use Bulwark"].targets["Lia"].hp_lost == sixths


def test_a_what_if_without_the_guard_lets_the_blow_land():
    fight = trio(GUARD, "Lia end", "Rui attack Ana roll 10 damage 6", "Ana pass").fight
    declaration = next(s.number for s in fight.steps if type(s.command).__name__ == "AddAbility")
    fight.submit("Lia use Bulwark")
    other = fight.whatif(drop=[declaration]).fight.state().combatants
    assert (other["Ana"]["hp"], other["Lia"]["hp"]) == (14, 30)


def test_stats_credit_a_drain_to_its_source_and_count_a_changed_attack_once():
    fight = duel(
        "ability Lia Rot { while Rotting { when turn-starts { self deal 3 } } }",
        "ability Lia Push { when rolled { optional; bonus 9 } }",
        "gm condition Rui Rotting source Lia",
        *("Lia attack Rui roll 2", "Lia use Push", "Rui pass damage 4", "Lia end"),
    ).fight
    lia = fight.stats().to_json()["fights"][0]["combatants"]["Lia"]
    assert (lia["attacks"], lia["hits"], lia["damage_dealt"]) == (1, 1, 7)


def test_the_players_copy_keeps_a_foes_unused_power_secret():
    fight = duel(
        "ability Lia Lantern { action { self heal 1 } }",
        "ability Rui Trapdoor { holds 3 tokens; when struck { pay 1 tokens; deal 9 } }",
        "Lia attack Rui roll 11 damage 1",
        "Rui pass",
    ).fight
    assert "Trapdoor" in page_of(fight)
    page = page_of(fight, player=True)
    assert "Lantern" in page
    assert "Trapdoor" not in page


def test_the_next_fight_keeps_conditions_tokens_and_habits():
    fight = duel(
        "ability Rui Rot { holds 2 tokens; while Rotting { lower agi by 1 } }",
        *(GUARD, "Lia habit Bulwark never", "gm counter Rui Rot 5"),
        "gm condition Lia Rotting lasting 2 turns source Rui",
    ).fight
    script = fight.next_script()
    assert "gm condition Lia Rotting lasting 2 turns source Rui" in script
    assert "Lia habit Bulwark never" in script
    after = Fight.parse(script).state().combatants
    assert (after["Lia"]["agi"], list(after["Rui"]["counters"])) == (1, ["Rot=5"])


@pytest.mark.parametrize(
    ("lines", "used"),
    [
        ("action { deal 90 }", True),
        ("action { self deal 9 }", False),
        (
            "action { condition Rotting }; while Rotting { when turn-starts { self lose 40 hp } }",
            True,
        ),
        ("action { condition Dizzy }; while Dizzy { raise attack by 9 }", False),
        ("when struck { optional; deal 9 }", True),
        ("when struck { optional; self deal 9 }", False),
    ],
)
def test_the_sensible_policy_uses_a_power_that_helps_and_no_other(lines, used):
    fight = duel("amend character Lia hp 90", f"ability Lia Trick {{ {lines} }}").fight
    run = fight.simulate(n=1, seed=3, jobs=1).run(1)
    commands = [step.command for step in run.steps]
    on_others = [c for c in commands if getattr(c, "skill", "") == "Trick" and c.target != "Lia"]
    assert bool(on_others) == used

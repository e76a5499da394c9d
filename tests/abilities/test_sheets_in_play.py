"""What abilities make of an amended sheet, and what they hold in the next fight."""

import pytest

from engine import Fight
from tests.support import refight
from tests.support.seats import DUEL, PARTY


@pytest.mark.parametrize(
    ("opening", "ability", "amendment", "sentence"),
    [
        (
            PARTY,
            "Ana Heavy:\n  lower evasion by 1",
            "pc Ana evasion 12",
            "With Heavy, Evasion is 11.",
        ),
        (DUEL, "Lia Quick:\n  raise agi by 2", "character Lia agi 4", "With Quick, AGI is 6."),
        (DUEL, "Lia Rage:\n  raise power by 2", "stand Moon power B 5", "With Rage, Power is 7."),
    ],
)
def test_an_amendment_tells_the_number_in_play(opening, ability, amendment, sentence):
    script = f"{opening}\nability {ability}\namend {amendment}"
    assert sentence in refight("replay", "-", stdin=script).out


@pytest.mark.parametrize(("period", "held"), [("fight", 1), ("rest", 3)])
def test_tokens_for_one_fight_start_afresh_in_the_next(period, held):
    ability = f"ability Ana Fury:\n  holds 1 tokens per {period}\n  action: place 2 tokens"
    after = Fight.parse(Fight.parse(f"{PARTY}\n{ability}\nAna use Fury").next_script())
    assert after.state().combatants["Ana"]["counters"] == (f"Fury={held}",)

import pytest

from tests.support.daggerheart import DEED, GM_TURN, skirmish

#: Against 12, at +2: a critical, success with Hope and with Fear, failure with Hope and with Fear.
ROLLS = ("3 3", "9 2", "2 9", "3 2", "2 3")


@pytest.mark.parametrize(
    ("pace", "ticks"),
    [
        ("", (1, 1, 1, 1, 1)),
        ("on hope-roll", (1, 1, 0, 1, 0)),
        ("on fear-roll", (0, 0, 1, 0, 1)),
        ("on progress", (3, 2, 1, 0, 0)),
        ("on consequence", (0, 0, 1, 2, 3)),
        ("on gm", (0, 0, 0, 0, 0)),
        ("on attack", (0, 0, 0, 0, 0)),
        ("idle", (0, 0, 0, 0, 0)),
    ],
)
def test_each_outcome_ticks_by_its_pace(pace, ticks):
    fight, left = skirmish(f"countdown Flood 20 {pace}"), 20
    for roll, tick in zip(ROLLS, ticks, strict=True):
        left -= tick
        fight.when(f"Ana try agility difficulty 12 roll {roll}").then(f"countdowns Flood={left}")


def test_anyones_attack_ticks_once_however_many_targets():
    fight = skirmish("countdown Flood 5 on attack", "Ana attack Ogre Wolf roll 1 2")
    fight.when("Ogre attack Ana roll 1").then("countdowns Flood=3")


@pytest.mark.parametrize(("loop", "left", "fear"), [("", 0, 1), ("loop", 2, 2)])
def test_it_triggers_at_zero_and_only_a_loop_again(loop, left, fear):
    fight = skirmish(
        f"countdown Flood 2 {loop}\ncountdown Fire 9 on gm",
        "feature Ogre Wave when countdown Flood then gain fear 1",
        "feature Ogre Burn when countdown Fire then gain fear 5",
    )
    fight.when(*[f"Ana {DEED}"] * 4).then(f"fear {fear} countdowns Flood={left} Fire=9")


def test_an_idle_one_waits_to_be_started():
    fight = skirmish(
        """countdown Ritual 6 on gm idle
        feature Ogre Begin uses 1 when spotlighted then start Ritual 1d8
        feature Ogre Bleed when wounded then tick Ritual 1 per-hp"""
    )
    fight.when("gm damage Ogre amount 7 magic").then("countdowns Ritual=6")
    fight.when(GM_TURN, "gm spotlight Ogre", "Ogre use Begin effect-roll 5")
    fight.when("gm damage Ogre amount 7 magic").then("countdowns Ritual=3")


def test_the_gm_ticks_it_down_to_zero_and_up_to_its_start():
    fight = skirmish("countdown Flood 3/4", "gm tick Flood -1")
    fight.refuses("gm tick Flood -1", "dh.countdown")
    fight.when("gm tick Flood 9").then("countdowns Flood=0")


def test_a_loop_that_ticks_itself_stops():
    fight = skirmish(
        "countdown Flood 1 loop",
        "feature Ogre Wave when countdown Flood then tick Flood then gain fear 1",
    )
    fight.when("gm tick Flood").then("fear 1")


@pytest.mark.parametrize(
    ("words", "ticks", "left"),
    [
        ("2 loop increasing", 2, 3),
        ("2 increasing", 5, 4),
        ("3 decreasing", 3, 2),
        ("2 decreasing", 3, 0),
    ],
)
def test_a_loop_starts_again_from_one_more_or_one_less(words, ticks, left):
    skirmish(f"countdown Tide {words}", *[f"Ana {DEED}"] * ticks).then(f"countdowns Tide={left}")


def test_a_countdown_rolls_its_dice_whenever_it_starts():
    fight = skirmish("countdown Tide dice 1d6+1 roll 1 loop").then("countdowns Tide=2")
    fight.when(f"Ana {DEED}", f"Ana {DEED} effect-roll 5").then("countdowns Tide=6")
    fight.when("gm tick Tide 6 effect-roll 3").then("countdowns Tide=4")


def test_an_idle_countdown_rolls_when_it_is_started():
    fight = skirmish("countdown Tide dice 1d6 idle", "feature Ana Go then start Tide")
    fight.when("Ana use Go effect-roll 2").then("countdowns Tide=2")


@pytest.mark.parametrize("words", ["", "dice 3", "dice d6", "dice 1d6 increasing"])
def test_a_countdown_needs_a_number_or_plain_dice(words):
    skirmish().refuses(f"countdown Tide {words}", "dh.countdown")


def test_a_fight_holds_two_hundred_countdowns():
    fight = skirmish(*(f"countdown C{n} 3" for n in range(200)))
    fight.refuses("countdown More 3", "core.limits", "200")

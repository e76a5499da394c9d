"""What each chat tool means by its rolls. The shapes are those of the tools' source."""

import csv
import io
import json

import pytest

from engine import Fight
from engine.importers.pasted_rolls import read_roll
from engine.kernel.errors import InputError
from tests.support import refight
from tests.support.chat import DAGGERHEART_SHEETS, commands, die, draft, message, roll
from tests.support.imports import SRD

AT_OGRE = {"targets": [{"name": "Ogre"}]}
MISS = message("Ana", roll("DualityRoll", 5, die(12, 2), "+", die(12, 1), "+", 2), system=AT_OGRE)
SHOT = ["Ana attack ?target roll 9 4 damage 5 3", "expect modifier +2 damage-dice 2d8+1"]


def holds(script, claims):
    script = script.replace("?sheets", f"{DAGGERHEART_SHEETS}experience Ana Scout +2\n")
    return Fight.parse(script + claims).failed_claims == ()


def attack(check, damage):
    return json.dumps(message("Ana", check, system={**AT_OGRE, "damage": {"main": damage}}))


@pytest.mark.parametrize(
    ("text", "value", "faces"),
    [
        ("4d6k3 (3, ~~5~~, 3, ~~6~~)", 6, (3, 3)),
        ("4d6k3 (3, 5, 3, 6)", 6, (3, 3)),
        ("4d6kh3 (3, 5, ~~2~~, 6)", 14, (3, 5, 2, 6)),
        ("4d6pl1 (3, 5, 2, 6)", 14, (3, 5, 2, 6)),
        ("4d6ph1 (3, 5, 2, 6)", 10, (3, 5, 2, 6)),
        ("4d6p1 (1, 5, 1, 6)", 11, (5, 6)),
        ("4d6k>3 (3, 5, 2, 6)", 11, (5, 6)),
        ("4d6p<3 (3, 5, 2, 6)", 14, (3, 5, 6)),
        ("4d6kh1kl1 (3, 5, 2, 6)", 8, (2, 6)),
        ("4d6kh3pl1 (3, 5, 2, 6)", 11, (5, 6)),
        ("2d6ro1 (1, 1, 4)", 5, (1, 4)),
        ("2d6rr<3 (1, 2, 5, 4)", 9, (5, 4)),
        ("2d20ro1kh1 (~~1, 5~~, 9)", 9, (5, 9)),
        ("2d6rol1 (~~2~~, 1, 4)", 5, (1, 4)),
        ("2d6e6mi2 (2, 4)", 6, (2, 4)),
    ],
)
def test_avraes_operators(text, value, faces):
    found = read_roll(f"**Result**: {text}")
    assert (found.value, found.throws[0].faces) == (value, faces)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d20k1 (~~17~~, ~~4~~) = `0`", "keeps none of its dice"),
        ("1d6e6 (**6!**, 2) = `8`", "more than dice"),
        ("1d6ra3 (3!, 2) = `5`", "more than dice"),
        ("1d20mi10 (3 -> 10) = `10`", "more than dice"),
        ("1d20 (15) >= 12 = `1`", "more than dice"),
        ("I hit ((1d6 (4) + 1) * 2 = `10`) hard", "more than dice"),
    ],
)
def test_what_avrae_makes_of_more_than_faces_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        read_roll(text)


@pytest.mark.parametrize(
    ("ops", "value"), [("k3", 14), ("kh3", 14), ("kl1", 2), ("dl1", 14), ("dh1", 10), ("c5", 16)]
)
def test_rollems_operators(ops, value):
    assert read_roll(f"` {value} ` ⟵ [6, 5, 3, 2] 4d6{ops}").value == value


def test_dice_dropped_by_their_face_are_reported():
    result = draft("attack: 2d12 (9, 4) = 13\ndamage: 4d6k3 (3, 5, 3, 6) = 6")
    assert commands(result.out)[0] == "?who attack ?target roll 9 4 damage 3 3"
    assert "only those that it kept" in result.err


@pytest.mark.parametrize(
    "later",
    [
        message("Ana", roll("FateRoll", 6, die(12, 6))),
        message("Ana", roll("FateRoll", 6, die(20, 6))),
        message("Ana", roll("DHRoll", 6, die(6, 6), roll={"type": "diceSet"})),
        message("Ana", roll("Roll", 6, die(12, 6)), flavor="Rolagem de destino"),
    ],
)
def test_a_roll_for_something_else_is_not_the_damage_of_a_miss(later):
    lines = commands(draft(json.dumps([MISS, later])).out)
    assert "damage" not in "".join(lines)
    assert lines[-1] == "?unplaced 6"


def test_the_damage_on_another_features_card_is_not_that_of_a_miss():
    harm = {"damage": {"main": roll("DamageRoll", 3, die(8, 3))}}
    later = message("Ana", roll("DHRoll", 6, die(6, 6)), system=harm)
    assert commands(draft(json.dumps([MISS, later])).out)[-2:] == ["?unplaced 6", "?unplaced 3"]


@pytest.mark.parametrize(
    "fate", ["1d12h = 6 = 6", "'fate', 6 ⟵ [6] 1d12", "Result: 1d12 (6) [fear]"]
)
def test_a_fate_roll_in_text_leaves_room_for_the_real_damage(fate):
    text = f"[20:01] Ana\nattack: 2d12 (9, 4) + 2 = 15\n{fate}\nResult: 2d8 (5, 3) + 1"
    assert commands(draft(text).out) == [*SHOT, "?unplaced 6"]


def test_a_roll_with_a_strange_label_is_damage_only_with_a_remark():
    result = draft("attack: 2d12 (9, 4) = 13\nweather: 1d6 (2) = 2")
    assert '-:2: ?: The roll "weather" is taken as the damage' in result.err


@pytest.mark.parametrize(
    ("options", "words", "hope"),
    [
        # Two Hope at first, one for the Experience, and one from the roll.
        ({"experiences": ["x"]}, "experience Scout", 2),
        ({"extraFormula": "+2"}, "bonus 2", 3),
    ],
)
def test_what_was_added_to_a_foundry_roll_is_on_its_line(options, words, hope):
    labels = ["DAGGERHEART.CONFIG.Traits.agility.name", *["Scout"] * ("experiences" in options)]
    about = {"type": "attack", "modifiers": [{"label": each, "value": 2} for each in labels]}
    terms = (die(12, 6), "+", die(12, 3), "+", 2, "+", 2)
    check = roll("DualityRoll", 13, *terms, roll=about, **options)
    script = draft(attack(check, roll("DamageRoll", 9, die(8, 5, 3), "+", 1))).out
    assert commands(script)[0] == f"Ana attack Ogre {words} roll 6 3 damage 5 3"
    assert holds(script, f"expect Ogre hp-marked 2\nexpect Ana hope {hope}")


@pytest.mark.parametrize("sides", [6, 8])
@pytest.mark.parametrize("critical", [False, True])
def test_an_extra_damage_die_checks(sides, critical):
    """13 is Major. A critical adds the most of every die, and is Severe."""
    most = 16 + sides if critical else 0
    check = roll("DualityRoll", 20, die(12, 9), "+", die(12, 9 if critical else 4), "+", 2)
    harm = roll("DamageRoll", 13 + most, die(8, 5, 3), "+", 1, "+", die(sides, 4), "+", most)
    script = draft(attack(check, harm)).out
    assert f"extra 1d{sides} damage 5 3 4" in script
    assert holds(script, f"expect Ogre hp-marked {3 if critical else 2}")


@pytest.mark.parametrize(
    ("damage", "words", "said"),
    [
        ("1d8 (5) + 1d8 (3) + 1", "4 damage 5 3", ""),
        ("1d8 (5) + 1d6 (2) + 1d8 (3)", "4 extra 1d6 damage 5 3 2", "written as `extra`"),
        ("2d8 (5, 3) + 1d6 (2) + 1d4 (1)", "4 extra 1d6 damage 5 3 2 1", "what adds 1d4"),
    ],
)
def test_typed_damage_has_the_weapons_dice_first(damage, words, said):
    result = draft(f"attack: 2d12 (9, 4) = 13\ndamage: {damage}")
    assert commands(result.out)[0].endswith(words)
    assert said in result.err if said else not result.err


@pytest.mark.parametrize(
    "reply",
    [
        "I shoot (2d12 (9, 4) + 2 = `15`) for...\n...for (2d8 (5, 3) + 1 = `9`)",
        "(Attack: 2d12 (9, 4) + 2 = 15)\n...note: (quietly) (2d8 (5, 3) + 1 = 9) damage",
    ],
)
def test_avraes_inline_rolls_are_those_of_the_player_who_wrote_them(reply):
    result = draft(f"Ana — 20:01\nI shoot [[2d12+2]] for [[2d8+1]]\nAvrae APP — 20:01\n{reply}")
    assert (result.status, result.err, commands(result.out)) == (0, "", SHOT)


def test_a_speaker_is_the_same_in_capitals():
    text = "[20:01] Ana\nattack: 2d12 (9, 4) + 2 = 15\n[20:02] ANA\nResult: 2d8 (5, 3) + 1"
    assert commands(draft(text).out) == SHOT


def test_the_words_beside_an_inline_roll_tell_its_purpose():
    assert commands(draft("I try to dodge (1d20 (8) = `8`) it").out) == ["?who dodge roll 8"]


ANA = {"id": "7", "name": "ana_92", "nickname": "Ana", "isBot": False}
RUI = {"id": "8", "name": "rui", "nickname": "Rui", "isBot": False}
BOT = {"id": "9", "name": "Dice", "nickname": "Dice", "isBot": True}
BOTH = "**attack**: 2d12 (9, 4) + 2 = `15`\n**damage**: 2d8 (5, 3) + 1 = `9`"


def exported(*messages):
    numbered = [{"id": str(n), "content": "", **each} for n, each in enumerate(messages)]
    return json.dumps({"guild": {}, "channel": {}, "messages": numbered}, indent=2)


@pytest.mark.parametrize(
    "answer",
    [
        {"content": BOTH, "reference": {"messageId": "0"}},
        {"content": BOTH, "interaction": {"user": ANA}},
        {"content": f"@Ana  🎲\n{BOTH}"},
        {"content": f"<@7>  :game_die:\n{BOTH}"},
        {
            "embeds": [
                {"title": "Ana attacks with a Bow!", "fields": [{"name": "Meta", "value": BOTH}]}
            ]
        },
    ],
)
def test_an_export_tells_whom_a_bot_answers(answer):
    asked = [{"author": who, "content": "!r 2d12+2 attack"} for who in (ANA, RUI)]
    result = draft(exported(*asked, {"author": BOT, **answer}))
    assert (result.status, result.err, commands(result.out)) == (0, "", SHOT)


def test_avraes_embed_names_the_target():
    field = {"name": "Ogre", "value": BOTH.replace("attack", "To Hit")}
    embed = {"title": "Ana attacks with a Bow!", "fields": [field]}
    assert holds(draft(exported({"author": BOT, "embeds": [embed]})).out, "expect Ogre hp-marked 2")


def test_a_bad_roll_of_an_export_has_the_line_of_its_message():
    text = exported({"author": ANA}, {"author": BOT, "content": "25 ⟵ [25] 1d20"})
    line = text.splitlines().index('      "id": "1",')
    assert draft(text).err == f"-:{line}: ?: A d20 has no 25.\n"


@pytest.mark.parametrize("separator", ",;\t")
def test_an_export_as_csv(separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [
            ["AuthorID", "Author", "Date", "Content", "Attachments", "Reactions"],
            ["7", "Ana#0042", "2026-01-02", "I shoot [[2d12+2]], for [[2d8+1]]", "", ""],
            ["9", "Avrae#6944", "2026-01-02", BOTH, "", ""],
        ]
    )
    assert commands(draft(text.getvalue()).out) == SHOT


@pytest.mark.parametrize("messages", [(), ({"author": ANA, "content": "hello"},)])
def test_an_export_without_rolls_says_so(messages):
    assert draft(exported(*messages)).err == "-: This chat holds no rolls.\n"


def shared(name):
    file = SRD.parent / "imports/constructed" / name
    if not file.exists():
        pytest.skip("needs the shared files")
    result = refight("import", str(file))
    assert result.status == 0
    return result.out


@pytest.mark.parametrize("name", ["experience.json", "bonusdamage.json"])
def test_the_shared_foundry_hits_check(name):
    assert holds(shared(name), "expect Ogre hp-marked 2")


def test_the_shared_fate_roll_stands_apart():
    lines = ["Ana attack Ogre roll 2 1", "expect modifier +2", "?unplaced 6"]
    assert commands(shared("miss_then_fate.json")) == lines


def test_the_shared_inline_rolls():
    assert commands(shared("inline.txt")) == SHOT


@pytest.mark.parametrize("name", ["dce.json", "dce.csv"])
def test_the_shared_exports(name):
    assert commands(shared(name))[::2] == [
        "ana attack ?target roll ?hope-first 9 4 damage 8 1",
        "rui attack ?target roll 3 11",
    ]

"""An audit of JSON Lines that were edited by hand."""

import pytest

from engine import Fight
from tests.support import refight
from tests.support.disputes import DUEL, PARTY, as_lines, as_text, fight_of, from_lines

STAND = "Moon attack Rui roll 7 damage 3 7 2 9", "Rui block roll 16", "Lia move", "Rui move"
DAGGERHEART = "Ana attack Ogre roll 4 7 damage 7", "Ogre attack Ana roll 12 damage 1 2", "Ana armor"
SEEDED = "seed 4", "Moon attack Rui roll 7", "Rui block"


def edited(fight, kind, change):
    rows = as_lines(fight)
    change(next(row for row in rows if row["type"] == kind))
    return from_lines(rows).audit()


def steps(report):
    return [finding.step.number for finding in report.findings]


def edit_step(fight, number, **envelope):
    return from_lines([row | envelope if row["step"] == number else row for row in as_lines(fight)])


@pytest.mark.parametrize(
    ("fight", "kind", "step", "words"),
    [
        ((DUEL, *STAND), "HPLost", 8, ("Rui loses 1 HP.", "Rui loses 4 HP.")),
        ((PARTY, *DAGGERHEART), "HPMarked", 7, ("marks 1 HP.", "marks 2 HP.")),
    ],
)
def test_an_altered_amount_is_one_difference(fight, kind, step, words):
    report = edited(fight_of(*fight), kind, lambda row: row["data"].update(amount=1))
    assert (steps(report), report.verdict) == ([step], "altered")
    recorded, ruled = report.text().split("Given by the rules, and not recorded:")
    assert (words[0] in recorded, words[1] in ruled) == (True, True)
    assert report.to_json()["findings"][0]["details"][0].startswith(f"{kind}.amount is recorded")


def test_an_altered_strike_does_not_cascade_into_its_answer():
    report = edited(
        fight_of(DUEL, *STAND), "DefenceOffered", lambda r: r["data"]["strike"].update(total=30)
    )
    assert steps(report) == [7]
    assert "`refight audit --json`" in report.text()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda dice: dice.pop(), "A die is missing: damage has 3, and the rule rolls 4."),
        (lambda dice: dice.append(dice[0]), "There is a spare die: damage has 5"),
        (lambda dice: dice[0].update(face=dice[0]["face"] % 10 + 1), "and the seed gives"),
        (lambda dice: dice[0].update(source="table"), "another source than its own"),
    ],
)
def test_a_fault_in_seeded_dice_is_named(change, words):
    report = edited(
        fight_of(DUEL, *SEEDED), "HitsDealt", lambda r: change(r["data"]["roll"]["dice"])
    )
    assert steps(report) == [9]
    assert words in report.text()


def test_a_table_die_is_held_to_its_line():
    report = edited(
        fight_of(DUEL, *STAND), "HitRolled", lambda r: r["data"]["roll"]["dice"][0].update(face=9)
    )
    assert "is recorded as 9, and the line gives 7." in report.text()


def test_the_kept_die_of_a_reroll_is_not_called_forged():
    fight = fight_of(PARTY, "seed 3", "Ana try agility difficulty 12 reroll fear")
    report = edited(fight, "DualityRolled", lambda r: r["data"]["results"][0].update(total=99))
    assert (steps(report), report.findings[0].dice) == ([8], ())


@pytest.mark.parametrize(("copies", "words"), [(0, "and not recorded"), (2, "and not given")])
def test_a_deleted_or_repeated_line(copies, words):
    rows = as_lines(fight_of(DUEL, *STAND))
    rows = [row for row in rows for _ in range(copies if row["type"] == "HPLost" else 1)]
    report = from_lines(rows).audit()
    assert steps(report) == [8]
    assert words in report.text()


@pytest.mark.parametrize(
    ("step", "envelope"),
    [(8, {"implied": True}), (9, {"implied": True}), (8, {"command": "Rui block roll 15"})],
)
def test_a_changed_envelope(step, envelope):
    assert steps(edit_step(fight_of(DUEL, *STAND), step, **envelope).audit()) == [step]


def test_seeded_dice_from_a_chosen_address_are_shown():
    assert steps(edit_step(fight_of(DUEL, *SEEDED), 9, action="lucky").audit()) == [9]
    report = fight_of(DUEL, "seed 4", 'Moon attack Rui @action "lucky"').audit()
    assert (report.ok, report.to_json()["readdressed"]) == (True, [8])


def test_another_revision_may_explain_a_number_but_never_a_die():
    def verdict(kind=None, change=None):
        rows = as_lines(fight_of(DUEL, *SEEDED))
        rows[0]["data"]["revision"] += 1
        for row in rows:
            if row["type"] == kind:
                change(row["data"])
        return from_lines(rows).audit().verdict

    def turn_die(data):
        data["roll"]["dice"][0]["face"] = data["roll"]["dice"][0]["face"] % 10 + 1

    assert verdict() == "sound"
    assert verdict("CostPaid", lambda data: data.update(halves=1)) == "revised"
    assert verdict("HitsDealt", turn_die) == "altered"


def test_rulings_and_waivers_are_listed_with_their_branch():
    fight = fight_of(DUEL, 'gm set Rui hp 9 because "a trap"', 'allow "he was quick" Rui move')
    fight.undo()
    fight.submit("gm set Lia hp 3")
    report = fight.audit().to_json()
    assert [(r["step"], r["branch"]) for r in report["rulings"]] == [(7, "main"), (8, "2")]
    assert [(w["reason"], w["rules"]) for w in report["waivers"]] == [
        ("he was quick", ["stand.pa"])
    ]


def test_the_hash_changes_with_an_edit_that_the_rules_allow():
    one, other = (fight_of(DUEL, f'note "{text}"') for text in ("rain", "sun"))
    assert one.audit().head_hash != other.audit().head_hash


@pytest.fixture
def altered(tmp_path):
    rows = as_lines(fight_of(DUEL, *STAND))
    next(row for row in rows if row["type"] == "HPLost")["data"]["amount"] = 50
    (path := tmp_path / "altered.jsonl").write_text(as_text(rows))
    return path


def test_the_command_exits_1_on_a_difference(altered):
    result = refight("audit", altered, "--json")
    assert (result.status, [d["step"] for d in result.json["findings"]]) == (1, [8])
    assert "o registro foi alterado" in refight("audit", altered, "--lang", "pt").out


def test_what_can_be_read_of_a_broken_file_is_audited(altered):
    altered.write_text(altered.read_text() + "{\n")
    result = refight("audit", altered)
    assert (result.status, "not recorded" in result.out, "JSON" in result.err) == (1, True, True)


def test_other_reports_do_not_blame_an_edit_on_a_ruling(altered):
    fight = Fight.open(altered)
    for report in (fight.why_step(8), fight.whatif(), fight.rulings()):
        assert "Step 8 was not recorded as the rules give it" in report.text()
    effects = {trial.option: trial.effect for trial in fight.rulings().trials}
    assert (effects["reaction-debt"], effects["block-rounding"]) == ("nothing", "numbers")
    assert fight.why("Rui", "hp").value == 150

"""A key that may hold a rule is read or reported, in each kind of record and each format."""

import json

import pytest

from tests.support import refight
from tests.support.imports import NEWT, NEWT_LINE, imported

CLASS = {"name": "Pilot", "evasion": "10", "hp": "6", "hope_feature_name": "Tack"}
WEAPON = {"name": "Oar", "trait": "Strength", "range": "Melee", "damage": "d8 phy", "burden": "1"}
ARMOR = {"name": "Oilskin", "base_thresholds": "5/10", "base_score": "2"}
GILLS = [{"name": "Gills", "text": "Swim."}]
RECORDS = {
    "Giant Newt": NEWT,
    "Fen": {"name": "Fen", "difficulty": "11", "impulses": "Sink"},
    "Pilot": CLASS,
    "Oar": WEAPON,
    "Oilskin": ARMOR,
    "Tide": {"name": "Tide", "domain": "Sea", "level": "1", "recall": "1", "text": "It rises."},
    "Diver": {"name": "Diver", "foundation": [{"name": "Depth", "text": "Sink."}]},
    "Newtfolk": {"name": "Newtfolk", "description": "Damp.", "feature": GILLS},
    "Eel Oil": {"name": "Eel Oil", "roll": "3", "description": "It burns."},
}
GIFTS = "".join(f' with "{name}"' for name in list(RECORDS)[3:])
ADD = f'library "all.json"\nadd "Giant Newt"\nadd Fen\nadd Pilot as Ana{GIFTS}'
FORGED = {
    "name": "GIANT NEWT",
    "id": "X1",
    "difficulty": "12",
    "thresholdMajor": "6",
    "thresholdSevere": "12",
    "hp": "4",
    "stress": "2",
    "atk": "+1",
    "weaponName": "Bite",
    "weaponRange": "Melee",
    "weaponDamage": "1d8 phy",
    "count": "1",
}


def said(tmp_path, lines, changed=None, **more):
    records = [{**own, **(more if name == changed else {})} for name, own in RECORDS.items()]
    (tmp_path / "all.json").write_text(json.dumps(records), encoding="utf-8")
    (tmp_path / "a.fight").write_text(f"system daggerheart\n{lines}\n", encoding="utf-8")
    result = refight("check", str(tmp_path / "a.fight"))
    assert ": ok" in result.out, result.err
    return result.err


def test_records_with_known_keys_alone_report_none(tmp_path):
    assert "left out" not in said(tmp_path, ADD)


@pytest.mark.parametrize("name", RECORDS)
def test_add_reports_an_unread_key_of_any_record(tmp_path, name):
    assert f"{name}: These fields are left out: `perk`." in said(tmp_path, ADD, name, perk="+1")


@pytest.mark.parametrize("name", ["Pilot", "Oar", "Oilskin"])
def test_a_pc_from_import_reports_those_of_its_class_and_gear(tmp_path, name):
    line = 'import "all.json" Pilot as Ana with Oar with Oilskin'
    whose = "Ana" if name == "Pilot" else name
    assert f"{whose}: These fields are left out: `perk`." in said(tmp_path, line, name, perk="+1")


def test_a_feature_that_is_added_by_itself_reports_those_of_its_record(tmp_path):
    lines = 'library "all.json"\nadd Pilot as Ana with Depth'
    assert "Diver: These fields are left out: `perk`." in said(tmp_path, lines, "Diver", perk="+1")


@pytest.mark.parametrize(
    ("record", "field"),
    [
        ({**NEWT, "feats": [{**GILLS[0], "damage": "2d6"}]}, "feats.0.damage"),
        ({**NEWT, "feats": [{**GILLS[0], "desc": "Dive."}]}, "feats.0.desc"),
        ({**NEWT, "feats": [{**GILLS[0], "cost": "2"}]}, "feats.0.cost"),
        ({**NEWT, "feat_1_name": "Gills", "feat_1_cost": "2"}, "feat_1_cost"),
        ({**NEWT, "dice": "2d6"}, "dice"),
        ({**NEWT, "items": "A shield: +2 Difficulty"}, "items"),
        ({**NEWT, "roll": "+3", "description": "Damp."}, "roll"),
        ({**WEAPON, "attack": "+1"}, "attack"),
        ({**FORGED, "count": "3"}, "count"),
        ({"adversaries": [FORGED], "houseRules": ["x"]}, "houseRules"),
    ],
)
def test_a_key_is_harmless_only_where_it_is_known_to_be(record, field):
    assert f"left out: `{field}`." in imported(record).err


def test_a_fence_reports_the_keys_inside_its_features():
    rows = [f"{key}: {value}" for key, value in NEWT.items()]
    rows += ["dice: true", "features:", "- {name: Gills, desc: Swim., flavor: Wet, recharge: 5}"]
    result = imported("\n".join(["```daggerheart", *rows, "```"]))
    assert "These fields are left out: `features.0.recharge`." in result.err


def test_a_subclass_and_an_ancestry_are_read_from_columns(tmp_path):
    (tmp_path / "s.csv").write_text("Name,Foundation 1 Name,Mastery 1 Name\nWader,Depth,Abyss\n")
    (tmp_path / "h.csv").write_text("Name,Description,Feat 1 Name\nFenborne,Damp.,Stilts\n")
    err = said(tmp_path, 'library "."\nadd Pilot as Ana with "Wader Mastery" with Fenborne')
    assert "type their effects: Abyss." in err and "type their effects: Stilts." in err


@pytest.mark.parametrize(
    "data", [[FORGED], {"adversaries": [FORGED], "environments": [], "lastUpdated": 1}]
)
def test_daggerforge_gives_the_same_sheet(data):
    result = imported(data)
    assert (result.out, result.err) == (NEWT_LINE + "\n", "")


@pytest.mark.parametrize(
    "feature",
    [
        {"cost": "Mark a Stress", "desc": "to clear 2 HP."},
        {"cost": "Mark a Stress", "richContent": "<p>Clear 2 HP.</p>"},
        {"cost": "Mark a Stress", "richContent": "<p>Mark a Stress to clear 2 HP.</p>"},
        {"cost": "None", "text": "Mark a Stress to", "bullets": None, "textAfter": "clear 2 HP."},
    ],
)
def test_daggerforge_charges_a_cost_once(feature):
    result = imported({**FORGED, "features": [{"name": "Mend", "type": "Action", **feature}]})
    assert result.out.splitlines()[1] == 'feature "Giant Newt" Mend stress 1 then self clear hp 2'
    assert result.err == ""


@pytest.mark.parametrize("word", ["Special", "Special (see “Depth”)", "Especial"])
def test_a_special_difficulty_is_left_unknown(word):
    result = imported({"name": "Fen", "impulse": "Sink", "difficulty": word})
    assert result.out == "environment Fen\n"
    assert "Its Difficulty is no number, and is left unknown." in result.err


def aliased(blocks):
    rows = [f"{key}: {value}" for key, value in NEWT.items()]
    rows += ["a0: &a0 [x,x,x,x,x,x,x,x,x]"]
    rows += [f"a{n}: &a{n} [{','.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 4)]
    return "\n".join(["```statblock", *rows, "```", ""]) * blocks


def test_the_budget_for_yaml_aliases_is_for_the_whole_file():
    # A block unfolds to some 8,300 values.
    assert imported(aliased(10)).out == (NEWT_LINE + "\n") * 10
    refused = imported(aliased(14))
    assert refused.out == ""
    assert "The YAML aliases of this file unfold to more than 100" in refused.err


def test_yaml_that_is_pasted_from_a_chat_keeps_its_fence():
    rows = [f"{key}: {value}" for key, value in NEWT.items()]
    assert imported("\n".join(["```yaml", *rows, "```"])).out == NEWT_LINE + "\n"

"""Other people's files, each against its right result. They skip where the files are absent."""

import re
import time

import pytest

from engine import import_file
from engine.importers.library import open_given
from engine.importers.part import formats
from engine.kernel.errors import InputError
from tests.support import refight
from tests.support.imports import SRD, records, with_files

LATER, IMPORTS = SRD.with_name("srd-2026"), SRD.with_name("imports")
pytestmark = pytest.mark.skipif(not LATER.is_dir(), reason="the SRD's files are absent")
#: Evasion, Armor Score and thresholds at level 1, from each class and the gear that it suggests.
CLASSES = {
    "Bard": (11, 3, "6/12"),
    "Druid": (10, 4, "7/14"),
    "Guardian": (8, 4, "8/16"),
    "Ranger": (12, 3, "7/14"),
    "Rogue": (13, 3, "6/12"),
    "Seraph": (8, 5, "8/16"),
    "Sorcerer": (11, 3, "6/12"),
    "Warrior": (10, 4, "8/16"),
    "Wizard": (11, 3, "7/14"),
}


def added(path, lines):
    return with_files(f'system daggerheart\nlibrary "{path.as_posix()}"\n{lines}\n')


@pytest.mark.parametrize("line", ['import "{path}" {name}', "add {name}"])
def test_each_class_with_its_gear_is_the_same_in_both_layouts(line, tmp_path):
    claims = "".join(f"expect {name} evasion {n}\n" for name, (n, _, _) in CLASSES.items())
    scripts = []
    for layout in (SRD, LATER):
        lines = [line.format(path=layout.as_posix(), name=name) for name in CLASSES]
        text = "\n".join(["system daggerheart", f'library "{layout.as_posix()}"', *lines, claims])
        # Only the later layout has a Druid's beastforms.
        script = re.sub(r"(?m)^ability Druid .*(\n .*)*\n", "", with_files(text).script())
        scripts.append(script.replace("’", "'"))
        (path := tmp_path / "party.fight").write_text(text, encoding="utf-8")
        assert ": ok" in refight("check", str(path)).out
    assert scripts[0] == scripts[1]
    for name, (_, armor, thresholds) in CLASSES.items():
        score = armor if line.startswith("import") else r"\d"
        assert re.search(f"pc {name} .* armor {score} thresholds {thresholds}", scripts[1])


def test_no_adversary_of_the_later_layout_loses_a_feature():
    found = import_file(LATER / "adversaries.json")
    assert (len(found.names), found.errors) == (129, ())
    assert not [each for each in found.notices if "left out" in str(each)]
    read = open_given(formats(), str(LATER / "adversaries.json")).everything()
    assert [len(each.entry.block.features) for each in read] == [
        len(record["feature"]) for record in records(LATER / "adversaries.json")
    ]


@pytest.mark.parametrize("layout", [SRD, LATER])
def test_every_environment_imports(layout):
    found = import_file(layout / "environments.json")
    assert (len(found.names), found.errors) == (19, ())
    assert "environment Ambushed\n" in found.script


def test_the_page_of_the_bear_equals_its_json():
    page, data = IMPORTS / "srd-bear.md", SRD / "adversaries.json"
    assert import_file(page).script == import_file(data, "Bear").script
    assert added(page, "add Bear").script() == added(data, "add Bear").script()


def test_daggerforge_equals_the_json():
    forge, data = IMPORTS / "daggerforge.json", SRD / "adversaries.json"
    assert import_file(forge).script == import_file(data, "Acid Burrower").script
    line = 'add "Acid Burrower"'
    assert added(forge, line).script() == added(data, line).script()


def test_a_translation_has_its_keywords_and_the_declarations_of_the_original():
    page = IMPORTS / "pt-tunel-acido.md"
    assert import_file(page).script.splitlines()[0] == (
        'adversary "Túnel Ácido" difficulty 14 thresholds 8/15 hp 8 stress 3 attack +3 '
        "range very-close dice 1d12+2 physical relentless 3"
    )
    script = added(page, 'add "Túnel Ácido" as It').script()
    for own, english in {
        "Sentido de Tremor": "Tremor Sense",
        "Erupção Terrestre": "Earth Eruption",
        "Cuspir Ácido": "Spit Acid",
        "Banho Ácido": "Acid Bath",
    }.items():
        script = script.replace(own, english)
    assert script == added(SRD / "adversaries.json", 'add "Acid Burrower" as It').script()


def test_a_hundred_blocks_of_aliases_get_one_quick_refusal():
    start = time.process_time()
    with pytest.raises(InputError, match="YAML aliases of this file"):
        import_file(SRD.parents[1] / "cases/costly/yaml-blocks100.md")
    assert time.process_time() - start < 2

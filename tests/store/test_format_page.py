"""The page that specifies the log is enough to read one, with msgpack and nothing of ours."""

import json
import re
import subprocess
import sys

import pytest

from engine import Fight
from engine.kernel.dice import draw
from engine.kernel.rolls import rolls_in
from engine.store.plain import to_dict
from engine.store.records import stored_name
from tests.corpus.freeze import frozen_fights
from tests.support import ROOT
from tests.support.logs import ends, flipped, sample
from tests.support.random_play import SYSTEMS, play

PAGE = (ROOT / "docs/reference/log-format.md").read_text(encoding="utf-8")
READER, DICE = re.findall(r"^```python\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


def defined(code, name):
    exec(code, scope := {})
    return scope[name]


def as_the_page_has_it(fight):
    def record(each):
        return [stored_name(type(each), fight.system), to_dict(each)]

    steps = [
        {"parent": s.parent, "command": record(s.command), "events": [*map(record, s.events)]}
        for s in fight.steps
    ]
    return [steps, fight.head_hash]


def test_the_pages_reader_reads_every_type_without_the_engine(tmp_path):
    logs = [files["fightlog"] for files in frozen_fights().values()]
    assert logs
    program = (
        f"import json, sys\nsys.modules['engine'] = None\n{READER}\n"
        "print(json.dumps([read(open(path, 'rb').read()) for path in sys.argv[1:]]))"
    )
    # Written afresh, since the page's reader has no upcasters.
    copies = [tmp_path / str(number) for number in range(len(logs))]
    for log, copy in zip(logs, copies, strict=True):
        Fight.parse(log).save(copy)
    out = subprocess.check_output([sys.executable, "-c", program, *copies], cwd=tmp_path)
    assert json.loads(out) == [as_the_page_has_it(Fight.open(copy)) for copy in copies]


def test_the_pages_reader_tells_a_torn_tail_from_damage():
    read = defined(READER, "read")
    assert read(sample()[:-1] + bytes(9)) == read(sample()[: ends(sample())[-2]])
    for at in range(0, len(sample()), 5):
        with pytest.raises(ValueError, match=r"damage|not a log"):
            read(flipped(sample(), at, at % 8))


def test_the_pages_test_vector_holds():
    row = re.search(r"^\| (\d+) \| `(.+)` \| `(.+)` \| `(.+)` \| 4d10 \| (.+) \|$", PAGE, re.M)
    seed, action, purpose, words, faces = row.groups()
    faces = [int(face) for face in faces.split()]
    assert [(int(word, 16) * 10 >> 32) + 1 for word in words.split()] == faces
    assert draw(int(seed), action, purpose, (10,) * 4) == faces


def test_the_pages_formula_holds_beyond_one_block():
    address = -3, "joao attack 2", "Damage  João", tuple(range(2, 42))
    assert defined(DICE, "faces")(*address) == draw(*address)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_pages_formula_gives_the_seeded_dice_of_a_fight(system):
    faces, fight = defined(DICE, "faces"), play(system, 0).fight
    seed = fight._history.state.table.seed
    dice = [
        (die.face, face)
        for step in fight.steps
        for roll in rolls_in(step.events)
        for die, face in zip(
            roll.dice, faces(seed, step.action, roll.purpose, roll.sides), strict=True
        )
        if die.source == "seed"
    ]
    assert dice
    assert [pair for pair in dice if pair[0] != pair[1]] == []

"""The worked cards in each tool: printed, stored, audited and told."""

import pytest

from engine import Fight
from tests.support import ROOT

CARDS = sorted(ROOT.glob("tests/cases/abilities/*.fight"))
each_card = pytest.mark.parametrize("path", CARDS, ids=lambda path: path.stem)


@each_card
def test_it_prints_and_reads_back_the_same(path):
    fight = Fight.open(path)
    again = Fight.parse(fight.script())
    assert [step.command for step in again.steps] == [step.command for step in fight.steps]
    assert again.script() == fight.script()


@each_card
def test_it_is_stored_audited_and_told(path):
    fight = Fight.open(path)
    stored = Fight.parse(fight.to_bytes())
    assert stored.audit().ok
    assert stored.tell() == fight.tell()

"""Logs that the first release wrote, with results that the rules have since corrected."""

from pathlib import Path

import pytest

from engine import Fight

#: A claim as the first release's rules gave it, and as today's do.
CLAIMS = {
    # (16 - 3) / 2 is 7, which is Major. 16 / 2 - 3 is 5.
    "resistance": ("Ana hp-marked 2", "Ana hp-marked 1"),
    # The HP was cleared before the 2 were marked.
    "order": ("Ana hp-marked 2", "Ana hp-marked 1"),
    "tag-team": ("countdowns Alarm=3", "countdowns Alarm=4"),
}


def stored(name):
    return Fight.parse((Path(__file__).with_name("revised") / f"{name}.fightlog").read_bytes())


@pytest.mark.parametrize("name", [*CLAIMS, "short-rests"])
def test_the_audit_says_revised(name):
    assert stored(name).audit().verdict == "revised"


@pytest.mark.parametrize("name", CLAIMS)
def test_the_log_replays_as_recorded_and_its_script_is_corrected(name):
    then, now = CLAIMS[name]
    fight = stored(name)
    script = fight.script()
    fight.submit(f"expect {then}")
    assert not fight.failed_claims
    assert not Fight.parse(f"{script}\nexpect {now}").failed_claims

"""Today's code does what the snapshots recorded.

A snapshot is a record of past behaviour, not of the rules: it guards a refactoring, and proves
nothing right. `snapshots.py` makes them. The logs at open questions are the first release's.
"""

from base64 import b64decode
from collections import defaultdict

import pytest

from engine import Fight
from engine.installed import BUILT_IN
from tests.corpus import snapshots
from tests.corpus.test_corpus import as_then
from tests.support.questions import VERBS

FIGHTS, STOPPED = snapshots.load("fights"), snapshots.load("questions")
REMAKE = "if that is meant, see tests/corpus/snapshots.py"


@pytest.mark.parametrize("name", FIGHTS)
def test_a_seeded_script_gives_the_same_log_and_odds(name):
    then = FIGHTS[name]
    fight = Fight.parse(then["script"])
    assert snapshots.events_digest(fight) == then["events"], f"events or dice changed; {REMAKE}"
    assert snapshots.log_digest(fight) == then["log"], f"the log's bytes changed; {REMAKE}"
    if odds := then["odds"]:
        assert snapshots.exact_odds(fight, odds["line"], odds["at"]) == odds["chances"]


@pytest.mark.parametrize("system", BUILT_IN)
def test_each_game_has_many_snapshots(system):
    own = [then for name, then in FIGHTS.items() if name.startswith(f"{system}-")]
    assert len(own) >= 50
    assert sum(bool(then["odds"]) for then in own) >= 20


@pytest.mark.parametrize("name", STOPPED)
def test_a_log_at_an_open_question_asks_it_and_takes_the_same_answers(name):
    then = STOPPED[name]
    log = b64decode(then["log"])
    fight = Fight.parse(log)
    assert (snapshots.open_questions(fight), fight.notices) == (then["questions"], ())
    verdict = fight.audit().verdict
    # One of them has a feature's effects in the order that revision 2 corrected.
    assert verdict == ("revised" if name == "daggerheart trigger attack/pass" else "sound")
    for answer in then["answers"]:
        now = snapshots.result(log, answer["line"])
        assert (now["events"], now["questions"]) == (answer["events"], answer["questions"])
        assert as_then(now["state"], answer["state"]) == answer["state"]
        answered = Fight.parse(log)
        answered.submit(answer["line"]) if answer["line"] else answered.settle()
        assert Fight.parse(answered.to_bytes()).audit().verdict == verdict


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_kind_of_question_has_a_frozen_log_with_every_answer(system):
    frozen = defaultdict(set)
    for name, then in STOPPED.items():
        game, kind, _ = name.split()
        if game == system:
            frozen[kind] |= {answer["verb"] for answer in then["answers"]}
    assert frozen == VERBS[system], "add it with `questions` in tests/corpus/snapshots.py"

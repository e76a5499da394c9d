"""Makes the snapshots in `snapshots/`, which `test_snapshots.py` holds today's code to.

A snapshot is a record of past behaviour. It shows that nothing changed, not that it was right.

Run this file from the root of the checkout whose behaviour is to be recorded:

    PYTHONPATH=. python PATH/snapshots.py COMMAND

    scripts N   add N random scripts of each game, from that checkout's generators
    fights      record each script's log, events and odds; again after a deliberate change
    confirm     check the scripts that this checkout can read against the record, and mark them
    questions   add logs that stop at each kind of question that has none yet
    question SCRIPT ANSWER...   add one that random fights do not reach, with its answers

It leans on the public API and the random players alone, so that an old release can run it.
"""

import json
import lzma
import shlex
import sys
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random
from time import process_time

import attrs

from engine import Fight, InputError, RefightError, Refused
from tests.support.random_play import SYSTEMS, generator, play

FOLDER = Path(__file__).with_name("snapshots")
#: Seconds that the odds of one line may take, since the tests work them out again.
QUICK = 0.1


def load(name):
    path = FOLDER / f"{name}.json.xz"
    return json.loads(lzma.decompress(path.read_bytes())) if path.exists() else {}


def _save(name, data):
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(data, indent=0).encode()))
    print(f"{name}: {len(data)}")


def plain(value):
    """As JSON, without empty fields, so that a record that gains one reads the same."""
    if attrs.has(type(value)):
        own = attrs.asdict(value, recurse=False)
        return {"type": type(value).__name__, **{k: plain(v) for k, v in own.items() if v}}
    return [plain(each) for each in value] if isinstance(value, tuple) else value


def _digest(data):
    data = data if isinstance(data, bytes) else json.dumps(data, sort_keys=True).encode()
    return sha256(data).hexdigest()[:16]


def log_digest(fight):
    return _digest(fight.to_bytes())


def events_digest(fight):
    return _digest([plain(step.events) for step in fight.steps])


def exact_odds(fight, line, at):
    """Each roll's outcomes, and the harm to each target, under each defence."""

    def exact(chances):
        return {str(value): str(chance) for value, chance in chances.items()}

    return {
        name: {
            "rolls": [[r.kind, r.who, r.target, str(r.made), exact(r.outcomes)] for r in own.rolls],
            "harm": {
                who: [str(h.felled), str(h.killed), _digest([exact(h.damage), exact(h.hp_lost)])]
                for who, h in own.targets.items()
            },
        }
        for name, own in fight.odds(line, at=at).defences.items()
    }


def open_questions(fight):
    return [[q.kind, q.who, list(q.answers), q.default, q.rule] for q in fight.questions]


def result(log, line):
    """What comes of a line, or of the defaults if it is None."""
    fight = Fight.parse(log)
    steps = fight.submit(line) if line else fight.settle()
    state = fight.state().to_json()
    return {
        "events": [plain(step.events) for step in steps],
        "questions": open_questions(fight),
        "state": {key: state[key] for key in ("fight", "combatants")},
    }


def add_scripts(count):
    fights = load("fights")
    for system in SYSTEMS:
        first = sum(name.startswith(f"{system}-") for name in fights)
        for n in range(first, first + int(count)):
            # Even numbers are the seeded fights.
            fights[f"{system}-{n:02}"] = {"script": play(system, 2 * n, 60).script}
    _save("fights", fights)


def _an_attack(name, fight):
    """The odds of an attack at some step: one that is left to chance, and quick to work out."""
    rng = Random(name)
    for _ in range(60):
        at = rng.randint(len(fight.steps) // 2, len(fight.steps))
        line = " ".join(generator(fight.system).line(rng, fight.state(at)).split())
        if " attack " in line and "around" not in line:
            with suppress(RefightError):
                began, odds = process_time(), exact_odds(fight, line, at)
                if "/" in json.dumps(odds) and process_time() - began < QUICK:
                    return {"line": line, "at": at, "chances": odds}
    return None


def record_fights():
    fights = load("fights")
    for number, (name, own) in enumerate(fights.items()):
        fight = Fight.parse(own["script"])
        fights[name] = {
            "script": own["script"],
            "log": log_digest(fight),
            "events": events_digest(fight),
            "odds": None if number % 3 == 2 else _an_attack(name, fight),
        }
    _save("fights", fights)


def confirm():
    """The log's bytes are left out, since they declare the layouts of their own release."""
    fights = load("fights")
    for name, own in fights.items():
        try:
            fight = Fight.parse(own["script"])
        except (InputError, Refused):
            continue
        agree = {"events": events_digest(fight) == own["events"]}
        if odds := own["odds"]:
            with suppress(InputError):
                agree["odds"] = exact_odds(fight, odds["line"], odds["at"]) == odds["chances"]
        own["confirmed"] = [what for what, same in agree.items() if same]
        if not all(agree.values()):
            print(f"{name} differs: {agree}")
    _save("fights", fights)


def _stops(system):
    """Each moment of the seeded random fights at which a question is open, the earliest first."""
    found = []
    for number in range(0, 400, 2):
        lines = play(system, number).lines
        fight = Fight.parse(lines[0])
        for count, line in enumerate(lines[1:], 2):
            fight.submit(line)
            if fight.questions:
                found.append((fight.questions[0], "\n".join([*lines[:count], "pause"])))
    return sorted(found, key=lambda stop: len(stop[1]))


def _answers(fight, question):
    """Up to three accepted lines for each verb, with what came of them."""
    log, state, rng = fight.to_bytes(), fight.state(), Random(0)
    lines = {" ".join(generator(fight.system).line(rng, state).split()) for _ in range(400)}
    found = []
    for verb in question.answers:
        taken = []
        for line in sorted(lines, key=lambda line: (len(line), line)):
            if len(taken) < 3 and shlex.split(line)[:2] == [question.who, verb]:
                with suppress(RefightError):
                    # A line that brings on the default first is no answer.
                    if not Fight.parse(log).submit(line)[0].implied:
                        taken.append({"verb": verb, "line": line, **result(log, line)})
        if not taken:
            return None
        found += taken
    if question.default:
        found.append({"verb": question.default, "line": None, **result(log, None)})
    return found


def _name(fight):
    question = fight.questions[0]
    return f"{fight.system} {question.kind} {'/'.join(question.answers)}"


def _stopped(fight, answers):
    log = b64encode(fight.to_bytes()).decode()
    return {"log": log, "questions": open_questions(fight), "answers": answers}


def add_questions():
    logs = load("questions")
    for system in SYSTEMS:
        for question, script in _stops(system):
            fight = Fight.parse(script)
            if _name(fight) not in logs and (answers := _answers(fight, question)):
                logs[_name(fight)] = _stopped(fight, answers)
    _save("questions", logs)


def add_question(path, *lines):
    fight = Fight.open(path)
    answers = [
        {"verb": shlex.split(line)[1], "line": line, **result(fight.to_bytes(), line)}
        for line in lines
    ]
    _save("questions", {_name(fight): _stopped(fight, answers)} | load("questions"))


if __name__ == "__main__":
    commands = {
        "scripts": add_scripts,
        "fights": record_fights,
        "confirm": confirm,
        "questions": add_questions,
        "question": add_question,
    }
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](*sys.argv[2:])

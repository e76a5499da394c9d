"""`python -m tests.corpus.freeze` adds what the corpus and the locks lack, in new files.

A run adds NN.lock, with layouts, public names and JSON keys, and NN.tar.xz, with fights. Each fight
is there as a log, as JSON Lines, as a script in each language, and with the states in which it
ends. The first release's JSON keys were locked later, in release-1-keys.lock.
"""

import io
import json
import sys
import tarfile
from collections import defaultdict

from engine import Fight
from engine.installed import BUILT_IN, game_named
from engine.store.log import Log
from tests.corpus import lock
from tests.support import ROOT, random_cards, random_powers
from tests.support.damage import jsonl_of
from tests.support.random_play import play

RANDOM_FIGHTS = 400
#: Every system's corpus also holds each of these ways of being entered.
FEATURES = {
    "an implied step": lambda step: step.implied,
    "a waiver": lambda step: step.waiver is not None,
    "dice given by purpose": lambda step: step.given,
}


def frozen_fights():
    """For each fight, such as "stand-01-03", its files by their extension."""
    fights = defaultdict(dict)
    for path in sorted(lock.FROZEN.glob("*.tar.xz")):
        with tarfile.open(path) as archive:
            for member in archive:
                name, extension = member.name.split(".", 1)
                fights[name][extension] = archive.extractfile(member).read()
    return dict(fights)


def held(log):
    """The layouts that a log declares, and its features."""
    reader = Log()
    reader.read(log)
    found = {f"{name}@{version}" for name, version, _ in reader.layouts.declared}
    found |= {name for name, has in FEATURES.items() if any(map(has, reader.history.steps))}
    return found | ({"a branch"} if len(reader.history.branches()) > 1 else set())


def lacking(system):
    wanted = {*lock.layouts(lock.stored_records(game_named(system))), *FEATURES, "a branch"}
    logs = (f["fightlog"] for name, f in frozen_fights().items() if name.startswith(f"{system}-"))
    return wanted.difference(*map(held, logs))


def _candidates(system):
    """Worked fights first, and random ones only as long as something is lacking."""
    paths = sorted([*ROOT.glob("replays/*.fight"), *ROOT.glob("tests/cases/**/*.fight")])
    yield [fight for fight in map(Fight.open, paths) if fight.system == system]
    with_abilities = {"stand": random_powers, "daggerheart": random_cards}[system]
    for first in range(0, RANDOM_FIGHTS, 10):
        yield [with_abilities.play(first // 5 + n).fight for n in range(2)]
        yield [play(system, number).fight for number in range(first, first + 10)]


def _branched(fight):
    """With a line of play that was taken back, and the head on the main one."""
    fight = Fight.parse(fight.to_bytes())
    fight.rewind(len(fight.steps) // 2)
    fight.submit('note "another line of play"')
    fight.switch("main")
    return fight.to_bytes()


def _covering(system):
    """A few logs that hold what the corpus lacks."""
    wanted, batches = lacking(system), _candidates(system)
    while wanted and (fights := next(batches, None)):
        logs = {log: held(log) for log in map(_branched, fights)}
        while (
            wanted & logs[best := max(logs, key=lambda log: (len(wanted & logs[log]), -len(log)))]
        ):
            yield best
            wanted -= logs[best]


def _files_of(log):
    fight = Fight.parse(log)
    record = {
        "head_hash": fight.head_hash,
        "revision": game_named(fight.system).revision,
        "states": lock.final_state(Fight.parse(log)),
    }
    return {
        "fightlog": log,
        "jsonl": jsonl_of(fight),
        "fight": fight.script().encode(),
        "pt.fight": fight.script(lang="pt").encode(),
        "json": json.dumps(record, ensure_ascii=False).encode() + b"\n",
    }


def _archive(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:xz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def _add(name, data):
    # "x" refuses a file that exists.
    with (lock.FROZEN / name).open("xb") as file:
        file.write(data)
    print(f"added {name}, {len(data)} bytes")


def main():
    lock.FROZEN.mkdir(exist_ok=True)
    if broken := list(lock.broken_layouts(lock.locked_layouts(), lock.records())):
        sys.exit("Nothing is added, since frozen logs would no longer open:\n" + "\n".join(broken))
    run = 1 + max((int(p.name.split(".")[0]) for p in lock.FROZEN.glob("[0-9]*")), default=0)
    files = {
        f"{system}-{run:02}-{number:02}.{extension}": data
        for system in BUILT_IN
        for number, log in enumerate(_covering(system), 1)
        for extension, data in _files_of(log).items()
    }
    if lines := lock.unlocked():
        _add(f"{run:02}.lock", "".join(f"{line}\n" for line in lines).encode())
    if files:
        _add(f"{run:02}.tar.xz", _archive(files))
    if unmet := sorted(f"{system}: {what}" for system in BUILT_IN for what in lacking(system)):
        sys.exit("No fight holds these. Add cases to tests/cases that do:\n" + "\n".join(unmet))
    print("The corpus holds every command and event.")


if __name__ == "__main__":
    main()

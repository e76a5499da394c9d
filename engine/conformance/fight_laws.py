"""The laws of a fight that has been played: it is stored, told, audited and explained."""

import io
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from copy import deepcopy
from itertools import pairwise

from attrs import evolve

from engine.catalogue import LANGUAGES
from engine.conformance.laws import at, law, require, require_same
from engine.conformance.played import Played
from engine.exporters.formats import BINARY, FORMATS, Export
from engine.fight import Fight
from engine.kernel.errors import InputError, Refused
from engine.kernel.messages import msg
from engine.kernel.unknowns import Unknown


def exported(fight: Fight, form: str) -> bytes:
    out = io.BytesIO()
    FORMATS[form](Export([("fight", fight._history)]), out)
    return out.getvalue()


@law(msg("A reducer leaves the state that it was given as it was."))
def reducers_are_pure(played: Played) -> None:
    state = deepcopy(played.game.initial)
    for step in played.fight.steps:
        before, seen = state, repr(state)
        state = played.game.fold(before, step.events)
        require(repr(before) == seen, at(step.number))
        require(played.game.fold(before, step.events) == state, at(step.number))


@law(msg("Every rewind gives the state that the fight had then."))
def rewinds_are_folds(played: Played) -> None:
    fight, folded = played.copy(), [played.game.initial]
    for step in fight.steps:
        folded.append(played.game.fold(folded[-1], step.events))
    for number in range(len(folded) - 1, 0, -1):
        fight.rewind(number)
        require(fight._history.state == folded[number], at(number))
        require(fight.state() == played.fight.state(number), at(number))


@law(msg("A fight that is saved and loaded after every line ends the same."))
def reloading_changes_nothing(played: Played) -> None:
    first, *lines = played.lines
    twin = Fight.parse(first)
    for line in lines:
        twin.submit(line)
        twin = Fight.parse(twin.to_bytes())
    require_same(twin, played.fight)
    for step, own in zip(twin.steps, played.fight.steps, strict=True):
        require(evolve(step, line=own.line) == own, at(step.number))


@law(msg("A refused line changes nothing, and cites a rule that exists."))
def refusals_change_nothing(played: Played) -> None:
    (first, _), *tried = played.tried
    twin = Fight.parse(first)
    for line, accepted in tried:
        before = twin._history.state, twin.steps
        try:
            twin.submit(line)
        except Refused as refusal:
            require(not accepted and (twin._history.state, twin.steps) == before, line)
            require(refusal.rule in played.game.rules, refusal.rule)
        else:
            require(accepted, line)
    # Later dice are untouched too: the fight is the one in which nothing was ever refused.
    require_same(twin, Fight.parse(played.script))


@law(msg("The printed script gives the same events, in each language."))
def scripts_read_back(played: Played) -> None:
    for lang in LANGUAGES:
        require_same(Fight.parse(played.fight.script(lang=lang)), played.fight)


@law(msg("Every export and the viewer can be made, and JSON Lines give the same events."))
def exports_are_made(played: Played) -> None:
    require_same(Fight.parse(exported(played.fight, "jsonl")), played.fight)
    for form in FORMATS.keys() - set(BINARY):
        require(exported(played.fight, form), form)


@law(msg("The story names everyone, and has no gaps."))
def fights_are_told(played: Played) -> None:
    for lang in LANGUAGES:
        story = played.fight.tell(lang=lang)
        for name in played.fight.state().combatants:
            require(name in story, name)
        _require_no_gaps(played, story)


def _require_no_gaps(played: Played, text: str) -> None:
    # A brace before a space is no unfilled value, but an ability on one line.
    gaps = [gap for gap in ("None", r"\{\S") if not re.search(gap, played.script)]
    for line in text.splitlines():
        require(not any(re.search(gap, line) for gap in gaps), line)


@law(msg("Every event cites rules that exist."))
def events_cite_rules(played: Played) -> None:
    for rule in {
        rule for own in played.fight.steps for event in own.events for rule in event.cites()
    }:
        require(rule in played.game.rules, rule)


@law(msg("The fight passes audit, as it is played and as it is stored."))
def audits_pass(played: Played) -> None:
    for form in (played.fight, played.copy(), Fight.parse(exported(played.fight, "jsonl"))):
        report = form.audit()
        require(not (report.findings or report.readdressed), report.text())
        require(report.head_hash == played.fight.head_hash, report.head_hash)


@law(msg("Each ledger is unbroken, and ends at the state."))
def ledgers_are_unbroken(played: Played) -> None:
    fight, state = played.fight, played.fight.state()
    who = played.random().choice(list(state.combatants))
    asked: list[tuple[str | None, str]] = [(who, name) for name in played.game.combatant_fields]
    for owner, name in asked + [(None, name) for name in played.game.fight_fields]:
        ledger, values = fight.why(owner, name), state.combatants[owner] if owner else state.fight
        changes = [entry.change for entry in ledger.entries]
        require(all(a.after == b.before for a, b in pairwise(changes)), ledger.text())
        last = changes[-1].after if changes else ledger.value
        known = None if isinstance(last, Unknown) else last
        require(known == ledger.value == values[name.replace("-", "_")], ledger.text())
        _require_no_gaps(played, ledger.text("pt"))


@law(msg("Every step can be opened, and shows its dice and rules."))
def steps_are_explained(played: Played) -> None:
    for step in played.fight.steps:
        opened = played.fight.why_step(step.number)
        text = opened.text()
        require(opened.sound and opened.rules, text)
        require(all(f"d{die['sides']}" in text for die in opened.to_json()["dice"]), text)
        _require_no_gaps(played, text + opened.text("pt"))


@law(msg("A what-if with no change is the same fight, and any other passes audit."))
def what_ifs_are_fights(played: Played) -> None:
    fight, random = Fight.parse(played.script), played.random()
    same = fight.whatif()
    require(same.fight.to_bytes() == fight.to_bytes(), same.text())
    require(same.difference.same and not (same.illegal or same.drawn), same.text())
    others = []
    for step in random.choices(fight.steps[len(fight.steps) // 2 :], k=3):
        # The first line cannot be dropped, nor one that is implied.
        with suppress(InputError):
            others.append(fight.whatif(drop=[step.number], skip_illegal=True, seed=1))
    if rulings := [option for option in played.game.options.values() if option.is_ruling]:
        option = random.choice(rulings)
        choice = {option.name: list(option.choices)[-1]}
        others.append(fight.whatif(options=choice, skip_illegal=True, seed=1))
    for other in others:
        require(not other.fight.audit().findings, other.text())
        require_same(Fight.parse(other.fight.script()), other.fight)
        require(json.dumps(other.to_json()), other.text())


_LOG_OF_SCRIPT = (
    "import sys, engine\n"
    "sys.stdout.buffer.write(engine.Fight.parse(sys.stdin.buffer.read()).to_bytes())"
)


@law(msg("A script gives the same log in another process, whatever the order of its sets."))
def logs_are_deterministic(played: Played) -> None:
    hash_seed = str(played.random().randrange(1, 1000))
    written = subprocess.run(
        [sys.executable, "-c", _LOG_OF_SCRIPT],
        input=played.script.encode(),
        env={**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        check=True,
    )
    require(written.stdout == Fight.parse(played.script).to_bytes(), f"PYTHONHASHSEED={hash_seed}")

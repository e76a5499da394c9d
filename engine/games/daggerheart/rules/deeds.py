"""An action between its roll and what follows, where it can stop for abilities."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, get_args

from attrs import fields, fields_dict

from engine.abilities import costs
from engine.abilities.calls import Call
from engine.abilities.hooks import Watcher
from engine.events import daggerheart as ev
from engine.events.abilities import FacesIgnored, Fact
from engine.games.daggerheart.rules import facts, holds, outcomes, roll_changes
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import ATTACKED_LATE, RESULT, ROLLED
from engine.kernel.errors import NeedsDice
from engine.kernel.freezing import evolve
from engine.kernel.registry import Registry

#: The class of a line -> (step, the line, the deed) -> None, once its roll stands.
goes_on = Registry()
#: In a step's notes: the index of the event at which its roll stood, and the deed.
STOOD = "stood"
_SPARE, _TRYING = "spare faces", "trying"
_FIELDS = {get_args(field.type)[0]: field.name for field in fields(ev.Line)}


def rolled(step: OpenStep, deed: ev.Deed) -> None:
    if deed.first:
        holds.reach(step, ROLLED, deed, roll_changes.applied(step, deed.check.who))
    else:
        _stands(step, deed)


def _stands(step: OpenStep, deed: ev.Deed) -> None:
    deed = settled(step, deed)
    step.notes[STOOD] = len(step.events) - 1, deed
    goes_on[type(step.line)](step, step.line, deed)


def remember(step: OpenStep, deed: ev.Deed) -> None:
    """What its roll sets off sees the abilities that have changed its damage since."""
    if STOOD in step.notes:
        step.notes[STOOD] = step.notes[STOOD][0], deed


def settled(step: OpenStep, deed: ev.Deed) -> ev.Deed:
    if deed.first is None:
        return deed
    changed = evolve(deed.check, flags=deed.first.flags) != deed.first
    step.emit(ev.RollSettled(deed.check.who, deed.check, changed))
    return evolve(deed, first=None)


def at_once(step: OpenStep, deed: ev.Deed) -> ev.Check:
    """A roll inside another rule cannot stop, so only what needs no question changes it."""
    if deed.first:
        deed = holds.apply(step, ROLLED, deed, roll_changes.applied(step, deed.check.who)).thing
    return settled(step, deed).check


def may_stop(step: OpenStep) -> bool:
    """What a line says that its damage did is the end of it."""
    return not (outcomes.speaks_of_harm(step.line) or _TRYING in step.notes)


MACHINE.may_stop = may_stop


def _choosing(step: OpenStep, deed: ev.Deed, done: Sequence[str]) -> list[Watcher]:
    return roll_changes.choosing(step, deed, done) if may_stop(step) else []


def put_down(step: OpenStep, deed: ev.Deed) -> ev.Deed:
    """With its line, and all that the line has given and paid."""
    if step.line is step.command:
        _check_line(step, deed)
    own: dict[str, Any] = {_FIELDS[type(step.line)]: step.line}
    step.notes.pop(_SPARE, None)
    if deed.dealt:
        # What the roll sets off waits with its damage.
        step.notes.pop(STOOD, None)
    paid = tuple(
        Fact(name, spent, (who, str(n))) for (who, name, n), spent in costs.paid(step).items()
    )
    return evolve(deed, line=ev.Line(**own), faces=step.keep_faces(), paid=paid)


def _check_line(step: OpenStep, deed: ev.Deed) -> None:
    """A slip in its later clauses is refused now, on its own line, as if nobody would answer."""
    if outcomes.has_damage(step.line) or bool(getattr(step.line, "effects", ())):
        trial = step.trial()
        trial.notes[_TRYING] = True
        with suppress(NeedsDice):
            holds.STAGES[ROLLED if deed.dealt is None else "rolled-damage"].go_on(trial, deed)


def pick_up(step: OpenStep, deed: ev.Deed) -> ev.Deed:
    """The answer's own dice come before those that waited."""
    line = next(filter(None, (getattr(deed.line, name) for name in _FIELDS.values())))
    answer = step.command
    if outcomes.has_damage(answer):
        if "damage" not in fields_dict(type(line)) or deed.dealt:
            raise outcomes.no_damage_here(answer)
        line = evolve(line, damage=answer.damage, damage_total=answer.damage_total)  # type: ignore[attr-defined]
        step.notes[outcomes.TAKEN_UP] = True
    step.line = evolve(line, using=(*line.using, *getattr(answer, "using", ())))
    for fact in deed.paid:
        costs.note_paid(step, fact.names[0], fact.name, int(fact.names[1]), fact.number or 0)
    if deed.faces and not step.effect_faces:
        step.effect_faces = deed.faces
        may_go_unused(step, deed.check.who, deed.check.name or deed.check.who)
    if deed.dealt:
        step.notes[STOOD] = len(step.events) - 1, deed
    return evolve(deed, line=ev.Line(), faces=(), paid=())


def may_go_unused(step: OpenStep, who: str, name: str) -> None:
    """The line's `effect-roll` was written before it was known whether its effects would come."""
    step.notes[_SPARE] = FacesIgnored(who, name)


def drop_unused_faces(step: OpenStep) -> None:
    if step.effect_faces and _SPARE in step.notes:
        step.take_faces(len(step.effect_faces))
        step.emit(step.notes[_SPARE])


def read_own_roll(call: Call, check: ev.Check) -> None:
    """What was so of its trigger's roll gives way. Against a Difficulty, it hits all or none."""
    hit = tuple(
        who for result in check.hits for who in ([result.target] if result.target else call.them)
    )
    kept = {name: value for name, value in call.facts.items() if name not in RESULT}
    call.facts = {**kept, **facts.of_check(call.state, check), "hit": hit}


holds.stage(
    "deed",
    (ROLLED, ATTACKED_LATE),
    roll_changes.after_dice,
    _stands,
    _choosing,
    put_down=put_down,
    pick_up=pick_up,
)

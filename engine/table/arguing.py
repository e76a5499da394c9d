"""A step that is to be tried otherwise, and the lines of play that it is then held against."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs
from attrs import evolve

from engine.analysis.ledger import opening_of
from engine.analysis.rulings import leaned_on
from engine.commands.core import SetOption
from engine.kernel.dice import check_faces, named
from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Language, msg
from engine.kernel.offers import changed
from engine.kernel.rolls import TABLE, Die, Roll, rolls_in
from engine.kernel.seats import actor_field
from engine.kernel.steps import Step
from engine.script.lines import write_intent
from engine.script.writer import names_before
from engine.session import requests
from engine.session.branching import what_if
from engine.table import forms
from engine.table.paperwork import rulings
from engine.viewer.audience import Audience
from engine.viewer.board import Board
from engine.viewer.content import content, title_of

Json = dict[str, Any]


@attrs.frozen
class Edit:
    """What is to be otherwise at a step."""

    step: int
    #: By the purpose of each roll.
    dice: Mapping[str, tuple[int, ...]] = attrs.field(factory=dict)
    #: Its targets, totals and outcomes, by field.
    values: forms.Values = attrs.field(factory=dict)
    #: A whole line, in place of the two above.
    line: str | None = None
    drop: bool = False
    rulings: Mapping[str, str] = attrs.field(factory=dict)


def _changeable(history: History, step: Step) -> Iterator[forms.Input]:
    command = step.command
    for key, each in forms.inputs_of(type(command)).items():
        is_aim = each.slot.kind in history.game.cast_kinds and key != actor_field(command)
        is_a_result = key.endswith("total") or key in ("tone", "verdict", "severity")
        if (is_aim or is_a_result) and getattr(command, key, None):
            yield each


def _is_whom(each: forms.Input) -> bool:
    return each.key.startswith("target")


def _thrown(step: Step) -> list[Roll]:
    """A die that was worked out from a total is changed through that total."""
    command: Any = step.command
    by_total = getattr(command, "total", None) is not None
    rolls = [roll for roll in rolls_in(step.events) if roll.faces]
    has_total = getattr(command, "damage_total", None) is not None
    if by_total and rolls and len(rolls[0].dice) == 1 and not _is_damage(rolls[0]):
        del rolls[0]
    return [roll for roll in rolls if not (has_total and _is_damage(roll))]


def _is_damage(roll: Roll) -> bool:
    return roll.purpose.startswith("damage")


def editable(history: History, number: int, language: Language) -> Json:
    game, step = history.game, history.step(number)
    names = names_before(history, step)
    span = history.walk((opening_of(history, step) or step).number, number)
    leaned = {name for each, before in span for name in leaned_on(game, each, before)}

    aimed = {"label": language.say(msg("At whom"))}

    def now(key: str) -> list[str]:
        value = getattr(step.command, key)
        return [str(each) for each in (value if isinstance(value, tuple) else (value,))]

    return {
        "line": _line(history, step, step.intent, language),
        "dice": [
            {"purpose": r.purpose, "label": language.say(named(r.purpose))}
            | {"sides": r.sides, "faces": r.faces}
            | {"roles": game.part(Board).roles.get(r.purpose.partition(" ")[0], ())}
            for r in _thrown(step)
        ],
        "inputs": [
            e.to_json(names, language) | {"now": now(e.key)} | (aimed if _is_whom(e) else {})
            for e in _changeable(history, step)
        ],
        "rulings": [
            each | {"leaned": each["name"] in leaned}
            for each in rulings(game, names.state, language)
            if game.options[str(each["name"])].is_ruling
        ],
    }


def _line(history: History, step: Step, intent: Intent, language: Language) -> str:
    bare = Intent(intent.command, waiver=intent.waiver, given=intent.given)
    return write_intent(history.game, bare, language, lambda: names_before(history, step))


def _edited(history: History, step: Step, edit: Edit) -> Intent:
    intent = step.intent
    for each in _changeable(history, step):
        if values := [forms.held(each, text) for text in edit.values.get(each.key, ()) if text]:
            held = tuple(values) if each.many else values[0]
            intent = evolve(intent, command=changed(intent.command, **{each.key: held}))
    for roll in _thrown(step):
        if (faces := tuple(edit.dice.get(roll.purpose, roll.faces))) != roll.faces:
            check_faces(roll.purpose, roll.sides, faces, "")
            intent = _with_faces(intent, step, roll, faces)
    return intent


def _with_faces(intent: Intent, step: Step, roll: Roll, faces: tuple[int, ...]) -> Intent:
    """In the clause that held them, if just one can have, or else as an `@dice` mark."""
    inputs = forms.inputs_of(type(step.command)).values()
    clauses = [
        e.key for e in inputs if e.kind == "faces" and getattr(step.command, e.key, 0) == roll.faces
    ]
    word = roll.purpose.partition(" ")[0]
    if len(clauses) > 1:
        clauses = [word] if word in clauses else clauses[:1]
    if clauses and not any(given.purpose == roll.purpose for given in step.given):
        return evolve(intent, command=changed(intent.command, **{clauses[0]: faces}))
    dice = tuple(Die(size, face, TABLE) for size, face in zip(roll.sides, faces, strict=True))
    others = (given for given in intent.given if given.purpose != roll.purpose)
    return evolve(intent, given=(*others, Roll(roll.purpose, dice)))


def _asked(history: History, edit: Edit, language: Language) -> requests.WhatIf:
    """A ruling holds from the start of the step's action."""
    step = history.step(edit.step)
    replace, insert = {}, {}
    if edit.line is not None:
        replace[step.number] = edit.line
    elif not edit.drop and (intent := _edited(history, step, edit)) != step.intent:
        replace[step.number] = _line(history, step, intent, language)
    if len(edit.rulings) > 1:
        raise InputError(msg("Change one ruling at a time."))
    for name, value in edit.rulings.items():
        first = opening_of(history, step) or step
        while history.state_after(first.parent).questions:
            first = history.step(first.number - 1)
        insert[first.number] = write_intent(history.game, Intent(SetOption(name, value)))
    if not (replace or insert or edit.drop):
        raise InputError(msg("Nothing is changed yet."))
    return requests.WhatIf("whatif", {}, replace, insert, (step.number,) * edit.drop, True)


def tried(history: History, edit: Edit, language: Language) -> Json:
    """The two lines of play for the viewer, and the request that adopts the second."""
    asked = _asked(history, edit, language)
    found = what_if(history, asked)
    return {
        "content": _side_by_side(history, found.fight._history, msg("What if")),
        "adopt": attrs.asdict(evolve(asked, adopt=True)),
        "report": found.text(language.code),
        "illegal": len(found.illegal),
        "drawn": len(found.drawn),
    }


def against_branch(history: History, name: str) -> Json:
    branch = history.branch(name)
    words = msg("Branch {name}", name=branch.name)
    return {
        "content": _side_by_side(history, history.trial(branch.tip), words),
        "adopt": {"request": "switch", "branch": branch.name},
    }


def _side_by_side(history: History, other: History, name: object) -> Json:
    audience = Audience(history.game)
    title = title_of("-", history, audience)
    lines = [(msg("As played"), title, history), (name, title, other)]
    return content([("-", history)], audience, lines=lines, explained=0)


def tree(history: History, language: Language) -> list[Json]:
    """Each branch, with the one that it left and the first line of its own."""
    names, firsts = history.branch_names(), dict[str, Step]()
    for name, step in zip(names, history.steps, strict=True):
        firsts.setdefault(name, step)
    return [
        {
            **attrs.asdict(branch),
            "parent": names[first.parent - 1] if first.parent else None,
            "line": _line(history, first, Intent(first.command), language),
            "here": branch.tip == history.head,
        }
        for branch in history.branches()
        for first in [firsts[branch.name]]
    ]

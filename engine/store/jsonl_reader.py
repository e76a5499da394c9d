"""JSON Lines -> a history."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from attrs import evolve

from engine.commands.core import Open
from engine.installed import GameMissing, game_named
from engine.kernel import limits
from engine.kernel.errors import INCONSISTENT, InputError, Place, RefightError
from engine.kernel.history import HeadMoved, History
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.kernel.names import INVISIBLE, did_you_mean, find, fold
from engine.kernel.steps import decide
from engine.script import text as texts
from engine.script.lines import read_intent
from engine.script.pasted_text import pasted
from engine.script.reader import Reading
from engine.script.scan import Names
from engine.store.json_text import parse_retyped_json
from engine.store.jsonl import HEAD_MOVED, PADDING, Envelope
from engine.store.plain import Misshapen, from_dict, to_dict
from engine.store.soundness import misfit
from engine.store.upcasters import UPGRADE, TooNew, check_options, too_new, upcast

_KEYS: tuple[str, ...] = Envelope.__slots__  # type: ignore[attr-defined]


class Row(NamedTuple):
    number: int
    envelope: Envelope
    data: dict[str, object]
    #: Whether an editor changed its punctuation, and whether it changed its letter case.
    retyped: bool
    recased: bool


def read_jsonl(text: str, name: str = "") -> Reading:
    reading = Reading()
    names: Names | None = None
    try:
        texts.check_lengths(text, limits.JSON_CHARACTERS)
        for _, group in groupby(_rows(text), lambda row: (row.envelope.id, _moves_head(row))):
            rows = list(group)
            try:
                history = reading.history or _start(rows[0].envelope.system)
                names = (names or Names(history.game, history.state)).at(history.state)
                if _moves_head(rows[0]):
                    _move_head(history, rows)
                else:
                    _take_step(history, names, rows)
                    reading.notices += _miscounted(rows)
                reading.history = history
            except RefightError as error:
                raise error.at(line=rows[0].number) from None
        if reading.history is None:
            raise InputError(msg("There is no fight here."))
    except (TooNew, GameMissing) as error:
        return Reading(error=error.at(name))
    except RefightError as error:
        reading.error = error.at(name)
    for notice in reading.notices:
        notice.at(name)
    return reading


def _start(system: str) -> History:
    return History(game_named(fold(system)))


def _rows(text: str) -> Iterator[Row]:
    for number, line in enumerate(texts.lines(text), 1):
        line = texts.unfenced(line).strip().strip(INVISIBLE)
        try:
            if line:
                yield _row(number, line)
        except Misshapen as error:
            raise _misshapen(error).at(line=number) from None
        except RefightError as error:
            error.notes += pasted(line)
            raise error.at(line=number) from None


def _row(number: int, line: str) -> Row:
    value, retyped = parse_retyped_json(line)
    recased = isinstance(value, dict) and "data" not in value
    if recased or retyped:
        value = _each_text(value, fold, str)
    if not isinstance(value, dict) or not isinstance(value.get("data"), dict):
        raise Misshapen("expected an object with `data`")
    if "text" in value and not value.get("command") and "to" not in value["data"]:
        raise InputError(
            msg("This is a players' copy. It leaves events out, so it cannot be read as a fight."),
            msg("Open the fight's log or script, or an export made without --player."),
        )
    # Other tools may add keys beside ours, and they say nothing about the fight.
    envelope = from_dict({key: value[key] for key in _KEYS if key in value}, Envelope)
    data = {k: v for k, v in value["data"].items() if v is not None or k not in PADDING}
    recased = recased or envelope.type.islower() or envelope.type.isupper()
    return Row(number, envelope, data, retyped or recased, recased)


def _each_text(value: object, key: Any, text: Any) -> Any:
    """Plain data with each key and each text put through a function."""
    if isinstance(value, dict):
        return {key(name): _each_text(part, key, text) for name, part in value.items()}
    if isinstance(value, list):
        return [_each_text(part, key, text) for part in value]
    return text(value) if isinstance(value, str) else value


def _misshapen(error: Exception) -> InputError:
    return InputError(
        msg(
            "This is not an event as `export --to jsonl` writes it: {cause}.",
            cause=f"{error!s:.200}",
        )
    )


def _moves_head(row: Row) -> bool:
    return row.envelope.type.lower() == HEAD_MOVED.lower()


def _move_head(history: History, rows: list[Row]) -> None:
    for row in rows:
        to = row.envelope.id
        if row.envelope.version != 1:
            raise too_new(HEAD_MOVED, row.envelope.version)
        if not 1 <= to <= len(history.steps) or row.data != {"to": to}:
            raise InputError(msg("The head moves to a step that the file does not have."))
        history.restore(HeadMoved(to))


def _take_step(history: History, names: Names, rows: list[Row]) -> None:
    first = rows[0].envelope
    if (first.id, first.step) != (len(history.steps) + 1, len(history.path) + 1):
        raise InputError(
            msg(
                "Step {want}, id {id}, should come here. Lines are missing or out of order.",
                want=len(history.path) + 1,
                id=len(history.steps) + 1,
            )
        )
    # Events first: of a newer release's step, they are what says that it is newer.
    events = [_event(history, row) for row in rows]
    intent = _intent(history, names, rows)
    if any(row.retyped for row in rows):
        intent, events = _respelled(history, intent, events, any(row.recased for row in rows))
        events = [check_options(history.game, event) for event in events]
    try:
        history.restore(history.next_step(intent, events))
    except INCONSISTENT as error:
        raise misfit(first.step, error) from None


def _respelled(
    history: History, intent: Intent, events: list[Any], needed: bool
) -> tuple[Intent, list[Any]]:
    """The step as the rules spell it, if only its spelling differs.

    Reducers compare names and keywords exactly, so "DYING" would be taken for another status.
    """

    def folded(some: list[Any]) -> Any:
        return [(type(event), _each_text(to_dict(event), str, fold)) for event in some]

    for action in (fold(intent.action), intent.action):
        with suppress(RefightError, *INCONSISTENT):
            again = evolve(intent, action=action)
            decided = decide(history.game, history.state, again).events
            if folded(decided) == folded(events):
                return again, decided
    if needed:
        raise InputError(
            msg("The letter case of this step was changed, and its spelling cannot be restored."),
            msg("Export the fight again."),
        )
    return intent, events


def _miscounted(rows: list[Row]) -> list[RefightError]:
    first = rows[0].envelope
    if len(rows) == first.events and all(
        row.envelope.seq == first.seq + n for n, row in enumerate(rows)
    ):
        return []
    message = msg(
        "Step {step} was exported with {n} {n:event|events}, and its lines are no longer those.",
        step=first.step,
        n=first.events,
    )
    hint = msg("`refight audit` shows what differs from the rules.")
    return [RefightError(message, hint, place=Place(line=rows[0].number))]


def _intent(history: History, names: Names, rows: list[Row]) -> Intent:
    first = rows[0].envelope
    for number, envelope, *_ in rows:
        own = {key: getattr(first, key) for key in ("seq", "type", "rule", "version")}
        if evolve(envelope, **own) != first or fold(envelope.system) != history.game.name:
            message = msg(
                "The lines of step {step} disagree about the step itself.", step=first.step
            )
            raise InputError(message).at(line=number)
    try:
        intent = read_intent(first.command, names)
    except InputError as error:
        error.place = Place(text=first.command)
        raise
    if isinstance(intent.command, Open) == bool(history.path):
        raise InputError(msg("A fight has one `system` line, and it comes first."))
    waiver = first.waiver if first.waived or first.waiver else None
    return evolve(
        intent, action=first.action, implied=first.implied, waiver=waiver, line=first.line
    )


def _event(history: History, row: Row) -> Any:
    number, envelope, data, *_ = row
    classes = history.game.events
    try:
        cls = classes.get(envelope.type) or classes.get(find(envelope.type, classes) or "")
        if cls is None:
            unknown = TooNew(msg('There is no event "{name}".', name=envelope.type[:80]), UPGRADE)
            unknown.notes += filter(None, [did_you_mean(envelope.type, classes)])
            raise unknown
        event = upcast({**data, "rule": envelope.rule}, cls, envelope.version, history.game.name)
        return event if row.retyped else check_options(history.game, event)
    except InputError as error:
        raise error.at(line=number) from None
    except INCONSISTENT as error:
        raise _misshapen(error).at(line=number) from None

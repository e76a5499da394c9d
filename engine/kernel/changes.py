"""What each event changed, found by comparing the states on either side of it."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.kernel.freezing import frozen
from engine.kernel.game import Game
from engine.kernel.messages import Message, Prose, all_of, msg
from engine.kernel.records import Event
from engine.kernel.rulebook import Fields, Value
from engine.kernel.table import GameState


@frozen
class Change:
    """One field's move. `who` is None for a field of the fight."""

    who: str | None
    field: str
    before: Value
    after: Value


@frozen
class Transition:
    """An event with the states before and after it."""

    event: Event
    before: Any
    after: Any


def transitions(game: Game, state: GameState, events: Iterable[Event]) -> Iterator[Transition]:
    for event in events:
        after = game.reducers[type(event)](state, event)
        yield Transition(event, state, after)
        state = after


def changes(game: Game, before: GameState, after: GameState) -> list[Change]:
    """Every field that differs. A combatant who is on one side only has None on the other."""
    if before is after:
        return []
    found: list[Change] = []
    # An option can change everyone's fields, as the one that hands out tokens does.
    # So can an ability, which may read anything.
    ruled = before.table is not after.table or _has_abilities(before) or _has_abilities(after)
    if ruled or before.vitals is not after.vitals or before.sheets is not after.sheets:
        for who in {**before.vitals, **after.vitals}:
            if (
                ruled
                or before.vitals.get(who) is not after.vitals.get(who)
                or before.sheets.get(who) is not after.sheets.get(who)
            ):
                found += _differences(who, *(_fields(game, s, who) for s in (before, after)))
    return found + _differences(None, game.describe_fight(before), game.describe_fight(after))


def _has_abilities(state: GameState) -> bool:
    """Through one, any change may reach anyone's fields, as when an aura's owner falls."""
    held = getattr(state, "abilities", None)
    return held is not None and held.book.programs > 0


def _fields(game: Game, state: GameState, who: str) -> Fields:
    return game.describe_combatant(state, who) if who in state.vitals else {}


def _differences(who: str | None, before: Fields, after: Fields) -> list[Change]:
    return [
        Change(who, field, before.get(field), after.get(field))
        for field in {**before, **after}
        if before.get(field) != after.get(field)
    ]


def incomplete_fields(game: Game, state: GameState) -> list[tuple[str | None, str]]:
    """Those that miss a change, in the order of the combatants and of their fields."""
    gaps = state.table.incomplete
    return [
        (who, field)
        for who in ([*state.vitals, None] if gaps else ())
        for field in (game.describe_combatant(state, who) if who else game.fight_fields)
        if (who, field) in gaps
    ]


def field_words(game: Game, who: str | None, field: str) -> object:
    """A field in a sentence, by its label: "Rui's PA committed"."""
    known = (game.combatant_fields if who else game.fight_fields).get(field)
    # A ruling can also set what is no field, such as an ability's uses.
    label = known.label if known else Prose(field)
    return msg("{who}'s {what}", who=who, what=label) if who else label


def incomplete_words(game: Game, state: GameState) -> Message | None:
    subjects = [field_words(game, *gap) for gap in incomplete_fields(game, state)]
    if not subjects:
        return None
    return msg(
        "Incomplete, since the record leaves changes out: {values}.", values=all_of(subjects)
    )

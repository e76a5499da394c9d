"""The legal moves as taps: who, what and whom. Each tap's line is written here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import attrs

from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Language, Prose, joined, msg
from engine.kernel.moves import LegalMove
from engine.kernel.offers import Pick, changed
from engine.kernel.records import Command
from engine.kernel.seats import Seat, actor_field, actor_of
from engine.moves import word_of
from engine.odds.hindsight import chance_of_success
from engine.odds.wording import percent
from engine.script.lines import write_intent
from engine.script.scan import Names
from engine.session.discretion import Discretion
from engine.table import forms
from engine.viewer.board import Board

Json = dict[str, Any]
#: With more targets than this, only the first ones get a chance worked out.
_WEIGHED = 24


@attrs.frozen
class Taps:
    """What has been tapped so far. The GM's own moves have the actor ""."""

    actor: str | None = None
    deed: str | None = None
    #: By field, the places of the chosen values among those offered.
    choices: Mapping[str, tuple[int, ...]] = attrs.field(factory=dict)
    judged: Mapping[str, str] = attrs.field(factory=dict)
    targets: tuple[str, ...] = ()


class Pad:
    def __init__(
        self, history: History, seat: Seat, moves: Iterable[LegalMove], language: Language
    ) -> None:
        self._game, self._state, self._language = history.game, history.state, language
        self._names = Names(history.game, history.state)
        self._discretion = discretion = None if seat.is_gm else Discretion(history, seat)
        self._unseen = discretion.unseen if discretion else frozenset()
        #: By actor and then by deed. Moves that differ only in how they reach their target are one.
        self._deeds: dict[str, dict[str, list[LegalMove]]] = {}
        for move in filter(None, map(discretion.in_sight, moves) if discretion else moves):
            self._deeds.setdefault(move.actor or "", {}).setdefault(self._id(move), []).append(move)

    def after(self, taps: Taps) -> Json:
        ready = [who for who in self._deeds if self._is_ready(who)]
        # With nobody to act, it is for the GM to get things going.
        only = ready or ([""] if "" in self._deeds else list(self._deeds))
        actor = taps.actor if taps.actor in self._deeds else only[0] if len(only) == 1 else None
        deeds = {} if actor is None else self._deeds[actor]
        chosen = deeds.get(taps.deed or "") if actor == taps.actor else None
        return {
            "actors": [{"name": who, "ready": who in ready} for who in self._deeds],
            "actor": actor,
            "deeds": [self._button(name, own[0], not ready) for name, own in deeds.items()],
            "deed": chosen and {"id": taps.deed, **self._details(chosen, taps)},
        }

    # Who and what

    def _is_ready(self, actor: str) -> bool:
        """Whether it is their moment, with nobody passed over."""
        moves = (move for own in self._deeds[actor].values() for move in own)
        return bool(actor) and any(self._is_main(move) for move in moves)

    def _is_main(self, move: LegalMove) -> bool:
        asked = bool(self._state.questions)
        return not (asked and move.implied) and (asked or bool(self._aim(move)))

    def _aim(self, move: LegalMove) -> Pick | None:
        """The pick that says at whom."""

        def names_people(pick: Pick) -> bool:
            values = [value for value in pick.values if value is not None]
            return bool(values) and all(
                isinstance(v, str) and self._names.is_cast(v) for v in values
            )

        return next(filter(names_people, reversed(move.offer.picks)), None)

    def _marks(self, move: LegalMove) -> dict[str, object]:
        """What tells a move from others of its verb, such as the weapon."""
        command, picked = move.offer.command, {pick.field for pick in move.offer.picks}
        return {
            field.name: value
            for field in attrs.fields(type(command))
            if (value := getattr(command, field.name)) != field.default
            and field.name not in picked
            and not self._game.unlisted.is_free(command, field.name)
        }

    def _id(self, move: LegalMove) -> str:
        picked = [pick.field for pick in move.offer.picks]
        return f"{type(move.command).__name__} {self._marks(move)} {picked}"

    def _label(self, move: LegalMove) -> object:
        command, game = move.command, self._game
        inputs, parts = forms.inputs_of(type(command)), [forms.title_of(type(command))]
        for field, value in self._marks(move).items():
            if field == actor_field(command):
                parts += [value] if value != move.actor else []
            elif (each := inputs.get(field)) and isinstance(value, str):
                is_word = bool(each.slot.choices)
                parts += [joined([each.label(game), Prose(value)], " ") if is_word else value]
        if not self._aim(move):
            squares = (inputs.get(f"{pick.field}.x") for pick in move.offer.picks)
            parts += [msg("to a square") for each in squares if each]
        return joined([*parts, *(pick.values[0] for pick in _sole_names(move))], " · ")

    def _button(self, name: str, move: LegalMove, is_idle: bool) -> Json:
        """A move with nothing to choose has its line, and is sent at once."""
        has_choices = self._aim(move) or self._judged(move) or any(self._fields(move))
        return {
            "id": name,
            "label": forms.heading(self._language.say(self._label(move))),
            "main": self._is_main(move) or (is_idle and not move.actor),
            "first": [self._line(move, command) for command in move.implied],
            "line": None if has_choices else self._line(move, _bare(move, move.command)),
        }

    def _line(self, move: LegalMove, command: Command) -> str:
        names = partial(Names, self._game, move.state)
        return write_intent(self._game, Intent(command), self._language, names)

    # How

    def _fields(self, move: LegalMove) -> Iterator[tuple[Pick, list[int]]]:
        """Each that has something to choose, with the places of the values that would do."""
        aim, sole, own = self._aim(move), _sole_names(move), _names_in(self._marks(move))
        for pick in (*move.offer.picks, *move.offer.extras):
            if pick is not aim and pick not in sole:
                # An ability is no choice on its own use.
                legal = move.options(pick.field).keys() - own
                places = [
                    place
                    for place, value in enumerate(pick.values)
                    if value is not None and value in legal and word_of(value) not in self._unseen
                ]
                if len(places) > (pick in move.offer.picks):
                    yield pick, places

    def _judged(self, move: LegalMove) -> list[forms.Input]:
        inputs = forms.inputs_of(type(move.command))
        judged = (field for field in self._game.part(Board).judged if field not in move.fields)
        return [inputs[field] for field in judged if field in inputs]

    def _details(self, moves: list[LegalMove], taps: Taps) -> Json:
        first, language = moves[0], self._language
        offered = {pick.field: (pick, places) for pick, places in self._fields(first)}
        wanted = {
            field: [pick.values[place] for place in taps.choices.get(field, ()) if place in places]
            for field, (pick, places) in offered.items()
        }
        made = [_with(move, wanted) for move in moves]
        move, judged = made[0] or first, self._judged(first)
        values = {
            e.key: forms.held(e, taps.judged[e.key]) for e in judged if taps.judged.get(e.key)
        }
        aimed = self._aimed(list(filter(None, made)) or [first], taps.targets, values)
        return {
            "label": language.say(self._label(first)),
            "first": [self._line(first, command) for command in first.implied],
            "fields": [self._field(move, *pair) for pair in offered.values()],
            "judged": [
                each.to_json(self._names, language) | {"now": _shown(move.command, each.key)}
                for each in judged
            ],
            "clash": made[0] is None,
            **aimed,
        }

    def _field(self, move: LegalMove, pick: Pick, places: list[int]) -> Json:
        inputs, say = forms.inputs_of(type(move.command)), self._language.say
        each = next(each for key, each in inputs.items() if key.partition(".")[0] == pick.field)
        now = getattr(move.command, pick.field)

        def value(place: int) -> Json:
            own = pick.values[place]
            if isinstance(own, tuple):
                words: object = joined(own) if own else None
            else:
                words = msg("yes") if own is True else forms.keyword_of(each, word_of(own))
            return {
                "place": place,
                "label": say(words),
                "on": own in now if pick.many else own == now,
            }

        is_bare = each.kind == "int" and not each.words
        label = say(forms.title_of(each.cls) if is_bare else each.label(self._game))
        return {
            "field": pick.field,
            "label": label,
            "many": pick.many,
            "values": list(map(value, places)),
        }

    # Whom

    def _aimed(
        self, moves: list[LegalMove], several: Sequence[str], judged: Mapping[str, object]
    ) -> Json:
        first, aim = moves[0], self._aim(moves[0])

        def sent(move: LegalMove, command: Command, weighed: bool) -> Json:
            command = changed(_bare(move, command), **judged)
            chance = self._chance(move, command) if weighed else None
            return {"line": self._line(move, command), "chance": chance}

        if aim is None:
            return {"targets": None, "send": sent(first, first.command, True)}
        legal: dict[Any, tuple[LegalMove, Command]] = {}
        for move in moves:
            for name, command in move.options(aim.field).items():
                if name not in self._unseen:
                    legal.setdefault(name, (move, command))
        order = sorted(legal, key=lambda name: (name is not None, self._is_ally(first, name)))
        targets = [
            {"name": name, "ally": self._is_ally(first, name), "legal": True}
            | sent(*legal[name], place < _WEIGHED and not self._is_ally(first, name))
            for place, name in enumerate(order)
        ]
        # The GM may try anyone, to learn why not and perhaps to waive it.
        others = () if self._discretion else (who for who in self._state.vitals if who not in legal)
        for who in (who for who in others if who != first.actor):
            command = changed(first.command, **{aim.field: (who,) if aim.many else who})
            targets.append(
                {"name": who, "ally": False, "legal": False} | sent(first, command, False)
            )
        chosen = tuple(name for name in several if name in legal) if aim.many else ()
        move, command = legal[chosen[0]] if chosen else (first, first.command)
        send = sent(move, changed(command, **{aim.field: chosen}), False) if chosen else None
        return {"targets": targets, "several": aim.many and len(legal) > 1, "send": send}

    def _is_ally(self, move: LegalMove, name: str | None) -> bool:
        pair = move.actor, name and self._game.owner(self._state, name)
        one, other = (self._state.sheets.get(who or "") for who in pair)
        return bool(one and other and one.side == other.side)

    def _chance(self, move: LegalMove, command: Command) -> str | None:
        """It would tell a player the numbers of whoever they aim at or answer."""
        if actor_of(command) is None or (
            self._discretion and (self._aim(move) or move.state.questions)
        ):
            return None
        chance = chance_of_success(self._game, move.state, command)
        return None if chance is None else self._language.say(percent(chance))


def _names_in(marks: Mapping[str, object]) -> list[object]:
    return [value for field, value in marks.items() if field != "actor" and isinstance(value, str)]


def _sole_names(move: LegalMove) -> list[Pick]:
    """An extra with a single name only says what the move means anyway, as a first weapon does."""
    single = (pick for pick in move.offer.extras if len(pick.values) == 1 and not pick.many)
    is_aimed = any(pick.many for pick in move.offer.picks)
    return [pick for pick in single if is_aimed and isinstance(pick.values[0], str)]


def _with(move: LegalMove, wanted: Mapping[str, list[object]]) -> LegalMove | None:
    for field, values in wanted.items():
        if values and field in move.fields:
            chosen = move.choose(field, tuple(values) if move.fields[field].many else values[0])
            if chosen is None:
                return None
            move = chosen
    return move


def _bare(move: LegalMove, command: Command) -> Command:
    """A listed move's outcome is only an example, and the table has to say the real one."""
    fields = attrs.fields_dict(type(command))
    return changed(command, **{p.field: fields[p.field].default for p in move.offer.outcomes})


def _shown(command: Command, field: str) -> str:
    value = getattr(command, field)
    return str(value) if value and value != "..." else ""

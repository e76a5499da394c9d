"""What a skill or an ability is worth, found by playing it through the rules on even dice."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve

from engine.commands import stand as cmd
from engine.events import stand as ev
from engine.games.stand.moves import first_option
from engine.games.stand.policy.blows import held
from engine.games.stand.rules.statistics import MOST_PA, PA_PER_TURN, known
from engine.installed import game_named
from engine.kernel.dice import Dice
from engine.kernel.errors import Refused
from engine.kernel.intents import Intent
from engine.kernel.records import Command, Event
from engine.kernel.rolls import Roll
from engine.kernel.steps import decide
from engine.kernel.unknowns import given
from engine.state.stand import STANDING, Combat, Vitals

#: Each stands for a quarter of a d20.
_FACES = (3, 8, 13, 18)
#: The d20 of the attacks that show what a lasting effect does, and for how many rounds.
_FAIR_FACE, _ROUNDS = 13, 2
#: In HP, for each unit of a resource. EST and ENE are in half-points.
_WORTH = {"hp": 1.0, "dur": 0.5, "est": 0.25, "ene": 0.25}
#: The HP that keep everyone standing meanwhile.
_PADDING = 1000
#: Into how many parts a rough position divides each.
_PARTS = {"hp": 8, "est": 2, "ene": 2, "dur": 2}
_MOST_REMEMBERED = 50_000


class _Even(Dice):
    """A chosen d20, and other dice that fall just above and below their middle in turn."""

    __slots__ = ("_face", "_high", "saw_d20")

    def __init__(self, face: int) -> None:
        super().__init__(None, "")
        self._face, self._high, self.saw_d20 = face, face % 2, False

    def _take(
        self, purpose: str, sides: tuple[int, ...], faces: tuple[int, ...], *rest: Any, **named: Any
    ) -> Roll:
        return super()._take(purpose, sides, faces or tuple(map(self._fall, sides)), *rest, **named)

    def _fall(self, sides: int) -> int:
        self.saw_d20 |= sides == 20
        self._high = not self._high
        return self._face if sides == 20 else (sides + 1 + self._high) // 2


def _play(state: Combat, command: Command | None, dice: _Even, events: list[Event]) -> Combat:
    """A line, with the default for every question that it raises."""
    game = game_named("stand")
    while command:
        dice.rolled.clear()
        step = decide(game, state, Intent(command), dice)
        state = step.state
        events += step.events
        command = (game.default(state) or first_option(state)) if state.questions else None
    return state


def _lead(state: Combat, side: str | None) -> float:
    """By how much a side is better off than the others."""
    lead = 0.0
    for who, vitals in state.vitals.items():
        own = sum(worth * held(vitals, name) for name, worth in _WORTH.items())
        lead += own if state.sheets[who].side == side else -own
    return lead


def _pa_lead(state: Combat, side: str | None) -> int:
    return sum(
        (v.pa - v.committed) * (1 if state.sheets[who].side == side else -1)
        for who, v in state.vitals.items()
        if v.status == STANDING
    )


def _blows(state: Combat, who: str) -> Iterator[Command]:
    sheet, foes = state.sheets[who], state.vitals.items()
    foe = next(
        (w for w, v in foes if v.status == STANDING and state.sheets[w].side != sheet.side), None
    )
    if foe and state.vitals[who].pa:
        yield cmd.Attack(sheet.stand.name if sheet.stand else who, foe)
    yield cmd.End(who)


class Trials:
    """It remembers by a rough position, and plays from a state that the position alone gives."""

    def __init__(self, state: Combat) -> None:
        self._most = {
            who: {
                name: known(state, who, f"{name}-max")
                for name in _WORTH
                if name != "dur" or sheet.stand
            }
            for who, sheet in state.sheets.items()
        }
        self._known: dict[Hashable, tuple[float, float] | None] = {}

    def at_best(self, state: Combat, who: str, command: cmd.Use) -> float:
        """The HP that a skill gains on a foe who is fresh, or on an ally who is worn out."""
        key, side = (command, "at best"), state.sheets[who].side
        if key not in self._known:
            vitals = {}
            for each, most in self._most.items():
                hurt = each == command.target and state.sheets[each].side == side
                hp, est, ene, dur = (0 if hurt else most.get(name, 0) for name in _PARTS)
                vitals[each] = Vitals(max(1, hp), est, ene, dur, PA_PER_TURN * (each == who))
            # It is free here, so that a user who is worn out can still try it.
            free = evolve(command, est_halves=0, ene_halves=0)
            self._known[key] = tried(
                evolve(state, vitals=vitals, turn=who, questions=()), who, free
            )
        found = self._known[key]
        return found[0] if found else 0.0

    def of_action(
        self, state: Combat, who: str, command: cmd.Use | cmd.Attack
    ) -> tuple[float, float] | None:
        """The HP and the PA by which it leaves its side ahead. None if it is refused."""
        near = who, state.bodies.get(command.target or "")
        rough = tuple([self._rough(w, v, w in near) for w, v in state.vitals.items()])
        held_now = state.abilities
        key: Hashable = command, rough
        if held_now.book.programs:
            tables = held_now.uses, held_now.counters, held_now.habits
            key = (
                key,
                state.order,
                state.round_order,
                min(state.round, 3),
                *(frozenset(t.items()) for t in tables),
            )
        if key not in self._known:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            vitals = {
                w: Vitals(
                    hp,
                    est,
                    ene,
                    dur,
                    PA_PER_TURN * (w == who),
                    status=status,
                    conditions=conditions,
                )
                for w, (status, conditions, hp, est, ene, dur) in zip(
                    state.vitals, rough, strict=True
                )
            }
            start = evolve(state, vitals=vitals, round=min(state.round, 3), turn=who)
            self._known[key] = tried(start, who, command)
        return self._known[key]

    def _rough(self, who: str, vitals: Vitals, is_near: bool) -> tuple[Any, ...]:
        """Each resource is rounded up: to some part of its maximum, or a bystander's to all."""
        most, levels = self._most[who], []
        for name, fine in _PARTS.items():
            parts = fine if is_near else 1
            top, now = most.get(name, 0), held(vitals, name)
            levels.append(-(-top * -(-now * parts // top) // parts) if top and now > 0 else 0)
        return vitals.status, vitals.conditions, *levels


def tried(state: Combat, who: str, command: Command) -> tuple[float, float] | None:
    """The HP and the PA by which a line leaves its side ahead. None if it is refused."""
    side, found = state.sheets[who].side, []
    ahead: float | None = None
    for face in _FACES:
        dice, events = _Even(face), list[Event]()
        with suppress(Refused):
            after = _play(state, command, dice, events)
            gain = _gain(state, after, events, side)
            if state.abilities.book.programs and _lasts(state, after):
                ahead = _later(state, side) if ahead is None else ahead
                gain += _later(after, side) - ahead
            found.append((gain, _pa_lead(after, side) - _pa_lead(state, side)))
        if not dice.saw_d20:
            break
    if not found:
        return None
    return sum(hp for hp, _ in found) / len(found), sum(pa for _, pa in found) / len(found)


def _gain(before: Combat, after: Combat, events: Sequence[Event], side: str | None) -> float:
    """A cost in EST or ENE is not held against a choice, as it is not against a basic attack."""
    paid = sum(
        _WORTH[e.reserve] * e.halves * (1 if before.sheets[e.who].side == side else -1)
        for e in events
        if isinstance(e, ev.CostPaid)
    )
    return _lead(after, side) - _lead(before, side) + paid


def _lasts(before: Combat, after: Combat) -> bool:
    changed = (v.conditions != before.vitals[who].conditions for who, v in after.vitals.items())
    return any(changed) or after.abilities.counters != before.abilities.counters


def _later(state: Combat, side: str | None) -> float:
    """What a side gains in the next rounds, if everyone simply attacks and nobody falls to it."""
    dice, events = _Even(_FAIR_FACE), list[Event]()
    padded = {
        who: evolve(v, hp=held(v, "hp") + _PADDING, pa=0, committed=0)
        if v.status == STANDING
        else v
        for who, v in state.vitals.items()
    }
    sheets = {
        who: evolve(
            sheet,
            numbers={
                **sheet.numbers,
                "hp-max": given("hp-max", known(state, who, "hp-max") + _PADDING),
            },
        )
        for who, sheet in state.sheets.items()
    }
    now = start = evolve(state, vitals=padded, sheets=sheets, questions=(), older=0)
    turns = _ROUNDS * sum(v.status == STANDING for v in padded.values())
    for _ in range(turns * (MOST_PA + 1)):
        if now.turn is None or not turns:
            break
        for command in _blows(now, now.turn):
            with suppress(Refused):
                played: list[Event] = []
                now = _play(now, command, dice, played)
                events += played
                turns -= isinstance(command, cmd.End)
                break
    return _gain(start, now, events, side)

"""From the ends of an action, each with its chance, to the figures of a report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.kernel.game import Game
from engine.kernel.rulebook import Fields, Value
from engine.kernel.table import DEAD, STANDING, GameState
from engine.odds.apart import chances_of, with_vitals
from engine.odds.hints import OddsHints, Subject
from engine.odds.results import FieldOdds, Harm, RollOdds, gathered

#: The chance of each amount that each target has taken. No figure needs two targets' together,
#: and no rule reads it, so worlds that differ only in this go on as one.
Damage = Mapping[str, Mapping[int, Fraction]]
UNHURT = {0: Fraction(1)}


class World(NamedTuple):
    """One state that the action may have come to."""

    state: GameState
    chance: Fraction
    #: Given that it has come to this.
    damage: Damage
    #: The rolls that are counted already. A second of the same kind is played, and not reported.
    seen: frozenset[Subject] = frozenset()
    #: Those who have a stand-in for their vitals.
    apart: tuple[str, ...] = ()

    def as_for(self, who: str | None) -> Iterator[tuple[GameState, Fraction]]:
        """The states in which to read someone's fields, each with its chance."""
        if who and who in self.apart:
            for vitals, chance in chances_of(self.state.vitals[who]).items():
                yield with_vitals(self.state, {who: vitals}), self.chance * chance
        else:
            yield self.state, self.chance


Seen = tuple[Subject, Mapping[str, bool], Fraction]


#: One way into a world: its chance, the damage before the step, and what the step dealt.
Way = tuple[Fraction, Damage, Mapping[str, int]]


def joining(ways: Sequence[Way]) -> tuple[Fraction, Damage]:
    """The chance of coming by any of these ways, and the damage if so."""
    chance, before, dealt = ways[0]
    if len(ways) == 1 and not dealt:
        return chance, before
    whole = sum((chance for chance, _, _ in ways), Fraction())
    shares = [(chance / whole, before, dealt) for chance, before, dealt in ways]
    return whole, {
        who: gathered(
            (amount + dealt.get(who, 0), share if p == 1 else share * p)
            for share, before, dealt in shares
            for amount, p in before.get(who, UNHURT).items()
        )
        for who in {who: None for _, before, dealt in ways for who in (*before, *dealt)}
    }


def rolls_of(sightings: Iterable[Seen]) -> tuple[RollOdds, ...]:
    own: dict[Subject, list[tuple[Mapping[str, bool], Fraction]]] = {}
    for subject, outcomes, chance in sightings:
        own.setdefault(subject, []).append((outcomes, chance))
    rolls = []
    for subject, seen in own.items():
        made = sum((chance for _, chance in seen), Fraction())
        sums = gathered((name, p) for outcomes, p in seen for name, so in outcomes.items() if so)
        names = sorted({**seen[0][0], **sums}, key=lambda name: int(name) if name.isdigit() else 0)
        rolls.append(RollOdds(*subject, made, {name: sums.get(name, 0) / made for name in names}))
    # What most askers want comes first.
    return tuple(sorted(rolls, key=lambda roll: (roll.kind != "attack") or roll.made < 1))


def harms_of(game: Game, start: GameState, ends: Sequence[World]) -> dict[str, Harm]:
    """For those who are aimed at, take damage or lose HP."""
    hints, found = game.part(OddsHints), {}
    _, damage = joining([(world.chance, world.damage, {}) for world in ends])
    for who, vitals in start.vitals.items():
        states = (each for world in ends for each in world.as_for(who))
        lost = gathered((game.health_lost(start, state, who), p) for state, p in states)
        if who not in damage and max(lost) <= 0:
            continue
        if max(lost) > 0 or max(damage.get(who, UNHURT)) > 0:
            hints.check_can_fall(start, who)
        status = gathered((world.state.vitals[who].status, world.chance) for world in ends)
        found[who] = Harm(
            dict(sorted(damage.get(who, UNHURT).items())),
            dict(sorted(lost.items())),
            1 - status.get(STANDING, Fraction()) if vitals.status == STANDING else Fraction(),
            status.get(DEAD, Fraction()) if vitals.status != DEAD else Fraction(),
        )
    return found


def fields_of(game: Game, start: GameState, ends: Sequence[World]) -> tuple[FieldOdds, ...]:
    """Every field that may change. Of one who is summoned, only the status."""
    fields: dict[tuple[str | None, str, Value], dict[Value, Fraction]] = {}
    for who in [
        *dict.fromkeys(who for s in (start, *(w.state for w in ends)) for who in s.vitals),
        None,
    ]:
        for (field, before, value), chance in gathered(_moves(game, start, ends, who)).items():
            if who is None or who in start.vitals or field == "status":
                fields.setdefault((who, field, before), {})[value] = chance
    names = [*start.vitals, *dict.fromkeys(who for who, _, _ in fields if who), None]
    order = [*game.combatant_fields, *game.fight_fields]
    found = []
    for (who, field, before), after in fields.items():
        if unchanged := 1 - sum(after.values(), Fraction()):
            after[before] = unchanged
        found.append(FieldOdds(who, field, before, dict(sorted(after.items(), key=_by_value))))
    return tuple(sorted(found, key=lambda f: (names.index(f.who), order.index(f.field))))


def _moves(
    game: Game, start: GameState, ends: Sequence[World], who: str | None
) -> Iterator[tuple[tuple[str, Value, Value], Fraction]]:
    def described(state: GameState) -> Fields:
        if who is None:
            return game.describe_fight(state)
        return game.describe_combatant(state, who) if who in state.vitals else {}

    before = described(start)
    for state, chance in (each for world in ends for each in world.as_for(who)):
        after = described(state)
        for field in {**before, **after}:
            if before.get(field) != after.get(field):
                yield (field, before.get(field), after.get(field)), chance


def _by_value(pair: tuple[Value, Fraction]) -> tuple[float, Fraction, str]:
    """Numbers rise, and anything else goes from the likeliest down."""
    value, chance = pair
    return value if isinstance(value, int | float) else 0, -chance, str(value)

"""What the Stand rules read from their dice, and which of their events the odds report."""

from collections.abc import Iterator, Mapping, Sequence

from engine.commands import stand as cmd
from engine.events import stand as ev
from engine.games.stand.initiative_odds import places
from engine.games.stand.moves import first_option, uses_asked_about
from engine.games.stand.rules.damage import ADVANTAGE, mode_for
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.statistics import known, lacks
from engine.kernel.messages import msg
from engine.kernel.records import Command, Event
from engine.odds import pools
from engine.odds.hints import OddsHints, Sighting, Subject, Throw, Trial, Unread
from engine.odds.pools import Handful, Split
from engine.state.stand import COUNTER, DEFENCE, Asked, Combat

UNREAD: Unread = {
    ev.HitRolled: ("roll",),
    ev.BlockResolved: ("roll", "total", "needed"),
    ev.DodgeResolved: ("roll", "needed"),
    ev.HitsDealt: ("roll", "per_hit"),
    ev.EffectRolled: ("roll",),
}
# The total was for the defence to meet, and the margin has already chosen the dice.
# What abilities read of them, a strike keeps in its `facts`.
UNREAD_BY_DAMAGE: Unread = {Asked: (), ev.Strike: ("total", "margin")}
TOTALS = ("damage", "effect-roll", "initiative")
TITLES = {
    "counter": msg("{who} counters against {target}"),
    "revised": msg("{who}'s attack on {target}, as an ability changes it"),
    "block": msg("{who} blocks"),
    "dodge": msg("Hits that {who} dodges"),
    "initiative": msg("{who}'s place in the order"),
}
OUTCOMES = {
    "exceptional": msg("an exceptional success"),
}


def pool(throw: Throw, trial: Trial) -> tuple[Handful, ...]:
    if not throw.paired:
        return pools.summed(throw.sides)
    hit = Handful(throw.sides[0], throw.paired, pools.BETTER_OF_TWO)
    return (hit,) * (len(throw.sides) // hit.thrown)


def split(throw: Throw, trial: Trial) -> Split | None:
    state = trial.before
    if MACHINE.waits_for(state, "defends") and "face" in MACHINE.index(state).read:
        return None
    if throw.word == "block":
        return pools.against_a_number(throw.sides)
    if throw.word == "dodge":
        # Which hits are dodged matters only where their damage is written already.
        written = bool(trial.before.questions[-1].strike.damage)
        return pools.each_alone(throw.sides, trial.result_on, in_order=written)
    return None


def sightings(event: Event) -> Iterator[Sighting]:
    match event:
        case ev.HitRolled() | ev.HitRevised():
            kind = "revised"
            if isinstance(event, ev.HitRolled):
                kind = "counter" if event.kind == "counter" else "attack"
            yield (
                Subject(kind, event.attacker, event.target),
                {
                    "hit": event.hit,
                    "exceptional": mode_for(event.margin, event.critical) == ADVANTAGE,
                    "critical": event.critical,
                    "miss": not event.hit,
                },
            )
        case ev.BlockResolved():
            outcomes = {"success": event.success, "failure": not event.success}
            yield Subject("block", event.who), outcomes
        case ev.DodgeResolved(hits=int(hits)):
            counts = {str(n): n == len(event.dodged) for n in range(hits + 1)}
            yield Subject("dodge", event.who), counts


def damage(before: Combat, event: Event) -> Iterator[tuple[str, int]]:
    match event:
        case ev.DURAbsorbed():
            yield event.who, event.absorbed
        case ev.HPLost() | ev.DamageUndivided():
            yield event.who, event.amount
        case ev.HitRolled() | ev.HitsDealt() | ev.DamageWritten() | ev.DamageRuled():
            yield before.bodies[event.target], 0
        case ev.DodgeResolved():
            yield event.who, 0


def defences(state: Combat, default: Command) -> Mapping[str, Sequence[Command]]:
    asked = state.questions[-1]
    if asked.kind == DEFENCE:
        return {"block": [cmd.Block(asked.who)], "dodge": [cmd.Dodge(asked.who)]}
    if asked.cause and isinstance(default, cmd.Pass):
        uses = [use for offer in uses_asked_about(state, asked) for use in offer.commands()]
        return {f"use {asked.ability}": uses}
    return {"counter": [cmd.Counter(asked.who)]} if asked.kind == COUNTER else {}


def check_can_fall(state: Combat, who: str) -> None:
    known(state, who, "hp-max")
    if state.vitals[who].hp is None:
        raise lacks(state, who, "hp-max")


HINTS = OddsHints(
    unread=UNREAD,
    unread_by_damage=UNREAD_BY_DAMAGE,
    totals=TOTALS,
    pool=pool,
    split=split,
    sightings=sightings,
    damage=damage,
    check_can_fall=check_can_fall,
    defences=defences,
    choice=first_option,
    choice_words=msg("Where an ability has options, the first is taken."),
    reckoned={cmd.Initiative: places},
    titles=TITLES,
    outcomes=OUTCOMES,
    last_defences=("counter",),
)

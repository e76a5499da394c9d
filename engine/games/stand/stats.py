"""What counts in a Stand fight. A Stand's figures are its user's."""

from collections.abc import Iterator

from attrs import evolve

from engine.events import stand as ev
from engine.games.stand.sources import Sources
from engine.kernel.changes import Transition
from engine.kernel.messages import msg
from engine.kernel.records import Event
from engine.kernel.steps import Step
from engine.stats.counting import Figures
from engine.stats.figures import ATTACKS, DEALT, TAKEN, Count, Figure, attack_counts, share
from engine.stats.luck import Thrown, every_die

TABLES = (
    (*ATTACKS, Figure("damage_rolled", msg("Damage rolled")), DEALT),
    (
        TAKEN,
        Figure("dur_lost", msg("DUR lost")),
        Figure("hp_lost", msg("HP lost")),
        Figure("damage_blocked", msg("Blocked")),
        Figure("hits_dodged", msg("Hits dodged")),
    ),
    (
        Figure("turns", msg("Turns")),
        share("turn_share", msg("Share"), "turns"),
        Figure("est_spent", msg("EST spent")),
        Figure("ene_spent", msg("ENE spent")),
    ),
)
FIGHT = (Figure("rounds", msg("Rounds")),)
_Acting = ev.SkillUsed | ev.HitRolled | ev.ActionTaken | ev.Moved


def thrown(event: Event, step: Step) -> Iterator[Thrown]:
    """The dice of an effect are those of whoever acted."""
    for one in every_die(event):
        users = (used.who for used in step.events if isinstance(used, _Acting))
        one = evolve(one, replaced=True) if isinstance(event, ev.D20Discarded) else one
        yield one if one.who else evolve(one, who=next(users, None))


def counts(step: Step) -> Iterator[Count]:
    for event in step.events:
        match event:
            case ev.HitRolled():
                yield from attack_counts(event.who, event.hit, event.critical)
            case ev.HitRevised():
                # The attack is counted already, as it first fell.
                yield from attack_counts(event.who, event.hit, event.critical)
                was = attack_counts(event.who, event.was_hit, event.was_critical)
                yield from ((who, figure, -n) for who, figure, n in was)
            case ev.HitsDealt() | ev.DamageWritten():
                yield event.who, "damage_rolled", event.amount or 0
            case ev.DamageUndivided():
                yield event.who, TAKEN.name, event.amount
            case ev.DamageBlocked():
                yield event.who, "damage_blocked", event.incoming - event.left
            case ev.DodgeResolved():
                yield event.who, "hits_dodged", len(event.dodged)
            case ev.DURAbsorbed():
                yield from ((event.who, name, event.absorbed) for name in (TAKEN.name, "dur_lost"))
            case ev.HPLost():
                yield from ((event.who, name, event.amount) for name in (TAKEN.name, "hp_lost"))
            case ev.CostPaid():
                yield event.who, f"{event.reserve}_spent", event.halves / 2
            case ev.TurnStarted():
                yield event.who, "turns", 1
            case ev.TurnDelayed():
                # It starts again later.
                yield event.who, "turns", -1
            case ev.RoundStarted():
                yield None, "rounds", 1


def _credits(event: Event, who: str) -> Iterator[Count]:
    match event:
        case ev.HPLost(amount=n) | ev.DamageUndivided(amount=n) | ev.DURAbsorbed(absorbed=n):
            yield who, DEALT.name, n


def _round(transition: Transition, _: int) -> int | None:
    """A loose record does not follow the turns."""
    return None if transition.after.table.loose else int(transition.after.round)


FIGURES = Figures(TABLES, FIGHT, counts, thrown, sources=Sources, credits=_credits, round=_round)

"""What counts in a Daggerheart-compatible fight."""

from collections.abc import Iterator

from attrs import evolve

from engine.events import daggerheart as ev
from engine.games.daggerheart.sources import Sources
from engine.kernel.changes import Transition
from engine.kernel.messages import msg
from engine.kernel.records import Event
from engine.kernel.steps import Step
from engine.state.daggerheart import CRITICAL, FEAR, GM, HOPE, Combat
from engine.stats.counting import Figures
from engine.stats.figures import (
    ATTACKS,
    DEALT,
    TAKEN,
    Count,
    Counts,
    Figure,
    attack_counts,
    ratio,
    share,
)
from engine.stats.luck import Thrown, every_die

_RULING = "core.ruling"
_ROLES = (HOPE, FEAR)
_TONES = {HOPE: "rolls_with_hope", FEAR: "rolls_with_fear", CRITICAL: "rolls_critical"}


def _party_share(own: Counts, everyone: Counts) -> float | None:
    return ratio(own["pc_spotlights"], everyone["pc_spotlights"]) if own["is_pc"] else None


TABLES = (
    (*ATTACKS, DEALT, Figure("hp_dealt", msg("HP dealt"))),
    (
        TAKEN,
        Figure("hp_marked", msg("HP marked")),
        Figure("stress_marked", msg("Stress marked")),
        Figure("armor_marked", msg("Armor Slots marked")),
    ),
    (
        Figure("spotlights", msg("Spotlights")),
        share("spotlight_share", msg("Share"), "spotlights"),
        Figure("party_share", msg("Among the PCs"), _party_share, ".0%"),
        Figure("rolls_with_hope", msg("With Hope")),
        Figure("rolls_with_fear", msg("With Fear")),
        Figure("rolls_critical", msg("Matching")),
    ),
    (
        Figure("hope_gained", msg("Hope gained")),
        Figure("hope_spent", msg("Hope spent")),
        Figure("hope_wasted", msg("Hope over the cap")),
        Figure("hope_ruled", msg("Hope by rulings")),
    ),
)
FIGHT = (
    Figure("fear_gained", msg("Fear gained")),
    Figure("fear_spent", msg("Fear spent")),
    Figure("fear_wasted", msg("Fear over the cap")),
    Figure("fear_ruled", msg("Fear by rulings")),
)


def thrown(event: Event, _: Step) -> Iterator[Thrown]:
    """A helper's die is the helper's, and a reroll of one Duality Die replaces only that one."""
    dual = isinstance(event, ev.DualityRolled | ev.RiskRolled)
    first, second = getattr(event, "roll", None), getattr(event, "reroll", None)
    only = getattr(event, "reroll_die", None)
    helpers = {id(helped.roll): helped.who for helped in getattr(event, "helps", ())}
    for one in every_die(event):
        role = None
        if dual and one.index < 2 and (one.roll is first or one.roll is second):
            role = only if only and one.roll is second else _ROLES[one.index]
        replaced = second is not None and one.roll is first and only in (None, role)
        yield evolve(one, who=helpers.get(id(one.roll), one.who), role=role, replaced=replaced)


def counts(step: Step) -> Iterator[Count]:
    for event in step.events:
        yield from _ruled(event) if event.cites()[0] == _RULING else _played(event)


def recounts(step: Step, before: Combat) -> Iterator[Count]:
    """Both rolls of a Tag Team are counted as they fall, and an ability may change one later."""
    for event in step.events:
        if isinstance(event, ev.RollSettled) and event.check.kind == "tag-team":
            causes = (*step.events, *(asked.cause for asked in before.questions))
            fell = next((tone for cause in causes for tone in _as_it_fell(cause, event.who)), None)
            for tone, amount in ((fell, -1), (event.check.tone, 1)):
                yield from [(event.who, _TONES[tone], amount)] if tone else ()


def _as_it_fell(event: Event, who: str) -> Iterator[str | None]:
    match event:
        case ev.DualityRolled(kind="tag-team"):
            yield event.tone
        case ev.ChoiceOffered():
            yield from (own.tone for own in event.candidates if own.who == who)
        case ev.AbilitiesOffered(hold=ev.Hold(deed=ev.Deed(first=ev.Check() as first))):
            yield first.tone


def _rolled(roll: ev.DualityRolled | ev.AdversaryRolled | ev.Check) -> Iterator[Count]:
    if (tone := getattr(roll, "tone", None)) and not getattr(roll, "is_blaze", False):
        yield roll.who, _TONES[tone], 1
    for result in roll.results if roll.kind == "attack" else ():
        yield from attack_counts(roll.who, result.success, result.critical)


def _played(event: Event) -> Iterator[Count]:
    match event:
        case ev.DualityRolled(provisional=False) | ev.AdversaryRolled(provisional=False):
            yield from _rolled(event)
        case ev.RollSettled(check=check) if check.kind != "tag-team":
            yield from _rolled(check)
        case ev.RollChosen():
            yield from attack_counts(event.who, event.success, event.tone == CRITICAL)
        case ev.DamageTaken() if event.amount is not None:
            yield event.who, TAKEN.name, event.amount
        case ev.HPMarked():
            yield event.who, "hp_marked", event.amount
        case ev.StressMarked():
            yield event.who, "stress_marked", event.amount
        case ev.ArmorMarked():
            yield event.who, "armor_marked", event.amount
        case ev.PCJoined() | ev.PartialSheetJoined(kind="pc"):
            yield event.who, "is_pc", 1
        case ev.PCActed():
            yield event.who, "spotlights", 1
            yield event.who, "pc_spotlights", 1
        case ev.AdversarySpotlighted():
            yield event.who, "spotlights", 1
        case ev.HopeGained():
            yield event.who, "hope_gained", event.amount
            yield event.who, "hope_wasted", event.lost
        case ev.HopeSpent():
            yield event.who, "hope_spent", event.amount
        case ev.FearGained():
            yield None, "fear_gained", event.amount
            yield None, "fear_wasted", event.lost
        case ev.FearSpent():
            yield None, "fear_spent", event.amount


def _ruled(event: Event) -> Iterator[Count]:
    """`gm set` corrects the books, so it is nobody's gain or spending."""
    match event:
        case ev.HopeGained():
            yield event.who, "hope_ruled", event.amount
        case ev.HopeSpent():
            yield event.who, "hope_ruled", -event.amount
        case ev.FearGained():
            yield None, "fear_ruled", event.amount
        case ev.FearSpent():
            yield None, "fear_ruled", -event.amount


def _credits(event: Event, who: str) -> Iterator[Count]:
    """HP that are paid, or marked for want of Stress, are not dealt."""
    match event:
        case ev.DamageTaken(amount=int(amount)):
            yield who, DEALT.name, amount
        case ev.HPMarked(source=str()):
            yield who, "hp_dealt", event.amount


def _gm_turn(transition: Transition, so_far: int) -> int:
    """The game has no rounds, so the GM turns that have begun are counted."""
    begins = transition.before.spotlight != GM and transition.after.spotlight == GM
    return so_far + 1 if begins else so_far


FIGURES = Figures(TABLES, FIGHT, counts, thrown, recounts, Sources, _credits, _gm_turn)

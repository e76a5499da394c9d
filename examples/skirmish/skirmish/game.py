"""Skirmish as a `Game`. Whatever it leaves out, such as a policy or a board, has a default."""

from collections.abc import Iterator
from pathlib import Path

from engine.sdk import (
    Event,
    Field,
    Fields,
    Game,
    OddsHints,
    Offer,
    Pick,
    Question,
    Sighting,
    Story,
    Subject,
    msg,
    worked_out,
)
from skirmish import commands as cmd
from skirmish import events as ev
from skirmish import rules
from skirmish.state import Skirmish, reduces


def describe(state: Skirmish, who: str) -> Fields:
    vitals, armor = state.vitals[who], rules.armor_of(state, who)
    return {"hp": vitals.hp, "hp-max": state.sheets[who].hp, "armor": armor, "luck": vitals.luck}


def offers(state: Skirmish) -> Iterator[Offer]:
    """What is worth trying. The rules sort out what is legal."""
    for who in state.vitals:
        yield Offer(cmd.Strike(who, ""), picks=(Pick("target", list(state.vitals)),))
        yield from map(Offer, (cmd.Guard(who), cmd.Shrug(who), cmd.Take(who)))


def question(blow: ev.DamageRolled) -> Question:
    prompt = msg("{who} may shrug off half of {n} damage.", who=blow.target, n=blow.amount)
    return Question("blow", blow.target, ("shrug", "take"), "take", "skirmish.luck", prompt)


def sightings(event: Event) -> Iterator[Sighting]:
    """The rolls whose chances `odds` and `why` report."""
    if isinstance(event, ev.StrikeRolled):
        yield Subject("attack", event.who, event.target), {"hit": event.hit, "miss": not event.hit}


def strike_rolled(e: ev.StrikeRolled, before: Skirmish) -> object:
    return msg(
        "{who} strikes at {target}: {sum} against armor {armor}, {verdict}.",
        who=e.who,
        target=e.target,
        sum=worked_out(e.roll, e.terms, e.total),
        armor=e.armor,
        verdict=msg("a hit") if e.hit else msg("a miss"),
    )


TELLS = {
    ev.FighterJoined: lambda e, _: msg("{who} joins the {side}.", who=e.who, side=e.sheet.side),
    ev.TurnBegan: lambda e, _: msg("It is {who}'s turn.", who=e.who),
    ev.GuardRaised: lambda e, _: msg("{who} stands on guard.", who=e.who),
    ev.StrikeRolled: strike_rolled,
    ev.DamageRolled: lambda e, _: msg("Damage: {sum}.", sum=worked_out(e.roll, e.terms, e.amount)),
    ev.LuckSpent: lambda e, _: msg("{who} spends luck to halve the blow.", who=e.who),
    ev.BlowLanded: lambda e, _: msg("{who} loses {n} HP.", who=e.who, n=e.lost),
    ev.FighterFell: lambda e, _: msg("{who} has fallen.", who=e.who),
}

ODDS = OddsHints(
    totals=("damage",),
    sightings=sightings,
    damage=lambda _, e: [(e.target, e.amount)] if isinstance(e, ev.DamageRolled) else [],
)

GAME = Game(
    name="skirmish",
    state=Skirmish,
    deciders=rules.decides,
    reducers=reduces,
    rules=rules.RULES,
    options=rules.OPTIONS,
    combatant_fields=(
        Field("hp", msg("HP")),
        Field("hp-max", msg("maximum HP"), told=False),
        Field("armor", msg("armor")),
        Field("luck", msg("luck")),
    ),
    describe_combatant=describe,
    offers=offers,
    questions=lambda state: tuple(map(question, state.questions)),
    answers=lambda state, command: isinstance(command, cmd.Shrug | cmd.Take),
    default=lambda state: cmd.Take(state.questions[0].target),
    story=Story(TELLS),
    odds=ODDS,
    portuguese=Path(__file__).with_name("pt"),
)

"""What the odds of a Daggerheart-compatible line report, and how they answer its questions."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from attrs import evolve

from engine.abilities import choices
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.events.abilities import ChoiceAsked
from engine.games.daggerheart import dice_classes, dice_read, moves
from engine.games.daggerheart.rules import questions
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.statistics import hp_left, known, statistic
from engine.kernel.errors import Lacking
from engine.kernel.messages import msg
from engine.kernel.records import Command, Event
from engine.odds.hints import OddsHints, Sighting, Subject
from engine.state.daggerheart import CRITICAL, FEAR, HOPE, Asked, Combat

#: From best to worst for the one who rolls.
DUALITY = (
    "critical",
    "success_with_hope",
    "success_with_fear",
    "failure_with_hope",
    "failure_with_fear",
)
TITLES = {
    "action": msg("{who}'s action roll"),
    "reaction": msg("{who}'s reaction roll"),
    "duality": msg("{who}'s Duality Dice"),
    "tag-team": msg("The roll that {who} chooses"),
    "minions": msg("More minions that {who}'s damage is enough for"),
    "avoid-death": msg("{who} avoids death"),
    "risk-it-all": msg("{who} risks it all"),
}
OUTCOMES = {
    "success_with_hope": msg("a success with Hope"),
    "success_with_fear": msg("a success with Fear"),
    "failure_with_hope": msg("a failure with Hope"),
    "failure_with_fear": msg("a failure with Fear"),
    "hope": msg("Hope is higher"),
    "fear": msg("Fear is higher"),
    "scar": msg("a scar"),
    "no_scar": msg("no scar"),
}


def _duality(tone: str | None, success: bool) -> str:
    return CRITICAL if tone == CRITICAL else f"{'success' if success else 'failure'}_with_{tone}"


def _one_of(names: Iterable[str], fell: str) -> dict[str, bool]:
    return {name: name == fell for name in names}


def _attack(who: str, target: str | None, hit: bool, critical: bool) -> Sighting:
    return Subject("attack", who, target), {"hit": hit, "critical": critical, "miss": not hit}


def _of_roll(roll: ev.DualityRolled | ev.AdversaryRolled | ev.Check) -> Iterator[Sighting]:
    for r in roll.results:
        if roll.kind == "attack":
            yield _attack(roll.who, r.target, r.success, r.critical)
        elif roll.kind != "tag-team":
            outcomes = {"success": r.success, CRITICAL: r.critical, "failure": not r.success}
            yield Subject(roll.kind, roll.who), outcomes
    if roll.kind != "reaction" and (tone := getattr(roll, "tone", None)):
        fell = _duality(tone, any(r.success for r in roll.results))
        yield Subject("duality", roll.who), _one_of(DUALITY, fell)


def unsettled(event: Event) -> Iterator[Sighting]:
    deed = event.hold.deed if isinstance(event, ev.AbilitiesOffered) else None
    if deed and deed.first and deed.check.kind != "tag-team":
        yield from _of_roll(deed.check)


def sightings(event: Event) -> Iterator[Sighting]:
    match event:
        case ev.DualityRolled(provisional=False) | ev.AdversaryRolled(provisional=False):
            yield from _of_roll(event)
        case ev.RollSettled(check=check) if check.kind != "tag-team":
            yield from _of_roll(check)
        case ev.RollChosen():
            yield _attack(event.who, event.target, event.success, event.tone == CRITICAL)
            fell = _duality(event.tone, event.success)
            yield Subject("tag-team", event.who), _one_of(DUALITY, fell)
        case ev.SpillOffered():
            yield Subject("minions", event.who), {str(event.count): True}
        case ev.ScarRolled():
            outcomes = {"scar": event.scarred, "no_scar": not event.scarred}
            yield Subject("avoid-death", event.who), outcomes
        case ev.RiskRolled():
            yield Subject("risk-it-all", event.who), _one_of((CRITICAL, HOPE, FEAR), event.tone)


def damage(before: Combat, event: Event) -> Iterator[tuple[str, int]]:
    match event:
        case ev.DamageTaken(amount=int(amount)):
            yield event.who, amount
        case ev.DamageTaken():
            subject = msg("the damage to {who}", who=event.who)
            message = msg("This line needs {subject}, which is unknown.", subject=subject)
            hint = msg("For odds, leave out what the damage did, or give its amount.")
            raise Lacking(message, hint, subject)
        case ev.AttackDeclared():
            yield from ((target, 0) for target in event.targets)
        case ev.TagTeamStarted() | ev.RollChosen():
            yield event.target, 0


def check_can_fall(state: Combat, who: str) -> None:
    known(state, who, "hp")


def choice(state: Combat) -> Command | None:
    """A Tag Team takes the better roll, and an ability its first options."""
    for asked in questions.active(state):
        if isinstance(cause := asked.cause, ChoiceAsked):
            return cmd.Use(asked.who, cause.name, picks=cause.choices[: cause.count])
        if isinstance(asked.cause, ev.ChoiceOffered):
            best = min(
                asked.cause.candidates,
                key=lambda own: DUALITY.index(_duality(own.tone, own.result.success)),
            )
            return cmd.Choose(asked.who, best.who)
    return None


def sooner(state: Combat) -> Command | None:
    """Armor is asked about after all reaction rolls. Where no wound sets anything off, it need
    not wait.
    """
    demands = [a.cause for a in state.questions if isinstance(a.cause, ev.ReactionDemanded)]
    wounds = [a.cause for a in state.questions if isinstance(a.cause, ev.ArmorOffered)]
    if not demands or state.abilities.book.entries or len(demands + wounds) < len(state.questions):
        return None
    sources = {demand.source for demand in demands} | {wound.source for wound in wounds}
    features = (feature for who in sources if who for feature in state.sheets[who].features)
    if any(effect.gate == "on-wound" for feature in features for effect in feature.effects):
        return None
    named = [*sources, *(asked.who for asked in state.questions)]
    for wound in wounds:
        stands = wound.hp is not None and wound.hp < (hp_left(state, wound.who) or 0)
        if stands and named.count(wound.who) == 1:
            return cmd.Pass(wound.who)
    return None


def done_with(state: Combat) -> list[str]:
    """While some have still to make a reaction roll, those who have no part in that."""
    sources = [a.cause.source for a in state.questions if isinstance(a.cause, ev.ReactionDemanded)]
    busy = {*sources, *(asked.who for asked in state.questions)}
    return [who for who in state.vitals if who not in busy] if sources else []


def defences(state: Combat, default: Command) -> Mapping[str, Iterable[Command]]:
    if (asked := questions.addressed(state, default)) is None:
        return {}
    if asked.offer:
        return {} if asked.offer.required else {f"use {asked.name}": _uses(state, asked)}
    match asked.cause:
        case ChoiceAsked(kind=choices.OPTION, count=1, who=who, name=name, choices=options):
            return {f"pick {word}": [cmd.Use(who, name, picks=(word,))] for word in options[1:]}
        case ChoiceAsked() as cause if choices.can_decline(cause):
            return {f"use {asked.name}": _uses(state, asked)}
        case ev.ArmorOffered(who=who, hp=int(hp)) if not statistic(state, who, "armor").is_unknown:
            return {"armor": [cmd.Armor(who, slots) for slots in range(hp, 0, -1)]}
        case ev.TriggerOffered(who=who, feature=feature, targets=targets, required=False):
            if feature.weapon is None:
                return {f"use {feature.name}": [cmd.Use(who, feature.name)]}
            if targets:
                return {f"use {feature.name}": [cmd.Attack(who, targets, weapon=feature.name)]}
    return {}


def _uses(state: Combat, asked: Asked) -> Iterator[Command]:
    """The plainest lines first: those whom it answers, its first option and its least cost."""
    if isinstance(cause := asked.cause, ChoiceAsked) and cause.kind == choices.WHOM:
        yield cmd.Use(asked.who, cause.name, targets=cause.choices[: cause.count])
    elif asked.offer and asked.offer.attacks and asked.offer.targets:
        yield cmd.Attack(asked.who, asked.offer.targets, weapon=asked.name)
    for offer in moves.answers(state, asked):
        if not isinstance(offer.command, cmd.Pass):
            yield from offer.commands()


def guards(state: Combat, command: Command, targets: Collection[str]) -> Mapping[str, Command]:
    """A feature that alters the roll against someone is named on the attacker's line."""
    if not isinstance(command, cmd.Attack | cmd.TagTeam):
        return {}
    return {
        f"using {passage.name}": evolve(command, using=(*command.using, passage.name))
        for who, _, passage in MACHINE.index(state).by_hook.get("attacked", ())
        if (who in targets or passage.side != "self")
        and passage.origin
        and passage.is_a_choice
        and passage.name not in command.using
    }


HINTS = OddsHints(
    unread=dice_classes.UNREAD,
    reading=dice_read.reading,
    in_fight=dice_classes.in_fight,
    totals=dice_classes.TOTALS,
    pool=dice_classes.pool,
    split=dice_classes.split,
    sightings=sightings,
    unsettled=unsettled,
    damage=damage,
    check_can_fall=check_can_fall,
    choice=choice,
    sooner=sooner,
    done_with=done_with,
    defences=defences,
    guards=guards,
    roll_clauses=("roll", "total", "partner_total"),
    titles=TITLES,
    outcomes=OUTCOMES,
    choice_words={
        cmd.Choose: msg(
            "The better roll is chosen: a critical, then a success, then Hope over Fear."
        ),
        cmd.Use: msg("Where an ability has options, the first is taken."),
    },
    derived_fields=("waiting",),
)

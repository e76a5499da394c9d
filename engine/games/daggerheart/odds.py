"""What the Daggerheart-compatible rules read from their dice, and what the odds report."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from attrs import evolve

from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.abilities.machine import MACHINE
from engine.games.daggerheart.rules import questions
from engine.games.daggerheart.rules.duality import succeeded, tone_of
from engine.games.daggerheart.rules.statistics import known, statistic
from engine.kernel.errors import Lacking
from engine.kernel.messages import msg
from engine.kernel.records import Command, Event
from engine.odds import pools
from engine.odds.hints import OddsHints, Sighting, Subject, Throw, Trial, Unread
from engine.odds.pools import Handful, Split
from engine.state.daggerheart import CRITICAL, FEAR, HOPE, PC, Asked, Combat

_DUALITY_DICE = ("roll", "reroll", "d6", "helps")
UNREAD: Unread = {
    # A reaction roll brings neither Hope nor Fear.
    ev.DualityRolled: lambda e: (*_DUALITY_DICE, "tone") if e.kind == "reaction" else _DUALITY_DICE,
    ev.AdversaryRolled: ("roll", "reroll"),
    # Totals are read again only by `also`, which the odds never choose.
    ev.Result: ("swing", "total"),
    ev.SpillOffered: ("total", "totals"),
    ev.DamageRolled: ("roll", "dropped"),
    ev.EffectRolled: ("roll",),
    # These hold some of the above.
    ev.ChoiceOffered: (),
    ev.Candidate: (),
    Asked: (),
}
TOTALS = ("damage", "effect-roll", "rest", "downtime")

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


def pool(throw: Throw, trial: Trial) -> tuple[Handful, ...]:
    if throw.reach is None or throw.reach[0] == len(throw.sides):
        return pools.summed(throw.sides)
    # Some dice are dropped. On a throw of all 1s, the rule drops the first of each such part.
    events = trial.events_on((1,) * len(throw.sides))
    rolled = next(
        e for e in events if isinstance(e, ev.DamageRolled) and e.roll.purpose == throw.purpose
    )
    parts: list[Handful] = []
    for dice in filter(None, (formula.pool() for formula in rolled.formulas)):
        drops = sum(part.thrown for part in parts) in rolled.dropped
        parts.append(Handful(dice[0], len(dice), pools.DROP_LOWEST if drops else pools.SUM))
    return tuple(parts)


def split(throw: Throw, trial: Trial) -> Split | None:
    c, sides, word = trial.command, throw.sides, throw.word
    if word in ("duality", "d20") and c.reroll and throw.clause == "roll":
        return pools.reading_only(sides, {HOPE: [1], FEAR: [0]}.get(c.reroll_die, []))
    if word in ("duality", "d20", "reroll") and trial.before.sheets[c.actor].kind == PC:
        reacts = isinstance(c, cmd.React) or throw.clause.startswith("followers")
        kind = _is_critical if reacts else tone_of
        return pools.by_kind_and_sum(sides, kind) if len(sides) == 2 else None
    if word in ("d20", "reroll"):
        dice = trial.before.sheets[c.actor].attack_dice if isinstance(c, cmd.Attack) else None
        added = dice.pool() if dice else ()
        return pools.against_a_number(sides[: len(sides) - len(added)], added)
    if word == "d6":
        return pools.against_a_number(sides)
    if word == "help":
        return _help(throw, trial)
    return None


def _help(throw: Throw, trial: Trial) -> Split:
    """Only the best helper's die counts, so the first is thrown for them all."""
    clause, _, who = throw.clause.partition(" ")
    helpers = getattr(trial.command, clause)
    if clause != "helpers" and {h.who for h in helpers} & {h.who for h in trial.command.helpers}:
        # One who helps both of a Tag Team throws twice, and a mark could mean either.
        return pools.against_a_number(throw.sides)
    unwritten = [h.who for h in helpers if not trial.gives(f"help {h.who}", h.face is not None)]
    if who == unwritten[0]:
        return pools.highest_of(len(unwritten), throw.sides[0])
    return pools.reading_only(throw.sides)


def _is_critical(hope_face: int, fear_face: int) -> bool:
    return tone_of(hope_face, fear_face) == CRITICAL


def _duality(tone: str | None, success: bool) -> str:
    return CRITICAL if tone == CRITICAL else f"{'success' if success else 'failure'}_with_{tone}"


def _one_of(names: Iterable[str], fell: str) -> dict[str, bool]:
    return {name: name == fell for name in names}


def _attack(who: str, target: str | None, hit: bool, critical: bool) -> Sighting:
    return Subject("attack", who, target), {"hit": hit, "critical": critical, "miss": not hit}


def sightings(event: Event) -> Iterator[Sighting]:
    match event:
        case ev.DualityRolled() | ev.AdversaryRolled():
            for r in event.results:
                if event.kind == "attack":
                    yield _attack(event.who, r.target, r.success, r.critical)
                elif event.kind != "tag-team":
                    outcomes = {"success": r.success, CRITICAL: r.critical}
                    yield Subject(event.kind, event.who), {**outcomes, "failure": not r.success}
            if isinstance(event, ev.DualityRolled) and event.kind != "reaction" and event.tone:
                fell = _duality(event.tone, succeeded(event))
                yield Subject("duality", event.who), _one_of(DUALITY, fell)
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
    """A Tag Team takes the better roll."""
    for asked in questions.active(state):
        if isinstance(asked.cause, ev.ChoiceOffered):
            best = min(
                asked.cause.candidates,
                key=lambda own: DUALITY.index(_duality(own.tone, own.result.success)),
            )
            return cmd.Choose(asked.who, best.who)
    return None


def defences(state: Combat, default: Command) -> Mapping[str, Sequence[Command]]:
    asked = questions.addressed(state, default)
    match asked and asked.cause:
        case ev.ArmorOffered(who=who, hp=int(hp)) if not statistic(state, who, "armor").is_unknown:
            return {"armor": [cmd.Armor(who, slots) for slots in range(hp, 0, -1)]}
        case ev.TriggerOffered(who=who, feature=feature, targets=targets, required=False):
            if feature.weapon is None:
                return {f"use {feature.name}": [cmd.Use(who, feature.name)]}
            if targets:
                return {f"use {feature.name}": [cmd.Attack(who, targets, weapon=feature.name)]}
    return {}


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
    unread=UNREAD,
    totals=TOTALS,
    pool=pool,
    split=split,
    sightings=sightings,
    damage=damage,
    check_can_fall=check_can_fall,
    choice=choice,
    defences=defences,
    guards=guards,
    roll_clauses=("roll", "total", "partner_total"),
    titles=TITLES,
    outcomes=OUTCOMES,
    choice_words=msg("The better roll is chosen: a critical, then a success, then Hope over Fear."),
    derived_fields=("waiting",),
)

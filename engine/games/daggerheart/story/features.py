"""Sentences for features at work, and for countdowns."""

from engine.commands.daggerheart.features import BEFORE
from engine.events import daggerheart as ev
from engine.events.abilities import UsesCounted
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.story.words import tells, term
from engine.kernel.messages import all_of, msg
from engine.kernel.unknowns import UNKNOWN
from engine.narration import abilities
from engine.narration.phrases import MAJOR, QUIET, Said, plus, sentences, thrown
from engine.state.daggerheart import Combat


@tells(ev.ChainEnded)
def silent(event: object, state: Combat) -> None:
    """It is the rules' own bookkeeping."""


@tells(ev.TriggerOffered)
def trigger_offered(e: ev.TriggerOffered, _: Combat) -> object:
    return e.blow and Said(
        QUIET,
        msg(
            "Before {target} takes {n} damage, {who} may use {name}.",
            target=e.blow.who,
            n=UNKNOWN if e.blow.amount is None else e.blow.amount,
            who=e.who,
            name=e.feature.name,
        ),
    )


@tells(ev.RangeAssumed)
def range_assumed(e: ev.RangeAssumed, _: Combat) -> object:
    return Said(
        QUIET,
        msg(
            "No distance is declared between {who} and {other}, so it counts as within {band}.",
            who=e.who,
            other=e.other,
            band=term(e.band),
        ),
    )


@tells(ev.Summoned)
def summoned(e: ev.Summoned, _: Combat) -> object:
    return sentences(
        e.targets and msg("{who} summons {others}.", who=e.who, others=all_of(e.targets)),
        not e.targets and msg("{who} summons nobody.", who=e.who),
        e.lost and msg("The fight has no room for {n} more.", n=e.lost),
    )


@tells(ev.TriggerFired)
def trigger_fired(e: ev.TriggerFired, _: Combat) -> object:
    if e.when in BEFORE:
        return None
    return Said(QUIET, msg("That triggers {who}'s {name}.", who=e.who, name=e.name))


@tells(ev.UsesChanged)
def uses_changed(e: ev.UsesChanged, state: Combat) -> object:
    for ability in MACHINE.abilities(state, e.who):
        for limit in ability.limits.values():
            if limit.key == e.name and isinstance(limit.most.value, int):
                return _left(e, limit.most.value - e.used)
    return abilities.uses_counted(UsesCounted(e.who, e.name, e.used), state)


def _left(e: ev.UsesChanged, left: int) -> object:
    return Said(
        QUIET, msg("{who}'s {name} has {n} {n:use|uses} left.", who=e.who, name=e.name, n=left)
    )


@tells(ev.EffectRolled)
def effect_rolled(e: ev.EffectRolled, _: Combat) -> object:
    roll = sentences(thrown(e.roll), e.formula.flat and plus(e.formula.flat))
    return sentences(
        msg("{name} rolls {roll} = {n}.", name=e.name, roll=roll, n=e.amount),
        e.needed and e.amount >= e.needed and msg("That reaches the {n} it needs.", n=e.needed),
        e.needed and e.amount < e.needed and msg("It needs {n}, so nothing follows.", n=e.needed),
    )


@tells(ev.ReactionDemanded)
def reaction_demanded(e: ev.ReactionDemanded, _: Combat) -> object:
    n = UNKNOWN if e.difficulty is None else e.difficulty
    if not e.trait:
        return msg("{who} must react, against Difficulty {n}.", who=e.who, n=n)
    return msg(
        "{who} must react with {trait}, against Difficulty {n}.",
        who=e.who,
        trait=term(e.trait),
        n=n,
    )


@tells(ev.DamageAltered)
def damage_altered(e: ev.DamageAltered, _: Combat) -> object:
    if e.incoming == e.left:
        return msg("{name} makes the damage to {who} direct.", name=e.name, who=e.who)
    return msg(
        "{name} turns the damage to {who} from {incoming} into {left}.",
        name=e.name,
        who=e.who,
        incoming=e.incoming,
        left=e.left,
    )


@tells(ev.FreeSpotlightsChanged)
def free_spotlights_changed(e: ev.FreeSpotlightsChanged, state: Combat) -> object:
    if e.count > state.scene.free_spotlights:
        gained = e.count - state.scene.free_spotlights
        return msg("The GM gets {n} {n:spotlight|spotlights} for no Fear.", n=gained)
    return state.spotlit and Said(QUIET, msg("It is one of the free ones."))


@tells(ev.GroupJoined)
def group_joined(e: ev.GroupJoined, _: Combat) -> object:
    if not e.targets:
        return msg("Nobody else can join {who}'s attack.", who=e.who)
    return msg(
        "{who} is joined by {others}, and the damage of all {n} is added up.",
        who=e.who,
        others=all_of(e.targets),
        n=len(e.targets) + 1,
    )


@tells(ev.LeftGrid)
def left_grid(e: ev.LeftGrid, _: Combat) -> object:
    return Said(
        QUIET, msg("{who} is off the grid until a `place` line gives the new square.", who=e.who)
    )


@tells(ev.CountdownSet)
def countdown_set(e: ev.CountdownSet, state: Combat) -> object:
    name, formula = e.countdown.name, e.countdown.formula
    if e.roll and formula:
        roll = sentences(thrown(e.roll), formula.flat and plus(formula.flat))
        return msg(
            "The countdown {name} rolls {roll}, and runs from {n}.",
            name=name,
            roll=roll,
            n=e.countdown.ticks,
        )
    if e.countdown.idle and formula:
        return msg("The countdown {name} waits, and will roll {dice}.", name=name, dice=formula)
    if (earlier := state.scene.countdowns.get(e.countdown.name)) and not earlier.ticks:
        return msg("{name} starts again from {n}.", name=earlier.name, n=e.countdown.ticks)
    if e.countdown.idle:
        return msg("The countdown {name} waits at {n}.", name=e.countdown.name, n=e.countdown.ticks)
    return msg("The countdown {name} runs from {n}.", name=e.countdown.name, n=e.countdown.ticks)


@tells(ev.CountdownTicked)
def countdown_ticked(e: ev.CountdownTicked, _: Combat) -> object:
    words = msg(
        "The countdown {name} goes from {before} to {left}.",
        name=e.name,
        before=e.left + e.amount,
        left=e.left,
    )
    return Said(MAJOR, words) if e.amount and not e.left else words

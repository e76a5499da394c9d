"""Sentences for what abilities do to rolls, damage and conditions."""

from engine.abilities.hooks import prompt
from engine.events import stand as ev
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.story.words import condition_name, shown, tells
from engine.kernel.messages import Keyword, msg
from engine.narration.phrases import MAJOR, QUIET, Said, plus, sentences, thrown
from engine.state.stand import Combat


@tells(ev.AbilityOffered)
def ability_offered(e: ev.AbilityOffered, _: Combat) -> object:
    return Said(QUIET, prompt(MACHINE, e.offer))


@tells(ev.AbilityApplied)
def ability_applied(e: ev.AbilityApplied, _: Combat) -> object:
    return msg("{name} applies to {who}.", name=e.name, who=e.who)


@tells(ev.AmountRolled)
def amount_rolled(e: ev.AmountRolled, _: Combat) -> object:
    roll = sentences(thrown(e.roll), e.formula.flat and plus(e.formula.flat))
    return msg("{name} rolls {roll} = {n}.", name=e.name, roll=roll, n=e.amount)


@tells(ev.D20Discarded)
def d20_discarded(e: ev.D20Discarded, _: Combat) -> object:
    return msg("{who} throws {roll}, and throws again.", who=e.who, roll=thrown(e.roll))


def revised_outcome(e: ev.HitRevised) -> object:
    return msg("A natural 20!") if e.critical else msg("A hit.") if e.hit else msg("A miss.")


@tells(ev.HitRevised)
def hit_revised(e: ev.HitRevised, _: Combat) -> object:
    words = sentences(
        e.roll and msg("The new die is {roll}.", roll=thrown(e.roll)),
        msg(
            "{name} makes the attack {total} against ND {nd}.", name=e.name, total=e.total, nd=e.nd
        ),
        msg("A hit, at margin {margin}.", margin=e.margin)
        if e.hit and not e.critical
        else revised_outcome(e),
    )
    return Said(MAJOR, words) if e.critical else words


@tells(ev.ReactionDenied)
def reaction_denied(e: ev.ReactionDenied, _: Combat) -> object:
    name, reaction = e.denial.name, e.denial.reaction
    if reaction == "reaction":
        return msg("{name} allows no reaction to this attack.", name=name)
    return msg("{name} allows no `{reaction}`.", name=name, reaction=Keyword(reaction))


@tells(ev.DamageChanged)
def damage_changed(e: ev.DamageChanged, _: Combat) -> object:
    before, after = shown(e.before), shown(e.after)
    return msg(
        "{name} changes the damage from {before} to {after}.",
        name=e.name,
        before=before,
        after=after,
    )


@tells(ev.DamageRedirected)
def damage_redirected(e: ev.DamageRedirected, _: Combat) -> object:
    return msg("{target} takes the damage in place of {spared}.", target=e.target, spared=e.spared)


@tells(ev.ConditionEnded)
def condition_ended(e: ev.ConditionEnded, _: Combat) -> object:
    return msg("The condition {name} ends for {who}.", who=e.who, name=condition_name(e.name))


@tells(ev.DamageLanded, ev.StrikeLanded, ev.AttackConcluded, ev.DurationsCounted, ev.OrderHeld)
def silent(event: object, state: Combat) -> None:
    """They keep the machine's place, and the events around them tell the story."""

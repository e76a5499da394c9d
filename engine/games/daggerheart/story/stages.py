"""Sentences for what abilities do in the middle of a roll or of damage."""

from engine.abilities import hooks
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.story.rolls import _against, _verdict
from engine.games.daggerheart.story.words import tells, term
from engine.kernel.messages import all_of, msg
from engine.narration.phrases import MAJOR, QUIET, Said, plus, sentences
from engine.state.daggerheart import CRITICAL, Combat


@tells(ev.HoldAnswered)
def answered(e: ev.HoldAnswered, _: Combat) -> object:
    declined = e.answer == "pass" and e.name
    return declined and Said(QUIET, msg("{who} does not use {name}.", who=e.who, name=e.name))


@tells(ev.AbilitiesOffered)
def offered(e: ev.AbilitiesOffered, _: Combat) -> object:
    """After a trigger, the trigger has been told."""
    offers = e.hold.offers if e.hold.stage else ()
    return [Said(QUIET, hooks.prompt(MACHINE, offer)) for offer in offers]


@tells(ev.RollAltered)
def roll_altered(e: ev.RollAltered, _: Combat) -> object:
    how, die = e.how.partition(" ")[::2]
    dice = {"hope-die": msg("the Hope die"), "fear-die": msg("the Fear die"), "d20": "d20"}
    own = {"name": e.name, "who": e.roller, "n": e.amount, "die": dice.get(die, msg("the dice"))}
    signed, targets = plus(e.amount or 0), all_of(e.targets)
    said = {
        "bonus": msg("{name} gives {who}'s roll {n}", **{**own, "n": signed}),
        "defence": msg("{name} changes what {who} has to reach by {n}", **{**own, "n": signed}),
        "halve-defence": msg("{name} halves what {who} has to reach", **own),
        "advantage": msg("{name} gives {who}'s roll advantage", **own),
        "disadvantage": msg("{name} gives {who}'s roll disadvantage", **own),
        "reroll": msg("{name} has {who} reroll {die}", **own),
        "swap": msg("{name} swaps {who}'s Hope die and Fear die", **own),
        "turn": msg("{name} turns {die} of {who}'s roll to {n}", **own),
        "with-hope": msg("{name} makes {who}'s roll one with Hope", **own),
        "with-fear": msg("{name} makes {who}'s roll one with Fear", **own),
        "critical": msg("{name} makes {who}'s roll a critical", **own),
        "success": msg("{name} makes {who}'s roll succeed", **own),
        "failure": msg("{name} makes {who}'s roll fail", **own),
        "withhold-hope": msg("With {name}, {who}'s roll brings no Hope", **own),
        "withhold-fear": msg("With {name}, {who}'s roll brings no Fear", **own),
        "extend": msg("{name} extends {who}'s attack", **own),
    }[how]
    if e.targets:
        return msg("{change}, against {targets}.", change=said, targets=targets)
    return msg("{change}.", change=said)


@tells(ev.RollSettled)
def roll_settled(e: ev.RollSettled, state: Combat) -> object:
    check = e.check
    counts = check.tone not in (CRITICAL, None) and check.kind != "reaction"
    tone = counts and msg("with {tone}", tone=term(check.tone))
    lines: list[object] = []
    for result in check.results if e.changed else ():
        stands = (
            msg("The roll stands")
            if result.total is None
            else msg("The roll stands at {n}", n=result.total)
        )
        words = msg(
            "{roll}: {verdict}.",
            roll=sentences(stands, _against(result, state)),
            verdict=sentences(_verdict(check.kind, result), tone),
        )
        lines.append(Said(MAJOR, words) if result.critical else words)
    return lines


@tells(ev.DamageRollAltered)
def damage_roll_altered(e: ev.DamageRollAltered, _: Combat) -> object:
    values: dict[str, object] = {"name": e.name, "incoming": e.incoming, "left": e.left}
    if e.targets:
        return msg(
            "{name} turns the damage to {who} from {incoming} into {left}.",
            who=all_of(e.targets),
            **values,
        )
    return msg("{name} turns the damage from {incoming} into {left}.", **values)


@tells(ev.DamageResisted)
def damage_resisted(e: ev.DamageResisted, _: Combat) -> object:
    return msg(
        "{who} is resistant, so {incoming} damage becomes {left}.",
        who=e.who,
        incoming=e.incoming,
        left=e.left,
    )


@tells(ev.WoundAltered)
def wound_altered(e: ev.WoundAltered, _: Combat) -> object:
    return msg(
        "{name} turns the HP that {who} is to mark from {incoming} into {left}.",
        name=e.name,
        who=e.who,
        incoming=e.incoming,
        left=e.left,
    )


@tells(ev.TollPrevented)
def toll_prevented(e: ev.TollPrevented, _: Combat) -> object:
    return {
        "stress": msg("{name} prevents {n} Stress.", name=e.name, n=e.amount),
        "hp": msg("{name} prevents the loss of {n} HP.", name=e.name, n=e.amount),
        "fear": msg("{name} keeps {n} Fear from the GM.", name=e.name, n=e.amount),
    }[e.track]


@tells(ev.Redirected)
def redirected(e: ev.Redirected, _: Combat) -> object:
    return msg(
        "With {name}, {who} takes it in place of {other}.", name=e.name, who=e.who, other=e.other
    )

"""Acting together: the PCs' group action roll, and the minions' Group Attack."""

from engine.abilities.phrases import flatten
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import checks, deeds, duality, position, ranges
from engine.games.daggerheart.rules.base import OpenStep, check_can_act, is_up, pc
from engine.games.daggerheart.rules.checks import Mark
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.statistics import statistic
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.rolls import Term
from engine.state.daggerheart import RESTRAINED, Combat

RULE = "dh.group-attack"


def followers(step: OpenStep, c: cmd.Try, leaders: Mark) -> tuple[Term, ...]:
    """Each follower's reaction roll gives the leader +1 or -1."""
    terms: list[Term] = []
    for follower in c.followers:
        pc(step.state, follower.who, "dh.group-action")
        check_can_act(step.state, follower.who)
        if follower.who in (c.actor, *(term.name for term in terms)):
            raise Refused("dh.group-action", msg("{who} is named twice.", who=follower.who))
        success = follower.verdict == "success"
        if follower.verdict is None:
            check = cmd.Checked(roll=follower.faces)
            own = leaders.needed if follower.difficulty is None else follower.difficulty
            rolled = duality.roll_duality(
                step,
                follower.who,
                check,
                "reaction",
                checks.modifier(step.state, follower.who, follower.trait),
                [checks.difficulty(step.state, check, own, leaders.owner)],
                whose="follower_",
                clause=f"followers {follower.who}",
            )
            success = deeds.at_once(step, rolled).success
        terms.append(Term("group", 1 if success else -1, follower.who))
    return tuple(terms)


def _blow(state: Combat, who: str, name: str | None) -> object:
    """What each one of a group deals. None unless that attack of theirs is a Group Attack."""
    ability = MACHINE.ability(state, who, name) if name else None
    for passage in ability.passages if ability else ():
        feature, header = passage.origin, passage.headers.get("attack")
        if isinstance(feature, ev.Feature) and feature.weapon and feature.group_attack:
            return feature.weapon.formula, feature.weapon.types
        if header and "group" in header:
            return flatten(header)
    return None


def _block(state: Combat, who: str) -> tuple[object, ...]:
    sheet = state.sheets[who]
    numbers = [statistic(state, who, name).value for name in ("difficulty", "hp", "attack")]
    return *numbers, sheet.minion, sheet.weapons, sheet.side


def can_join(state: Combat, who: str, leader: str, name: str | None, target: str) -> bool:
    """Only the leader's own kind does: each adds the leader's damage."""
    return (
        who in state.vitals
        and is_up(state, who)
        and (who not in state.spotlit or state.table.loose)
        and _blow(state, who, name) == _blow(state, leader, name)
        and _block(state, who) == _block(state, leader)
        and ranges.reaches(
            state, who, target, "melee" if MACHINE.has(state, who, RESTRAINED) else "close"
        )
    )


def gather(step: OpenStep, c: cmd.Attack, name: str | None) -> int:
    """Bring the group to the target. Gives the number who attack."""
    if _blow(step.state, c.actor, name) is None:
        if c.joined_by:
            raise Refused(RULE, msg("`joined-by` needs a feature that is a `group-attack`."))
        return 1
    if len(c.targets) != 1:
        raise Refused(RULE, msg("A Group Attack has one target."))
    state, target = step.state, c.targets[0]
    able = [
        w
        for w in state.vitals
        if w not in (c.actor, target) and can_join(state, w, c.actor, name, target)
    ]
    for who in c.joined_by:
        if who not in able or c.joined_by.count(who) > 1:
            raise Refused(
                RULE,
                msg("{who} cannot join this attack.", who=who),
                msg(
                    "Each joins once, and must have the leader's numbers and feature, stand within "
                    "Close of the target and have had no spotlight in this GM turn."
                ),
            )
    others = c.joined_by or tuple(able)
    step.emit(ev.GroupJoined(c.actor, others))
    for who in others:
        step.emit(ev.AdversarySpotlighted(who, 1, True, RULE))
    for who in (c.actor, *others):
        band = ranges.band_between(step.state, who, target)
        if band in ("very-close", "close") and not MACHINE.has(step.state, who, RESTRAINED):
            position.put_at(step, who, target, "melee", RULE)
    return 1 + len(others)

"""Block, dodge and counter."""

from engine.abilities import standing
from engine.abilities.hooks import Happening
from engine.commands import stand as cmd
from engine.core_rules import check_within, ignore_damage
from engine.events import stand as ev
from engine.games.stand.rules import attack_roll, attacks, damage, hooks, offers, questions
from engine.games.stand.rules.base import OpenStep, decides
from engine.games.stand.rules.dying import check_standing
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.roll_changes import D20
from engine.games.stand.rules.statistics import (
    HITS_BY_SPEED,
    PA_PER_TURN,
    by_abilities,
    known,
    lacks,
    statistic,
    terms_of,
)
from engine.kernel.dice import forbid
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, joined, msg
from engine.kernel.records import HARM, OUTCOME
from engine.kernel.rolls import Roll
from engine.state.stand import Combat, Stand

VERDICTS = ("success", "failure")


def can_react(state: Combat, who: str) -> bool:
    return _has_pa_to_commit(state, who) or state.table.options["reaction-debt"] == "carry"


def _has_pa_to_commit(state: Combat, who: str) -> bool:
    return state.vitals[who].committed < PA_PER_TURN


def _check_allowed(step: OpenStep, who: str, reaction: str, denied: tuple[ev.Denial, ...]) -> None:
    check_standing(step.state, who)
    standing.check_free_to(
        MACHINE, step, who, "react", reaction, *["attack"] * (reaction == "counter")
    )
    for denial in (each for each in denied if each.reaction in (reaction, "reaction")):
        message = msg(
            "{who} cannot {reaction}: {name} denies it.",
            who=who,
            reaction=Keyword(reaction),
            name=denial.name,
        )
        step.breach(Refused("stand.changed-roll", message))


def _commit(step: OpenStep, who: str, reaction: str, denied: tuple[ev.Denial, ...]) -> None:
    if hooks.in_play(step.state):
        _check_allowed(step, who, reaction, denied)
    if step.loose:
        return
    if not _has_pa_to_commit(step.state, who) and step.option("reaction-debt") != "carry":
        step.breach(
            Refused(
                "stand.reaction",
                msg(
                    "{who} cannot {reaction}: next turn's two PA are both committed.",
                    who=who,
                    reaction=Keyword(reaction),
                ),
                msg("To let the debt run into later turns, write: option reaction-debt carry"),
                about=(who, "pa-committed"),
            )
        )
    else:
        step.emit(ev.PACommitted(who, reaction, 1))


def _stand(step: OpenStep, who: str, reaction: str) -> Stand:
    stand = step.state.sheets[who].stand
    if stand is None:
        raise Refused(
            f"stand.{reaction}",
            msg(
                "{who} has no Stand, and cannot {reaction} without one.",
                who=who,
                reaction=Keyword(reaction),
            ),
        )
    return stand


def lead_needed(ties: str) -> int:
    """By how much a defence must pass the attack's total, given who wins a tie."""
    return 1 if ties == "attacker" else 0


def needed_to_defend(step: OpenStep, strike: ev.Strike) -> int | None:
    if strike.total is None:
        return None
    return strike.total + lead_needed(step.option("defence-ties"))


def _answer(step: OpenStep, who: str, verb: str) -> ev.Strike:
    strike = questions.answer(step, who, verb).strike
    assert strike
    return damage.as_known(step.state, strike)


def _has_dice(c: cmd.Block | cmd.Dodge) -> bool:
    return bool(c.roll) or c.total is not None


def _nothing_to_meet() -> Refused:
    return Refused(
        "core.unknown",
        msg("A defence must reach the attack's total, and this attack's total is unknown."),
        msg("Give the attack's `total`, or write the outcome: `success` or `failure`."),
    )


@decides(cmd.Block)
def block(step: OpenStep, c: cmd.Block) -> None:
    strike = _answer(step, c.actor, "block")
    stand = _stand(step, c.actor, "block")
    _commit(step, c.actor, "block", strike.denied)
    if c.verdict and not _has_dice(c):
        resolved = ev.BlockResolved(c.actor, None, (), None, strike.total, c.verdict == "success")
    else:
        resolved = _rolled_block(step, c, stand, strike)
    step.emit(resolved)
    _note_defence(step, c.actor, "block", strike, resolved.roll, resolved.success)
    attacks.land(step, strike, c, blocked=resolved.success)


def _note_defence(
    step: OpenStep, who: str, reaction: str, strike: ev.Strike, roll: Roll | None, success: bool
) -> None:
    """A trigger fires once, if any of the dice meets its test."""
    if hooks.in_play(step.state):
        facts = (
            {"face": n, "success": success, reaction: True}
            for n in (roll.faces if roll else (None,))
        )
        hooks.fire(step, *(Happening("defends", who, strike.attacker, each) for each in facts))


def _rolled_block(
    step: OpenStep, c: cmd.Block, stand: Stand, strike: ev.Strike
) -> ev.BlockResolved:
    terms = terms_of(step.state, stand.name, "block")
    if not c.verdict:
        if strike.total is None:
            raise _nothing_to_meet()
        if terms is None and c.total is None:
            raise attack_roll.no_modifier(step.state, stand.name, "speed", VERDICTS)
    roll, total = attack_roll.roll_d20(step, strike.purpose("block"), c, terms)
    needed, success = needed_to_defend(step, strike), c.verdict == "success"
    if total is not None and needed is not None:
        if not c.verdict:
            success = total >= needed
        elif success != (total >= needed):
            message = msg(
                "The block is {total} and needs {needed}, so it is no `{verdict}`.",
                total=total,
                needed=needed,
                verdict=Keyword(c.verdict),
            )
            step.contradict(Refused(attack_roll.RULE, message, clause=OUTCOME))
    return ev.BlockResolved(c.actor, roll, terms or (), total, needed, success)


@decides(cmd.Dodge)
def dodge(step: OpenStep, c: cmd.Dodge) -> None:
    strike = _answer(step, c.actor, "dodge")
    _commit(step, c.actor, "dodge", strike.denied)
    if c.verdict and c.avoided is not None:
        raise Refused("stand.dodge", msg("Write `avoided N` or a verdict, and not both."))
    by_word = (c.verdict or c.avoided is not None) and not _has_dice(c)
    resolved = (_told_dodge if by_word else _rolled_dodge)(step, c, strike)
    step.emit(resolved)
    _note_defence(step, c.actor, "dodge", strike, resolved.roll, resolved.whole)
    if not resolved.whole:
        attacks.land(step, strike, c, resolved.dodged)
    elif not damage.lands_though_dodged(step, strike, c):
        ignore_damage(step, strike, c)
        attacks.fail(step, strike)


def _told_dodge(step: OpenStep, c: cmd.Dodge, strike: ev.Strike) -> ev.DodgeResolved:
    agi, hits = statistic(step.state, c.actor, "agi").value, strike.hits
    avoided = (hits or 0) if c.verdict == "success" else c.avoided or 0
    check_within("avoided", avoided, 0, hits or max(HITS_BY_SPEED.values()) - 1, "stand.dodge")
    if hits is not None:
        dodged = tuple(range(hits - avoided + 1, hits + 1))
        return ev.DodgeResolved(c.actor, None, agi, strike.total, hits, dodged)
    # Only damage shows that some of an unknown number of hits were left.
    harmed = (each.damage_total is not None or each.marks or each.kills for each in (c, strike))
    if avoided and not any(harmed):
        raise lacks(step.state, strike.attacker, "hits", *VERDICTS, "damage-total N")
    dodged = tuple(range(1, avoided + 1))
    return ev.DodgeResolved(c.actor, None, agi, strike.total, None, dodged, verdict=c.verdict)


def _rolled_dodge(step: OpenStep, c: cmd.Dodge, strike: ev.Strike) -> ev.DodgeResolved:
    state, hits = step.state, strike.hits
    bonus, whole = statistic(state, c.actor, "dodge"), step.option("dodge") == "whole"
    agi = bonus.value
    if not c.verdict:
        if strike.total is None:
            raise _nothing_to_meet()
        if hits is None:
            raise lacks(state, strike.attacker, "hits", *VERDICTS)
        if c.total is None or not (whole or hits == 1):
            known(state, c.actor, "dodge", *VERDICTS, "avoided N")
    sides = D20 * (1 if whole else hits or len(c.roll) or 1)
    roll, totals = None, [c.total] if c.total is not None and len(sides) == 1 else []
    if c.total is None or (agi is not None and not (c.verdict and len(sides) > 1)):
        roll = step.dice.roll(strike.purpose("dodge"), sides, c.roll, total=c.total, bonus=agi or 0)
        totals = [] if agi is None else [face + agi for face in roll.faces]
    needed, each = needed_to_defend(step, strike), range(1, (hits or 0) + 1)
    dodged = said = tuple(each) if c.verdict == "success" else ()
    if totals and needed is not None and hits:
        dodged = tuple([n for n in each if totals[0 if whole else n - 1] >= needed])
        if c.verdict and dodged != said:
            message = msg(
                "The dodge is {totals} and needs {needed}: it avoids {n} of {hits}, "
                "so it is no `{verdict}`.",
                totals=joined(totals),
                needed=needed,
                n=len(dodged),
                hits=hits,
                verdict=Keyword(c.verdict),
            )
            step.contradict(Refused(attack_roll.RULE, message, clause=OUTCOME))
            dodged = said
    written = None if roll else c.total
    return ev.DodgeResolved(
        c.actor,
        roll,
        agi,
        needed,
        hits,
        dodged,
        total=written,
        verdict=c.verdict,
        terms=by_abilities(bonus),
    )


@decides(cmd.Counter)
def counter(step: OpenStep, c: cmd.Counter) -> None:
    asked = questions.answer(step, c.actor, "counter")
    stand = _stand(step, c.actor, "counter")
    _commit(step, c.actor, "counter", asked.denied)
    attacks.basic_attack(step, c, stand.name, asked.target, "counter")


@decides(cmd.Pass)
def decline(step: OpenStep, c: cmd.Pass) -> None:
    asked = questions.answer(step, c.actor, "pass")
    if asked.strike:
        attacks.land(step, damage.as_known(step.state, asked.strike), c)
    elif asked.cause:
        forbid(
            c, "damage", "damage_total", *["marks", "kills"] * (not questions.holds_a_hit(asked))
        )
        offers.decline(step, asked)
    elif c.kills or c.marks:
        message = msg("Nobody was hit here, and the line says that HP were lost.")
        raise Refused(attack_roll.RULE, message, clause=HARM)
    else:
        ignore_damage(step, c)

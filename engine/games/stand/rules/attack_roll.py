"""The roll to hit, or the outcome that the table wrote in its place."""

from typing import NamedTuple

from engine.abilities.replacements import Changed
from engine.abilities.scope import Facts
from engine.commands import stand as cmd
from engine.events import stand as ev
from engine.games.stand.rules import hooks, roll_changes, statistics
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.dying import check_present
from engine.games.stand.rules.roll_changes import D20, Check, Throw
from engine.kernel.bounds import fitting, learn
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, Message, msg, one_of
from engine.kernel.records import OUTCOME
from engine.kernel.rolls import Roll, Term, add_up
from engine.kernel.table import LEAST, MOST, BoundFound
from engine.kernel.unknowns import SUCCEEDED, Stat
from engine.state.stand import Combat

RULE = "core.outcome"
_VERDICTS = ("hit", "miss")

Attacking = cmd.Attack | cmd.Counter | cmd.Use


class Aim(NamedTuple):
    """An attack before its roll."""

    body: str
    target: str
    kind: str
    hits: int | None
    #: What is added to the d20, or None if a part of it is unknown.
    terms: tuple[Term, ...] | None
    #: The skill or ability that it is made with.
    name: str | None = None
    purpose: str = "attack"

    def facts(self, state: Combat) -> Facts:
        return hooks.attack_facts(state, self.body, self.kind, self.name)

    def changed_by(self, throw: Throw) -> "Aim":
        return self if self.terms is None else self._replace(terms=self.terms + throw.terms)


def no_modifier(state: Combat, body: str, name: str, verdicts: tuple[str, ...]) -> Refused:
    """The refusal of a d20 to which the sheet gives nothing to add."""
    stand = statistics.stand_named(state, body)
    if name != "speed" or not (stand and stand.speed):
        return statistics.lacks(state, body, name, "total N", *verdicts)
    return Refused(
        "stand.verdict",
        msg("{stand} has no Speed bonus on its sheet, and none is invented.", stand=body),
        msg(
            "Write one on the `stand` line, as in `speed {rank} +2`, or give this as {ways}.",
            rank=stand.speed,
            ways=one_of(map(Keyword, ("total", *verdicts))),
        ),
    )


def roll_d20(
    step: OpenStep, purpose: str, c: Attacking | cmd.Block, terms: tuple[Term, ...] | None
) -> tuple[Roll | None, int | None]:
    """A d20 and its total. Without `terms` only the one that is written is known."""
    if terms is None:
        return (
            (None, c.total) if c.total is not None else (step.dice.roll(purpose, D20, c.roll), None)
        )
    bonus = add_up(terms)
    roll = step.dice.roll(purpose, D20, c.roll, total=c.total, bonus=bonus)
    return roll, roll.value + bonus


def _said(step: OpenStep, c: Attacking, written: bool, purpose: str) -> bool | None:
    """Whether the line says that the attack hit, if it says either."""
    harmed = c.kills or c.marks is not None
    if c.verdict:
        if harmed and c.verdict not in SUCCEEDED:
            raise Refused(
                RULE, msg("A word for damage implies a hit, and the line says it missed.")
            )
        return c.verdict in SUCCEEDED
    if harmed:
        return True
    damaged = c.damage or c.damage_total is not None
    return True if damaged and not written and step.omits(purpose) else None


_UNCHANGED = Changed(Throw())


def roll_to_hit(step: OpenStep, c: Attacking, aim: Aim) -> tuple[ev.HitRolled, Changed[Throw]]:
    """The roll, and what abilities have done to it so far."""
    body, target, changed = aim.body, aim.target, _UNCHANGED
    check_present(step.state, step.state.bodies[target])
    if watched := hooks.in_play(step.state):
        changed = roll_changes.before_the_die(step, body, target, aim.facts(step.state))
        aim = aim.changed_by(changed.thing)
    nd = statistics.statistic(step.state, target, "nd")
    written = bool(c.roll) or c.total is not None
    said = _said(step, c, written, aim.purpose)
    roll, total = _throw(step, c, aim, nd, written, said)
    if watched and (roll or total is not None):
        face = face_of(c, roll)
        check = Check(body, target, aim.facts(step.state), face, total, nd, said, c.crit)
        throw, changed = roll_changes.after_the_die(step, check, changed)
        roll, total = _thrown_anew(step, c, body, throw, roll), throw.total(face, total)
        aim = aim.changed_by(throw)
    natural = c.crit or (roll is not None and roll.dice[0].face == 20)
    by_numbers, margin = roll_changes.verdict(step, natural, total, nd)
    sure = bool(by_numbers) and (total is None or not nd.is_at_most(total))
    if said is None and by_numbers is None:
        if not c.crit:
            raise _undecided(step.state, aim, total)
        said = True
    hit = bool(by_numbers) if said is None else said
    rolled = ev.HitRolled(
        step.state.bodies[body],
        body,
        target,
        aim.kind,
        aim.hits,
        roll,
        aim.terms or (),
        total,
        nd.value,
        margin if by_numbers == hit else None,
        hit,
        natural and hit,
        verdict=None if said is None else _VERDICTS[not said],
    )
    step.emit(rolled)
    if said is not None:
        _hold_to_numbers(step, rolled, aim, nd, natural, sure)
    return rolled, changed


def face_of(c: Attacking, roll: Roll | None) -> int | None:
    return roll.value if roll else 20 if c.crit else None


def _thrown_anew(
    step: OpenStep, c: Attacking, body: str, throw: Throw, roll: Roll | None
) -> Roll | None:
    """The d20 that counts. A total on the line is the last one, and hides what came before."""
    if (throw.terms or throw.rerolls) and (roll is None or c.total is not None):
        message = msg("An ability changes this roll after the die, so it needs the d20's face.")
        hint = msg("Write the faces as they fell.")
        raise Refused(roll_changes.RULE, message, hint, clause="total")
    if roll is None:
        return None
    rolls = (roll, *throw.rerolls)
    for event in roll_changes.discarded(step.state.bodies[body], rolls):
        step.emit(event)
    return rolls[-1]


def _throw(
    step: OpenStep, c: Attacking, aim: Aim, nd: Stat, written: bool, said: bool | None
) -> tuple[Roll | None, int | None]:
    if not written:
        if c.crit:
            return None, None if aim.terms is None else 20 + add_up(aim.terms)
        if said is not None:
            return None, None
    if aim.terms is None and c.total is None and said is None and not c.crit:
        raise _undecided(step.state, aim, None)
    if nd.is_unknown and not (written or step.dice.supplies(aim.purpose)):
        raise statistics.lacks(step.state, aim.target, "nd", *_VERDICTS)
    roll, total = roll_d20(step, aim.purpose, c, aim.terms)
    if c.crit and roll and roll.value != 20:
        _contradict(
            step, msg("`crit` is a natural 20, and this d20 shows {face}.", face=roll.value)
        )
    return roll, total


def _undecided(state: Combat, aim: Aim, total: int | None) -> Refused:
    if total is None:
        name = "speed" if aim.kind == "counter" else "attack"
        return no_modifier(state, aim.body, name, _VERDICTS)
    return statistics.lacks(state, aim.target, "nd", *_VERDICTS)


def _hold_to_numbers(
    step: OpenStep, rolled: ev.HitRolled, aim: Aim, nd: Stat, natural: bool, sure: bool
) -> None:
    """An outcome must agree with an ND that is known, and bounds one that is not."""
    hit, total = rolled.hit, rolled.total
    if sure:
        if not hit:
            _contradict(step, msg("A natural 20 always hits, and the line says it missed."))
    elif total is None:
        if aim.terms is not None:
            _check_possible(step, hit, add_up(aim.terms), nd)
    elif nd.bounds and statistics.is_changed(step.state, aim.target, "nd", "agi"):
        # The total then says nothing sure of the AGI on the sheet.
        return
    elif nd.bounds:
        if natural and hit:
            return
        base = statistics.nd_base(step.state, aim.target).value
        side, limit = (MOST, total - base) if hit else (LEAST, total + 1 - base)
        found = BoundFound(
            step.state.bodies[aim.target], "agi", side, limit, total, _VERDICTS[not hit]
        )
        learn(step, fitting(step, statistics.subject(aim.target, "nd"), found))
    elif nd.is_at_most(total) != hit:
        values: dict[str, object] = {"total": total, "nd": nd.value, "target": aim.target}
        _contradict(
            step,
            msg("{total} is below {target}'s ND of {nd}, and the line says it hit.", **values)
            if hit
            else msg(
                "{total} reaches {target}'s ND of {nd}, and the line says it missed.", **values
            ),
        )


def _check_possible(step: OpenStep, hit: bool, bonus: int, nd: Stat) -> None:
    """An outcome with no dice must be one that some face gives."""
    values: dict[str, object] = {"bonus": bonus, "nd": nd.shown}
    if not hit and nd.is_at_most(1 + bonus):
        _contradict(
            step, msg("At {bonus:+}, even a 1 reaches ND {nd}, so this cannot miss.", **values)
        )
    if hit and nd.is_at_most(20 + bonus) is False and step.option("natural-20") != "hits":
        _contradict(
            step, msg("At {bonus:+}, even a 20 is below ND {nd}, so this cannot hit.", **values)
        )


def _contradict(step: OpenStep, message: Message) -> None:
    step.contradict(Refused(RULE, message, clause=OUTCOME))

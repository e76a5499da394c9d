"""An adversary's roll."""

from collections.abc import Sequence

from engine.commands.daggerheart import Checked
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import checks, outcomes, roll_changes, verdicts
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.checks import Mark, Modifier
from engine.games.daggerheart.rules.verdicts import Fell
from engine.kernel.bounds import learn
from engine.kernel.dice import forbid
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.rolls import Formula, Roll, add_up


def how_many(edged: bool) -> int:
    return 2 if edged else 1


def counted(faces: Sequence[int], d20s: int, edge: int) -> tuple[int, int]:
    """The d20 that is kept, and its sum with the bonus dice. With no edge, it is the first."""
    kept = max(faces[:d20s]) if edge > 0 else min(faces[:d20s]) if edge < 0 else faces[0]
    return kept, kept + sum(faces[d20s:])


def roll_d20(
    step: OpenStep,
    who: str,
    c: Checked,
    kind: str,
    base: Modifier,
    against: Sequence[Mark],
    bonus_dice: Formula | None = None,
) -> ev.Deed:
    _check_clauses(step, who, c)
    rolling = roll_changes.before_dice(step, who, c, kind, base, against)
    modifier, against = (
        checks.modifiers(step, who, c, rolling.modifier, rolling.free, rolling.doubled),
        rolling.marks,
    )
    word = verdicts.word_on(step, c, kind, against, f"d20 {who}")
    d20s = how_many(checks.any_edge(against))
    extra = bonus_dice.pool() if bonus_dice else ()
    if c.total is not None:
        checks.check_one_total(against, "total")
    unwritten = not c.roll and c.total is None
    roll = again = None
    if (unwritten and (c.crit or word.is_whole)) or (modifier.lack and c.total is not None):
        forbid(c, "reroll")
        fell = [Fell(c.total, c.crit)] * len(against)
    else:
        if unwritten:
            verdicts.check_worth_rolling(step, word, modifier, against)
        sides, bonus = (20,) * d20s + extra, add_up(modifier.terms)
        reach = None if c.reroll else (1 + len(extra), 20 + sum(extra))
        roll = step.dice.roll(f"d20 {who}", sides, c.roll, total=c.total, bonus=bonus, reach=reach)
        if c.reroll:
            again = step.dice.roll(f"reroll {who}", sides, c.new_roll, "new_roll")
        fell = [_against(step, c, again or roll, d20s, modifier, mark) for mark in against]
    judged, bounds = verdicts.judge(step, word, modifier, against, fell)
    results = [
        ev.Result(mark.target, mark.sources, mark.edge, 0, total, mark.needed, success, critical)
        for mark, (total, critical), success in zip(against, fell, judged, strict=True)
    ]
    rolled = ev.AdversaryRolled(who, kind, roll, again, modifier.terms, tuple(results))
    deed = roll_changes.announce(step, rolled, rolling)
    learn(step, bounds)
    return deed


def _against(
    step: OpenStep, c: Checked, roll: Roll, d20s: int, modifier: Modifier, mark: Mark
) -> Fell:
    if faces := roll.faces:
        kept, thrown = counted(faces, d20s, mark.edge)
        critical = kept == 20
    else:
        # Only a natural 20 gives the very highest total. A lower one may hide it in bonus dice.
        extra, thrown = roll.sides[d20s:], roll.value
        critical = thrown == 20 + sum(extra) or (c.crit and thrown >= 20 + len(extra))
    if c.crit and not critical:
        message = msg("A critical is a natural 20, and the dice come to {n}.", n=thrown)
        step.contradict(Refused(outcomes.RULE, message, clause="crit"))
    return Fell(None if modifier.lack else thrown + add_up(modifier.terms), critical or c.crit)


def _check_clauses(step: OpenStep, who: str, c: Checked) -> None:
    if c.helpers:
        raise Refused("dh.help", msg("{who} is not a PC, and this is for PCs only.", who=who))
    # Where everything is on record, the die itself is asked for.
    in_full = not (step.loose or step.state.sheets[who].partial or c.verdict or outcomes.harms(c))
    if c.tone or c.reroll_die or (c.crit and in_full and not c.roll and c.total is None):
        raise Refused(
            "dh.adversary-roll",
            msg("{who} rolls a d20, with no Hope or Fear die.", who=who),
            msg("Write `roll F` or `total N`. A critical is `roll 20`."),
        )
    if c.d6:
        forbid(c, "d6")
    checks.check_reroll(c)

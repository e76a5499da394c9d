"""A PC's roll: the Duality Dice, the advantage die, help, and what the outcome brings."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from engine.commands.daggerheart import Checked, RiskItAll
from engine.events import daggerheart as ev
from engine.events.daggerheart.rolls import after_reroll
from engine.games.daggerheart.rules import (
    checks,
    hope,
    marks,
    outcomes,
    roll_changes,
    tolls,
    verdicts,
)
from engine.games.daggerheart.rules.base import OpenStep, check_can_act, pc
from engine.games.daggerheart.rules.checks import Mark, Modifier
from engine.games.daggerheart.rules.statistics import duality_dice
from engine.games.daggerheart.rules.verdicts import Fell
from engine.kernel.bounds import learn
from engine.kernel.dice import forbid, total_clause, unrolled
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, msg
from engine.kernel.rolls import Roll, add_up
from engine.state.daggerheart import BLAZE, CRITICAL, FEAR, GM, HOPE

D6 = (6,)
_SUCCESS = attrgetter("success")


def tone_of(hope_face: int, fear_face: int) -> str:
    return CRITICAL if hope_face == fear_face else HOPE if hope_face > fear_face else FEAR


def help_stacks(choice: str | None) -> bool:
    return choice == "on"


def swing(edge: int, own: int, helps: Sequence[int], stacks: bool) -> int:
    """What the roller's own d6 and the helpers' add."""
    best = max(helps) if helps else 0
    if edge > 0:
        return own + best if stacks else max(own, best)
    return best + edge * own


class _Dice(NamedTuple):
    """What is known of a roll's dice."""

    tone: str | None
    first: Roll | None
    again: Roll | None
    own: Roll | None
    helps: tuple[ev.Help, ...]


class _Sides(NamedTuple):
    duality: tuple[int, int]
    #: Of each helper's die, in the line's order.
    helps: tuple[int, ...]


def _sides(step: OpenStep, rolling: roll_changes.Rolling) -> _Sides:
    """A helper with several dice to choose from throws the largest."""
    own, changed = duality_dice(step.state, rolling.who), rolling.sides
    largest = dict(sorted(rolling.help_dice))
    helps = tuple([largest.get(helper.who, D6[0]) for helper in rolling.line.helpers])
    return _Sides((changed[0] or own[0], changed[1] or own[1]), helps)


def roll_duality(
    step: OpenStep,
    who: str,
    c: Checked,
    kind: str,
    base: Modifier,
    against: Sequence[Mark],
    whose: str = "",
    clause: str = "roll",
) -> ev.Deed:
    """Pay for the roll, and throw it. `whose` prefixes the clauses of a Tag Team's partner."""
    rolling = roll_changes.before_dice(step, who, c, kind, base, against)
    modifier = checks.modifiers(step, who, c, rolling.modifier, rolling.free, rolling.doubled)
    against, sides = rolling.marks, _sides(step, rolling)
    _pay_helpers(step, who, c, kind, rolling.free_helpers)
    checks.check_reroll(c)
    edged = checks.any_edge(against)
    if c.d6 and not edged:
        raise unrolled(f"{whose}d6")
    stacks = bool(c.helpers) and edged and help_stacks(step.option("help-stacks"))
    word = verdicts.word_on(step, c, kind, against, f"duality {who}")
    if c.roll or not (c.total is not None or c.crit or word.is_whole):
        if not c.roll:
            verdicts.check_worth_rolling(step, word, modifier, against)
        dice = _throw(step, who, c, sides, whose, clause, edged, only_written=bool(modifier.lack))
    else:
        _check_tone_given(step, c, kind == "reaction" and word.is_whole)
        dice = _as_written(step, who, c, sides, whose, modifier, against, stacks)
    sums = [_sum(c, dice, modifier, mark, stacks) for mark in against]
    critical = dice.tone == CRITICAL
    fell = [Fell(total, critical) for _, total in sums]
    judged, bounds = verdicts.judge(step, word, modifier, against, fell)
    results = [
        ev.Result(
            mark.target, mark.sources, mark.edge, added, total, mark.needed, success, critical
        )
        for mark, (added, total), success in zip(against, sums, judged, strict=True)
    ]
    rolled = ev.DualityRolled(
        who,
        kind,
        dice.first,
        dice.again,
        c.reroll_die,
        dice.own,
        dice.helps,
        modifier.terms,
        dice.tone,
        tuple(results),
    )
    deed = roll_changes.announce(step, rolled, rolling)
    learn(step, bounds)
    return deed


def _throw(
    step: OpenStep,
    who: str,
    c: Checked,
    sides: _Sides,
    whose: str,
    clause: str,
    edged: bool,
    only_written: bool,
) -> _Dice:
    if (c.tone or c.crit) and not c.roll:
        raise Refused(
            outcomes.RULE,
            msg("The line says which die was higher, and not how the roll came out."),
            msg("Add the `total`, or `hit`, `miss`, `success` or `failure`."),
        )
    again, both = None, sides.duality
    first = step.dice.roll(f"duality {who}", both, c.roll, clause)
    if c.reroll:
        chosen = {HOPE: both[:1], FEAR: both[1:]}.get(c.reroll_die or "", both)
        again = step.dice.roll(f"reroll {who}", chosen, c.new_roll, "new_roll")
    own, helps = _throw_d6s(step, who, c, sides, whose, edged, only_written)
    tone = tone_against_word(step, after_reroll(first, again, c.reroll_die), written_tone(c))
    return _Dice(tone, first, again, own, helps)


def written_tone(c: Checked | RiskItAll) -> str | None:
    if c.crit and c.tone == FEAR:
        raise Refused(outcomes.RULE, msg("A critical counts as with Hope, not with Fear."))
    return CRITICAL if c.crit else c.tone


def tone_against_word(step: OpenStep, roll: Roll, written: str | None) -> str:
    hope_face, fear_face = roll.faces
    tone = tone_of(hope_face, fear_face)
    if written in (None, tone) or (written, tone) == (HOPE, CRITICAL):
        return tone
    assert written
    message = msg(
        "The Hope die shows {hope} and the Fear die {fear}, and the line says `{word}`.",
        hope=hope_face,
        fear=fear_face,
        word=Keyword("crit" if written == CRITICAL else written),
    )
    step.contradict(Refused(outcomes.RULE, message, clause="tone"))
    return written


def _sum(
    c: Checked, dice: _Dice, modifier: Modifier, mark: Mark, stacks: bool
) -> tuple[int, int | None]:
    """What the d6s add against this mark, and the total."""
    roll = dice.first and after_reroll(dice.first, dice.again, c.reroll_die)
    if roll is None or modifier.lack:
        return 0, c.total
    if not roll.faces:
        return 0, c.total if roll.dice_sum is None else roll.dice_sum + add_up(modifier.terms)
    helped = [each.roll.value for each in dice.helps if each.roll]
    added = swing(mark.edge, dice.own.value if dice.own else 0, helped, stacks)
    return added, roll.value + add_up(modifier.terms) + added


def _check_tone_given(step: OpenStep, c: Checked, needless: bool) -> None:
    if c.tone or c.crit or needless or step.loose:
        return
    if c.total is None:
        message = msg("A PC's roll also says which die was higher.")
        hint = msg("Add `with hope` or `with fear`. Notes that lack it need: option record loose")
        raise Refused("dh.duality", message, hint)
    raise Refused(
        "dh.duality",
        msg("A PC's total also says which die was higher."),
        msg("Write `total {n} hope` or `total {n} fear`.", n=c.total),
    )


def certain_critical(
    step: OpenStep, who: str, c: Checked, kind: str, base: Modifier, against: Sequence[Mark]
) -> ev.Deed:
    """The roll of a Blaze of Glory, for which no die is thrown and nothing is paid."""
    forbid(c, "roll", "d6", "total", "reroll")
    word = verdicts.word_on(step, c, kind, against, f"duality {who}")
    verdicts.judge(step, word, Modifier(), against, [Fell(None, True)] * len(against))
    if c.helpers or c.experiences:
        message = msg("A Blaze of Glory is a critical already, so nothing is spent to improve it.")
        raise Refused("dh.blaze-of-glory", message)
    results = tuple(ev.Result(m.target, (), 0, 0, None, m.needed, True, True) for m in against)
    rolled = ev.DualityRolled(
        who, kind, None, None, None, None, (), (), CRITICAL, results, "dh.blaze-of-glory"
    )
    step.emit(rolled)
    flags = (*base.flags, *["attack"] * (kind == "attack"), BLAZE)
    return ev.Deed(ev.Check(who, kind, True, CRITICAL, results, flags=flags, name=base.name))


def _pay_helpers(step: OpenStep, who: str, c: Checked, kind: str, free: Sequence[str]) -> None:
    for index, helper in enumerate(c.helpers):
        if kind == "reaction":
            raise Refused("dh.reaction-roll", msg("A reaction roll cannot be helped."))
        pc(step.state, helper.who, "dh.help")
        check_can_act(step.state, helper.who)
        if helper.who in (who, *(earlier.who for earlier in c.helpers[:index])):
            message = msg(
                "Help comes from other PCs, once each, so not from {who}.", who=helper.who
            )
            raise Refused("dh.help", message)
        if helper.who not in free:
            hope.spend_hope(step, helper.who, 1, "dh.help")


def _throw_d6s(
    step: OpenStep, who: str, c: Checked, sides: _Sides, whose: str, edged: bool, only_written: bool
) -> tuple[Roll | None, tuple[ev.Help, ...]]:
    """Beside a total, a d6 whose face is not written is part of that total."""
    own = None
    if edged and (c.d6 or not only_written):
        own = step.dice.roll(f"d6 {who}", D6, c.d6, f"{whose}d6")
    helps = []
    for helper, die in zip(c.helpers, sides.helps, strict=True):
        faces, roll = () if helper.face is None else (helper.face,), None
        if faces or not only_written:
            clause = f"{whose}helpers {helper.who}"
            roll = step.dice.roll(f"help {helper.who}", (die,), faces, clause)
        helps.append(ev.Help(helper.who, roll))
    return own, tuple(helps)


def _as_written(
    step: OpenStep,
    who: str,
    c: Checked,
    sides: _Sides,
    whose: str,
    modifier: Modifier,
    against: Sequence[Mark],
    stacks: bool,
) -> _Dice:
    """A roll of which the table kept only "17 with Fear", "crit" or "miss"."""
    forbid(c, "reroll")
    edge, clause, tone = against[0].edge, f"{whose}roll", written_tone(c)
    own, helps = _throw_d6s(step, who, c, sides, whose, checks.any_edge(against), only_written=True)
    if c.total is not None and not c.crit:
        checks.check_one_total(against, total_clause(clause))
    if not c.crit and (c.total is None or modifier.lack):
        return _Dice(tone, None, None, own, helps)
    dice = list(zip(helps, sides.helps, strict=True))
    swings = [
        swing(
            edge,
            own.value if own else mine,
            [h.roll.value if h.roll else pick(1, die) for h, die in dice],
            stacks,
        )
        for mine in (1, 6)
        for pick in (min, max)
    ]
    least, most = _reach(*sides.duality, tone)
    unseen = D6 * (edge != 0 and own is None) + tuple(die for h, die in dice if h.roll is None)
    roll = step.dice.roll(
        f"duality {who}",
        (*sides.duality, *unseen),
        clause=clause,
        total=None if modifier.lack else c.total,
        bonus=add_up(modifier.terms),
        reach=(least + min(swings), most + max(swings)),
        remark=tone,
    )
    # Dice that are given by purpose come before the line's own words.
    return _Dice(tone_of(*roll.faces[:2]) if roll.faces else roll.remark, roll, None, own, helps)


def _reach(hope_die: int, fear_die: int, tone: str | None) -> tuple[int, int]:
    """Unequal dice come to 3 at least, and at most to the higher one's top and one less."""
    if tone == CRITICAL:
        return 2, 2 * min(hope_die, fear_die)
    hopeful, fearful = (a + min(b, a - 1) for a, b in ((hope_die, fear_die), (fear_die, hope_die)))
    return 3, {HOPE: hopeful, FEAR: fearful}.get(tone or "", max(hopeful, fearful))


#: The flags of a roll whose Hope or Fear an ability has withheld.
WITHHELD = {HOPE: "no hope", FEAR: "no fear"}


def reap(step: OpenStep, rollers: Sequence[str], check: ev.Check, rule: str = "dh.duality") -> None:
    """The Hope or Fear of an action roll."""
    tone = check.tone
    if tone == FEAR:
        if WITHHELD[FEAR] not in check.flags:
            tolls.gain_fear(step, len(rollers), rule)
        return
    for who in rollers if tone else ():
        if who != check.who or WITHHELD[HOPE] not in check.flags:
            hope.gain_hope(step, who, 1, rule)
        if tone == CRITICAL and step.state.vitals[who].stress_marked:
            marks.clear_stress(step, who, 1, "dh.critical")


def yield_spotlight(step: OpenStep, tone: str | None, success: bool) -> None:
    """A failure, or a roll with Fear, gives the GM the Spotlight."""
    if (tone == FEAR or not success) and step.state.spotlight != GM:
        step.emit(ev.SpotlightPassed(GM, "fear" if success else "failure"))


def succeeded(rolled: ev.DualityRolled | ev.AdversaryRolled) -> bool:
    return any(map(_SUCCESS, rolled.results))

"""From the margin to dice, and from those to the damage that lands."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from engine.commands import stand as cmd
from engine.core_rules import check_within, ignore_damage
from engine.events import stand as ev
from engine.games.stand.rules import harm, hooks
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.harm import Span, Told
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.statistics import lacks, statistic
from engine.kernel.dice import check_faces, unreachable, unrolled
from engine.kernel.errors import Refused
from engine.kernel.limits import repeated
from engine.kernel.messages import msg
from engine.kernel.records import HARM
from engine.kernel.rolls import Formula, Roll
from engine.state.stand import Combat

#: The least margin of each row, and each hit's dice.
MARGIN_TABLE = (
    (15, Formula(5, 4)),
    (12, Formula(1, 12, 3)),
    (9, Formula(2, 6)),
    (6, Formula(1, 10)),
    (3, Formula(1, 8)),
    (0, Formula(1, 6)),
)
EXCEPTIONAL_MARGIN = 8
PLAIN, ADVANTAGE, MAXIMUM = "plain", "advantage", "maximum"

Answer = cmd.Block | cmd.Dodge | cmd.Pass


def dice_for(margin: int) -> Formula:
    return next(formula for least, formula in MARGIN_TABLE if margin >= least)


def mode_for(margin: int | None, natural_20: bool) -> str | None:
    if natural_20:
        return MAXIMUM
    if margin is None:
        return None
    return ADVANTAGE if margin >= EXCEPTIONAL_MARGIN else PLAIN


def block_tenths(amount: int, rounding: str) -> int:
    """The share that is rounded down, in tenths: what a block cuts, or else what it leaves."""
    return amount * (8 if rounding == "reduction" else 2)


def after_block(amount: int, rounding: str) -> int:
    """What a successful block leaves."""
    share = block_tenths(amount, rounding) // 10
    return amount - share if rounding == "reduction" else share


class Volley(NamedTuple):
    """The damage dice of a strike, where they are known. Only the mode may not be."""

    hits: int
    formula: Formula
    mode: str | None
    power: int | None

    def dice_of_one_hit(self) -> tuple[int, ...]:
        return self.formula.pool() * {ADVANTAGE: 2, MAXIMUM: 0}.get(self.mode or PLAIN, 1)

    def reach(self, hits: int) -> tuple[int, int]:
        pool = self.formula.pool()
        return hits * (sum(pool) if self.mode == MAXIMUM else len(pool)), hits * sum(pool)

    def bonus(self, hits: int) -> int:
        return hits * self.formula.flat + (self.power or 0)

    def span(self, hits: int) -> tuple[int, int]:
        (low, high), bonus = self.reach(hits), self.bonus(hits)
        return max(0, low + bonus), max(0, high + bonus)


def _lacks_power(strike: ev.Strike) -> bool:
    return strike.power_bonus is None and strike.attacker != strike.who and strike.kind != "skill"


def as_known(state: Combat, strike: ev.Strike) -> ev.Strike:
    """With the numbers that a bound or an `amend` has given since the roll."""
    if strike.hits is None:
        strike = evolve(strike, hits=statistic(state, strike.attacker, "hits").value)
    if _lacks_power(strike):
        strike = evolve(strike, power_bonus=statistic(state, strike.attacker, "power").value)
    if strike.margin is not None or strike.total is None:
        return strike
    nd, natural = statistic(state, strike.target, "nd").value, strike.mode == MAXIMUM
    if nd is None or (strike.total < nd and not natural):
        return strike
    return at_margin(strike, max(0, strike.total - nd), natural)


def at_margin(strike: ev.Strike, margin: int, natural: bool) -> ev.Strike:
    formula = strike.formula if strike.kind == "skill" else dice_for(max(0, margin))
    return evolve(strike, margin=margin, formula=formula, mode=mode_for(margin, natural))


def unwritten(step: OpenStep, strike: ev.Strike) -> ev.Strike:
    """Without the damage that its line gave, which was for other dice."""
    ignore_damage(step, strike)
    return evolve(strike, damage=(), damage_total=None)


def has_known_dice(strike: ev.Strike) -> bool:
    return _volley(strike, ()) is not None


def _volley(strike: ev.Strike, faces: tuple[int, ...]) -> Volley | None:
    if strike.hits is None or strike.formula is None or _lacks_power(strike):
        return None
    mode = strike.mode
    if mode is None and (faces or not strike.formula.pool()):
        # A skill's hits are known, so its faces show whether the table threw twice.
        twice = 2 * strike.hits * len(strike.formula.pool())
        mode = ADVANTAGE if faces and len(faces) == twice else PLAIN
    return Volley(strike.hits, strike.formula, mode, strike.power_bonus)


def _no_dice(state: Combat, strike: ev.Strike) -> Refused:
    """The refusal of a line that needs damage dice, when nobody can say which they are."""
    ways = ("damage-total N", *harm.WORDS)
    if strike.kind == "skill" and strike.formula is None:
        return Refused(
            "stand.by-hand",
            msg("This skill declares no dice for its damage."),
            msg("Write its `dice` on the line, or `damage-total N`, `marks N` or `kills`."),
        )
    if strike.margin is None:
        if strike.total is not None and statistic(state, strike.target, "nd").is_unknown:
            return lacks(state, strike.target, "nd", *ways)
        return Refused(
            "core.unknown",
            msg("The margin picks the damage dice, and this attack's margin is unknown."),
            msg("Give the attack's `total`, or write `damage-total N`, `marks N` or `kills`."),
        )
    return lacks(state, strike.attacker, "hits" if strike.hits is None else "power", *ways)


def _check_total(volley: Volley | None, total: int, counts: range | None = None) -> None:
    """Refuse a total that none of these numbers of hits can give."""
    if volley is None:
        check_within("damage-total", total, 0, rule="core.dice")
        return
    for hits in counts or range(1, volley.hits + 1):
        low, high = volley.span(hits)
        if low <= total <= high:
            return
    power = "" if volley.power is None else f" {volley.power:+}"
    raise unreachable("damage", f"{hits} × {volley.formula}{power}", total, low, high, "damage")


def _check_not_rolled(strike: ev.Strike, faces: tuple[int, ...]) -> None:
    if faces and strike.mode == MAXIMUM:
        raise Refused(
            "stand.natural-20",
            msg("On a natural 20 every damage die counts as its maximum, and none is rolled."),
            msg("Leave out `damage`."),
            clause="damage",
        )
    if faces and strike.formula and not strike.formula.pool():
        raise unrolled("damage")


def check_could_fit(step: OpenStep, strike: ev.Strike) -> None:
    """Refuse at once the damage on an attack's line that no defence could make right."""
    faces, total, told = strike.damage, strike.damage_total, Told(strike.marks, strike.kills)
    if not faces and total is None and not told:
        return
    volley = _volley(strike, faces)
    if total is not None:
        _check_total(volley, total)
    if faces:
        _check_not_rolled(strike, faces)
        if volley is None:
            raise _no_dice(step.state, strike)
        one = volley.dice_of_one_hit()
        hits, odd = divmod(len(faces), len(one) or 1)
        fits = not odd and hits <= volley.hits and max(faces) <= max(one)
        check_faces("damage", one * (hits if fits else volley.hits), faces, "damage")
    check_within("marks", strike.marks or 0, 0, rule=harm.RULE)
    if told and step.waiver is None and not MACHINE.waits_for(step.state, hooks.DEALS, hooks.TAKES):
        most = volley.span(volley.hits)[1] if volley and total is None else total
        if harm.misfit(step.state, strike.target, Span(0, most), told):
            least = 0 if total is None else total
            if refusal := harm.misfit(step.state, strike.target, Span(least, most), told):
                step.contradict(refusal)


def told_of(step: OpenStep, strike: ev.Strike, answer: Answer | None) -> Told:
    """The answer's words win. With the attack's words comes the attack's `allow`."""
    if answer and (answer.kills or answer.marks is not None):
        return Told(answer.marks, answer.kills)
    if step.waiver is None:
        step.waiver = strike.waiver
    return Told(strike.marks, strike.kills)


def lands_though_dodged(step: OpenStep, strike: ev.Strike, answer: cmd.Dodge) -> bool:
    """With every hit dodged, a word for damage stands only by `allow`."""
    told = told_of(step, strike, answer)
    if not (told.kills or told.marks):
        return False
    message = msg("Every hit is dodged, and the record says that HP were lost.")
    step.contradict(Refused(harm.RULE, message, clause=HARM))
    step.emit(ev.DamageWritten(strike.who, strike.target, None))
    harm.harm(step, strike.target, Span(), told)
    return True


def written_by(strike: ev.Strike, answer: Answer | None) -> ev.Strike | Answer:
    """The answer's dice win."""
    return answer if answer and (answer.damage or answer.damage_total is not None) else strike


def rolled(
    step: OpenStep, strike: ev.Strike, answer: Answer | None, dodged: tuple[int, ...], told: bool
) -> tuple[int, int | None]:
    """The least and the most that the hits deal. They differ where the record gives no number."""
    source = written_by(strike, answer)
    faces, total, answered = source.damage, source.damage_total, source is answer
    _check_not_rolled(strike, faces)
    volley = _volley(strike, faces)
    hits = volley.hits - len(dodged) if volley else 0
    no_number = not faces and total is None and (told or step.omits(strike.purpose("damage")))
    if volley and volley.mode:
        one = volley.dice_of_one_hit()
        if dodged and one and not answered and len(faces) == volley.hits * len(one):
            faces = tuple(face for n, face in enumerate(faces) if n // len(one) + 1 not in dodged)
        if not (one and no_number):
            amount = _roll(step, strike, volley, hits, faces, total)
            return amount, amount
    if total is not None:
        _check_total(volley, total, range(hits, hits + 1))
    elif not no_number:
        if not faces and strike.kind == "skill" and strike.formula is None and strike.outcomes:
            return 0, 0
        raise _no_dice(step.state, strike)
    step.emit(ev.DamageWritten(strike.who, strike.target, total))
    if total is not None:
        return total, total
    return volley.span(hits) if volley else (0, None)


def _roll(
    step: OpenStep,
    strike: ev.Strike,
    volley: Volley,
    hits: int,
    faces: tuple[int, ...],
    total: int | None,
) -> int:
    assert volley.mode
    roll: Roll | None = None
    one, bonus = volley.dice_of_one_hit(), volley.bonus(hits)
    if one:
        roll = step.dice.roll(
            strike.purpose("damage"),
            repeated(one, hits),
            faces,
            "damage",
            total=total,
            bonus=bonus,
            reach=volley.reach(hits),
            paired=len(one) // 2 if volley.mode == ADVANTAGE else 0,
        )
    elif total is not None:
        _check_total(volley, total, range(hits, hits + 1))
    per_hit = _per_hit(volley, roll, hits)
    if roll and roll.dice_sum is not None:
        amount = max(0, roll.dice_sum + bonus)
    else:
        amount = max(0, sum(per_hit) + (volley.power or 0))
    step.emit(
        ev.HitsDealt(
            strike.who,
            strike.target,
            hits,
            strike.margin,
            volley.formula,
            volley.mode,
            roll,
            per_hit,
            volley.power,
            amount,
            "stand.skill" if strike.kind == "skill" else "stand.margin",
        )
    )
    return amount


def _per_hit(volley: Volley, roll: Roll | None, hits: int) -> tuple[int, ...]:
    pool, flat = volley.formula.pool(), volley.formula.flat
    if roll is None:
        return repeated((sum(pool) + flat,), hits)
    return tuple([n + flat for n in counted_throws(roll.faces, volley.formula, volley.mode)])


def counted_throws(faces: Sequence[int], formula: Formula, mode: str | None) -> list[int]:
    """What each hit's dice come to. With advantage, the higher of its two throws counts."""
    size = len(formula.pool())
    throws = [sum(faces[n : n + size]) for n in range(0, len(faces), size)]
    return list(map(max, throws[::2], throws[1::2])) if mode == ADVANTAGE else throws

"""Sheets with numbers left out, and `amend`."""

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.sheets import TRAITS
from engine.core_rules import check_newcomer, check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import marks, rulings, sheets, statistics
from engine.games.daggerheart.rules.base import OpenStep, decides
from engine.games.daggerheart.rules.hope import HOPE_SLOTS, most_hope
from engine.games.daggerheart.rules.sheets import PHYSICAL, damage_types
from engine.games.daggerheart.rules.statistics import (
    MOST_ARMOR,
    Numbers,
    as_declared,
    numbers_of,
    stored,
)
from engine.kernel.bounds import check_in_bounds, complete
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import Keyword, msg
from engine.kernel.rolls import Term
from engine.state import daggerheart as st

Line = cmd.AddPartialPC | cmd.AddPartialAdversary

#: Each number of a sheet line, with the least and the most that it may be.
_LIMITS: dict[str, tuple[int | None, int | None]] = {
    "level": (1, 10),
    "hp": (1, None),
    "stress": (0, None),
    "armor": (0, MOST_ARMOR),
    "proficiency": (1, None),
    "hope-die": (2, None),
    "fear-die": (2, None),
    **dict.fromkeys(("evasion", "difficulty", "attack", *TRAITS), (None, None)),
}
_BASE = ("base-major", "base-severe")
_NOTHING = ev.PartialSheet((), (), (), (), None, None, None, None, None, 1, False, False)
_BLANK_PC = evolve(_NOTHING, numbers=(Term("hope-die", 12), Term("fear-die", 12)))
_BLANK_ADVERSARY = evolve(_NOTHING, weapon=ev.Weapon(None, "standard", None, None, None, ()))


def _numbers(old: Numbers, c: Line) -> Numbers:
    numbers = {**old}
    for name, (least, most) in _LIMITS.items():
        if (value := getattr(c, name.replace("-", "_"), None)) is not None:
            if least is not None:
                check_within(name, value, least, most)
            numbers[name] = value
    if base := getattr(c, "base_thresholds", None):
        numbers = {name: n for name, n in numbers.items() if name not in ("major", "severe")}
        numbers |= zip(_BASE, (base.major, base.severe), strict=True)
    thresholds = c.thresholds
    if thresholds:
        numbers = {name: n for name, n in numbers.items() if name not in _BASE}
    elif _BASE[0] in numbers and (level := numbers.get("level")):
        thresholds = sheets.at_level(cmd.Thresholds(*(numbers[name] for name in _BASE)), level)
    if thresholds:
        sheets.check_thresholds(thresholds)
        numbers |= {"major": thresholds.major, "severe": thresholds.severe}
    if getattr(c, "attack_dice", None):
        numbers["attack"] = 0
    return numbers


def _with(old: ev.PartialSheet, c: Line) -> ev.PartialSheet:
    """What the line gives replaces what was known."""
    numbers, never = stored(_numbers(numbers_of(old), c))
    resist, immune = damage_types(c.resist, old.resist), damage_types(c.immune, old.immune)
    known = evolve(old, numbers=numbers, never=never, resist=resist, immune=immune)
    if isinstance(c, cmd.AddPartialPC):
        return evolve(known, spellcast=c.spellcast or old.spellcast)
    for name in ("minion", "relentless"):
        if getattr(c, name) is not None:
            check_within(name, getattr(c, name), 1)
    assert old.weapon
    weapon = evolve(
        old.weapon,
        reach=c.reach or old.weapon.reach,
        formula=c.formula or old.weapon.formula,
        types=damage_types(c.types, old.weapon.types or (PHYSICAL if c.formula else ())),
        direct=c.direct or old.weapon.direct,
    )
    return evolve(
        known,
        weapon=weapon,
        attack_dice=c.attack_dice or (old.attack_dice if c.attack is None else None),
        minion=c.minion or old.minion,
        horde=c.horde or old.horde,
        relentless=c.relentless or old.relentless,
        momentum=c.momentum or old.momentum,
        slow=c.slow or old.slow,
    )


def _marks(c: Line) -> dict[str, int]:
    """The resources that the line gives, scars first since they take Hope slots."""
    fields = ("scars", "hope", "hp-marked", "stress-marked", "armor-marked")
    given = {field: getattr(c, field.replace("-", "_"), None) for field in fields}
    return {field: value for field, value in given.items() if value is not None}


@decides(cmd.AddPartialPC, cmd.AddPartialAdversary)
def add_partial(step: OpenStep, c: Line) -> None:
    check_newcomer(step, c.name)
    is_pc = isinstance(c, cmd.AddPartialPC)
    kind = st.PC if is_pc else st.RESERVE if getattr(c, "in_reserve", False) else st.ADVERSARY
    known, given = _with(_BLANK_PC if is_pc else _BLANK_ADVERSARY, c), _marks(c)
    hp, stress, armor = marked = [
        given.get(f"{track}-marked", 0) for track in ("hp", "stress", "armor")
    ]
    for track, count in zip(("hp", "stress", "armor"), marked, strict=True):
        slots = 0 if kind == st.RESERVE else numbers_of(known).get(track)
        check_within(f"{track}-marked", count, 0, slots)
    check_within("scars", scars := given.get("scars", 0), 0, HOPE_SLOTS - 1)
    hope = given.get("hope", min(sheets.STARTING_HOPE, most_hope(scars)) if is_pc else 0)
    check_within("hope", hope, 0, most_hope(scars), "dh.hope")
    step.emit(ev.PartialSheetJoined(c.name, kind, known, hp, stress, armor, hope, scars))
    _settle(step, c)


def _settle(step: OpenStep, c: Line) -> None:
    """What follows from the tracks as they now stand."""
    who = c.name
    sheets.take_side(step, who, getattr(c, "side", None))
    if who not in step.state.vitals:
        return
    marks.check_strain(step, who)
    if getattr(c, "unconscious", False) and step.state.vitals[who].status == st.STANDING:
        if left := statistics.hp_left(step.state, who):
            marked = step.state.vitals[who].hp_marked
            check_within("hp-marked", marked, marked + left, marked + left, "dh.avoid-death")
        step.emit(ev.FellUnconscious(who))
    marks.check_fall(step, who)


def _check_kind(step: OpenStep, who: str, word: str, *kinds: str) -> None:
    if step.state.sheets[who].kind not in kinds:
        message = msg("{who} did not join on a `{word}` line.", who=who, word=Keyword(word))
        raise Refused("core.setup", message)


def _amend_sheet(step: OpenStep, who: str, known: ev.PartialSheet) -> None:
    """A number that was unknown has to lie within its bounds. One that was known may change."""
    for name, value in numbers_of(known).items():
        if name in statistics.LABELS and statistics.statistic(step.state, who, name).bounds:
            check_in_bounds(step, statistics.subject(who, name), who, name, value)
    step.emit(ev.SheetAmended(who, known))


@decides(cmd.AmendEnvironment)
def amend_environment(step: OpenStep, c: cmd.AmendEnvironment) -> None:
    _check_kind(step, c.name, "environment", st.ENVIRONMENT)
    old = as_declared(step.state.sheets[c.name])
    numbers, _ = stored({**numbers_of(old), "difficulty": c.difficulty})
    _amend_sheet(step, c.name, evolve(old, numbers=numbers))


@decides(cmd.AmendPC, cmd.AmendAdversary)
def amend(step: OpenStep, c: cmd.AmendPC | cmd.AmendAdversary) -> None:
    who, before, given = c.name, step.state, _marks(c)
    if isinstance(c, cmd.AmendPC):
        _check_kind(step, who, "pc", st.PC)
    else:
        _check_kind(step, who, "adversary", st.RESERVE, *[st.ADVERSARY] * (not c.in_reserve))
    known = _with(as_declared(before.sheets[who]), c)
    vitals = before.vitals.get(who, st.Vitals(0, 0))
    for track in ("hp", "stress", "armor"):
        marked = given.get(f"{track}-marked", getattr(vitals, f"{track}_marked"))
        if (slots := getattr(c, track, None)) is not None:
            _check_holds(who, track, slots + (vitals.temp_armor if track == "armor" else 0), marked)
    _amend_sheet(step, who, known)
    for field, value in given.items():
        if not (field == "hp-marked" and getattr(c, "unconscious", False)):
            rulings.set_resource(step, cmd.GmSet(field, value, who), who)
        elif value > vitals.hp_marked:
            step.emit(ev.HPMarked(who, value - vitals.hp_marked, 0, None, rulings.RULE))
        complete(step, who, field)
    if c.hp is not None and c.hp_marked is None and vitals.status not in (st.STANDING, st.LEFT):
        _refit_the_fallen(step, who, statistics.hp_left(before, who) is None)
    _settle(step, c)


def _check_holds(who: str, track: str, slots: int, marked: int) -> None:
    if marked > slots:
        message = msg(
            "{who} has {marked} marked, which `{track} {slots}` cannot hold.",
            who=who,
            marked=marked,
            track=Keyword(track),
            slots=slots,
        )
        raise Refused("core.setup", message, about=(who, f"{track}-marked"))


def _refit_the_fallen(step: OpenStep, who: str, was_unknown: bool) -> None:
    """One who is down has every slot marked, however many they turn out to be."""
    if not (left := statistics.hp_left(step.state, who)):
        return
    if not was_unknown:
        message = msg("{who} is down with every HP marked, so more slots need a choice.", who=who)
        raise Refused("core.setup", message, msg("Give `hp-marked` on this line too."))
    step.emit(ev.HPMarked(who, left, 0, None, rulings.RULE))

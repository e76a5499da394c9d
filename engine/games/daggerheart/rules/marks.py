"""Marking and clearing HP, Stress and Armor Slots, with what follows from each."""

from collections.abc import Callable

from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.statistics import hp_left, most_free, statistic
from engine.kernel import limits
from engine.kernel.bounds import complete, leave_out
from engine.state.daggerheart import DEFEATED, FALLEN, LEFT, PC, STANDING, UNCONSCIOUS, Combat

#: As an amount to clear: every mark, known or not.
ALL = limits.NUMBER


def _fitting(state: Combat, who: str, track: str, amount: int, free: int | None) -> tuple[int, int]:
    """What is marked, and what does not fit. The last slot is marked only where that is sure."""
    if free is None or amount < free:
        return amount, 0
    most = most_free(state, who, track) or 0
    return (max(0, free - 1), 0) if amount < most else (free, amount - most)


def mark_hp(step: OpenStep, who: str, amount: int, rule: str, source: str | None = None) -> None:
    marked, excess = _fitting(step.state, who, "hp", amount, hp_left(step.state, who))
    if marked:
        step.emit(ev.HPMarked(who, marked, excess, source, rule))
        check_fall(step, who)


def mark_last_hp(
    step: OpenStep, who: str, rule: str, source: str | None, counted: bool = False
) -> None:
    """However many are left. They are `counted` if the line has marked them by number."""
    left = most_free(step.state, who, "hp")
    if left is not None:
        mark_hp(step, who, left, rule, source)
    elif step.state.vitals[who].status == STANDING:
        if not counted:
            leave_out(step, who, "hp-marked")
        _fall(step, who)


def check_fall(step: OpenStep, who: str) -> None:
    if hp_left(step.state, who) == 0:
        complete(step, who, "hp-marked")
        if step.state.vitals[who].status in (STANDING, LEFT):
            _fall(step, who)


def _fall(step: OpenStep, who: str) -> None:
    step.emit(ev.Fell(who) if step.state.sheets[who].kind == PC else ev.Defeated(who))


def clear_hp(step: OpenStep, who: str, amount: int, rule: str) -> None:
    vitals = step.state.vitals[who]
    cleared = min(amount, vitals.hp_marked)
    step.emit(ev.HPCleared(who, cleared, rule))
    _note_all_cleared(step, who, amount, "hp-marked")
    if amount and vitals.status in (FALLEN, UNCONSCIOUS, DEFEATED):
        step.emit(ev.StoodUp(who, "dh.avoid-death" if vitals.status == UNCONSCIOUS else rule))


def _note_all_cleared(step: OpenStep, who: str, amount: int, field: str) -> None:
    if amount == ALL:
        complete(step, who, field)


def free_stress(state: Combat, who: str) -> int | None:
    if who not in state.vitals:
        return 0
    slots = statistic(state, who, "stress").value
    return None if slots is None else slots - state.vitals[who].stress_marked


def mark_stress(
    step: OpenStep,
    who: str,
    amount: int,
    rule: str = "dh.stress",
    overflow: Callable[[OpenStep, str, int, str], None] = mark_hp,
) -> None:
    marked, excess = _fitting(step.state, who, "stress", amount, free_stress(step.state, who))
    step.emit(ev.StressMarked(who, marked, excess, rule))
    check_strain(step, who)
    if excess:
        each = step.option("stress-overflow") == "each"
        overflow(step, who, excess if each else 1, "dh.stress")


def clear_stress(step: OpenStep, who: str, amount: int, rule: str) -> None:
    step.emit(ev.StressCleared(who, min(amount, step.state.vitals[who].stress_marked), rule))
    _note_all_cleared(step, who, amount, "stress-marked")
    check_strain(step, who)


def check_strain(step: OpenStep, who: str) -> None:
    """Vulnerable comes with the last Stress, and goes when one is cleared."""
    vitals = step.state.vitals[who]
    full = vitals.stress_marked > 0 and free_stress(step.state, who) == 0
    if full != vitals.strained:
        step.emit(ev.BecameVulnerable(who) if full else ev.VulnerabilityEnded(who))


def clear_armor(step: OpenStep, who: str, amount: int, rule: str) -> None:
    step.emit(ev.ArmorCleared(who, min(amount, step.state.vitals[who].armor_marked), rule))
    _note_all_cleared(step, who, amount, "armor-marked")


CLEAR = {"hp": clear_hp, "stress": clear_stress, "armor": clear_armor}
_CLEARED = {"hp": ev.HPCleared, "stress": ev.StressCleared, "armor": ev.ArmorCleared}


def refit(step: OpenStep) -> None:
    """Slots that an ability gave or took have come or gone. The marks that were in them go too."""
    state = step.state
    topics = MACHINE.index(state).by_topic if state.abilities.book.programs else {}
    for track in (track for track in CLEAR if f"{track}-slots" in topics):
        for who, vitals in state.vitals.items():
            unmarked = track == "armor" and not vitals.armor_marked
            if unmarked or not MACHINE.index(state).may_concern(who, (f"{track}-slots",)):
                continue
            slots, marked = (
                statistic(step.state, who, track).value,
                getattr(vitals, f"{track}_marked"),
            )
            if slots is not None and marked > slots:
                step.emit(_CLEARED[track](who, marked - slots, "core.ability"))
            if track != "armor":
                (check_fall if track == "hp" else check_strain)(step, who)


def clear_some(step: OpenStep, who: str, track: str, rule: str) -> None:
    """Healing whose dice the record leaves out. It is sure to clear one mark."""
    CLEAR[track](step, who, 1, rule)
    if getattr(step.state.vitals[who], f"{track}_marked"):
        leave_out(step, who, f"{track}-marked", relief=True)

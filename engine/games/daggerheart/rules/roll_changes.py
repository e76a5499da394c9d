"""A roll as abilities see it: before its dice, and once they have fallen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.abilities import hooks, replacements
from engine.abilities.hooks import Happening, Watcher
from engine.abilities.scope import Facts
from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.features import BEFORE
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import facts, moments
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.checks import Mark, Modifier, edge_of
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import (
    ATTACKED,
    ATTACKED_LATE,
    ATTACKS,
    ROLLED,
    ROLLS,
)
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import Keyword, Message, msg
from engine.kernel.names import find, fold, suggest
from engine.kernel.rolls import Term

RULE = "dh.feature"
_ATTACKS = ("attack", "tag-team")
#: In a step's notes, with the roller: the passages that applied before the dice.
_APPLIED = "applied"
#: The effects that make no sense once the dice have fallen.
_ONLY_BEFORE = frozenset(("die-size", "help-die", "free-help", "experience-terms", "ignore"))


class Bonus(NamedTuple):
    """What an ability adds to a roll, against the marks at these indices."""

    name: str
    amount: int
    marks: tuple[int, ...]
    is_feature: bool


class Rolling(NamedTuple):
    """A roll before its dice. `sides` has the Duality Dice that abilities have changed."""

    who: str
    line: cmd.Checked
    flags: tuple[str, ...]
    modifier: Modifier
    marks: Sequence[Mark]
    bonuses: tuple[Bonus, ...] = ()
    sides: tuple[int | None, int | None] = (None, None)
    #: How many of its Experiences cost nothing, and how many count twice.
    free: int = 0
    doubled: int = 0
    free_helpers: tuple[str, ...] = ()
    #: Helpers who throw another die than a d6, each with its sides.
    help_dice: tuple[tuple[str, int], ...] = ()


def _early(who: str, target: str | None, known: Facts) -> Iterator[Happening]:
    yield Happening(ROLLS, who, target, known, target)
    if "attack" in known:
        yield Happening(ATTACKS, who, target, known, target)
    if target and "attack" in known:
        yield Happening(ATTACKED, target, who, known, target)


def before_dice(
    step: OpenStep, who: str, c: cmd.Checked, kind: str, base: Modifier, against: Sequence[Mark]
) -> Rolling:
    """The roll's modifiers and marks, as abilities leave them."""
    is_attack = kind in _ATTACKS and facts.ROLL_ONLY not in base.flags
    flags = (*base.flags, *["attack"] * is_attack, *["reaction"] * (kind == "reaction"))
    if step.state.abilities.book.programs:
        flags += ("experience",) * bool(c.experiences) + ("tag-team",) * (kind == "tag-team")
    rolling = Rolling(who, c, flags, base, against)
    if not MACHINE.waits_for(step.state, ROLLS, ATTACKS, ATTACKED):
        return rolling._replace(flags=_flags(step, rolling))

    def views(now: Rolling) -> list[Happening]:
        known = facts.of_roll(_flags(step, now), base.name)
        return [each for mark in against for each in _early(who, mark.target, known)]

    rolling, step.notes[_APPLIED, who] = replacements.apply(MACHINE, step, views, rolling)
    used = facts.using(step.state, step.notes[_APPLIED, who])
    return _without_ignored(_with_bonuses(rolling._replace(flags=(*_flags(step, rolling), *used))))


def _flags(step: OpenStep, rolling: Rolling) -> tuple[str, ...]:
    paid, helpers = rolling.line.experiences[rolling.free :], rolling.line.helpers
    return *rolling.flags, *facts.of_backing(step.state, paid, (each.who for each in helpers))


def ignored_flag(edge: int) -> str:
    return "no advantage" if edge > 0 else "no disadvantage"


def _without_ignored(rolling: Rolling) -> Rolling:
    """Last, so that it covers what any ability has added."""
    marks = []
    for mark in rolling.marks:
        kept = tuple(term for term in mark.sources if ignored_flag(term.value) not in rolling.flags)
        marks.append(mark._replace(sources=kept, edge=edge_of(kept)))
    return rolling._replace(marks=marks)


def _with_bonuses(rolling: Rolling) -> Rolling:
    """Targets share one roll, so a bonus against only some lowers what those need."""
    modifier, marks = rolling.modifier, list(rolling.marks)
    features = dict.fromkeys(bonus.name for bonus in rolling.bonuses if bonus.is_feature)
    for name in features:
        own = [bonus for bonus in rolling.bonuses if bonus.name == name]
        check_applies_to_all(name, len({at for bonus in own for at in bonus.marks}), len(marks))
        modifier = modifier.plus(Term("feature", own[0].amount, name))
    for bonus in (bonus for bonus in rolling.bonuses if not bonus.is_feature):
        if len(bonus.marks) == len(marks):
            modifier = modifier.plus(Term("feature", bonus.amount, bonus.name))
        for at in bonus.marks if len(bonus.marks) < len(marks) else ():
            marks[at] = marks[at]._replace(helped=marks[at].helped + bonus.amount)
    return rolling._replace(modifier=modifier, marks=marks)


def check_applies_to_all(name: str, some: int, targets: int) -> None:
    if some < targets:
        message = msg(
            "{name} applies to only some of the targets, and they share one roll.", name=name
        )
        raise Refused("dh.multi-target", message, msg("Attack them apart."))


def announce(
    step: OpenStep, rolled: ev.DualityRolled | ev.AdversaryRolled, rolling: Rolling
) -> ev.Deed:
    """Emit a roll, as a provisional one if an ability could still change it."""
    duality, final = isinstance(rolled, ev.DualityRolled), rolled.final
    check = ev.Check(
        rolled.who,
        rolled.kind,
        duality,
        getattr(rolled, "tone", None),
        rolled.results,
        final.sides if final else (),
        final.faces if final else (),
        *_d6s(rolled),
        rolling.flags,
        rolling.modifier.name,
    )
    deed = ev.Deed(check) if rolled.kind == "tag-team" else as_it_fell(step, check)
    step.emit(evolve(rolled, provisional=True) if deed.first else rolled)
    return deed


def _d6s(rolled: ev.DualityRolled | ev.AdversaryRolled) -> tuple[int, tuple[int, ...]]:
    if isinstance(rolled, ev.AdversaryRolled):
        return 0, ()
    helps = tuple([helped.roll.value for helped in rolled.helps if helped.roll])
    return rolled.d6.value if rolled.d6 else 0, helps


def as_it_fell(step: OpenStep, check: ev.Check) -> ev.Deed:
    deed = ev.Deed(check)
    if not step.state.abilities.book.programs:
        return deed
    late = (w for each in after_dice(step, deed) for w in hooks.watchers(MACHINE, step, each))
    could_change = any(late) or any(choosing(step, deed, applied(step, check.who)))
    return evolve(deed, first=check) if could_change else deed


def applied(step: OpenStep, who: str) -> tuple[str, ...]:
    done: tuple[str, ...] = step.notes.get((_APPLIED, who), ())
    return done


def after_dice(step: OpenStep, deed: ev.Deed) -> Iterator[Happening]:
    check = deed.check
    for result in check.results:
        known, target = facts.of_check(step.state, check, result), result.target
        yield Happening(ROLLED, check.who, target, known, target)
        is_attack = check.kind in _ATTACKS or "attack" in check.flags
        if target and is_attack and facts.ROLL_ONLY not in check.flags:
            yield Happening(ATTACKED_LATE, target, check.who, known, target)


def choosing(step: OpenStep, deed: ev.Deed, done: Sequence[str]) -> list[Watcher]:
    """What others could have declared before the dice is offered to them now.

    The roller's line has the dice already, and they answer on a line of their own.
    """
    who, known = deed.check.who, facts.of_roll(deed.check.flags, deed.check.name)
    early = [each for result in deed.check.results for each in _early(who, result.target, known)]
    others = replacements.choosing(MACHINE, step, early, done)
    late = [w for w in others if w.who != who and _ONLY_BEFORE.isdisjoint(w.passage.ops)]
    return replacements.choosing(MACHINE, step, after_dice(step, deed), done) + late


def can_be_named(state: object) -> dict[str, str]:
    """The abilities that `using` can name, each with its hook."""
    by_hook = MACHINE.index(state).by_hook
    before = (hook for hook in (*BEFORE, *by_hook) if hook and moments.WORDS.hooks[hook].before)
    entries = (entry for hook in dict.fromkeys(before) for entry in by_hook.get(hook, ()))
    found: dict[str, str] = {}
    for entry in entries:
        origin = entry.rule.origin
        hook = (
            origin.trigger.when
            if isinstance(origin, ev.Feature) and origin.trigger
            else entry.rule.hook
        )
        found.setdefault(entry.ability.name, (hook or "").partition(" ")[0])
    return found


def _other_way(step: OpenStep, name: str) -> Message | None:
    """How to take an action that the line has named with `using`."""
    actions = MACHINE.actions(step.state, getattr(step.command, "actor", ""))
    named = [passage for _, passage in actions if fold(passage.name) == fold(name)]
    if any("attack" in passage.headers for passage in named):
        return msg("It is an attack of its own: write `with` in place of `using`.")
    return msg("Write `use` for it.") if named else None


def check_all_used(step: OpenStep, names: Sequence[str]) -> None:
    """A feature on the line has to have applied, unless it waited for damage that never came."""
    able = can_be_named(step.state)
    used = {fold(e.name) for e in step.events if isinstance(e, ev.FeatureUsed)}
    harmed = any(isinstance(event, ev.DamageTaken) for event in step.events)
    for name in names:
        if (found := find(name, able)) is None:
            missing = msg('No feature "{name}" alters a roll or damage.', name=name)
            raise Refused(RULE, missing, _other_way(step, name) or suggest(name, able))
        hook = able[found]
        if fold(name) not in used and (harmed or hook in (ROLLS, ATTACKS, ATTACKED, ROLLED)):
            message = msg(
                "{name} does not apply here: its trigger is `{when}`, with its conditions.",
                name=name,
                when=Keyword(hook),
            )
            raise Refused(RULE, message, _other_way(step, name))

"""Whether a roll succeeds: by its numbers, by the bounds on them, or by the table's word."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.abilities import standing
from engine.commands.daggerheart import Checked
from engine.games.daggerheart.rules import outcomes, statistics
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.checks import Mark, Modifier
from engine.kernel.bounds import fitting
from engine.kernel.errors import Lacking, Refused
from engine.kernel.messages import Keyword, msg
from engine.kernel.records import OUTCOME
from engine.kernel.table import LEAST, MOST, BoundFound
from engine.kernel.unknowns import UNKNOWN, lacking_on_the_line

_ATTACKS = ("attack", "tag-team")


class Fell(NamedTuple):
    """What a roll came to against one mark."""

    total: int | None
    critical: bool


class Word(NamedTuple):
    """What a line says of its roll. Each verdict is None where it says nothing."""

    attack: bool
    #: Of the roll as a whole, and of each mark by itself.
    whole: bool | None
    each: Sequence[bool | None]

    @property
    def is_whole(self) -> bool:
        """Whether it stands in place of the dice."""
        return self.whole is not None or None not in self.each

    def spelled(self, success: bool) -> str:
        return (("failure", "success"), ("miss", "hit"))[self.attack][success]


def word_on(step: OpenStep, c: Checked, kind: str, marks: Sequence[Mark], purpose: str) -> Word:
    attack = kind in _ATTACKS
    whole = outcomes.verdict_of(c, attack)
    unrolled = not (c.roll or c.crit) and c.total is None
    if whole is None and attack and unrolled and step.omits(purpose) and outcomes.has_damage(c):
        whole = True
    fates = [outcomes.fate_of(c, mark.target) if c.fates else None for mark in marks]
    return Word(
        attack, whole, [outcomes.verdict_of(fate, attack) if fate else None for fate in fates]
    )


def check_worth_rolling(
    step: OpenStep, word: Word, modifier: Modifier, marks: Sequence[Mark]
) -> None:
    """No die is asked for or drawn where nothing could be made of it."""
    if modifier.lack:
        raise modifier.lack
    for mark, own in zip(marks, word.each, strict=True):
        if own is None and mark.defence.bounds == UNKNOWN:
            raise _lacking(step, word, mark)


def _lacking(step: OpenStep, word: Word, mark: Mark) -> Lacking:
    words = word.spelled(True), word.spelled(False)
    if mark.owner is None:
        return lacking_on_the_line(msg("the Difficulty"), "difficulty N", words)
    name = statistics.defence_of(step.state.sheets[mark.owner])
    return statistics.lacking(step.state, mark.owner, name, *words)


def _by_the_numbers(mark: Mark, fell: Fell) -> bool | None:
    if fell.critical:
        return True
    return None if fell.total is None else mark.defence.is_at_most(mark.reached_by(fell.total))


def judge(
    step: OpenStep, word: Word, modifier: Modifier, marks: Sequence[Mark], rolls: Sequence[Fell]
) -> tuple[list[bool], list[BoundFound]]:
    """A verdict for each mark, and the bounds to `learn`.

    One `hit` is true of several targets if the roll hits any of them.
    """
    ruled = list(map(_by_the_numbers, marks, rolls))
    may_hit = any(False not in both for both in zip(ruled, word.each, strict=True))
    verdicts: list[bool] = []
    found: list[BoundFound] = []
    for mark, fell, by_rule, own in zip(marks, rolls, ruled, word.each, strict=True):
        said = word.whole if own is None else own
        if own is None and said and by_rule is False and may_hit:
            said = None
        if said is not None:
            found += _hold(step, word, mark, fell, said, by_rule)
        elif by_rule is None:
            raise (
                modifier.lack
                if fell.total is None and modifier.lack
                else _lacking(step, word, mark)
            )
        verdicts.append(bool(by_rule if said is None else said))
    return verdicts, found


def _hold(
    step: OpenStep, word: Word, mark: Mark, fell: Fell, said: bool, ruled: bool | None
) -> tuple[BoundFound, ...]:
    """Hold the table's word against the numbers, and give what it shows of an unknown one."""
    spelled, owner = word.spelled(said), mark.owner
    if owner and mark.defence.bounds and fell.total is not None and not fell.critical:
        name, limit = statistics.defence_of(step.state.sheets[owner]), mark.reached_by(fell.total)
        side, limit = (MOST, limit) if said else (LEAST, limit + 1)
        own = limit - standing.shift(mark.defence)
        found = BoundFound(owner, name, side, own, fell.total, spelled)
        return fitting(step, statistics.subject(owner, name), found)
    if ruled is not None and ruled != said:
        values = {"word": Keyword(spelled), "ruled": Keyword(word.spelled(ruled))}
        message = msg("A critical always succeeds, and the line says `{word}`.", **values)
        if not fell.critical:
            message = msg(
                "{total} against {needed} is `{ruled}`, and the line says `{word}`.",
                total=fell.total,
                needed=mark.needed,
                **values,
            )
        step.contradict(Refused(outcomes.RULE, message, clause=OUTCOME))
    return ()

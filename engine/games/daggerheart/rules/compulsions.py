"""The standing lines that say whom someone has to attack, or may not."""

from collections.abc import Iterator, Sequence

from engine.abilities import standing
from engine.abilities.vocabulary import STANDING
from engine.games.daggerheart.rules.base import OpenStep, can_be_attacked
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import WORDS
from engine.kernel.errors import Refused
from engine.kernel.messages import msg, one_of
from engine.state.daggerheart import Combat

_MUST, _CANNOT = "must-attack", "cannot-attack"
WORDS.line(STANDING, _MUST, "must attack <who:who>")
WORDS.line(STANDING, _CANNOT, "cannot attack <who:who>")


def _in_force(state: Combat, who: str, op: str) -> Iterator[tuple[str, list[str]]]:
    """Each ability, with those it names. One that names nobody in the fight binds to nothing."""
    for scope, line in standing.sure(MACHINE, state, who, op):
        named = scope.whom(line["who"])
        if present := [each for each in named if each != who and can_be_attacked(state, each)]:
            yield scope.name, present


def check_obeys(step: OpenStep, who: str, targets: Sequence[str] = ()) -> None:
    """An action of their own, with the `targets` of its attack if it is one."""
    for name, named in _in_force(step.state, who, _MUST):
        if set(named).isdisjoint(targets):
            message = msg(
                "{name} makes {who} attack {others}.", name=name, who=who, others=one_of(named)
            )
            step.breach(Refused(MACHINE.rule, message, about=(who, "conditions")))


def check_may_attack(step: OpenStep, who: str, targets: Sequence[str]) -> None:
    for name, named in _in_force(step.state, who, _CANNOT):
        for other in (target for target in targets if target in named):
            message = msg(
                "{name} keeps {who} from attacking {other}.", name=name, who=who, other=other
            )
            step.breach(Refused(MACHINE.rule, message, about=(who, "conditions")))

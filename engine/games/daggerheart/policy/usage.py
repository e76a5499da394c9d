"""Which of a fight's features and abilities came into play in any run."""

from collections.abc import Iterable, Iterator, Set

from engine.abilities.passages import Ability
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.machine import MACHINE
from engine.kernel.messages import all_of, msg
from engine.kernel.records import Event
from engine.simulation.tactics import Finding
from engine.state.daggerheart import Combat

_NAMING = frozenset(
    {
        *(ev.FeatureUsed, ev.TriggerFired, ev.AttackDeclared, ev.RollAltered),
        *(ev.DamageRollAltered, ev.DamageAltered, ev.WoundAltered),
    }
)


def shown(events: Iterable[Event]) -> Iterator[str]:
    """A condition is named too, since some abilities only say what holds under one."""
    for event in events:
        if type(event) in _NAMING:
            yield getattr(event, "name", None) or ""
        elif type(event) is ev.ConditionApplied:
            yield event.condition.name


def _rules(ability: Ability) -> list[str]:
    """The condition of each standing rule, which is empty if it needs none."""
    return [each.condition for each in ability.standing if each.line.op != "card"]


def usage(state: Combat, seen: Set[str]) -> Iterator[Finding]:
    """Each name counts once, however many have it. One that is only story does not count."""
    played: dict[str, bool] = {}
    for who in state.sheets:
        for ability in MACHINE.abilities(state, who):
            if (rules := _rules(ability)) or ability.passages:
                held = any(not condition or condition in seen for condition in rules)
                played[ability.name] = played.get(ability.name) or held or ability.name in seen
    idle = [name for name in played if not played[name]]
    count = len(played) - len(idle)
    share = count / len(played) if played else None
    words = []
    if share is not None:
        words.append(
            msg(
                "Abilities played in at least one run: {n} of {total} ({percent}%).",
                n=count,
                total=len(played),
                percent=100 * count // len(played),
            )
        )
    if idle:
        words.append(msg("Never played: {names}.", names=all_of(idle)))
    data = {"total": len(played), "played": count, "share": share, "never_played": idle}
    yield Finding("abilities", data, words)

"""The ability machine, as the Stand system sets it up. A target is a body."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from engine.abilities import declarations
from engine.abilities.machine import Held, Machine
from engine.abilities.passages import Ability, Passage
from engine.core_rules import check_unique
from engine.events import stand as ev
from engine.events.abilities import OnOffer
from engine.games.stand.rules.base import OpenStep
from engine.kernel.errors import Refused
from engine.kernel.names import fold
from engine.kernel.records import Event
from engine.kernel.rolls import Formula, Roll
from engine.state.stand import DYING, LEFT, STANDING, Combat

RULE = "stand.ability"
WORDS = declarations.vocabulary()
#: The notation's own conditions, which each language spells in its way.
STANDARD = ("hidden", "restrained", "vulnerable")
WORDS.list("condition", STANDARD)
WORDS.list("period", ["turn", "round"])
WORDS.list("act", ["act", "attack", "move", "use", "react", "block", "dodge", "counter"])


class StandMachine(Machine):
    rule = trigger_rule = RULE
    # A defence comes between a roll and what reads it, and could never be answered otherwise.
    stops_at_unknowns = True

    def __init__(self) -> None:
        super().__init__(WORDS)
        #: Each gives the reasons for which the game's words refuse an ability.
        self.checks: list[Callable[[Ability], Iterator[Refused]]] = []

    def creature(self, state: Combat, name: str) -> str:
        return state.bodies[name]

    def is_up(self, state: Combat, who: str) -> bool:
        return state.vitals[state.bodies[who]].status == STANDING

    def is_present(self, state: Combat, who: str) -> bool:
        return state.vitals[state.bodies[who]].status in (STANDING, DYING)

    def conditions(self, state: Combat, who: str) -> Iterable[Held]:
        vitals = state.vitals[state.bodies[who]]
        held = () if vitals.status == LEFT else vitals.conditions
        return [Held(label.name, label.source) for label in held]

    def check_new_name(self, step: OpenStep, who: str, name: str) -> None:
        check_unique(name, (skill.name for skill in step.state.sheets[who].skills))
        check_unique(name, (ability.name for ability in self.abilities(step.state, who)))

    def check_ability(self, step: OpenStep, who: str | None, ability: Ability) -> None:
        for check in self.checks:
            if refusal := next(check(ability), None):
                raise refusal

    def questions(self, state: Combat) -> int:
        return len(state.questions)

    def used(self, state: Combat, who: str, name: str) -> Event:
        if (who, fold(name)) in self.index(state).abilities:
            return super().used(state, who, name)
        return ev.AbilityApplied(who, name)

    def rolled(self, who: str, name: str, formula: Formula, roll: Roll, amount: int) -> Event:
        return ev.AmountRolled(who, name, formula, roll, amount)

    def offered(self, passage: Passage, offers: Sequence[OnOffer]) -> Event:
        return ev.AbilityOffered(offers[0].who, offers[0])


MACHINE = StandMachine()

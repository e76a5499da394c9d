"""How much exact work is taken on. Past these, the odds are refused and never estimated."""

from typing import Any

from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg

#: For one line with all its defences, in the units of `work_of_a_run`. It is about 10 seconds.
WORK = 900_000
#: The same for one step of `why`, which has to stay quick.
WORK_IN_HINDSIGHT = 150_000
#: And for the chance on a button.
WORK_AT_A_GLANCE = 60_000
#: The classes of one throw. No more than these could be run within `WORK`.
CLASSES = 50_000
#: Of a pool that is added up: its dice, and how many totals they can give.
DICE = 200
TOTALS = 1_000
#: Those who are placed by one initiative line.
ENTRANTS = 20


class OverLimit(InputError):
    """The line is legal, and its exact odds are too much work."""

    def __init__(self, message: Message) -> None:
        super().__init__(message, msg("Write some of its dice, or name fewer combatants."))


def too_much_work() -> OverLimit:
    return OverLimit(msg("The exact odds of this line need more work than the limit allows."))


def work_of_a_run(state: Any, events: int, phrases: int, dice: int) -> int:
    """Weights that follow the time taken. They are counts, so a refusal is the same anywhere."""
    creatures, abilities = _size(state)
    each_event = 3 + abilities * (creatures + 4) // 130
    looked_over = creatures // 2 + len(state.questions)
    return 20 + looked_over + events * each_event + phrases * 2 + dice // 4


def work_of_merging(chances: int) -> int:
    return chances // 2


def work_of_an_end(state: Any) -> int:
    """Everyone's fields are worked out for each state in which an action may end."""
    creatures, abilities = _size(state)
    return creatures * (3 + abilities // 8)


def _size(state: Any) -> tuple[int, int]:
    held = getattr(state, "abilities", None)
    return len(state.vitals), len(held.book.entries) if held else 0


class Budget:
    """The work that is left. What a share of it spends, the whole has spent too."""

    def __init__(self, left: int, whole: "Budget | None" = None) -> None:
        self.left, self._whole = left, whole

    def foresee(self, work: int) -> None:
        if work > self.left:
            raise too_much_work()

    def spend(self, work: int) -> None:
        self.foresee(work)
        self.left -= work
        if self._whole:
            self._whole.spend(work)

    def share(self, others: int) -> "Budget":
        """While `others` are still to come, a third is kept back for them."""
        return Budget(self.left * 2 // 3 if others else self.left, self)

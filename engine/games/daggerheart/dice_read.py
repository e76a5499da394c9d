"""How much of their dice a fight's abilities can tell apart, so that the odds merge no more.

A word declares what it `needs`, and a test names the fact that it reads. Only those that are known
to be blind are listed here, so a new one makes the odds try every face.
"""

from typing import NamedTuple

from engine.abilities.book import Entry
from engine.abilities.passages import Passage
from engine.games.daggerheart.rules import moments
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import WORDS
from engine.state.daggerheart import Combat

#: Of a roll: how it came out; also its total and which die was higher; also each face.
OUTCOME, TOTAL, FACES = range(3)
_OF_A_ROLL = {"sum": TOTAL, "aim": TOTAL, "dice": FACES}
_FACTS = {"total": TOTAL, "face": FACES, "hope-face": FACES, "fear-face": FACES}
_DAMAGE_FACTS = frozenset(("highest-face", "lowest-face", "top-faces"))
_DAMAGE_DICE = "damage-dice"
_KNOWN_NEEDS = frozenset(
    (
        *(*_OF_A_ROLL, _DAMAGE_DICE, "size", "pool", "more", "blow", "shield", "wound"),
        *(
            "hit",
            "success",
            "with",
            "move",
            "other",
            "condition",
            "gain",
            "attack",
            "help",
            "toll",
            "use",
        ),
    )
)
_KNOWN_FACTS = frozenset(
    (
        *(*_FACTS, *_DAMAGE_FACTS, "spent", "damage", "marked", "amount"),
        *(*moments.OF_A_ROLL, *moments.TYPES, *moments.SEVERITIES),
        *("success", "failure", "critical", "with-hope", "with-fear", "advantage", "disadvantage"),
        *("direct", "armored", "falling", "short", "long", "extended"),
    )
)
#: An ability of no other words than these only adds up the dice that it throws.
_ADDING_UP = frozenset(
    ("add-damage", "add-dice", "weapon-dice", "dice", "sum", "sheet", "read", "tokens", "half")
)


class Read(NamedTuple):
    state: Combat
    #: Whether some word is not known to be blind to anything.
    unknown: bool
    #: What is read of any roll once it stands.
    settled: int
    #: The passages that can change a roll after its dice, each with what it reads.
    late: tuple[tuple[Entry[Passage], int], ...]
    damage_faces: bool

    def of_roll(self, who: str) -> int:
        """What is read of this creature's roll, from its dice on."""
        own = (depth for entry, depth in self.late if self._may_concern(entry, who))
        return max([self.settled, *own])

    def _may_concern(self, entry: Entry[Passage], roller: str) -> bool:
        owner, _, passage = entry
        if roller not in self.state.sheets or passage.side != "self":
            return True
        if passage.hook in (moments.ROLLS, moments.ATTACKS):
            # One's own is declared before the dice, or not at all.
            return False
        anyones = owner is None or bool(passage.condition)
        return anyones or (owner == roller) == (passage.hook == moments.ROLLED)

    @property
    def helpers_differ(self) -> bool:
        """Whether their dice may be of different sizes."""
        return "help-die" in MACHINE.index(self.state).read

    def only_adds(self, name: str) -> bool:
        """Whether the dice that an ability adds to damage count only by their total."""
        named = (a for a in MACHINE.index(self.state).abilities.values() if a.name == name)
        ops = {op for ability in named for passage in ability.passages for op in passage.ops}
        return not self.damage_faces and ops & WORDS.forms.keys() <= _ADDING_UP


def read_in(state: Combat) -> Read:
    index = MACHINE.index(state)
    facts = index.read & {*WORDS.tables["fact"], *WORDS.tables["flag"]}
    needs = [WORDS.forms[op].needs for op in index.read if op in WORDS.forms]
    hooks = (
        moments.ROLLS,
        moments.ATTACKS,
        moments.ATTACKED,
        moments.ATTACKED_LATE,
        moments.ROLLED,
    )
    entries = (e for hook in hooks for e in index.by_hook.get(hook, ()) if not e.rule.origin)
    return Read(
        state,
        not (facts <= _KNOWN_FACTS and all(map(_KNOWN_NEEDS.issuperset, needs))),
        max([OUTCOME, *(_FACTS.get(fact, OUTCOME) for fact in facts)]),
        tuple((entry, _depth(entry.rule)) for entry in entries if _can_be_late(entry.rule)),
        # A word that can do without the dice, before they are thrown, reads none.
        bool(facts & _DAMAGE_FACTS) or (_DAMAGE_DICE,) in needs,
    )


def _can_be_late(passage: Passage) -> bool:
    return passage.is_a_choice or passage.hook in (moments.ATTACKED_LATE, moments.ROLLED)


def _depth(passage: Passage) -> int:
    needs = (need for op in passage.ops if op in WORDS.forms for need in WORDS.forms[op].needs)
    return max([OUTCOME, *(_OF_A_ROLL.get(need, OUTCOME) for need in needs)])

"""How much of the dice the abilities of an action tell apart, so that the odds merge no more.

A word declares what it `needs`, and a test names the fact that it reads. Only a phrase that is
worked out counts, so an ability that is declined or does not apply costs nothing. Only the needs
and facts that are known to be blind are listed here, so a new one makes the odds try every face.
"""

from typing import NamedTuple

from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import facts, moments
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import WORDS
from engine.state.daggerheart import Combat

#: Of a roll: how it came out; also its total and which die was higher; also each face.
OUTCOME, TOTAL, FACES = range(3)
_OF_A_ROLL = {"sum": TOTAL, "aim": TOTAL, "dice": FACES}
_FACTS = {"total": TOTAL, "face": FACES, "hope-face": FACES, "fear-face": FACES}
_DAMAGE_FACTS = moments.OF_DAMAGE_DICE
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


#: What is read of any roll once it stands, and of the damage dice. No creature has such a name.
_SETTLED, _DAMAGE, _ANYTHING = "\nsettled", "\ndamage", "\nanything"
#: What is read of anyone's roll while it is still open, and what is added to its dice.
_OPEN, _ADDED = "\nopen", "\nadded"
#: One of those, or a creature whose roll is still open, and how closely it is read.
Reading = tuple[str, int]


def reading(scope: Scope, phrase: Phrase) -> list[Reading]:
    """What a phrase is about to read."""
    fact, needs = phrase.word("fact"), WORDS.forms[phrase.op].needs
    if not (fact or needs):
        return []
    of_this_game = fact in WORDS.tables["fact"] or fact in WORDS.tables["flag"]
    if (of_this_game and fact not in _KNOWN_FACTS) or not _KNOWN_NEEDS.issuperset(needs):
        return [(_ANYTHING, FACES)]
    if fact in _DAMAGE_FACTS:
        return [(_DAMAGE + fact, FACES)]
    # A word that can do without the dice, before they are thrown, reads none.
    if needs == (_DAMAGE_DICE,):
        return [(_DAMAGE, FACES)]
    if isinstance(deed := getattr(scope, "thing", None), ev.Deed) and not fact:
        if phrase.op == "reroll" and "die" not in phrase:
            # Nothing is left of the first throw but its d6s, and what was added to it.
            who, has_d6s = deed.check.who, deed.check.own or deed.check.helps
            return [(_ADDED, TOTAL), *_down_to(who, TOTAL if has_d6s else OUTCOME)]
        depths = (_OF_A_ROLL.get(need, OUTCOME) for need in needs)
        return _down_to(deed.check.who, max(depths))
    return _down_to(_OPEN if scope.hook == "rolled" else _SETTLED, _FACTS.get(fact, OUTCOME))


def _down_to(what: str, depth: int) -> list[Reading]:
    return [(what, each) for each in range(TOTAL, depth + 1)]


class Read(NamedTuple):
    state: Combat
    readings: frozenset[Reading]

    def _depth(self, what: str) -> int:
        return sum((what, depth) in self.readings for depth in (TOTAL, FACES))

    @property
    def unknown(self) -> bool:
        """Whether some word is not known to be blind to anything."""
        return (_ANYTHING, FACES) in self.readings

    @property
    def settled(self) -> int:
        return self._depth(_SETTLED)

    @property
    def each_damage_face(self) -> bool:
        return (_DAMAGE, FACES) in self.readings

    @property
    def damage_facts(self) -> tuple[str, ...]:
        return tuple(fact for fact in _DAMAGE_FACTS if (_DAMAGE + fact, FACES) in self.readings)

    @property
    def damage_faces(self) -> bool:
        """Whether more is read of damage dice than their total."""
        return self.each_damage_face or bool(self.damage_facts)

    @property
    def modifiers(self) -> bool:
        return (_ADDED, TOTAL) in self.readings

    def of_roll(self, who: str) -> int:
        """What is read of this creature's roll, from its dice on."""
        return max(self.settled, self._depth(_OPEN), self._depth(who))

    @property
    def idle_facts(self) -> frozenset[str]:
        """The numbers that an ability is handed, and that none looks at."""
        of_damage = () if self.damage_faces else (*_DAMAGE_FACTS, facts.DAMAGE_FACES)
        return frozenset((*of_damage, *(f for f, depth in _FACTS.items() if depth > self.settled)))

    @property
    def helpers_differ(self) -> bool:
        """Whether their dice may be of different sizes."""
        return "help-die" in MACHINE.index(self.state).read

    def only_adds(self, name: str) -> bool:
        """Whether the dice that an ability adds to damage count only by their total."""
        named = (a for a in MACHINE.index(self.state).abilities.values() if a.name == name)
        ops = {op for ability in named for passage in ability.passages for op in passage.ops}
        return not self.damage_faces and ops & WORDS.forms.keys() <= _ADDING_UP

"""An ability sorted into what it does: passages, standing rules, a limit and tokens."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from attrs import evolve, field, frozen

from engine.abilities.phrases import Phrase, block, unflatten
from engine.abilities.vocabulary import CORE, HEADER, STANDING, TOP, Vocabulary
from engine.commands.abilities import Node

_WHEN = "when [<side:self/ally/foe/anyone/source>] <hook:@hook> [or <second:@hook>]"
_ON_SUCCESS = "[<on_success:!on-success>]"
CORE.line(TOP, "action", "action [<label:name>] <do:block>")
CORE.line(TOP, "when", f"{_WHEN} [within <within:@band>] [if <test:test>] <do:block>")
CORE.line(TOP, "while", "while <condition:name> <do:block>")
CORE.line(TOP, "holds", "holds <start:amount> tokens [per <per:@period>] [up-to <most:amount>]")
CORE.line(
    HEADER, "uses", f"uses <count:amount> [per <per:@period>] [<each:!per-target>] {_ON_SUCCESS}"
)
CORE.line(HEADER, "needs", "needs <test:test>")
CORE.line(HEADER, "optional", "optional")
CORE.line(HEADER, "confirm", "confirm <text:text>")
CORE.line(
    HEADER,
    "pay",
    f"pay <amount:amount> <resource:@resource> {_ON_SUCCESS}",
    f"pay <halves:half> <resource:@reserve> {_ON_SUCCESS}",
    f"pay <any:!any> <resource:@resource> {_ON_SUCCESS}",
    f"pay <any:!up-to> <amount:amount> <resource:@resource> {_ON_SUCCESS}",
)
CORE.line(
    HEADER,
    "targets",
    "targets [<most:number>] [<group:foes/allies/everyone>] [within <within:@band>]"
    " [where <test:test>]",
)
CORE.list("period", ["fight"])
CORE.list("resource", ["tokens", "die"])


class Limit(NamedTuple):
    #: The name under which its uses are counted.
    key: str
    most: Phrase
    per: str
    per_target: bool = False
    on_success: bool = False
    #: How many were spent when it was declared.
    used: int = 0


@frozen(eq=False, slots=False, kw_only=True)
class Passage:
    """One thing that an ability does: an action, or what it does at a hook."""

    name: str
    body: Phrase
    index: int = 0
    #: None for an action.
    hook: str | None = None
    side: str = "self"
    within: str | None = None
    test: Phrase | None = None
    label: str = ""
    #: It belongs to whoever has this condition.
    condition: str = ""
    optional: bool = False
    costs: tuple[Phrase, ...] = ()
    limits: tuple[Limit, ...] = ()
    #: Its other header lines, by their `op`.
    headers: Mapping[str, Phrase] = field(factory=dict)
    #: Whether it cannot do without targets, and whether it does nothing without them.
    needs_targets: bool = False
    only_targets: bool = False
    has_dice: bool = False
    #: Whether it is aimed at the other creatures in its trigger, even where there can be none.
    answers: bool = False
    #: The game's own record that it was compiled from, if it was.
    origin: object = None

    @cached_property
    def ops(self) -> frozenset[str]:
        return frozenset(phrase.op for phrase in self.body.walk())

    @property
    def aim(self) -> Phrase | None:
        return self.headers.get("targets")

    @property
    def need(self) -> Phrase | None:
        """What has to be so of its user."""
        return self.headers["needs"]["test"] if "needs" in self.headers else None

    @property
    def rolls(self) -> bool:
        """Whether it starts with a roll of its owner's."""
        return "attack" in self.headers or "roll" in self.headers

    @property
    def is_a_choice(self) -> bool:
        return self.optional or bool(self.costs) or self.rolls


class Standing(NamedTuple):
    """A line that holds all the time, or while its tests do."""

    line: Phrase
    condition: str
    #: The `if` and `for` lines around it, the outermost first.
    around: tuple[Phrase, ...]


@frozen(eq=False)
class Ability:
    name: str
    passages: tuple[Passage, ...]
    standing: tuple[Standing, ...] = ()
    holds: Phrase | None = None
    whole: Phrase = field(factory=lambda: block(()))

    @property
    def limits(self) -> dict[str, Limit]:
        return {limit.key: limit for passage in self.passages for limit in passage.limits}


@lru_cache(maxsize=4096)
def compiled(words: Vocabulary, name: str, program: tuple[Node, ...]) -> Ability:
    return ability_of(words, name, unflatten(program))


def ability_of(words: Vocabulary, name: str, whole: Phrase) -> Ability:
    shared = tuple(_limit(name, line) for line in whole.items if line.op == "uses")
    found = list(_sorted(words, whole.items, "", ()))
    written = [each for each in found if each.line.op in ("action", "when")]
    limited = sum(any(line.op == "uses" for line in each.line.lines()) for each in written)
    passages: list[Passage] = []
    for index, (line, condition, _) in enumerate(written):
        key = f"{name} #{index + 1}" if shared or limited > 1 else name
        passage = _passage(words, name, key, line)
        limits = passage.limits if condition else (*shared, *passage.limits)
        passages += (
            evolve(passage, index=index, condition=condition, limits=limits, hook=hook or None)
            for hook in [line.word("hook"), *filter(None, [line.word("second")])]
        )
    standing = tuple(each for each in found if words.forms[each.line.op].kind == STANDING)
    holds = next((line for line in whole.items if line.op == "holds"), None)
    return Ability(name, tuple(passages), standing, holds, whole)


def _sorted(
    words: Vocabulary, lines: Sequence[Phrase], condition: str, around: tuple[Phrase, ...]
) -> Iterator[Standing]:
    for line in lines:
        if line.op == "while":
            yield from _sorted(words, line.lines(), line.word("condition"), around)
        elif line.op in ("if", "for"):
            yield from _sorted(words, line.lines(), condition, (*around, line))
            if "otherwise" in line:
                unless = line.but(test=Phrase("not", test=line["test"]))
                yield from _sorted(words, line.lines("otherwise"), condition, (*around, unless))
        else:
            yield Standing(line, condition, around)


def _limit(key: str, line: Phrase) -> Limit:
    per = line.word("per") or "fight"
    return Limit(key, line["count"], per, "each" in line, "on_success" in line)


def _passage(words: Vocabulary, name: str, key: str, line: Phrase) -> Passage:
    head = [each for each in line.lines() if words.forms[each.op].kind == HEADER]
    effects = [each for each in line.lines() if each not in head]
    headers = {each.op: each for each in head}
    aimed = [is_aimed(words, effect) for effect in effects]
    return Passage(
        name=name,
        body=block(effects),
        side=line.word("side") or "self",
        within=line.word("within") or None,
        test=line.get("test"),
        label=line.word("label"),
        optional="optional" in headers or "confirm" in headers,
        costs=tuple(each for each in head if each.op == "pay"),
        limits=tuple(_limit(key, each) for each in head if each.op == "uses"),
        headers=headers,
        needs_targets=any(aimed) or "targets" in headers,
        only_targets=bool(aimed) and all(aimed) and not any(map(Phrase.lines, effects)),
        has_dice=has_dice(words, block(effects)),
    )


def is_aimed(words: Vocabulary, phrase: Phrase) -> bool:
    """Whether it speaks of the target that it is given."""
    form = words.forms.get(phrase.op)
    if phrase.op == "target" or (form and form.aims and "who" not in phrase):
        return True
    own = ("do", "where") if phrase.op in ("for", "for-each", "for-some", "group") else ()
    inside = (*phrase.items, *(part for slot, part in phrase.parts.items() if slot not in own))
    return any(is_aimed(words, part) for part in inside)


def has_dice(words: Vocabulary, phrase: Phrase) -> bool:
    return any(
        each.op == "dice" or (each.op in words.forms and words.forms[each.op].rolls)
        for each in phrase.walk()
    )

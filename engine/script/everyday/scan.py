"""A scan that passes over fillers, and takes synonyms and names without their quotes."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from engine.kernel import limits
from engine.kernel.dice import total_clause
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.script.everyday import words
from engine.script.everyday.forms import everyday_of, forms_of
from engine.script.everyday.words import Phrases
from engine.script.grammar import grammar_of
from engine.script.kinds import KINDS
from engine.script.scan import Form, Names, Scan, Wanted
from engine.script.tokens import Token

Found = Iterator[tuple[Any, int]]
#: The fields whose faces may be joined by `+`.
_SUMMED = ("roll", "damage")


class Sum(tuple[int, ...]):
    """Numbers joined by `+`, of which the last may be a modifier and no face."""


class TooManyWays(Exception):
    pass


@cache
def _kinds_of_name(game: Game) -> frozenset[str]:
    written = " ".join(text for each in grammar_of(game).patterns for text in each.cls.words)  # type: ignore[attr-defined]
    return frozenset(re.findall(r":([a-z-]+)>", written)) - set(KINDS) | {"condition", "combatant"}


class LooseScan(Scan):
    is_loose = True

    def __init__(self, tokens: list[Token], names: Names) -> None:
        super().__init__(tokens, names)
        game = names.game
        self._keys = tuple(token.key for token in tokens)
        self._keywords = [self._spans(at, words.keyword_phrases(game)) for at in range(self.end)]
        self._fillers = [self._spans(at, words.phrases(game, "fillers")) for at in range(self.end)]
        self._numbers = [self._spans(at, words.phrases(game, "numbers")) for at in range(self.end)]
        named = {kind: words.indexed(self._spelled(kind)) for kind in _kinds_of_name(game)}
        self._named = [{k: self._spans(at, named[k]) for k in named} for at in range(self.end)]
        self._starts: list[list[int]] = [[at] for at in range(self.end + 1)]
        for at in reversed(range(self.end)):
            ends = [at + 1] if words.is_stop(self._keys[at]) else self._filler(at, "anywhere")
            ends = [*ends, *filter(self._is_act, self._filler(at, "attempt"))]
            self._starts[at] = sorted({at, *(n for end in ends for n in self._starts[end])})
        #: Where a keyword has ended. Only there can a preposition lead to a value.
        self._after_keyword: set[int] = set()
        self._work = 0

    def _spans(self, at: int, phrases: Phrases) -> dict[str, list[int]]:
        """By what it stands for, the end of each phrase that starts here."""
        found: dict[str, list[int]] = {}
        for keys, meaning in phrases.get(self._keys[at], ()):
            if self._keys[at : at + len(keys)] == keys:
                found.setdefault(meaning, []).append(at + len(keys))
        return found

    def _spelled(self, kind: str) -> Iterator[tuple[str, str]]:
        game, state = self.names.game, self.names.state
        yield from self.names.pairs(kind)
        for how, owner, who in everyday_of(game).nicknames(state):
            name = self.names.lookup(kind, who)
            for template in words.table(game, "names")[how] if name else ():
                yield template.replace("{}", owner), name or ""

    def _filler(self, at: int, which: str) -> list[int]:
        return self._fillers[at].get(which, []) if at < self.end else []

    def _is_act(self, at: int) -> bool:
        acts = words.table(self.names.game, "attempts")["acts"]
        return any(a in self._keywords[n] for n in self._starts[at] if n < self.end for a in acts)

    def _beyond(self, at: int, which: str = "") -> list[int]:
        """Each place at which the next word that counts may be, perhaps after one of `which`."""
        self._work += 1
        if self._work > limits.LOOSE_WORK:
            raise TooManyWays
        if not which:
            return self._starts[at]
        more = (end for start in self._starts[at] for end in self._filler(start, which))
        return sorted({*self._starts[at], *(n for end in more for n in self._starts[end])})

    def declared(self) -> list[str]:
        kinds = sorted(_kinds_of_name(self.names.game))
        return [name for kind in kinds for name in self.names.spellings(kind)]

    def strange(self) -> list[int]:
        """The places of the words that mean nothing here."""
        known = {
            n
            for at in range(self.end)
            for kinds in (self._keywords, self._fillers, self._numbers)
            for spans in (kinds[at], *self._named[at].values())
            for ends in spans.values()
            for n in range(at, max(ends))
        }
        odd = (at for at, key in enumerate(self._keys) if re.match(r"[^\W\d]+(?!\d)", key))
        return [at for at in odd if at not in known]

    # What a pattern asks

    def past(self, at: int, keyword: str) -> Iterable[int]:
        starts = self._beyond(at)
        ends = [n for at in starts if at < self.end for n in self._keywords[at].get(keyword, ())]
        if not ends and self._reached(starts[-1]):
            self.keywords[keyword] = None
        self._after_keyword.update(ends)
        return ends

    def clause_starts(self, at: int) -> Iterable[int]:
        return {at, *(n for start in self._starts[at] for n in self._filler(start, "clause"))}

    def forms(self, pattern: Form) -> Iterable[Form]:
        return [form for form, _ in forms_of(self.names.game, pattern.cls)]

    def finished(self, at: int) -> bool:
        return super().finished(self._starts[at][-1])

    def values(self, slot: Wanted, at: int, values: dict[str, Any]) -> Iterable[tuple[Any, int]]:
        kind, game = slot.kind, self.names.game
        leads = "name" if kind in game.cast_kinds else "" if slot.names else "number"
        starts = self._beyond(at, leads if at in self._after_keyword else "")
        if kind == "new-name":
            starts = [n for n in starts if all(map(words.is_stop, self._keys[at:n]))]
        found = [e for n in starts if n < self.end for e in self._value(slot, n, values)]
        if not found and slot.value.label.template:
            self.want(starts[-1], kind, slot.value.label)
        return found

    # Values

    def _value(self, slot: Wanted, at: int, values: dict[str, Any]) -> Found:
        kind, token = slot.kind, self.tokens[at]
        if kind in ("faces", "amounts", "sum"):
            yield from self._faces(slot, at)
            spelled = self._spelled_number("int", at) if kind == "amounts" else ()
            yield from (((number,), end) for number, end in spelled)
        elif kind == "new-name" and not token.quoted:
            yield from self._new_name(at)
        elif (slot.names or kind == "condition") and not token.quoted:
            yield from self._name(kind, at)
        elif kind != "lines":
            yield from self._spelled_number(kind, at)
            with suppress(InputError):
                found = slot.value.read(self, at, values)
                # A quoted name takes its comma along, which is a filler here.
                yield from [(found[0], at + 1) if token.quoted else found] if found else ()

    def _spelled_number(self, kind: str, at: int) -> Found:
        """Only a count takes "a" for 1, since "rolls a 15" has one number."""
        for number, (end,) in self._numbers[at].items():
            if number.isdigit() and kind in ("int", "count", "half"):
                yield int(number) * (2 if kind == "half" else 1), end
            elif kind == "count":
                yield 1, end

    def _faces(self, slot: Wanted, at: int) -> Found:
        """Shortest first, since in "9 and 4, 7 damage" the 7 is no face."""
        if re.fullmatch(r"\d{1,7}(?:\+\d{1,7})+", self._keys[at], re.ASCII):
            field = slot.fields[0]
            # A sum that may be a total needs a line that can say so.
            if field == "amounts" or (
                field in _SUMMED and hasattr(self.trying, total_clause(field))
            ):
                yield Sum(map(int, self._keys[at].split("+"))), at + 1
            return
        faces: tuple[int, ...] = ()
        while slot.kind != "sum" and at < self.end:
            if not re.fullmatch(r"\d{1,7}(?:,\d{1,7})*", self._keys[at], re.ASCII):
                return
            faces += tuple(map(int, self._keys[at].split(",")))
            yield faces, at + 1
            at = self._starts[at + 1][-1]

    def _name(self, kind: str, at: int) -> Found:
        standard = self.names.spellings("standard-condition") if kind == "condition" else ()
        declared = {
            name: self._keywords[at][name] for name in standard if name in self._keywords[at]
        }
        declared |= self._named[at].get(kind, {})
        yield from ((name, end) for name, ends in declared.items() for end in ends)
        # What the fight has not declared, no other name and no keyword may be taken for.
        if kind not in self.names.game.cast_kinds and not any(self._named[at].values()):
            is_word = bool(self._keywords[at] or self._fillers[at] or self._numbers[at])
            for name, end in self._new_name(at) if self._keys[at][0].isalpha() else ():
                if not (is_word and end == at + 1) and not self._fillers[at]:
                    yield name, end

    def _new_name(self, at: int) -> Found:
        """One word, or several that start with capitals, as in "Lua de Papel" or "Bandit 2"."""
        first = self.tokens[at]
        if not words.is_stop(first.key) and len(first.text) <= limits.NAME_CHARACTERS:
            yield first.text, at + 1
        name = first.text
        for n in range(at + 1, self.end) if first.text[0].isupper() else ():
            token, before = self.tokens[n], self.tokens[n - 1]
            is_joined = before.column + len(before.text) == token.column
            name += token.text if is_joined else f" {token.text}"
            if token.quoted or len(name) > limits.NAME_CHARACTERS:
                return
            if token.text[0].isupper() or token.key.isdigit():
                yield name, n + 1
            elif not (self._filler(n, "within-name") or token.key == "'s"):
                return

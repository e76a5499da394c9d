"""One of Foundry's structured actions -> an ability's `action`, where its text bears it out.

An action holds what a button rolls, and not when or whether. So any doubt leaves it manual.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.adding import likeness
from engine.games.daggerheart.importers.features.feature_text import (
    COUNT,
    Written,
    count,
    manual,
    plain,
)
from engine.games.daggerheart.importers.foundry import items, texts
from engine.games.daggerheart.importers.foundry.changes import effect_name
from engine.importers import scalars
from engine.importers.record import Record
from engine.kernel.errors import InputError

_TRACKS = {"hitPoints": "hp", "stress": "stress", "armor": "armor", "hope": "hope"}
_CONDITIONS = ("vulnerable", "restrained", "hidden")
_ENDS = {"temporary": " temporary", "shortRest": " until rest", "longRest": " until long-rest"}
#: A text with one of these makes the action's numbers depend on something.
_DEPENDS = re.compile(
    r"\b(?:if|when|whenever|while|after|before|unless|instead|each|every|equal|number|additional"
    r"|extra|bonus|choose|either|otherwise|next|tokens?|countdown|critical|summon\w*|double|place"
    r"|any|also|then|can|may|rest(?! ?,)|se|quando|enquanto|cada|igual|vez|adicional|escolh\w+)\b"
)
#: And with one of these, there is more to it than an action can hold.
_MORE = re.compile(
    r"\b(?:push|pull|knock|mov|teleport|spotlight|until|can't|cannot|becom|temporar|fl[yi])\w*"
)
#: A later sentence with one of these changes what the earlier ones do.
_REVISES = re.compile(
    r"\b(?:instead|half|only|double|bonus|extra|who succeed|on a success|critical|per|more damage"
    r"|can't (?:be )?use\w*|vez|metade|apenas)\b"
)
_ADDS = "what its text adds to its action"
_MOST_SENTENCES, _MOST_NAMED = 12, 20
_RANGE = re.compile(r"\b(?:melee|(?:very )?(?:close|far))\b")
#: Where someone ends up is not the action's range.
_ENDS_UP = re.compile(rf"\b(?:back to|into) {_RANGE.pattern} range")
#: The table names who is in these.
_AREA = re.compile(r"\ball (?:targets|creatures) (?:in front of|(?:with)?in th(?:e|is|at) area)\b")
_UP_TO = re.compile(rf"\bup to ({COUNT}) (?:targets|adversaries|pcs|creatures) within\b")
_ALL = re.compile(
    r"\ball (?:targets|adversaries|pcs|enemies) within [a-z ]+? range(?! of (?!IT|you))"
)
_SEVERAL = re.compile(
    r"\b(?:all|targets|creatures|allies|adversaries|pcs|group|up to|todos|alvos)\b"
)
_OTHERS = re.compile(r"\b(?:target|creature|ally|adversary|pc|alvo|aliado|criatura)\b")


class Played(NamedTuple):
    lines: list[str]
    left: list[str]


class _UnsureError(Exception):
    pass


def _sure(test: object) -> None:
    if not test:
        raise _UnsureError


def played(action: Record, item: Record, feature: Written, owner: str) -> Played | None:
    """`owner` is an adversary's name, or empty for a PC. Later sentences may be left over."""
    sentences = re.split(r"(?<=\.) ", " ".join(re.sub("</?p>", " ", feature.text).split()))
    for n in range(min(len(sentences), _MOST_SENTENCES), 0, -1):
        rest = plain(" ".join(sentences[n:]), owner)
        if _REVISES.search(rest):
            return None
        opening = evolve(feature, text=" ".join(sentences[:n]))
        try:
            lines, left = _Action(action, item, opening, owner).played()
        except (_UnsureError, InputError):
            continue
        return Played(lines, [*left, *[_ADDS] * bool(rest)])
    return None


class _Action:
    def __init__(self, action: Record, item: Record, feature: Written, owner: str) -> None:
        self.action, self.item, self.feature, self.owner = action, item, feature, owner
        self.text = plain(feature.text, owner)
        self.left: list[str] = []
        self.heals = action.raw("type") == "healing"
        self.rolls = action.raw("roll.type")
        self.save = action.get("save.trait", stat_fields.trait, None)

    def played(self) -> Played:
        action = self.action
        _sure(action.raw("type") in ("attack", "damage", "healing", "effect"))
        _sure("reaction" not in (action.raw("actionType"), self.feature.kind))
        _sure(not (action.raw("triggers") or _DEPENDS.search(self.text)))
        _sure(self.feature.kind != "passive" or not self.owner)
        _sure(not (self.rolls and self.save))
        targets, reach = self._targets()
        damage, others = self._outcomes()
        _sure(damage or others)
        if targets is None:
            _sure(not (self.rolls or self.save or damage))
            body = [f"self {line}" for line in others]
        elif self.rolls:
            body = [self._attack(reach, damage), *_under("on-hit", others)]
            body = [targets, *body] if targets != "targets 1" else body
        else:
            effects = [*([f"deal {damage}"] if damage else []), *others]
            within = f" within {reach}" if reach else ""
            body = [targets + within, *(self._save(damage, effects) if self.save else effects)]
        lines = ["action:", *(f"  {line}" for line in (*self._price(), *body))]
        self._compare(lines)
        return Played(lines, self.left)

    def _price(self) -> Iterator[str]:
        pays = ("stress", "fear") if self.owner else ("hope", "stress")
        for cost in self.action.each("cost").values():
            _sure(not (cost.raw("scalable") or cost.raw("consumeOnSuccess")))
            _sure(cost.raw("key") in (*pays, "quantity"))
        _sure(not self.action.raw("uses.consumeOnSuccess"))
        _sure(items.uses(self.action) or self.action.raw("uses.max") in (None, 0, "0"))
        own = tuple(each for each in items.cost(self.action) if each[0] in pays)
        line, doubts = manual(self.owner, Written("", "action", self.feature.text, cost=own), pays)
        _sure(not doubts)
        yield from (f"pay {n} {word}" for word in pays if (n := getattr(line, word)) > 0)
        if self.item.raw("type") == "consumable":
            yield "pay 1 tokens"
        if limit := items.uses(self.action) or line.uses:
            _sure(not line.uses or (line.uses.count, line.uses.per) == (limit.count, limit.per))
            yield f"uses {limit.count} per {limit.per}"

    def _targets(self) -> tuple[str | None, str | None]:
        """The `targets` line, or None for the user alone, and the range."""
        action, text = self.action, self.text
        side, most = action.raw("target.type"), action.get("target.amount", scalars.integer, 0)
        named = _OTHERS.search(text) or _SEVERAL.search(text)
        if side == "self" or action.raw("range") == "self" or (self.heals and text and not named):
            _sure(not named and side != "friendly")
            return None, None
        ranges = {found.replace(" ", "-") for found in _RANGE.findall(_ENDS_UP.sub("", text))}
        ranges |= {action.get("range", stat_fields.reach, "")} - {""}
        _sure(len(ranges) == 1 or not (ranges or self.rolls))
        reach = next(iter(ranges), None)
        if _ALL.search(text):
            _sure(not (most or self.heals or side == "friendly" or _OTHERS.search(text)))
            return "targets foes", reach
        if (limit := _UP_TO.search(text)) or _AREA.search(text):
            n = count(limit[1]) if limit else _MOST_NAMED
            _sure(reach and most in (0, n) and 0 < n <= _MOST_NAMED and not self.heals)
            return f"targets {n}", reach
        _sure(not (_SEVERAL.search(text) or action.raw("areas")))
        _sure(0 < most < 100 if not text else most <= 1 and _OTHERS.search(text))
        return f"targets {most or 1}", reach

    def _outcomes(self) -> tuple[str, list[str]]:
        """The damage, and the other effects on a target."""
        damage, others = "", []
        _sure(not self.action.raw("damage.includeBase"))
        for part in items.damage_parts(self.action, "damage"):
            _sure(not any(map(part.raw, ("resultBased", "includeBase", "groupAttack"))))
            _sure(not part.raw("fullRestore"))
            formula = items.formula(part, "value")
            _sure(formula.count is not None or not self.owner)
            # A count that the text leaves to Proficiency has to be the action's too.
            _sure(not self.text or (formula.count is None) == ("proficiency" in self.text))
            amount, track = texts.dice(formula), _TRACKS.get(str(part.raw("applyTo")))
            _sure(track)
            if self.heals:
                others.append(f"{'gain' if track == 'hope' else 'clear'} {amount} {track}")
            elif track != "hp":
                _sure(
                    not self.text
                    or re.search(r"\b(?:must|they|to|or|and) (?:mark|lose)", self.text)
                )
                others.append(f"{'lose' if track == 'hope' else 'mark'} {amount} {track}")
            else:
                types = part.need("type", scalars.texts)
                _sure(len(types) == 1 and not damage)
                direct = bool(part.raw("direct") or self.action.raw("damage.direct"))
                _sure(not self.text or direct == bool(re.search(r"\bdire[ct]+o?\b", self.text)))
                damage = f"{amount} {stat_fields.damage_type(types[0])}{' direct' * direct}"
        return damage, [*others, *self._conditions()]

    def _conditions(self) -> Iterator[str]:
        known = {str(each.raw("_id")): each for each in self.item.each("effects").values()}
        for link in self.action.each("effects").values():
            effect = known.get(str(link.raw("_id")))
            if effect is None or link.raw("onSave"):
                raise _UnsureError
            statuses = effect.get("statuses", scalars.texts, [])
            end = _ENDS.get(str(effect.raw("system.duration.type")))
            changed = effect.raw(effect.first("system.changes", "changes"))
            ends_apart = re.search(r"\buntil\b", self.text)
            if changed or ends_apart or not (end and statuses and set(statuses) <= {*_CONDITIONS}):
                self.left.append(f"its effect {effect_name(effect)}")
            else:
                yield from (f"condition {status}{end}" for status in statuses)

    def _attack(self, reach: str | None, damage: str) -> str:
        action = self.action
        _sure(not (self.heals or action.raw("roll.difficulty") or action.raw("roll.bonus")))
        if self.owner:
            _sure(self.rolls == "attack" and "standard attack" not in self.text)
            trait = ""
        elif self.rolls == "spellcast":
            trait = " with spellcast"
        else:
            _sure(self.rolls in ("attack", "trait") and not action.raw("roll.useDefault"))
            trait = f" with {action.need('roll.trait', stat_fields.trait)}"
        edge = action.raw("roll.advState")
        edge = f" {edge}" if edge in ("advantage", "disadvantage") else ""
        _sure(("advantage" in self.text) <= bool(edge) and "half" not in self.text)
        return f"attack{trait} within {reach}{f' for {damage}' * bool(damage)}{edge}"

    def _save(self, damage: str, effects: list[str]) -> list[str]:
        against = self.action.get("save.difficulty", scalars.integer, 0)
        kept = self.action.raw("save.damageMod") or "none"
        _sure(0 <= against < 100 and (against or self.owner) and kept in ("none", "half"))
        halved = kept == "half" and bool(damage)
        _sure(not self.text or halved == bool(re.search(r"\b(?:half|metade)\b", self.text)))
        # Those who succeed may suffer something else, which an action cannot hold.
        _sure(halved or not re.search(r"who succeed|on a success", self.text))
        _sure(not halved or len(effects) == 1 or not self.text)
        head = f"react with {self.save}{f' against {against}' * bool(against)}"
        if not halved:
            return _under(head, _under("on-failure", effects))
        amount, _, kind = damage.partition(" ")
        failed = _under("on-failure", [f"deal blow {kind}", *effects[1:]])
        passed = _under("on-success", [f"deal half of blow {kind}"])
        return [f"let blow be {amount}", *_under(head, [*failed, *passed])]

    def _compare(self, lines: list[str]) -> None:
        """The text has to have the numbers and terms of the lines. What else it has is left."""
        if not self.text:
            return
        said = " ".join(line for line in lines if not line.endswith("pay 1 tokens"))
        said = said.replace(f"targets {_MOST_NAMED}", "targets")
        said = re.sub(r"\b(physical|magic)\b", r"\1 damage", said.replace("react ", "reaction "))
        ours, theirs = likeness.print_of(said), likeness.print_of(self.feature.text)
        _sure(set(ours.numbers) == set(theirs.numbers))
        # A print leaves out the number 1, so a cost or a mark of 1 is checked by its resource.
        _sure(all(self.text.count(w) >= said.count(w) for w in ("stress", "hope", "fear")))
        _sure(set(ours.terms) - {"attack", "rest", "melee", "close", "far"} <= set(theirs.terms))
        _sure(bool(self.rolls) or not {"attack", "spellcast"} & set(theirs.terms))
        _sure(bool(self.save) or "reaction" not in theirs.terms)
        more = set(theirs.terms) - {*ours.terms, "proficiency", "difficulty"}
        # A resource that the lines have as a cost may be in the text a second time.
        twice = any(self.text.count(w) > said.count(w) for w in ("stress", "hope", "fear"))
        moves = _MORE.search(
            self.text.replace("temporarily", "") if "condition" in said else self.text
        )
        if not self.left and (more or twice or moves):
            self.left.append(_ADDS)


def _under(head: str, lines: list[str]) -> list[str]:
    return [f"{head}:", *(f"  {line}" for line in lines)] if lines else []

"""A row of a party sheet -> a PC with weapons and Experiences."""

import re
from collections.abc import Iterator
from typing import Any

from engine.catalogue import means
from engine.commands.daggerheart.sheets import (
    RANGES,
    TRAITS,
    AddExperience,
    AddPC,
    AddWeapon,
    Thresholds,
)
from engine.games.daggerheart.rules.hope import most_hope
from engine.importers.party_sheet.cells import Cell, Cells, agreed, disagrees
from engine.importers.party_sheet.characters import Party
from engine.kernel.messages import msg
from engine.kernel.records import Command
from engine.script import numbers

_WEAPON_FIELDS = ("weapon", "trait", "range", "damage", "damage type", "weapon bonus")
_TYPES = {"physical": "phy", "magic": "magical"}
_DAMAGE = re.compile(r"(\d* ?d\d+(?: ?[+-] ?\d+)?)(?: ?\(?([^\d()]+)\)?)?")
_EXPERIENCE = re.compile(r"([^\n]+?)[ :]*\(?([+−–-] ?\d+|(?<=[ (])\d+)\)?(?:\s*(?:[,;/|\n]\s*|$))")


def commands(name: str, cells: Cells) -> Iterator[Command]:
    fields: dict[str, Any] = cells.wholes("proficiency", "scars", *TRAITS)
    level, evasion = cells.need("level").whole(), cells.need("evasion").whole()
    armor = "armor score" if cells.has_column("armor score") else "armor"
    for word, columns in (("hp", ["hp"]), ("stress", ["stress"]), ("armor", ["armor", armor])):
        if word != "armor" or cells.every(*columns):
            fields[word], fields[f"{word}_marked"] = _track(cells, *columns)
    fields["hope"] = _hope(cells, fields.get("scars", 0))
    if cell := cells.get("spellcast"):
        fields["spellcast"] = None if means(cell.key, "none") else cell.choice(TRAITS)
    for guard in ("resist", "immune"):
        if (cell := cells.get(guard)) and not means(cell.key, "none"):
            fields[guard] = _types(cell, cell.key)
    for die in ("hope-die", "fear-die"):
        if cell := cells.get(die):
            fields[die.replace("-", "_")] = cell.parsed(numbers.die, cell.key) or cell.whole()
    fields.update(_thresholds(cells))
    pc = AddPC(name, level, evasion, **fields)
    if not (pc.thresholds or pc.base_thresholds):
        cells.remarks.append(msg("No thresholds are given, so those of no armor are used."))
    if "proficiency" not in fields and level > 1:
        cells.remarks.append(msg("No Proficiency is given, so it is 1."))
    yield pc
    for number in sorted({heading.number for heading, _ in cells.every(*_WEAPON_FIELDS)}):
        yield _weapon(pc, cells, number)
    for _, cell in cells.every("experience"):
        yield from _experiences(name, cell)


def _track(cells: Cells, *fields: str) -> tuple[int, int]:
    """The slots, and how many are marked."""
    found = [(heading.part, cell, *cell.gauge()) for heading, cell in cells.every(*fields)]
    most = agreed(
        [(cell, second) for _, cell, _, second in found if second is not None]
        + [(cell, n) for part, cell, n, second in found if part == "max" and second is None]
    )
    if most is None:
        most = agreed([(cell, n) for part, cell, n, _ in found if not part])
        found = [each for each in found if each[0]]
    if most is None:
        raise cells.missing(fields[-1])
    marked = []
    told = any(part in ("marked", "left") for part, *_ in found)
    for part, cell, first, second in found:
        if part in ("marked", "left"):
            marked.append((cell, first if part == "marked" else most - first))
        elif second is None and (part == "max" or (told and not part and first == most)):
            continue
        elif first * 2 == most or not most:
            marked.append((cell, first))
        else:
            raise cell.wrong(
                msg(
                    "That could be {n} marked or {n} left."
                    ' Put "marked" or "left" in the heading, in place of any "current".',
                    n=first,
                )
            )
    return most, agreed(marked) or 0


def _hope(cells: Cells, scars: int) -> int | None:
    held = []
    for heading, cell in cells.every("hope"):
        first, most = cell.gauge()
        if heading.part == "max" and most is None:
            most = first
        else:
            held.append((cell, first))
        if most not in (None, most_hope(scars)):
            raise cell.wrong(
                msg(
                    "With {scars} {scars:scar|scars} the most Hope is {most}.",
                    scars=scars,
                    most=most_hope(scars),
                )
            )
    return agreed(held)


def _thresholds(cells: Cells) -> dict[str, Thresholds]:
    final, base = cells.get("thresholds"), cells.get("base-thresholds")
    given = [(final, _pair(final))] if final else []
    if cells.every("major", "severe"):
        major = cells.need("major")
        given.append((major, (major.whole(), cells.need("severe").whole())))
    if base and not given:
        return {"base_thresholds": Thresholds(*_pair(base))}
    if base:
        level, (low, high) = cells.need("level").whole(), _pair(base)
        given.append((base, (low + level, high + level)))
    for cell, pair in given[1:]:
        if pair != given[0][1]:
            raise given[0][0].wrong(disagrees(cell))
    return {"thresholds": Thresholds(*given[0][1])} if given else {}


def _pair(cell: Cell) -> tuple[int, int]:
    cell.check_not_date()
    found = re.fullmatch(r"(\d+)(?: ?[/|;-] ?|,? )(\d+)", cell.key)
    if not found:
        wanted = msg("two thresholds such as 7/14")
        raise cell.wrong(msg("Here goes {wanted}.", wanted=wanted))
    return cell.number(found[1]), cell.number(found[2])


def _types(cell: Cell, text: str) -> tuple[str, ...]:
    words = [word for word in re.split(r"[ /,;+&.]+", text) if word not in ("", "and", "e")]
    kinds = [k for word in words for k in _TYPES if means(word, k) or word == _TYPES[k]]
    if len(kinds) < len(words):
        raise cell.wrong(msg("A type of damage is physical, magic or both."))
    return tuple(kind for kind in _TYPES if kind in kinds)


def _weapon(pc: AddPC, cells: Cells, number: int) -> AddWeapon:
    name, damage = cells.need("weapon", number).name(), cells.need("damage", number)
    found = _DAMAGE.fullmatch(damage.key)
    formula = found and damage.parsed(numbers.formula, found[1].replace(" ", ""))
    if not found or not formula:
        raise damage.wrong(msg("Here goes {wanted}.", wanted=msg("dice such as 2d6+1")))
    if formula.count not in (None, pc.proficiency):
        raise damage.wrong(
            msg(
                "Proficiency {n} rolls {n} {n:die|dice}. Write that many, or no count, as in d8+1.",
                n=pc.proficiency,
            )
        )
    types = _types(damage, found[2] or "")
    if apart := cells.get("damage type", "", number):
        if types not in ((), _types(apart, apart.key)):
            raise damage.wrong(disagrees(apart))
        types = _types(apart, apart.key)
    bonus = cells.get("weapon bonus", "", number)
    return AddWeapon(
        pc.name,
        name,
        cells.need("trait", number).choice([*TRAITS, "spellcast"]),
        cells.need("range", number).choice(RANGES),
        formula,
        types,
        bonus=bonus.whole() if bonus else 0,
    )


def _experiences(owner: str, cell: Cell) -> Iterator[AddExperience]:
    at = 0
    while at < len(cell.text):
        found = _EXPERIENCE.match(cell.text, at, at + 1000)
        # "Scout, Sailor +2" may be one Experience or two.
        if not found or re.search("[,;|]", found[1]):
            raise cell.wrong(msg("Give each Experience its modifier, as in: Sailor +2, Scout +3."))
        value = cell.number(re.sub("[−–]", "-", found[2]))
        yield AddExperience(owner, cell._replace(text=found[1]).name(), value)
        at = found.end()


PARTY = Party(
    fields={
        "level": "lvl|lv|nv|niv",
        "evasion": "eva",
        "stress": "pontos fadiga|fadiga|pf",
        "hope": "",
        "armor": "armour",
        "armor score": "armour score|armor slots|armour slots|valor armadura|pontos armadura"
        "|espacos armadura",
        "thresholds": "damage thresholds|limiares dano",
        "base-thresholds": "",
        "major": "major threshold|limiar maior|dano maior",
        "severe": "severe threshold|limiar severo|dano severo|grave|limiar grave",
        "proficiency": "prof",
        **dict.fromkeys(TRAITS, ""),
        "agility": "agi",
        "strength": "str|for",
        "finesse": "fin|acu",
        "instinct": "ins",
        "presence": "pre",
        "knowledge": "kno|con",
        "spellcast": "spellcast trait|spellcasting|atributo conjuracao",
        "scars": "",
        "resist": "resistance|resistances|resistencias",
        "immune": "immunity|immunities|imunidades",
        "hope-die": "",
        "fear-die": "",
        "experience": "experiences|experiencias",
        "weapon": "weapon name|nome arma",
        "trait": "weapon trait|atributo arma",
        "range": "weapon range|alcance arma",
        "damage": "weapon damage|dano arma|damage dice|dados dano|dice|dados",
        "damage type": "tipo dano|weapon damage type",
        "weapon bonus": "bonus arma",
    },
    # A table of adversaries has Stress, and one of classes Evasion. Neither has two of these.
    telling=("evasion", "level", "stress", "hope"),
    # Its abbreviations, such as AGI, are another game's fields.
    precedence=1,
    tracks=("stress", "hope", "armor", "armor score"),
    numbered=("experience", *_WEAPON_FIELDS),
    yields={"armor": "armor score"},
    commands=commands,
)

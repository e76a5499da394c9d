"""An `add` line -> the lines that it stands for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice

from attrs import evolve

from engine.catalogue import means
from engine.commands.daggerheart import AddAdversary, AddPC, DeclareRole
from engine.commands.daggerheart.sheets import ROLES
from engine.games.daggerheart.importers.adding import characters, forms, reading
from engine.games.daggerheart.importers.adding.giving import Giving, Lines
from engine.games.daggerheart.importers.characters.classes import CharacterClass
from engine.games.daggerheart.importers.characters.gear import Gear
from engine.games.daggerheart.importers.features.adversaries import with_features
from engine.games.daggerheart.importers.import_line import SheetAdd
from engine.games.daggerheart.importers.things import Character, StatBlock, Thing
from engine.games.daggerheart.mechanics import AUTOMATIC, MANUAL
from engine.importers.adding import Listed, Shelves
from engine.importers.import_line import Sheets, changed, unfit
from engine.importers.library import Library
from engine.importers.result import Entry
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.kernel.names import find
from engine.kernel.records import Command
from engine.script.directives import Brought, Import
from engine.script.tokens import quote
from engine.state.daggerheart import Combat


def _is_creature(entry: Entry) -> bool:
    first = entry.lines[0] if entry.lines else None
    return (
        bool(entry.block)
        or isinstance(entry.part, CharacterClass)
        or isinstance(first, AddPC | AddAdversary)
    )


class DaggerheartAdder:
    def add(self, line: Import, shelves: Shelves, now: Callable[[], Combat]) -> Brought:
        assert isinstance(line, SheetAdd)
        giving, name = Giving(shelves, now), line.name or ""
        gifts = [characters.find_gift(shelves, each) for each in line.gear]
        if line.owner:
            _check_only(line, "to", "with")
            gifts = [characters.find_gift(shelves, name), *gifts]
            lines: Lines = (
                each for gift in gifts for each in characters.give(giving, line.owner, gift)
            )
        elif shelves.named(name, characters.is_gift) and not shelves.named(name, _is_creature):
            message = msg("{name} needs someone to have it.", name=name)
            raise InputError(
                message, msg("Write `to NAME`, or name it after `with` on a class's line.")
            )
        else:
            entry = shelves.find(name, _is_creature).entry
            names = _names(line, entry, list(now().sheets))
            lines = (each for who in names for each in _creature(giving, line, entry, who, gifts))
        return Brought(((name, each) for each in lines), giving.said)

    def would_do_more(self, library: Library, imported: Sequence[Entry]) -> bool:
        return any(
            entry.block and entry.not_understood and self._plays(entry) for entry in imported
        )

    def _plays(self, entry: Entry) -> bool:
        block = entry.block
        if not isinstance(block, StatBlock):
            return True
        playing = [each for each in reading.read_block(block).listed if each.status != MANUAL]
        return len(playing) > len(with_features(block.sheet, block.features).automatic)

    def listed(self, entry: Entry) -> tuple[str, Sequence[Listed]]:
        part, block = entry.part, entry.block
        if isinstance(block, StatBlock):
            kind = "adversary" if isinstance(block.sheet, AddAdversary) else "environment"
            return kind, reading.read_block(block).listed
        if isinstance(block, Character):
            return "pc", [each for gift in block.gifts for each in _abilities(gift)]
        if isinstance(part, Gear):
            return "weapon" if part.weapons else "armor", _abilities(part)
        if isinstance(part, Thing | CharacterClass):
            return getattr(part, "kind", "class"), _abilities(part)
        return "pc" if _is_creature(entry) else "", ()


def _abilities(gift: Thing | Gear | CharacterClass) -> list[Listed]:
    if isinstance(gift, Thing):
        gift = evolve(gift, features=(*gift.features, *(f for _, own in gift.later for f in own)))
    if isinstance(gift, Gear) and gift.feature and not gift.rest:
        return [Listed(gift.feature.name, AUTOMATIC)]
    return [each.listed for each in characters.read_gift(gift)]


def _check_only(line: SheetAdd, *fitting: str) -> None:
    given = [*line.changes(), *["as"] * bool(line.new_name), *["times"] * (line.times is not None)]
    if word := next((word for word in given if word not in fitting), None):
        raise unfit(word)


def _names(line: SheetAdd, entry: Entry, taken: Sequence[str]) -> Iterator[str]:
    """Copies take the first free numbers, so that reinforcements follow those who came before."""
    name = line.new_name or entry.name
    if line.times is None:
        return iter([name])
    if not 1 <= line.times <= limits.COMBATANTS:
        raise InputError(msg("`times` goes from 1 to {most}.", most=limits.COMBATANTS))
    return islice((f"{name} {n}" for n in count(1) if not find(f"{name} {n}", taken)), line.times)


def _role(block: StatBlock, who: str) -> Lines:
    role = next((role for role in ROLES if means(block.role, role)), None)
    if role and isinstance(block.sheet, AddAdversary):
        yield DeclareRole(who, role, block.tier if block.tier in (1, 2, 3, 4) else None)


def _creature(
    giving: Giving, line: SheetAdd, entry: Entry, who: str, gifts: Sequence[characters.Gift]
) -> Lines:
    numbers, block = line.sheet_fields(), entry.block
    if isinstance(entry.part, CharacterClass):
        _check_only(line, "as", "times", "level", "with", *numbers)
        giving.say(entry.name, *entry.not_understood)
        level = 1 if line.level is None else line.level
        yield from characters.build(giving, entry.part, who, level, gifts, numbers)
        return
    if isinstance(block, StatBlock):
        _check_only(
            line, "as", "times", "with", *["reserve"] * isinstance(block.sheet, AddAdversary)
        )
        yield from giving.creature(entry, who, line.reserve)
        yield from _role(block, who)
    else:
        # A sheet that a player has filled in has its final numbers, as the line's own are.
        is_pc = isinstance(entry.lines[0], AddPC)
        _check_only(line, "as", "times", "with", *numbers if is_pc else ["reserve"])
        own = (
            block
            if isinstance(block, Character)
            else Character(entry.lines, (), entry.not_understood)
        )
        giving.say(entry.name, *own.remarks)
        sheet, *rest = Sheets().renamed(evolve(entry, lines=own.lines), who).lines
        sheet = changed(sheet, **numbers, **({"in_reserve": True} if line.reserve else {}))
        yield from (each for each in (sheet, *rest) if isinstance(each, Command))
        for gift in own.gifts:
            yield from characters.features(giving, who, gift)
        yield from forms.abilities(giving, who, own.gifts)
        yield from characters.as_given(giving, who, numbers)
        for field, marked in own.marks:
            yield f"gm set {quote(who)} {field.replace('_', '-')} {marked}"
    for gift in gifts:
        yield from characters.give(giving, who, gift)

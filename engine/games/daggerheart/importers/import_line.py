"""The clauses of `import` that make a PC of a class, hand over gear or change a sheet."""

from collections.abc import Mapping

from attrs import asdict, evolve

from engine.commands.daggerheart import AddAdversary, AddFeature, AddPC, AddWeapon
from engine.commands.daggerheart.sheets import TRAIT, TRAITS
from engine.games.daggerheart.importers.characters import classes
from engine.games.daggerheart.importers.characters.classes import PC_PAYS, CharacterClass
from engine.games.daggerheart.importers.characters.gear import Gear
from engine.games.daggerheart.importers.features.feature_text import manual
from engine.games.daggerheart.importers.things import Thing
from engine.importers.import_line import Sheets, changed, unfit
from engine.importers.library import Found, Library
from engine.importers.result import Entry
from engine.kernel.errors import InputError
from engine.kernel.freezing import frozen
from engine.kernel.messages import Message, all_of, msg
from engine.script.directives import Import

_NUMBERS = ("evasion", "hp", "stress", "hope", "proficiency")
#: The fields of a `pc` line that an import may give.
SHEET_FIELDS = (*_NUMBERS, *TRAITS, "spellcast")


@frozen
class SheetImport(Import):
    words = (
        "import <file:file> [<name:new-name>]",
        "[as <new_name:new-name>]",
        "[times <times:int>]",
        "[<reserve:!reserve>]",
        "[to <owner:creature>]",
        "[level <level:int>]",
        "[with <gear:new-name>]...",
        *(f"[{number} <{number}:int>]" for number in _NUMBERS),
        *(f"[{trait} <{trait}:signed>]" for trait in TRAITS),
        f"[spellcast <spellcast:{TRAIT}>]",
    )
    reserve: bool = False
    owner: str | None = None
    evasion: int | None = None
    hp: int | None = None
    stress: int | None = None
    hope: int | None = None
    proficiency: int | None = None
    agility: int | None = None
    strength: int | None = None
    finesse: int | None = None
    instinct: int | None = None
    presence: int | None = None
    knowledge: int | None = None
    spellcast: str | None = None

    def sheet_fields(self) -> dict[str, int | str]:
        return {key: value for key in SHEET_FIELDS if (value := getattr(self, key)) is not None}

    def changes(self) -> list[str]:
        given = {"to": self.owner is not None, "reserve": self.reserve}
        return [*self.sheet_fields(), *Import.changes(self), *filter(given.get, given)]


@frozen
class SheetAdd(SheetImport):
    words = ("add <name:new-name>", *SheetImport.words[1:])
    file: str = ""


class DaggerheartSheets(Sheets):
    def importable(self, library: Library, name: str | None) -> Library:
        others = library.only(lambda entry: not isinstance(entry.part, Thing))
        if (library.has(name) and not others.has(name)) if name else not others.everything():
            raise InputError(
                msg("Cards, subclasses, heritages and items are given to a PC."),
                msg("Open their file with `library`, and write `add NAME to PC`."),
            )
        return _without_pages(others, name)

    def is_template(self, entry: Entry) -> bool:
        return isinstance(entry.part, CharacterClass)

    def shaped(self, line: Import, library: Library, found: Found) -> Entry:
        if type(line) is Import:
            line = SheetImport(**asdict(line, recurse=False))
        if not isinstance(line, SheetImport):
            return super().shaped(line, library, found)
        return _shaped(self, line, library, found)


def _without_pages(library: Library, name: str | None) -> Library:
    """A page of prose gives way to a file of data, so one in a vault changes no `import` line."""
    data = evolve(library, sources=tuple(s for s in library.sources if not s.is_prose))
    if name is None and data.everything():
        return data
    pages = {id(entry) for s in library.sources if s.is_prose for entry in s.entries}
    return library.only(lambda entry: id(entry) not in pages or not data.has(entry.name))


def _shaped(sheets: Sheets, line: SheetImport, library: Library, found: Found) -> Entry:
    entry, part = found.entry, found.entry.part
    given = line.sheet_fields()
    first = entry.lines[0] if entry.lines else None
    fits = {
        **dict.fromkeys(given, isinstance(part, CharacterClass) or isinstance(first, AddPC)),
        "level": line.level is None or isinstance(part, CharacterClass),
        "with": not line.gear or isinstance(part, CharacterClass),
        "to": line.owner is None or isinstance(part, Gear),
        "times": line.times is None or not isinstance(part, Gear),
        "reserve": not line.reserve or isinstance(first, AddAdversary),
    }
    if word := next((word for word, fit in fits.items() if not fit), None):
        raise unfit(word)
    if isinstance(part, Gear):
        return _handed(entry, part, line)
    if isinstance(part, CharacterClass):
        made = _from_class(part, library, line, given)
        said = (*made.not_understood, *entry.not_understood)
        entry = evolve(made, line=entry.line, not_understood=said)
    elif given or line.reserve:
        changes = {"in_reserve": True} if line.reserve else given
        entry = evolve(entry, lines=(changed(entry.lines[0], **changes), *entry.lines[1:]))
    return sheets.renamed(entry, line.new_name) if line.new_name else entry


def _from_class(
    made: CharacterClass, library: Library, line: Import, given: Mapping[str, int | str]
) -> Entry:
    remarks: list[Message] = []
    names = line.gear
    if not names:
        names = tuple(filter(library.has, made.gear))
        if names:
            remarks.append(msg("Its gear is the class's suggestion: {names}.", names=all_of(names)))
        if lacking := [name for name in made.gear if name not in names]:
            message = msg(
                "It goes without {names}: import a folder that holds weapons and armor too.",
                names=all_of(lacking),
            )
            remarks.append(message)
    gear = []
    for name in names:
        item = library.one(name).entry.part
        if not isinstance(item, Gear):
            raise InputError(msg("{name} is neither a weapon nor an armor.", name=name))
        gear.append(item)
    if line.gear and not any(item.thresholds for item in gear):
        remarks.append(msg("It wears no armor, since `with` names none."))
    if line.gear and not any(item.weapons for item in gear):
        remarks.append(msg("It has no weapon, since `with` names none."))
    entry = classes.build(made, 1 if line.level is None else line.level, gear, given)
    return evolve(entry, not_understood=(*entry.not_understood, *remarks))


def _handed(entry: Entry, item: Gear, line: SheetImport) -> Entry:
    """A weapon for someone who is in the fight already, and whose sheet can no longer change."""
    if line.owner is None or not item.weapons:
        raise InputError(
            msg("Gear needs someone to carry it."),
            msg("Name it after `with` on a class's line, or hand a weapon over with `to NAME`."),
        )
    lines: list[AddWeapon | AddFeature] = [
        evolve(weapon, name=weapon.name.replace(item.name, line.new_name or item.name, 1))
        for weapon in item.weapons
    ]
    if item.rest and item.rest.name != item.name:
        lines.append(manual(line.owner, item.rest, PC_PAYS)[0])
    remarks = [
        msg(
            "Its changes to the sheet are not applied, so write them yourself. {comment}", comment=c
        )
        for c in entry.lines
        if isinstance(c, Message)
    ]
    owned = tuple(evolve(each, owner=line.owner) for each in lines)
    return evolve(entry, lines=owned, not_understood=(*entry.not_understood, *remarks))

"""Every read of a sheet's numbers, and the refusal of a line that needs an unknown one."""

from collections.abc import Iterator

from engine.abilities import standing
from engine.commands.daggerheart.sheets import TRAITS
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.machine import MACHINE
from engine.kernel import limits
from engine.kernel import unknowns as kernel
from engine.kernel.errors import Lacking
from engine.kernel.messages import Keyword, Message, msg
from engine.kernel.rolls import Formula, Term
from engine.kernel.unknowns import Stat
from engine.state.daggerheart import ENVIRONMENT, PC, Combat, Sheet

Numbers = dict[str, int | None]

LABELS = {
    "evasion": msg("Evasion"),
    "difficulty": msg("Difficulty"),
    "major": msg("Major threshold"),
    "severe": msg("Severe threshold"),
    "thresholds": msg("thresholds"),
    "hp": msg("HP slots"),
    "stress": msg("Stress slots"),
    "armor": msg("Armor Score"),
    "level": msg("level"),
    "proficiency": msg("Proficiency"),
    "attack": msg("attack bonus"),
    "spellcast": msg("Spellcast trait"),
    "agility": msg("Agility"),
    "strength": msg("Strength"),
    "finesse": msg("Finesse"),
    "instinct": msg("Instinct"),
    "presence": msg("Presence"),
    "knowledge": msg("Knowledge"),
}
_OF_A_PC = ("level", "evasion", "hp", "stress", "thresholds", "armor", "proficiency", *TRAITS)
_OF_AN_ADVERSARY = ("difficulty", "thresholds", "hp", "stress", "attack")
_PLACEHOLDERS = {
    "thresholds": "A/B",
    "spellcast": "...",
    "dice": "1d8+2",
    "trait": "...",
    "range": "...",
}
MOST_ARMOR = 12
#: Numbers that the rules give everyone, and that no sheet has.
_OF_THE_RULES = {"tag-teams": 1, "partner-discount": 0, "scar-roll": 0}
#: What a standing rule can change. Each number answers to these names, or else to its own.
BY_ABILITIES = (
    *("evasion", "difficulty", "major", "severe", "thresholds", "proficiency", "attack"),
    *("hp-slots", "stress-slots", "armor-slots", "hope-die", "fear-die", "traits", *TRAITS),
    *_OF_THE_RULES,
)
_TOPICS = {
    **{name: (name, "thresholds") for name in ("major", "severe")},
    **{name: (name, "traits") for name in TRAITS},
    **{name: (f"{name}-slots",) for name in ("hp", "stress", "armor")},
    "evasion": ("evasion", "difficulty"),
    "difficulty": ("difficulty", "evasion"),
}
_WITHIN = {
    **dict.fromkeys(("hp", "major", "severe"), (1, limits.NUMBER)),
    **dict.fromkeys(("hope-die", "fear-die"), (2, limits.SIDES)),
    "stress": (0, limits.NUMBER),
    "armor": (0, MOST_ARMOR),
    "proficiency": (1, limits.DICE),
}


def statistic(state: Combat, who: str, name: str) -> Stat:
    """A number of a sheet as it stands now, with its terms."""
    stat = state.sheets[who].numbers.get(name) or kernel.not_given(state.table, who, name)
    if name == "armor" and who in state.vitals and (rise := state.vitals[who].temp_armor):
        stat = stat.plus(Term("temp-armor", rise))
    return _modified(state, who, name, stat)


def _modified(state: Combat, who: str, name: str, stat: Stat) -> Stat:
    if not state.abilities.book.programs:
        return stat
    changed = standing.modified(MACHINE, state, who, stat, *_TOPICS.get(name, (name,)))
    if changed is stat or changed.value is None:
        return changed
    least, most = _WITHIN.get(name, (-limits.NUMBER, limits.NUMBER))
    over = max(least, min(most, changed.value)) - changed.value
    return changed.plus(Term("limit", over)) if over else changed


def by_the_rules(state: Combat, who: str, name: str) -> int:
    """It stays as the rules have it where the record lacks what an ability reads."""
    usual = _OF_THE_RULES[name]
    value = _modified(state, who, name, kernel.given(name, usual)).value
    return usual if value is None else value


def known(state: Combat, who: str, name: str, *outcomes: str) -> int:
    """The same, for a rule that cannot go on without it. `outcomes` would do in its place."""
    value = statistic(state, who, name).value
    if value is None:
        raise lacking(state, who, name, *outcomes)
    return value


def defence_of(sheet: Sheet) -> str:
    """The name of the number that a roll against it has to reach."""
    return "evasion" if sheet.kind == PC else "difficulty"


def defence(state: Combat, who: str) -> Stat:
    return statistic(state, who, defence_of(state.sheets[who]))


def duality_dice(state: Combat, who: str) -> tuple[int, int]:
    return known(state, who, "hope-die"), known(state, who, "fear-die")


def dice_count(state: Combat, who: str, formula: Formula) -> int:
    """Proficiency, where the formula does not say."""
    if formula.count is None:
        return known(state, who, "proficiency", "damage-total N")
    return formula.count


def hp_left(state: Combat, who: str) -> int | None:
    slots = statistic(state, who, "hp").value
    return None if slots is None else slots - state.vitals[who].hp_marked


def most_free(state: Combat, who: str, track: str) -> int | None:
    """The most slots that can be free: all of them, after healing of an unwritten amount."""
    slots = statistic(state, who, track).value
    if slots is None or (who, f"{track}-marked") in state.table.relieved:
        return slots
    marked: int = getattr(state.vitals[who], f"{track}_marked")
    return slots - marked


def subject(who: str, name: str) -> Message:
    return msg("{who}'s {number}", who=who, number=LABELS[name])


def _sheet_line(sheet: Sheet) -> list[object]:
    word = sheet.kind if sheet.kind in (PC, ENVIRONMENT) else "adversary"
    return [Keyword(word), f'"{sheet.name}"' if " " in sheet.name else sheet.name]


def lacking(state: Combat, who: str, name: str, *outcomes: str) -> Lacking:
    amend = [*_sheet_line(state.sheets[who]), Keyword(name), _PLACEHOLDERS.get(name, "N")]
    return kernel.lacking(subject(who, name), statistic(state, who, name).bounds, amend, outcomes)


def _part_of(who: str, weapon: ev.Weapon, part: str) -> Message:
    if weapon.name:
        return msg("the `{part}` of {who}'s {name}", part=Keyword(part), who=who, name=weapon.name)
    return msg("the `{part}` of {who}'s attack", part=Keyword(part), who=who)


def lacking_in(sheet: Sheet, weapon: ev.Weapon, part: str, *outcomes: str) -> Lacking:
    """The same for a weapon's `trait` or `dice`, which the line itself can give."""
    what, clause = _part_of(sheet.name, weapon, part), f"{part} {_PLACEHOLDERS[part]}"
    return kernel.lacking_on_the_line(what, clause, outcomes)


def unknowns(state: Combat) -> Iterator[tuple[str, object]]:
    """Each number that play might need, and that a sheet lacks."""
    for who, sheet in state.sheets.items():
        names = _OF_A_PC if sheet.kind == PC else _OF_AN_ADVERSARY
        for name in ("difficulty",) if sheet.kind == ENVIRONMENT else names:
            parts = ("major", "severe") if name == "thresholds" else (name,)
            if any(statistic(state, who, part).is_unknown for part in parts):
                yield who, LABELS[name]
        if sheet.partial and not sheet.weapons:
            yield who, Keyword("weapon")
        for weapon in sheet.weapons:
            trait = weapon.trait or weapon.kind != "weapon" or sheet.kind != PC
            parts_known = {"trait": trait, "range": weapon.reach, "dice": weapon.formula}
            yield from (
                (who, _part_of(who, weapon, p)) for p, has in parts_known.items() if not has
            )


def as_declared(sheet: Sheet) -> ev.PartialSheet:
    """A sheet's own numbers, with no modifier and no bound."""
    values = {name: stat.value for name, stat in sheet.numbers.items()}
    standard = next((weapon for weapon in sheet.weapons if weapon.kind == "standard"), None)
    return ev.PartialSheet(
        *stored(values),
        sheet.resist,
        sheet.immune,
        sheet.spellcast,
        standard,
        sheet.attack_dice,
        sheet.minion,
        sheet.horde,
        sheet.relentless,
        sheet.momentum,
        sheet.slow,
    )


def numbers_of(known: ev.PartialSheet) -> Numbers:
    return {term.kind: term.value for term in known.numbers} | dict.fromkeys(known.never)


def stored(numbers: Numbers) -> tuple[tuple[Term, ...], tuple[str, ...]]:
    terms = tuple(Term(name, value) for name, value in numbers.items() if value is not None)
    return terms, tuple(name for name, value in numbers.items() if value is None)

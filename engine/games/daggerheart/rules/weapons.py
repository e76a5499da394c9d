"""What an attack is made with, and what that adds to its roll and to its damage."""

from engine.abilities.scope import RANGED
from engine.catalogue import means
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import checks, outcomes, reach, statistics
from engine.games.daggerheart.rules.base import owned
from engine.games.daggerheart.rules.checks import FOR_A_ROLL, Modifier
from engine.games.daggerheart.rules.facts import WIELDING
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.sheets import PHYSICAL, damage_types
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import Keyword, msg, one_of
from engine.kernel.names import did_you_mean, find
from engine.kernel.rolls import Formula, Term
from engine.state.daggerheart import ENVIRONMENT, FEAR, HOPE, PC, Combat, Sheet

RULE = "dh.attack"
HARMLESS = Formula(0, 0)
_UNARMED = Formula(None, 4)


def _unknown(name: str | None, kind: str) -> ev.Weapon:
    return ev.Weapon(name, kind, None, None, None, ())


def unarmed(trait: str) -> ev.Weapon:
    return ev.Weapon(None, "unarmed", trait, "melee", _UNARMED, PHYSICAL)


def first_weapon(sheet: Sheet) -> ev.Weapon:
    if sheet.weapons:
        return sheet.weapons[0]
    if sheet.partial:
        return _unknown(None, "weapon")
    raise Refused(
        RULE,
        msg("{who} has no weapon or spell.", who=sheet.name),
        msg("Give one with a `weapon` line, or attack `with` a feature or `unarmed strength`."),
    )


def weapon_for(sheet: Sheet, c: cmd.Attack) -> tuple[ev.Weapon, ev.Feature | None]:
    """What the line says of its trait, dice and type comes before what is declared."""
    weapon, feature = _declared(sheet, c)
    return as_the_line_has_it(weapon, c, bool(feature)), feature


def as_the_line_has_it(weapon: ev.Weapon, c: cmd.Attack, feature: bool) -> ev.Weapon:
    if c.trait or c.formula or c.types or c.direct or weapon.formula is None:
        by_extra = HARMLESS if c.extra and feature else None
        weapon = evolve(
            weapon,
            trait=c.trait or weapon.trait,
            formula=c.formula or weapon.formula or by_extra,
            types=damage_types(c.types, weapon.types),
            direct=c.direct or weapon.direct,
        )
    return weapon


def _declared(sheet: Sheet, c: cmd.Attack) -> tuple[ev.Weapon, ev.Feature | None]:
    if c.unarmed and sheet.kind != ENVIRONMENT:
        return unarmed(c.unarmed), None
    if c.weapon is None:
        return _unknown(None, "weapon") if c.formula and not sheet.weapons else first_weapon(
            sheet
        ), None
    things: list[ev.Weapon | ev.Feature] = [*sheet.weapons, *sheet.features]
    names = [thing.name for thing in things if thing.name]
    if find(c.weapon, names) is None:
        # A near miss of a declared name is a slip, which would lose that one's numbers and cost.
        if c.formula or c.payments or (sheet.partial and not did_you_mean(c.weapon, names)):
            return _unknown(c.weapon, "weapon"), None
        for tone in (HOPE, FEAR):
            if means(c.weapon, tone):
                message = msg(
                    "Here `with` picks the weapon. Write `{word}` without it.", word=Keyword(tone)
                )
                raise Refused(RULE, message)
    missing = msg('{who} has no weapon, spell or feature "{name}".', who=sheet.name, name=c.weapon)
    found = owned(things, c.weapon, RULE, missing)
    if isinstance(found, ev.Weapon):
        return found, None
    return found.weapon or _by_the_line(found, c), found


def _by_the_line(feature: ev.Feature, c: cmd.Attack) -> ev.Weapon:
    """A manual feature attacks with whatever its line gives."""
    rolled = c.roll or c.total is not None or c.crit or c.verdict or c.fates
    harms = c.formula or c.extra or c.effects or outcomes.has_damage(c) or outcomes.harms(c)
    if feature.effects or not (rolled or harms):
        message = msg("{name} has no dice, so it is no attack.", name=feature.name)
        hint = msg("Write `use` for it, or give this line its own `dice` or `damage-total`.")
        raise Refused(RULE, message, msg("Write `use` for it.") if feature.effects else hint)
    return _unknown(feature.name, "feature")


def reach_of(state: Combat, who: str, weapon: ev.Weapon) -> str | None:
    return weapon.reach and reach.treated(MACHINE, state, who, weapon.reach, weapon)


def modifier(state: Combat, who: str, weapon: ev.Weapon) -> Modifier:
    terms, lack, flags, _ = _sum(state, who, weapon)
    flags += (weapon.kind,) + ("melee",) * (weapon.reach == "melee")
    if state.abilities.book.programs:
        flags += (RANGED,) * (weapon.reach not in (None, *MACHINE.near_bands))
        if weapon.kind in ("weapon", "spell"):
            held = _as_held(state.sheets[who], weapon)
            flags += ("melee-weapon",) * (held.kind == "weapon" and held.reach == "melee")
            flags += (f"{WIELDING}{held.name}",) * (held.name != weapon.name)
    return Modifier(terms, lack, flags, weapon.name)


def _as_held(sheet: Sheet, weapon: ev.Weapon) -> ev.Weapon:
    """An ability's `attack weapon` is the first, under the ability's name and at its range."""
    is_own = weapon.reach is None or any(held.name == weapon.name for held in sheet.weapons)
    return weapon if is_own else next(iter(sheet.weapons), weapon)


def _sum(state: Combat, who: str, weapon: ev.Weapon) -> Modifier:
    """An adversary adds its attack, and a PC the weapon's trait."""
    sheet = state.sheets[who]
    own = (Term("weapon", weapon.bonus, weapon.name),) if weapon.bonus else ()
    if sheet.kind != PC:
        if sheet.attack_dice:
            by_abilities = statistics.statistic(state, who, "attack").terms[1:]
            return Modifier((Term("attack", sheet.attack_dice.flat), *by_abilities, *own))
        return checks.modifier(state, who, "attack").plus(*own)
    if weapon.trait is None and weapon.kind == "weapon":
        return Modifier(own, statistics.lacking_in(sheet, weapon, "trait", *FOR_A_ROLL))
    if weapon.trait is None and not (sheet.spellcast or sheet.partial):
        return Modifier(own)
    return trait_named(state, who, weapon.trait or "spellcast", weapon.name).plus(*own)


def trait_named(state: Combat, who: str, trait: str, name: str | None) -> Modifier:
    """A trait, or the Spellcast trait. Only a PC adds one."""
    sheet, casts = state.sheets[who], ("spell", "spellcast") * (trait == "spellcast")
    if sheet.kind != PC:
        return Modifier()
    if own := sheet.spellcast if casts else trait:
        found = checks.modifier(state, who, own)
        return found._replace(flags=found.flags + casts)
    if sheet.partial:
        return Modifier((), statistics.lacking(state, who, "spellcast", *FOR_A_ROLL), casts)
    raise Refused(
        RULE,
        msg("{who} has no Spellcast trait, and {name} needs one.", who=who, name=name),
        msg("Add `spellcast TRAIT` to the `pc` line."),
    )


def is_thinned(state: Combat, who: str, weapon: ev.Weapon) -> bool:
    """A Horde with half its HP marked, making its standard attack."""
    if state.sheets[who].horde is None or weapon.kind != "standard":
        return False
    return 2 * state.vitals[who].hp_marked >= statistics.known(state, who, "hp", "damage-total N")


def typed(held: list[ev.Weapon], types: tuple[str, ...]) -> ev.Weapon:
    """The weapon that gives a Tag Team's damage its type. Only `as` can make it the partner's."""
    if not types:
        return held[0]
    if not all(weapon.types for weapon in held):
        return evolve(held[0], types=types)
    exact = [weapon for weapon in held if set(types) == set(weapon.types)]
    partly = [weapon for weapon in reversed(held) if set(types) < set(weapon.types)]
    if not exact + partly:
        message = msg("Neither of the two deals {type} damage.", type=one_of(map(Keyword, types)))
        raise Refused("dh.tag-team", message)
    return (exact + partly)[0]

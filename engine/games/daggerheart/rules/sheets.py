"""PCs, adversaries and environments joining a fight, and what they carry."""

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.sheets import TRAITS
from engine.core_rules import check_can_hold, check_newcomer, check_unique, check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import marks
from engine.games.daggerheart.rules.base import (
    OpenStep,
    check_can_act,
    check_creature,
    decides,
    owned,
)
from engine.games.daggerheart.rules.hope import HOPE_SLOTS, most_hope
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.statistics import MOST_ARMOR
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg
from engine.kernel.rolls import Term
from engine.state.daggerheart import ADVERSARY, LEFT, RESERVE

STARTING_HOPE = 2
PHYSICAL, MAGIC = ("physical",), ("magic",)


def damage_types(written: tuple[str, ...], default: tuple[str, ...] = ()) -> tuple[str, ...]:
    """In one order, so that equal sets are equal."""
    return tuple(kind for kind in (*PHYSICAL, *MAGIC) if kind in written) or default


def _check_tracks(c: cmd.AddPC | cmd.AddAdversary, thresholds: cmd.Thresholds) -> None:
    check_within("hp", c.hp, 1)
    check_within("stress", c.stress, 0)
    check_within("hp-marked", c.hp_marked, 0, c.hp)
    check_within("stress-marked", c.stress_marked, 0, c.stress)
    check_thresholds(thresholds)


def check_thresholds(thresholds: cmd.Thresholds) -> None:
    major, severe = thresholds.major, thresholds.severe
    if major is not None:
        check_within("thresholds", major, 1)
    if severe is not None and (major is None or severe < major):
        raise Refused(
            "dh.thresholds",
            msg(
                "Major ({major}) comes first, and cannot be above Severe ({severe}).",
                major=major,
                severe=severe,
            ),
        )


def at_level(base: cmd.Thresholds, level: int) -> cmd.Thresholds:
    return cmd.Thresholds(*(n if n is None else n + level for n in (base.major, base.severe)))


BASE_PLUS_LEVEL, AS_WRITTEN, LEVEL_ALONE = "base", "written", "level"


def threshold_basis(c: cmd.AddPC) -> str:
    return BASE_PLUS_LEVEL if c.base_thresholds else AS_WRITTEN if c.thresholds else LEVEL_ALONE


def _thresholds(c: cmd.AddPC) -> cmd.Thresholds:
    basis, given = threshold_basis(c), c.base_thresholds or c.thresholds
    if basis == LEVEL_ALONE:
        return cmd.Thresholds(c.level, 2 * c.level)
    assert given
    return at_level(given, c.level) if basis == BASE_PLUS_LEVEL else given


@decides(cmd.AddPC)
def add_pc(step: OpenStep, c: cmd.AddPC) -> None:
    check_newcomer(step, c.name)
    check_within("level", c.level, 1, 10)
    thresholds = _thresholds(c)
    _check_tracks(c, thresholds)
    check_within("armor", c.armor, 0, MOST_ARMOR, "dh.armor")
    check_within("armor-marked", c.armor_marked, 0, c.armor)
    check_within("proficiency", c.proficiency, 1)
    check_within("scars", c.scars, 0, HOPE_SLOTS - 1)
    check_within("hope-die", c.hope_die, 2)
    check_within("fear-die", c.fear_die, 2)
    hope = min(STARTING_HOPE, most_hope(c.scars)) if c.hope is None else c.hope
    check_within("hope", hope, 0, most_hope(c.scars), "dh.hope")
    step.emit(
        ev.PCJoined(
            c.name,
            c.level,
            c.evasion,
            c.hp,
            c.stress,
            hope,
            c.armor,
            thresholds.major,
            thresholds.severe,
            c.proficiency,
            tuple(Term(t, getattr(c, t)) for t in TRAITS),
            c.spellcast,
            c.hp_marked,
            c.stress_marked,
            c.armor_marked,
            c.scars,
            damage_types(c.resist),
            damage_types(c.immune),
            c.hope_die,
            c.fear_die,
        )
    )
    marks.check_strain(step, c.name)
    if c.unconscious:
        check_within("hp-marked", c.hp_marked, c.hp, c.hp, "dh.avoid-death")
        step.emit(ev.FellUnconscious(c.name))
    marks.check_fall(step, c.name)


@decides(cmd.AddAdversary)
def add_adversary(step: OpenStep, c: cmd.AddAdversary) -> None:
    check_newcomer(step, c.name)
    _check_tracks(c, c.thresholds)
    check_within("relentless", c.relentless, 1)
    if c.minion is not None:
        check_within("minion", c.minion, 1)
    types = damage_types(c.types, PHYSICAL)
    step.emit(
        ev.AdversaryJoined(
            c.name,
            c.difficulty,
            c.thresholds.major,
            c.thresholds.severe,
            c.hp,
            c.stress,
            c.attack,
            c.attack_dice,
            ev.Weapon(None, "standard", None, c.reach, c.formula, types, c.direct),
            c.hp_marked,
            c.stress_marked,
            damage_types(c.resist),
            damage_types(c.immune),
            c.minion,
            c.horde,
            c.relentless,
            c.momentum,
            c.slow,
            c.in_reserve,
        )
    )
    take_side(step, c.name, c.side)
    if c.in_reserve:
        check_within("hp-marked", c.hp_marked, 0, 0)
        check_within("stress-marked", c.stress_marked, 0, 0)
        return
    marks.check_strain(step, c.name)
    marks.check_fall(step, c.name)


def take_side(step: OpenStep, who: str, side: str | None) -> None:
    if side not in (None, step.state.sheets[who].side):
        step.emit(ev.SideTaken(who, side or ""))


@decides(cmd.DeclareRole)
def declare_role(step: OpenStep, c: cmd.DeclareRole) -> None:
    if step.state.sheets[c.who].kind not in (ADVERSARY, RESERVE):
        raise Refused(
            "core.setup", msg("Only an adversary has a role, and {who} is none.", who=c.who)
        )
    if c.tier is not None:
        check_within("tier", c.tier, 1, 4)
    step.emit(ev.RoleDeclared(c.who, c.role, c.tier))


@decides(cmd.Leave)
def leave(step: OpenStep, c: cmd.Leave) -> None:
    check_creature(step.state, c.actor, "dh.leave")
    check_can_act(step.state, c.actor)
    step.emit(ev.Left(c.actor))


@decides(cmd.Return)
def come_back(step: OpenStep, c: cmd.Return) -> None:
    check_creature(step.state, c.actor, "dh.leave")
    if step.state.vitals[c.actor].status != LEFT:
        raise Refused("dh.leave", msg("{who} has not left the fight.", who=c.actor))
    step.emit(ev.Returned(c.actor))


@decides(cmd.AddEnvironment)
def add_environment(step: OpenStep, c: cmd.AddEnvironment) -> None:
    check_newcomer(step, c.name)
    step.emit(ev.EnvironmentEntered(c.name, c.difficulty))


def _check_can_carry(step: OpenStep, who: str) -> None:
    if step.state.sheets[who].kind != RESERVE:
        check_creature(step.state, who, "core.setup")


def _gain_weapon(step: OpenStep, who: str, weapon: ev.Weapon) -> None:
    _check_can_carry(step, who)
    if isinstance(step.command, cmd.AmendWeapon | cmd.AmendSpell):
        missing = msg('{who} has no weapon or spell "{name}".', who=who, name=weapon.name)
        old = owned(step.state.sheets[who].weapons, weapon.name or "", "core.setup", missing)
        step.emit(ev.WeaponAmended(who, evolve(weapon, name=old.name)))
    else:
        MACHINE.check_new_name(step, who, weapon.name or "")
        step.emit(ev.WeaponGained(who, weapon))


@decides(cmd.AddWeapon, cmd.AmendWeapon)
def add_weapon(step: OpenStep, c: cmd.AddWeapon) -> None:
    types = damage_types(c.types, PHYSICAL)
    weapon = ev.Weapon(
        c.name, "weapon", c.trait, c.reach, c.formula, types, c.direct, c.bonus, c.drop_lowest
    )
    _gain_weapon(step, c.owner, weapon)


@decides(cmd.AddSpell, cmd.AmendSpell)
def add_spell(step: OpenStep, c: cmd.AddSpell) -> None:
    types = damage_types(c.types, MAGIC)
    weapon = ev.Weapon(c.name, "spell", "spellcast", c.reach, c.formula, types, c.direct)
    _gain_weapon(step, c.owner, weapon)


@decides(cmd.AddExperience)
def add_experience(step: OpenStep, c: cmd.AddExperience) -> None:
    _check_can_carry(step, c.owner)
    check_can_hold(c.owner, step.state.sheets[c.owner].experiences)
    check_unique(c.name, (held.name or "" for held in step.state.sheets[c.owner].experiences))
    step.emit(ev.ExperienceGained(c.owner, c.name, c.value))


@decides(cmd.AmendExperience)
def amend_experience(step: OpenStep, c: cmd.AmendExperience) -> None:
    missing = msg('{who} has no Experience "{name}".', who=c.owner, name=c.name)
    old = owned(step.state.sheets[c.owner].experiences, c.name, "core.setup", missing)
    step.emit(ev.ExperienceAmended(c.owner, old.name or "", c.value))

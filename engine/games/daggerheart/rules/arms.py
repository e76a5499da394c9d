"""What an attacker strikes with: a weapon, a feature or an ability, and paying for it."""

from engine.abilities import standing, targets
from engine.abilities.phrases import Phrase
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import openings, outcomes, weapons
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.openings import Opening
from engine.games.daggerheart.rules.sheets import MAGIC, PHYSICAL, damage_types
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg
from engine.kernel.names import fold
from engine.kernel.rolls import Term


def chosen(
    step: OpenStep, c: cmd.Attack, offered: Opening | None = None
) -> tuple[ev.Weapon, Opening | None]:
    """An ability's weapon has no dice until it is paid for."""
    who, opening = c.actor, offered
    if c.weapon and not offered:
        opening = openings.of_ability(step, who, c.weapon, attack=True)
    if opening and not opening.feature:
        weapon = _of_header(step, who, opening.passage.name, opening.passage.headers["attack"])
    else:
        weapon, feature = weapons.weapon_for(step.state.sheets[who], c)
        opening = offered or (openings.of_feature(step, who, feature) if feature else None)
    if opening:
        openings.check_can_use(step, opening)
    if step.state.abilities.book.programs:
        acts = ["attack"] * (not (opening and opening.is_roll_only))
        acts += ["act"] * (not opening) + ["wield"] * (weapon.kind == "weapon")
        standing.check_free_to(MACHINE, step, who, *acts, *["cast"] * (weapon.trait == "spellcast"))
        _check_not_barred(step, who, weapon, opening)
    return weapon, opening


def _check_not_barred(step: OpenStep, who: str, weapon: ev.Weapon, opening: Opening | None) -> None:
    """An ability's `attack weapon` is made with the first."""
    by_ability = opening and not opening.feature and "base" in opening.passage.headers["attack"]
    name = (weapons.first_weapon(step.state.sheets[who]) if by_ability else weapon).name or ""
    for scope, line in standing.sure(MACHINE, step.state, who, "bar"):
        if fold(line.word("name")) == fold(name):
            message = msg(
                "{name} keeps {who} from using {weapon}.", name=scope.name, who=who, weapon=name
            )
            step.breach(Refused(MACHINE.rule, message))


def _of_header(step: OpenStep, who: str, name: str, header: Phrase) -> ev.Weapon:
    trait, typed = (
        header.word("trait") or None,
        tuple(t for t in ("physical", "magic") if t in header),
    )
    base = ev.Weapon(
        name,
        "feature",
        None,
        "melee",
        weapons.HARMLESS,
        MAGIC if trait == "spellcast" else PHYSICAL,
    )
    if "base" in header:
        base = weapons.first_weapon(step.state.sheets[who])
    return evolve(
        base,
        name=name,
        trait=trait or base.trait,
        reach=header.word("reach") or base.reach,
        types=damage_types(typed, base.types),
        direct=base.direct or "direct" in header,
    )


def paid_for(
    step: OpenStep,
    c: cmd.Attack,
    weapon: ev.Weapon,
    opening: Opening | None,
    aimed_at: tuple[str, ...],
) -> ev.Arm:
    extras = (c.extra,) if c.extra else ()
    if opening is None:
        return ev.Arm(c.actor, weapon, None, extras)
    call, passage = opening.call, opening.passage
    targets.check(call, step, passage, aimed_at, call.them)
    call.them = aimed_at
    openings.pay(step, opening, len(c.experiences))
    if feature := opening.feature:
        use = openings.kept(opening) if feature.effects or feature.paid_on_hit else None
        return ev.Arm(c.actor, weapon, use, extras, _is_harmless(step, c, weapon, feature))
    header = passage.headers["attack"]
    formula, *more = call.pool(header["damage"]) if "damage" in header else [weapon.formula]
    weapon = evolve(weapon, formula=formula, bonus=weapon.bonus + call.number(header.get("bonus")))
    weapon = weapons.as_the_line_has_it(weapon, c, feature=True)
    harmless = weapon.formula == weapons.HARMLESS and not extras
    return ev.Arm(c.actor, weapon, openings.kept(opening), (*filter(None, more), *extras), harmless)


def _is_harmless(step: OpenStep, c: cmd.Attack, weapon: ev.Weapon, feature: ev.Feature) -> bool:
    """A feature of `dice 0`, or a manual one whose line has effects and no damage."""
    if feature.weapon:
        return weapon.formula == weapons.HARMLESS
    damages = weapon.formula or outcomes.has_damage(c) or outcomes.speaks_of_harm(c)
    return bool(c.effects) and not (damages or step.loose)


def edges(opening: Opening | None) -> tuple[Term, ...]:
    if opening is None:
        return ()
    header, feature = opening.passage.headers.get("attack"), opening.feature
    edge = "advantage" if feature and feature.advantage else header.word("edge") if header else ""
    return (
        (Term("feature", 1 if edge == "advantage" else -1, opening.passage.name),) if edge else ()
    )

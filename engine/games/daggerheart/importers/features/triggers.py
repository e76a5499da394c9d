"""The forms of features that wait for a trigger."""

import re

from attrs import evolve

from engine.commands.daggerheart import AddAdversary, Aim, Effect, Trigger
from engine.commands.daggerheart.sheets import RANGES
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.features.clauses import (
    DAMAGE,
    DICE,
    MAY_PAY,
    TYPE,
    WITHIN,
    Inexact,
    Parts,
    amount,
    effects,
    form,
)
from engine.games.daggerheart.importers.features.feature_text import COST, COUNT, LIMIT
from engine.kernel.rolls import Formula


@form(
    r"when IT makes? a successful (?P<standard>standard )?attack, "
    rf"(?:{MAY_PAY} |all pcs {WITHIN} )?(?P<effects>.+)"
)
def _after_a_hit(found: re.Match[str], sheet: AddAdversary) -> Parts:
    # "They" would be the attacker here.
    named = re.match("you |[a-z ]*?the target ", f"{found['effects']} ")
    if not (named or found["band"]):
        raise Inexact
    aim = Aim(group="foes", within=stat_fields.reach(found["band"])) if found["band"] else None
    reach = sheet.reach if found["standard"] and not aim else None
    done = effects(found["effects"], reach=reach, once=True)
    if any(effect.kind == "deal" for effect in done):
        raise Inexact
    tests = ("standard",) if found["standard"] else ()
    return {"trigger": Trigger("hits", tests=tests), "aim": aim, "effects": done}


@form(rf"when a pc rolls with (?P<tone>hope|fear) (?:while )?{WITHIN} of IT, (?P<effects>.+)")
def _after_a_roll(found: re.Match[str], _: AddAdversary) -> Parts:
    trigger = Trigger(f"rolls-{found['tone']}", side="foe", within=stat_fields.reach(found["band"]))
    return {"trigger": trigger, "effects": effects(found["effects"], once=True)}


@form(
    rf"(?:(?P<limit>{LIMIT}), )?when a pc (?:rolls a failure|fails) with (?P<tone>hope|fear)"
    rf"(?: (?:while )?{WITHIN} of IT)?, "
    rf"(?:clear (?P<n>{COUNT}) (?P<what>hp|stress)|(?P<effects>(?:they|you) .+))"
)
def _after_a_failure(found: re.Match[str], _: AddAdversary) -> Parts:
    band = found["band"] and stat_fields.reach(found["band"])
    done = (
        (Effect("clear", None, True, found["what"], amount(found["n"])),)
        if found["what"]
        else effects(found["effects"], once=True)
    )
    # Scarce uses are the GM's to spend: by itself it would waste them with nothing to clear.
    scarce = bool(found["limit"])
    trigger = Trigger("fails", side="foe", within=band, tests=(found["tone"],), optional=scarce)
    return {"trigger": trigger, "effects": done}


@form(rf"on a successful attack {WITHIN} against IT, the attacker (?P<effects>must .+)")
@form(rf"when a creature makes a successful attack against IT from {WITHIN}, (?P<effects>they .+)")
def _when_struck(found: re.Match[str], _: AddAdversary) -> Parts:
    trigger = Trigger("struck", within=stat_fields.reach(found["band"]))
    return {"trigger": trigger, "effects": effects(found["effects"], once=True)}


@form(
    r"when IT is (?:spotlighted|in the spotlight), roll an? (?P<die>d\d{1,3})\. on a result of "
    rf"(?P<needed>[1-9]\d?) or higher, all (?:targets|pcs) {WITHIN} (?P<effects>.+)"
)
def _by_chance(found: re.Match[str], _: AddAdversary) -> Parts:
    reach = stat_fields.reach(found["band"])
    need = Effect("need", formula=amount(found["die"]), value=int(found["needed"]))
    done = (need, *effects(found["effects"], reach=reach))
    aim = Aim(group="foes", within=reach)
    return {"trigger": Trigger("spotlighted"), "aim": aim, "effects": done}


@form(rf"when you spotlight an ally {WITHIN}, (?P<cost>{COST}) to gain (?P<n>{COUNT}) fear")
def _with_an_ally(found: re.Match[str], _: AddAdversary) -> Parts:
    trigger = Trigger("spotlighted", side="ally", within=stat_fields.reach(found["band"]))
    gain = Effect("gain", resource="fear", formula=amount(found["n"]))
    return {"trigger": trigger, "effects": (gain,)}


@form(r"when IT makes? an attack, the target's evasion is halved(?: against (?:the|this) attack)?")
def _sure_aim(found: re.Match[str], _: AddAdversary) -> Parts:
    return {"trigger": Trigger("attacks"), "effects": (Effect("halve-defence"),)}


@form(
    rf"when IT takes? (?:(?P<type>{TYPE}) )?damage, "
    rf"(?:reduce it by (?P<dice>{DICE})|{MAY_PAY} take half damage)"
)
def _guard(found: re.Match[str], _: AddAdversary) -> Parts:
    effect = (
        Effect("reduce-damage", formula=amount(found["dice"]))
        if found["dice"]
        else Effect("halve-damage")
    )
    tests = (found["type"],) if found["type"] else ()
    return {"trigger": Trigger("takes-damage", tests=tests), "effects": (effect,)}


@form(
    rf"when IT (?:marks? hp from (?P<type>{TYPE})|takes? (?:(?P<major>major) or greater|severe))"
    r" damage, they (?:must )?mark an additional hp"
)
def _frailty(found: re.Match[str], _: AddAdversary) -> Parts:
    trigger = Trigger("damaged", tests=(found["type"] or found["major"] or "severe",))
    return {"trigger": trigger, "effects": (Effect("mark", None, True, "hp", Formula(0, 0, 1)),)}


@form(
    r"(?:when IT succeeds on a standard attack that has (?P<advantage>advantage)"
    r"|if IT is hidden when they make a successful standard attack(?: against a target)?)"
    rf", they deal {DAMAGE} instead(?: of their standard damage)?"
)
def _ambush(found: re.Match[str], sheet: AddAdversary) -> Parts:
    if (found["type"],) != sheet.types or found["direct"]:
        raise Inexact
    trigger = (
        Trigger("deals-damage", tests=("standard", "advantage"))
        if found["advantage"]
        else Trigger("deals-damage", tests=("standard",), own_condition="hidden")
    )
    instead = Effect("replace-damage", formula=amount(found["dice"]))
    return {"trigger": trigger, "effects": (instead,)}


@form(
    r"IT (?:has (?P<advantage>advantage) on attacks|deals direct damage) "
    r"(?:if|while) they(?: are|'re) hidden"
)
def _from_hiding(found: re.Match[str], _: AddAdversary) -> Parts:
    when, kind = ("attacks", "advantage") if found[1] else ("deals-damage", "direct-damage")
    return {"trigger": Trigger(when, own_condition="hidden"), "effects": (Effect(kind),)}


@form(r"targets who mark hp from IT's (?P<standard>standard )?attacks? (?P<effects>.+)")
@form(
    r"when a (?:pc|target) marks hp from an? (?P<standard>standard )?attack by IT, (?P<effects>.+)"
)
@form(
    r"when IT's? (?P<standard>standard )?attack causes a target to mark hp, "
    rf"{MAY_PAY} (?P<effects>force the target .+)"
)
def _after_a_wound(found: re.Match[str], sheet: AddAdversary) -> Parts:
    trigger = Trigger("wounds", tests=("standard" if found["standard"] else "attack",))
    reach = sheet.reach if found["standard"] else None
    return {"trigger": trigger, "effects": effects(found["effects"], reach=reach)}


#: How an attack hurts it: the trigger, what must hold, and what must not.
_HURTS = {
    "damage": ("damaged", (), ()),
    "hp": ("wounded", (), ()),
    "2 or more hp": ("wounded", ("major",), ()),
    "2 or fewer hp": ("wounded", (), ("severe",)),
}


@form(
    rf"when IT (?:takes?|marks?) (?P<hurt>{'|'.join(_HURTS)}) from an attack(?: {WITHIN})?, "
    rf"(?:{MAY_PAY} |(?P<free>you can ))?(?P<answer>.+)"
)
def _answer(found: re.Match[str], sheet: AddAdversary) -> Parts:
    when, tests, exceptions = _HURTS[found["hurt"]]
    band, answer = found["band"] and stat_fields.reach(found["band"]), found["answer"]
    trigger = Trigger(
        when,
        within=band,
        tests=("attack", *tests),
        exceptions=exceptions,
        optional=bool(found["free"]),
    )
    if answer == "take half damage" and when == "damaged":
        return {
            "trigger": evolve(trigger, when="takes-damage"),
            "effects": (Effect("halve-damage"),),
        }
    if answer == "make a standard attack against the attacker":
        # The text does not say whether the attack reaches farther than it usually does.
        if not band or RANGES.index(band) > RANGES.index(sheet.reach):
            raise Inexact
        return {"trigger": trigger, "standard": True}
    if answer.startswith("knock the attacker "):
        done = effects(answer.replace("the attacker", "them", 1), reach=band)
        return {"trigger": trigger, "effects": done}
    said = re.fullmatch(r"(deal [^,]+ damage) to the attacker|the attacker (must .+)", answer)
    if said is None:
        raise Inexact
    return {"trigger": trigger, "effects": effects(said[1] or said[2])}


@form(rf"when a creature {WITHIN} deals damage to IT, (?P<effects>they .+)")
def _thorns(found: re.Match[str], _: AddAdversary) -> Parts:
    trigger = Trigger("damaged", within=stat_fields.reach(found["band"]))
    return {"trigger": trigger, "effects": effects(found["effects"])}


@form(
    rf"before rolling damage for IT's attack, {MAY_PAY} "
    rf"(?:add an? (?P<dice>d\d+)|gain a \+(?P<flat>\d{{1,3}}) bonus) to the damage roll"
    r"(?:\. additionally, (?P<effects>you gain .+))?"
)
def _boost(found: re.Match[str], _: AddAdversary) -> Parts:
    more = Effect("add-damage", formula=amount(found["dice"] or found["flat"]))
    trigger = Trigger("deals-damage", tests=("attack",))
    return {"trigger": trigger, "effects": (more, *effects(found["effects"], once=True))}

"""Features whose whole text the parts of a `feature` line express exactly.

A text is matched from its first word to its last. One word more, even of colour, leaves it
manual, since nothing here can tell colour from a rule.
"""

import re

from engine.commands.daggerheart import AddAdversary, AddFeature, Aim, Effect
from engine.commands.daggerheart.sheets import TRAIT
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.features import triggers  # noqa: F401  (it adds its forms)
from engine.games.daggerheart.importers.features.clauses import (
    AMOUNT,
    DAMAGE,
    FORMS,
    WITHIN,
    Inexact,
    Parts,
    amount,
    effects,
    form,
)
from engine.games.daggerheart.importers.features.feature_text import (
    COST,
    COUNT,
    LIMIT,
    Written,
    cost_of,
    count,
    limit_of,
)

_PAY = f"(?:(?P<limit>{LIMIT}), )?(?:(?P<cost>{COST}) (?:to|and) )?"
_STATE = "(?:(?P<state>vulnerable|restrained) )?"
_WHOM = f"(?:(?P<all>all) (?:targets|pcs)|(?:up to )?(?P<most>{COUNT}) {_STATE}targets?)"
_REACTION = rf"an? (?P<trait>{TRAIT.replace('/', '|')}) reaction roll(?: \((?P<needed>\d\d?)\))?"
_ON_HIT = rf"(?:on a success,(?: (?P<late>{COST}) to)?|targets IT succeeds against)"


def automatic(sheet: AddAdversary, feature: Written, text: str) -> AddFeature | None:
    for pattern, read in FORMS:
        if found := pattern.fullmatch(text):
            try:
                parts = read(found, sheet)
            except Inexact:
                continue
            said = found.groupdict()
            if said.get("cost") and said.get("late"):
                return None
            parts |= cost_of(said.get("cost") or said.get("late"))
            parts["paid_on_hit"] = bool(said.get("late"))
            # A heading that says Reaction over a text with no trigger has left something out.
            if "hope" in parts or ("trigger" not in parts and feature.kind not in ("action", "")):
                return None
            uses = limit_of(said.get("limit")) or feature.uses
            return AddFeature(sheet.name, feature.name, uses=uses, **parts)
    return None


def _aim(found: re.Match[str], reach: str) -> Aim:
    if found["all"]:
        return Aim(group="foes", within=reach)
    return Aim(count(found["most"]), within=reach, condition=found["state"])


_ATTACK = (
    rf"{_PAY}(?:make an attack(?: roll)?(?P<edge> with advantage)? against|attack) {_WHOM} {WITHIN}"
)
_STANDARD = rf"{_PAY}make a standard attack against {_WHOM}(?: {WITHIN}| within range)?"


@form(rf"{_ATTACK}\. {_ON_HIT} (?P<hit>.+)")
@form(rf"{_ATTACK}\. (?P<late>{COST}) to (?P<hit>deal {DAMAGE}) to targets IT succeeded against")
def _attack(found: re.Match[str], _: AddAdversary) -> Parts:
    reach = stat_fields.reach(found["band"])
    aim = _aim(found, reach)
    blow, *rest = effects(found["hit"], "on-hit", reach, aim.most == 1)
    # Damage of two kinds at once would be one blow, and `deal` would make it two.
    if blow.kind != "deal" or any(effect.kind == "deal" for effect in rest):
        raise Inexact
    attack = {"reach": reach, "formula": blow.formula, "types": blow.types, "direct": blow.direct}
    return {**attack, "advantage": bool(found["edge"]), "aim": aim, "effects": tuple(rest)}


@form(rf"{_STANDARD}(?:\. {_ON_HIT} (?P<hit>.+))?")
def _standard_attack(found: re.Match[str], sheet: AddAdversary) -> Parts:
    reach = stat_fields.reach(found["band"]) if found["band"] else sheet.reach
    aim = _aim(found, reach)
    done = effects(found.groupdict().get("hit"), "on-hit", reach, aim.most == 1)
    if any(effect.kind == "deal" for effect in done):
        raise Inexact
    own = None if reach == sheet.reach else reach
    return {"standard": True, "reach": own, "aim": aim, "effects": done}


@form(
    rf"{_STANDARD}\. (?:you gain (?P<fear>{COUNT}) fear for each target (?:that|who) marks hp"
    r"|(?:pcs|targets) IT succeeds against lose a number of hope equal to the hp they marked "
    r"from this attack)"
)
def _wounding_attack(found: re.Match[str], sheet: AddAdversary) -> Parts:
    effect = (
        Effect("gain", "on-wound", resource="fear", formula=amount(found["fear"]))
        if found["fear"]
        else Effect("lose", "on-wound", resource="hope", formula=amount("1"), per_hp=True)
    )
    return _standard_attack(found, sheet) | {"effects": (effect,)}


@form(
    rf"{_PAY}choose a target and spotlight all [\w' -]+ within close range(?: of them)?\. "
    r"(?:those minions|they) move into melee(?: range)?(?: of the target)? and make one shared "
    rf"attack(?: roll)?\. on a success, they deal {DAMAGE} each\. combine (?:this|the) damage"
)
def _group_attack(found: re.Match[str], _: AddAdversary) -> Parts:
    blow = {"formula": amount(found["dice"]), "types": (found["type"],)}
    return {**blow, "direct": bool(found["direct"]), "reach": "melee", "group_attack": True}


@form(
    rf"{_PAY}(?:cause |force )?{_WHOM} {WITHIN} (?:must|to) (?:"
    rf"succeed on {_REACTION} or (?P<fail>.+))"
)
@form(
    rf"{_PAY}(?:cause |force )?{_WHOM} {WITHIN} (?:must|to) make {_REACTION}\. "
    r"(?:targets who fail|on a failure,) (?P<fail>[^.]+)"
    r"(?:\. (?:targets who succeed|on a success,) (?P<succeed>[^.]+))?"
)
def _reaction_roll(found: re.Match[str], _: AddAdversary) -> Parts:
    reach = stat_fields.reach(found["band"])
    aim = _aim(found, reach)
    failure = effects(found["fail"], "on-failure", reach, aim.most == 1)
    success = effects(found.groupdict().get("succeed"), "on-success", reach, aim.most == 1)
    blows = sum(effect.kind == "deal" for effect in failure)
    if blows > 1 or (not blows and any(effect.half for effect in success)):
        raise Inexact
    needed = int(found["needed"]) if found["needed"] else None
    react = Effect("react", trait=found["trait"], value=needed)
    return {"aim": aim, "effects": (react, *failure, *success)}


@form(rf"{_PAY}(?:make |force |cause )?{_WHOM} {WITHIN} (?:to )?(?P<effects>.+)")
def _area(found: re.Match[str], _: AddAdversary) -> Parts:
    reach = stat_fields.reach(found["band"])
    return {"aim": _aim(found, reach), "effects": effects(found["effects"], reach=reach)}


@form(rf"{_PAY}clear (?P<what>{AMOUNT} (?:hp|stress)(?: and {AMOUNT} (?:hp|stress))?)")
def _recovery(found: re.Match[str], _: AddAdversary) -> Parts:
    parts = [part.rpartition(" ") for part in found["what"].split(" and ")]
    clears = [Effect("clear", None, True, resource, amount(n)) for n, _, resource in parts]
    return {"effects": tuple(clears)}

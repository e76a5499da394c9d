"""The other ways in which people say the lines of a Daggerheart-compatible fight."""

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.openings import passages_named
from engine.kernel.names import find
from engine.script.everyday.forms import Everyday, Form, is_asked, of_health, offering
from engine.script.patterns import Values
from engine.state.daggerheart import STANDARD_CONDITIONS, Combat

_WHO, _ACTOR, _TARGETS = "[gm] <who:creature>", "<actor:creature>", "<targets:creature>+"
_TRAIT = f"<trait:{'/'.join(TRAITS)}>"
_TYPES = "[<direct:!direct>] [<types:physical/magic>+]"
_BAND = "<band:melee/very-close/close/far/very-far>"
_MARKS = "<resource:hp/stress/armor>"
_ROLL = "(check | roll)"


def _is_weapon(state: Combat, who: str, name: str) -> bool:
    return bool(find(name, (held.name or "" for held in state.sheets[who].weapons)))


def _is_attack(state: Combat, who: str, name: str) -> bool:
    rolled = (f.name for f in state.sheets[who].features if f.weapon)
    is_ability = any("attack" in each.headers for _, each in passages_named(state, who, name))
    return _is_weapon(state, who, name) or bool(find(name, rolled)) or is_ability


def _attacks_with(state: Combat, values: Values) -> Values | None:
    return values if _is_attack(state, values["actor"], values["weapon"]) else None


def _no_attack(state: Combat, values: Values) -> Values | None:
    return None if _is_attack(state, values["actor"], values["feature"]) else values


def _weapon_is_clear(state: Combat, values: Values) -> Values | None:
    """ "Shoots" and "bites" name no weapon, so they do only where there is no choice."""
    who = values["actor"]
    has_choice = state.sheets[who].weapons[1:] or MACHINE.abilities(state, who)
    return values if "weapon" in values or not has_choice else None


def _standard(state: Combat, values: Values) -> Values | None:
    return values if values["condition"] in STANDARD_CONDITIONS else None


def _finish(state: Combat, values: Values) -> Values | None:
    if "_weapon" in values:
        if "weapon" in values or not _is_weapon(state, values["actor"], values["_weapon"]):
            return None
        values["weapon"] = values["_weapon"]
    if "_hope" in values:
        return None if "roll" in values else values | {"roll": (values["_hope"], values["_fear"])}
    return values


EVERYDAY = Everyday(
    heads=[
        *offering(
            cmd.Attack,
            f"{_ACTOR} <verdict:hit/miss> {_TARGETS}",
            f"{_ACTOR} attack with <weapon:weapon> {_TARGETS}",
        ),
        *offering(
            cmd.Attack,
            f"{_ACTOR} (use | cast) <weapon:weapon> ([to] attack | on) {_TARGETS}",
            f"{_ACTOR} (attack | shoot) [with] <weapon:weapon> on {_TARGETS}",
            finish=_attacks_with,
        ),
        Form(cmd.Attack, f"{_ACTOR} shoot {_TARGETS}", _weapon_is_clear),
        Form(cmd.Use, f"{_ACTOR} use <feature:feature>", _no_attack),
        Form(
            cmd.Use,
            f"{_ACTOR} (use (feature | ability | card) | cast) <feature:feature>",
            _no_attack,
        ),
        *offering(
            cmd.Try,
            f"{_ACTOR} (make | try | roll) [{_ROLL} [of | with]] {_TRAIT} [{_ROLL}]",
            f"{_ROLL} of {_TRAIT} of {_ACTOR}",
        ),
        *offering(
            cmd.React,
            f"{_ACTOR} (make | roll) [{_TRAIT}] [{_ROLL} of] reaction [{_ROLL}]"
            f" [[of | with] {_TRAIT}]",
            f"{_ACTOR} react with {_TRAIT}",
        ),
        Form(
            cmd.Move,
            f"{_ACTOR} move [to] [range] {_BAND} [range] (of | with | to) <other:creature>",
        ),
        Form(cmd.Armor, f"{_ACTOR} (mark | use | spend) [<slots:count> [of]] armor"),
        Form(cmd.Pass, f"{_ACTOR} (not ([mark | use | spend] armor | react) | endure)"),
        Form(
            cmd.Pass,
            f"{_ACTOR} take <damage_total:int> [of] [physical | magic] [damage] [physical | magic]",
            is_asked,
        ),
        Form(cmd.Pass, f"{_ACTOR} (mark | lose) <marks:count> [of] hp", is_asked),
        *offering(
            cmd.GmDamage,
            f"[gm] {_TARGETS} take <amounts:amounts> [of] {_TYPES} [damage]",
            f"[gm] {_TARGETS} (mark | lose) <marks:count> [of] hp",
            f"[gm deal | gm] <amounts:amounts> [of] {_TYPES} damage {_TYPES} (on | to) {_TARGETS}",
        ),
        Form(cmd.GmStress, f"{_WHO} (mark | take) <amount:count> [of] stress"),
        *offering(
            cmd.GmHeal,
            f"{_WHO} (clear | heal) <amount:count> [of] {_MARKS}",
            f"({_WHO} heal | gm heal <who:creature>) <amount:count> [[of] {_MARKS}]",
            finish=of_health,
        ),
        Form(cmd.GmCondition, f"{_WHO} is <condition:condition>", _standard),
        Form(cmd.GmLift, f"{_WHO} no-longer <condition:condition>"),
        *offering(
            cmd.GmPass,
            "gm (pass | end) (turn | spotlight) [to players]",
            "end of (gm turn | turn of gm)",
        ),
        Form(
            cmd.GmRest,
            "[party (take | make)] (<length:short/long> rest | rest <length:short/long>)",
        ),
    ],
    clauses={
        "tone": [
            "[got] <total:int> [with] <tone:hope/fear>",
            "[roll] (<_hope:int> [of | on] hope <_fear:int> [of | on] fear"
            " | <_fear:int> [of | on] fear <_hope:int> [of | on] hope"
            " | hope <_hope:int> fear <_fear:int> | fear <_fear:int> hope <_hope:int>)",
        ],
        "weapon": ["using <_weapon:weapon>"],
        "difficulty": ["against [difficulty] <difficulty:int>"],
        "experiences": [
            "[(using | use) [experience [of]] <experiences:experience>]...",
            "[[using | use] <experiences:experience> experience]...",
            "[experience of <experiences:experience>]...",
        ],
        "helpers": ["[help of <helpers:Helper>]...", "[<helpers:Helper> help]..."],
    },
    finish=_finish,
)

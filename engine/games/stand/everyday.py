"""The other ways in which people say the lines of a Stand fight."""

from collections.abc import Iterator

from engine.commands import stand as cmd
from engine.games.stand.rules.machine import STANDARD
from engine.script.everyday.forms import Everyday, Form, is_asked, of_health, offering
from engine.script.patterns import Values
from engine.state.stand import Combat

_DAMAGE = "<amounts:amounts> [of] damage"
_STAND = "([stand] <_stand:body> | <_own:!stand>)"
_BLOW = "[of] (attack | hits | hit | damage)"


def _nicknames(state: Combat) -> Iterator[tuple[str, str, str]]:
    return (("stand-of", who, body) for body, who in state.bodies.items() if body != who)


def _finish(state: Combat, values: Values) -> Values | None:
    """A Stand after `with` must be the actor's own. It is then the one that attacks."""
    if len(values.get("roll", ())) > 1 and values.get("verdict") == "hit":
        return None  # In "rolls 9 and 2 hits", the 2 counts the hits.
    if "_stand" not in values and "_own" not in values:
        return values
    user = state.bodies[values["actor"]]
    own = next((body for _, who, body in _nicknames(state) if who == user), None)
    if own is None or values.get("_stand", own) != own:
        return None
    return values | {"actor": own} if "_attacks" in values else values


def _attacks(state: Combat, values: Values) -> Values:
    return values | {"_attacks": True}


def _whose_turn(state: Combat, values: Values) -> Values | None:
    return {"actor": state.turn, **values} if state.turn else None


def _standard(state: Combat, values: Values) -> Values | None:
    return values if values["condition"] in STANDARD else None


_WITH_STAND = [f"(with | using) {_STAND}"]
EVERYDAY = Everyday(
    heads=[
        *offering(
            cmd.Attack,
            "<actor:body> attack <target:body>",
            "<actor:body> <verdict:hit/miss> <target:body>",
            f"<actor:body> (use | send) {_STAND} [to] attack <target:body>",
            f"<actor:body> attack with {_STAND} <target:body>",
            "<actor:body> (attack | got) <hits:int> hits <target:body>",
            finish=_attacks,
        ),
        *offering(cmd.Use, "<actor:character> (use | cast) [skill] <skill:skill> [skill]"),
        *offering(cmd.AddCharacter, "(sheet [of] | character) <name:new-name>"),
        *offering(cmd.AddStand, "stand of <owner:character> <name:new-name>"),
        *offering(
            cmd.AddSkill,
            "skill of <owner:character> <name:new-name> <grade:common/medium/signature>",
        ),
        *offering(cmd.Prepare, "<actor:character> prepare skill <skill:skill>"),
        *offering(cmd.Block, f"<actor:character> (block | defend) [{_BLOW} [of <_foe:body>]]"),
        *offering(cmd.Dodge, f"<actor:character> (dodge | defend) [{_BLOW} [of <_foe:body>]]"),
        *offering(cmd.Counter, "<actor:character> counter <_foe:body>"),
        *offering(cmd.Pass, "<actor:character> (not (react | defend | counter) | endure)"),
        *offering(
            cmd.Pass,
            "<actor:character> take <damage_total:int> [[of] damage]",
            "<actor:character> lose <damage_total:int> [of] hp",
            finish=is_asked,
        ),
        *offering(
            cmd.End,
            "<actor:character> ((end | pass) turn | done)",
            "(end [of] | pass) [<actor:character>] turn [of <actor:character>]",
            "next turn",
            finish=_whose_turn,
        ),
        *offering(cmd.Initiative, "[everyone] roll [for | of] initiative", "initiative roll"),
        *offering(cmd.Entrant, "<who:character> (roll | with) <faces:faces>"),
        *offering(
            cmd.GmDamage,
            "[gm] <targets:body>+ take <amounts:amounts> [[of] damage]",
            "[gm] <targets:body>+ lose <amounts:amounts> [of] hp",
            f"[gm deal | gm] {_DAMAGE} (on | to) <targets:body>+",
        ),
        Form(
            cmd.GmHeal,
            "[gm] <who:character> heal <amount:count> [[of] <resource:hp/dur>]",
            of_health,
        ),
        Form(
            cmd.GmHeal,
            "gm heal <who:character> <amount:count> [[of] <resource:hp/dur>]",
            of_health,
        ),
        Form(cmd.GmHeal, "[gm] <who:character> heal <amount:half> [of] <resource:est/ene>"),
        Form(cmd.GmCondition, "[gm] <who:character> is <condition:condition>", _standard),
        Form(cmd.GmLift, "[gm] <who:character> no-longer <condition:condition>"),
    ],
    clauses={
        cmd.Attack: [*_WITH_STAND, "(with skill | using skill) <skill:skill>"],
        cmd.Use: _WITH_STAND,
        cmd.Block: _WITH_STAND,
        cmd.Counter: _WITH_STAND,
        cmd.Move: ["[of] metres", "toward [<_other:body>]"],
        "hits": ["<hits:count> hits"],
        "pay": ["pay (with | on) <pay:est/ene>"],
    },
    finish=_finish,
    nicknames=_nicknames,
)

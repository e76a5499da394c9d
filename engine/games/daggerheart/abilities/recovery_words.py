"""What an ability can bring back: a creature that is out of the fight, or a use that was spent."""

from engine.abilities.calls import Call
from engine.abilities.expressions import in_group
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.abilities.vocabulary import EFFECT, WHO
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import marks
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import WORDS
from engine.state.daggerheart import DEAD, DEFEATED, Combat


def _is_slain(state: Combat, who: str) -> bool:
    return who in state.vitals and state.vitals[who].status in (DEAD, DEFEATED)


@WORDS.form(WHO, "slain", "slain <group:foes/allies>")
def _slain(scope: Scope, p: Phrase) -> list[str]:
    state, group = scope.state, p.word("group")
    scope.spend(len(state.vitals))
    return [who for who in state.vitals if _is_slain(state, who) and in_group(scope, who, group)]


@WORDS.form(EFFECT, "revive", "[<who:who>] revive", aims="either")
def _revive(call: Call, p: Phrase) -> None:
    step, rule = call.step, MACHINE.rule
    for who in (who for who in call.whom(p.get("who")) if _is_slain(call.state, who)):
        step.emit(ev.StoodUp(who, rule))
        for held in call.state.vitals[who].conditions:
            step.emit(ev.ConditionEnded(who, held))
        marks.clear_hp(step, who, marks.ALL, rule)
        marks.clear_stress(step, who, marks.ALL, rule)


@WORDS.form(EFFECT, "refund", "refund", needs=("use",))
def _refund(call: Call, p: Phrase) -> None:
    who, key = call.names("use")
    if used := call.state.abilities.uses.get((who, key)):
        call.step.emit(MACHINE.counted(who, key, used - 1))

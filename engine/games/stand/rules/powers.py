"""Using a passage of an ability: its PA, its targets, and what its line may say."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from engine.abilities import costs, standing, targets
from engine.abilities.calls import Call
from engine.abilities.passages import Ability, Passage
from engine.abilities.phrases import Phrase, block, leaf
from engine.abilities.scope import Scope
from engine.abilities.vocabulary import HEADER
from engine.commands import stand as cmd
from engine.events import stand as ev
from engine.games.stand.rules import attacks, hooks, skill_lines
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.dying import check_present
from engine.games.stand.rules.machine import MACHINE, RULE, WORDS
from engine.games.stand.rules.power_attacks import Line, attack
from engine.games.stand.rules.turns import spend_pa
from engine.kernel.dice import forbid
from engine.kernel.errors import Refused
from engine.kernel.messages import msg, one_of
from engine.kernel.names import find
from engine.state.stand import Combat

PA_BY_GRADE = {"common": 1, "medium": 2, "signature": 2}

WORDS.line(HEADER, "grade", "<kind:common/medium/signature>", needs=("action",))


def grade_of(passage: Passage) -> str:
    return passage.headers["grade"].word("kind") if "grade" in passage.headers else "common"


def _in_pa(passage: Passage) -> list[Phrase]:
    return [cost for cost in passage.costs if cost.word("resource") == "pa"]


def pa_cost(scope: Scope, passage: Passage, prepared: bool = True) -> int:
    """Of an action. Unless `prepared` is off, a preparation counts."""
    if written := _in_pa(passage):
        return sum(scope.count(cost["amount"]) for cost in written)
    begun, grade = scope.state.vitals[scope.who].prepared, grade_of(passage)
    is_ready = (
        prepared and begun and begun.skill == passage.name and begun.round < scope.state.round
    )
    return 1 if is_ready and grade == "medium" else PA_BY_GRADE[grade]


def without_pa(passage: Passage) -> Passage:
    """An action's PA are of this turn alone, and are spent apart from its other costs."""
    written = _in_pa(passage)
    kept = tuple(cost for cost in passage.costs if cost not in written)
    return evolve(passage, costs=kept) if written else passage


def begin(call: Call, passage: Passage, used: ev.SkillUsed) -> None:
    """Spend what an action costs."""
    step, who = call.step, call.who
    spend_pa(step, who, pa_cost(call, passage), "stand.skill")
    standing.check_free_to(MACHINE, step, who, "use")
    if used.target is not None:
        check_present(step.state, step.state.bodies[used.target])
    step.emit(used)
    prepared = step.state.vitals[who].prepared
    if prepared and prepared.skill == passage.name:
        step.emit(ev.PreparationEnded(who, passage.name, "used"))
    costs.settle_spent(call, passage.costs)
    costs.take(call, without_pa(passage))


def actions_named(state: Combat, who: str, name: str) -> list[tuple[str, Passage]]:
    return [each for each in hooks.passages_named(state, who, name) if each[1].hook is None]


def named_by(c: Line) -> tuple[str, ...]:
    return () if c.target is None else (c.target, *getattr(c, "others", ()))


def act(step: OpenStep, c: Line, who: str, found: Sequence[tuple[str, Passage]]) -> None:
    source, passage = _meant(c, found)
    call = Call(MACHINE, step, who, source, passage.name).read_line(c)
    call.facts["condition"] = (passage.condition,) if passage.condition else ()
    aim(call, passage, c, ())
    only = call.them[0] if len(call.them) == 1 else None
    begin(call, passage, ev.SkillUsed(who, passage.name, only, RULE))
    perform(call, passage, c)


def _meant(c: Line, found: Sequence[tuple[str, Passage]]) -> tuple[str, Passage]:
    """Of an ability's actions, the one that the line picks."""
    picked = [each for each in found if each[1].label and find(each[1].label, c.picks)]
    fitting = picked or [each for each in found if not each[1].label] or found
    if len({passage.label for _, passage in fitting}) > 1:
        labels = one_of(dict.fromkeys(passage.label for _, passage in fitting))
        message = msg("{name} has several actions: {labels}.", name=found[0][1].name, labels=labels)
        raise Refused(RULE, message, msg("Give each with `pick WORD`."))
    attacking = isinstance(c, cmd.Attack)
    return min(fitting, key=lambda each: each[1].rolls != attacking)


def aim(call: Call, passage: Passage, c: Line, met: tuple[str, ...]) -> None:
    """Settle its targets: those named, or else those that it implies. `met` are its trigger's."""
    step, named, name = call.step, named_by(c), passage.name
    for at, body in enumerate(named):
        check_present(step.state, step.state.bodies[body])
        if body in named[:at]:
            raise Refused(RULE, msg("The line names {body} twice.", body=body))
    is_aimed = passage.needs_targets or passage.rolls
    if not named:
        them = targets.implied(call, passage, met)
        if them is None or (passage.rolls and not them):
            raise targets.unknown(call)
        call.them = them
    elif is_aimed:
        if len(named) > 1 and passage.aim is None and not met:
            hint = msg("An ability with several has a `targets` line.")
            raise Refused(RULE, msg("{name} has one target.", name=name), hint)
        bodies = step.state.bodies
        theirs = [body for body in bodies if bodies[body] in {bodies[other] for other in met}]
        targets.check(call, step, passage, named, theirs)
        call.them = named
    elif "for-some" in passage.ops:
        call.them, call.named = met, named
    else:
        raise Refused(RULE, msg("{name} has no effect on a target.", name=name))


def check_no_attack(c: Line, name: str, *allowed: str) -> None:
    forbid(
        c, *(word for word in ("roll", "total", "damage", "damage_total") if word not in allowed)
    )
    told = c.verdict or c.crit or c.kills or c.marks is not None
    if isinstance(c, cmd.Attack) or told or c.bonus or c.using or c.in_person:
        raise Refused(RULE, msg("{name} makes no attack, and this line speaks of one.", name=name))


def check_as_declared(c: Line, name: str) -> None:
    by_hand = (
        c.formula,
        c.est_halves,
        c.ene_halves,
        getattr(c, "hits", None),
        getattr(c, "pay", None),
    )
    if any(value is not None for value in by_hand):
        raise Refused(RULE, msg("{name} has its own dice, hits and cost.", name=name))


def perform(call: Call, passage: Passage, c: Line) -> None:
    """All that follows its costs. The line's own effects come after its own."""
    step, name, lines = call.step, passage.name, [*passage.body.items]
    check_as_declared(c, name)
    if passage.label and (word := find(passage.label, call.picks)):
        call.picks.remove(word)
    skill_lines.check(c.effects, passage.rolls)
    if by_hand := skill_lines.lines_of(
        skill_lines.of_attack(c.effects) if passage.rolls else c.effects
    ):
        them = Phrase("these", map(leaf, call.them or (call.who,)))
        lines.append(Phrase("among-these", who=them, do=block(by_hand)))
    if not passage.rolls:
        check_no_attack(c, name)
        attacks.check_using(step, c, call.who, passage)
        call.run(lines)
        return
    costs.check_could_pay(call, [cost for cost in passage.costs if "on_success" in cost])
    attack(call, passage.headers["attack"], c)
    attacks.check_using(step, c, call.who, passage)
    owed = [Phrase("on-hit", do=block(due))] if (due := list(costs.owed(passage))) else []
    call.run([Phrase("conclude"), *owed, *lines])


def _flaws(ability: Ability) -> Iterator[Refused]:
    for passage in ability.passages:
        in_pa = _in_pa(passage)
        if "grade" in passage.headers and in_pa:
            yield Refused(RULE, msg("A grade sets the PA of an action that has no `pay` in PA."))
        if not passage.hook and any("any" in cost or "on_success" in cost for cost in in_pa):
            yield Refused(RULE, msg("An action's PA are a fixed cost, and are paid first."))


MACHINE.checks.append(_flaws)

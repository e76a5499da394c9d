"""Using a feature or an ability: on whom, with which roll, and with which effects."""

from functools import partial

from engine.abilities import choices, costs, hooks, targets
from engine.abilities.calls import Call
from engine.abilities.passages import Passage
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.events.abilities import ChoiceAsked
from engine.events.core import DamageDiceIgnored
from engine.games.daggerheart.rules import (
    actions,
    blows,
    by_hand,
    checks,
    conditions,
    declarations,
    deeds,
    holds,
    openings,
    outcomes,
    position,
    questions,
    spotlight,
    weapons,
)
from engine.games.daggerheart.rules.base import (
    OpenStep,
    can_be_attacked,
    check_can_act,
    check_in_play,
    check_targets,
    decides,
    owned,
)
from engine.games.daggerheart.rules.checks import Mark, Modifier
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.openings import Opening
from engine.kernel.dice import forbid
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import Keyword, msg
from engine.kernel.names import find
from engine.state.daggerheart import PARTY, PC, Asked

RULE = "dh.feature"


@decides(cmd.Use)
def use(step: OpenStep, c: cmd.Use) -> None:
    asked = questions.addressed(step.state, c) if step.state.questions else None
    if asked and isinstance(asked.cause, ChoiceAsked):
        _check_bare(step, c, asked, rolls=False)
        questions.close(step, asked, "use")
        choices.answer(MACHINE, step, asked.cause, c.targets)
        _check_damage_used(step, c, by_chance=True)
    elif asked and asked.offer and holds.hold_of(asked).stage:
        if not hooks.passage_of(MACHINE, step.state, asked.offer).rolls:
            _check_no_roll(c)
        holds.take(step, asked, asked.offer, c.targets, partial(_roll_at_once, step, c))
        _check_bare(step, c, asked, rolls=_ROLLED in step.notes)
        if outcomes.TAKEN_UP not in step.notes:
            forbid(c, "damage", "damage_total")
    else:
        _begin(step, c, openings.of_answer(step, "use") or _opening(step, c))


_ROLLED = "rolled at once"


def _check_bare(step: OpenStep, c: cmd.Use, asked: Asked, rolls: bool) -> None:
    if c.payments or c.effects or c.approach or c.to:
        message = msg("An answer in the middle of an action takes no `then`, `paying` or move.")
        raise Refused(RULE, message, msg("Write that on a line of its own, afterwards."))
    if not rolls:
        _check_no_roll(c)


def _check_no_roll(c: cmd.Use, has_dice: bool = True) -> None:
    if actions.has_roll_clauses(c) or c.verdict or c.trait or c.difficulty is not None:
        hint = msg("Leave that clause out.")
        if c.roll and has_dice:
            hint = msg("Its own dice go in `effect-roll`, or in `damage` if they are damage.")
        raise Refused(RULE, msg("{name} makes no roll.", name=c.feature), hint)


def _does_more(c: cmd.Use) -> bool:
    """Whether the line has a cost or an effect of its own."""
    return bool(c.payments or c.effects) or outcomes.speaks_of_harm(c)


def _opening(step: OpenStep, c: cmd.Use) -> Opening:
    sheet = step.state.sheets[c.actor]
    if opening := openings.of_ability(step, c.actor, c.feature, attack=False):
        return opening
    if _does_more(c) and find(c.feature, (held.name for held in sheet.features)) is None:
        undeclared = declarations.feature_of(step, cmd.AddFeature(c.actor, c.feature))
        return openings.of_feature(step, c.actor, undeclared)
    missing = msg('{who} has no feature "{name}".', who=c.actor, name=c.feature)
    try:
        rule = "dh.hope" if sheet.kind == PC else "dh.fear"
        name = owned(MACHINE.abilities(step.state, c.actor), c.feature, rule, missing).name
    except Refused as refusal:
        note = msg("With `then` and an effect, or `paying` and a cost, it needs no declaration.")
        refusal.notes.append(note)
        refusal.hint = openings.as_an_option(step.state, c.actor, c.feature) or refusal.hint
        raise
    feature = next(each for each in sheet.features if each.name == name)
    if feature.weapon and (feature.effects or feature.trigger or feature.paid_on_hit):
        raise openings.is_an_attack(feature.name)
    return openings.of_feature(step, c.actor, feature)


def _begin(step: OpenStep, c: cmd.Use, opening: Opening) -> None:
    (call, passage, offered, *_), sheet = opening, step.state.sheets[c.actor]
    if opening.required and not costs.can_pay(call, passage):
        # An earlier answer took its last use.
        return
    if not offered:
        check_can_act(step.state, c.actor)
    openings.check_can_use(step, opening)
    openings.check_choices(step, [opening])
    is_action_roll = spotlight.is_action_roll(step.state, c.actor, passage)
    if is_action_roll and not offered:
        actions.begin(step, c.actor, "use")
    elif not (offered or sheet.side == PARTY or opening.is_reaction or c.is_reaction):
        spotlight.take_spotlight(step, c.actor)
    position.move_on_the_way(step, c.actor, c.approach, c.to)
    call.them = _targets(step, c, opening)
    openings.pay(step, opening, len(c.experiences))
    by_hand.pay(step, c.actor, passage.name, c.payments)
    if "roll" in passage.headers:
        deed = _roll(step, c, call, passage, is_action_roll)
        deeds.rolled(step, evolve(deed, use=openings.kept(opening)))
        return
    _check_no_roll(c, passage.has_dice)
    if opening.waiting:
        blows.resume(step, opening.waiting, used=True)
    call.calm, them = MACHINE.questions(step.state), call.them
    openings.run(call, passage.body.items)
    _end(step, c, passage, them, call.calm)


def _end(step: OpenStep, c: cmd.Use, passage: Passage, them: tuple[str, ...], calm: int) -> None:
    kinds = {effect.kind for effect in (*getattr(passage.origin, "effects", ()), *c.effects)}
    deals = "deal" in passage.ops or "inflict" in passage.ops
    by_hand.after_use(step, c, passage.name, them, not deals, calm)
    _check_damage_used(step, c, {"need", "deal"} <= kinds, "deal" in passage.ops)


def _check_damage_used(step: OpenStep, c: cmd.Use, by_chance: bool, branches: bool = False) -> None:
    """As after a miss, damage may have been written for a part that then did not come."""
    if by_chance or not outcomes.has_damage(c):
        return
    frames = (getattr(event, "frame", None) for event in step.events)
    waits = any(frame and (frame.damage or frame.damage_total is not None) for frame in frames)
    if waits or any(isinstance(event, ev.DamageRolled) for event in step.events):
        return
    if not branches:
        forbid(c, "damage", "damage_total")
    step.emit(DamageDiceIgnored())


def _targets(step: OpenStep, c: cmd.Use, opening: Opening) -> tuple[str, ...]:
    call, passage = opening.call, opening.passage
    met, against = call.them, "roll" in passage.headers and _is_opposed(c, passage)
    if c.targets and "for-some" in passage.ops and not (passage.needs_targets or against):
        call.named = c.targets
        return met
    if not (against or _does_more(c)) and targets.settles_area(call, passage, c.targets, met):
        return met
    if not c.targets:
        found = met if opening.required else targets.implied(call, passage, met)
        if found is None:
            raise targets.unknown(call)
        return found
    if not (passage.needs_targets or against or _does_more(c)):
        raise Refused(RULE, msg("{name} has no effect on a target.", name=passage.name))
    tends = not passage.ops.isdisjoint(("clear", "lift")) or any(
        e.kind in ("clear", "lift") for e in c.effects
    )
    for target in c.targets:
        if target not in call.names("down"):
            check_in_play(step.state, target, RULE)
    targets.check(call, step, passage, c.targets, met)
    check_targets(step.state, [t for t in c.targets if not tends or can_be_attacked(step.state, t)])
    return c.targets


# Its own roll


def _is_opposed(c: cmd.Use, passage: Passage) -> bool:
    return "difficulty" not in passage.headers["roll"] and c.difficulty is None


def _marks(step: OpenStep, c: cmd.Use, call: Call, passage: Passage) -> list[Mark]:
    """Its own Difficulty, or else the line's, or else that of each target."""
    header, state = passage.headers["roll"], step.state
    if "difficulty" in header:
        needed = call.number(header["difficulty"])
        if c.difficulty not in (None, needed):
            message = msg("{name} rolls against Difficulty {n}.", name=call.name, n=needed)
            raise Refused(RULE, message)
        return [checks.difficulty(state, c, needed)]
    opposed = [who for who in call.them if who in state.vitals and who != call.who]
    if opposed and c.difficulty is None:
        return [checks.mark(state, c, who) for who in opposed]
    return [checks.difficulty(state, c, c.difficulty)]


def _trait(step: OpenStep, c: cmd.Use, passage: Passage) -> Modifier:
    """Its own, or else one of the PC's choosing."""
    trait = passage.headers["roll"].word("trait")
    if trait and c.trait not in (None, trait):
        message = msg("{name} rolls `{trait}`.", name=passage.name, trait=Keyword(trait))
        raise Refused(RULE, message, msg("Leave that clause out."))
    if trait:
        return weapons.trait_named(step.state, c.actor, trait, passage.name)
    is_pc = step.state.sheets[c.actor].kind == PC
    return checks.trait_modifier(step.state, c.actor, c.trait) if is_pc else Modifier()


def _roll(step: OpenStep, c: cmd.Use, call: Call, passage: Passage, action: bool) -> ev.Deed:
    against, base = _marks(step, c, call, passage), _trait(step, c, passage)
    base = base._replace(name=passage.name)
    if action:
        base = base._replace(flags=(*base.flags, *["attack"] * openings.is_spell_attack(passage)))
        return actions.action_roll(step, c.actor, c, "action", base, against)
    return actions.reaction_roll(step, c.actor, c, base, against)


def _roll_at_once(step: OpenStep, c: cmd.Use, call: Call, passage: Passage) -> None:
    """In the middle of another's roll or damage, it is a reaction roll."""
    step.notes[_ROLLED] = True
    check = deeds.at_once(step, _roll(step, c, call, passage, action=False))
    deeds.read_own_roll(call, check)
    call.run(costs.owed(passage) if check.success else ())


@deeds.goes_on(cmd.Use)
def _rolled(step: OpenStep, c: cmd.Use, deed: ev.Deed) -> None:
    assert deed.use
    actions.reap(step, deed.check)
    if deed.check.success:
        openings.pay_on_success(step, deed.use)
    if "attack" in deed.check.flags:
        conditions.reveal(step, c.actor)
    calm = MACHINE.questions(step.state)
    passage = openings.after_roll(step, deed.use, deed)
    _end(step, c, passage, deed.use.targets * deed.check.success, calm)
    actions.finish(step, deed.check)

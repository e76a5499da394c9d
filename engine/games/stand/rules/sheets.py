"""Characters, Stands and skills joining a fight, and later changes to their sheets."""

from engine.commands import stand as cmd
from engine.core_rules import check_can_hold, check_room, check_unique, check_within
from engine.events import stand as ev
from engine.games.stand.rules import dying, skill_lines, skills
from engine.games.stand.rules.base import OpenStep, decides
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.statistics import on_the_sheet, subject
from engine.kernel.bounds import check_in_bounds, complete
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.state.stand import points

RULE = "core.setup"
# The chapter gives the Destructive Power bonus of one rank only.
POWER_BONUS = {"B": 3}

AddsCharacter = cmd.AddCharacter | cmd.AddPartialCharacter
AddsStand = cmd.AddStand | cmd.AddPartialStand
_N = int | None


@decides(cmd.AddCharacter, cmd.AddPartialCharacter)
def add_character(step: OpenStep, c: AddsCharacter) -> None:
    check_room(step)
    check_unique(c.name, step.state.bodies)
    whole = None not in (c.side, c.hp, c.agi, c.est_halves, c.ene_halves)
    attack = (c.attack or 0) if whole else c.attack
    step.emit(ev.CharacterJoined(c.name, c.side, *_numbers(c), attack))
    dying.check_fall(step, c.name)


@decides(cmd.AmendCharacter)
def amend_character(step: OpenStep, c: cmd.AmendCharacter) -> None:
    who = c.name
    if c == cmd.AmendCharacter(who):
        raise _nothing_amended()
    if c.hp is not None:
        dying.check_alive(step.state, who)
    if c.agi is not None and on_the_sheet(step.state, who, "agi").bounds:
        check_in_bounds(step, subject(who, "agi"), who, "agi", c.agi)
    step.emit(ev.CharacterAmended(who, c.side, *_numbers(c), c.attack))
    for resource, value in (("hp", c.hp), ("est", c.est_halves), ("ene", c.ene_halves)):
        if value is not None:
            complete(step, who, resource)
    if c.hp is not None:
        dying.rise_or_fall(step, who, RULE)


def _numbers(c: AddsCharacter | cmd.AmendCharacter) -> tuple[_N, _N, _N, _N, _N, _N, _N]:
    """HP, AGI, EST and ENE, each resource with its maximum."""
    hp_max = _maximum(c.hp, c.hp_max)
    est_max = _maximum(c.est_halves, c.est_max_halves)
    ene_max = _maximum(c.ene_halves, c.ene_max_halves)
    if c.hp is not None and hp_max is not None:
        check_within("hp", hp_max, 1)
        check_within("hp", c.hp, -hp_max, hp_max)
    for word, halves, most in (("est", c.est_halves, est_max), ("ene", c.ene_halves, ene_max)):
        if halves is not None and most is not None:
            check_within(word, points(halves), 0, points(max(0, most)))
    return c.hp, hp_max, c.agi, c.est_halves, est_max, c.ene_halves, ene_max


@decides(cmd.AddStand, cmd.AddPartialStand)
def add_stand(step: OpenStep, c: AddsStand) -> None:
    if held := step.state.sheets[c.owner].stand:
        raise Refused(
            RULE, msg("{who} already has a Stand, {stand}.", who=c.owner, stand=held.name)
        )
    check_unique(c.name, step.state.bodies)
    dur_max, power_bonus = _dur_max(c), _power_bonus(c)
    whole = None not in (c.power, c.speed, c.dur)
    if whole and power_bonus is None:
        raise Refused(
            "stand.power",
            msg(
                "The chapter gives no damage bonus for Power {rank}, and none is invented.",
                rank=c.power,
            ),
            msg("Write the sheet's bonus after the rank, as in `power {rank} +2`.", rank=c.power),
        )
    attack = (c.attack or 0) if whole else c.attack
    step.emit(
        ev.StandManifested(
            c.owner, c.name, c.power, power_bonus, c.speed, c.speed_bonus, c.dur, dur_max, attack
        )
    )


@decides(cmd.AmendStand)
def amend_stand(step: OpenStep, c: cmd.AmendStand) -> None:
    state, who = step.state, c.owner
    stand = state.sheets[who].stand
    if stand is None:
        raise Refused(RULE, msg("{who} has no Stand to amend.", who=who))
    if c.name not in (None, stand.name):
        raise Refused(RULE, msg("{who}'s Stand is {name}.", who=who, name=stand.name))
    if c == cmd.AmendStand(who, c.name):
        raise _nothing_amended()
    power, speed = _power_bonus(c), c.speed_bonus
    # A bonus goes with its rank, so it is kept only where the rank is.
    if c.power and c.power == stand.power and c.power_bonus is None:
        power = on_the_sheet(state, stand.name, "power").value
    if c.speed and c.speed == stand.speed and speed is None:
        speed = on_the_sheet(state, stand.name, "speed").value
    step.emit(
        ev.StandAmended(
            who, stand.name, c.power, power, c.speed, speed, c.dur, _dur_max(c), c.attack
        )
    )
    if c.dur is not None:
        complete(step, who, "dur")


def _dur_max(c: AddsStand | cmd.AmendStand) -> int | None:
    most = _maximum(c.dur, c.dur_max)
    if c.dur is not None and most is not None:
        check_within("dur", c.dur, 0, max(0, most))
    return most


def _power_bonus(c: AddsStand | cmd.AmendStand) -> int | None:
    return POWER_BONUS.get(c.power or "") if c.power_bonus is None else c.power_bonus


@decides(cmd.AddSkill)
def add_skill(step: OpenStep, c: cmd.AddSkill) -> None:
    check_can_hold(c.owner, step.state.sheets[c.owner].skills)
    MACHINE.check_new_name(step, c.owner, c.name)
    _check_skill(c)
    step.emit(
        ev.SkillLearned(c.owner, c.name, c.grade, c.est_halves, c.ene_halves, c.formula, c.effects)
    )


@decides(cmd.AmendSkill)
def amend_skill(step: OpenStep, c: cmd.AmendSkill) -> None:
    name = skills.skill_named(step.state, c.owner, c.name).name
    _check_skill(c)
    step.emit(
        ev.SkillAmended(c.owner, name, c.grade, c.est_halves, c.ene_halves, c.formula, c.effects)
    )
    prepared = step.state.vitals[c.owner].prepared
    if prepared and prepared.skill == name and c.grade != "medium":
        step.emit(ev.PreparationEnded(c.owner, name, "lapsed"))


def _check_skill(c: cmd.AddSkill | cmd.AmendSkill) -> None:
    skills.check_costs(c.est_halves, c.ene_halves)
    skill_lines.check(c.effects, c.formula is not None, declared=True)


def _nothing_amended() -> Refused:
    return Refused(RULE, msg("This line gives no number to fill in or change."))


def _maximum(value: int | None, written: int | None) -> int | None:
    return value if written is None else written

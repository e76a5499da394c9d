"""Skills, declared or by hand, and their preparation."""

from attrs import evolve

from engine.abilities import standing
from engine.abilities.calls import Call
from engine.commands import stand as cmd
from engine.core_rules import check_within
from engine.events import stand as ev
from engine.games.stand.rules import attacks, hooks, offers, powers, skill_lines
from engine.games.stand.rules.attack_roll import Aim, roll_to_hit
from engine.games.stand.rules.base import OpenStep, decides
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.power_attacks import Line
from engine.games.stand.rules.powers import PA_BY_GRADE
from engine.games.stand.rules.statistics import terms_of
from engine.games.stand.rules.turns import spend_pa
from engine.kernel.dice import forbid
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, msg
from engine.kernel.names import fold, suggest
from engine.state.stand import FREE_ATTACK, Combat, Skill, points

RULE = "stand.skill"


def _declared(state: Combat, who: str, name: str) -> Skill | None:
    return next((each for each in state.sheets[who].skills if fold(each.name) == fold(name)), None)


def skill_named(state: Combat, who: str, name: str) -> Skill:
    if skill := _declared(state, who, name):
        return skill
    known = [skill.name for skill in state.sheets[who].skills]
    known += (ability.name for ability in MACHINE.abilities(state, who))
    raise Refused(
        RULE,
        msg('{who} has no skill "{name}".', who=who, name=name),
        suggest(name, known)
        or msg(
            "Declare it with `skill`, or give the line an effect with `then` "
            "or a cost with `paying`."
        ),
    )


@decides(cmd.Prepare)
def prepare(step: OpenStep, c: cmd.Prepare) -> None:
    passages = [passage for _, passage in powers.actions_named(step.state, c.actor, c.skill)]
    passages = passages or [skill_lines.passage_of(skill_named(step.state, c.actor, c.skill))]
    name, grades = passages[0].name, [powers.grade_of(passage) for passage in passages]
    if "medium" not in grades:
        raise Refused(
            RULE,
            msg(
                "Only a medium skill can be prepared, and {skill} is {grade}.",
                skill=name,
                grade=Keyword(grades[0]),
            ),
            None
            if passages[0].costs and not passages[0].origin
            else msg("It is used whole, for {pa} PA.", pa=PA_BY_GRADE[grades[0]]),
        )
    spend_pa(step, c.actor, 1, RULE)
    if earlier := step.state.vitals[c.actor].prepared:
        step.emit(ev.PreparationEnded(c.actor, earlier.skill, "replaced"))
    step.emit(ev.SkillPrepared(c.actor, name, step.state.round))


def _as_ability(step: OpenStep, c: Line, who: str, name: str) -> bool:
    """Play the line if it names an ability, and say whether it did."""
    if step.state.questions:
        offers.take(step, c, who)
        return True
    if not hooks.in_play(step.state) or _declared(step.state, who, name):
        return False
    if found := powers.actions_named(step.state, who, name):
        powers.act(step, c, who, found)
    elif ability := MACHINE.ability(step.state, who, name):
        raise Refused(
            MACHINE.rule,
            msg(
                "{name} has no action for {who}, and nothing asks about it now.",
                name=ability.name,
                who=who,
            ),
            msg("It is offered when its trigger holds and it can be paid for."),
        )
    return bool(found)


@decides(cmd.Attack)
def attack(step: OpenStep, c: cmd.Attack) -> None:
    """The line is a skill's if it names one, and otherwise a basic attack."""
    who = step.state.bodies[c.actor]
    if c.skill is not None:
        if _as_ability(step, c, who, c.skill):
            return
        if c.hits is not None or c.pay:
            raise Refused(
                RULE, msg("A skill is one hit with its own cost, so it takes no `hits` or `pay`.")
            )
        skill = _as_used(step, c, who, c.skill, True)
        _begin(step, skill, c.target)
        _aim(step, c, skill, c.actor, c.target)
        return
    if _is_by_hand(c):
        raise Refused(
            "stand.by-hand", msg("`dice` and `paying` belong to a skill. Name it after `with`.")
        )
    if step.state.questions:
        step.emit(ev.QuestionAnswered(who, FREE_ATTACK, "attack"))
        attacks.basic_attack(step, c, c.actor, c.target, FREE_ATTACK)
    else:
        spend_pa(step, who, 1)
        attacks.basic_attack(step, c, c.actor, c.target, "attack")


@decides(cmd.Use)
def use(step: OpenStep, c: cmd.Use) -> None:
    who, target = c.actor, c.target
    if c.others and target is None:
        raise Refused(RULE, msg("Further targets need a first one."))
    if _as_ability(step, c, who, c.skill):
        return
    told = bool(c.verdict or c.crit or c.kills or c.bonus or c.formula) or c.marks is not None
    rolled = bool(c.roll or c.damage) or c.total is not None or c.damage_total is not None
    declared = _declared(step.state, who, c.skill)
    # Dice alone do not make an attack of a skill that is declared without any: they may be a slip.
    meant = not declared or step.loose or c.in_person or bool(c.effects) or _is_by_hand(c)
    attacking = told or bool(declared and declared.formula) or (rolled and meant)
    skill = _as_used(step, c, who, c.skill, attacking and target is not None)
    if c.others:
        raise Refused(RULE, msg("{name} has one target.", name=skill.name))
    _begin(step, skill, target)
    if attacking and target is not None:
        stand = step.state.sheets[who].stand
        _aim(step, c, skill, stand.name if stand and not c.in_person else who, target)
        return
    forbid(c, "roll", "total", "damage", "damage_total")
    if told or c.using:
        raise Refused(
            RULE, msg("This line speaks of an attack, and has no target. Add one with `on`.")
        )
    attacks.check_using(step, c, who)
    skill_lines.carry_out(skill_lines.begun(step, who, skill.name, skill.effects, target or who))


def _is_by_hand(c: cmd.Attack | cmd.Use) -> bool:
    return c.formula is not None or c.est_halves is not None or c.ene_halves is not None


def _as_used(
    step: OpenStep, c: cmd.Attack | cmd.Use, who: str, name: str, attacking: bool
) -> Skill:
    """The line's dice and costs replace those declared, and its effects come after theirs."""
    if not (c.effects or _is_by_hand(c) or (attacking and step.loose)):
        return skill_named(step.state, who, name)
    skill = _declared(step.state, who, name) or Skill(who, name, "common", 0, 0, None, ())
    est = skill.est_halves if c.est_halves is None else c.est_halves
    ene = skill.ene_halves if c.ene_halves is None else c.ene_halves
    check_costs(est, ene)
    skill_lines.check(c.effects, attacking)
    return evolve(
        skill,
        est_halves=est,
        ene_halves=ene,
        formula=c.formula or skill.formula,
        effects=skill.effects + (skill_lines.of_attack(c.effects) if attacking else c.effects),
    )


def check_costs(est_halves: int, ene_halves: int) -> None:
    check_within("est", points(est_halves), 0)
    check_within("ene", points(ene_halves), 0)


def _begin(step: OpenStep, skill: Skill, target: str | None) -> None:
    who, name = skill.who, skill.name
    used = ev.SkillUsed(who, name, target)
    if not _declared(step.state, who, name):
        used = ev.SkillUsed(who, name, target, "stand.by-hand", improvised=True)
    powers.begin(Call(MACHINE, step, who, who, name), skill_lines.passage_of(skill), used)


def _aim(step: OpenStep, c: cmd.Attack | cmd.Use, skill: Skill, body: str, target: str) -> None:
    who, name = skill.who, skill.name
    standing.check_free_to(MACHINE, step, who, "attack")
    more = skill_lines.bonuses(skill.effects, name) + attacks.bonus_of(c)
    aim = Aim(body, target, "skill", 1, terms_of(step.state, body, "attack", *more), name)
    swing = attacks.swing_of(step, c, *roll_to_hit(step, c, aim), skill.formula, name)
    effects = skill_lines.begun(step, who, name, skill.effects, target) if skill.effects else None
    attacks.follow_through(step, swing, effects)
    attacks.check_using(step, c, who)

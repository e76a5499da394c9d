"""The three death moves."""

from engine.commands import daggerheart as cmd
from engine.core_rules import check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import marks, questions
from engine.games.daggerheart.rules.base import OpenStep, decides
from engine.games.daggerheart.rules.duality import tone_against_word, written_tone
from engine.games.daggerheart.rules.hope import most_hope
from engine.games.daggerheart.rules.statistics import by_the_rules, duality_dice, known, statistic
from engine.kernel.bounds import leave_out
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, msg
from engine.kernel.records import OUTCOME
from engine.kernel.unknowns import is_incomplete, lacking_on_the_line
from engine.state.daggerheart import DEATH_MOVE, FEAR, HOPE, SPLIT

RISK = "dh.risk-it-all"


@decides(cmd.BlazeOfGlory)
def blaze_of_glory(step: OpenStep, c: cmd.BlazeOfGlory) -> None:
    questions.answer(step, c.actor, "blaze-of-glory", DEATH_MOVE, ev.Fell)
    step.emit(ev.BlazeBegan(c.actor))


@decides(cmd.AvoidDeath)
def avoid_death(step: OpenStep, c: cmd.AvoidDeath) -> None:
    questions.answer(step, c.actor, "avoid-death", DEATH_MOVE, ev.Fell)
    step.emit(ev.FellUnconscious(c.actor))
    step.emit(ev.SceneWorsened())
    purpose, level = f"avoid-death {c.actor}", statistic(step.state, c.actor, "level").value
    if not (c.roll or c.verdict) and step.omits(purpose):
        leave_out(step, c.actor, "scars")
        return
    roll, scarred = None, c.verdict == "failure"
    if not c.verdict:
        level = known(step.state, c.actor, "level", "success", "failure")
    if c.roll or not c.verdict:
        roll = step.dice.roll(purpose, duality_dice(step.state, c.actor)[:1], c.roll)
    bonus = by_the_rules(step.state, c.actor, "scar-roll")
    if roll and level is not None and scarred != (roll.value + bonus <= level):
        if c.verdict:
            message = msg(
                "The Hope die shows {face} against level {level}, and the line says `{word}`.",
                face=roll.value,
                level=level,
                word=Keyword(c.verdict),
            )
            step.contradict(Refused("core.outcome", message, clause=OUTCOME))
        else:
            scarred = True
    step.emit(ev.ScarRolled(c.actor, roll, level, scarred, bonus))
    if scarred:
        set_scars(step, c.actor, step.state.vitals[c.actor].scars + 1, "dh.avoid-death")


def set_scars(step: OpenStep, who: str, scars: int, rule: str) -> None:
    lost = max(0, step.state.vitals[who].hope - most_hope(scars))
    step.emit(ev.ScarsChanged(who, scars, lost, rule))
    if not most_hope(scars):
        step.emit(ev.Retired(who))


@decides(cmd.RiskItAll)
def risk_it_all(step: OpenStep, c: cmd.RiskItAll) -> None:
    questions.answer(step, c.actor, "risk-it-all", DEATH_MOVE, ev.Fell)
    roll, tone = None, written_tone(c)
    if c.roll or tone is None:
        roll = step.dice.roll(f"risk-it-all {c.actor}", duality_dice(step.state, c.actor), c.roll)
        tone = tone_against_word(step, roll, tone)
    step.emit(ev.RiskRolled(c.actor, roll, tone))
    if tone == FEAR:
        step.emit(ev.Died(c.actor))
    elif tone == HOPE:
        step.emit(ev.SplitOffered(c.actor, roll.faces[0] if roll else None))
    else:
        _recover(step, c.actor, marks.ALL, marks.ALL)


@decides(cmd.Split)
def split(step: OpenStep, c: cmd.Split) -> None:
    offer = questions.answer(step, c.actor, "split", SPLIT, ev.SplitOffered)
    vitals = step.state.vitals[c.actor]
    marked = None if is_incomplete(step.state, c.actor, "hp-marked") else vitals.hp_marked
    check_within("hp", c.hp, 1, marked, RISK)
    check_within("stress", c.stress, 0, vitals.stress_marked, RISK)
    most = offer.count or duality_dice(step.state, c.actor)[0]
    if c.hp + c.stress > most:
        message = msg("The Hope die clears {n} in all, not {got}.", n=most, got=c.hp + c.stress)
        raise Refused(RISK, message)
    _recover(step, c.actor, c.hp, c.stress)


def split_by_default(step: OpenStep, offer: ev.SplitOffered) -> None:
    """HP first, and the rest on Stress."""
    who, count = offer.who, offer.count
    if count is None and not step.loose:
        raise lacking_on_the_line(msg("the face of the Hope die"), "roll F F", ["split"])
    if count is None:
        marks.clear_some(step, who, "hp", RISK)
    else:
        unsure = is_incomplete(step.state, who, "hp-marked")
        hp = count if unsure else min(count, step.state.vitals[who].hp_marked)
        _recover(step, who, hp, count - hp)


def _recover(step: OpenStep, who: str, hp: int, stress: int) -> None:
    marks.clear_hp(step, who, hp, RISK)
    if stress and step.state.vitals[who].stress_marked:
        marks.clear_stress(step, who, stress, RISK)

"""Sentences for the Spotlight, rolls, Hope and Fear."""

from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.spotlight import waiting
from engine.games.daggerheart.rules.statistics import defence
from engine.games.daggerheart.story.words import TERMS, tells, term
from engine.kernel.messages import all_of, joined, msg
from engine.kernel.rolls import Roll, spell_pool
from engine.narration.phrases import MAJOR, QUIET, TURN, Face, Said, arithmetic, faces, sentences
from engine.state.daggerheart import CRITICAL, FEAR, HOPE, PC, PLAYERS, Combat

_CAUSES = {
    "fear": msg("after a roll with Fear"),
    "failure": msg("after a failure"),
    "interrupt": msg("by interrupting"),
    "feature": msg("through a feature"),
    "record": msg("as an adversary acts"),
    "consequence": msg("for a consequence"),
    "golden-opportunity": msg("for a golden opportunity"),
    "looked-to-gm": msg("because the players look to the GM"),
}
_SPENT_ON = {
    "dh.help": msg("to help"),
    "dh.experience": msg("on an Experience"),
    "dh.tag-team": msg("on the Tag Team"),
    "dh.gm-turn": msg("to interrupt"),
    "dh.adversary-spotlight": msg("on a further spotlight"),
}


@tells(ev.QuestionAnswered)
def question_answered(e: ev.QuestionAnswered, _: Combat) -> object:
    declined = e.name and e.answer == "pass"
    return declined and Said(QUIET, msg("{who} does not use {name}.", who=e.who, name=e.name))


@tells(ev.TokensSpent, ev.ChoiceOffered)
def silent(event: object, state: Combat) -> None:
    """Their changes are shown beside a neighbour's sentence."""


@tells(ev.SpotlightPassed)
def spotlight_passed(e: ev.SpotlightPassed, state: Combat) -> object:
    if e.holder != PLAYERS:
        cause = _CAUSES.get(e.cause, e.cause)
        return Said(TURN, msg("The GM takes the Spotlight, {cause}", cause=cause))
    if len(queue := waiting(state)) > 1:
        return Said(
            TURN, msg("The players have the Spotlight; {who} has waited longest", who=queue[0])
        )
    return Said(TURN, msg("The players have the Spotlight"))


@tells(ev.AdversarySpotlighted)
def adversary_spotlighted(e: ev.AdversarySpotlighted, state: Combat) -> object:
    if e.rule == "dh.group-attack" or (e.acts and e.rule in ("dh.ally", "core.record")):
        return None
    if e.count > 1:
        return msg(
            "{who} is spotlighted again, which makes {n} in this GM turn.", who=e.who, n=e.count
        )
    return msg("{who} is spotlighted.", who=e.who) if state.spotlit or not e.acts else None


@tells(ev.ReadinessChanged)
def readiness_changed(e: ev.ReadinessChanged, _: Combat) -> object:
    return msg("{who} is Slow, and gets ready.", who=e.who) if e.ready else None


@tells(ev.PCActed)
def pc_acted(e: ev.PCActed, state: Combat) -> object:
    if not e.again:
        return None
    return Said(
        QUIET,
        msg(
            "{who} acts twice running; {other} has waited longest.",
            who=e.who,
            other=waiting(state)[0],
        ),
    )


@tells(ev.TokensRefilled)
def tokens_refilled(e: ev.TokensRefilled, _: Combat) -> object:
    return msg("No standing PC has a token, so all are refilled.")


@tells(ev.HopeGained)
def hope_gained(e: ev.HopeGained, _: Combat) -> object:
    return e.rule != "core.ruling" and sentences(
        e.amount and msg("{who} gains {n} Hope.", who=e.who, n=e.amount),
        e.lost and msg("{who}'s Hope is full, and {n} {n:is|are} lost.", who=e.who, n=e.lost),
    )


@tells(ev.FearGained)
def fear_gained(e: ev.FearGained, _: Combat) -> object:
    return e.rule != "core.ruling" and sentences(
        e.rule == "dh.momentum" and msg("Momentum:"),
        e.amount and msg("The GM gains {n} Fear.", n=e.amount),
        e.lost and msg("Fear is full, and {n} {n:is|are} lost.", n=e.lost),
    )


@tells(ev.HopeSpent)
def hope_spent(e: ev.HopeSpent, _: Combat) -> object:
    if e.rule == "dh.feature":
        return msg("{who} loses {n} Hope.", who=e.who, n=e.amount)
    why = _SPENT_ON.get(e.rule)
    return why and msg("{who} spends {n} Hope {why}.", who=e.who, n=e.amount, why=why)


@tells(ev.FearSpent)
def fear_spent(e: ev.FearSpent, _: Combat) -> object:
    why = _SPENT_ON.get(e.rule)
    return why and msg("The GM spends {n} Fear {why}.", n=e.amount, why=why)


@tells(ev.FeatureUsed)
def feature_used(e: ev.FeatureUsed, _: Combat) -> object:
    return msg("{who} uses {name}.", who=e.who, name=e.name)


@tells(ev.AttackDeclared)
def attack_declared(e: ev.AttackDeclared, _: Combat) -> object:
    targets = all_of(e.targets)
    if e.area:
        caught = msg("It catches {targets}.", targets=targets)
        return sentences(_attack_on(e, msg("an area")), caught)
    return _attack_on(e, targets)


def _attack_on(e: ev.AttackDeclared, targets: object) -> object:
    if e.name:
        return msg("{who} attacks {targets} with {name}.", who=e.who, targets=targets, name=e.name)
    if e.kind == "unarmed":
        return msg("{who} attacks {targets} unarmed.", who=e.who, targets=targets)
    return msg("{who} attacks {targets}.", who=e.who, targets=targets)


def duality_dice(roll: Roll) -> object:
    if roll.dice_sum is not None:
        return msg("{n} on the dice", n=roll.dice_sum)
    hope, fear = roll.dice[:2]
    return msg("Hope {hope} + Fear {fear}", hope=Face(hope, HOPE), fear=Face(fear, FEAR))


def _edge(result: ev.Result) -> object:
    """Advantage or disadvantage, and where it came from."""
    if not result.sources:
        return None
    causes = joined(s.name or term(s.kind) for s in result.sources)
    if len(result.sources) == 1 and result.sources[0].kind in ("advantage", "disadvantage"):
        return msg("(with {edge})", edge=causes)
    if not result.edge:
        return msg("({causes}: they cancel)", causes=causes)
    edge = TERMS["advantage" if result.edge > 0 else "disadvantage"]
    return msg("(with {edge}: {causes})", edge=edge, causes=causes)


def _against(result: ev.Result, state: Combat) -> object:
    who, needed = result.target, result.needed
    if who is None:
        return None if needed is None else msg("against Difficulty {n}", n=needed)
    shown = defence(state, who).shown if needed is None else needed
    if result.total is None and needed is None:
        return msg("against {who}", who=who)
    if state.sheets[who].kind == PC:
        return msg("against {who}'s Evasion {n}", who=who, n=shown)
    return msg("against {who}'s Difficulty {n}", who=who, n=shown)


def _verdict(kind: str, result: ev.Result) -> object:
    if kind in ("attack", "tag-team"):
        hit = msg("a critical hit") if result.critical else msg("a hit")
        return hit if result.success else msg("a miss")
    success = msg("a critical success") if result.critical else msg("a success")
    return success if result.success else msg("a failure")


def _told(
    e: ev.DualityRolled | ev.AdversaryRolled, sums: list[object], tone: object, state: Combat
) -> list[object]:
    """The first result in full, and then whatever differs for each other target."""
    lines: list[object] = []
    start: object
    for index, (result, total) in enumerate(zip(e.results, sums, strict=True)):
        if total is None:
            start = (
                msg("{who} reacts", who=e.who)
                if e.kind == "reaction"
                else msg("{who} rolls", who=e.who)
            )
        elif index:
            start = total if total != sums[0] or result.total is None else result.total
        elif e.kind == "reaction":
            start = msg("{who} reacts: {roll}", who=e.who, roll=total)
        else:
            start = msg("{who} rolls {roll}", who=e.who, roll=total)
        words = msg(
            "{roll}: {verdict}.",
            verdict=sentences(_verdict(e.kind, result), tone),
            roll=sentences(start, _edge(result), _against(result, state)),
        )
        lines.append(Said(MAJOR, words) if result.critical else words)
    return lines


def _d6s(e: ev.DualityRolled, result: ev.Result) -> object:
    """The advantage die and the helpers', and what they came to."""
    dice: list[object] = [faces(e.d6.dice)] if e.d6 and result.edge else []
    dice += [sentences(h.who, faces(h.roll.dice)) for h in e.helps if h.roll]
    if not dice or not (e.roll and e.roll.faces):
        return None
    sign = "-" if result.swing < 0 else "+"
    if len(dice) == 1:
        return sentences(sign, "d6", dice[0])
    return msg(
        "{sign} {n} from the d6s ({dice})", sign=sign, n=str(abs(result.swing)), dice=joined(dice)
    )


def _duality_sum(e: ev.DualityRolled, result: ev.Result) -> object:
    """As much of it as the record has."""
    dice = e.final
    if dice is None:
        return msg("no dice") if e.is_blaze else result.total
    if not dice.faces and dice.dice_sum is None:
        return result.total or msg("matching dice")
    if result.total is None:
        return sentences(duality_dice(dice), "+ ?")
    return arithmetic(sentences(duality_dice(dice), _d6s(e, result)), e.terms, result.total, TERMS)


@tells(ev.DualityRolled)
def duality_rolled(e: ev.DualityRolled, state: Combat) -> object:
    sums: list[object] = [_duality_sum(e, result) for result in e.results]
    counts = e.tone not in (CRITICAL, None) and e.kind != "reaction"
    tone = counts and msg("with {tone}", tone=term(e.tone))
    first = (
        e.reroll
        and e.roll
        and msg("{who} throws {roll}, and rerolls.", who=e.who, roll=duality_dice(e.roll))
    )
    return [first, *_told(e, sums, tone, state)]


def _d20s(roll: Roll, edge: int) -> object:
    if roll.dice_sum is not None:
        return msg("{n} on the dice", n=roll.dice_sum)
    d20s = 2 if roll.sides[:2] == (20, 20) else 1
    thrown: object = sentences("d20", Face(roll.dice[0]))
    if edge:
        both = faces(roll.dice[:d20s], " ")
        thrown = (
            msg("the higher of {dice}", dice=both)
            if edge > 0
            else msg("the lower of {dice}", dice=both)
        )
    extra = roll.dice[d20s:]
    return sentences(thrown, extra and sentences("+", spell_pool(roll.sides[d20s:]), faces(extra)))


@tells(ev.AdversaryRolled)
def adversary_rolled(e: ev.AdversaryRolled, state: Combat) -> object:
    # A bonus that is all dice has no number to add.
    by_dice = state.sheets[e.who].attack_dice
    terms = [t for t in e.terms if t.value or not (by_dice and t.kind == "attack")]
    sums: list[object] = [
        r.total
        if e.final is None
        else sentences(_d20s(e.final, r.edge), "+ ?")
        if r.total is None
        else arithmetic(_d20s(e.final, r.edge), terms, r.total, TERMS)
        for r in e.results
    ]
    first = (
        e.reroll
        and e.roll
        and msg("{who} throws {roll}, and rerolls.", who=e.who, roll=faces(e.roll.dice, " "))
    )
    return [first, *_told(e, sums, None, state)]


@tells(ev.TagTeamStarted)
def tag_team_started(e: ev.TagTeamStarted, _: Combat) -> object:
    return msg(
        "{who} starts a Tag Team with {partner}, on {target}.",
        who=e.who,
        partner=e.partner,
        target=e.target,
    )


@tells(ev.RollChosen)
def roll_chosen(e: ev.RollChosen, _: Combat) -> object:
    return msg("{chosen}'s roll stands for both.", chosen=e.chosen)


@tells(ev.SessionStarted)
def session_started(e: ev.SessionStarted, _: Combat) -> object:
    return Said(TURN, msg("A new session"))

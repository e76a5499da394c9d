"""Sentences for attacks and the reactions to them."""

from engine.events import stand as ev
from engine.games.stand.rules.statistics import statistic
from engine.games.stand.story.words import LABELS, shown, tells
from engine.kernel.messages import joined, msg
from engine.kernel.rolls import Roll, Term, add_up
from engine.kernel.unknowns import UNKNOWN
from engine.narration.phrases import (
    MAJOR,
    QUIET,
    Said,
    arithmetic,
    faces,
    plus,
    sentences,
    thrown,
)
from engine.state.stand import Combat


def attack_opening(e: ev.HitRolled) -> object:
    names: dict[str, object] = {"attacker": e.attacker, "target": e.target, "n": e.hits}
    if e.hits is None:
        return {
            "counter": msg("{attacker} counters {target}:", **names),
            "free-attack": msg("{attacker} takes the free attack on {target}:", **names),
        }.get(e.kind) or msg("{attacker} attacks {target}:", **names)
    return {
        "counter": msg("{attacker} counters {target} with {n} {n:hit|hits}:", **names),
        "free-attack": msg(
            "{attacker} takes the free attack on {target} with {n} {n:hit|hits}:", **names
        ),
        "skill": e.hits == 1 and msg("{attacker} aims at {target}:", **names),
    }.get(e.kind) or msg("{attacker} attacks {target} with {n} {n:hit|hits}:", **names)


def check_words(roll: Roll | None, terms: tuple[Term, ...], total: int | None) -> object:
    """As much of a d20 and its total as the record has, if anything."""
    if roll is None:
        return None if total is None else str(total)
    return (
        joined([thrown(roll), "+", UNKNOWN], " ")
        if total is None
        else arithmetic(thrown(roll), terms, total, LABELS)
    )


@tells(ev.HitRolled)
def hit_rolled(e: ev.HitRolled, state: Combat) -> object:
    roll = check_words(e.roll, e.terms, e.total)
    nd = statistic(state, e.target, "nd").shown if e.nd is None else e.nd
    if e.margin is None:
        outcome = msg("A hit, as the table wrote.") if e.hit else msg("A miss, as the table wrote.")
        if e.critical:
            outcome = msg("A natural 20!")
        elif not e.verdict:
            outcome = msg("A hit.") if e.hit else msg("A miss.")
    elif e.critical:
        outcome = msg("A natural 20, at margin {margin}!", margin=e.margin)
    elif e.hit:
        outcome = msg("A hit, at margin {margin}.", margin=e.margin)
    else:
        outcome = msg("A miss, by {short}.", short=-e.margin)
    against = roll and msg("{roll} against ND {nd}.", roll=roll, nd=nd)
    words = sentences(attack_opening(e), against, outcome)
    return Said(MAJOR, words) if e.critical else words


@tells(ev.FreeAttackOffered)
def free_attack_offered(e: ev.FreeAttackOffered, _: Combat) -> object:
    return msg("The counter backfires: {who} may attack at once.", who=e.who)


@tells(ev.QuestionAnswered)
def question_answered(e: ev.QuestionAnswered, _: Combat) -> object:
    if e.answer == "pass" and e.question == "free-attack":
        return Said(QUIET, msg("{who} lets the free attack go.", who=e.who))
    return None


@tells(ev.BlockResolved)
def block_resolved(e: ev.BlockResolved, _: Combat) -> object:
    outcome = msg("It holds.") if e.success else msg("It fails.")
    roll, needed = check_words(e.roll, e.terms, e.total), shown(e.needed)
    if roll is None:
        return sentences(msg("{who} blocks, and the GM decides.", who=e.who), outcome)
    return sentences(
        msg("{who} blocks: {roll}, needing {needed}.", who=e.who, roll=roll, needed=needed),
        outcome,
    )


def hits_avoided(e: ev.DodgeResolved) -> object:
    if e.hits is None and e.whole:
        return msg("Every hit is avoided.")
    return msg("Hits avoided: {n} of {hits}.", n=len(e.dodged), hits=shown(e.hits))


@tells(ev.DodgeResolved)
def dodge_resolved(e: ev.DodgeResolved, _: Combat) -> object:
    roll: object = e.total
    if e.roll:
        added: list[object] = ["+", UNKNOWN]
        if e.agi is not None:
            own = plus(e.agi - add_up(e.terms), LABELS["agi"])
            more = [plus(term.value, term.name) for term in e.terms]
            added = [own, *more, "=", joined(face + e.agi for face in e.roll.faces)]
        roll = sentences(f"{len(e.roll.dice)}d20", faces(e.roll.dice, " "), *added)
    opening = msg(
        "{who} dodges: {roll}, needing {needed}.", who=e.who, roll=roll, needed=shown(e.needed)
    )
    if roll is None:
        opening = msg("{who} dodges, and the GM decides.", who=e.who)
    return sentences(opening, hits_avoided(e))

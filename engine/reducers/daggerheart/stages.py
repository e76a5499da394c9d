"""Reducers of the questions that abilities raise."""

from engine.events import daggerheart as ev
from engine.events.abilities import ChoiceAsked
from engine.reducers.core import unchanged
from engine.reducers.daggerheart.base import ask, reduces, with_questions
from engine.state.abilities import ABILITY, CHOICE_OF
from engine.state.daggerheart import ARMOR, Asked, Combat

reduces(
    ev.RollAltered,
    ev.RollSettled,
    ev.DamageRollAltered,
    ev.WoundAltered,
    ev.TollPrevented,
    ev.Redirected,
)(unchanged)


@reduces(ChoiceAsked)
def choice_asked(state: Combat, e: ChoiceAsked) -> Combat:
    return ask(state, CHOICE_OF, e.who, e, e.name)


@reduces(ev.AbilitiesOffered)
def abilities_offered(state: Combat, e: ev.AbilitiesOffered | ev.ArmorOffered) -> Combat:
    offers = e.hold.offers if e.hold else ()
    asked = (Asked(ABILITY, offer.who, e, offer.name, offer) for offer in offers)
    return with_questions(state, (*state.questions, *asked))


@reduces(ev.ArmorOffered)
def armor_offered(state: Combat, e: ev.ArmorOffered) -> Combat:
    state = ask(state, ARMOR, e.who, e)
    return abilities_offered(state, e) if e.hold else state


@reduces(ev.HoldAnswered)
def hold_answered(state: Combat, e: ev.HoldAnswered) -> Combat:
    return with_questions(state, state.questions[: e.first] + state.questions[e.first + e.count :])

"""What an ability can do to the Experiences and the help that a roll pays for."""

from engine.abilities.calls import Call
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.abilities.vocabulary import AMOUNT, EFFECT, TEST
from engine.games.daggerheart.abilities.roll_words import die_of
from engine.games.daggerheart.rules import facts
from engine.games.daggerheart.rules.moments import WORDS
from engine.games.daggerheart.rules.roll_changes import Rolling


@WORDS.form(AMOUNT, "experiences", "experiences", needs=("attack",))
def _experiences(scope: Scope, p: Phrase) -> int:
    """How many the roll pays for."""
    return sum(name.startswith(facts.PAID_EXPERIENCE) for name in scope.facts)


@WORDS.form(
    EFFECT,
    "experience-terms",
    "<how:free-experience/double-experience> [<amount:amount>]",
    needs=("size",),
)
def _experience_terms(call: Call, p: Phrase) -> None:
    """In the order in which the line names them."""
    thing, count = call.thing, call.count(p.get("amount"))
    if not isinstance(thing, Rolling):
        return
    if p.word("how") == "double-experience":
        call.thing = thing._replace(doubled=thing.doubled + count)
    else:
        call.thing = thing._replace(free=thing.free + count)


@WORDS.form(TEST, "helps", "<who:one> helps", needs=("attack",))
def _helps(scope: Scope, p: Phrase) -> bool:
    return any(facts.helper_flag(who) in scope.facts for who in scope.whom(p["who"]))


@WORDS.form(EFFECT, "free-help", "free-help", needs=("help",))
def _free_help(call: Call, p: Phrase) -> None:
    if isinstance(thing := call.thing, Rolling):
        call.thing = thing._replace(free_helpers=(*thing.free_helpers, call.who))


@WORDS.form(EFFECT, "help-die", "help-die becomes <dice:term>", needs=("help",))
def _help_die(call: Call, p: Phrase) -> None:
    if isinstance(thing := call.thing, Rolling) and (sides := die_of(call, p["dice"])):
        call.thing = thing._replace(help_dice=(*thing.help_dice, (call.who, sides)))

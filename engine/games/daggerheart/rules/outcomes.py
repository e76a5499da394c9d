"""What a line says came of its roll and of its damage."""

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.outcomes import Harming
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.base import OpenStep
from engine.kernel.dice import unrolled
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.records import HARM
from engine.kernel.unknowns import SUCCEEDED

RULE = "core.outcome"
#: What may be written in place of a damage total or of thresholds.
FOR_DAMAGE = ("minor", "major", "severe", "marks N", "kills")
#: In a step's notes: an answer's `damage` has gone to the action that waited for it.
TAKEN_UP = "taken up"


def no_damage_here(c: object) -> Refused:
    return unrolled("damage" if getattr(c, "damage", ()) else "damage_total")


def harms(words: Harming | cmd.Fate) -> bool:
    return bool(words.severity or words.kills) or words.marks is not None


def speaks_of_harm(c: object) -> bool:
    return isinstance(c, Harming) and (bool(c.fates) or harms(c))


def has_damage(c: object) -> bool:
    return bool(getattr(c, "damage", ())) or getattr(c, "damage_total", None) is not None


def fate_of(c: Harming, who: str | None) -> cmd.Fate | None:
    return next((fate for fate in c.fates if fate.who == who), None)


def verdict_of(words: cmd.Checked | cmd.Fate, attack: bool) -> bool | None:
    """Whether the words say that the roll succeeded. On an attack, a word for damage does."""
    verdict = None if words.verdict is None else words.verdict in SUCCEEDED
    if not (attack and harms(words)):
        return verdict
    if verdict is False:
        raise Refused(RULE, msg("A miss does no damage, and this line says both."))
    return True


def _was_damaged(step: OpenStep, who: str | None = None) -> bool:
    blows = (e.blow if isinstance(e, ev.TriggerOffered) else e for e in step.events)
    return any(
        isinstance(blow, ev.DamageTaken | ev.Blow) and who in (None, blow.who) for blow in blows
    )


def harm_to(step: OpenStep, who: str) -> cmd.Fate | None:
    """What the line says of the first damage that `who` takes in it.

    Words with no name are for the targets, or for the actor of a line that has none.
    """
    c = step.command
    if not isinstance(c, Harming) or not speaks_of_harm(c) or _was_damaged(step, who):
        return None
    if (own := fate_of(c, who)) and harms(own):
        return own
    line = step.line
    aims = isinstance(line, cmd.Attack | cmd.TagTeam | cmd.Choose) or bool(
        getattr(line, "targets", 0)
    )
    if not harms(c) or (aims and who == getattr(line, "actor", None)):
        return None
    return cmd.Fate(who, None, c.severity, c.marks, c.kills)


def check_all_taken(step: OpenStep, c: Harming) -> None:
    """No outcome on the line may go unused."""
    rolls = (e for e in step.events if isinstance(e, ev.DualityRolled | ev.AdversaryRolled))
    aimed_at = {result.target for roll in rolls for result in roll.results}
    for index, fate in enumerate(c.fates):
        if fate.who in (earlier.who for earlier in c.fates[:index]):
            raise Refused(RULE, msg("{who} is named twice.", who=fate.who))
        if not (
            _was_damaged(step, fate.who) if harms(fate) else fate.verdict and fate.who in aimed_at
        ):
            message = msg("Nothing on this line has that outcome for {who}.", who=fate.who)
            raise Refused(RULE, message, clause=HARM)
    if harms(c) and not _was_damaged(step):
        message = msg("The line says what damage did, and nobody takes any here.")
        raise Refused(RULE, message, clause=HARM)

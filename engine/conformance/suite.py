"""Every law, on random fights that grow out of a sample."""

from collections.abc import Iterator
from random import Random
from traceback import format_exception

from attrs import frozen

from engine.conformance import fight_laws, play_laws
from engine.conformance.laws import LAWS, Broken
from engine.conformance.played import played_on
from engine.fight import Fight
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg

#: Importing a group files its laws.
GROUPS = (fight_laws, play_laws)
_PLAYABLE = msg("The sample can be played on at random.")
_TRIES = 40


@frozen
class Breach:
    law: Message
    #: A step or a line, or the traceback of an error in the game's own code.
    where: object
    #: The fight that shows it.
    script: str


def breaches(sample: Fight, fights: int, seed: int) -> Iterator[Breach]:
    """The first breach of each law."""
    if not sample.state().combatants:
        raise InputError(msg("A sample needs combatants to play with."))
    left = dict(LAWS)
    for number in range(fights):
        try:
            played = played_on(sample, Random(f"{seed} {number}"), _TRIES)
        except Exception as error:
            yield Breach(_PLAYABLE, _where(error), sample.script())
            return
        for check in list(left):
            try:
                check(played)
            except Exception as error:
                yield Breach(left.pop(check), _where(error), played.script)


def _where(error: Exception) -> object:
    if isinstance(error, Broken):
        return error.args[0]
    return "".join(format_exception(error, limit=-3))

"""A Stand fight's sides, length and resources, and what the random policy plays."""

from collections.abc import Iterable, Iterator

from engine.commands import stand as cmd
from engine.events.stand import RoundStarted
from engine.games.stand.moves import offers
from engine.games.stand.policy.sensible import Sensible, payment
from engine.games.stand.rules.initiative import waiting
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.statistics import known, statistic
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.names import fold
from engine.kernel.offers import Offer, changed
from engine.kernel.records import Command
from engine.simulation.tactics import Tactics
from engine.state.stand import DEAD, DYING, LEFT, STANDING, Combat


def plays(state: Combat) -> list[Command]:
    """A seed's runs depend on this order."""
    found = [command for offer in offers(state) for command in _of(state, offer)]
    due: type | None = None
    if not state.questions and (state.turn is None or waiting(state)):
        due = cmd.Initiative
    elif not state.questions and state.turn and not state.vitals[state.turn].pa:
        due = cmd.End
    return [command for command in found if due in (None, type(command))]


def _of(state: Combat, offer: Offer) -> Iterable[Command]:
    """Of an offer, what carries the fight on against foes, with the longest sequence."""
    command = offer.command
    if getattr(command, "using", ()):
        return ()
    if isinstance(command, cmd.Leave | cmd.Return | cmd.Delay | cmd.Act):
        return ()
    if isinstance(command, cmd.Counter):
        stand, vitals = state.sheets[command.actor].stand, state.vitals[command.actor]
        paid = stand and payment(vitals, known(state, stand.name, "hits"), "ene")
        return [changed(command, hits=paid[0], pay=paid[1])] if paid else ()
    if isinstance(command, cmd.Attack):
        body, who = command.actor, state.bodies[command.actor]
        usual = "est" if body == who else "ene"
        paid = payment(state.vitals[who], known(state, body, "hits"), usual)
        return [cmd.Attack(body, foe, *paid) for foe in _foes(state, who)] if paid else ()
    if isinstance(command, cmd.Use):
        skill = next(
            (k for k in state.sheets[command.actor].skills if k.name == command.skill), None
        )
        if skill is None:
            return offer.commands()
        aimed = [changed(command, target=foe) for foe in _foes(state, command.actor)]
        return aimed if skill.formula else [*aimed, command]
    if isinstance(command, cmd.Revive):
        dying = (who for who, vitals in state.vitals.items() if vitals.status == DYING)
        return [changed(command, target=who) for who in dying]
    return offer.commands()


def _foes(state: Combat, who: str) -> list[str]:
    """The bodies of other sides' standing characters."""
    side = state.sheets[who].side
    return [
        body
        for body, owner in state.bodies.items()
        if state.sheets[owner].side != side and state.vitals[owner].status == STANDING
    ]


def unplayed(state: Combat) -> Iterator[Message]:
    sheets = [sheet for who, sheet in state.sheets.items() if state.vitals[who].status != DEAD]
    stands = [sheet.stand.name for sheet in sheets if sheet.stand]
    if slow := [name for name in stands if statistic(state, name, "speed").is_unknown]:
        yield msg("With no Speed bonus, these never block or counter: {names}.", names=all_of(slow))
    if blank := [k.name for s in sheets for k in s.skills if not (k.formula or k.effects)]:
        yield msg("With no dice or effects, these do nothing: {names}.", names=all_of(blank))
    ruled = MACHINE.index(state).definers
    bare = (
        s.name for s in sheets for c in state.vitals[s.name].conditions if fold(c.name) not in ruled
    )
    if labelled := list(dict.fromkeys(bare)):
        yield msg(
            "Conditions are only labels, and change nothing for {names}.", names=all_of(labelled)
        )
    if gone := [who for who, vitals in state.vitals.items() if vitals.status == LEFT]:
        yield msg("These have left, and do not return: {names}.", names=all_of(gone))


TACTICS = Tactics(
    side_of=lambda state, who: state.sheets[who].side or "",
    begun=lambda state: bool(state.order),
    unit="rounds",
    unit_label=msg("Rounds"),
    beat=RoundStarted,
    under_way=lambda state: state.round > 0,
    resources=("hp", "dur", "est", "ene"),
    plays=plays,
    sensible=Sensible,
    unplayed=unplayed,
)

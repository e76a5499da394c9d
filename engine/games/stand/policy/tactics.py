"""A Stand fight's sides, length and resources, and the commands worth trying."""

from collections.abc import Iterator

from engine.commands import stand as cmd
from engine.events.stand import RoundStarted
from engine.games.stand.policy.sensible import Sensible, payment
from engine.games.stand.rules.initiative import waiting
from engine.games.stand.rules.statistics import known, statistic
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.records import Command
from engine.simulation.tactics import Tactics
from engine.state.stand import COUNTER, DEAD, DEFENCE, DYING, LEFT, STANDING, Combat


def candidates(state: Combat) -> list[Command]:
    if state.questions:
        asked = state.questions[-1]
        who, stand = asked.who, state.sheets[asked.who].stand
        if asked.kind == DEFENCE:
            return [cmd.Block(who), cmd.Dodge(who), cmd.Pass(who)]
        if asked.kind != COUNTER:
            return [*_attacks(state, who), cmd.Pass(who)]
        paid = stand and payment(state.vitals[who], known(state, stand.name, "hits"), "ene")
        return [cmd.Counter(who, *paid), cmd.Pass(who)] if paid else [cmd.Pass(who)]
    if state.turn is None or waiting(state):
        return [cmd.Initiative()]
    who = state.turn
    if not state.vitals[who].pa:
        return [cmd.End(who)]
    sheet, found = state.sheets[who], [*_attacks(state, who), cmd.Move(who), cmd.End(who)]
    for skill in sheet.skills:
        targets = _foes(state, who) if skill.formula else [*_foes(state, who), None]
        found += [cmd.Use(who, skill.name, target) for target in targets]
        found.append(cmd.Prepare(who, skill.name))
    return found + [cmd.Revive(who, ally) for ally, v in state.vitals.items() if v.status == DYING]


def _foes(state: Combat, who: str) -> list[str | None]:
    """The bodies of other sides' standing characters."""
    side = state.sheets[who].side
    return [
        body
        for body, owner in state.bodies.items()
        if state.sheets[owner].side != side and state.vitals[owner].status == STANDING
    ]


def _attacks(state: Combat, who: str) -> Iterator[Command]:
    foes = _foes(state, who)
    for body, owner in state.bodies.items():
        if owner == who:
            usual = "est" if body == who else "ene"
            if paid := payment(state.vitals[who], known(state, body, "hits"), usual):
                yield from (cmd.Attack(body, target, *paid) for target in foes if target)


def unplayed(state: Combat) -> Iterator[Message]:
    sheets = [sheet for who, sheet in state.sheets.items() if state.vitals[who].status != DEAD]
    stands = [sheet.stand.name for sheet in sheets if sheet.stand]
    if slow := [name for name in stands if statistic(state, name, "speed").is_unknown]:
        yield msg("With no Speed bonus, these never block or counter: {names}.", names=all_of(slow))
    if blank := [k.name for s in sheets for k in s.skills if not (k.formula or k.effects)]:
        yield msg("With no dice or effects, these do nothing: {names}.", names=all_of(blank))
    if labelled := [sheet.name for sheet in sheets if state.vitals[sheet.name].conditions]:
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
    sensible=Sensible,
    unplayed=unplayed,
)

"""How everyone stands."""

from engine.abilities import counters
from engine.games.stand.rules import conditions
from engine.games.stand.rules.fields import HP, describe_combatant
from engine.games.stand.story.words import condition_name
from engine.kernel.messages import Prose, joined, msg
from engine.kernel.rulebook import Fields
from engine.kernel.unknowns import UNKNOWN
from engine.narration.phrases import (
    sentences,
)
from engine.state.stand import DYING, STANDING, Combat


def standing(state: Combat) -> list[list[object]]:
    """The closing table, headings first."""
    rows: list[list[object]] = [
        [msg("Name"), msg("Side"), HP, msg("DUR"), msg("EST"), msg("ENE"), msg("Status")]
    ]
    for who in dict.fromkeys([*state.order, *state.sheets]):
        sheet, v = state.sheets[who], state.vitals[who]
        fields = describe_combatant(state, who)
        status = [
            Prose(v.status),
            v.status == DYING and msg("turn {n} of 3", n=v.dying_turns),
            v.committed and msg("{n} PA committed", n=v.committed),
            v.prepared and msg("{skill} prepared", skill=v.prepared.skill),
            *map(condition_name, conditions.held(state, who)),
            *counters.shown(state, who),
        ]
        rows.append(
            [
                who,
                fields["side"],
                _of(fields, "hp"),
                _of(fields, "dur") if sheet.stand else "-",
                _of(fields, "est"),
                _of(fields, "ene"),
                joined(filter(None, status)),
            ]
        )
    return rows


def _of(fields: Fields, resource: str) -> object:
    value, most = fields[resource], fields[f"{resource}-max"]
    return value if value == UNKNOWN else msg("{value} of {most}", value=value, most=most)


def situation(state: Combat) -> object:
    """Where the fight as a whole stands, in a line."""
    won = state.contested() and state.winner() and msg("Winner: {side}.", side=state.winner())
    if state.table.loose:
        return sentences(msg("The record is loose, and does not follow the turns."), won)
    if not state.round:
        return msg("Initiative has not been rolled.")
    turn = state.turn and state.vitals[state.turn].status == STANDING
    return sentences(
        msg("Round {round}.", round=state.round),
        turn
        and msg(
            "It is {who}'s turn, with {pa} PA.",
            who=state.turn,
            pa=state.vitals[state.turn or ""].pa,
        ),
        won,
    )

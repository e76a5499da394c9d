"""The ways to answer a call for dice: their faces, a total, or what came of them."""

from typing import Any

from engine.kernel.dice import total_clause
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.messages import Language, Prose
from engine.kernel.records import Command
from engine.kernel.unknowns import VERDICTS
from engine.session.dice_requests import Request, asking_for
from engine.table.forms import Input, inputs_of
from engine.viewer.board import Board

#: The notation's fields for what came of a roll, and of damage.
_OF_A_ROLL = ("verdict", "tone", "crit", "avoided")
_OF_DAMAGE = ("severity", "marks", "kills")
_ROLLED, _DAMAGED = ("roll", "total", *_OF_A_ROLL), ("damage", "damage_total", *_OF_DAMAGE)
_STRUCK, _TRIED = VERDICTS.split("/")[:2], VERDICTS.split("/")[2:]


def _says(command: Command, fields: tuple[str, ...]) -> bool:
    values = (getattr(command, field, None) for field in fields)
    return any(value is not False and value not in (None, ()) for value in values)


def has_a_result(intent: Intent) -> bool:
    """Whether any dice have fallen for it."""
    return bool(intent.given) or _says(intent.command, (*_ROLLED, *_DAMAGED))


def keypad(game: Game, request: Request, language: Language) -> dict[str, Any]:
    """`total` and each of `outcomes` are words to send in place of the faces."""
    command, clause = request.so_far.command, request.needs.clause
    if request.rolled:
        return lacking(game, command, language)
    inputs = inputs_of(type(command))
    total = inputs.get(total_clause(clause)) if clause in ("roll", "damage") else None
    roles = game.part(Board).roles.get(request.needs.purpose.partition(" ")[0], ())
    # Only dice with roles have a tone.
    of_a_roll = tuple(field for field in _OF_A_ROLL if roles or field != "tone")
    fields = {"roll": of_a_roll, "damage": _OF_DAMAGE}.get(clause, ())
    return {
        "faces": True,
        "prompt": language.say(asking_for(game, request.needs)),
        "roles": roles,
        "total": total and " ".join(total.words),
        # A total of two dice does not show which was the higher.
        "beside": _ways(game, command, ("tone", "crit"), language)
        if "tone" in fields and "tone" in inputs
        else [],
        "outcomes": _ways(game, command, fields, language),
    }


def lacking(game: Game, command: Command, language: Language) -> dict[str, Any]:
    """For a line that needs a number which no sheet gives."""
    rolled, damaged = (
        _ways(game, command, tuple(f for f in fields if not _says(command, (f,))), language)
        for fields in (_ROLLED, _DAMAGED)
    )
    # Before the roll, its damage can wait.
    folded = len(damaged) if rolled and not _says(command, _ROLLED) else 0
    outcomes = {"outcomes": rolled + damaged, "folded": folded}
    return {"faces": False, "total": None, "beside": [], **outcomes}


def _ways(
    game: Game, command: Command, fields: tuple[str, ...], language: Language
) -> list[dict[str, Any]]:
    inputs = inputs_of(type(command))
    is_aimed = ("damage" in inputs and not command.continues_action) or "hits" in inputs

    def way(each: Input) -> dict[str, Any]:
        if not each.choices:
            label = language.say(each.label(game))
            return {"word": " ".join(each.words), "label": label, "faces": each.kind == "faces"}
        choices = list(each.choices)
        if each.key == "verdict":
            choices = [c for c in (_STRUCK if is_aimed else _TRIED) if c in choices] or choices
        return {"choices": [[word, language.say(Prose(word, each.cls))] for word in choices]}

    return [way(inputs[field]) for field in fields if field in inputs]

"""The laws of what can happen next: legal moves, odds and simulation."""

from contextlib import suppress

from engine.conformance.laws import at, law, require, require_same
from engine.conformance.played import Played, line_of, moves_of, varied
from engine.fight import Fight
from engine.kernel.errors import InputError, Refused
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.kernel.moves import LegalMove
from engine.kernel.offers import covers
from engine.kernel.records import Command
from engine.kernel.seats import actor_of
from engine.kernel.steps import Step
from engine.kernel.table import GameState
from engine.script.lines import write_intent
from engine.simulation.tactics import Tactics

_THROWS = 50


def _some_moments(played: Played, count: int) -> list[Fight]:
    steps = played.fight.steps[len(played.fight.steps) // 2 :]
    fights = []
    for step in played.random().choices(steps, k=count):
        fights.append(played.copy())
        fights[-1].rewind(step.number)
    return fights


@law(msg("Every listed move is accepted, with its choices."))
def listed_moves_are_accepted(played: Played) -> None:
    random = played.random()
    for fight in _some_moments(played, 2):
        step = len(fight.steps)
        for move in moves_of(fight):
            line = line_of(fight, Intent(varied(move, random).command))
            # With the table's dice, a choice may apply to only some of the ways they can fall.
            require(any(Played(fight, []).attempt(line, random) for _ in range(_THROWS)), line)
            fight.rewind(step)


@law(msg("Every move that is accepted is an instance of a listed one."))
def accepted_moves_are_listed(played: Played) -> None:
    game, history = played.game, played.fight._history
    before = None
    for step, state in history.walk(1, None):
        # A line is typed before the lines that it implies.
        before = before or state
        if not step.implied and _is_a_move(game, state, step):
            moves = game.moves(before)
            found = any(_leads_to(game, move, step.command) for move in moves)
            require(found, write_intent(game, step.intent))
        before = before if step.implied else None


def _leads_to(game: Game, move: LegalMove, command: Command) -> bool:
    """The move is the command's, and its first choice lists what the command chose."""
    if not covers(move.offer, command, game.unlisted):
        return False
    for pick in move.offer.picks[:1]:
        held = getattr(command, pick.field)
        if held and not game.unlisted.is_free(command, pick.field):
            return (held[0] if pick.many else held) in move.options(pick.field)
    return True


def _is_a_move(game: Game, state: GameState, step: Step) -> bool:
    """Not a line by hand, one against the rules, or the GM's set-up and bookkeeping."""
    command = step.command
    if step.waiver is not None or command.is_aside or game.unlisted.by_hand(state, command):
        return False
    return bool(actor_of(command)) or any(
        type(o.command) is type(command) for o in game.offers(state)
    )


@law(msg("While two sides stand or a question is open, there is a legal move."))
def there_is_no_dead_end(played: Played) -> None:
    tactics = played.game.part(Tactics)
    for fight in [played.fight, *_some_moments(played, 6)]:
        state = fight._history.state
        if state.questions or (tactics.begun(state) and len(tactics.champions(state)) > 1):
            require(moves_of(fight), at(len(fight.steps)))


@law(msg("The odds of a move add up to one."))
def odds_add_up(played: Played) -> None:
    random = played.random()
    for fight in _some_moments(played, 2):
        moves = moves_of(fight)
        for move in random.sample(moves, min(2, len(moves))):
            # Odds are refused past their limit, where a sheet lacks a number, and where some
            # fall of the dice contradicts the line's outcome.
            with suppress(InputError, Refused):
                odds = fight.odds(move.command)
                for own in odds.defences.values():
                    totals = [sum(harm.hp_lost.values()) for harm in own.targets.values()]
                    totals += [sum(change.after.values()) for change in own.changes]
                    require(all(total == 1 for total in totals), odds.text())


@law(msg("A simulated run is the same for the same seed, and passes audit."))
def runs_are_fights(played: Played) -> None:
    (fight,) = _some_moments(played, 1)
    tactics, state = played.game.part(Tactics), fight._history.state
    if any(played.game.unknowns(state)) or not tactics.begun(state):
        return
    if len(tactics.champions(state)) > 1:
        for policy in ("sensible", "random"):
            one, again = (
                fight.simulate(n=1, seed=1, policy=policy, limit=60, jobs=1).run(1) for _ in "12"
            )
            require_same(one, again)
            require(not one.audit().findings, one.audit().text())

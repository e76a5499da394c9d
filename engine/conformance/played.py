"""A fight played at random, with every line that was tried in it."""

from itertools import islice
from random import Random

from attrs import evolve, frozen

from engine.fight import Fight
from engine.kernel.errors import InputError, NeedsDice, Refused
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.moves import LegalMove
from engine.script.blocks import joined
from engine.script.lines import write_intent
from engine.script.scan import Names


@frozen
class Played:
    """Laws share it, so they change only a copy."""

    fight: Fight
    #: Each line, and whether it was accepted.
    tried: list[tuple[str, bool]]

    @classmethod
    def start(cls, system: str) -> "Played":
        line = f"system {system}"
        return cls(Fight.parse(line), [(line, True)])

    @property
    def game(self) -> Game:
        return self.fight._history.game

    @property
    def lines(self) -> list[str]:
        return [line for line, accepted in self.tried if accepted]

    @property
    def script(self) -> str:
        return "\n".join([*self.lines, "pause"])

    def copy(self) -> Fight:
        return Fight.parse(self.fight.to_bytes())

    def random(self) -> Random:
        """The same draws for the same fight."""
        return Random(self.script)

    def attempt(self, line: str, random: Random) -> bool:
        """Try a line, and throw whatever dice it asks the table for."""
        while True:
            try:
                self.fight.submit(line)
            except NeedsDice as needs:
                self.tried.append((line, False))
                assert needs.intent
                faces = tuple(random.randint(1, sides) for sides in needs.sides)
                intent = evolve(needs.intent.with_dice(needs, faces), action="", implied=False)
                line = line_of(self.fight, intent)
            except Refused:
                self.tried.append((line, False))
                return False
            else:
                self.tried.append((line, True))
                return True


def line_of(fight: Fight, intent: Intent) -> str:
    """As it has to be typed now, where someone may be named after a keyword."""
    game, state = fight._history.game, fight._history.state
    return write_intent(game, intent, names=lambda: Names(game, state))


def moves_of(fight: Fight) -> tuple[LegalMove, ...]:
    history = fight._history
    return history.game.moves(history.state, actions=history.actions)


def varied(move: LegalMove, random: Random) -> LegalMove:
    """The move with some of its choices made at random."""
    for field in move.fields:
        if field in move.fields and random.random() < 0.6 and (options := move.options(field)):
            held = getattr(random.choice(list(options.values())), field)
            move = move.choose(field, held) or move
    return move


def played_on(sample: Fight, random: Random, tries: int) -> Played:
    """The sample up to one of its steps, and then legal moves mixed with lines out of place."""
    played = Played.start(sample.system)
    game, sample = played.game, Fight.parse(sample.to_bytes())
    cast = len(sample.state().combatants)
    whole = [s.number for s in sample.steps if len(sample.state(s.number).combatants) == cast]
    seen = [write_intent(game, Intent(step.command)) for step in sample.steps[whole[0] :]]
    sample.rewind(random.choice(whole))
    for _, line in islice(joined(sample.script().splitlines()), 1, len(sample.steps)):
        played.attempt(line, random)
    if random.random() < 0.5 and played.fight._history.state.table.seed is None:
        played.attempt(f"seed {random.randrange(10**6)}", random)
    for _ in range(tries):
        moves = moves_of(played.fight)
        if seen and (not moves or random.random() < 0.25):
            line = random.choice(seen)
        elif moves:
            line = line_of(played.fight, Intent(varied(random.choice(moves), random).command))
            seen.append(line)
        else:
            break
        try:
            played.attempt(line, random)
        except InputError:
            # It names something that the sample brings in later.
            seen.remove(line)
    return played

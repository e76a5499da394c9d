"""A fight as lines of text, each with its style."""

from collections.abc import Iterator, Sequence

from engine.kernel.changes import incomplete_words
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import Keyword, Language, msg, one_of
from engine.kernel.names import printable
from engine.kernel.steps import Step
from engine.kernel.table import GameState
from engine.narration.phrases import MAJOR, PLAIN, QUIET, ROUND, TURN
from engine.narration.story import changes_words, tell_step
from engine.narration.teller import Story

CHANGE = "change"
#: A style, and text that is safe to print.
Styled = tuple[str, str]


def replay(
    history: History, language: Language, first: int = 1, last: int | None = None
) -> Iterator[Styled]:
    last = history.step(len(history.path) if last is None else last).number
    if history.step(first).number > last:
        raise InputError(msg("Step {first} comes after step {last}.", first=first, last=last))
    game = history.game
    if title := history.state.table.title:
        yield ROUND, printable(title)
        yield PLAIN, ""
    if first > 1:
        yield (
            QUIET,
            printable(language.say(game.part(Story).line(history.state_at(first - 1)))),
        )
    for step, state in history.walk(first, last):
        yield from step_lines(game, step, state, language)
    yield PLAIN, ""
    yield from state_lines(game, history.state_at(last), last, language)


def step_lines(game: Game, step: Step, state: GameState, language: Language) -> Iterator[Styled]:
    number, previous = str(step.number), ""
    after = game.fold(state, step.events)
    for line in tell_step(game, step, state):
        text = printable(language.say(line.words))
        if line.style in (ROUND, TURN):
            if previous != ROUND:
                yield PLAIN, ""
            yield line.style, f"== {text} ==" if line.style == ROUND else f"-- {text}"
        elif text:
            yield line.style, f"{number:>4}  {text}"
            number = ""
        if line.changes:
            moved = printable(language.say(changes_words(game, line.changes, after)))
            yield CHANGE, f"{number:>4}    {moved}"
            number = ""
        previous = line.style


def state_lines(game: Game, state: GameState, step: int, language: Language) -> Iterator[Styled]:
    """Who stands, and what is being asked."""
    yield ROUND, f"== {language.say(msg('After step {step}', step=step))} =="
    yield from table(game.part(Story).table(state), language)
    yield PLAIN, printable(language.say(game.part(Story).line(state)))
    if words := incomplete_words(game, state):
        yield MAJOR, printable(language.say(words))
    yield from question_lines(game, state, language)


def question_lines(game: Game, state: GameState, language: Language) -> Iterator[Styled]:
    for question in game.open_questions(state):
        answers = question.legal or question.answers
        words = msg(
            "{prompt} The {n:answer is|answers are} {answers}.",
            prompt=question.prompt,
            n=len(answers),
            answers=one_of(map(Keyword, answers)),
        )
        yield MAJOR, printable(language.say(words))


def table(rows: Sequence[Sequence[object]], language: Language) -> Iterator[Styled]:
    """Aligned columns. The first row is the headings."""
    cells = [[printable(language.say(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for index, row in enumerate(cells):
        padded = [
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ]
        yield PLAIN if index else TURN, "  ".join(padded).rstrip()


def _width(text: str) -> int:
    if max(text, default="") < "\u0300":
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)

"""One sitting at the prompt. `take` a line, and show the reply."""

from collections.abc import Iterable, Iterator

from attrs import define, field

from engine.catalogue import means
from engine.kernel.errors import InputError, RefightError
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Language, joined, msg
from engine.kernel.names import printable
from engine.kernel.seats import GM
from engine.kernel.steps import Step
from engine.narration.phrases import MAJOR, PLAIN, QUIET
from engine.narration.replay import Styled, question_lines, state_lines, step_lines, table
from engine.narration.teller import Story
from engine.script import blocks, reader
from engine.script.lines import Claims, Line
from engine.script.scan import Names
from engine.script.tokens import Token, quote, tokenize
from engine.session.dice_requests import (
    Outcome,
    Request,
    asking_for,
    given_up,
    is_aside,
    resume,
    stage_over,
    written,
)
from engine.session.logs import Keeper
from engine.session.pasted import Pasted
from engine.session.typed import Order, Rolled, declares, read_as, read_typed, with_name
from engine.session.words import WORDS, ability_help, help_lines, misused, split_word, verb_help


@define
class Reply:
    lines: list[Styled] = field(factory=list)
    problems: list[RefightError] = field(factory=list)
    #: Whether the user asked to leave.
    done: bool = False


class Session:
    seat, has_words = GM, True

    def __init__(self, keeper: Keeper, language: Language) -> None:
        self.keeper = keeper
        self.language = language
        #: The dice that a line is waiting for.
        self.request: Request | None = None
        #: The fight as it stood at the step being looked at, if that is not the last.
        self._past: History | None = None
        self._pasted = Pasted()

    @property
    def begun(self) -> bool:
        return bool(self.keeper.history and self.keeper.history.path)

    @property
    def history(self) -> History:
        if not self.keeper.history or not self.begun:
            raise InputError(msg("There is no fight yet."), reader.how_to_start())
        return self.keeper.history

    @property
    def view(self) -> History:
        """The fight up to the cursor."""
        return self._past or self.history

    @property
    def cursor(self) -> int:
        return len(self.view.path)

    def names(self) -> Names:
        return Names(self.view.game, self.view.state)

    def opening(self) -> list[Styled]:
        """Where the steps go, and where the fight stands."""
        log, source = str(self.keeper.path), self.keeper.source
        if self.keeper.stored:
            where = msg("Each step is saved in {log}.", log=log)
        else:
            where = msg("New steps will be saved in {log}.", log=log)
        only_read = source and msg("{file} is only read.", file=source)
        lines = [self._line(QUIET, joined(filter(None, [only_read, where]), " "))]
        return [
            *lines,
            *(self._state() if self.begun else [self._line(PLAIN, reader.how_to_start())]),
        ]

    def status(self) -> list[str]:
        """The step, the branch and the turn; then what is being asked."""
        if not self.begun:
            return [self.language.say(reader.how_to_start())]
        view, history = self.view, self.history
        where = msg(
            "Step {step} of {last}, branch {branch}.",
            step=self.cursor,
            last=len(history.path),
            branch=history.branch_names()[history.head - 1],
        )
        first = self._line(PLAIN, joined([where, view.game.part(Story).line(view.state)], " "))
        return [text for _, text in (first, *self._asking())]

    def take(self, text: str) -> Reply:
        """Whatever the reply tells of is on disk already."""
        reply = Reply()
        try:
            typed = self._read(text, reply)
            if isinstance(typed, Order):
                self._obey(typed, reply)
            elif typed is not None:
                self._enter(typed, reply)
        except RefightError as error:
            reply.problems.append(error)
        for problem in reply.problems:
            if not problem.place.file:
                blocks.pointed(problem, text) if blocks.is_block(text) else problem.at(text=text)
        return reply

    def drop_request(self) -> list[Styled]:
        """Give up the line that waits for dice, and say so."""
        request, self.request = self.request, None
        self._pasted.forget()
        if request is None:
            return []
        return [self._line(MAJOR, given_up(self.history.game, request, self.language))]

    def _read(self, text: str, reply: Reply) -> Line | Order | Rolled | None:
        if not self.begun:
            if found := split_word(tokenize(text)):
                return Order(*found)
            if (history := reader.start(text)) is None:
                return None
            self.keeper.keep(history)
            return read_typed(text, Names(history.game, history.state), None, reply.problems)
        try:
            return read_typed(text, self.names(), self.request, reply.problems)
        except InputError:
            if declares(text, self.names()):
                raise
            taken = self._pasted.take(text, self.request, self.view, reply.problems)
            if taken is None:
                raise
        reply.lines += self._asking() if taken.question else []
        return taken.rolled

    def _enter(self, typed: Line | Rolled, reply: Reply) -> None:
        history = self.keeper.history
        assert history
        at, branches = (self._past or history).head, set(history.branch_names())
        was_waiting = self.request
        if isinstance(typed, Intent) and typed.is_loose:
            reply.lines.append(self._line(QUIET, read_as(self._written(typed))))
        if isinstance(typed, Rolled):
            assert self.request
            outcome = resume(history, self.request, typed.intent, at)
            if outcome.error and not outcome.request:
                self._blame(outcome, self.request)
            self.request = outcome.request
            if outcome.steps or not outcome.request:
                reply.problems += self._pasted.compare(self.history.game, outcome.steps)
        else:
            outcome = stage_over(history, was_waiting, typed, at)
            if outcome.displaced or not was_waiting:
                reply.lines += self.drop_request()
            elif not outcome.request:
                reply.problems += self._pasted.compare(self.history.game, outcome.steps)
            if was_waiting and outcome.displaced and is_aside(typed):
                self._blame(Outcome(error=outcome.error), was_waiting)
            self.request = outcome.request
        reply.problems += [*outcome.failed, *filter(None, [outcome.error])]
        if outcome.steps:
            self._past = None
            if branches and (new := set(history.branch_names()) - branches):
                words = msg("This starts branch {name}. Nothing is erased.", name=new.pop())
                reply.lines.append(self._line(QUIET, words))
            reply.lines += self._told(outcome.steps)
        reply.lines += [
            self._line(QUIET, joined([f"{notice.place}:", notice.message], " "))
            if notice.place.file
            else self._line(QUIET, notice.message)
            for notice in outcome.notices
        ]
        asks_anew = outcome.request is not None and outcome.request is not was_waiting
        if isinstance(typed, Claims) and not (reply.problems or asks_anew):
            reply.lines.append(self._line("good", msg("The claim holds.")))
        if outcome.steps or asks_anew:
            reply.lines += self._asking()

    def _blame(self, outcome: Outcome, request: Request) -> None:
        """A refusal that follows dice is about the line that waited, not about the faces."""
        line = request.then if outcome.steps else request.intent
        if outcome.error and isinstance(line, Intent) and not outcome.error.place.file:
            outcome.error.at(column=1, text=self._written(line))

    def _obey(self, order: Order, reply: Reply) -> None:
        word, rest = order.word, order.rest
        try:
            if rest and not WORDS[word][0]:
                raise misused(word)
            reply.done = word == "quit"
            reply.lines += [] if reply.done else list(self._do(word, rest))
        except InputError as error:
            raise order.otherwise or error from None

    def _do(self, word: str, rest: list[Token]) -> Iterable[Styled]:
        match word:
            case "next" | "back" | "goto":
                return self._look(word, rest)
            case "undo" | "cancel" if self.request:
                return [*self.drop_request(), *self._asking()]
            case "cancel":
                raise InputError(msg("No dice are being asked for."))
            case "undo":
                return self._undo()
            case "redo":
                return self._redo()
            case "switch" if len(rest) == 1:
                dropped = self._move(self.history.branch(rest[0].text).tip)
                return [*dropped, *self._state()]
            case "branches":
                return self._branches()
            case "state":
                return self._state()
            case "why":
                return self._why(rest)
            case "odds" if rest:
                return self._odds(rest)
            case "help":
                game = self.history.game if self.begun else None
                if game and (own := ability_help(self.names(), rest, self.language)):
                    return own
                if rest:
                    return verb_help(self.names() if game else None, rest, self.language)
                return help_lines(game, self.language)
        raise misused(word)

    def _look(self, word: str, rest: list[Token]) -> Iterator[Styled]:
        history, was = self.history, self.cursor
        last = len(history.path)
        if word == "goto" and len(rest) == 1 and means(rest[0].key, "end"):
            number: int | None = last
        else:
            number = _number(rest) if rest or word == "goto" else 1
        if number is None or (word != "goto" and number < 1):
            raise misused(word)
        if word == "next" and was == last:
            redo = msg("`redo` takes again what was undone.") if history.ahead() else None
            raise InputError(msg("This is the last step."), redo)
        if word == "back" and was == 1:
            raise InputError(msg("This is the first step."))
        if word != "goto":
            number = min(last, was + number) if word == "next" else max(1, was - number)
        step = history.step(number)
        yield from self.drop_request()
        self._past = None if number == last else history.trial(step.id)
        for shown in history.path[was:number] if word == "next" else [step]:
            words = msg(
                "Step {step} of {last}: {line}",
                step=shown.number,
                last=last,
                line=self._written(shown.intent),
            )
            yield self._line(QUIET, words)
            yield from self._told([shown])
        yield from self._asking()

    def _move(self, to: int) -> list[Styled]:
        self.history.move(to)
        self._past = None
        return self.drop_request()

    def _undo(self) -> Iterator[Styled]:
        step = self.history.path[-1]
        yield from self._move(self.history.undo_target())
        words = msg(
            "Undone: {line}. The fight stands after step {step}.",
            line=self._written(step.intent),
            step=self.cursor,
        )
        yield self._line(PLAIN, words)
        yield from self._asking()

    def _redo(self) -> Iterator[Styled]:
        was = len(self.history.path)
        yield from self._move(self.history.redo_target())
        yield from self._told(self.history.path[was:])
        yield from self._asking()

    def _branches(self) -> Iterator[Styled]:
        history = self.history
        rows: list[list[object]] = [["", msg("Branch"), msg("Own steps"), msg("Last command")]]
        for branch in history.branches():
            last = self._written(history.steps[branch.tip - 1].intent)
            mark = "*" if branch.current else ""
            rows.append([mark, branch.name, f"{branch.first}-{branch.last}", last])
        return table(rows, self.language)

    def _why(self, rest: list[Token]) -> Iterator[Styled]:
        from engine.analysis.explanation import explain
        from engine.analysis.ledger import ledger

        number = _number(rest) if rest else self.cursor
        if number is not None:
            return explain(self.history, number)._lines(self.language)
        name = " ".join(token.text for token in rest[:-1]) or None
        return ledger(self.history, name, rest[-1].text, self.cursor)._lines(self.language)

    def _odds(self, rest: list[Token]) -> Iterator[Styled]:
        from engine.odds.of_a_line import odds

        text = " ".join(quote(token.text) if token.quoted else token.text for token in rest)
        return odds(self.view, with_name(text, self.names()))._lines(self.language)

    def _state(self) -> list[Styled]:
        lines = state_lines(self.view.game, self.view.state, self.cursor, self.language)
        return [*lines, *(self._asking() if self.request else ())]

    def _told(self, steps: Iterable[Step]) -> Iterator[Styled]:
        history = self.history
        for step in steps:
            before = history.state_after(step.parent)
            lines = list(step_lines(history.game, step, before, self.language))
            # A bare `pass` has no sentence, and silence would look like a lost line.
            silent = f"{step.number:>4}  {self._written(step.intent)}"
            yield from lines or ([] if step.implied else [self._line(QUIET, silent)])

    def _asking(self) -> list[Styled]:
        if self.request is None:
            return list(question_lines(self.view.game, self.view.state, self.language))
        parts = [
            self._pasted.question(self.request) or asking_for(self.view.game, self.request.needs)
        ]
        if self.request.rolled:
            words = msg(
                "`{line}` waits. Type its outcome, an `amend` line or `cancel`.",
                line=self._written(self.request.rolled),
            )
            parts = [words]
        elif self.view.state.table.loose:
            parts.append(msg("Or type the outcome in their place."))
        if self.request.then is not None:
            implied = self._written(self.request.intent)
            parts.insert(0, msg("Nobody answered, so `{line}` is implied.", line=implied))
        return [self._line(MAJOR, joined(parts, " "))]

    def _written(self, intent: Intent) -> str:
        return written(self.history.game, intent, self.language)

    def _line(self, style: str, words: object) -> Styled:
        return style, printable(self.language.say(words))


def _number(tokens: list[Token]) -> int | None:
    digits = tokens[0].key.removeprefix("-") if len(tokens) == 1 else ""
    return (
        int(tokens[0].key) if digits.isascii() and digits.isdigit() and len(digits) < 10 else None
    )

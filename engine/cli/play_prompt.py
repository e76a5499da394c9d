"""The terminal's side of `refight play`: editing, completion and the status line."""

import os
import sys
from collections.abc import Callable, Iterator
from shutil import get_terminal_size
from textwrap import fill

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.shortcuts import CompleteStyle

from engine.cli import terminal
from engine.kernel.errors import InputError, Refused
from engine.kernel.messages import Language, msg
from engine.kernel.rolls import spell_pool
from engine.script import blocks
from engine.script import text as texts
from engine.session.completion import complete
from engine.session.session import Session


class _Words(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed, words = complete(self._session, document.text_before_cursor)
        for word in words:
            yield Completion(f"{word} " if len(words) == 1 else word, -typed, display=word)


def _label(session: Session) -> str:
    if session.request:
        return f"{spell_pool(session.request.needs.sides)}> "
    if not session.begun:
        return "> "
    last = len(session.history.path)
    return f"{last}> " if session.cursor == last else f"{session.cursor}/{last}> "


def _toolbar(session: Session) -> Callable[[], str]:
    """The status is wrapped whenever it is drawn, as the window may have changed its width."""
    status = session.status()
    return lambda: "\n".join(
        fill(line, max(20, get_terminal_size().columns - 1)) for line in status
    )


def run_prompt(session: Session) -> None:
    language = session.language
    prompt: PromptSession[str] = PromptSession(
        completer=_Words(session),
        complete_while_typing=False,
        complete_style=CompleteStyle.MULTI_COLUMN,
        reserve_space_for_menu=6,
        color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
        # With the story sent to a file, the prompt still belongs on the screen.
        output=create_output(sys.stdout if sys.stdout.isatty() else sys.stderr),
    )
    hello = msg("`help` lists the words, Tab completes and Ctrl-D leaves.")
    terminal.say(hello, language, "quiet")
    while True:
        try:
            typed = prompt.prompt(_label(session), bottom_toolbar=_toolbar(session))
            if "\n" not in typed and blocks.is_open(typed):
                typed = _with_its_block(prompt, typed, language)
        except EOFError:
            break
        except KeyboardInterrupt:
            if not prompt.default_buffer.text:
                leaving = msg("Ctrl-D or `quit` leaves. Every step is saved.")
                terminal.show(session.drop_request() or [("quiet", language.say(leaving))])
            continue
        # Ctrl-C in here ends the session, since the log may by then be ahead of memory.
        if not _take(session, typed):
            break
    if session.keeper.stored:
        saved = msg("The fight is saved in {log}.", log=str(session.keeper.path))
        terminal.say(saved, language, "quiet")


def _with_its_block(prompt: PromptSession[str], head: str, language: Language) -> str:
    """Ask for a declaration's lines, up to an empty one or one that is not indented."""
    lines, hint = [head], language.say(msg("An empty line ends it, and Ctrl-C drops it."))
    while True:
        last = lines[-1]
        indent = last[: len(last) - len(last.lstrip())] + "  " * last.rstrip().endswith((":", "{"))
        try:
            text = prompt.prompt("... ", default=indent, bottom_toolbar=hint)
        except EOFError:
            text = ""
        lines += [text] if text.strip() else []
        if not text.strip() or text.rstrip() == "}" or not blocks.is_under(head, text):
            return "\n".join(lines)


def _take(session: Session, typed: str) -> bool:
    """Take a line, or several that were pasted. Says whether to go on."""
    lines = [text for _, text in blocks.joined(texts.lines(typed.rstrip()))]
    for number, line in enumerate(lines, 1):
        reply = session.take(line)
        terminal.show(reply.lines)
        terminal.report(reply.problems, session.language)
        if reply.done:
            return False
        left = len(lines) - number
        if left and any(isinstance(problem, InputError | Refused) for problem in reply.problems):
            words = msg("{n} pasted {n:line after it was|lines after it were} left out.", n=left)
            terminal.say(words, session.language, "major", err=True)
            break
    return True

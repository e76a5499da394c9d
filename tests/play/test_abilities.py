"""Declaring an ability at the prompt and on the pipe."""

import json

from engine import Fight
from engine.kernel.messages import ENGLISH
from engine.session.completion import complete
from engine.session.logs import open_log
from engine.session.session import Session
from tests.support.cards import FORESEE, fight
from tests.support.cli import refight
from tests.support.play import new_log, play

BLOCK = ["ability Ana Foresee:", "  when attacked:", "    pay 1 stress", "", "    defence 1d4"]
SLIP = [*BLOCK[:2], "    pay 1 stres", BLOCK[-1]]


def program(of):
    return [step.command.program for step in of.steps if hasattr(step.command, "program")]


def pipe(*lines):
    sent = "".join(f"{line}\n" for line in (*fight().script().splitlines(), *lines))
    return [json.loads(line) for line in refight("pipe", stdin=sent).out.splitlines()][7:]


def test_play_takes_a_block_and_the_form_with_braces(tmp_path):
    log = new_log(tmp_path, fight().script())
    play(log, *BLOCK, FORESEE.replace("Ana", "Bo"))
    assert program(Fight.open(log)) == program(fight(FORESEE)) * 2


def test_play_points_at_the_line_and_the_word(tmp_path):
    result = play(new_log(tmp_path, fight().script()), "state", *SLIP)
    assert "-:4:11  pay 1 stres" in result.err


def test_the_pipe_takes_a_block_whole_or_line_by_line():
    (whole,) = pipe(json.dumps({"line": "\n".join(BLOCK)}))
    assert whole["step"] == 8
    assert [answer["step"] for answer in pipe(*BLOCK, "gm take consequence")] == [7] * 5 + [9]
    assert [answer["step"] for answer in pipe(*BLOCK)] == [7] * 5 + [8]


def test_the_pipe_points_at_the_line_and_the_word():
    for answers in (pipe(json.dumps({"line": "\n".join(SLIP)})), pipe(*SLIP, "state")):
        (error,) = answers[-1]["errors"]
        assert (error["line"], error["column"]) == (3, 11)
    (two,) = pipe(json.dumps({"line": "\n".join([*BLOCK, "gm pass"])}))
    assert (two["kind"], two["step"]) == ("error", 7)


def test_help_and_completion_know_an_abilitys_name(tmp_path):
    lines = FORESEE, "gm take consequence", "Ogre attack Ana roll 9"
    keeper = open_log(str(new_log(tmp_path, fight(*lines).script())), None)
    session = Session(keeper, ENGLISH)
    for text in ("Ana use Fo", "use Fo", "help Fo", "Ana habit Fo"):
        assert complete(session, text) == (2, ["Foresee"])
    assert [text for _, text in session.take("help foresee").lines] == list(filter(None, BLOCK))
    assert len("".join(text for _, text in session.take("help ability").lines)) < 300
    keeper.close()

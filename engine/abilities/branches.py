"""The lines that decide which other lines run, and for whom."""

from engine.abilities.calls import Call
from engine.abilities.phrases import Phrase
from engine.abilities.vocabulary import CORE, EFFECT
from engine.kernel.names import fold


@CORE.form(EFFECT, "if", "if <test:test> <do:block>")
@CORE.form(EFFECT, "given", waits=False)
def _if(call: Call, p: Phrase) -> None:
    """`given` tests only what no answer can change."""
    call.push(p.lines("do" if call.holds(p["test"]) else "otherwise"))


CORE.line(EFFECT, "else", "else <do:block>")


@CORE.form(EFFECT, "for", "for <who:who> <do:block>")
def _for(call: Call, p: Phrase) -> None:
    if them := call.whom(p["who"]):
        call.push(p.lines(), them)


@CORE.form(EFFECT, "among-these", waits=False)
def _among_these(call: Call, p: Phrase) -> None:
    call.push(p.lines(), call.whom(p["who"]))


@CORE.form(EFFECT, "for-each", "for each <who:who> <do:block>")
def _for_each(call: Call, p: Phrase) -> None:
    for who in reversed(call.whom(p["who"])):
        call.push(p.lines(), (who,))


@CORE.form(EFFECT, "repeat", "repeat <count:amount> <do:block>")
def _repeat(call: Call, p: Phrase) -> None:
    count = call.count(p["count"])
    call.spend(count * len(p.lines()))
    call.push(p.lines() * count)


@CORE.form(EFFECT, "let", "let <name:name> be <amount:amount>")
def _let(call: Call, p: Phrase) -> None:
    call.facts[f"={fold(p.word('name'))}"] = call.number(p["amount"])


@CORE.form(EFFECT, "stop", "stop")
def _stop(call: Call, p: Phrase) -> None:
    call.todo.clear()


@CORE.form(EFFECT, "on-hit", "on-hit <do:block>", needs=("hit",), waits=False)
@CORE.form(EFFECT, "on-miss", "on-miss <do:block>", needs=("hit",), waits=False)
def _on_hit(call: Call, p: Phrase) -> None:
    hit = call.names("hit")
    if them := tuple(who for who in call.them if (who in hit) == (p.op == "on-hit")):
        call.push(p.lines(), them)


@CORE.form(EFFECT, "on-success", "on-success <do:block>", needs=("success",), waits=False)
@CORE.form(EFFECT, "on-failure", "on-failure <do:block>", needs=("success",), waits=False)
def _on_success(call: Call, p: Phrase) -> None:
    if call.facts.get(p.op.removeprefix("on-")):
        call.push(p.lines())

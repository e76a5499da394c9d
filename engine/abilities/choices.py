"""Choices in the middle of an ability, and the answers that take it up again."""

from collections.abc import Sequence

from engine.abilities import costs
from engine.abilities.calls import DICE, Call
from engine.abilities.machine import Machine, OpenStep
from engine.abilities.phrases import Phrase, block, leaf
from engine.abilities.vocabulary import CORE, EFFECT, HEADER
from engine.events import abilities as ev
from engine.kernel.errors import Refused
from engine.kernel.messages import Message, msg, one_of, to_type
from engine.kernel.names import find, suggest

OPTION, MAY, WHOM = "option", "may", "whom"
CORE.line(EFFECT, "option", "option <word:name> [if <test:test>] <do:block>")


def _wait(call: Call, p: Phrase, who: str, kind: str, options: Sequence[str], count: int) -> None:
    """What changes a thing under way cannot stop, so its line has to say it all."""
    asked = ev.ChoiceAsked(who, call.name, kind, tuple(options), count, call.branch((), ()))
    if call.thing is not None or call.answered:
        raise Refused(call.machine.rule, prompt(asked), how_to_answer(asked))
    # A count that was rolled is not rolled again for the answer.
    call.push([p.but(count=count) if "count" in p else p])
    call.ask(who, kind, options, count)


@CORE.form(EFFECT, "choose", "[<who:one>] choose [<count:amount>] <do:block>")
def _choose(call: Call, p: Phrase) -> None:
    choosers = call.whom(p["who"]) if "who" in p else (call.who,)
    if "who" in p and p["who"].op != "these":
        for who in reversed(choosers):
            them = call.them if p["who"].op in ("self", "source") else (who,)
            call.push([p.but(who=Phrase("these", [leaf(who)]))], them)
        return
    who = call.machine.creature(call.state, choosers[0])
    options = {o.word("word"): o for o in p.lines() if call.holds(o.get("test"))}
    count = min(call.count(p.get("count")), len(options))
    if who != call.who and not call.machine.is_present(call.state, who):
        return
    own = call.picks if who == call.who or call.answered else []
    barred = [o.word("word") for o in p.lines() if o.word("word") not in options]
    if word := next(
        filter(None, (find(word, barred) for word in own if not find(word, options))), None
    ):
        raise Refused(call.machine.rule, msg("{word} cannot be picked now.", word=word))
    picked = list(dict.fromkeys(filter(None, (find(word, options) for word in own))))[:count]
    if count == len(options) and not picked:
        picked = list(options)
    if len(picked) < count:
        _wait(call, p, who, OPTION, list(options), count)
        return
    call.answered = False
    for word in picked:
        call.picks.remove(found) if (found := find(word, call.picks)) else None
        call.step.emit(ev.OptionTaken(who, call.name, word))
    call.push(line for word in picked for line in options[word].lines())


@CORE.form(EFFECT, "may", "may <do:block>", asks=True, gives=("spent",))
def _may(call: Call, p: Phrase) -> None:
    head = [line for line in p.lines() if call.machine.words.forms[line.op].kind == HEADER]
    # A `spend` that no cost has taken yet is the answer, given in advance.
    spends = call.has_line and getattr(call.step.line, "spend", None) is not None
    if call.answered or (
        spends and not call.facts.get("spent") and any(map(costs.is_variable, head))
    ):
        call.answered = False
        costs.settle_spent(call, head)
        costs.pay_costs(call, head)
        call.push(line for line in p.lines() if line not in head)
    elif costs.can_afford(call, head) and call.machine.is_up(call.state, call.who):
        _wait(call, p, call.who, MAY, (), 1)


@CORE.form(EFFECT, "for-some", "for <count:count> of <who:who> <do:block>")
def _for_some(call: Call, p: Phrase) -> None:
    """Up to that many, as the user picks them."""
    able, count = call.whom(p["who"]), call.count(p["count"])
    named, call.named = call.named, ()
    if len(named) > count or len(set(named)) < len(named) or not set(named) <= set(able):
        named, call.answered = (), True
    elif not (named or call.answered) and (len(able) <= 1 or not count):
        named = able[:count]
    if named:
        call.answered = False
        call.assumed = [each for each in call.assumed if each[1] in named]
        call.push(p.lines(), named)
    elif call.answered or (able and count):
        call.assumed.clear()
        _wait(call, p, call.who, WHOM, able, count)


def prompt(asked: ev.ChoiceAsked) -> Message:
    values: dict[str, object] = {"who": asked.who, "name": asked.name, "n": asked.count}
    if asked.kind == OPTION:
        options = one_of(map(to_type, asked.choices))
        return msg("For {name}, {who} picks {n}: {options}.", options=options, **values)
    if asked.kind == WHOM:
        options = one_of(asked.choices or [msg("nobody")])
        return msg("For {name}, {who} names up to {n}: {options}.", options=options, **values)
    if asked.kind == MAY:
        return msg("Does {who} use the next part of {name}?", **values)
    return msg("{who}'s {name} goes on, and needs its dice.", **values)


def how_to_answer(asked: ev.ChoiceAsked) -> Message:
    if asked.kind == WHOM:
        return msg("Name them with `on`.")
    return msg("Give each with `pick WORD`.")


def can_decline(asked: ev.ChoiceAsked) -> bool:
    return asked.kind in (MAY, WHOM)


def answer(machine: Machine, step: OpenStep, asked: ev.ChoiceAsked, named: Sequence[str]) -> None:
    call = Call.of(machine, step, asked.frame).read_line(step.line)
    call.answered, call.named = asked.kind != DICE, tuple(named)
    rest = block(line for line, _ in call.todo)
    check_choices(machine, step.line, [rest])
    if named and not any(phrase.op == "for-some" for phrase in rest.walk()):
        raise Refused(machine.rule, msg("{name} has no effect on a target.", name=asked.name))
    call.run()


def decline(machine: Machine, step: OpenStep, asked: ev.ChoiceAsked) -> None:
    call = Call.of(machine, step, asked.frame)
    call.todo.pop()
    call.go_on()


def option_words(phrases: Sequence[Phrase]) -> list[str]:
    inside = (each for phrase in phrases for each in phrase.walk())
    return list(dict.fromkeys(p.word("word") for p in inside if p.op == "option"))


def check_choices(
    machine: Machine, line: object, phrases: Sequence[Phrase], labels: Sequence[str] = ()
) -> None:
    """A `pick` or a `spend` that nothing reads is a slip."""
    words = [*option_words(phrases), *filter(None, labels)]
    for word in getattr(line, "picks", ()):
        if find(word, words) is None:
            message = msg('Nothing on this line has the option "{word}".', word=word)
            raise Refused(machine.rule, message, suggest(word, words))
    paying = (p for phrase in phrases for p in phrase.walk() if p.op == "pay")
    if getattr(line, "spend", None) is not None and not any(map(costs.is_variable, paying)):
        raise Refused(machine.rule, msg("Nothing on this line has a cost of your choosing."))

"""What an ability's lines must keep to. One that could never work is refused, not ignored."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from engine.abilities.costs import is_variable
from engine.abilities.machine import Machine
from engine.abilities.passages import Passage, has_dice, is_aimed
from engine.abilities.phrases import Phrase
from engine.abilities.vocabulary import EFFECT, HEADER, STANDING, TOP, Vocabulary
from engine.kernel.messages import Keyword, Message, msg, one_of
from engine.kernel.names import fold

#: A test with more flags than this is not searched for a contradiction.
_MOST_FLAGS = 10


class Flaw(NamedTuple):
    phrase: Phrase
    message: Message
    hint: Message | None = None


class _Context(NamedTuple):
    """What the lines of a passage can rely on."""

    gives: frozenset[str]
    #: Whether they have a target, and whether a trigger is what gives it.
    aimed: bool = False
    by_trigger: bool = False
    #: Whether they run inside another rule.
    inside: bool = False


def keyword_of(words: Vocabulary, phrase: Phrase) -> Keyword:
    """The word to call it by."""
    for slot in ("fact", "how", "kind"):
        if slot in phrase:
            return Keyword(phrase.word(slot))
    templates = words.forms[phrase.op].templates
    fixed = (word for word in templates[0].split() if word[0].isalpha()) if templates else ()
    return Keyword(next(iter(fixed), phrase.op).strip("]"))


def flaws(words: Vocabulary, whole: Phrase) -> Iterator[Flaw]:
    if not whole.items:
        yield Flaw(whole, msg("An ability needs at least one line."))
    yield from _twice(words, whole.items, ("uses", "holds"))
    yield from _outside(words, whole.items, whole, None)
    actions = [line for line in whole.items if line.op == "action"]
    labels = [(fold(a.word("label")), any(e.op == "attack" for e in a.lines())) for a in actions]
    for at, action in enumerate(actions):
        if labels[at] in labels[:at]:
            message = msg("Two actions cannot be told apart.")
            yield Flaw(action, message, msg("Give each a word of its own, as in `action heal:`."))


def _twice(words: Vocabulary, lines: Sequence[Phrase], ops: Collection[str]) -> Iterator[Flaw]:
    for at, line in enumerate(lines):
        if line.op in ops and any(earlier.op == line.op for earlier in lines[:at]):
            yield Flaw(line, msg("`{word}` is given twice.", word=keyword_of(words, line)))


def _outside(
    words: Vocabulary, lines: Sequence[Phrase], whole: Phrase, within: Phrase | None
) -> Iterator[Flaw]:
    """The lines that are in no passage."""
    for line in lines:
        kind, word = words.forms[line.op].kind, keyword_of(words, line)
        if line.op in ("action", "when") and (within is None or within.op == "while"):
            yield from _passage(words, line, ("condition",) * (within is not None))
        elif line.op == "while" and within is None:
            yield from _outside(words, line.lines(), whole, line)
        elif (
            kind == STANDING
            or line.op in ("if", "for")
            or (within is None and line.op in ("uses", "holds"))
        ):
            if "on_success" in line and not any(p.op in ("attack", "roll") for p in whole.walk()):
                yield _needs_a_roll(line)
            yield from _fixed(words, line, _Context(frozenset()))
            yield from _outside(words, (*line.lines(), *line.lines("otherwise")), whole, line)
        elif kind == TOP:
            yield Flaw(line, msg("`{word}` cannot stand inside this line.", word=word))
        else:
            yield Flaw(line, msg("`{word}` belongs under `action` or `when`.", word=word))


def _needs_a_roll(line: Phrase) -> Flaw:
    return Flaw(line["on_success"], msg("`on-success` needs an `attack` or a `roll` line."))


def _expressions(line: Phrase) -> Iterator[Phrase]:
    for slot, part in line.parts.items():
        if slot not in ("do", "otherwise"):
            yield from part.walk()


def _fixed(words: Vocabulary, line: Phrase, context: _Context) -> Iterator[Flaw]:
    """A line that is read again and again, and so throws no dice."""
    for phrase in _expressions(line):
        form = words.forms.get(phrase.op)
        if phrase.op in ("dice", "variable", "best-face", "faces") or (form and form.rolls):
            yield Flaw(phrase, msg("Dice and named amounts cannot stand here."))
    yield from _known(words, line, context)


def _known(words: Vocabulary, line: Phrase, context: _Context) -> Iterator[Flaw]:
    for phrase in (line, *_expressions(line)):
        form = words.forms.get(phrase.op)
        needs = (phrase.word("fact"),) if "fact" in phrase else form.needs if form else ()
        if needs and context.gives.isdisjoint(needs):
            fitting = [h.name for h in words.hooks.values() if not h.gives.isdisjoint(needs)]
            hint = msg("It goes with {hooks}.", hooks=one_of(map(Keyword, fitting)))
            message = msg("`{word}` means nothing here.", word=keyword_of(words, phrase))
            yield Flaw(phrase, message, hint if fitting else None)


def _passage(words: Vocabulary, line: Phrase, more: Iterable[str]) -> Iterator[Flaw]:
    head = [each for each in line.lines() if words.forms[each.op].kind == HEADER]
    ops, side = {each.op for each in head}, line.word("side") or "self"
    if late := [each for each in line.lines()[len(head) :] if each in head]:
        word = keyword_of(words, late[0])
        yield Flaw(late[0], msg("`{word}` goes before the effects.", word=word))
    yield from _twice(words, head, ops - {"pay"})
    if {"attack", "roll"} <= ops:
        yield Flaw(head[-1], msg("A passage makes one roll: `attack` or `roll`."))
    if len(variable := [each for each in head if each.op == "pay" and is_variable(each)]) > 1:
        yield Flaw(variable[1], msg("Only one cost can be of your choosing."))
    given = {*more, *(name for each in head for name in words.forms[each.op].gives)}
    given |= {"spent", line.op} if variable else {line.op}
    hooks = [words.hooks[line.word(slot)] for slot in ("hook", "second") if slot in line]
    for hook in hooks or (None,):
        met = bool(hook and not hook.shared and (hook.other or side != "self"))
        gives = frozenset(hook.gives | ({"other"} if hook.other else set()) if hook else ())
        inside = bool(hook and hook.before)
        context = _Context(gives | given, not hook or met or bool(ops & {"targets", "attack"}))
        context = context._replace(by_trigger=bool(hook) and "targets" not in ops, inside=inside)
        if hook:
            yield from _fixed(words, line, _Context(gives | set(more)))
            yield from _trigger(words, line, hook.name, met)
        if inside and (late := [each for each in head if each.op in ("attack", "targets")]):
            yield _not_inside(words, late[0])
        for each in head:
            if "on_success" in each and not ops & {"attack", "roll"}:
                yield _needs_a_roll(each)
            yield from (_known if each.op == "attack" else _fixed)(words, each, context)
            yield from _unnamed(each, ())
            if each.op == "needs" and is_aimed(words, each):
                message = msg("There is no target here for `{word}`.", word=Keyword("needs"))
                yield Flaw(each, message, msg("Test a target with `targets … where`."))
        chosen = bool(ops & {"pay", "optional", "confirm", "roll"})
        yield from _effects(
            words, [e for e in line.lines() if e not in head], context, chosen, set()
        )


def _not_inside(words: Vocabulary, line: Phrase) -> Flaw:
    return Flaw(
        line,
        msg(
            "`{word}` cannot happen in the middle of a roll or damage.",
            word=keyword_of(words, line),
        ),
        msg("Put it under a hook that comes afterwards."),
    )


def _trigger(words: Vocabulary, line: Phrase, name: str, met: bool) -> Iterator[Flaw]:
    hook, test = words.hooks[name], line.get("test")
    if hook.shared and "side" in line:
        yield Flaw(
            line["side"], msg("`{when}` happens to nobody in particular.", when=Keyword(name))
        )
    if not met and ("within" in line or (test and is_aimed(words, test))):
        yield Flaw(line, msg("`{when}` has no other creature.", when=Keyword(name)))
    if test and not could_hold(words, test, ()):
        yield Flaw(test, msg("This test can never hold, so the trigger could never fire."))


def _effects(
    words: Vocabulary, lines: Sequence[Phrase], context: _Context, chosen: bool, named: set[str]
) -> Iterator[Flaw]:
    for line in lines:
        form, word = words.forms[line.op], keyword_of(words, line)
        if line.op == "option":
            yield Flaw(line, msg("`option` belongs under `choose`."))
        elif form.kind == STANDING:
            message = msg("`{word}` holds all the time, so it is no effect.", word=word)
            yield Flaw(line, message, msg("Put it under `while NAME`, and give that condition."))
        elif form.kind != EFFECT or line.op == "else":
            yield Flaw(line, msg("`{word}` cannot stand inside this line.", word=word))
        yield from _known(words, line, context)
        yield from _aim(words, line, context)
        yield from _unnamed(line, named)
        for phrase in _expressions(line):
            if phrase.op in ("best-face", "faces") and not has_dice(words, phrase["dice"]):
                yield Flaw(phrase["dice"], msg("Here go dice."))
        is_choice = line.op in ("choose", "for-some")
        if context.inside and (form.asks or (is_choice and "choose" in line.op and "who" in line)):
            yield _not_inside(words, line)
        elif context.inside and is_choice and not chosen:
            yield Flaw(line, msg("A choice here needs a cost, or `optional`."))
        named |= {fold(line.word("name"))} if line.op == "let" else set()
        inner = context._replace(gives=context.gives | set(form.gives))
        if line.op.startswith("for") or form.gives or (line.op == "choose" and "who" in line):
            inner = inner._replace(aimed=line.op != "may" or context.aimed)
            inner = inner._replace(by_trigger=line.op == "may" and context.by_trigger)
        if line.op == "afterwards":
            inner = inner._replace(inside=False, gives=inner.gives - _changeable(words))
        yield from _inner(words, line, inner, chosen, named)


def _changeable(words: Vocabulary) -> set[str]:
    """What effects need in order to change a thing under way."""
    effects = (form for form in words.forms.values() if form.kind == EFFECT and form.waits)
    return {need for form in effects for need in form.needs} - {"condition"}


def _unnamed(line: Phrase, named: Collection[str]) -> Iterator[Flaw]:
    for phrase in _expressions(line):
        if phrase.op == "variable" and fold(phrase.word("name")) not in named:
            yield Flaw(phrase, msg("No `let` has named {name} by then.", name=phrase.word("name")))


def _inner(
    words: Vocabulary, line: Phrase, context: _Context, chosen: bool, named: set[str]
) -> Iterator[Flaw]:
    lines = line.lines()
    if line.op == "choose":
        seen: set[str] = set()
        for option in lines:
            if option.op != "option" or fold(option.word("word")) in seen:
                yield Flaw(option, msg("Under `choose` go `option` lines, each with its own word."))
            seen.add(fold(option.word("word")))
            yield from _fixed(words, option, context)
            yield from _effects(words, option.lines(), context, chosen, named)
        return
    paying = [each for each in lines if line.op == "may" and each.op == "pay"]
    for cost in paying:
        yield from _fixed(words, cost, context)
    for some in ([each for each in lines if each not in paying], line.lines("otherwise")):
        yield from _effects(words, some, context, chosen, named)


def _aim(words: Vocabulary, line: Phrase, context: _Context) -> Iterator[Flaw]:
    word = keyword_of(words, line)
    if not context.aimed and is_aimed(words, line.but(do=None, otherwise=None)):
        message = msg("There is no target here for `{word}`.", word=word)
        yield Flaw(line, message, msg("Write `self` for the owner, or add a `targets` line."))
    elif context.by_trigger and words.forms[line.op].aims == "either" and "who" not in line:
        message = msg("It is not clear whom `{word}` is for.", word=word)
        yield Flaw(line, message, msg("Put `self` or `target` before it."))


def could_hold(words: Vocabulary, test: Phrase, ruled_out: Collection[str]) -> bool:
    flags = sorted({p.word("fact") for p in test.walk() if p.op == "flag"} - set(ruled_out))
    if len(flags) > _MOST_FLAGS:
        return True
    for values in product((False, True), repeat=len(flags)):
        true = {flag for flag, value in zip(flags, values, strict=True) if value}
        if (
            all(len(true & some) < 2 for some in words.exclusive)
            and _value(test, true) is not False
        ):
            return True
    return False


def _value(test: Phrase, true: set[str]) -> bool | None:
    """None where it hangs on more than flags."""
    if test.op == "flag":
        return test.word("fact") in true
    if test.op == "not":
        inner = _value(test["test"], true)
        return None if inner is None else not inner
    if test.op not in ("all", "either"):
        return None
    values, decisive = [_value(item, true) for item in test.items], test.op == "either"
    return decisive if decisive in values else None if None in values else not decisive


def can_fire(machine: Machine, state: Any, who: str, passage: Passage) -> bool:
    """For this owner."""
    never = set(machine.ruled_out(state, who, passage))
    test = passage.test
    return passage.hook not in never and (not test or could_hold(machine.words, test, never))

"""A roll as a chat prints it.

Rollem          'label', ` 15 ` ⟵ [4] 1d12 + [9] 1d12 + 2
Avrae           **To Hit**: 1d20 (19) + 5 = `24`
Avrae, inline   I shoot (1d20 (19) + 5 = `24`) at the...
Foundry's text  1d12 + 1d12 + 2 = 4 + 9 + 2 = 15
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from attrs import evolve, frozen

from engine.catalogue import means
from engine.importers.chat import operators
from engine.importers.chat.operators import keeping, unfollowed
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg

_N = r"[0-9]{1,6}"
_DICE = rf"(?P<count>{_N})?d(?P<sides>{_N})(?P<ops>[a-z!][a-z0-9<>!]{{0,20}})?"
_TAG = r"(?: ?\[(?P<tag>[^\]]{0,60})\])?"
_SIGNS = r" ?(?P<signs>(?:[+-] ?){0,3})"
_ROLLEM_TERM = re.compile(rf"{_SIGNS}(?:\[(?P<faces>[^\]]*)\] ?{_DICE}|(?P<flat>{_N})){_TAG}")
_AVRAE_TERM = re.compile(rf"{_SIGNS}(?:{_DICE} ?\((?P<faces>[^)]*)\)|(?P<flat>{_N})){_TAG}")
_FOUNDRY_TERM = re.compile(rf"{_SIGNS}(?:{_DICE}|(?P<flat>{_N})){_TAG}")
_ARROW = re.compile(r" ?(?:⟵|←|<-+) ?")
_ROLLEM_HEAD = re.compile(
    rf"(?:['‘](?P<label>.{{0,300}})['’], ?)?(?:(?P<total>-?{_N})|Success!|Failure!)$"
)
_COMPARED = re.compile(rf" (?:[<>=]=|[<>=]) -?{_N}$")
_AVRAE = re.compile(rf"(?P<sum>[-(0-9][^=]*?)(?: ?= ?(?P<total>-?{_N})(?:[;,] .*| \D*)?)?")
_AVRAE_DICE = re.compile(rf"(?<![a-z]){_DICE} \(~*[0-9]")
_FOUNDRY = re.compile(rf"([^=]*d[0-9][^=]*) = ([^=]+) = (-?{_N})")
_TOTAL = re.compile(rf"Total: ?(-?{_N})")
_INLINE_END = re.compile(rf" = (-?{_N})\)")
_AVRAE_COMPARED = re.compile(rf"\).* [<>=!]= -?{_N}")
#: Gives the names that games have for their dice. A die is marked with one, or with its initial.
Tags = Callable[[], Iterable[str]]


@frozen
class Throw:
    """Like dice that were thrown together."""

    sign: int
    count: int
    sides: int
    #: With any that were dropped. There are none where the chat kept only the sum.
    faces: tuple[int, ...]
    #: What the kept dice came to.
    value: int
    #: 1 where the highest were kept, and -1 where the lowest were; and how many.
    keep: int
    kept: int
    #: Whether the faces may have been sorted, so that their order says nothing.
    unordered: bool = False
    #: The name that a game has for this die, where the chat gives it.
    tag: str = ""
    rerolled: bool = False
    #: Whether dice were dropped in a way that no rule repeats, and so are not among the faces.
    sifted: bool = False


@frozen
class ChatRoll:
    throws: tuple[Throw, ...]
    flat: int
    #: As the chat gives it.
    total: int | None
    label: str
    text: str
    #: The words on each side of a roll that is part of a sentence.
    context: str = ""
    #: Whether a sheet built the formula, so that each term has a source of its own.
    built: bool = False
    #: How much of `flat` was typed in for this one roll.
    by_hand: int = 0

    @property
    def value(self) -> int:
        """What the dice came to."""
        return sum(throw.sign * throw.value for throw in self.throws)

    def wrong_total(self) -> Message | None:
        if self.total in (None, self.value + self.flat):
            return None
        return msg(
            "The chat's total is {total}, and its dice and modifier make {sum}. The dice are used.",
            total=self.total,
            sum=self.value + self.flat,
        )

    def remarks(self) -> Iterator[Message]:
        yield from filter(None, [self.wrong_total()])
        if any(throw.rerolled for throw in self.throws):
            yield msg("A die was rerolled, and only the face that stood is used.")
        if any(throw.sifted for throw in self.throws):
            yield msg("The bot dropped some dice, and only those that it kept are used.")


def plain(line: str) -> str:
    """Without Markdown, except the strokes through dropped dice."""
    line = re.sub(r"\*\*|`|\\(?=\W)|[\u200b\u2068\u2069\ufeff]", "", line[: limits.LINE_CHARACTERS])
    return " ".join(line.replace("−", "-").split()).removeprefix("> ")


def read_total(line: str) -> int | None:
    """Avrae puts a plain roll's total on the next line."""
    found = _TOTAL.fullmatch(plain(line))
    return int(found[1]) if found else None


def read_roll(line: str, tags: Tags) -> ChatRoll | None:
    """None for a line that is no roll. One that cannot be followed is an error."""
    text = plain(line)
    if len(text) > 2000:
        return None
    head, *rest = _ARROW.split(text)
    if rest and re.search(r"\] ?[0-9]*d[0-9F]", rest[-1]):
        return _rollem(text, head, rest, tags)
    if dice := _AVRAE_DICE.search(text):
        if end := _INLINE_END.search(text, dice.end()):
            return _inline(text, end, tags)
        if _AVRAE_COMPARED.search(text, dice.end()):
            raise unfollowed()
        start = max(text.rfind(sign, 0, dice.start()) for sign in ":!") + 1
        found = _AVRAE.fullmatch(text[start:].strip())
        if found and (found["total"] or start):
            total = int(found["total"]) if found["total"] else None
            return _roll(
                _terms(_AVRAE_TERM, found["sum"]), total, text[:start].strip(": "), text, tags
            )
    if found := _FOUNDRY.fullmatch(text):
        terms, results = _terms(_FOUNDRY_TERM, found[1]), _terms(_FOUNDRY_TERM, found[2])
        if len(terms) != len(results) or not all(result["flat"] for result in results):
            raise unfollowed()
        return _roll(terms, int(found[3]), "", text, tags, [int(each["flat"]) for each in results])
    return None


def _inline(text: str, end: re.Match[str], tags: Tags) -> ChatRoll:
    """Avrae's answer to `[[1d20+5]]`: the roll in brackets, amid some of the player's words."""
    start, depth = end.start(), 1
    while depth and start:
        start -= 1
        depth += {")": 1, "(": -1}.get(text[start], 0)
    if depth or _AVRAE_DICE.search(text, end.end()):
        raise unfollowed()
    label, _, terms = text[start + 1 : end.start()].rpartition(": ")
    roll = _roll(_terms(_AVRAE_TERM, terms), int(end[1]), label, text, tags)
    near = [*text[:start].split()[-3:], *text[end.end() :].split()[:2]]
    return evolve(roll, context=" ".join(near))


def _rollem(text: str, head: str, rest: list[str], tags: Tags) -> ChatRoll:
    found = _ROLLEM_HEAD.search(head)
    if not found or len(rest) != (1 if found["total"] else 2):
        raise unfollowed()
    total = found["total"] or _COMPARED.sub("", rest[0])
    if not re.fullmatch(rf"-?{_N}", total):
        raise unfollowed()
    terms = _terms(_ROLLEM_TERM, _COMPARED.sub("", rest[-1]))
    return _roll(terms, int(total), found["label"] or "", text, tags)


def _terms(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    terms: list[re.Match[str]] = []
    text, at = text.strip(), 0
    while at < len(text):
        found = pattern.match(text, at)
        if not found or (terms and not found["signs"]):
            raise unfollowed()
        terms.append(found)
        at = found.end()
    return terms


def _roll(
    terms: list[re.Match[str]],
    total: int | None,
    label: str,
    text: str,
    tags: Tags,
    sums: Sequence[int] = (),
) -> ChatRoll:
    throws, flat = [], 0
    for n, term in enumerate(terms):
        sign = -1 if term["signs"].count("-") % 2 else 1
        if term["flat"]:
            flat += sign * int(term["flat"])
            continue
        count, sides, ops = int(term["count"] or 1), int(term["sides"]), term["ops"] or ""
        if not sums:
            read = _avraes if term.re is _AVRAE_TERM and operators.avraes(ops) else _with_faces
            throw = read(sign, count, sides, ops, term["faces"])
            falling = list(throw.faces) == sorted(throw.faces, reverse=True)
            throw = evolve(throw, unordered=term.re is _ROLLEM_TERM and falling)
        elif count == 1:
            throw = thrown(sign, count, sides, ops, [sums[n]])
        else:
            throw = Throw(sign, _counted(count), sides, (), sums[n], *keeping(count, ops))
        known = tags() if ops or term["tag"] else ()
        tag = next((t for t in known if ops == t[0] or means(term["tag"] or "", t)), "")
        throws.append(evolve(throw, tag=tag))
    return ChatRoll(tuple(throws), flat, total, label, text)


def _with_faces(sign: int, count: int, sides: int, ops: str, written: str) -> Throw:
    words = [word.strip() for word in written.split(",")]
    if not all(re.fullmatch(rf"(~~)?{_N}(?(1)~~)", word) for word in words):
        raise unfollowed()
    rerolled = len(words) > count and "r" in ops
    faces = [int(word.strip("~")) for word in words if not (rerolled and "~" in word)]
    return evolve(thrown(sign, count, sides, ops, faces), rerolled=rerolled)


def _avraes(sign: int, count: int, sides: int, ops: str, written: str) -> Throw:
    # A die that exploded is "6!", and one that was raised "1 -> 2". Neither is a plain face.
    words = [word.strip(" ~") for word in written.split(",")]
    if not all(re.fullmatch(_N, word) for word in words):
        raise unfollowed()
    every = operators.avraes(ops)
    keeps = [each for each in every if each.name in ("k", "p")]
    faces = operators.after_rerolls(every, [int(word) for word in words])
    if faces is None and keeps:
        raise unfollowed()
    if faces is None:
        return _with_faces(sign, count, sides, "r", written)
    at_one_end = len(keeps) == 1 and keeps[0].by_rank
    throw = thrown(sign, count, sides, "".join(map(str, keeps[0])) if at_one_end else "", faces)
    if not at_one_end:
        kept = operators.sifted(every, faces)
        throw = evolve(thrown(sign, len(kept), sides, "", kept), sifted=len(kept) < count)
    return evolve(throw, rerolled=len(faces) < len(words))


def thrown(sign: int, count: int, sides: int, ops: str, faces: Sequence[int]) -> Throw:
    """Which dice are kept follows from `ops`, since copying a message can lose its strokes."""
    keep, kept = keeping(_counted(count), ops)
    if len(faces) != count:
        dice = f"{count}d{sides}"
        raise InputError(msg("This shows {n} {n:face|faces} for {dice}.", n=len(faces), dice=dice))
    for face in faces:
        if not 1 <= face <= sides:
            raise InputError(msg("A d{sides} has no {face}.", sides=sides, face=face))
    value = sum(sorted(faces, reverse=keep > 0)[:kept])
    return Throw(sign, count, sides, tuple(faces), value, keep, kept)


def _counted(count: int) -> int:
    if not 1 <= count <= limits.DICE:
        raise unfollowed()
    return count

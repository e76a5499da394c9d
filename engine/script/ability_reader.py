"""Reading an ability's lines. Of the forms that fit at a word, the longest wins."""

from collections.abc import Callable, Iterator
from functools import cache

from engine.abilities.phrases import Phrase, block, flatten, leaf
from engine.abilities.soundness import flaws
from engine.abilities.vocabulary import AMOUNT, TEST, WHO, Vocabulary
from engine.catalogue import ability_key, ability_meanings, ability_words, keywords, vocabulary
from engine.commands.abilities import Node
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import Keyword, Message, msg, one_of, to_type
from engine.kernel.names import did_you_mean, fold, nearest
from engine.script import numbers
from engine.script.scan import Scan
from engine.script.templates import PLURALS, Piece, Slot, pieces
from engine.script.tokens import Token, error_at

Found = tuple[Phrase, int] | None
_LINE = "line"
_LABELS = {
    "amount": msg("an amount"),
    "term": msg("an amount"),
    "count": msg("an amount"),
    "test": msg("a test"),
    "fact": msg("a test"),
    "who": msg("a creature, such as `self` or `target`"),
    "one": msg("a creature, such as `self` or `target`"),
    "name": msg("a name"),
    "condition": msg("a condition"),
    "text": msg("text in double quotes"),
    "number": msg("a whole number"),
    "half": msg("a whole number"),
    "block": msg("a colon, and its lines"),
}
#: More keywords than this are no help in a message.
_FEW = 8


@cache
def _templates(words: Vocabulary, kind: str) -> list[tuple[str, list[Piece]]]:
    return [
        (form.op, pieces(template))
        for form in words.forms.values()
        if form.kind == kind or (kind == _LINE and form.kind not in (AMOUNT, TEST, WHO))
        for template in form.templates
    ]


def read_program(words: Vocabulary, scan: Scan, at: int) -> tuple[tuple[Node, ...], int] | None:
    if at >= scan.end or scan.tokens[at].key != "{":
        return None
    reader = _Reader(words, scan)
    found = reader.read("block", at)
    if found is None:
        raise reader.mistake()
    whole, end = found
    if flaw := next(flaws(words, whole), None):
        raise error_at(flaw.phrase.column, flaw.message, flaw.hint)
    return flatten(whole), end


class _Reader:
    def __init__(self, words: Vocabulary, scan: Scan) -> None:
        self._words, self._tokens = words, scan.tokens
        self._read: dict[tuple[str, int], Found] = {}
        self._depth = 0
        self._folders = vocabulary(scan.names.game.portuguese)
        self._meant = [self._meanings_of(token) for token in scan.tokens[: scan.end]]
        lets = (at + 1 for at in range(scan.end - 1) if self._is(at, "let"))
        #: By name: whether its `let` has it in quotes, and so leaves a keyword its meaning.
        self._variables = {fold(self._tokens[at].text): self._tokens[at].quoted for at in lets}
        #: The furthest word at which a reading failed, and what would have fitted there.
        self._furthest = -1
        self._keywords: dict[str, None] = {}
        self._kinds: dict[str, Message] = {}

    def _meanings_of(self, token: Token) -> frozenset[str]:
        key = (ability_key(token.text) if token.key == "e" else token.key).replace("_", "-")
        return frozenset([key, *ability_meanings(*self._folders).get(key, ())])

    def _meanings(self, at: int) -> frozenset[str]:
        return self._meant[at] if at < len(self._meant) else frozenset()

    def _is(self, at: int, word: str) -> bool:
        return word in self._meanings(at)

    def _spellings(self, word: str) -> list[str]:
        tables = ability_words(*self._folders), keywords(*self._folders)
        return [word, *(spelling for table in tables for spelling in table.get(word, ()))]

    def _key(self, at: int) -> str | None:
        return self._tokens[at].key if at < len(self._tokens) else None

    def _column(self, at: int) -> int:
        return self._tokens[min(at, len(self._tokens) - 1)].column

    def _reached(self, at: int) -> bool:
        if at > self._furthest:
            self._furthest, self._keywords, self._kinds = at, {}, {}
        return at == self._furthest

    def _keyword(self, at: int, word: str) -> bool:
        meant = self._meanings(at)
        if word in meant or PLURALS.get(word) in meant:
            return True
        if self._reached(at):
            self._keywords[word] = None
        return False

    def mistake(self) -> InputError:
        at, known = self._furthest, list(self._keywords)
        few = [to_type(Keyword(w, Node)) for w in known] if len(known) <= _FEW else []
        wanted = [*{label.template: label for label in self._kinds.values()}.values(), *few]
        hint = msg("Here goes {wanted}.", wanted=one_of(wanted)) if wanted else None
        if (
            self._key(at) in (None, ";", "}")
            and "{" in (self._key(at - 1), self._key(at - 2))
            and not hint
        ):
            hint = msg("Indent its lines under it.")
        if self._key(at) in (None, ";", "}"):
            return error_at(self._column(at), msg("The line ends too soon."), hint)
        text = self._tokens[at].text
        near = did_you_mean(text, [nearest(text, self._spellings(w)) for w in known])
        message = msg('"{word}" does not fit here.', word=text)
        return error_at(self._column(at), message, near or hint)

    def read(self, kind: str, at: int) -> Found:
        if (kind, at) not in self._read:
            self._depth += 1
            if self._depth > 2 * limits.NESTING:
                raise error_at(self._column(at), msg("This is nested too deeply."))
            try:
                found = getattr(self, f"_{kind}")(at) if at < len(self._tokens) else None
            except InputError as error:
                raise error.at(column=self._column(at)) from None
            self._depth -= 1
            if found:
                found[0].column = found[0].column or self._column(at)
            self._read[kind, at] = found
        return self._read[kind, at]

    def _forms(self, kind: str, at: int) -> Found:
        best: Found = None
        for op, template in _templates(self._words, kind):
            for parts, end in self._match(template, 0, at):
                ends_well = kind != _LINE or "do" in parts or self._ends_line(end)
                if ends_well and (best is None or end > best[1]):
                    best = Phrase(op, **parts), end
        return best

    def _ends_line(self, at: int) -> bool:
        self._reached(at)
        return self._key(at) in (";", "}")

    def _match(
        self, template: list[Piece], place: int, at: int
    ) -> Iterator[tuple[dict[str, Phrase], int]]:
        if place == len(template):
            yield {}, at
            return
        for own, after in self._piece(template[place], at, is_first=not place):
            for rest, end in self._match(template, place + 1, after):
                yield {**own, **rest}, end

    def _piece(
        self, piece: Piece, at: int, is_first: bool
    ) -> Iterator[tuple[dict[str, Phrase], int]]:
        if isinstance(piece, list):
            yield from self._match(piece, 0, at)
            yield {}, at
        elif not isinstance(piece, Slot):
            yield from [({}, at + 1)] * self._keyword(at, piece)
        elif (choices := piece.choices(self._words)) is not None:
            if word := next((word for word in choices if self._keyword(at, word)), None):
                part = leaf(word)
                part.column = self._column(at)
                yield {piece.name: part}, at + 1
        elif found := self.read(piece.kind, at):
            yield {piece.name: found[0]}, found[1]
        elif not is_first and self._reached(at):
            self._kinds[piece.kind] = _LABELS[piece.kind]

    # Lines

    def _block(self, at: int) -> Found:
        if self._key(at) != "{":
            return None
        lines: list[Phrase] = []
        at += 1
        while (key := self._key(at)) != "}":
            if key == ";":
                at += 1
                continue
            if (found := self.read(_LINE, at)) is None:
                self._reached(at)
                return None
            line, at = found
            if (
                line.op == "else"
                and lines
                and lines[-1].op == "if"
                and "otherwise" not in lines[-1]
            ):
                column, lines[-1] = lines[-1].column, lines[-1].but(otherwise=line["do"])
                lines[-1].column = column
            else:
                lines.append(line)
        if not lines:
            self._reached(at)
        return (block(lines), at + 1) if lines else None

    def _line(self, at: int) -> Found:
        return self._forms(_LINE, at)

    # Words

    def _name(self, at: int) -> Found:
        token = self._tokens[at]
        if not (fold(token.text) and (token.quoted or token.text[0].isalnum())):
            return None
        if len(token.text) > limits.NAME_CHARACTERS:
            raise InputError(
                msg("A name has at most {most} characters.", most=limits.NAME_CHARACTERS)
            )
        return leaf(" ".join(token.text.split())), at + 1

    def _condition(self, at: int) -> Found:
        standard = (w for w in self._words.tables["condition"] if self._is(at, w))
        return (leaf(word), at + 1) if (word := next(standard, None)) else self._name(at)

    def _text(self, at: int) -> Found:
        return (leaf(self._tokens[at].text), at + 1) if self._tokens[at].quoted else None

    def _number(self, at: int) -> Found:
        value = numbers.integer(self._tokens[at].key)
        return None if value is None else (leaf(value), at + 1)

    def _half(self, at: int) -> Found:
        value = numbers.halves(self._tokens[at].key)
        return (leaf(value), at + 1) if value and value % 2 else None

    # Expressions

    def _joined(self, op: str, kind: str, at: int, joins: Callable[[int], bool]) -> Found:
        items: list[Phrase] = []
        end = at
        while found := self.read(kind, at):
            items.append(found[0])
            end, at = found[1], found[1] + 1
            if not joins(end):
                break
        return (Phrase(op, items) if len(items) > 1 else items[0], end) if items else None

    def _bracketed(self, kind: str, at: int) -> Found:
        if self._key(at) != "(" or (found := self.read(kind, at + 1)) is None:
            return None
        self._reached(found[1])
        return (found[0], found[1] + 1) if self._key(found[1]) == ")" else None

    def _sign(self, at: int) -> str | None:
        signs = (("+", "plus"), ("-", "minus"))
        return next((s for s, w in signs if self._key(at) == s or self._is(at, w)), None)

    def _amount(self, at: int) -> Found:
        items: list[Phrase] = []
        while (sign := self._sign(at)) or not items:
            if (found := self.read("product", at + bool(sign))) is None:
                break
            items.append(Phrase("minus", amount=found[0]) if sign == "-" else found[0])
            at = found[1]
        return (Phrase("sum", items) if len(items) > 1 else items[0], at) if items else None

    def _product(self, at: int) -> Found:
        def joins(at: int) -> bool:
            return self._key(at) in ("*", "×") or self._is(at, "times")

        return self._joined("product", "term", at, joins)

    def _dice(self, at: int) -> Found:
        key = self._key(at) or ""
        formula = numbers.formula(key) if "d" in key else None
        if formula is None:
            return None
        return Phrase("dice", count=formula.count, sides=formula.sides), at + 1

    def _term(self, at: int) -> Found:
        token = self._tokens[at]
        found = self._dice(at) or self._number(at) or self._bracketed("amount", at)
        quoted = self._variables.get(fold(token.text))
        if not found and quoted is not None and (token.quoted or not quoted):
            # It comes before a keyword, so that a later release's words cannot change its meaning.
            found = _longer((Phrase("variable", name=token.text), at + 1), self._forms(AMOUNT, at))
        else:
            found = _longer(self._forms(AMOUNT, at), found)
            found = found or (
                None if quoted is None else (Phrase("variable", name=token.text), at + 1)
            )
        die = found and self._dice(found[1])
        if found and die and found[0].op != "dice" and "count" not in die[0]:
            return die[0].but(count=found[0]), die[1]
        return found

    def _count(self, at: int) -> Found:
        """An amount that leaves the `of` after it, as in `for proficiency of foes`."""
        found = self.read("term", at)
        if found and found[0].op == "sheet" and not self._is(found[1], "of"):
            return found[0].but(who=None), at + 1
        return found

    def _test(self, at: int) -> Found:
        return self._joined("either", "both", at, lambda at: self._is(at, "or"))

    def _both(self, at: int) -> Found:
        return self._joined("all", "fact", at, lambda at: self._is(at, "and"))

    def _fact(self, at: int) -> Found:
        return _longer(self._bracketed("test", at), self._forms(TEST, at))

    def _who(self, at: int) -> Found:
        return self._joined("plus", "one", at, lambda at: self._is(at, "plus"))

    def _one(self, at: int) -> Found:
        return self._bracketed("who", at) or self._forms(WHO, at)


def _longer(one: Found, other: Found) -> Found:
    return other if not one or (other and other[1] > one[1]) else one

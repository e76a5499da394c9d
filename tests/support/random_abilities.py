"""Random abilities of any game, grown from the templates of its vocabulary.

A line is kept only if the ability is still sound with it, so nothing here knows what a word means.

    declaration(game, rng, "ability Lia Spark")     one line, which the reader accepts
"""

from engine.abilities.phrases import Phrase, block, flatten, leaf
from engine.abilities.soundness import flaws
from engine.abilities.vocabulary import AMOUNT, EFFECT, HEADER, STANDING, TEST, WHO
from engine.script.grammar import grammar_of
from engine.script.notation import Notation
from engine.script.templates import Slot, pieces

#: Few, so that one ability's lines meet another's. Two are keywords, on purpose.
CONDITIONS = ("Marked", "Slow Burn", "end")
WORDS = ("left", "Twist")
#: By kind of slot: the kind of form that fills it, and the phrase that joins two of them.
_EXPRESSIONS = {
    "amount": (AMOUNT, ("sum", "product")),
    "term": (AMOUNT, ("sum",)),
    "count": (AMOUNT, ("sum",)),
    "test": (TEST, ("all", "either")),
    "fact": (TEST, ("all",)),
    "who": (WHO, ("plus",)),
    "one": (WHO, ("plus",)),
}
_TRIES = 25


def declaration(game, rng, head, texts=(), inside=False):
    """`texts` are the names, of creatures or abilities, that its quoted words may be."""
    words = game.part(Notation).abilities
    return f"{head} {grammar_of(game).writer().line(program(words, rng, texts, inside))}"


def program(words, rng, texts=(), inside=False):
    """With `inside`, it only changes things before they happen."""
    return flatten(_Grower(words, rng, texts, inside).ability())


def typed_forms(words):
    """The `op` of every form that can be written."""
    return {op for op, form in words.forms.items() if form.templates}


class _Grower:
    def __init__(self, words, rng, texts, inside):
        self.inside = inside
        self.words, self.rng, self.texts = words, rng, (*texts, "the floor is wet")
        self.ops = {}
        for op in sorted(typed_forms(words) - {"else", "option"}):
            self.ops.setdefault(words.forms[op].kind, []).append(op)

    def ability(self):
        lines, kinds = [], [["action"], ["when"], ["when"], ["while"], self.ops[STANDING]]
        kinds.append(["uses", "holds", "if", "for"])
        kinds = [["when"]] if self.inside else kinds
        while not lines:
            lines = self.lines(self.rng.randint(1, 3), lambda: self.one_of(kinds), block, 0)
        return block(lines)

    def one_of(self, kinds):
        return self.rng.choice(self.rng.choice(kinds))

    def lines(self, count, next_op, around, depth, first=(), effects=False):
        """So many more, each sound in the ability that `around` makes of them."""
        lines = list(first)
        for _ in range(_TRIES * count):
            if len(lines) == len(first) + count:
                break
            line = self.phrase(next_op(), 0)
            if "do" in line:
                line = self.filled(line, lambda new: around([*lines, new]), depth + 1, effects)
            if line and not any(flaws(self.words, around([*lines, line]))):
                lines.append(line)
        return lines

    def filled(self, line, around, depth, effects):
        """The line with lines under it, or None."""
        rng, ops = self.rng, self.ops

        def inside(lines):
            return around(line.but(do=block(lines)))

        if depth > 3 or (line.op != "choose" and any(flaws(self.words, inside([])))):
            return None
        head, kinds = [], [ops[STANDING]]
        if line.op in ("action", "when", "may"):
            some = ["pay"] if line.op == "may" else ["pay", *ops[HEADER]]
            head = self.lines(rng.choice([0, 1, 1, 2]), lambda: rng.choice(some), inside, depth)
        if line.op == "choose":
            kinds = [["option"]]
        elif effects or line.op in ("action", "when"):
            # Few effects fit only one hook, and they would seldom be drawn otherwise.
            plain = [op for op in ops[EFFECT] if self.words.forms[op].aims]
            kinds = [ops[EFFECT], plain, [op for op in ops[EFFECT] if self.words.forms[op].needs]]
            kinds += kinds[-1:] * 6 * self.inside
            kinds, effects = [kind for kind in kinds if kind], True
        elif line.op == "while":
            kinds += [["when"], ["when"], ["action"]]
        count = 2 if line.op == "choose" else rng.randint(1, 3 if depth == 1 else 2)
        lines = self.lines(count, lambda: self.one_of(kinds), inside, depth, head, effects)
        if line.op == "if" and lines and rng.random() < 0.3:
            return line.but(do=block(lines[:1]), otherwise=block(lines[-1:]))
        return line.but(do=block(lines)) if lines else None

    def phrase(self, op, depth):
        while True:
            template = pieces(self.rng.choice(self.words.forms[op].templates))
            if (parts := self.parts(template, depth)) is not None:
                return Phrase(op, **parts)
            if depth:
                return None

    def parts(self, template, depth):
        """None where a slot cannot be filled in this game."""
        found = {}
        for piece in template:
            if isinstance(piece, list) and self.rng.random() < 0.4:
                found |= self.parts(piece, depth) or {}
            elif isinstance(piece, Slot):
                if (part := self.part(piece, depth)) is None:
                    return None
                found[piece.name] = part
        return found

    def part(self, slot, depth):
        rng, kind = self.rng, slot.kind
        if kind == "@hook" and self.inside:
            return leaf(
                rng.choice([h for h in slot.choices(self.words) if self.words.hooks[h].before])
            )
        if (choices := slot.choices(self.words)) is not None:
            return leaf(rng.choice(choices)) if choices else None
        if kind in _EXPRESSIONS:
            return self.expression(kind, depth + 1)
        if kind == "block":
            return block([])
        values = {
            "name": CONDITIONS if slot.name == "condition" else WORDS,
            "condition": (*CONDITIONS, *self.words.tables["condition"][:1]),
            "text": self.texts,
            "number": (1, 2, 3),
            "half": (1, 3),
        }
        return leaf(rng.choice(values[kind]))

    def expression(self, kind, depth):
        rng, (form, joins) = self.rng, _EXPRESSIONS[kind]
        if form == AMOUNT and rng.random() < (0.7 if depth < 3 else 1):
            dice = Phrase("dice", count=rng.choice([1, 1, 2]), sides=rng.choice([2, 3, 4]))
            named = Phrase("variable", name=rng.choice(WORDS))
            return rng.choice([leaf(0), *map(leaf, (1, 1, 2, 2, 3, 6)), dice, dice, named])
        if form == WHO and rng.random() < (0.6 if depth < 3 else 1):
            return Phrase(rng.choice(["self", "target"]))
        if depth < 2 and rng.random() < 0.2:
            op, items = rng.choice(joins), [self.expression(kind, depth + 1) for _ in "ab"]
            if op == "sum" and rng.random() < 0.3:
                items[1] = Phrase("minus", amount=items[1])
            return Phrase(op, items)
        while (phrase := self.phrase(rng.choice(self.ops[form]), depth)) is None:
            pass
        return phrase

"""A chat's rolls -> a draft script, with a blank for whatever the chat does not tell."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import define, field

from engine.importers.chat.dialect import Dialect, Dialects, Purpose, damage_dice, is_d20
from engine.importers.chat.posts import Post
from engine.importers.chat.rolls import ChatRoll
from engine.importers.result import Draft, Entry, Imported
from engine.installed import game_named, game_names
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import Keyword, Language, Message, Spoken, all_of, msg
from engine.kernel.names import fold
from engine.kernel.records import Command
from engine.script import blanks
from engine.script.grammar import grammar_of
from engine.script.kinds import Name

#: How many checks may come between an attack and its damage.
_REACH = 50


@define
class _Move:
    """The posts that make one line. `kind` is a purpose, "said", "claim" or "unplaced"."""

    kind: str
    posts: list[Post]
    damage: list[Post] = field(factory=list)

    @property
    def speaker(self) -> str:
        return self.posts[0].speaker


@define
class _Line(Spoken):
    words: list[object]
    comment: object = ""

    def spoken(self, language: Language) -> str:
        # Naming a command gives a keyword the spelling that it has in a line: "ataca".
        words = [Keyword(w.word, Command) if isinstance(w, Keyword) else w for w in self.words]
        comment = language.say(self.comment)
        comment = comment and f"# {comment[:160]}{'…' * (len(comment) > 160)}"
        return "   ".join(filter(None, [" ".join(map(language.say, words)), comment]))


class _Reading(NamedTuple):
    """The game that a chat is read as."""

    #: None where the rolls do not tell.
    system: str | None
    dialect: Dialect
    purpose: Callable[[str], Purpose]
    #: A label -> the keyword of its purpose.
    purpose_of: Callable[[str], str]


def draft(posts: list[Post], system: str | None, dialects: Dialects) -> Imported:
    system = system or dialects.system_of(posts)
    dialect = dialects.by_system.get(system or "", dialects)
    game = _Reading(system, dialect, dialects.purpose, dialects.purpose_of)
    moves = _moves(posts, game)
    names = (name for post in posts if post.roll for name in (post.speaker, *post.targets))
    cast = list({fold(name): name for name in names if name}.values())
    opening = (
        _Line([], msg("A draft. Fill each blank that starts with ?, as `refight check` tells.")),
        _Line([Keyword("system"), system or blanks.SYSTEM]),
        _Line([blanks.SHEETS], all_of(cast) if cast else ""),
    )
    entries = [Entry("", opening), *(e for move in moves for e in _entries(move, game))]
    return Imported(system or game_names()[0], tuple(entries))


def no_rolls() -> InputError:
    return InputError(msg("This chat holds no rolls."))


def _moves(posts: list[Post], game: _Reading) -> list[_Move]:
    moves: list[_Move] = []
    #: Those with a check, since the last that was given damage.
    recent: list[_Move] = []
    last: tuple[Post, _Move] | None = None
    for post in posts:
        if not post.roll:
            moves.append(_Move("unplaced" if post.error else "said", [post]))
            continue
        kind = _kind(post, post.roll, game)
        purpose = game.purpose(kind)
        before, move = last or (post, None)
        together = (before.message, before.speaker) == (post.message, post.speaker)
        if move and kind == "damage" and together and before in move.damage[-1:]:
            move.damage.append(post)
        elif move and move.kind == kind and (purpose.everyone or (purpose.several and together)):
            move.posts.append(post)
        elif kind == "damage" and (move := _owner(post, recent, game)):
            move.damage.append(post)
            if post.speaker and game.purpose(move.kind).vague:
                move.kind = "attack"
            recent.clear()
            if not game.dialect.damage_at_once:
                # The damage falls after the defence, and only then can it be compared.
                moves.append(_Move("claim", [post], move.damage))
        else:
            moves.append(move := _Move("unplaced" if kind == "damage" else kind, [post]))
            recent += [move] if move.kind != "unplaced" else []
        last = post, move
    return moves


def _kind(post: Post, roll: ChatRoll, game: _Reading) -> str:
    if post.purpose in ("healing", "aside") or (not post.purpose and game.dialect.is_aside(roll)):
        return "unplaced"
    own = game.dialect.own_dice(roll)
    if post.purpose != "damage" and (is_d20(roll) or own):
        if game.purpose(post.purpose).everyone and (
            own or len(roll.throws) > 1 or roll.throws[0].count > 1
        ):
            return "unplaced"
        return post.purpose
    adds = all(throw.sign > 0 for throw in roll.throws)
    return "damage" if adds and post.purpose in ("damage", "attack", "") else "unplaced"


def _owner(post: Post, recent: list[_Move], game: _Reading) -> _Move | None:
    """The attack whose damage this is: the roller's latest, if no other attack came between."""
    unnamed = None
    for move in reversed(recent[-_REACH:]):
        own = fold(move.speaker) == fold(post.speaker)
        if game.purpose(move.kind).attacks:
            return move if own and not (unnamed and post.speaker) else unnamed
        if own and game.purpose(move.kind).vague:
            unnamed = unnamed or move
    return unnamed


def _name(name: str, blank: Message, system: str | None) -> object:
    spelled = Name(name[: limits.NAME_CHARACTERS])
    games = [system] if system else game_names()
    return (
        max((grammar_of(game_named(s)).spell(spelled) for s in games), key=len) if name else blank
    )


def _rolls(posts: list[Post]) -> list[ChatRoll]:
    return [post.roll for post in posts if post.roll]


def _entries(move: _Move, game: _Reading) -> Iterator[Entry]:
    first, remarks = move.posts[0], []
    said = f"{move.speaker}: {first.text}" if move.speaker else first.text
    lines: list[Draft]
    if move.kind == "claim":
        claim = [Keyword("expect"), Keyword("damage-dice"), *damage_dice(_rolls(move.damage))]
        yield Entry(move.speaker, (_Line(claim),), line=first.line)
        return
    if move.kind == "said":
        lines = [_Line([], said)]
    elif move.kind == "unplaced":
        faces = [face for roll in _rolls(move.posts) for each in roll.throws for face in each.faces]
        lines = [_Line([blanks.UNPLACED, *faces], said)]
        remarks = [] if first.error else [msg("What this roll was for is not known.")]
    else:
        lines, remarks = _check(move, game)
    yield Entry(move.speaker or "?", tuple(lines), tuple(remarks), first.error, first.line)
    for post in (*move.posts, *move.damage):
        if post.roll and (about := tuple(post.roll.remarks())):
            yield Entry(post.speaker or "?", (), about, line=post.line)
    # Avrae calls any roll without a label "Result".
    expected = ("", "Result", *(roll.label for roll in _rolls(move.posts)))
    for post, roll in zip(move.damage, _rolls(move.damage), strict=True):
        if roll.label not in expected and not game.purpose_of(roll.label):
            guess = msg(
                'The roll "{label}" is taken as the damage of the attack before it.',
                label=roll.label[:80],
            )
            yield Entry(post.speaker or "?", (), (guess,), line=post.line)


def _check(move: _Move, game: _Reading) -> tuple[list[Draft], list[Message]]:
    rolls = _rolls(move.posts)
    checks = [game.dialect.check(roll) for roll in rolls]
    modifiers = [each.modifier for each in checks if each.modifier is not None]
    if game.purpose(move.kind).everyone:
        words, modifiers = _everyone(move, game.system)
    elif len(checks) > 1:
        faces = [face for roll in rolls for face in game.dialect.faces(roll.throws[0])]
        words = [*_head(move, game), Keyword("roll"), *faces]
        modifiers = list(dict.fromkeys(modifiers))
    else:
        words = [*_head(move, game), *checks[0].words]
    claims: list[object] = []
    if modifiers and game.purpose(move.kind).modified:
        claims += [Keyword("modifier"), *(f"{n:+}" for n in modifiers)]
    remarks = [remark for each in checks for remark in each.remarks]
    if move.damage:
        clauses, about = game.dialect.damage(_rolls(move.damage))
        words, remarks, dice = words + clauses, remarks + about, damage_dice(_rolls(move.damage))
        claims += [Keyword("damage-dice"), *dice] if game.dialect.damage_at_once else []
    lines: list[Draft] = [_Line(words, move.posts[0].text if len(rolls) == 1 else "")]
    lines += [_Line([Keyword("expect"), *claims])] if claims else []
    return lines, remarks


def _everyone(move: _Move, system: str | None) -> tuple[list[object], list[int]]:
    """Whoever rolls again is breaking a tie."""
    entrants: dict[object, list[object]] = {}
    modifiers = []
    for n, (post, roll) in enumerate(zip(move.posts, _rolls(move.posts), strict=True)):
        key = post.speaker or n
        if key not in entrants and roll.flat:
            modifiers.append(roll.flat)
        entrants.setdefault(key, [_name(post.speaker, blanks.WHO, system)]).append(roll.value)
    return [
        Keyword(move.kind),
        *(word for each in entrants.values() for word in each),
    ], modifiers


def _head(move: _Move, game: _Reading) -> list[object]:
    post = move.posts[0]
    words = [
        _name(post.speaker, blanks.WHO, game.system),
        Keyword(move.kind) if move.kind else blanks.ACTION,
    ]
    if move.kind in ("attack", ""):
        targets = post.targets or ([""] if move.kind else [])
        words += [_name(target, blanks.TARGET, game.system) for target in targets]
    words += game.purpose(move.kind).clauses(post)
    for keyword, name in post.named:
        words += [Keyword(keyword), _name(name, blanks.WHO, game.system)]
    return words

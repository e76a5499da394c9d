"""A chat's rolls -> a draft script, with a blank for whatever the chat does not tell."""

from collections.abc import Iterator

from attrs import define, field

from engine.importers.chat_checks import check_clauses, check_faces, damage_clauses, duality, is_d20
from engine.importers.chat_posts import Post
from engine.importers.chat_rolls import ChatRoll
from engine.importers.result import Draft, Entry, Imported
from engine.installed import game_named, game_names
from engine.kernel import limits
from engine.kernel.messages import Keyword, Language, Message, Spoken, all_of, msg
from engine.kernel.records import Command
from engine.script import blanks
from engine.script.grammar import grammar_of
from engine.script.kinds import Name

#: How many checks may come between an attack and its damage.
_REACH = 50
_ONLY_STAND = ("initiative", "block", "dodge", "counter")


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


def draft(posts: list[Post], system: str | None) -> Imported:
    system = system or _game(posts)
    moves = _moves(posts, system)
    names = (name for post in posts if post.roll for name in (post.speaker, *post.targets))
    cast = list(dict.fromkeys(filter(None, names)))
    opening = (
        _Line([], msg("A draft. Fill each blank that starts with ?, as `refight check` tells.")),
        _Line([Keyword("system"), system or blanks.SYSTEM]),
        _Line([blanks.SHEETS], all_of(cast) if cast else ""),
    )
    entries = [Entry("", opening), *(e for move in moves for e in _entries(move, system))]
    return Imported(system or game_names()[0], tuple(entries))


def _game(posts: list[Post]) -> str | None:
    rolls = [(post.purpose, post.roll) for post in posts if post.roll]
    stand = any(purpose in _ONLY_STAND and is_d20(roll) for purpose, roll in rolls)
    pairs = [(purpose, duality(roll)) for purpose, roll in rolls if purpose != "damage"]
    # Two hits of a Stand can roll 2d12 too, so an unlabelled pair needs more to go on.
    sure = any(pair and (purpose or len(pair) == 2) for purpose, pair in pairs)
    if stand or sure:
        return None if stand and sure else "stand" if stand else "daggerheart"
    return "daggerheart" if pairs and pairs[0][1] else None


def _moves(posts: list[Post], system: str | None) -> list[_Move]:
    moves: list[_Move] = []
    #: Those with a check, since the last that was given damage.
    recent: list[_Move] = []
    last: tuple[Post, _Move] | None = None
    for post in posts:
        if not post.roll:
            moves.append(_Move("unplaced" if post.error else "said", [post]))
            continue
        kind = _kind(post, post.roll, system)
        before, move = last or (post, None)
        together = (before.message, before.speaker) == (post.message, post.speaker)
        if move and kind == "damage" and together and before in move.damage[-1:]:
            move.damage.append(post)
        elif (
            move and move.kind == kind and (kind == "initiative" or (kind == "dodge" and together))
        ):
            move.posts.append(post)
        elif kind == "damage" and (move := _owner(post, recent)):
            move.damage.append(post)
            if post.speaker and move.kind in ("", "try"):
                move.kind = "attack"
            recent.clear()
            if system != "daggerheart":
                # A Stand's damage falls after the defence, and only then can it be compared.
                moves.append(_Move("claim", [post], move.damage))
        else:
            moves.append(move := _Move("unplaced" if kind == "damage" else kind, [post]))
            recent += [move] if move.kind != "unplaced" else []
        last = post, move
    return moves


def _kind(post: Post, roll: ChatRoll, system: str | None) -> str:
    if post.purpose in ("healing", "resource"):
        return "unplaced"
    pair = duality(roll)
    if post.purpose != "damage" and (is_d20(roll) or (pair and system != "stand")):
        if post.purpose == "initiative" and (
            pair or len(roll.throws) > 1 or roll.throws[0].count > 1
        ):
            return "unplaced"
        return post.purpose
    adds = all(throw.sign > 0 for throw in roll.throws)
    return "damage" if adds and post.purpose in ("damage", "attack", "") else "unplaced"


def _owner(post: Post, recent: list[_Move]) -> _Move | None:
    """The attack whose damage this is: the roller's latest, if no other attack came between."""
    unnamed = None
    for move in reversed(recent[-_REACH:]):
        own = move.speaker == post.speaker
        if move.kind in ("attack", "counter"):
            return move if own and not (unnamed and post.speaker) else unnamed
        if own and move.kind in ("", "try"):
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


def _entries(move: _Move, system: str | None) -> Iterator[Entry]:
    first, remarks = move.posts[0], []
    said = f"{move.speaker}: {first.text}" if move.speaker else first.text
    lines: list[Draft]
    if move.kind == "claim":
        claim = [Keyword("expect"), Keyword("damage-dice"), *damage_clauses(_rolls(move.damage))[1]]
        yield Entry(move.speaker, (_Line(claim),), line=first.line)
        return
    if move.kind == "said":
        lines = [_Line([], said)]
    elif move.kind == "unplaced":
        faces = [face for roll in _rolls(move.posts) for each in roll.throws for face in each.faces]
        lines = [_Line([blanks.UNPLACED, *faces], said)]
        remarks = [] if first.error else [msg("What this roll was for is not known.")]
    else:
        lines, remarks = _check(move, system)
    yield Entry(move.speaker or "?", tuple(lines), tuple(remarks), first.error, first.line)
    for post in (*move.posts, *move.damage):
        if post.roll and (about := tuple(post.roll.remarks())):
            yield Entry(post.speaker or "?", (), about, line=post.line)


def _check(move: _Move, system: str | None) -> tuple[list[Draft], list[Message]]:
    rolls = _rolls(move.posts)
    checks = [check_clauses(roll, system) for roll in rolls]
    modifiers = [each.modifier for each in checks if each.modifier is not None]
    if move.kind == "initiative":
        words, modifiers = _initiative(move, system)
    elif len(checks) > 1:
        faces = [face for roll in rolls for face in check_faces(roll.throws[0], system)]
        words = [*_head(move, system), Keyword("roll"), *faces]
        modifiers = list(dict.fromkeys(modifiers))
    else:
        words = [*_head(move, system), *checks[0].words]
    claims: list[object] = []
    if modifiers and move.kind != "risk-it-all":
        claims += [Keyword("modifier"), *(f"{n:+}" for n in modifiers)]
    if move.damage:
        clause, dice = damage_clauses(_rolls(move.damage))
        words += clause
        claims += [Keyword("damage-dice"), *dice] if system == "daggerheart" else []
    lines: list[Draft] = [_Line(words, move.posts[0].text if len(rolls) == 1 else "")]
    lines += [_Line([Keyword("expect"), *claims])] if claims else []
    return lines, [remark for each in checks for remark in each.remarks]


def _initiative(move: _Move, system: str | None) -> tuple[list[object], list[int]]:
    """Whoever rolls again is breaking a tie."""
    entrants: dict[object, list[object]] = {}
    modifiers = []
    for n, (post, roll) in enumerate(zip(move.posts, _rolls(move.posts), strict=True)):
        key = post.speaker or n
        if key not in entrants and roll.flat:
            modifiers.append(roll.flat)
        entrants.setdefault(key, [_name(post.speaker, blanks.WHO, system)]).append(roll.value)
    return [
        Keyword("initiative"),
        *(word for each in entrants.values() for word in each),
    ], modifiers


def _head(move: _Move, system: str | None) -> list[object]:
    post = move.posts[0]
    words = [
        _name(post.speaker, blanks.WHO, system),
        Keyword(move.kind) if move.kind else blanks.ACTION,
    ]
    trait: object = post.trait and Keyword(post.trait)
    if move.kind in ("attack", ""):
        targets = post.targets or ([""] if move.kind else [])
        words += [_name(target, blanks.TARGET, system) for target in targets]
    elif move.kind == "try":
        words += [
            trait or blanks.TRAIT,
            Keyword("difficulty"),
            post.difficulty or blanks.DIFFICULTY,
        ]
    elif move.kind == "react":
        words += [trait] if trait else []
        words += [Keyword("difficulty"), post.difficulty] if post.difficulty else []
    return words

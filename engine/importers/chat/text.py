"""Chat as text: Foundry's export, or a copy from Discord with Rollem's or Avrae's rolls."""

import re
from typing import NamedTuple

from attrs import evolve

from engine.catalogue import means
from engine.importers.chat.dialect import Dialects
from engine.importers.chat.draft import draft
from engine.importers.chat.posts import Post
from engine.importers.chat.rolls import ChatRoll, plain, read_roll, read_total
from engine.importers.document import Document
from engine.importers.result import Imported
from engine.kernel.errors import InputError
from engine.kernel.names import fold
from engine.script.text import lines

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[APap][Mm])?"
_WHEN = rf"(?:[^\W\d]+ (?:at|às) |[\d./-]{{6,10}},? (?:at |às )?)?{_TIME}"
_HEADINGS = (
    re.compile(rf"\[{_WHEN}\] ?(?P<who>[^:]{{1,80}}): (?P<rest>.*)"),
    re.compile(rf"\[{_WHEN}\] ?(?P<who>.{{1,200}}?):?(?P<rest>)"),
    re.compile(rf"(?P<who>.{{0,80}}?) ?[—–] {_WHEN}(?P<rest>)"),
)
_TIME_ALONE = re.compile(rf"[—–] {_WHEN}")
_BADGE = re.compile(r"APP|BOT")
_BOT = re.compile(
    r"(?:APP|BOT)? ?(?:rollem[\w-]*|avrae)(?:#\d+)? ?(?:APP|BOT)?|.* (?:APP|BOT)", re.I
)
_MENTION = re.compile(r"(?:<@!?\d+>|@(?P<who>[^,:🎲]{1,80}?)) ?(?::game_die:|🎲|$|,(?P<rest>.*))")
_TITLE = re.compile(
    r"(?P<who>.{1,80}?) (?P<what>(?:attacks with|casts|makes an?) [^!]*)!(?P<rest>.*)"
)
_ASKED = re.compile(
    r"(?:[!/.&]?r+(?:oll)? ?|&)?(?:(?P<times>\d{1,3})[# ])?(?P<sum>\d*d\d\S*(?: ?[+-] ?\S+)*)"
)
_ASKED_INLINE = re.compile(r"\[\[ ?([^\[\]]+)\]\]")
_FRAME = re.compile(r"-{3,}|={3,}|Meta|(?:\d+ successes, )?\d+ total\.")
_REPEATED = re.compile(r"(.*)Rolling \d+ iterations.*")


class _Asked(NamedTuple):
    """A player's message that a bot has yet to answer."""

    who: str
    sides: set[int]
    flat: int
    text: str


def read(document: Document, dialects: Dialects) -> Imported | None:
    if document.json is not None:
        return None
    found = [(n, text) for n, line in enumerate(lines(document.text), 1) if (text := plain(line))]
    first = next((text for _, text in found if not text.startswith("#")), "")
    if means(first.partition(" ")[0], "system") and len(first.partition("#")[0].split()) == 2:
        return None
    chat = Transcript(dialects)
    for number, text in _joined(found):
        chat.take(number, text)
    if not chat.has_rolls:
        return None
    return draft(chat.posts, document.system, dialects)


def _joined(found: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Discord can put a name, its badge and the time on lines of their own."""
    whole: list[tuple[int, str]] = []
    for number, text in found:
        if whole and (_BADGE.fullmatch(text) or _TIME_ALONE.fullmatch(text)):
            number, before = whole.pop()
            text = f"{before} {text}"
        whole.append((number, text))
    return whole


def is_frame(line: str) -> bool:
    """Whether this is what a chat puts around a roll: a name and a time, a mention or a title."""
    text = plain(line)
    return any(
        each.fullmatch(text)
        for each in (*_HEADINGS, _BADGE, _BOT, _MENTION, _TITLE, _FRAME, _REPEATED)
    )


def is_bot(name: str) -> bool:
    return bool(_BOT.fullmatch(name))


class Transcript:
    """A chat's lines, taken in turn, and the posts that they make."""

    def __init__(self, dialects: Dialects) -> None:
        self._dialects = dialects
        self.posts: list[Post] = []
        self._message = 0
        #: Whose message this is, or for whom a bot speaks.
        self._speaker = ""
        self._title = ""
        #: Whether a player wrote this message.
        self._player = False
        self._asked: list[_Asked] = []

    @property
    def has_rolls(self) -> bool:
        return any(post.roll or post.error for post in self.posts)

    def take(self, number: int, text: str) -> None:
        """A line that may be a message's heading."""
        if found := next(filter(None, (each.fullmatch(text) for each in _HEADINGS)), None):
            who = "" if is_bot(found["who"]) else found["who"]
            self.begin(who, player=bool(who.strip()))
            text = found["rest"]
        self.say(number, text)

    def begin(self, speaker: str, player: bool) -> None:
        self._start(speaker)
        self._player = player

    def say(self, number: int, text: str, target: str = "") -> None:
        """A line of the message that has begun."""
        if found := _MENTION.fullmatch(text):
            # A player may mention another, and only a bot's mention says whose roll follows.
            if not self._player or "🎲" in text or ":game_die:" in text or "⟵" in text:
                self._start(found["who"] or "")
                text = found["rest"] or ""
        elif found := _TITLE.fullmatch(text):
            self._start(found["who"], found["what"])
            self.posts.append(Post(self._speaker, found["what"], line=number))
            text = found["rest"]
        if found := _REPEATED.fullmatch(text):
            self._title = found[1]
        elif (text := text.strip()) and not _FRAME.fullmatch(text):
            self._content(number, text, target)

    def _start(self, speaker: str, title: str = "") -> None:
        self._message += 1
        self._speaker, self._title = speaker.strip(), title

    def _content(self, number: int, text: str, target: str) -> None:
        post = Post(self._speaker, text, line=number, message=self._message)
        last = self.posts[-1] if self.posts else post
        if (total := read_total(text)) is not None and last.roll and last.roll.total is None:
            self.posts[-1] = evolve(last, roll=evolve(last.roll, total=total))
            return
        try:
            roll = read_roll(text, lambda: self._dialects.tags)
        except InputError as error:
            self.posts.append(evolve(post, error=error.message))
            return
        if roll:
            asker = self._asker(roll)
            purpose_of = self._dialects.purpose_of
            purpose = purpose_of(roll.label) or purpose_of(roll.context) or purpose_of(self._title)
            trait = self._dialects.trait_of(f"{roll.label} {roll.context} {self._title}")
            speaker = self._speaker or asker
            post = evolve(post, speaker=speaker, roll=roll, purpose=purpose, trait=trait)
            post = evolve(post, targets=(target,) if target else ())
        elif inline := _ASKED_INLINE.findall(text):
            for each in filter(None, map(_ASKED.match, inline)):
                self._ask(each, text)
        elif asked := _ASKED.match(text):
            self._ask(asked, text)
            return
        self.posts.append(post)

    def _ask(self, asked: re.Match[str], text: str) -> None:
        sides = {int(n) for n in re.findall(r"d(\d{1,6})", asked["sum"])}
        flats = re.findall(r"[+-]\d{1,6}(?![\dd])", asked["sum"].replace(" ", ""))
        wanted = _Asked(self._speaker, sides, sum(map(int, flats)), fold(text))
        self._asked = [*self._asked, *[wanted] * int(asked["times"] or 1)][-100:]

    def _asker(self, roll: ChatRoll) -> str:
        """A reply may name nobody. It is theirs who alone asked for these dice."""
        sides = {throw.sides for throw in roll.throws}
        label = fold(roll.label) if "⟵" in roll.text else ""
        fitting = [
            each
            for each in self._asked
            if (each.sides, each.flat) == (sides, roll.flat) and label in each.text
        ]
        if not fitting:
            return ""
        self._asked.remove(fitting[0])
        alone = len({each.who for each in fitting}) == 1
        if not alone:
            # Nor can the next reply be told from this one.
            self._asked = [e._replace(who="") if e in fitting else e for e in self._asked]
        return fitting[0].who if alone else ""

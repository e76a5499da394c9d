"""A dice bot's lines, pasted where the prompt asks for dice."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

from engine.catalogue import means
from engine.kernel.errors import InputError, Place, RefightError
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import Keyword, Message, msg
from engine.kernel.names import fold
from engine.kernel.rolls import spell_pool
from engine.kernel.steps import Step
from engine.script.notation import Notation
from engine.script.roll_claims import WHAT_DIFFERS
from engine.session.dice_requests import Request, stage
from engine.session.typed import Rolled

if TYPE_CHECKING:
    from engine.importers.chat.rolls import ChatRoll

_DUALITY = ("duality", "risk-it-all")


class Face(NamedTuple):
    sides: int
    face: int


class Taken(NamedTuple):
    """What came of a pasted line: perhaps dice to enter, and perhaps something to ask."""

    rolled: Rolled | None = None
    question: Message | None = None


class Pasted:
    """The bots' rolls that the waiting line has been given."""

    def __init__(self) -> None:
        #: Rolls that do not yet answer the request: too few, or with the Hope die unknown.
        self._held: list[ChatRoll] = []
        self._held_for: Request | None = None
        #: By purpose, to be held against the rules once the line is entered.
        self._used: list[tuple[str, list[ChatRoll]]] = []
        self._last: ChatRoll | None = None

    def forget(self) -> None:
        self._held, self._used = [], []

    def question(self, request: Request) -> Message | None:
        """What is still to be asked about the rolls that are held."""
        if not self._held or self._held_for is not request:
            return None
        faces = _faces(self._held)
        if lacking := Counter(request.needs.sides) - Counter(each.sides for each in faces):
            return msg("Now paste the other {dice}.", dice=spell_pool(lacking.elements()))
        return msg(
            "The bot sorted the dice. Which was the Hope die: {a} or {b}?",
            a=faces[0].face,
            b=faces[1].face,
        )

    def take(
        self, text: str, request: Request | None, history: History, notices: list[RefightError]
    ) -> Taken | None:
        """None for a line that is no part of a bot's message. `history` is only read."""
        from engine.importers.chat.rolls import read_total
        from engine.importers.chat.text import is_frame
        from engine.importers.pasted_rolls import read_roll

        if self._held_for is not request:
            self._held, self._held_for = [], request
        last, self._last = self._last, None
        if last and last.total is None and (total := read_total(text)) is not None:
            if wrong := evolve(last, total=total).wrong_total():
                notices.append(RefightError(wrong))
            return Taken()
        if request and (hope := self._hope_face(text, request)):
            return self._enter(self._held, request, history, hope)
        roll = read_roll(text)
        if roll is None:
            return Taken() if request and is_frame(text) else None
        if request is None:
            raise InputError(msg("No dice are being asked for."))
        if not all(throw.faces for throw in roll.throws):
            word = "damage-total" if request.needs.clause == "damage" else "total"
            raise InputError(
                msg("This line has the sum of the dice, and not their faces."),
                msg("Type the faces, or `{word} N` with every bonus.", word=Keyword(word)),
            )
        # A whole roll replaces one whose Hope die was being asked for.
        waiting = [] if _lost_hope(self._held, request) else self._held
        taken = self._enter([*waiting, roll], request, history)
        notices += [RefightError(each) for each in roll.remarks()]
        self._last = roll
        return taken

    def _hope_face(self, text: str, request: Request) -> int | None:
        *word, number = fold(text).split() or [""]
        if not _lost_hope(self._held, request) or not re.fullmatch("[0-9]{1,4}", number):
            return None
        if word and not means(" ".join(word), "hope"):
            return None
        if int(number) not in [each.face for each in _faces(self._held)[:2]]:
            raise InputError(msg("The bot rolled no {face}.", face=number), self.question(request))
        return int(number)

    def _enter(
        self, rolls: list["ChatRoll"], request: Request, history: History, hope: int | None = None
    ) -> Taken:
        if request.needs.purpose.startswith(_DUALITY):
            rolls = [_duality_first(roll, request) for roll in rolls]
        faces, wanted = _faces(rolls), Counter(request.needs.sides)
        given = Counter(each.sides for each in faces)
        if wanted - given and given - wanted:
            raise _other_dice(rolls, request)
        if wanted - given or (hope is None and _lost_hope(rolls, request)):
            self._held = rolls
            return Taken(question=self.question(request))
        if hope is not None and faces[0].face != hope:
            faces[:2] = faces[1], faces[0]
        intent = request.with_faces(_draw(faces, request.needs.sides))
        while faces:
            # The d6 of advantage or of help is on the same line, and the rule asks for it next.
            outcome = stage(history.trial(history.head), intent)
            if outcome.error:
                break
            needs = outcome.request and outcome.request.needs
            if not (outcome.request and needs and needs.purpose.startswith(("d6 ", "help "))):
                raise _other_dice(rolls, request)
            if faces[0].sides != 6:
                raise _other_dice(rolls, request)
            intent = outcome.request.with_faces(_draw(faces, needs.sides))
        self._held = []
        self._used.append((request.needs.purpose, rolls))
        return Taken(Rolled(intent))

    def compare(self, game: Game, steps: Iterable[Step]) -> Iterator[RefightError]:
        """Where a bot added up otherwise than the rules, in the steps that were just entered."""
        thrown = game.part(Notation).summed_in(event for step in steps for event in step.events)
        used, self._used = self._used, []
        for purpose, rolls in used:
            ruled = next((each for each in thrown if each.roll.purpose == purpose), None)
            if ruled is None:
                continue
            place, value = Place(text=rolls[0].text), sum(roll.value for roll in rolls)
            flats = [roll.flat for roll in rolls]
            # Each d20 of a dodge has the modifier, and the hits of one damage roll share theirs.
            for flat in {sum(flats)} if ruled.damage or len(set(flats)) > 1 else set(flats):
                if flat and not ruled.allows(flat):
                    message = msg(
                        "The bot added {bot:+}, and the rules add {rules:+}, which is what counts.",
                        bot=flat,
                        rules=ruled.modifier,
                    )
                    yield RefightError(message, WHAT_DIFFERS, place=place)
            # A d6 that was given apart from the bot's line is in the rules' sum alone.
            whole = not purpose.startswith("duality") or len(_faces(rolls)) > 2
            if whole and ruled.values and value not in ruled.values:
                message = msg(
                    "The bot's dice come to {bot}, and as the rules count them to {rules}.",
                    bot=value,
                    rules=ruled.values[0],
                )
                yield RefightError(message, place=place)


def _faces(rolls: list["ChatRoll"]) -> list[Face]:
    throws = [throw for roll in rolls for throw in roll.throws]
    if any(throw.tag for throw in throws[:2]) and (throws[0].tag or "fear") == "fear":
        throws[:2] = throws[1::-1]
    return [Face(throw.sides, face) for throw in throws for face in throw.faces]


def _duality_first(roll: "ChatRoll", request: Request) -> "ChatRoll":
    throws = sorted(roll.throws, key=lambda throw: throw.sides not in request.needs.sides)
    return evolve(roll, throws=tuple(throws))


def _lost_hope(rolls: list["ChatRoll"], request: Request) -> bool:
    purpose, sides = request.needs.purpose.partition(" ")[0], request.needs.sides
    if not rolls or not (purpose in _DUALITY or (purpose == "reroll" and sides == (12, 12))):
        return False
    first = rolls[0].throws[0]
    return first.unordered and len(set(first.faces)) == 2 and (first.sides,) * first.count == sides


def _draw(faces: list[Face], sides: tuple[int, ...]) -> tuple[int, ...]:
    """Take out the first face of each size, so that the bot's terms may come in any order."""
    places = (next(n for n, each in enumerate(faces) if each.sides == size) for size in sides)
    return tuple(faces.pop(place).face for place in places)


def _other_dice(rolls: list["ChatRoll"], request: Request) -> InputError:
    return InputError(
        msg(
            "The bot rolled {rolled}, and the rule calls for {dice}.",
            rolled=spell_pool(each.sides for each in _faces(rolls)),
            dice=spell_pool(request.needs.sides),
        ),
        msg("Type the faces that count, or `cancel` and write the line again."),
    )

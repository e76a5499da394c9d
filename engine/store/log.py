"""A history <-> the bytes of a binary log."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import Any

import msgpack

from engine.commands.core import Open
from engine.events.core import FightOpened, OptionSet
from engine.installed import game_named
from engine.kernel import limits
from engine.kernel.errors import INCONSISTENT, DamagedLog, InputError, RefightError
from engine.kernel.freezing import builder, collector_paused
from engine.kernel.game import Game
from engine.kernel.history import Entry, HeadMoved, History
from engine.kernel.messages import Message, msg
from engine.kernel.rolls import Roll
from engine.kernel.steps import Step
from engine.store.frames import HEADER, BadFrame, Frames, frame
from engine.store.layouts import Layouts
from engine.store.plain import Misshapen
from engine.store.rows import Decoded
from engine.store.upcasters import UPGRADE, TooNew, check_options

OPENING, STEP, HEAD_MOVED = 0, 1, 2
_STEP_PARTS = 9
_LONGEST = 2 * limits.DICE
_step = builder(Step)


class Log:
    """One log being read or written. It knows where the file ends and what it has declared."""

    def __init__(self) -> None:
        self.history: History | None = None
        self.frames = Frames()
        self.layouts = Layouts()
        #: Bytes after the last whole frame.
        self.torn = 0
        self._commands, self._events, self._rolls = (Decoded(self.layouts) for _ in range(3))

    def read(self, data: bytes) -> None:
        """Take the bytes that follow `frames.offset`. What precedes any damage is kept."""
        end = self.frames.offset + len(data)
        try:
            with collector_paused():
                self._take_all(self.frames.read(data))
        except BadFrame as bad:
            if self.frames.newer:
                message = msg("This log is in format {version}.", version=self.frames.newer)
                raise TooNew(message, UPGRADE) from None
            raise self._damaged(bad.cause) from None
        except (*INCONSISTENT, msgpack.UnpackException) as error:
            cause = msg(
                "the frame holds no valid step ({detail})",
                detail=f"{str(error) or type(error).__name__:.80}",
            )
            raise self._damaged(cause) from None
        self.torn = end - self.frames.offset

    def read_all(self, pieces: Iterable[bytes]) -> None:
        """Read a file piece by piece, and none of it beyond any damage."""
        waiting, size = b"", self.frames.offset
        for piece in pieces:
            size += len(piece)
            self.read(data := waiting + piece)
            # A torn tail that is longer than any frame has only zeros beyond that length.
            waiting = data[len(data) - self.torn :][: 2 * limits.FRAME_BYTES]
        self.torn = size - self.frames.offset

    def torn_notice(self) -> RefightError:
        steps = len(self.history.steps) if self.history else 0
        return RefightError(
            msg(
                "The log's tail is torn: {n} {n:byte|bytes} after step {step} make no whole step.",
                n=self.torn,
                step=steps,
            ),
            msg("A write was cut short there. Every step before it is whole."),
        )

    def encode(self, system: str, entries: Iterable[Entry]) -> bytes:
        """The bytes that add these entries. The log then stands after them."""
        frames, self.layouts.system = self.frames, system
        parts = [] if frames.offset else [HEADER]
        opening = [(OPENING, system)] if frames.offset <= len(HEADER) else []
        for payload in chain(opening, map(self._payload, entries)):
            try:
                data, frames.digest = frame(msgpack.packb(payload), frames.digest)
            except OverflowError:
                raise InputError(msg("A number of this step is too large to be stored.")) from None
            parts.append(data)
        frames.offset += sum(map(len, parts))
        return b"".join(parts)

    def _payload(self, entry: Entry) -> tuple[Any, ...]:
        if isinstance(entry, HeadMoved):
            return HEAD_MOVED, entry.to
        layouts, row = self.layouts, self.layouts.row
        known = len(layouts.declared)
        rows = [row(roll) for roll in entry.given], row(entry.command), [*map(row, entry.events)]
        how = entry.line, entry.action, entry.implied, entry.waiver
        return STEP, layouts.declared[known:], *how, *rows

    def _take_all(self, payloads: Iterable[bytes]) -> None:
        # msgpack makes room for an array before it reads the items, and nested claims multiply.
        # So the envelope's arrays are bounded, and a row is skipped over before it is read.
        unpacker = msgpack.Unpacker(use_list=False, max_array_len=_LONGEST, max_map_len=0)
        feed, length, value = unpacker.feed, unpacker.read_array_header, unpacker.unpack
        skip, tell, commands, events = unpacker.skip, unpacker.tell, self._commands, self._events
        start = 0
        for payload in payloads:
            feed(payload)
            size, history = length(), self.history
            kind = value() if size else None
            if type(kind) is not int:
                raise Misshapen("a frame has no kind")
            if kind != STEP or size != _STEP_PARTS or not history:
                self._take_other(kind, payload, unpacker, size)
                start += len(payload)
                continue
            for _ in range(length()):
                at = tell() - start
                skip()
                self._declare(history.game, payload[at : tell() - start])
            line, action, implied, waiver, given = value(), value(), value(), value(), value()
            at = tell() - start
            skip()
            command, happened = commands[payload[at : tell() - start]], []
            count = length()
            at = tell() - start
            for _ in range(count):
                skip()
                end = tell() - start
                happened.append(events[payload[at:end]])
                at = end
            start += at
            if not (
                type(line) is int
                and type(action) is str
                and type(implied) is bool
                and (waiver is None or type(waiver) is str)
                and type(given) is tuple
                and count
                and at == len(payload)
            ):
                raise Misshapen("the step's envelope")
            path = history.path
            if (type(command) is Open) == bool(path):
                raise Misshapen("a fight opens once, at its start")
            history.take(
                _step(
                    len(history.steps) + 1,
                    path[-1].id if path else 0,
                    len(path) + 1,
                    command,
                    tuple(happened),
                    action,
                    implied,
                    waiver,
                    given and tuple([self._rolls.record(*roll) for roll in given]),
                    line,
                )
            )

    def _take_other(self, kind: int, payload: bytes, unpacker: Any, size: int) -> None:
        """Any frame but a step. The unpacker stands after its kind."""
        history = self.history
        if kind > HEAD_MOVED:
            raise TooNew(msg("The log has a frame of the unknown kind {n}.", n=kind), UPGRADE)
        if size != 2 or kind != (HEAD_MOVED if history else OPENING):
            raise Misshapen("a frame is out of place")
        unpacker.skip()
        _, value = msgpack.unpackb(payload, use_list=False)
        if history:
            if type(value) is not int or not 1 <= value <= len(history.steps):
                raise Misshapen("the head moves to no step")
            history.restore(HeadMoved(value))
        elif type(value) is not str:
            raise Misshapen("the system has no name")
        else:
            self.history, self.layouts.system = History(game_named(value)), value

    def _declare(self, game: Game, declaration: bytes) -> None:
        layouts = self.layouts
        layouts.accept(declaration, game)
        index, cls, read = len(layouts.declared) - 1, layouts.classes[-1], layouts.readers[-1]
        if cls in (FightOpened, OptionSet):
            self._events.readers[index] = partial(_opening, game, read)
        elif cls in game.reducers:
            self._events.learn(index, read)
        elif cls in game.deciders:
            self._commands.learn(index, read)
        elif cls is Roll:
            self._rolls.learn(index, read)

    def _damaged(self, cause: Message) -> InputError:
        step, offset = len(self.history.steps) + 1 if self.history else 1, self.frames.offset
        return DamagedLog(
            msg(
                "The log is damaged at step {step}, offset {offset}: {cause}.",
                step=step,
                offset=offset,
                cause=cause,
            ),
            msg("`refight repair LOG -o NEW` saves the steps before it."),
            step,
            offset,
        )


def _opening(game: Game, read: Callable[[Any], Any], row: Any) -> Any:
    return check_options(game, read(row))


def encode(history: History) -> tuple[bytes, bytes]:
    """A whole log, and its head hash."""
    log = Log()
    return log.encode(history.game.name, history.entries), log.frames.digest

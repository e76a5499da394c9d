"""The lines that give someone abilities, with the countdowns and reserves that those name."""

import re
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from textwrap import indent

from attrs import evolve

from engine.abilities.passages import Ability
from engine.abilities.phrases import block, flatten
from engine.commands.daggerheart import AddAdversary
from engine.games.daggerheart.importers.adding import reading as readings
from engine.games.daggerheart.importers.adding import translated
from engine.games.daggerheart.importers.features.adversaries import free_name
from engine.games.daggerheart.importers.things import StatBlock
from engine.games.daggerheart.mechanics import Mechanic
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.summons import IN_RESERVE
from engine.importers.adding import Shelves
from engine.importers.import_line import changed
from engine.importers.result import Entry
from engine.installed import game_named
from engine.kernel.messages import Message, msg
from engine.kernel.names import find
from engine.kernel.records import Command
from engine.script.lines import read_intent
from engine.script.scan import Names
from engine.script.tokens import quote
from engine.state.daggerheart import ADVERSARY, RESERVE, Combat

Lines = Iterator[Command | str]


def is_block(entry: Entry) -> bool:
    return isinstance(entry.block, StatBlock)


class Giving:
    """Each line is entered before the next is asked for, so `now` follows them."""

    def __init__(self, shelves: Shelves, now: Callable[[], Combat]) -> None:
        self.shelves, self.now, self.said = shelves, now, shelves.remarks

    def say(self, record: str, *messages: Message) -> None:
        titled = (msg("{record}: {message}", record=record, message=each) for each in messages)
        self.said += [each for each in titled if each not in self.said]

    def free(self, who: str, name: str) -> str:
        state = self.now()
        held = (*state.sheets[who].weapons, *MACHINE.abilities(state, who))
        return free_name(name, (thing.name for thing in held if thing.name))  # type: ignore[attr-defined]

    def has(self, who: str, held: Ability, body: str) -> bool:
        """Whether these are the lines of that ability, apart from its `card`."""
        text = f"ability {quote(who)} X:\n{indent(body or 'action: stop', '  ')}"
        state = self.now()
        command = read_intent(text, Names(game_named("daggerheart"), state)).command
        own = block(line for line in held.whole.items if line.op != "card")
        return not body or flatten(own) == getattr(command, "program", None)

    def creature(self, entry: Entry, name: str, reserve: bool = False) -> Lines:
        written = entry.block
        assert isinstance(written, StatBlock)
        read = readings.read_block(written)
        self.say(entry.name, *written.remarks, *read.notices)
        sheet = evolve(read.sheet, name=name)
        yield (
            evolve(sheet, in_reserve=True) if reserve and isinstance(sheet, AddAdversary) else sheet
        )
        for line in (*read.lines, *written.lines):
            yield changed(line, owner=name)  # type: ignore[misc]
        for each in read.readings:
            assert each.mechanic
            yield from self.ability(
                name, entry.name, each.feature.name, each.mechanic, names=read.names
            )

    def ability(
        self,
        who: str,
        item: str,
        name: str,
        mechanic: Mechanic,
        more: Sequence[str] = (),
        names: Mapping[str, str] = {},
    ) -> Lines:
        """`names` has what the file calls the features that it may name."""
        names = dict(names)
        for called in (called for called in mechanic.summons if called != "$owner"):
            template = yield from self._reserve(translated.as_shelved(self.shelves, called))
            if template is None:
                message = msg(
                    "{name} is manual, since no library has {other} to summon.",
                    name=name,
                    other=called,
                )
                self.say(item, message)
                mechanic = evolve(mechanic, does="", first=())
                break
            names[called] = template
        does = re.sub(
            r'"([^"\n]*)"', lambda found: quote(names.get(found[1], found[1])), mechanic.does
        )
        for line in evolve(mechanic, does=does).lines(
            who, item, self.free(who, name), "\n".join(more)
        ):
            clock = re.match(r'countdown (?:"([^"]*)"|(\S+))', line)
            if not (clock and find(clock[1] or clock[2], self.now().scene.countdowns)):
                yield line

    def _reserve(self, name: str) -> Generator[Command | str, None, str | None]:
        """Gives the name of an adversary to copy. One brought in leaves its own name free."""
        able = [n for n, sheet in self.now().sheets.items() if sheet.kind in (ADVERSARY, RESERVE)]
        if there := find(name, able) or find(name + IN_RESERVE, able):
            return there
        if not self.shelves.named(name, is_block):
            return None
        yield from self.creature(
            self.shelves.find(name, is_block).entry, name + IN_RESERVE, reserve=True
        )
        return name + IN_RESERVE

"""An ability under way: it runs its lines in order, and can stop for an answer and go on."""

from collections.abc import Iterable
from typing import Any

from engine.abilities.machine import Machine, OpenStep
from engine.abilities.passages import has_dice
from engine.abilities.phrases import Phrase, block, flatten, leaf, unflatten
from engine.abilities.scope import Facts, Scope, UnknownFact, restored, stored
from engine.events import abilities as ev
from engine.kernel.freezing import evolve
from engine.kernel.rolls import Formula, Roll

DICE = "dice"
#: A line's `damage` and `damage-total`.
Written = tuple[tuple[int, ...], int | None]
NO_DAMAGE: Written = ((), None)


class Call(Scope):
    def __init__(
        self,
        machine: Machine,
        step: OpenStep,
        who: str,
        source: str,
        name: str,
        them: tuple[str, ...] = (),
        facts: Facts | None = None,
    ) -> None:
        super().__init__(machine, step, who, source, name, them, facts)
        self.step = step
        #: The lines that are left, each with its targets. The next is last.
        self.todo: list[tuple[Phrase, tuple[str, ...]]] = []
        #: What is about to happen, for an ability that can change it. Such a one never stops.
        self.thing: Any = None
        #: The targets of the roll that it changes.
        self.about: tuple[str, ...] = ()
        #: The game's own record that it was compiled from, until it first stops.
        self.origin: Any = None
        self.inner = False
        #: What its lines have given, and it has not yet reached.
        self.picks: list[str] = []
        self.named: tuple[str, ...] = ()
        self.carried: tuple[int, ...] = ()
        self.damage = NO_DAMAGE
        #: Whether the line's `damage` is for its next damage.
        self.owns_damage = False
        #: Whether this step's line is its own, and whether that line answers its question.
        self.has_line = self.answered = False
        #: The questions that were open before it did anything.
        self.calm = machine.questions(step.state)

    @classmethod
    def of(cls, machine: Machine, step: OpenStep, frame: ev.Frame) -> "Call":
        call = cls(machine, step, frame.who, frame.source, frame.name, (), restored(frame.facts))
        call.picks, call.carried, call.inner = list(frame.picks), frame.faces, frame.inner
        call.damage = frame.damage, frame.damage_total
        call.push(unflatten(frame.program).items)
        return call

    def read_line(self, line: object) -> "Call":
        """An answer's own picks and dice come before those that waited."""
        self.has_line, self.owns_damage = True, hasattr(line, "damage")
        self.picks = [*getattr(line, "picks", ()), *self.picks]
        written = getattr(line, "damage", ()), getattr(line, "damage_total", None)
        self.damage = self.damage if written == NO_DAMAGE else written
        return self

    def push(self, lines: Iterable[Phrase], them: tuple[str, ...] | None = None) -> None:
        """They come next."""
        targets = self.them if them is None else them
        self.todo += [(line, targets) for line in reversed(tuple(lines))]

    def run(self, lines: Iterable[Phrase] = ()) -> None:
        self.push(lines)
        forms = self.machine.words.forms
        while self.todo:
            line, self.them = self.todo[-1]
            form = forms[line.op]
            if form.waits and self.thing is None and self.machine.questions(self.state) > self.calm:
                self._throw_ahead()
                self.step.emit(ev.AbilityPaused(self.frame()))
                return
            self.todo.pop()
            try:
                self._meant(line)
            except UnknownFact:
                if not self.machine.stops_at_unknowns:
                    raise
                self.todo.clear()
                self.step.emit(ev.AbilityUnsure(self.who, self.name))
            self.note_assumed()
        if self.carried:
            self.step.emit(ev.FacesIgnored(self.who, self.name))

    def note_assumed(self) -> None:
        for who, other, band in self.assumed:
            self.machine.assume_within(self.step, who, other, band)
        self.assumed.clear()

    def _throw_ahead(self) -> None:
        """A `throw` is dice that belong to the line which began the ability."""
        for line, them in [task for task in reversed(self.todo) if task[0].op == "throw"]:
            self.them = them
            self._meant(line)
        self.todo = [task for task in self.todo if task[0].op != "throw"]

    def frame(self) -> ev.Frame:
        """All that is left to do, which the call then gives up."""
        rest = block(
            Phrase("among-these", who=Phrase("these", map(leaf, them)), do=block([line]))
            for line, them in reversed(self.todo)
        )
        faces, damage = self.carried, NO_DAMAGE
        if has_dice(self.machine.words, rest):
            own = self.step.keep_faces() if self.has_line else ()
            faces, damage = own or faces, self.damage
        self.todo, self.carried, self.damage = [], (), damage
        return self._frame(rest, faces, damage)

    def branch(self, lines: Iterable[Phrase], them: tuple[str, ...]) -> ev.Frame:
        """Lines that are to run by themselves, once someone has answered."""
        rest = Phrase("among-these", who=Phrase("these", map(leaf, them)), do=block(lines))
        return evolve(self._frame(block([rest]), (), NO_DAMAGE), inner=True)

    def _frame(self, rest: Phrase, faces: tuple[int, ...], damage: Written) -> ev.Frame:
        program, facts, picks = flatten(rest), stored(self.facts), tuple(self.picks)
        self.spend(len(program))
        return ev.Frame(
            self.who, self.source, self.name, program, facts, picks, faces, *damage, self.inner
        )

    def ask(self, who: str, kind: str, options: Iterable[str] = (), count: int = 1) -> None:
        """Stop for an answer. The line that asks has to be next again."""
        self.step.emit(ev.ChoiceAsked(who, self.name, kind, tuple(options), count, self.frame()))

    def go_on(self) -> None:
        """After other questions. The table's dice need a line of their own."""
        rest = block(line for line, _ in self.todo)
        at_hand = self.carried or self.damage != NO_DAMAGE
        if has_dice(self.machine.words, rest) and not at_hand:
            self.ask(self.who, DICE)
        else:
            self.run()

    # Dice

    def purpose(self, word: str, place: int = 1) -> str:
        """The address of an effect's dice."""
        words: list[object] = [word, self.who, self.name, place if place > 1 else ""]
        if self.step.command.continues_action:
            # An answer shares its action's id, and the ability may have rolled in it before.
            words += [getattr(self.step.command, "actor", ""), len(self.state.abilities.chain)]
        return " ".join(str(word) for word in words if word)

    def take_faces(self, count: int) -> tuple[int, ...]:
        if self.step.effect_faces or not self.carried:
            return self.step.take_faces(count)
        faces, self.carried = self.carried[:count], self.carried[count:]
        return faces

    def sides(self, formula: Formula) -> tuple[int, ...]:
        counted = formula.count is not None
        return formula.pool(1 if counted else self.machine.dice_count(self.state, self.who))

    def roll(self, purpose: str, sides: tuple[int, ...]) -> Roll:
        faces = self.take_faces(len(sides))
        return self.step.dice.roll(purpose, sides, faces, self.step.effect_clause)

    def throw(self, formula: Formula) -> int:
        sides = self.sides(formula)
        roll = self.roll(self.purpose("effect-roll"), sides)
        counted, amount = evolve(formula, count=len(sides)), roll.value + formula.flat
        self.step.emit(self.machine.rolled(self.who, self.name, counted, roll, amount))
        return amount

    def faces(self, amount: Phrase) -> tuple[int, ...]:
        return self.each_face(tuple(n for f in self.pool(amount) for n in self.sides(f)))

    def each_face(self, sides: tuple[int, ...]) -> tuple[int, ...]:
        if not sides:
            return ()
        roll = self.roll(self.purpose(DICE), sides)
        self.step.emit(ev.FacesRolled(self.who, self.name, roll))
        return roll.faces


def resume_one(machine: Machine, step: OpenStep) -> bool:
    """Go on with an ability whose questions are answered. A branch comes before its trunk."""
    paused = step.state.abilities.paused
    if not paused or machine.questions(step.state):
        return False
    place = next((n for n, frame in enumerate(paused) if frame.inner), 0)
    step.emit(ev.AbilityResumed(paused[place].who, paused[place].name, place))
    Call.of(machine, step, paused[place]).go_on()
    return True

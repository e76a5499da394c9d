"""The words of abilities. Each form is declared once, on the function that gives its meaning.

A template is keywords and slots. The reader, the printer and the reference page come from it.

    <n:amount>  <t:test>  <w:who>    an expression; `term` and `fact` are ones with no operator
    <do:block>                       lines
    <n:name>  <t:text>  <n:number>   a name, quoted text, or a whole number; `half` allows 1.5
    <x:hp/stress>  <x:@stat>         one of some keywords, or of a table of the vocabulary
    <direct:!direct>                 a keyword that is there or not
    [a b]                            optional
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from engine.kernel.messages import Message

F = TypeVar("F", bound=Callable[..., Any])

AMOUNT, TEST, WHO = "amount", "test", "who"
#: The kinds of line: an ability's own, those that open a passage, what a passage does, and what
#: holds all the time.
TOP, HEADER, EFFECT, STANDING = "top", "header", "effect", "standing"


class Form(NamedTuple):
    kind: str
    op: str
    #: A phrase is printed by the first that fits it. With none, it cannot be typed.
    templates: tuple[str, ...]
    meaning: Callable[..., Any]
    #: It makes sense only under a hook or a header that gives one of these.
    needs: tuple[str, ...] = ()
    #: What it gives to the lines inside it, or as a header to its passage.
    gives: tuple[str, ...] = ()
    #: "target" if it goes to the target unless it names someone; "either" if it could as well
    #: be meant for the owner.
    aims: str = ""
    #: Whether it throws dice that none of its amounts shows.
    rolls: bool = False
    #: Whether it asks a question, or cannot for another reason run inside another rule.
    asks: bool = False
    #: Whether it waits for the questions that earlier lines raised.
    waits: bool = True


class Hook(NamedTuple):
    """A moment that abilities can wait for."""

    name: str
    #: What is happening, to `{who}`.
    words: Message
    #: The facts that can be read then, and the things that can be changed.
    gives: frozenset[str]
    #: Whether it comes before the thing happens, and can change it.
    before: bool = False
    #: Whether there is another creature in it.
    other: bool = True
    #: Whether it happens to the whole fight, and to no one creature.
    shared: bool = False
    #: Whether its owner can use it when down.
    last_act: bool = False
    #: Whether it comes `before` on lines that have no room for dice, so that an answer gives them.
    asks_dice: bool = False


class Vocabulary:
    def __init__(self, base: "Vocabulary | None" = None) -> None:
        self.forms: dict[str, Form] = dict(base.forms) if base else {}
        self.hooks: dict[str, Hook] = {}
        #: By hook: what is happening between `{who}` and `{other}`, where there is another.
        self.between: dict[str, Message] = {}
        #: The keywords of each `@` slot.
        self.tables: dict[str, list[str]] = {}
        #: Sets of flags of which at most one is so.
        self.exclusive: list[frozenset[str]] = []
        for table, words in base.tables.items() if base else ():
            self.list(table, words)

    def form(self, kind: str, op: str, *templates: str, **traits: Any) -> Callable[[F], F]:
        def register(meaning: F) -> F:
            self.forms[op] = Form(kind, op, templates, meaning, **traits)
            return meaning

        return register

    def line(self, kind: str, op: str, *templates: str, **traits: Any) -> None:
        """A form that other rules read, and that does nothing by itself."""
        self.form(kind, op, *templates, **traits)(lambda *_: None)

    def list(self, table: str, words: Iterable[str]) -> None:
        self.tables.setdefault(table, []).extend(words)

    def hook(self, words: Mapping[str, Message], gives: Iterable[str] = (), **traits: bool) -> None:
        for name, said in words.items():
            self.hooks[name] = Hook(name, said, frozenset(gives), **traits)
        self.list("hook", words)


#: What every game's vocabulary starts from.
CORE = Vocabulary()

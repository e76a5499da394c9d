"""A feature's heading and text, made plain enough to match."""

import html
import re

from attrs import field, frozen

from engine.commands.daggerheart import AddFeature, Limit
from engine.kernel import limits
from engine.kernel.messages import Message, msg
from engine.kernel.names import fold

_COUNTS = {"a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4}
_COUNTS |= {"five": 5, "six": 6}
COUNT = rf"(?:{'|'.join(_COUNTS)}|\d{{1,3}})"
COST = rf"(?:mark (?:{COUNT} )?stress|spend {COUNT} (?:fear|hope))"
LIMIT = rf"{COUNT}(?: times)? per (?:scene|session|(?:short |long )?rest)"
_PERIODS = {"scene": "fight", "short rest": "rest", "long rest": "long-rest"}
_KINDS = {"passive": "passive", "passiva": "passive", "action": "action", "acao": "action"}
_KINDS |= {"reaction": "reaction", "reacao": "reaction"}
_HEADING = re.compile(r"(.+?) ?[-–—] ?(passiv[ea]|(?:re)?a(?:ction|[cç][aã]o))\b:? ?(.*)", re.I)
#: The owner's own cost opens a clause. After "must" or "or", it is what a target suffers.
_OWN_COST = re.compile(
    rf"(?:^|[.,:;] |\byou (?:can|may|must) (?:instead )?)({COST})"
    r"(?= to | and | when | before | so that |\.?$)"
)
_SOME_COST = re.compile(
    r"(?:(?:^|\. |\byou can )(?:mark|spend|marque|gaste)|, spend) (?!fear as usual)[^.]{0,30}?"
    r"\b(?:stress|fear|hope|hp|armor|estresse|medo|esperanca)\b"
)


@frozen
class Written:
    """A feature as a file has it."""

    name: str
    #: "passive", "action" or "reaction", or empty where the file does not say.
    kind: str
    text: str
    #: What follows the kind in its heading, such as a countdown.
    more: str = ""
    #: What the file gives apart from the text.
    uses: Limit | None = None
    cost: tuple[tuple[str, int], ...] = ()
    #: An ability's lines, where the file says in fields what it does, and what those leave out.
    does: str = ""
    left: str = ""
    #: For a translation that says a usual thing: the sheet's keyword, or gear's plain changes.
    keyword: str = ""
    english: str = ""
    #: The name of the file that holds its record alone, and then those of the record's features.
    filed: tuple[str, ...] = field(default=(), eq=False)


def written(heading: str, kind: str, text: str) -> Written:
    """From `Name - Kind: More`, or from a name and a kind given apart."""
    found = _HEADING.fullmatch(heading) or _HEADING.fullmatch(f"{heading} - {kind}")
    if found is None:
        return Written(heading, "", text, kind)
    return Written(found[1].strip(), _KINDS[fold(found[2])], text, found[3])


def plain(text: str, owner: str) -> str:
    """Folded, without markup or the last full stop, and with `IT` for the owner."""
    text = text[: limits.LINE_CHARACTERS].replace("@Lookup[@name]", owner)
    text = re.sub(r"@Template\[[^\[\]]*\]|</?(?:strong|em|b|i|span)\b[^<>]*>|[*_]", "", text)
    text = re.sub(r"@UUID\[[^\[\]]*\]\{([^{}]*)\}", r"\1", text)
    text = fold(html.unescape(re.sub("<[^<>]*>", " ", text))).removesuffix(".")
    words = [word.removesuffix("s") for word in re.findall(r"[\w-]+", fold(owner))]
    # A block calls its creature by any part of the name, but these words are the rules' own.
    parts = {re.escape(word) for word in words} - {"target", "attacker", "attack", "pc", "the", ""}
    word = f"(?:{'|'.join(sorted(parts, key=len, reverse=True))})s?\\b"
    return re.sub(rf"\bthe {word}(?::? (?:the )?{word})*", "IT", text) if parts else text


def count(word: str) -> int:
    return int(word) if word.isdecimal() else _COUNTS[word]


def cost_of(phrase: str | None) -> dict[str, int]:
    words = (phrase or "").split()
    return {words[-1]: count(words[1]) if len(words) == 3 else 1} if words else {}


def limit_of(phrase: str | None) -> Limit | None:
    if not phrase:
        return None
    period = phrase.partition(" per ")[2]
    return Limit(count(phrase.split()[0]), _PERIODS.get(period, period))


def manual(owner: str, feature: Written, pays: tuple[str, ...]) -> tuple[AddFeature, list[Message]]:
    """The feature with its name, cost and uses alone, and what is in doubt about its cost."""
    text = plain(feature.text, owner)
    found, limit = _OWN_COST.search(text), re.match(LIMIT, text)
    lead = text[: found.start(1)] if found and feature.kind == "action" else ""
    on_hit = "on a success" in lead
    # What an action's later sentence offers is the price of something else, at another time.
    apart = not on_hit and ". " in lead and lead.endswith(("you can ", "you may "))
    cost = dict(feature.cost) or cost_of(found[1] if found and not apart else None)
    paid = {resource: cost.get(resource, 0) if resource in pays else 0 for resource in _RESOURCES}
    command = AddFeature(
        owner,
        feature.name,
        # A passive takes no spotlight either.
        is_reaction=feature.kind in ("passive", "reaction") and "hope" not in pays,
        hope=paid["hope"],
        stress=paid["stress"],
        fear=paid["fear"],
        uses=feature.uses or limit_of(limit and limit[0]),
    )
    if not (set(cost) <= set(pays) if cost else not (apart or _SOME_COST.search(text))):
        message = msg(
            "The cost of {name} was not understood, and is not charged.", name=feature.name
        )
        return command, [message]
    late = msg(
        "The cost of {name} is due only on a success, but `use` always charges it.",
        name=feature.name,
    )
    return command, [late] if on_hit else []


_RESOURCES = ("hope", "stress", "fear")

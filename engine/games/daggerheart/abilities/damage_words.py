"""What an ability can do to damage: to its dice, to a blow on its way, and to the HP it marks."""

from engine.abilities.calls import Call
from engine.abilities.phrases import Phrase
from engine.abilities.scope import bounded
from engine.abilities.vocabulary import EFFECT
from engine.events import daggerheart as ev
from engine.games.daggerheart.abilities import roll_words, toll_words
from engine.games.daggerheart.rules import conditions, damage, resistance
from engine.games.daggerheart.rules.base import can_be_attacked
from engine.games.daggerheart.rules.moments import TYPES, WORDS
from engine.games.daggerheart.rules.statistics import MOST_ARMOR, dice_count
from engine.games.daggerheart.rules.strikes import Pool
from engine.kernel.dice import check_dice
from engine.kernel.errors import Lacking
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg
from engine.kernel.rolls import Formula, Term

_BLOW, _WOUND = {"needs": ("blow",)}, {"needs": ("wound",)}

# An attack's dice


def _to_pool(call: Call, formulas: list[Formula], replaces: bool = False) -> None:
    pool: Pool = call.thing
    call.thing = pool._replace(changes=(*pool.changes, Pool.change(call, formulas, replaces)))


def _add_to_roll(call: Call, formulas: list[Formula]) -> None:
    """Dice that come after the rest are thrown by themselves, and a critical counts them too."""
    deed: ev.Deed = call.thing
    dealt, hits = deed.dealt, [hit.target or "" for hit in deed.check.hits]
    assert dealt
    if dealt.amount is None:
        return
    parts = [damage.part_of(call.state, deed.check.who, formula) for formula in formulas]
    faces = call.each_face(sides := tuple(n for part in parts for n in part.formula.pool()))
    critical = (
        any(hit.critical for hit in deed.check.hits) and call.step.option("crit-extra-dice") == "on"
    )
    more, bonus = sum(faces) + sum(f.flat for f in formulas), sum(sides) * critical
    some = tuple(who for who in hits if not call.about or who in call.about)
    left = max(0, bounded(dealt.amount + more + bonus))
    call.step.emit(
        ev.DamageRollAltered(
            call.who, call.name, dealt.amount, left, some * (len(some) < len(hits))
        )
    )
    if len(some) < len(hits):
        dealt = evolve(
            dealt, more=(*dealt.more, *(Term("more", more + bonus, who) for who in some))
        )
    else:
        known = len(dealt.faces) == len(dealt.sides)
        dealt = ev.Dealt(
            left,
            dealt.critical_bonus + bonus,
            dealt.sides + sides,
            dealt.faces + faces * known,
            dealt.more,
            dealt.tapers,
        )
    call.thing = evolve(deed, dealt=dealt)


def _add(call: Call, formulas: list[Formula]) -> None:
    (_to_pool if isinstance(call.thing, Pool) else _add_to_roll)(call, formulas)


@WORDS.form(EFFECT, "add-damage", "add-damage <amount:amount>", needs=("more",))
def _add_damage(call: Call, p: Phrase) -> None:
    if not isinstance(call.thing, ev.Blow):
        _add(call, call.pool(p["amount"]))
    elif call.thing.amount is not None:
        _change(call, call.thing.amount + call.number(p["amount"]))


@WORDS.form(
    EFFECT, "add-dice", "add-proficiency <amount:amount>", needs=("pool", "damage-dice"), rolls=True
)
def _add_dice(call: Call, p: Phrase) -> None:
    """So many more of the weapon's own die, where Proficiency counts its dice."""
    arms = [call.thing.arm] if isinstance(call.thing, Pool) else call.thing.arms
    formula, count = arms[0].weapon.formula, call.count(p["amount"])
    check_dice(count)
    if formula and formula.count is None and count and dice_count(call.state, arms[0].who, formula):
        _add(call, [Formula(count, formula.sides)])


@WORDS.form(EFFECT, "replace-damage", "replace-damage <amount:amount>", needs=("pool",))
def _replace_damage(call: Call, p: Phrase) -> None:
    _to_pool(call, call.pool(p["amount"]), replaces=True)


@WORDS.form(
    EFFECT,
    "reface",
    "<how:reroll-damage/maximize-damage> [<most:term> dice] [showing up-to <top:amount>]",
    needs=("damage-dice",),
    rolls=True,
)
def _reface(call: Call, p: Phrase) -> None:
    """The lowest dice first."""
    dealt: ev.Dealt = call.thing.dealt
    if dealt.amount is None or len(dealt.faces) < len(dealt.sides):
        if call.has_line:
            what = msg("the faces of the damage dice")
            message = msg(
                "{name} needs {what}, and the record lacks that.", name=call.name, what=what
            )
            raise Lacking(
                message, msg("Write that line with its faces, or with how it ended."), what
            )
        return
    faces, top = list(dealt.faces), call.number(p.get("top"), max(dealt.faces, default=0))
    lowest = sorted((at for at, face in enumerate(faces) if face <= top), key=faces.__getitem__)
    places = sorted(lowest[: call.count(p.get("most"), len(faces))])
    sides = tuple(dealt.sides[at] for at in places)
    for at, face in zip(
        places, call.each_face(sides) if "reroll" in p.word("how") else sides, strict=True
    ):
        faces[at] = face
    if places:
        left = max(0, dealt.amount + sum(faces) - sum(dealt.faces))
        call.step.emit(ev.DamageRollAltered(call.who, call.name, dealt.amount, left))
        call.thing = evolve(call.thing, dealt=evolve(dealt, amount=left, faces=tuple(faces)))


@WORDS.form(EFFECT, "taper", "taper-damage", needs=("damage-dice",))
def _taper(call: Call, p: Phrase) -> None:
    """The dice come off as the damage lands, since others may yet change them."""
    call.thing = evolve(call.thing, dealt=evolve(call.thing.dealt, tapers=True))


# A blow


def _change(call: Call, amount: int | None, direct: bool = False) -> None:
    """A `feature` line tells all that it changed at its end."""
    blow: ev.Blow = call.thing
    call.facts.setdefault("untold", blow.amount)
    call.facts.setdefault("was-direct", blow.direct)
    left = None if amount is None else max(0, bounded(amount))
    call.thing = evolve(blow, amount=left, direct=blow.direct or direct)
    if not call.origin:
        _tell_damage(call, Phrase("tell-damage"))


@WORDS.form(EFFECT, "tell-damage")
def _tell_damage(call: Call, p: Phrase) -> None:
    blow, was, direct = call.thing, call.facts.pop("untold", None), call.facts.pop("was-direct", 0)
    if isinstance(was, int) and (was, bool(direct)) != (blow.amount, blow.direct):
        call.step.emit(
            ev.DamageAltered(blow.who, call.who, call.name, was, blow.amount, blow.direct)
        )


def _resisted(call: Call, granted: bool = False) -> int | None:
    """Resistance comes before every other reduction, and counts once."""
    blow: ev.Blow = call.thing
    guard = resistance.guard_against(call.state, blow.who, blow.types)
    resists = guard == resistance.RESISTANT or (granted and guard is None)
    if blow.amount is not None and resists and not blow.resisted:
        _tell_damage(call, Phrase("tell-damage"))
        left = resistance.halved(call.step, blow.amount)
        call.step.emit(ev.DamageResisted(blow.who, blow.amount, left))
        call.thing = blow = evolve(blow, amount=left, resisted=True)
    return blow.amount


@WORDS.form(EFFECT, "resist-damage", "resist-damage", **_BLOW)
def _resist_damage(call: Call, p: Phrase) -> None:
    _resisted(call, granted=True)


@WORDS.form(EFFECT, "reduce-damage", "reduce-damage <amount:amount>", **_BLOW)
def _reduce_damage(call: Call, p: Phrase) -> None:
    if (amount := _resisted(call)) is not None:
        _change(call, amount - call.count(p["amount"]))


@WORDS.form(EFFECT, "halve-damage", "halve-damage", **_BLOW)
def _halve_damage(call: Call, p: Phrase) -> None:
    if (amount := _resisted(call)) is not None:
        _change(call, resistance.halved(call.step, amount))


@WORDS.form(EFFECT, "double-damage", "double-damage", **_BLOW)
def _double_damage(call: Call, p: Phrase) -> None:
    if call.thing.amount is not None:
        _change(call, 2 * call.thing.amount)


@WORDS.form(EFFECT, "direct-damage", "direct-damage", **_BLOW)
def _direct_damage(call: Call, p: Phrase) -> None:
    _change(call, call.thing.amount, direct=True)


@WORDS.form(EFFECT, "retype", "make damage <type:physical/magic/both>", **_BLOW)
def _retype(call: Call, p: Phrase) -> None:
    types = TYPES if p.word("type") == "both" else (p.word("type"),)
    call.thing = evolve(call.thing, types=types)


@WORDS.form(EFFECT, "redirect", "redirect [to <who:one>]", needs=("shield", "aim"))
def _redirect(call: Call, p: Phrase) -> None:
    """To its user, unless it names another."""
    blow, to = call.thing, call.whom(p["who"]) if "who" in p else (call.who,)
    if isinstance(blow, ev.Toll):
        toll_words.redirect(call, to)
    elif not isinstance(blow, ev.Blow):
        roll_words.redirect(call, to)
    elif who := next((w for w in to if w != blow.who and can_be_attacked(call.state, w)), None):
        call.step.emit(ev.Redirected(who, blow.who, call.name))
        call.thing = evolve(blow, who=who, fate=blow.fate and evolve(blow.fate, who=who))


@WORDS.form(EFFECT, "negate", "negate", needs=("blow", "wound", "aim", "gain", "toll"))
def _negate(call: Call, p: Phrase) -> None:
    if isinstance(call.thing, ev.Blow):
        _change(call, 0)
    elif isinstance(call.thing, ev.Wound):
        _change_hp(call, -(call.thing.hp or 0))
    elif isinstance(call.thing, ev.Toll):
        toll_words.prevent(call, call.thing.amount)
    elif call.thing is not None:
        roll_words.negate(call)
    else:
        # A condition that was just gained goes again.
        for who in call.names("gainer"):
            for held in conditions.stacks(call.state, who, call.names("with")[0])[-1:]:
                call.step.emit(ev.ConditionEnded(who, held))


@WORDS.form(
    EFFECT,
    "extra-armor",
    "extra-armor <amount:amount>",
    "extra-armor <any:!any>",
    needs=("blow", "wound"),
)
def _extra_armor(call: Call, p: Phrase) -> None:
    """Further Armor Slots that `armor N` may mark."""
    thing, more = call.thing, min(MOST_ARMOR, call.count(p.get("amount"), MOST_ARMOR))
    blow = thing if isinstance(thing, ev.Blow) else thing.blow
    blow = evolve(blow, slots=blow.slots + more)
    call.thing = blow if isinstance(thing, ev.Blow) else evolve(thing, blow=blow)


# The HP to mark


def _change_hp(call: Call, more: int) -> None:
    wound: ev.Wound = call.thing
    was = wound.hp or 0
    if (left := max(0, was + more)) != was:
        call.step.emit(ev.WoundAltered(wound.blow.who, call.who, call.name, was, left))
        call.thing = evolve(wound, hp=left)


@WORDS.form(EFFECT, "severity", "<how:lower/raise> severity [by <amount:amount>]", **_WOUND)
def _severity(call: Call, p: Phrase) -> None:
    """Each step is one HP."""
    _change_hp(call, call.count(p.get("amount")) * (1 if p.word("how") == "raise" else -1))

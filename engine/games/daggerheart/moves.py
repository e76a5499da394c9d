"""What might be done now. The deciders sort out what is legal."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from attrs import evolve

from engine.abilities import choices, costs
from engine.abilities.passages import Passage
from engine.abilities.phrases import Phrase, unflatten
from engine.commands import daggerheart as cmd
from engine.commands.daggerheart import Square
from engine.commands.daggerheart.sheets import RANGES, TRAITS
from engine.events import daggerheart as ev
from engine.events.abilities import ChoiceAsked
from engine.games.daggerheart import paths
from engine.games.daggerheart.rules import (
    fields,
    questions,
    ranges,
    rests,
    roll_changes,
    spotlight,
    tag_team,
    weapons,
)
from engine.games.daggerheart.rules.base import are_allies
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.statistics import MOST_ARMOR
from engine.kernel.offers import Offer, Pick, Unlisted, changed
from engine.kernel.records import Command, Event
from engine.state.daggerheart import DEATH_MOVE, GM, PARTY, PC, RESERVE, STANDING, Asked, Combat


def _is_by_hand(state: Combat, command: Command) -> bool:
    if isinstance(command, cmd.Use | cmd.Attack):
        sheet = state.sheets[command.actor]
        named = command.feature if isinstance(command, cmd.Use) else command.weapon
        things = (*sheet.weapons, *sheet.features, *state.abilities.book.entries)
        if named and named not in [thing.name for thing in things]:  # type: ignore[attr-defined]
            return True
    own = ("payments", "effects", "formula", "is_reaction")
    return any(getattr(command, field, None) for field in own)


_ROLLED = ("advantage", "disadvantage", "bonus", "tone", "crit", "verdict")
UNLISTED = Unlisted(
    by_hand=_is_by_hand,
    clauses=(
        *_ROLLED,
        *(f"partner_{clause}" for clause in _ROLLED),
        *("severity", "marks", "kills", "fates", "affected", "reroll", "reroll_die"),
        *("trait", "difficulty", "against", "types", "direct", "cover", "extra", "unseen"),
        *("approach", "to", "around", "around_square", "within"),
        *("spend", "picks"),
    ),
)
_SEVERITY = Pick("severity", (None, "minor", "major", "severe"))
_TONE = Pick("tone", (None, "hope", "fear"))
_STRUCK = (Pick("verdict", (None, "hit", "miss")), _TONE, _SEVERITY)
_TRIED = (Pick("verdict", (None, "success", "failure")), _TONE, _SEVERITY)
_TEAMED = (*_STRUCK, Pick("partner_verdict", (None, "partner-hit", "partner-miss")))
#: Of picking several options, to try.
_MOST_WAYS = 64
_CAUSES = ("consequence", "golden-opportunity", "looked-to-gm")


def offers(state: Combat) -> Iterator[Offer]:
    if state.questions:
        for asked in questions.active(state):
            yield from answers(state, asked)
        return
    for who, sheet in state.sheets.items():
        if sheet.kind != RESERVE:
            yield from actions_of(state, who, _has_the_spotlight(state, who))
    yield from gm_moves(state)


def gm_moves(state: Combat) -> Iterator[Offer]:
    yield Offer(cmd.GmSpotlight(""), (Pick("who", list(state.sheets)),))
    yield from (Offer(cmd.GmPass()), Offer(cmd.GmInterrupt()))
    yield Offer(cmd.GmTake(""), (Pick("cause", _CAUSES),))
    yield Offer(
        cmd.GmTick("", 1),
        (Pick("name", list(state.scene.countdowns)),),
        (Pick("amount", (-1, 0, 1, 2, 3)),),
    )
    yield Offer(cmd.GmRest(""), (Pick("length", ("short", "long")),))
    yield Offer(cmd.GmSession())


def answers(state: Combat, asked: Asked) -> Iterator[Offer]:
    who = asked.who
    if offer := asked.offer:
        ability = MACHINE.ability(state, offer.source, offer.name)
        passages = (p for p in ability.passages if p.index == offer.passage) if ability else ()
        yield from _passage(state, who, next(iter(passages)))
        yield Offer(cmd.Pass(who), outcomes=(_SEVERITY,))
        return
    match asked.cause:
        case ChoiceAsked() as choice:
            yield _choice(state, choice)
        case ev.ArmorOffered():
            yield Offer(cmd.Armor(who), (Pick("slots", range(1, MOST_ARMOR + 1)),))
        case ev.SpillOffered():
            yield Offer(cmd.Also(who, ()), (Pick("targets", _targets(state, who), many=True),))
        case ev.ChoiceOffered(candidates=candidates):
            rolls = Pick("chosen", [candidate.who for candidate in candidates])
            types = Pick("types", (None, "physical", "magic"), many=True)
            yield Offer(cmd.Choose(who, ""), (rolls, types), (_using(state),), (_SEVERITY,))
        case ev.SplitOffered(count=count):
            most = range(count or 12, -1, -1)
            yield Offer(cmd.Split(who), (Pick("hp", most), Pick("stress", most)))
        case ev.TriggerOffered(feature=feature):
            yield from _feature(state, who, feature)
        case ev.ReactionDemanded():
            yield Offer(cmd.React(who), (), _extras(state, who), _TRIED)
        case ev.BlazeBegan():
            yield from (*_attacks(state, who), _try(state, who))
            yield from _uses(state, who)
    if asked.kind == DEATH_MOVE:
        yield Offer(cmd.BlazeOfGlory(who))
        yield Offer(cmd.AvoidDeath(who), outcomes=_TRIED[:1])
        yield Offer(cmd.RiskItAll(who), outcomes=(_TONE,))
    else:
        yield Offer(cmd.Pass(who), outcomes=(_SEVERITY,))


def actions_of(state: Combat, who: str, is_up: bool = True) -> Iterator[Offer]:
    sheet, extras = state.sheets[who], _extras(state, who)
    yield from _attacks(state, who) if is_up else ()
    yield from _uses(state, who)
    if who not in state.vitals:
        return
    difficulty, trait = (paths.DIFFICULTY, TRAITS[0]) if sheet.kind == PC else (None, None)
    if sheet.kind == PC and is_up:
        yield _try(state, who)
        yield from _tag_teams(state, who, extras)
    if rests.moves_left(state, who):
        spent = Pick("resource", ("hp", "stress", "armor", "hope"))
        yield Offer(
            cmd.Downtime(who, ""),
            (spent, Pick("target", [None, *state.vitals])),
            (Pick("together", (True,)),),
        )
    if is_up:
        for held in dict.fromkeys(held.name for held in state.vitals[who].conditions):
            yield Offer(cmd.Clear(who, held, trait, difficulty), (), extras, _TRIED)
        yield from _goings(state, cmd.Move(who, difficulty=difficulty), extras)
    yield Offer(cmd.React(who, paths.DIFFICULTY, trait), (), extras, _TRIED)
    yield from (Offer(cmd.Leave(who)), Offer(cmd.Return(who)))


def _has_the_spotlight(state: Combat, who: str) -> bool:
    """If not, no action of theirs is worth trying on each target in turn."""
    if who in state.vitals and state.vitals[who].status != STANDING:
        return False
    if state.sheets[who].side == PARTY:
        return state.spotlight != GM
    can_pay = spotlight.fear_for_spotlight(state) <= state.fear
    is_gms = state.spotlight == GM and can_pay and spotlight.can_be_spotlighted(state, who)
    return is_gms or state.table.loose


def _tag_teams(state: Combat, who: str, extras: tuple[Pick, ...]) -> Iterator[Offer]:
    hope = tag_team.COST if state.table.loose else state.vitals[who].hope
    others = (other for other in state.pcs(STANDING) if other != who)
    partners = [other for other in others if tag_team.cost_with(state, other) <= hope]
    if partners and tag_team.has_one_left(state, who):
        pair = Pick("partner", partners), Pick("target", _targets(state, who))
        more = (*extras, *_partners(state), *_arms(state))
        yield Offer(cmd.TagTeam(who, "", ""), pair, more, _TEAMED)


def _goings(state: Combat, move: cmd.Move, extras: tuple[Pick, ...]) -> Iterator[Offer]:
    """By bands, or on the grid."""
    who = move.actor
    apart = [o for o in _targets(state, who) if ranges.squares_between(state, who, o) is None]
    yield Offer(move, (Pick("other", apart), Pick("band", RANGES)), extras, _TRIED)
    yield Offer(move, (Pick("to", paths.steps_from(state, who)),), extras, _TRIED)


def _try(state: Combat, who: str) -> Offer:
    backers = [cmd.Follower(other, TRAITS[0]) for other in state.pcs(STANDING)]
    extras = (*_extras(state, who), Pick("followers", backers, many=True))
    return Offer(cmd.Try(who, None, paths.DIFFICULTY), (Pick("trait", TRAITS),), extras, _TRIED)


def _targets(state: Combat, who: str) -> list[str]:
    """Everyone, foes first."""
    return sorted(state.vitals, key=lambda other: are_allies(state, who, other))


def _using(state: Combat) -> Pick:
    """Anyone's features and abilities that alter a roll or damage."""
    return Pick("using", list(roll_changes.can_be_named(state)), many=True, took_effect=_were_used)


def _were_used(names: Sequence[str], events: Sequence[Event]) -> bool:
    return set(names) <= {e.name for e in events if isinstance(e, ev.FeatureUsed)}


def _experiences(state: Combat, *owners: str) -> list[str | None]:
    return list(dict.fromkeys(e.name for who in owners for e in state.sheets[who].experiences))


def _helpers(state: Combat) -> list[cmd.Helper]:
    return [cmd.Helper(who) for who in state.pcs(STANDING)]


def _extras(state: Combat, who: str) -> tuple[Pick, ...]:
    """What can be added to any roll."""
    return (
        Pick("experiences", _experiences(state, who), many=True),
        Pick("helpers", _helpers(state), many=True),
        _using(state),
    )


def _partners(state: Combat) -> tuple[Pick, ...]:
    return (
        Pick("partner_experiences", _experiences(state, *state.pcs(STANDING)), many=True),
        Pick("partner_helpers", _helpers(state), many=True),
    )


def _arms(state: Combat) -> Iterator[Pick]:
    """What the two of a Tag Team can strike with."""
    names = list(dict.fromkeys(name for name, _ in fields.names(state, "weapon")))
    for whose in ("", "partner_"):
        yield from (Pick(f"{whose}weapon", names), Pick(f"{whose}unarmed", ("strength", "finesse")))


def _uses(state: Combat, who: str) -> Iterator[Offer]:
    """A record that leaves out the bookkeeping may use a triggered ability at any time."""
    for feature in state.sheets[who].features:
        yield from _feature(state, who, feature)
    passages = [passage for _, passage in MACHINE.actions(state, who)]
    if state.table.loose:
        own = (p for ability in MACHINE.abilities(state, who) for p in ability.passages)
        passages += (p for p in own if p.hook and not (p.origin or p.condition))
    for passage in passages:
        yield from _passage(state, who, passage)


def _choices(phrases: Sequence[Phrase], label: str = "") -> tuple[Pick, ...]:
    paying = (p for phrase in phrases for p in phrase.walk() if p.op == "pay")
    spend = [Pick("spend", (None, *range(1, 21)))] * any(map(costs.is_variable, paying))
    words = choices.option_words(phrases)
    chosen = [(label,) * bool(label) + tuple(words[:n]) for n in range(len(words) + 1)]
    chosen += [(label,) * bool(label) + (word,) for word in words[1:]]
    return (*spend, Pick("picks", chosen)) if words or label else tuple(spend)


def _passage(state: Combat, who: str, passage: Passage) -> Iterator[Offer]:
    picks = _choices([*passage.costs, passage.body], passage.label)
    if header := passage.headers.get("attack"):
        first = state.sheets[who].weapons[:1] if "base" in header else ()
        reach = header.word("reach") or (first[0].reach if first else RANGES[0])
        allies = [other for other in state.vitals if are_allies(state, who, other)]
        joining = [Pick("joined_by", allies, many=True)] * ("group" in header)
        offers = _aimed(state, cmd.Attack(who, weapon=passage.name), reach, joining)
    else:
        reach = passage.aim.word("within") or None if passage.aim else None
        offers = _used(state, who, passage.name, reach, "roll" in passage.headers)
    yield from (evolve(offer, picks=(*offer.picks, *picks)) for offer in offers)


def _choice(state: Combat, asked: ChoiceAsked) -> Offer:
    use, picks = cmd.Use(asked.who, asked.name), _choices([unflatten(asked.frame.program)])
    if asked.kind == choices.OPTION:
        ways = Pick("picks", list(islice(combinations(asked.choices, asked.count), _MOST_WAYS)))
        picks = (ways, *(pick for pick in picks if pick.field != "picks"))
    aim = Pick("targets", [None, *_targets(state, asked.who)], many=True)
    return Offer(use, (*picks, aim), (_using(state),), (_SEVERITY,))


def _attacks(state: Combat, who: str) -> Iterator[Offer]:
    sheet = state.sheets[who]
    # With no `with`, the line means the first weapon.
    first, *others = sheet.weapons or (None,)
    named = [Pick("weapon", [first.name])] if first and first.name else []
    yield from _aimed(
        state, cmd.Attack(who), weapons.reach_of(state, who, first) if first else None, named
    )
    for weapon in filter(None, others):
        yield from _aimed(
            state, cmd.Attack(who, weapon=weapon.name), weapons.reach_of(state, who, weapon)
        )
    unarmed = list(_aimed(state, cmd.Attack(who), RANGES[0]))
    for trait in ("strength", "finesse"):
        yield from (evolve(each, command=changed(each.command, unarmed=trait)) for each in unarmed)


def _feature(state: Combat, who: str, feature: ev.Feature) -> Iterator[Offer]:
    if feature.weapon or not feature.effects:
        reach = feature.weapon.reach if feature.weapon else None
        allies = [other for other in state.vitals if are_allies(state, who, other)]
        joining = [Pick("joined_by", allies, many=True)] if feature.group_attack else []
        yield from _aimed(state, cmd.Attack(who, weapon=feature.name), reach, joining)
    yield from _used(state, who, feature.name, feature.aim.within if feature.aim else None)


def _used(
    state: Combat, who: str, name: str, reach: str | None, rolls: bool = False
) -> Iterator[Offer]:
    extras, outcomes = (_extras(state, who), _TRIED) if rolls else ((_using(state),), (_SEVERITY,))
    for path, targets in paths.by_path(state, who, _targets(state, who), reach).items():
        use = cmd.Use(who, name, to=path if isinstance(path, Square) else None)
        if path is True:
            for target in targets:
                aim = Pick("targets", [target], many=True)
                yield Offer(changed(use, approach=target), (aim,), extras, outcomes)
        else:
            aim = Pick("targets", [*targets] if path else [None, *targets], many=True)
            yield Offer(use, (aim,), extras, outcomes)


def _aimed(
    state: Combat, attack: cmd.Attack, reach: str | None, more: Sequence[Pick] = ()
) -> Iterator[Offer]:
    """An offer for the targets that need no move, and one for each way of reaching others."""
    who = attack.actor
    extras = (*_extras(state, who), *more)
    for path, targets in paths.by_path(state, who, _targets(state, who), reach).items():
        moved = changed(
            attack, approach=path is True, to=path if isinstance(path, Square) else None
        )
        yield Offer(moved, (Pick("targets", targets, many=True),), extras, _STRUCK)


def enlisted(state: Combat, command: Command) -> Iterator[str]:
    """A helper, a partner, a follower and the owner of another's feature each pay or roll."""
    if isinstance(command, cmd.TagTeam):
        yield command.partner
    for field in ("helpers", "partner_helpers", "followers"):
        yield from (each.who for each in getattr(command, field, ()))
    yield from getattr(command, "joined_by", ())
    for name in getattr(command, "using", ()):
        owners = [who for who in state.sheets if MACHINE.ability(state, who, name)]
        yield from () if getattr(command, "actor", None) in owners else owners

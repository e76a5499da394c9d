import engine
from tests.support.stand import duel, trio


def test_one_who_left_has_no_turn_and_is_no_target():
    fight = trio("Rui leave").then("Rui status left", "winner heroes")
    for line in ("Lia attack Bell roll 15", "Rui move", "gm damage Rui amount 1", "Rui leave"):
        fight.refuses(line, "stand.leave")
    fight.when("Lia end").then("turn Ana")
    fight.when("Rui return", "Ana end", "Lia end").then("turn Rui winner none")


def test_the_turns_stop_when_nobody_is_left_and_go_on_with_a_return():
    duel("Lia leave", "Rui leave").then("turn none").when("Rui return").then("round 2 turn Rui")


def test_leaving_does_not_clear_committed_pa():
    fight = duel("Lia attack Rui roll 11 damage 1", "Rui block success", "Rui leave", "Rui return")
    fight.when("Lia end").then("Rui pa 1")


def test_a_delay_lasts_and_keeps_the_debt():
    fight = trio("Lia attack Rui roll 11 damage 1", "Rui block success", "Lia end", "Rui delay")
    fight.then("turn Ana order Lia Ana Rui", "Rui pa 0 pa-committed 1")
    fight.when("Ana end").then("round 1 turn Rui", "Rui pa 1")
    fight.when("character Zé side x hp 5 agi 0 est 1 ene 1", "initiative Zé 2")
    fight.then("order Lia Ana Rui Zé")


def test_a_delay_needs_an_unspent_turn_and_someone_to_come():
    trio("Lia move").refuses("Lia delay", "stand.delay", "spent")
    trio("Lia end").refuses("Rui delay after Lia", "stand.delay", "Ana")
    duel("Lia end").refuses("Rui delay", "stand.delay").refuses("Lia delay", "stand.pa")


def test_nobody_gains_or_loses_a_turn_by_a_changed_initiative():
    fight = trio("Lia end", "gm set Lia initiative 1", "gm set Ana initiative 30")
    fight.then("turn Rui order Ana Rui Lia").when("Rui end").then("round 1 turn Ana")
    fight.when("Ana end").then("round 2 turn Ana")


def test_a_simulation_goes_on_without_those_who_left():
    fight = trio("character Zé side x hp 5 agi 0 est 1 ene 1", "Zé leave", "Ana leave").fight
    assert "do not return: Ana and Zé" in str(fight.simulate(n=3, seed=1))


def test_a_turn_without_pa_blames_the_reactions(tmp_path):
    blocked = ["Lia attack Rui roll 11 damage 1", "Rui block success"] * 2
    lines = [*duel().fight.script().splitlines(), *blocked, "Rui move"]
    path = tmp_path / "spent.fight"
    path.write_text("\n".join(lines))
    notes = [str(note) for note in engine.check(path).error.notes]
    assert notes == [f"That follows from lines {len(lines) - 3} and {len(lines) - 1}."]

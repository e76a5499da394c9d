"""`refight stats`: totals worked out by hand, and the same totals from the exports in DuckDB."""

from math import sqrt

import duckdb
import pytest

from engine import Fight
from engine.commands.stand import GmDamage
from tests.support import ROOT, refight
from tests.support.exports import DAGGERHEART, STAND, branched, exported, many_fights, saved


def figures(fight):
    fight = Fight.parse(fight) if isinstance(fight, str) else fight
    found = fight.stats().to_json()["fights"][0]
    return {**found["combatants"], None: found["fight"]}


def holds(found, **wanted):
    assert {name: found[name] for name in wanted} == pytest.approx(wanted)


def test_a_stand_fight_by_hand():
    found = figures(STAND)
    holds(found["Lia"], attacks=2, hits=2, hit_rate=1, damage_rolled=15, damage_dealt=7)
    holds(found["Lia"], damage_taken=0, ene_spent=1.5, turns=1, turn_share=0.5)
    holds(found["Rui"], attacks=1, hits=0, hit_rate=0, damage_dealt=0, est_spent=0.5)
    holds(found["Rui"], damage_taken=7, dur_lost=3, hp_lost=4, damage_blocked=8)
    holds(found[None], rounds=1)


def test_luck_is_the_faces_less_their_averages():
    # Lia threw d20s for 15 (initiative), 8 and 12, d10s for 3 and 7, and a d6 for 5.
    spread = sqrt((3 * 399 + 2 * 99 + 35) / 12)
    holds(figures(STAND)["Lia"], dice=6, dice_sum=50, dice_expected=46, luck=4, luck_z=4 / spread)


def test_a_daggerheart_fight_by_hand():
    found = figures(DAGGERHEART)
    holds(found["Ana"], attacks=2, hits=1, hit_rate=0.5, damage_dealt=8, hp_dealt=2)
    holds(found["Ana"], damage_taken=12, hp_marked=2, armor_marked=1, hope_gained=1)
    holds(found["Ana"], spotlights=2, spotlight_share=0.4, party_share=0.5)
    holds(found["Ana"], rolls_with_hope=1, rolls_with_fear=1, rolls_critical=0)
    holds(found["Beto"], hope_spent=1, hope_gained=1, hope_wasted=1, damage_taken=2, hit_rate=None)
    holds(found["Ogre"], damage_dealt=12, hp_dealt=2, hp_marked=2, party_share=None)
    holds(found[None], fear_gained=1, fear_spent=1, fear_wasted=0, fear_ruled=3)


def test_a_helpers_die_is_the_helpers_and_a_die_left_alone_counts_once():
    found = figures(DAGGERHEART)
    holds(found["Ana"], dice=6, dice_sum=9 + 3 + 7 + 1 + 5 + 2, dice_expected=5 * 6.5 + 4.5)
    holds(found["Beto"], dice=5, dice_sum=4 + 7 + 2 + 8 + 2)


def test_a_total_without_faces_is_no_luck():
    sheets = "\n".join(DAGGERHEART.splitlines()[:5])
    found = figures(f"{sheets}\nAna try agility difficulty 5 total 20 hope")
    holds(found["Ana"], dice=0, dice_unseen=2, luck=0, luck_z=None)


def test_a_tag_team_is_one_attack_of_whoever_started_it():
    found = figures(Fight.open(ROOT / "tests/cases/daggerheart/tag-team.fight"))
    holds(found["Ana"], attacks=2, hits=2, damage_dealt=15 + 5, spotlights=3, hope_spent=6)
    holds(found["Beto"], attacks=1, hits=0, damage_dealt=0, spotlights=3)


def test_a_skills_effect_is_its_users_damage_and_dice():
    opening = "\n".join(STAND.splitlines()[:6])
    found = figures(
        f"{opening}\nskill Lia Sting common then deal 1d4\nLia use Sting on Rui effect-roll 3"
    )
    holds(found["Lia"], damage_dealt=3, dice=2, dice_sum=15 + 3)
    holds(found["Rui"], damage_taken=3)


def test_only_the_chosen_branch_counts(tmp_path):
    path = saved(tmp_path, branched())
    for options, taken in ([], 10), (["--branch", "main"], 7):
        (total,) = refight("stats", path, "--json", *options).json["totals"]
        assert total["combatants"]["Rui"]["damage_taken"] == taken


def test_fights_are_added_up_by_system_and_name(tmp_path):
    again = STAND.replace("Rui", "RUÍ").replace("roll 2 ", "roll 12 damage 1")
    files = [saved(tmp_path, x, f"{n}.log") for n, x in enumerate([STAND, DAGGERHEART, again])]
    stand, daggerheart = refight("stats", *files, "--json").json["totals"]
    assert (stand["fights"], daggerheart["fights"]) == (2, 1)
    holds(stand["combatants"]["Rui"], attacks=2, hit_rate=0.5, damage_taken=14)
    assert "All 2 stand fights" in refight("stats", *files).out


def test_the_text_is_in_the_readers_language():
    english, portuguese = (
        refight("stats", "-", "--lang", x, stdin=STAND).out for x in ("en", "pt")
    )
    assert "Lia 2 2 100% 0 15 7" in " ".join(english.split())
    assert "Taxa de acerto" in portuguese
    assert "+4,0" in portuguese
    assert str(Fight.parse(STAND).stats()).splitlines()[1:] == english.splitlines()[1:]


def test_every_figure_is_defined_in_the_manual():
    page = (ROOT / "docs/reference/stats.md").read_text(encoding="utf-8")
    names = {name for x in (STAND, DAGGERHEART) for own in figures(x).values() for name in own}
    assert [name for name in names if f"`{name}`" not in page] == []


PLAYED = "rule != 'core.ruling'"
#: Figure -> whose it is, its value, and the rows that count.
QUERIES = {
    "dice": ("who", "count(face)", "dice"),
    "luck": ("who", "sum(face - expected)", "dice"),
    "damage_taken": (
        "who",
        "sum(coalesce(amount, (data->>'absorbed')::int))",
        "events where type in ('DamageTaken', 'HPLost', 'DURAbsorbed', 'DamageUndivided')",
    ),
    "hp_dealt": (
        "source",
        "sum(amount)",
        "events where type = 'HPMarked' and (data->>'source') is not null",
    ),
    "damage_rolled": ("who", "sum(amount)", "events where type in ('HitsDealt', 'DamageWritten')"),
    "hp_lost": ("who", "sum(amount)", "events where type = 'HPLost'"),
    "est_spent": (
        "who",
        "sum((data->>'halves')::int) / 2",
        "events where type = 'CostPaid' and (data->>'reserve') = 'est'",
    ),
    "hp_marked": ("who", "sum(delta)", f"changes where field='hp_marked' and delta>0 and {PLAYED}"),
    "spotlights": ("who", "count(*)", "events where type in ('PCActed', 'AdversarySpotlighted')"),
    "hope_gained": ("who", "sum(delta)", f"changes where field='hope' and delta > 0 and {PLAYED}"),
    "hope_spent": ("who", "sum(amount)", f"events where type = 'HopeSpent' and {PLAYED}"),
    "fear_gained": ("who", "sum(amount)", f"events where type = 'FearGained' and {PLAYED}"),
    "fear_spent": ("who", "-sum(delta)", f"changes where field='fear' and delta < 0 and {PLAYED}"),
}


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fights")
    files = [saved(folder, x, f"{n}.log") for n, x in enumerate([branched(), *many_fights()])]
    return files, refight("stats", *files, "--json").json["fights"]


@pytest.mark.parametrize("name", ["csv", "parquet"])
def test_duckdb_gets_the_same_totals_from_the_tables(counted, tmp_path, name):
    (files, fights), database = counted, duckdb.connect()
    for table in ("events", "dice", "changes"):
        path = tmp_path / f"{table}.{name}"
        assert refight("export", *files, "--to", name, "--table", table, "-o", path).status == 0
        database.sql(f"create table {table} as from '{path}'")
    for figure, (who, value, rows) in QUERIES.items():
        wanted = {
            (fight["file"], whose): own[figure]
            for fight in fights
            for whose, own in [*fight["combatants"].items(), (None, fight["fight"])]
            if own.get(figure)
        }
        found = database.sql(f"select fight, {who}, {value} from {rows} group by all").fetchall()
        found = {(f, whose): n for f, whose, n in found if n and (whose or "fear" in figure)}
        assert wanted
        assert found == wanted, figure


@pytest.mark.parametrize("sample", sorted(ROOT.glob("replays/*.fight")), ids=lambda p: p.stem)
def test_duckdb_gets_the_same_damage_from_json_lines(sample, tmp_path):
    fight, path = Fight.open(sample), tmp_path / "fight.jsonl"
    fight.rewind(len(fight.steps) - 6)
    path.write_bytes(exported(fight, "jsonl"))
    found = duckdb.sql(
        f"""select line->>'who', sum(coalesce(line->>'amount', line->>'absorbed')::int)
            from (select *, data::json as line from (select * exclude (line) from '{path}'))
            where active and type in ('DamageTaken', 'HPLost', 'DURAbsorbed') group by all"""
    )
    wanted = {who: own.get("damage_taken") for who, own in figures(fight).items()}
    assert {who: n for who, n in found.fetchall() if n} == {w: n for w, n in wanted.items() if n}


def test_the_books_balance():
    for fight in many_fights():
        found = figures(fight)
        own = found.pop(None)
        if fight.system == "stand":
            dealt, taken = (
                sum(x[f"damage_{k}"] for x in found.values()) for k in ("dealt", "taken")
            )
            # The GM's damage is dealt by nobody.
            ruled = any(isinstance(step.command, GmDamage) for step in fight.steps)
            assert dealt <= taken if ruled else dealt == taken
        else:
            fear = own["fear_gained"] - own["fear_spent"] + own["fear_ruled"]
            assert fear == fight.state().fight["fear"]

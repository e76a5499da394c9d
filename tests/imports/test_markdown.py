"""The SRD's pages of Markdown, in both of its layouts and in Portuguese."""

import unicodedata

import pytest

from engine import import_file
from engine.games.daggerheart.importers.adding import likeness, translated
from engine.games.daggerheart.importers.things import Thing
from engine.games.daggerheart.mechanics import Mechanic
from engine.importers.adding import Shelves
from engine.importers.library import open_given
from engine.importers.part import formats
from tests.support import refight
from tests.support.imports import FILES, NEWT, NEWT_LINE, imported, with_files

HERON = (FILES / "bog-heron.md").read_text(encoding="utf-8")
HERON_LINES = [
    'adversary "Bog Heron" difficulty 13 thresholds 7/14 hp 6 stress 3 attack +2 range very-close '
    "dice 1d10+2 physical",
    'experience "Bog Heron" Stillness +2',
    'experience "Bog Heron" Fishing +1',
    'feature "Bog Heron" Spear stress 1 range close dice 2d6+1 physical targets 1 within close',
    'feature "Bog Heron" Croak fear 2 uses 1',
]
AS_A_LIST = """# Bog Heron

**_Tier 1 Solo._** _A tall grey bird._

- **Motives & Tactics:** Wait, stab
- **Difficulty:** 13 | **Thresholds:** 7/14 | **HP:** 6 | **Stress:** 3
- **ATK:** +2 | **Beak:** Very Close | 1d10+2 phy
- **Experience:** Stillness +2, Fishing +1

### FEATURES

**_Spear - Action:_** **Mark a Stress** to make an attack against a target within Close range.
On a success, deal **2d6+1** physical damage.

**_Croak - Action:_** Once per scene, **spend 2 Fear** to wake the marsh.
"""
SAPO = """# SAPO DO BREJO

***Capanga de Nível 2***
**Motivações & Táticas:** Pular

> **Dificuldade:** 11 | **Limiares:** Nenhum | **PV:** 1 | **Estresse:** 1
> **ATAQ:** -1 | **Língua:** Longo alcance | 3 mágico

## CARACTERÍSTICAS

"""
SAPO_LINE = (
    'adversary "Sapo do Brejo" difficulty 11 thresholds none hp 1 stress 1 attack -1 range far '
    "dice 3 magic"
)
PAGES = {
    "class": """# BARQUEIRO
> **• DOMÍNIOS:** Maré & Lodo
> **• EVASÃO INICIAL:** 12
> **• PONTOS DE VIDA INICIAIS:** 5
## HABILIDADE DE ESPERANÇA DO BARQUEIRO
***Remada:*** Gaste 3 Esperança para cruzar o rio.
## HABILIDADE DE CLASSE
***Pedágio:*** Todos pagam.

> ***Dica:*** *Cobre antes.*
## CONEXÕES
- Quem lhe deve?
""",
    "armor": """# CAPA DE LODO
**Limiares Base:** 6 / 14; **Pontuação Base:** 3

**Característica:** ***Encharcada:*** -2 na Evasão; -1 em Destreza

*Armadura - Nível 1*
""",
    "weapon": """# OAR
**Trait:** Strength; **Range:** Very Close; **Damage:** d8+1 phy; **Burden:** Two-Handed

**Feature:** ***Steady:*** +2 to attack rolls

*Primary Weapon - Tier 1*
""",
    "card": """# LIVRO DAS MARÉS
> **Grimório do Códice de Nível 3**
> **Custo de Recordação:** 2

**Cheia:** A água sobe.

**Vazante:** A água desce.
""",
    "subclass": """# PILOT
Play it to steer.
## SPELLCAST TRAIT
Instinct
## FOUNDATION FEATURE
***Soundings:*** You know the depth.
## MASTERY FEATURE
***Night Crossing:*** You need no lamp.
""",
    "ancestry": "# NEWTFOLK\nDamp.\n## ANCESTRY FEATURES\n***Gills:*** Swim.\n***Tail:*** Slap.\n",
    "community": "# FENBORNE\nDamp.\n## COMMUNITY FEATURE\n***Stilts:*** Stay dry.\n",
    "item": "# EEL OIL\nIt burns under water.\n\n*Consumable*\n",
    "rules": "# Difficulty\nThe GM sets it.\n## Features\nSee the cards.\n",
}


@pytest.fixture
def pages(tmp_path):
    for name, text in PAGES.items():
        (tmp_path / f"{name}.md").write_text(text, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize(
    "page",
    [
        HERON,
        AS_A_LIST,
        "\ufeff" + HERON.replace("\n", "\r\n"),
        "---\ntags: [bird]\n---\n" + HERON,
        HERON.replace("# BOG", "## BOG"),
        HERON.replace(":**", "**:").replace("**:*", "***:"),
        HERON.replace("***Croak - Action:***", "**Croak - Action:**"),
        HERON.replace("***Croak", "- ***Croak"),
        HERON.replace("## FEATURES\n", ""),
        HERON.replace("Beak", "Difficulty"),
    ],
)
def test_a_page_gives_the_lines_of_its_stat_block(page):
    result = imported(page)
    assert result.out.splitlines() == HERON_LINES
    assert "left out" not in result.err


def test_accents_may_be_stored_apart_from_their_letters():
    result = imported(unicodedata.normalize("NFD", SAPO + "***Salto - Ação:*** Ele salta."))
    assert result.out.splitlines() == [SAPO_LINE, 'feature "Sapo do Brejo" Salto']


def test_a_page_that_only_speaks_of_a_header_is_no_record(pages):
    (pages / "notes.md").write_text("# Notes\nName,Difficulty,ATK\n## More\nText.\n")
    assert not [each for each in open_given(formats(), str(pages)).everything() if each.entry.error]


def test_a_page_may_hold_several_records():
    result = imported(f"# Marsh\nWet.\n\n{HERON}\n{SAPO}".replace("\n#", "\n##"))
    assert result.out.splitlines() == [*HERON_LINES, SAPO_LINE]


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("> **Resistance:** magic\n", "These fields are left out: `resistance`."),
        ("It is immune to fire.\n", 'are left out: "It is immune to fire.".'),
        ("## LAIR ACTIONS\n***Flood:*** All sink.\n", 'are left out: "LAIR ACTIONS".'),
    ],
)
def test_what_a_page_has_beyond_its_stat_block_is_reported(more, said):
    result = imported(HERON.replace("## FEATURES", f"{more}## FEATURES"))
    assert result.out.splitlines() == HERON_LINES
    assert said in result.err


def test_a_broken_page_names_its_line_and_field():
    result = imported("\n\n" + HERON.replace("**HP:** 6", "**HP:** six"))
    assert result.err.startswith('-:3: Bog Heron: The field `hp` is "six".')


@pytest.mark.parametrize(
    ("feature", "keyword"),
    [
        (
            "***Capanga (4) - Passivo:*** O Sapo é derrotado por qualquer dano. "
            "A cada 4 de dano, cai outro.",
            "minion 4",
        ),
        ("***Implacável (2) - Passivo:*** Age até duas vezes por turno.", "relentless 2"),
        ("***Impulso - Reação:*** Quando um ataque dele acerta um PJ, ganhe 1 Medo.", "momentum"),
    ],
)
def test_a_portuguese_page_has_its_keywords(feature, keyword):
    result = imported(SAPO + feature)
    assert (result.out, result.err) == (f"{SAPO_LINE} {keyword}\n", "")


@pytest.mark.parametrize(
    "feature",
    [
        "***Impulso - Ação:*** O Sapo salta longe.",
        "***Capanga (4) - Passivo:*** É derrotado por qualquer dano. A cada 5 de dano, cai outro.",
    ],
)
def test_a_translators_word_for_a_keyword_needs_the_usual_text(feature):
    result = imported(SAPO + feature)
    assert result.out.splitlines()[0] == SAPO_LINE
    assert "These features are manual" in result.err


def test_a_folder_of_pages_builds_a_pc(pages):
    result = refight(
        "import", str(pages), "Barqueiro", "--as", "Ana", "--with", "Oar", "--with", "Capa de Lodo"
    )
    assert result.out.splitlines() == [
        "pc Ana level 1 evasion 10 hp 5 stress 6 armor 3 thresholds 7/15 finesse -1",
        "weapon Ana Oar trait strength range very-close dice d8+1 physical bonus +2",
        "feature Ana Remada",
        "feature Ana Pedágio",
    ]


def test_a_folder_of_pages_has_cards_subclasses_heritages_and_items(pages):
    parts = (each.entry.part for each in open_given(formats(), str(pages)).everything())
    found = {part.kind: part for part in parts if isinstance(part, Thing)}
    assert {kind: [each.name for each in part.features] for kind, part in found.items()} == {
        "ancestry": ["Gills", "Tail"],
        "card": ["Cheia", "Vazante"],
        "community": ["Stilts"],
        "item": ["Eel Oil"],
        "subclass": ["Soundings"],
    }
    assert (found["card"].domain, found["card"].level) == ("Codex", 3)
    assert found["subclass"].spellcast == "instinct"
    assert found["subclass"].later[1][1][0].name == "Night Crossing"


def test_import_prefers_a_file_of_data_to_a_page(tmp_path):
    (tmp_path / "newt.json").write_text(str(NEWT).replace("'", '"'), encoding="utf-8")
    (tmp_path / "a.md").write_text(HERON.replace("BOG HERON", "GIANT NEWT"), encoding="utf-8")
    (tmp_path / "b.md").write_text(HERON, encoding="utf-8")
    assert import_file(tmp_path, "Giant Newt").script == NEWT_LINE + "\n"
    assert import_file(tmp_path).script == NEWT_LINE + "\n"
    assert import_file(tmp_path, "Bog Heron").script.splitlines() == HERON_LINES


def test_a_table_of_gear_is_read_and_an_index_of_pages_is_not():
    table = (
        "# Oars\n\n| NAME | TRAIT | RANGE | DAMAGE | BURDEN | FEATURE |\n|-|-|-|-|-|-|\n"
        "| **Oar** | Strength | Melee | d8 phy | Two-Handed | ***Steady:*** +2 to attack rolls |\n"
        "\nOars float.\n"
    )
    result = imported(table)
    assert result.out == "weapon OWNER Oar trait strength range melee dice d8 physical bonus +2\n"
    assert result.err == ""
    assert "not a format" in imported(table.replace("**Oar**", "[Oar](../Oar.md)")).err


def _with_relic(tmp_path, file, text):
    """A relic's declaration raises a trait by 1."""
    (tmp_path / file).write_text(f"# PEDRA VELOZ\n{text}\n\n*Item*\n", encoding="utf-8")
    return with_files(
        f'system daggerheart\nlibrary "{tmp_path.as_posix()}"\n'
        "pc Ana level 1 evasion 10 hp 6 stress 6 armor 0 thresholds 5/10 agility +1\n"
        'add "Pedra Veloz" to Ana\n'
    )


@pytest.mark.parametrize(
    ("file", "text", "plays"),
    [
        ("Stride Relic.md", "Quem a leva tem +1 de Agilidade.", True),
        ("Pedra.md", "Quem a leva tem +1 de Agilidade.", False),
        ("Stride Relic.md", "Quem a leva tem +3 de Evasão.", False),
        ("Stride Relic.md", "The bearer loses all of their Agility.", False),
    ],
)
def test_a_translation_is_known_by_its_file_and_its_rules(tmp_path, file, text, plays):
    script = _with_relic(tmp_path, file, text).script()
    assert ("raise agility by 1" in script) == plays


def test_a_declaration_summons_an_adversary_under_its_translated_name(tmp_path):
    page = SAPO + "***Salto - Ação:*** Ele salta para um lado."
    (tmp_path / "Fen Toad.md").write_text(page, encoding="utf-8")
    shelves = Shelves([open_given(formats(), str(tmp_path))], "daggerheart")
    assert translated.as_shelved(shelves, "Fen Toad") == "Sapo do Brejo"
    assert translated.as_shelved(shelves, "Fen Eel") == "Fen Eel"


def test_a_declaration_calls_its_records_features_as_the_translation_does():
    mechanic = Mechanic(
        "adversaries",
        ("Toad",),
        "Gulp",
        'when hits if with "Long Tongue": add-damage tokens of Gulp',
        first=("countdown Gulp 4",),
    )
    found = translated.renamed(mechanic, {"Gulp": "Engolir", "Long Tongue": "Língua Longa"})
    assert found.does == 'when hits if with "Língua Longa": add-damage tokens of "Engolir"'
    assert found.first == ('countdown "Engolir" 4',)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Até seu próximo descanso longo.", ["rest"]),
        ("Em alcance Muito Próximo ou em alcance Longo.", ["close", "far"]),
        ("Cause dano mágico.", ["magic"]),
        ("Um baú mágico.", []),
    ],
)
def test_portuguese_words_are_rules_terms_only_where_they_mean_one(text, terms):
    assert likeness.print_of(text).terms == terms

"""Invented arts sheets, imported and played. On the dice 3 and 4, Power 20 gives 5."""

import json

import pytest

from bolas.encounter import InvalidInput
from bolas.hosts.campaign.imports import import_uploads
from bolas.hosts.cli.terminal import terminal
from bolas.rules.sword_world.ytsheet.arts import import_arts
from tests.cast import fight, hero, ogre
from tests.rules.sword_world.ytsheet.test_campaign_sheets import ROLLS, SEVEN, SHEETS, _checked, against_ogre, sheet  # noqa: F401

SPELL = json.loads((SHEETS / "arts-spell.json").read_text(encoding="utf-8"))


def arts(name):
    return import_arts(json.loads((SHEETS / f"arts-{name}.json").read_text(encoding="utf-8")))


def spell(**boxes):
    """Return the definition and status of the sample spell with some boxes changed."""
    imported = import_arts(SPELL | {f"magic{key}": each for key, each in boxes.items()})
    return next(iter(imported.table.values())), imported.abilities[0].status


def cast(**boxes):
    caster = hero(mp=30, current_hp=1, magic={"sorcerer": {"level": 4, "power": 8}})
    return fight(caster, ogre(), library={"It": spell(**boxes)[0]})


def test_a_spell_is_known_by_its_school_and_takes_the_sheets_bonuses():
    scene = against_ogre(sheet("wizard-15"), library=arts("spell").table)
    scene.when("cast", "it", spell="エンバー・ランス", target="ogre", dice={**ROLLS, "damage": [4, 5, *SEVEN]})
    # The 9 is a critical, and gives 7. Mana Save takes 1 off the cost.
    assert scene.then("it", mp=95 - 6 + 1).hurt() == [("ogre", 7 + 5 + 22 + 3)]


@pytest.mark.parametrize(
    ("effect", "damage"),
    [
        ("対象に「威力20」の魔法ダメージを与えます。", 5 + 8),
        ("対象に「威力20／C値⑩」＋「魔力」点の魔法ダメージを与えます。", 5 + 8),
        ("対象に「k20@9+魔力+2」点の魔法ダメージ。", 5 + 8 + 2),
        ("対象に「2d＋魔力」点の魔法ダメージを与えます。", 7 + 8),
        ("対象に''「威力20+魔力」''点の%%物理%%魔法ダメージを与えます。", 5 + 8),
        ("対象に「威力20+魔力」点の物理ダメージを与えます。", 5 + 8 - 4),
        ("A spark leaps out, dealing Power 20 + Magic Power magic damage.", 5 + 8),
    ],
)
def test_an_amount_counts_magic_power_once(effect, damage):
    assert spell(Effect=effect)[1] == "automated"
    cast(Effect=effect).when("cast", "mira", spell="It", target="ogre", dice=ROLLS).then("ogre", hp=60 - damage)


@pytest.mark.parametrize(
    "boxes",
    [
        *(
            {"Effect": f"対象に「{each}」点の魔法ダメージを与えます。"}
            for each in ("魔力×2", "威力20+魔力×2", "威力200+魔力", "威力20+魔力-2")
        ),
        {"Effect": "対象に「威力20+魔力」点の魔法ダメージを与えます。この魔法はクリティカルしません。"},
        {"Effect": "対象に「威力20+魔力」点の魔法ダメージを与えます。夜はダメージが2倍になります。"},
        {"Effect": "|出目|効果|<br>|1|対象に「威力20+魔力」点の魔法ダメージを与えます。|"},
        {"Target": "1エリア(半径3m)／空間"},
        {"Effect": "「1エリア(半径3m)／5」に「威力20+魔力」点の魔法ダメージを与えます。"},
        {"Effect": "対象に「威力20+魔力」点の魔法ダメージを与えます。MPを3点消費します。"},
        {"Form": "突破"},
        {"Resist": "特殊"},
    ],
)
def test_what_might_be_wrong_is_paid_for_and_left_to_the_gm(boxes):
    definition, status = spell(**boxes)
    assert status == "manual" and "威力" in definition["use"]["remind"].replace("魔力×2", "威力")
    scene = cast(**boxes).when("cast", "mira", spell="It", target="ogre", dice={"casting": [5, 5]})
    scene.then("ogre", hp=60).then("mira", mp=30 - 6)


@pytest.mark.parametrize(
    ("boxes", "keys"),
    [
        ({"Cost": "ＭＰ３＋ＨＰ５"}, {"mp": 3, "cost": {"hp": 5}}),
        ({"Target": "1エリア(半径4m)／10"}, {"area": 10, "radius": None}),
        ({"Target": "全エリア(半径30m)／すべて", "Range": "術者", "Form": "―"}, {"radius": 30, "shape": "around"}),
        ({"Target": "1体Ｘ", "Range": "接触"}, {"target": "every_section", "shape": "touch", "range": None}),
        ({"Range": "2(無限)", "Form": "貫通"}, {"range": None, "shape": "line"}),
        ({"Resist": "生命／消滅"}, {"resist": "neg", "resisted_by": "fortitude"}),
        ({"Resist": "必中"}, {"resist": "none"}),
        ({"Element": "呪い＋精神効果（弱）"}, {"element": "curse", "second_element": "psychic", "weak": True}),
        ({"ActionTypeMinor": "1"}, {"action": "minor", "standard_value": 0}),
    ],
)
def test_the_boxes_give_cost_reach_and_resistance(boxes, keys):
    definition, status = spell(**boxes)
    assert (status, {key: definition["use"].get(key) for key in keys}) == ("automated", keys)


@pytest.mark.parametrize(
    ("box", "typed"), [("Cost", "MP6＋魔晶石5点"), ("Cost", "MP4+"), ("Duration", "特殊"), ("Element", "時")]
)
def test_a_box_that_is_not_understood_is_told_to_the_gm(box, typed):
    definition, status = spell(**{box: typed})
    assert (status, definition["use"]["remind"], definition["use"]["power"]) == ("partly", typed, 20)


def test_an_art_of_a_class_that_bolas_lacks_is_not_resisted_against_a_made_up_figure():
    definition, status = spell(Class="操気", Cost="HP2")
    assert (definition["kind"], status, definition["use"]["resist"]) == ("skill", "manual", "none")
    assert (definition["use"]["cost"], definition["use"]["remind"][-2:]) == ({"hp": 2}, "半減")


def test_a_gods_spells_are_their_priests_alone():
    library = arts("god").table
    assert [each.status for each in arts("god").abilities] == [
        "automated",
        "manual",
        "automated",
        "automated",
        "partly",
        "manual",
    ]
    assert library["アンダートウ"]["use"]["remind"] == "また、対象の持つ巻物はすべて濡れて読めなくなります。"
    scene = against_ogre(sheet("priest-rider-7"), library=library)
    scene.when("cast", "it", spell="リバー・ガード", target="it").then("it", defense=8 + 2, mp=38 - 4)
    against_ogre(sheet("nature-11"), library=library).when(
        "cast", "it", spell="リバー・ガード", target="it", refused=True
    )


def test_a_schools_arts_are_for_those_who_list_them():
    library = arts("school").table
    scene = against_ogre(sheet("priest-rider-7"), library=library).when("declare_feat", "it", feat="鷺の突き")
    scene.when("attack", "it", target="ogre", dice={"accuracy": [5, 5], "damage": SEVEN}).then("it", evasion=8 - 1)
    assert "2(鷺の突き)" in scene.sums("check_made")[0]
    scene = against_ogre(sheet("wizard-15"), library=library)
    assert scene.when("cast", "it", spell="ミスト・ニードル", target="ogre", dice=ROLLS).hurt() == [
        ("ogre", 7 + 22 + 1)
    ]
    against_ogre(sheet("nature-11"), library=library).when(
        "cast", "it", spell="ミスト・ニードル", target="ogre", refused=True
    )
    assert library["全力攻撃・葦"]["manual"]


def test_a_song_earns_the_rhythm_that_a_finale_spends():
    song = {"Class": "呪歌", "Resist": "消滅", "SongBasePoint": "⤴1", "SongSetPoint": "13", "SongAddPoint": "⤴"}
    library = {
        "舟歌": spell(**song, Effect="対象は回避力判定に-1のペナルティ修正を受けます。")[0],
        "大波": spell(Class="終律", Cost="⤴2", Effect="対象に「威力20+奏力」点の魔法ダメージを与えます。")[0],
    }
    bard = sheet("bard-tactician-11", craftSong1="舟歌", craftSong2="大波", combatFeatsLv5=None)
    scene = against_ogre(bard, library=library).when("use", "it", ability="大波", target="ogre", refused=True)
    scene.when("use", "it", ability="舟歌", dice={"casting": [5, 5]}).then("ogre", evasion=5 - 1).until("it", rounds=1)
    assert scene.when("use", "it", ability="大波", target="ogre", dice=ROLLS).hurt() == [("ogre", 5 + 16 + 2)]


@pytest.mark.parametrize(
    ("typed", "name", "code"),
    [("【ファイアボール】", "ファイアボール", "arts_replaces"), ("痛恨撃", "痛恨撃 (spell)", "arts_renamed")],
)
def test_a_spell_replaces_only_a_shipped_spell(typed, name, code):
    imported = import_arts(SPELL | {"magicName": typed})
    assert (list(imported.table), [each.code for each in imported.warnings]) == ([name], [code])


@pytest.mark.parametrize(
    ("changes", "code"),
    [({"magicName": ""}, "arts_empty"), ({"category": ""}, "arts_empty"), ({"category": "x"}, "arts_unknown_category")],
)
def test_a_sheet_with_nothing_to_import_says_so(changes, code):
    with pytest.raises(InvalidInput) as raised:
        import_arts(SPELL | changes)
    assert raised.value.code == code


STEP = '[[step]]\ndo = "cast"\nactor = "渡しのハンナ"\nspell = "リバー・ガード"\ntarget = "渡しのハンナ"\n'
HEAD = 'ruleset = "sw2.0"\nfirst = "party"\n'
FILES = [SHEETS / f"{each}.json" for each in ("priest-rider-7", "arts-god", "mount-3", "arts-school")]


def test_the_printed_blocks_make_a_scenario(bolas, tmp_path):
    ran = bolas("import", "sheet", *FILES)
    assert (ran.status, "オーリン" in ran.err.partition("For the library")[0].partition("Automated")[0]) == (0, False)
    (tmp_path / "fight.toml").write_text(HEAD + ran.out + STEP, encoding="utf-8")
    assert bolas("run", tmp_path / "fight.toml").status == 0
    twice = bolas("import", "sheet", FILES[1], FILES[1], "--json")
    assert (twice.status, [sorted(each)[1:3] for each in twice.lines]) == (2, [["file", "library"], ["file"]])


def test_a_scenario_names_an_arts_sheet_as_its_library_and_not_as_a_sheet(bolas, tmp_path):
    (tmp_path / "printed.toml").write_text(bolas("import", "sheet", FILES[1]).out, encoding="utf-8")
    for library, combatant, status in ((FILES[1], FILES[0], 0), ("printed.toml", FILES[0], 0), (FILES[1], FILES[1], 2)):
        text = f"{HEAD}library = '{library}'\n[[combatant]]\nsheet = '{combatant}'\n{STEP}"
        (tmp_path / "fight.toml").write_text(text, encoding="utf-8")
        ran = bolas("run", tmp_path / "fight.toml")
        assert (ran.status, "Name it under library" in ran.err) == (status, bool(status))


def test_the_table_takes_them_all_in_one_drop():
    found = import_uploads([(each.name, each.read_bytes()) for each in FILES], terminal.catalogue)
    (entry,) = found["entries"]
    assert ([each["id"] for each in entry["combatant"]["servants"]], list(map(len, found["libraries"]))) == (
        ["mount"],
        [6, 4],
    )
    assert "アンダートウ" in found["errors"][0]

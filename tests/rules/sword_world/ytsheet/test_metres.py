"""Speeds, ranges and radii on imported sheets. The entries are invented."""

import json

import pytest

from bolas.encounter import Refused
from bolas.rules.sword_world.ytsheet import import_ytsheet
from bolas.rules.sword_world.ytsheet.pieces import Piece, import_piece
from tests.cast import fight, hero
from tests.rules.sword_world.ytsheet.test_skills import EXPORTS, LONE, entry, read

GUNNER = json.loads((EXPORTS / "gunner.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("mobility", "speed"),
    [
        ("14", 14),
        ("12 (4 Legs)/-", 12),
        ("13/25 (Flying)", 25),
        ("20 (4 Legs) / 10 (Flying)", 20),
        ("8/30(Swimming)", 8),
        ("-/30 (Swimming)", 30),
        ("１５（４足）／３０（飛行）", 30),
        ("－／12（浮遊）", 12),
        ("10m、飛行20m", 20),
        ("9 (Many Legs/-)", 9),
        ("-/-", 0),
        ("", None),
    ],
)
def test_a_monsters_speed(mobility, speed):
    imported = import_ytsheet(LONE | {"mobility": mobility})
    assert imported.table.get("speed") == speed
    assert "mobility" not in [each.place for each in imported.warnings]


@pytest.mark.parametrize("mobility", ["as its master", "10+5"])
def test_a_movement_that_is_no_figure_is_left_out_with_a_warning(mobility):
    imported = import_ytsheet(LONE | {"mobility": mobility})
    assert "speed" not in imported.table
    assert "mobility" in [each.place for each in imported.warnings]


def test_a_characters_speed_is_the_sheets_total_or_else_agility():
    sheet = GUNNER | {"sttAgi": "14", "sttAddB": "2"}
    assert [import_ytsheet(sheet | {"mobilityTotal": each}).table["speed"] for each in ("21", "")] == [21, 16]


@pytest.mark.parametrize(
    ("values", "memo", "speed"),
    [
        ({"敏捷度": "17"}, "", 17),
        ({"敏捷度": "17", "移動力": "19"}, "", 19),
        ({}, "分類:動物　移動速度:8/22(飛行)", 22),
    ],
)
def test_a_pieces_speed(values, memo, speed):
    assert (
        import_piece(Piece("CCFOLIA", "Piece", {"HP": ("9", "9")}, values, "", memo), "piece").table["speed"] == speed
    )


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        (
            "►Din/6 (13)/Fortitude/Half",
            'With "Range: Caster" it deals 2d+4 magic damage to "All Areas (20m Radius)/All".',
        ),
        (
            "〆轟音／6（13）／生命抵抗力／半減",
            "「射程：自身」で「対象：全エリア（半径20m）／すべて」に「2d+4」点の魔法ダメージを与えます。",
        ),
    ],
)
def test_a_skills_circle_is_as_wide_as_its_prose_says(heading, prose):
    imported = read(heading, prose, LONE)
    cast = (imported.table | {"position": [0, 0]}, hero(position=[20, 0]), hero("far", position=[0, 20.1]))
    encounter = fight(*cast, first="foes", distances=True).encounter
    (skill,) = imported.abilities
    caught = encounter.preview({"do": "use", "actor": imported.table["id"], "ability": skill.name}).caught
    assert (skill.status, [each.target for each in caught]) == ("automated", ["mira"])


def test_several_chosen_targets_are_no_circle():
    prose = 'Within "Range: 20m" it deals 2d+3 magic damage to up to three targets.'
    sheet = read("►Darts/6 (13)/Fortitude/Half", prose, LONE).table | {"position": [0, 0]}
    cast = (hero(position=[20, 0]), hero("beside", position=[19, 2]), hero("bren", position=[0, 20]))
    encounter = fight(sheet, *cast, hero("far", position=[21, 0]), first="foes", distances=True).encounter
    darts = {"do": "use", "actor": sheet["id"], "ability": "Darts"}
    assert [each.target for each in encounter.preview(darts | {"targets": ["mira", "bren"]}).caught] == ["mira", "bren"]
    with pytest.raises(Refused, match="20 m would do"):
        encounter.preview(darts | {"targets": ["mira", "far"]})


@pytest.mark.parametrize(
    ("changes", "metres"),
    [
        ({"status1Style": "Longbow"}, 30),
        ({"status1Style": "弓"}, 30),
        ({"status1Style": "Elbow"}, None),
        ({"skills": entry("○Long Tongue", "It makes melee attacks that reach up to 10m.")}, 10),
        ({"skills": entry("○長い舌", "「射程：1（10m）」の対象に近接攻撃を行えます。")}, 10),
    ],
)
def test_a_sections_range(changes, metres):
    assert import_ytsheet(LONE | changes).table["sections"][0].get("range") == metres

"""The forms that the server describes, and the sheets that its recipes make."""

import tomllib
from importlib.resources import files

import pytest

from bolas.encounter import Encounter
from bolas.encounter.play.ruleset import find_ruleset
from bolas.rules.sword_world.facts.abilities.library import shipped
from tests.cast import hero, ogre

KINDS = [(game, kind) for game in ("sw2.0", "d6") for kind in ("character", "monster")]
PLAN = {"race": "human", "birth": "fighter", "scores": [8] * 6}


def field(shape, *keys):
    for key in keys:
        shape = next(each for each in shape.get("entry", shape)["fields"] if each["key"] == key)
    return shape


def offered(shape):
    return {each["value"]: each for each in shape["options"]}


def every_shape(shape):
    if shape:
        yield shape
        for inner in (*shape.get("fields", ()), shape.get("entry"), shape.get("names")):
            yield from every_shape(inner)


def made(desk, kind, ruleset="sw2.0", **given):
    return desk.make_sheet(ruleset=ruleset, kind=kind, given=given or None)


def finished(desk, kind, ruleset="sw2.0", **given):
    start = desk.sheet_form(ruleset=ruleset, kind=kind)["start"]
    return {"id": kind, **start, **made(desk, kind, ruleset, **given)["combatant"]}


@pytest.mark.parametrize(("ruleset", "kind"), KINDS)
def test_every_field_and_choice_has_its_japanese(desk, ruleset, kind):
    form = desk.sheet_form(ruleset=ruleset, kind=kind, lang="ja")
    shapes = [*every_shape(form["sheet"]), *every_shape(form["recipe"])]
    labels = {each["label"] for shape in shapes for each in (shape, *shape.get("options", ())) if "label" in each}
    # A spell's Japanese name is given only where it is known.
    labels -= {name for name, each in shipped().index.items() if each.kind == "spell" and not each.ja}

    assert {each for each in labels if each.isascii()} <= {"HP", "MP", "NPC", "2.0", "2.5", "B", "A", "S", "SS"}
    assert all(field(form["sheet"], key)["usual"] for key in ("speed", "hidden"))
    assert form["options"] == ["edition"] * (ruleset == "sw2.0")


@pytest.mark.parametrize("ruleset", ["sw2.0", "d6"])
def test_a_layout_names_only_fields_that_there_are(desk, ruleset):
    layout = tomllib.loads((files(find_ruleset(ruleset).messages) / "forms.toml").read_text(encoding="utf-8"))
    forms = [desk.sheet_form(ruleset=ruleset, kind=kind) for kind in ("character", "monster")]
    shapes = [each for form in forms for part in ("sheet", "recipe") for each in every_shape(form[part])]
    records = [{each["key"] for each in shape["fields"]} for shape in shapes if "fields" in shape]

    assert set(layout["key"]) <= set().union(*records)
    for name, said in layout.items():
        assert any({*said.get("usual", ()), *said.get("start", ())} <= keys for keys in records), name


def test_a_game_that_says_nothing_of_forms_has_them(desk, monkeypatch):
    monkeypatch.setattr("bolas.hosts.campaign.forms._layout", lambda package: {})

    form = desk.sheet_form(ruleset="d6", kind="monster")

    assert (form["recipe"], form["start"]) == (None, {"side": "foes"})
    assert field(form["sheet"], "brawn")["required"] and field(form["sheet"], "weapons", "ranged")["type"] == "flag"
    assert desk.refusal("make_sheet", ruleset="d6") == "no_recipe"


def test_abilities_are_offered_by_kind_and_edition_with_the_groups_own(desk):
    library = {
        "Moonstep": {"kind": "feat", "only_in": "2.5", "effects": [{"add": 1, "to": "evasion"}]},
        "Sunstep": {"kind": "feat", "only_in": "2.0", "effects": [{"add": 2, "to": "evasion"}]},
    }
    options = {"edition": "2.5", "library": {"Howl": {"manual": True}}}

    sheet = desk.sheet_form(ruleset="sw2.0", library=library, options=options)["sheet"]

    feats, skills = offered(field(sheet, "feats")["entry"]), offered(field(sheet, "abilities", "name"))
    assert {"Moonstep", "Cleave"} <= feats.keys() and not {"Sunstep", "Breath", "Howl"} & feats.keys()
    assert "+1" in feats["Moonstep"]["summary"] and "Howl" in skills and skills["Breath"]["needs"] == ["value"]
    assert all(each["summary"] for each in (feats | skills).values())


def test_a_monster_of_level_5_has_the_manuals_figures(desk):
    body = {"id": "Body", "hp": 42, "accuracy": 7, "damage": "2d+6", "evasion": 7, "defense": 5}
    whole = {"fortitude": 7, "willpower": 7, "mp": 20, "initiative": 13, "reputation": 11, "speed": 14}

    assert made(desk, "monster", level="５")["combatant"] == {"level": 5, **whole, "sections": [body]}


@pytest.mark.parametrize("body", ["single", "headed", "tailed", "winged"])
@pytest.mark.parametrize("level", [1, 30])
def test_a_monster_of_any_body_is_sound(desk, body, level):
    monster = finished(desk, "monster", level=level, body=body, classification="undead")

    assert desk.check(scenario={"ruleset": "sw2.0", "combatant": [monster]})["warnings"] == []
    assert [each.get("core", False) for each in monster["sections"]].count(True) == (body != "single")


@pytest.mark.parametrize(("level", "attribute", "skill"), [(1, "2D", "3D"), (5, "3D+1", "4D+1"), (16, "7D", "8D")])
def test_each_step_of_d6_strength_is_a_pip(desk, level, attribute, skill):
    sheet = made(desk, "monster", "d6", level=level)["combatant"]

    assert (sheet["brawn"], sheet["finesse"], sheet["skills"]["dodge"]) == (attribute, attribute, skill)


@pytest.mark.parametrize("ruleset", ["sw2.0", "d6"])
def test_what_the_recipes_start_with_can_fight(desk, ruleset):
    cast = [finished(desk, kind, ruleset) for kind in ("character", "monster")]

    fight = Encounter.start(find_ruleset(ruleset), cast, first="party", seed=1)

    assert "attack" in {each.command.do for each in fight.actions("character")}


def test_points_are_counted_even_while_the_plan_is_unfinished(desk):
    answer = made(desk, "character", **PLAN | {"scores": [12, 2, 7, 8, 8, 8], "weapons": [{"power": 5}]})

    assert answer["notes"]["scores"] == "Points left: -35" and "combatant" not in answer
    assert [(each["place"], each["fatal"]) for each in answer["problems"]] == [("weapons[1]", True)]


def test_a_broken_rule_is_told_at_its_field(desk):
    plan = PLAN | {"scores": [9, 8, 8, 8, 8, 8], "work_skills": {"Cook": 6}, "feats": ["Cleave", "Cover"]}

    problems = made(desk, "character", **plan)["problems"]

    assert [each["place"] for each in problems if each["illegal"]] == ["scores", "feats", "work_skills"]


def test_another_race_keeps_what_its_dice_and_births_allow(desk):
    plan = {"race": "tabbit", "birth": "adventurer", "base": [7, 7, 7], "scores": [9, 3, 8, 10, 8, 8], "born_to": "elf"}

    given = made(desk, "character", **plan)["given"]

    assert given == {"race": "tabbit", "birth": "fairy_tamer", "scores": [4, 3, 4, 10, 8, 8]}


def test_an_adventurer_has_a_second_budget(desk):
    notes = made(desk, "character", **PLAN | {"birth": "adventurer", "base": [5, 8, 7]})["notes"]

    assert notes["base"] == "Points left: 20" and notes["scores"].startswith("Points left: 0")


def test_a_built_caster_knows_their_spells(desk):
    # Mind 10 + 8 is an Intelligence of 18, for a bonus of 3.
    caster = finished(desk, "character", **PLAN | {"birth": "sorcerer", "classes": {"sage": 2}})
    fight = Encounter.start(find_ruleset("sw2.0"), [caster, ogre()], first="party", seed=1)

    assert (caster["magic"], caster["knowledge"]) == ({"sorcerer": {"level": 1, "power": 4}}, 5)
    assert "cast" in {each.command.do for each in fight.actions("character")}


def test_a_grassrunner_has_no_mp(desk):
    assert made(desk, "character", race="grassrunner")["combatant"]["has_mp"] is False


@pytest.mark.parametrize(
    "given", [{"race": 3}, {"race": "orc"}, PLAN | {"scores": "x"}, PLAN | {"birth": "adventurer", "base": [None]}]
)
def test_a_senseless_plan_is_refused_at_its_place(desk, given):
    error = desk.reply("make_sheet", ruleset="sw2.0", given=given)["error"]["data"]

    assert error["place"].startswith(("race", "scores", "base"))


def test_one_sheet_is_checked_without_those_that_it_names(desk):
    assert desk.check_sheet(ruleset="sw2.0", combatant=ogre(owner="witch")) == {"problems": []}
    assert desk.reply("check_sheet", ruleset="sw2.0", combatant=hero(hp=0))["error"]["data"]["place"] == "combatant.hp"


def test_another_fights_ability_may_stay_on_a_sheet_but_is_not_offered(desk):
    desk.prepare("cave", options={"library": {"Howl": {"effects": [{"add": 1, "to": "evasion"}]}}})

    assert desk.check_sheet(ruleset="sw2.0", combatant=ogre(abilities=["Howl"])) == {"problems": []}
    assert "Howl" not in offered(field(desk.sheet_form(ruleset="sw2.0")["sheet"], "abilities", "name"))

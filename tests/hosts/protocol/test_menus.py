"""A client that knows no game builds its commands from what `actions` describes, and learns no secret from it."""

import json
import tomllib
from random import Random

import jsonschema
import pytest

from bolas.hosts.schema import json_schema
from tests.cast import EXAMPLES
from tests.hosts.evening import evening, fell, well_stocked
from tests.hosts.protocol.client import table


def brawl():
    scenario = tomllib.loads((EXAMPLES / "tavern-brawl.toml").read_text(encoding="utf-8"))
    scenario["combatant"][0]["weapons"] = [{"id": "club", "damage": "4D"}]
    return {key: each for key, each in scenario.items() if key != "step"}


def filled_in(command, arguments, random):
    """Return a command with every required argument and some others, or None where one has nothing to offer."""
    command = dict(command)
    for each in arguments:
        options = each["options_by"].get(command.get(each["depends_on"]), []) if "depends_on" in each else None
        options = options or each.get("options") or {"flag": [True, False], "text": ["2"]}.get(each["kind"])
        if each["kind"] == "number":
            options = range(max(each["low"], 1), min(each["high"], 6) + 1)
        if options and (each["required"] or random.random() < 0.3):
            value = random.choice(options)
            if each["kind"] == "targets":
                value = random.sample(options, random.randint(each["low"], min(each["high"], 2)))
            command = {key: kept for key, kept in command.items() if key not in each.get("replaces", ())}
            command[each["name"]] = value
        elif each["required"]:
            return None
    return command


def accepts(gm, command):
    reply = gm.reply("do", command=command)
    if "result" in reply:
        gm("undo")
    return "result" in reply


@pytest.mark.parametrize(
    ("scenario", "stat", "unbuilt"),
    [
        # A sheet is a table, and nobody here is an Elf of level 11, and there are no points.
        (well_stocked(options={"areas": True}), "evasion", {"join", "reveal", "soak", "place", "set_walls"}),
        (brawl(), "dodge", {"join", "reveal", "place", "set_walls"}),
    ],
)
def test_each_gm_command_can_be_built_from_its_description(scenario, stat, unbuilt):
    gm, random, built = table(dice="auto", **scenario | {"seed": 1}), Random(1), set()
    first = next(iter(gm("view")["combatants"]))
    mud = {"do": "add_modifier", "target": first, "name": "Mud", "stat": stat, "value": -1, "reason": "Mud."}
    gm("do", command=mud)
    gm.reply("do", command={"do": "add_binding", "target": first, "location": "legs", "reason": "A net."})
    foes = [who for who, status in gm("view")["combatants"].items() if status["side"] == "foes"]
    for commands in ([], fell(*foes) if scenario["ruleset"] == "sw2.0" else []):
        for command in commands:
            gm("do", command=command)
        forms = gm("actions")["gm_commands"]
        for form in (each for each in forms if each["do"] not in built):
            tries = (filled_in({"do": form["do"]}, form["arguments"], random) for _ in range(60))
            if any(command and accepts(gm, command) for command in tries):
                built.add(form["do"])
    assert {each["do"] for each in forms} - built == unbuilt


def test_each_open_argument_of_an_action_is_accepted():
    gm, random, seen = table(dice="auto", **well_stocked(seed=1)), Random(1), set()
    declarations = {"sol": [], "pia": ["Metamagic: Targets"], "bram": ["Cleave"], "gil": []}
    for who, feats in declarations.items():
        for feat in feats:
            gm("do", command={"do": "declare_feat", "actor": who, "feat": feat})
        by_shape = {
            (each["command"]["do"], *(one["name"] for one in each["arguments"])): each
            for each in gm("actions", actor=who)["actions"]
            if "arguments" in each
        }
        for action in by_shape.values():
            for argument in action["arguments"]:
                command = filled_in(action["command"], [argument | {"required": True}], random)
                assert accepts(gm, command), (command, gm.reply("do", command=command))
                seen.add((command["do"], argument["name"]))
        gm("do", command={"do": "end_turn", "actor": who})
    assert seen >= {
        *(("cast", "targets"), ("cast", "stone"), ("attack", "targets"), ("declare_feat", "times")),
        *(("use", "rank"), ("use", "major"), ("convert_hp", "amount")),
    }


def test_a_caster_with_too_little_mp_is_offered_the_stone():
    gm = table(dice="auto", **evening(pia={"current_mp": 0, "mana_stones": [1, 9, 3]}))
    cures = [each for each in gm("actions", actor="pia")["actions"] if each["command"].get("spell") == "Cure Wounds"]
    assert {(each["legal"], each["command"]["stone"]) for each in cures} == {(True, 3)}


@pytest.mark.parametrize("scenario", [well_stocked(), brawl()])
def test_descriptions_fit_the_schema_and_have_words_in_japanese(scenario):
    gm = table(dice="auto", **scenario)
    results = [gm("actions", text=True, lang="ja", **who) for who in ({}, {"actor": gm("view")["next_actors"][0]})]
    for result in results:
        jsonschema.validate(result, json_schema("ActionsResult"))
    listed = [*results[0]["gm_commands"], *results[1]["actions"]]
    for argument in (one for each in listed for one in each.get("arguments", ())):
        assert not argument["label"].isascii() or argument["label"] == "MP", argument
        assert len(argument.get("labels", ())) == len(argument.get("options", ()))
        if argument.get("option_kind") not in (None, "combatant", "side"):
            assert not any(label.isascii() for label in argument.get("labels", ())), argument


def test_only_the_gm_is_told_the_gms_commands():
    assert table().side("party").refusal("actions") == "missing_key"


def test_commands_that_need_no_turn_still_need_the_right_token():
    gm = table(dice="auto", **well_stocked(first="foes"))
    party, foes = gm.side("party"), gm.side("foes")
    identify = {"do": "identify", "actor": "sol", "target": "rat-a"}
    assert ("sol" in party("view")["off_turn_actors"], foes("view")["off_turn_actors"]) == (True, [])
    assert foes.refusal("do", command=identify) == "not_your_combatant"
    party("do", command=identify)
    for command in fell("rat-a", "rat-b", "drake"):
        gm("do", command=command)
    for command in (
        {"do": "cast", "actor": "pia", "spell": "Cure Wounds", "target": "pia"},
        {"do": "use_item", "actor": "bram", "item": "Healing Potion"},
        {"do": "loot", "actor": "sol", "target": "rat-a"},
    ):
        assert foes.refusal("do", command=command) == "not_your_combatant"
        party("do", command=command)
    assert party.refusal("do", command={"do": "award_xp"}) == "gm_only"


def all_told_to(side, own):
    """Return, as one text, everything that a side can ask for."""
    told = [side(method, text=True) for method in ("view", "events", "export", "carry")]
    told += [side("actions", actor=who, text=True) for who in own]
    fields = [*told[0]["combatants"][own[0]], "sheet"]
    told += [side.reply("why", who=who, field=field) for who in told[0]["combatants"] for field in fields]
    return json.dumps(told)


def guarded_drake(**changes):
    abilities = [
        {"name": "Regeneration", "value": 7771, "section": "body"},
        {"name": "Attack Obstacle", "value": "impossible", "section": "head", "guard": "body"},
    ]
    sections = [
        {"id": "head", "core": True, "evasion": 5, "defense": 4, "hp": 7772, "current_hp": 7001},
        {"id": "body", "evasion": 4, "defense": 5, "hp": 7773, "current_hp": 7002},
    ]
    weak_point = {"value": 15, "against": "fire", "bonus": 7774}
    drake = {"abilities": abilities, "sections": sections, "mp": 7775, "current_mp": 7003, "reputation": 10}
    return table(**evening(drake=drake | {"weak_point": weak_point}, **changes))


@pytest.mark.parametrize(
    ("faces", "shown"),
    [
        (None, set()),
        ([1, 1], set()),
        ([2, 2], {"Regeneration", "Attack Obstacle", "frost", "7771", "7772", "7773", "7775"}),
        ([5, 4], {"Regeneration", "Attack Obstacle", "frost", "7771", "7772", "7773", "7775", "7774"}),
    ],
)
def test_a_side_learns_of_a_monster_only_what_it_has_earned(faces, shown):
    gm = guarded_drake()
    party = gm.side("party")
    if faces:
        party("do", command={"do": "identify", "actor": "sol", "target": "drake"})
        party.answer(faces)
    shielded = party.error("do", command={"do": "attack", "actor": "bram", "target": "drake", "target_section": "head"})
    told = all_told_to(party, ["sol", "pia", "bram", "gil"]) + json.dumps(shielded)
    # A hash can hold any digits.
    told = told.replace(party("view")["opening"], "")
    secrets = ["Regeneration", "Attack Obstacle", "frost", *map(str, (*range(7771, 7776), 7001, 7002, 7003, 14003))]
    assert {each for each in secrets if each in told} == shown


def test_the_foes_learn_nothing_of_unused_items_feats_or_spells():
    gm = guarded_drake(first="foes")
    told = all_told_to(gm.side("foes"), ["rat-a", "drake"])
    secrets = ["Healing Potion", "Power Strike", "Cat's Eyes", "Chain Attack", "Metamagic", "Fireball", "Cure Wounds"]
    assert [each for each in secrets if each in told] == []
    assert not {"items", "mana_stones"} & gm.side("foes")("view")["combatants"]["pia"].keys()

import json
import re
import tomllib
from collections import Counter
from functools import cache
from random import Random

import pytest
from jsonschema import Draft202012Validator

from bolas.hosts.schema import json_schema
from tests.cast import EXAMPLES, hero, ogre
from tests.hosts.protocol.client import SWORD, Client, scenario

SCENARIOS = {file.name: tomllib.loads(file.read_text(encoding="utf-8")) for file in EXAMPLES.glob("*.toml")}


@cache
def validator(root):
    return Draft202012Validator(json_schema(root, rulesets=["sw2.0", "d6"]))


def test_the_command_prints_a_valid_schema(bolas):
    schema = json.loads(bolas("schema").out)
    Draft202012Validator.check_schema(schema)
    assert {"Scenario", "Command", "Event", "Status", "Outcome", "DoParams"} <= set(schema["$defs"])
    assert json.loads(bolas("schema", "event", "--ruleset", "d6").out)["$ref"] == "#/$defs/Event"
    assert 'Did you mean "Scenario"' in bolas("schema", "scenaro").err


def test_no_long_list_of_names_is_written_twice():
    lists = re.findall(r'"(?:enum|examples)": (\[[^]]*\])', json.dumps(json_schema(rulesets=["sw2.0"])))
    times = Counter(each for each in lists if each.count(",") >= 9)
    assert set(times.values()) == {1}


@pytest.mark.parametrize("name", sorted(SCENARIOS))
def test_the_example_scenarios_fit(name):
    validator("scenario").validate(SCENARIOS[name])


@pytest.mark.parametrize(
    ("root", "wrong"),
    [
        ("scenario", scenario(hero(hitpoints=3), ogre())),
        ("scenario", scenario(hero(hp=0), ogre())),
        ("scenario", scenario(step=[{**SWORD, "dice": {"accuracy": [7, 1]}}])),
        ("scenario", scenario(range="close")),
        ("command", {"do": "attack", "target": "ogre"}),
        ("command", {**SWORD, "aim": "knee"}),
        ("event", {"seq": 1, "type": "turn_began"}),
        ("event", {"seq": 1, "type": "turn_began", "who": "mira", "hp": 3}),
        ("status", {"name": "Mira"}),
    ],
)
def test_wrong_shapes_do_not_fit(root, wrong):
    assert not validator(root).is_valid(wrong)


@pytest.mark.parametrize("name", ["whip-and-ogre.toml", "tavern-brawl.toml"])
def test_real_traffic_fits_for_the_gm_and_for_a_side(name):
    gm, random = Client(), Random(1)
    cast = {key: value for key, value in SCENARIOS[name].items() if key != "step"}

    def call(method, params_shape, result_shape, **params):
        validator(params_shape).validate({"encounter": "fight", **params})
        result = gm(method, **params)
        validator(result_shape).validate(result)
        return result

    prompt = call("create", "CreateParams", "Outcome", scenario=cast, dice="manual")["prompt"]
    call("do", "DoParams", "Outcome", command={"do": "join", "combatant": {**cast["combatant"][0], "id": "late"}})
    for _ in range(40):
        if prompt is not None:
            value = [random.randint(1, 6) for _ in range(prompt["dice"])] if "dice" in prompt else prompt["options"][-1]
            prompt = call("answer", "AnswerParams", "Outcome", prompt=prompt["seq"], value=value, text=True)["prompt"]
        elif actors := gm("view")["next_actors"]:
            legal = [each["command"] for each in gm("actions", actor=actors[0])["actions"] if each["legal"]]
            prompt = call("do", "DoParams", "Outcome", command=random.choice(legal))["prompt"]
    call("actions", "ActionsParams", "ActionsResult", actor="late", text=True)
    for viewer in ("gm", "party"):
        call("view", "ViewParams", "ViewResult", viewer=viewer, text=True)
    assert len(call("events", "EventsParams", "EventsResult", viewer="party")["events"]) > 80

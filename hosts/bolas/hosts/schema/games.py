"""The shapes of one ruleset's scenarios, commands, events and statuses."""

import re
from typing import Any, get_type_hints

from bolas.encounter import limits
from bolas.encounter.model.commands import Start
from bolas.encounter.model.events import Choice
from bolas.encounter.model.values import Json
from bolas.encounter.play.ruleset import OwnStatus, Ruleset, SharedStatus
from bolas.hosts.schema.shapes import Shapes, any_of, list_of, record, table_of

TEXT: Json = {"type": "string"}
FACES = list_of({"type": "integer", "minimum": 1, "maximum": 6})


def game_shapes(ruleset: Ruleset[Any], definitions: dict[str, Json]) -> dict[str, Json]:
    """Define a ruleset's shapes, and return references to its `Scenario`, `Command`, `Event` and `Status`."""
    shapes = Shapes(definitions, re.sub(r"[^0-9A-Za-z]", "", ruleset.id).capitalize())
    kinds = [{"kind": {"const": cls.kind}} for cls in ruleset.sheets]
    sheets = [shapes.named(ruleset.sheets[0], "Sheet", None, kinds[0])]
    sheets += [shapes.named(cls, "Sheet", kind) for cls, kind in zip(ruleset.sheets[1:], kinds[1:], strict=True)]
    sheet = shapes.define(f"{shapes.prefix}Sheet", any_of(sheets))
    commands = {name: rule.command for name, rule in ruleset.all_rules.items() if name != Start.do}
    made = {
        "Command": any_of(shapes.named(cls, "Command", {"do": {"const": name}}) for name, cls in commands.items()),
        "Event": any_of(
            shapes.named(cls, "Event", {"seq": shapes.of(int), "type": {"const": cls.type}}, {"text": TEXT})
            for cls in ruleset.all_reducers
        ),
        "Status": _status(ruleset, shapes),
        "Scenario": _scenario(ruleset, shapes, sheet, commands),
    }
    return {name: shapes.define(shapes.prefix + name, shape) for name, shape in made.items()}


def _status(ruleset: Ruleset[Any], shapes: Shapes) -> Json:
    shared = {key: shapes.of(each) for key, each in get_type_hints(SharedStatus).items()}
    private = {key: shapes.of(each) for key, each in get_type_hints(OwnStatus).items()}
    if ruleset.status_type is None:
        return record(shared, private) | {"additionalProperties": True}
    own = {key: shapes.of(each) for key, each in get_type_hints(ruleset.status_type).items()}
    public = {key: own.pop(key) for key in ruleset.public_status}
    return {"description": "The optional fields are hidden from other sides.", **record(shared | public, own | private)}


def _or_files(table: Json) -> Json:
    return any_of([table, TEXT, list_of(any_of([table, TEXT]))])


def _scenario(ruleset: Ruleset[Any], shapes: Shapes, sheet: Json, commands: dict[str, type]) -> Json:
    choices = any_of([shapes.of(Choice), list_of(shapes.of(Choice))])
    script = {
        "dice": shapes.define("StepDice", table_of(any_of([FACES, table_of(FACES)]))),
        "choose": shapes.define("StepChoices", table_of(any_of([choices, table_of(choices)]))),
        "expect": shapes.define("StepExpectations", table_of(table_of({}))),
        "refused": shapes.of(bool | str),
        "prompt": TEXT,
    }
    steps = (shapes.named(cls, "Step", {"do": {"const": name}}, script) for name, cls in commands.items())
    start = record({"do": {"const": "start"}}, script)
    from_file = shapes.define("SheetFromFile", record({"sheet": TEXT}) | {"additionalProperties": True})
    options = shapes.fields(ruleset.options)
    return record(
        {
            "ruleset": {"const": ruleset.id},
            "combatant": list_of(any_of([sheet, from_file])),
        },
        {
            "title": {**TEXT, "maxLength": limits.TEXT_LENGTH},
            "logged_version": shapes.of(int),
            "first": TEXT,
            "seed": shapes.of(int | str),
            "options": shapes.define(f"{shapes.prefix}Options", options),
            **{key: options["properties"][key] for key in ruleset.scenario_options},
            **{key: _or_files(options["properties"][key]) for key in ruleset.file_options},
            "step": list_of(any_of([*steps, start])),
        },
    )

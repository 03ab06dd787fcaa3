"""The whole schema: every installed ruleset's shapes, and the protocol's params and results."""

from typing import Any

from bolas.encounter.model.events import Choice
from bolas.encounter.model.values import Json
from bolas.encounter.play.argument import Argument
from bolas.encounter.play.ruleset import find_ruleset, ruleset_ids
from bolas.encounter.play.space import Board
from bolas.encounter.text.names import Vocabulary
from bolas.hosts.campaign import params as desk_params
from bolas.hosts.protocol.dispatcher import METHODS
from bolas.hosts.schema.games import TEXT, game_shapes
from bolas.hosts.schema.shapes import Shapes, any_of, list_of, record, reference, table_of

_ROOTS = ("Scenario", "Command", "Event", "Status")


def json_schema(root: str | None = None, *, rulesets: list[str] | None = None) -> Json:
    """Return a JSON Schema (2020-12) with every shape under `$defs`, for the named rulesets or all that are installed.

    It validates the shape named by `root`, or by default any scenario, command, event or status. Names are in their
    usual spelling, though Bolas itself reads others too.
    """
    definitions: dict[str, Json] = {}
    games = [game_shapes(find_ruleset(each), definitions) for each in rulesets or ruleset_ids()]
    definitions |= {name: any_of(game[name] for game in games) for name in _ROOTS}
    _define_protocol(Shapes(definitions))
    roots = _ROOTS if root is None else [Vocabulary("shape", dict.fromkeys(definitions, ())).refine(root, [])]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Bolas",
        **any_of(map(reference, roots)),
        "$defs": definitions,
    }


def _define_protocol(shapes: Shapes) -> None:
    def fields(**annotations: Any) -> Json:
        return {key: shapes.of(each) for key, each in annotations.items()}

    typed = {"scenario": reference("Scenario"), "command": reference("Command")}
    for method in METHODS.values():
        shapes.named(method.params, "Params")
    for params in desk_params.ALL:
        shapes.named(params, "Params")
    for name, key in {"Create": "scenario", "Do": "command", "Odds": "command", "Preview": "command"}.items():
        shapes.definitions[f"{name}Params"]["properties"][key] = typed[key]
    for shape in shapes.definitions.values():
        if "command_id" in shape.get("properties", ()):
            shape["properties"]["command_id"] = any_of([shape["properties"]["command_id"], shapes.of(int)])
    asked = fields(dice=int, options=list[Choice], about=str, hint=str, question=str, during=str, labels=list[str])
    asked |= fields(target=str)
    prompt = any_of(
        [shapes.define("Prompt", record(fields(seq=int, who=str, purpose=str), asked)), shapes.of(type(None))]
    )
    data = record({"code": TEXT}, fields(details=Json, place=str, text=str))
    error = shapes.define("RpcError", record({**fields(code=int, message=str), "data": data}))
    events = list_of(reference("Event"))
    shapes.define(
        "Outcome",
        record(
            {"seq": shapes.of(int), "events": events, "prompt": prompt},
            {"refusal": error, **fields(warnings=list[Any], opening=str)},
        ),
    )
    moment = fields(seq=int, round=int, side=str | None, actor=str | None, winner=str | None, over=bool)
    about = fields(next_actors=list[str], off_turn_actors=list[str], title=str, ruleset=str, viewer=str, opening=str)
    about |= fields(plays=list[str], may_take_back=list[str])
    gauge = record(fields(field=str, label=str, value=int, most=int))
    looks = fields(down=bool, marks=list[str], nature=str | None)
    glance = table_of(shapes.define("Glance", record({"gauges": list_of(gauge), **looks})))
    summary = record(fields(fields=dict[str, str], combatants=dict[str, dict[str, str]]))
    view = {**moment, **about, "combatants": table_of(reference("Status")), "prompt": prompt}
    view["board"] = any_of([shapes.define("Board", shapes.of(Board)), shapes.of(type(None))])
    shapes.define(
        "ViewResult",
        record(
            view,
            {
                **fields(dice=str, players_side=str),
                "summary": summary,
                "glance": glance,
                **fields(undo=str, redo=str),
                **fields(watches=bool, turn=str, entries=dict[str, list[str]]),
                "abilities": table_of(list_of(record(fields(label=str, names=list[str], summary=str)))),
            },
        ),
    )
    shapes.define("WordsResult", record(fields(lang=str, words=dict[str, dict[str, str]])))
    shapes.define("SayResult", record(fields(text=str, played=bool, seq=int)))
    number = {"type": "number"}
    chances = {"falls": number, "healed": number, "intervals": table_of(list_of(number))}
    target = shapes.define("TargetOdds", record(dict.fromkeys(("hit", "damage", "bound"), number), chances))
    shapes.define(
        "OddsResult",
        record({**fields(exact=bool), "targets": table_of(target)}, fields(samples=int, left_out=list[str], text=str)),
    )
    caught = list_of(shapes.define("Catching", record({**fields(target=str, section=str | None), "chance": number})))
    shapes.define("PreviewResult", record({**fields(seq=int, is_drawn=bool), "caught": caught}, fields(text=str)))
    pace = record({"pace": TEXT, "metres": number}, fields(label=str))
    way = {"command": reference("Command"), "points": list_of(list_of(number)), "metres": number}
    way |= {**fields(seq=int), "paces": list_of(pace), "refusal": any_of([error, shapes.of(type(None))])}
    shapes.define("WayResult", record(way))
    shapes.define("EventsResult", record({"events": events}))
    words = fields(label=str, labels=list[str], labels_by=dict[str, list[str]])
    arguments = list_of(shapes.named(Argument, "", None, words))
    action = record(
        {"command": reference("Command"), **fields(legal=bool, refused=str | None)},
        {
            "arguments": arguments,
            **dict.fromkeys(("range", "radius"), number),
            **fields(label=str, reason=str | None, words=dict[str, str], has_odds=bool, summary=str),
        },
    )
    form = shapes.define("Form", record({"do": TEXT, "arguments": arguments}, fields(label=str, verb=str)))
    listed = {"seq": shapes.of(int), "actions": list_of(shapes.define("Action", action))}
    shapes.define("ActionsResult", record(listed, {"gm_commands": list_of(form)}))
    item = reference("MenuItem")
    about = fields(summary=str, cost=dict[str, int], cost_text=str, note=str, command_id=str, target=str)
    about |= fields(targets=list[str], catches=list[str], has_odds=bool, idle=bool, reopens=bool)
    about |= fields(ability=str, names=list[str], folded=bool)
    about |= {"command": reference("Command"), "arguments": arguments, "range": number, "radius": number}
    shapes.define("MenuItem", record(fields(label=str), {**about, "items": list_of(item), "with": list_of(item)}))
    menu = {"items": list_of(item), "again": any_of([item, shapes.of(type(None))])}
    shapes.define("MenuResult", record({**fields(seq=int, spent=bool), **menu}))
    shapes.define("SuggestResult", record({**fields(seq=int, label=str), "command": reference("Command")}))
    shapes.define("CarryResult", record(fields(side=str, combatants=list[Json], dead=list[str])))

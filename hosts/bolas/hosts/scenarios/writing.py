"""Writes a scenario as a person would, for `read_scenario` to read back."""

from collections.abc import Mapping
from typing import Any

from bolas.encounter.codec.as_written import as_written
from bolas.encounter.model.commands import Join
from bolas.encounter.model.values import Json
from bolas.encounter.play.carrying import sheet_table
from bolas.hosts.files.toml_text import toml_block, toml_key
from bolas.hosts.scenarios.scenario import Scenario, Step


def scenario_table(scenario: Scenario) -> Json:
    """Return a scenario as JSON values, with nothing that goes without saying."""
    ruleset = scenario.ruleset
    top = {key: getattr(scenario, key) for key in ("logged_version", "first", "seed")}
    table = {
        "title": scenario.title,
        "ruleset": ruleset.id,
        **top,
        "options": as_written(scenario.options),
        "combatant": [sheet_table(ruleset, sheet) for sheet in scenario.sheets],
        "step": [_step_table(scenario, step) for step in scenario.steps],
    }
    return {key: value for key, value in table.items() if value}


def scenario_toml(scenario: Scenario) -> str:
    """Return a scenario as a TOML file's text. A step from a log is headed by its round and its event there."""
    table = scenario_table(scenario)
    options, combatants, steps = table.pop("options", {}), table.pop("combatant"), table.pop("step", [])
    large = {key: options.pop(key) for key in scenario.ruleset.file_options if key in options}
    blocks = [toml_block("", table), *([toml_block("[options]", options)] if options else [])]
    blocks += (toml_block(f"[options.{key}.{toml_key(k)}]", v) for key in large for k, v in large[key].items())
    blocks += (toml_block("[[combatant]]", each) for each in combatants)
    for step, written in zip(scenario.steps, steps, strict=True):
        comment = (
            "# In the log: round {}, event {}\n".format(*step.logged_at) if step.logged_at and step.logged_at[0] else ""
        )
        blocks.append(comment + toml_block("[[step]]", written, spread=("choose", "expect")))
    return "\n".join(blocks)


def _step_table(scenario: Scenario, step: Step) -> Json:
    command = step.command
    arguments = as_written(command)
    if isinstance(command, Join):
        arguments["combatant"] = sheet_table(scenario.ruleset, command.combatant)
    dice = {purpose: _without_lone_roller(faces) for purpose, faces in (step.dice or {}).items()}
    own = {"dice": dice, "choose": step.choose, "refused": step.refused, "prompt": step.prompt, "expect": step.expect}
    first: Json = {key: arguments[key] for key in ("actor", "target") if key in arguments}
    return {"do": command.do, **first, **arguments, **{key: value for key, value in own.items() if value}}


def _without_lone_roller(faces: Any) -> Any:
    return next(iter(faces.values())) if isinstance(faces, Mapping) and len(faces) == 1 else faces

"""`bolas schema`: print JSON Schema."""

import json
from typing import Annotated

import typer

from bolas.hosts.cli.terminal import Language


def register(app: typer.Typer) -> None:
    app.command()(schema)


def schema(
    root: Annotated[str | None, typer.Argument()] = None,
    ruleset: Annotated[list[str] | None, typer.Option()] = None,
    lang: Language = None,
) -> None:
    from bolas.hosts.schema import json_schema

    print(json.dumps(json_schema(root, rulesets=ruleset), indent=1))

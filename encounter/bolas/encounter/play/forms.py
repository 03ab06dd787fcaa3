"""Describes the GM's commands from their annotations, with the ids that fit the fight as it stands."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from bolas.encounter import limits
from bolas.encounter.model.annotations import Outline, fields_of, outline_of
from bolas.encounter.model.commands import AddModifier, GmCommand, RemoveModifier
from bolas.encounter.model.geometry import IsPoint
from bolas.encounter.model.marks import Between
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import changed
from bolas.encounter.play.argument import Argument, Form
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.names import Vocabulary

_SIDE_KEYS = ("side", "winner")


def gm_forms(ruleset: Ruleset[C], state: State[C]) -> list[Form]:
    """Return a form for each of the GM's commands."""
    classes = (rule.command for rule in ruleset.all_rules.values())
    return [Form(cls.do, tuple(_arguments(ruleset, state, cls))) for cls in classes if issubclass(cls, GmCommand)]


def _arguments(ruleset: Ruleset[C], state: State[C], cls: type) -> Iterator[Argument]:
    owned: dict[str, Mapping[str, Sequence[str]]] = {
        each.id: {"name": list(dict.fromkeys(effect.name for effect in each.effects))}
        if cls is RemoveModifier
        else ruleset.belongings(state, each.id)
        for each in state.present()
    }
    # A section or a weapon is that of the combatant named last before it.
    owner = None
    for field in sorted(fields_of(cls), key=lambda field: field.kw_only):
        name, is_required = field.name, field.default is attrs.NOTHING
        default = None if is_required or field.default == "" else field.default
        choice = Argument(name, "choice", required=is_required, default=default)
        if name in ruleset.combatant_keys:
            owner = name
            yield changed(choice, options=tuple(owned), option_kind="combatant")
        elif name in _SIDE_KEYS:
            yield changed(choice, options=state.sides, option_kind="side")
        elif cls is AddModifier and name == "stat":
            yield changed(choice, options=tuple(ruleset.stats.names), option_kind="stat")
        elif owner is not None and any(name in each for each in owned.values()):
            by_owner = {who: tuple(each.get(name, ())) for who, each in owned.items()}
            kind = "effect" if cls is RemoveModifier else name
            yield changed(choice, depends_on=owner, options_by=by_owner, option_kind=kind)
        else:
            yield changed(choice, **_by_annotation(name, outline_of(field.type).options[0]))


def open_keys(cls: type) -> Iterator[Argument]:
    """Describe the keys of a table that belongs to no fight yet, such as a game's options."""
    for field in fields_of(cls):
        default = field.default if isinstance(field.default, str | int) else None
        choice = Argument(field.name, "choice", required=field.default is attrs.NOTHING, default=default)
        yield changed(choice, **_by_annotation(field.name, outline_of(field.type).options[0]))


def _by_annotation(name: str, outline: Outline) -> dict[str, Any]:
    if outline.kind == "choice":
        return {"options": outline.base, "option_kind": name}
    if vocabulary := outline.marked(Vocabulary):
        return {"options": tuple(vocabulary.names), "option_kind": vocabulary.kind}
    for vocabulary in (mark.suggested for mark in outline.marks if hasattr(mark, "suggested")):
        return {"kind": "text", "options": tuple(vocabulary.names), "option_kind": vocabulary.kind}
    if outline.marked(IsPoint):
        return {"kind": "point"}
    if outline.base is int:
        bounds = outline.marked(Between) or Between(-limits.NUMBER)
        return {"kind": "number", "low": bounds.low, "high": bounds.high}
    return {"kind": {bool: "flag", str: "text"}.get(outline.base, "table")}

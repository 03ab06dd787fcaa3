"""The engine, for any game: an `Encounter` takes commands, logs events and folds them into state."""

from typing import TYPE_CHECKING

from bolas.encounter.lazy_imports import exports_of

if TYPE_CHECKING:
    from bolas.encounter.exports import *
else:
    __getattr__, __dir__ = exports_of(__name__)

__all__ = [
    "Action",
    "AddModifier",
    "Argument",
    "BeginTurn",
    "BolasError",
    "Catalogue",
    "Catch",
    "Combatant",
    "Command",
    "Conflict",
    "Drop",
    "Effect",
    "Encounter",
    "EndFight",
    "EndTurn",
    "Entry",
    "Event",
    "Form",
    "Head",
    "IllegalTransition",
    "InvalidInput",
    "Join",
    "Leave",
    "LogError",
    "Modifier",
    "Odds",
    "Outcome",
    "PickUp",
    "Place",
    "Refused",
    "RemoveModifier",
    "Ruleset",
    "Script",
    "SetPosture",
    "SetWalls",
    "Sheet",
    "StandUp",
    "State",
    "Store",
    "Term",
    "Watch",
    "events",
    "new_seed",
]

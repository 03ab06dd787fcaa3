"""The engine, for any game: an `Encounter` takes commands, logs events and folds them into state."""

from bolas.encounter.catalogue import Catalogue
from bolas.encounter.commands import (
    AddModifier,
    BeginTurn,
    Command,
    Drop,
    EndFight,
    EndTurn,
    Join,
    Leave,
    PickUp,
    RemoveModifier,
    SetPosture,
    StandUp,
)
from bolas.encounter.dice import new_seed
from bolas.encounter.encounter import Encounter, Outcome
from bolas.encounter.errors import BolasError, Conflict, IllegalTransition, InvalidInput, LogError, Refused
from bolas.encounter.events import Event, Modifier, Prompted, Term
from bolas.encounter.log import Entry, Head, Store
from bolas.encounter.referee import Action
from bolas.encounter.ruleset import Ruleset, find_ruleset
from bolas.encounter.script import Script
from bolas.encounter.state import State

__all__ = [
    "Action",
    "AddModifier",
    "BeginTurn",
    "BolasError",
    "Catalogue",
    "Command",
    "Conflict",
    "Drop",
    "Encounter",
    "EndFight",
    "EndTurn",
    "Entry",
    "Event",
    "Head",
    "IllegalTransition",
    "InvalidInput",
    "Join",
    "Leave",
    "LogError",
    "Modifier",
    "Outcome",
    "PickUp",
    "Prompted",
    "Refused",
    "RemoveModifier",
    "Ruleset",
    "Script",
    "SetPosture",
    "StandUp",
    "State",
    "Store",
    "Term",
    "find_ruleset",
    "new_seed",
]

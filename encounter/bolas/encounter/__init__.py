"""The engine, for any game: an `Encounter` takes commands, logs events and folds them into state."""

from bolas.encounter.encounter import Encounter, Outcome
from bolas.encounter.model.commands import (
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
from bolas.encounter.model.events import Event, Modifier, Prompted, Term
from bolas.encounter.model.state import State
from bolas.encounter.play.dice import new_seed
from bolas.encounter.play.referee import Action
from bolas.encounter.play.ruleset import Ruleset, find_ruleset
from bolas.encounter.play.script import Script
from bolas.encounter.record.log import Entry, Head, Store
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import BolasError, Conflict, IllegalTransition, InvalidInput, LogError, Refused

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

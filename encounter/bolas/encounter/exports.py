"""Where the names in the `__all__` of `bolas.encounter` come from."""

from bolas.encounter.encounter import Encounter, Outcome
from bolas.encounter.model import events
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
    Place,
    RemoveModifier,
    SetPosture,
    SetWalls,
    StandUp,
)
from bolas.encounter.model.events import Effect, Event, Modifier, Term
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.state import Combatant, State
from bolas.encounter.odds.asking import Odds
from bolas.encounter.play.answers import Script
from bolas.encounter.play.argument import Argument, Catch, Form
from bolas.encounter.play.dice import new_seed
from bolas.encounter.play.referee import Action
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.record.log import Entry, Head, Store
from bolas.encounter.record.watching import Watch
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import BolasError, Conflict, IllegalTransition, InvalidInput, LogError, Refused

"""All that the author of a ruleset needs from the engine, in one place."""

from bolas.encounter.commands import ActorCommand, Command, GmCommand, Override
from bolas.encounter.errors import InvalidInput, Refused
from bolas.encounter.events import (
    AttackHit,
    AttackMissed,
    CheckMade,
    Effect,
    EffectAdded,
    EffectEnded,
    Event,
    FellProne,
    Modifier,
    StoodUp,
    Term,
    TurnEnded,
    WeaponDropped,
    WeaponPickedUp,
    total_of,
)
from bolas.encounter.machine import Machine
from bolas.encounter.names import Vocabulary
from bolas.encounter.reading import Between, Count, Id, Positive
from bolas.encounter.reducers import Reducers
from bolas.encounter.resolution import Resolution
from bolas.encounter.rule import Rule
from bolas.encounter.ruleset import Ruleset
from bolas.encounter.sheet import Sheet
from bolas.encounter.state import Combatant, State
from bolas.encounter.values import GmOnly, Json, Secret, frozen, frozen_keywords
from bolas.encounter.versions import AddedIn, Correction

__all__ = [
    "ActorCommand",
    "AddedIn",
    "AttackHit",
    "AttackMissed",
    "Between",
    "CheckMade",
    "Combatant",
    "Command",
    "Correction",
    "Count",
    "Effect",
    "EffectAdded",
    "EffectEnded",
    "Event",
    "FellProne",
    "GmCommand",
    "GmOnly",
    "Id",
    "InvalidInput",
    "Json",
    "Machine",
    "Modifier",
    "Override",
    "Positive",
    "Reducers",
    "Refused",
    "Resolution",
    "Rule",
    "Ruleset",
    "Secret",
    "Sheet",
    "State",
    "StoodUp",
    "Term",
    "TurnEnded",
    "Vocabulary",
    "WeaponDropped",
    "WeaponPickedUp",
    "frozen",
    "frozen_keywords",
    "total_of",
]

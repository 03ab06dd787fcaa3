"""All that the author of a ruleset needs from the engine, in one place."""

from bolas.encounter import limits
from bolas.encounter.codec.written import Reader, wrong_type
from bolas.encounter.model.commands import ActorCommand, Command, Drop, GmCommand, Override, PickUp, StandUp
from bolas.encounter.model.events import (
    NOBODY,
    AttackHit,
    AttackMissed,
    BeganRising,
    CheckMade,
    Effect,
    EffectAdded,
    EffectEnded,
    Event,
    FellProne,
    Modifier,
    Prompted,
    StoodUp,
    Term,
    Topic,
    TurnBegan,
    TurnEnded,
    WeaponDrawn,
    WeaponDropped,
    WeaponPickedUp,
    WeaponStowed,
    total_of,
)
from bolas.encounter.model.machine import Machine
from bolas.encounter.model.marks import BareNumber, Between, Count, GmOnly, Id, OneOrMore, Positive, Secret, ShortFor
from bolas.encounter.model.reducers import SHARED_REDUCERS, Reducers
from bolas.encounter.model.sheet import Sheet, check_unique
from bolas.encounter.model.state import Combatant, State
from bolas.encounter.model.values import Json, changed, frozen, frozen_keywords
from bolas.encounter.model.versions import AddedIn, Correction
from bolas.encounter.odds.asking import TargetOdds
from bolas.encounter.odds.tactician import Tactician
from bolas.encounter.play.argument import Argument
from bolas.encounter.play.dice import new_seed, read_faces, seeded_face
from bolas.encounter.play.hints import Hints, Legal
from bolas.encounter.play.resolution import Resolution
from bolas.encounter.play.rule import Rule, always_allowed
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.play.scoring import Score, Scoring
from bolas.encounter.record.opening import read_seed
from bolas.encounter.text.catalogue import LANGUAGES, Catalogue
from bolas.encounter.text.errors import InputWarning, InvalidInput, Refused
from bolas.encounter.text.names import Vocabulary, normal_code, normal_name, suggest, unknown

__all__ = [
    "LANGUAGES",
    "NOBODY",
    "SHARED_REDUCERS",
    "ActorCommand",
    "AddedIn",
    "Argument",
    "AttackHit",
    "AttackMissed",
    "BareNumber",
    "BeganRising",
    "Between",
    "Catalogue",
    "CheckMade",
    "Combatant",
    "Command",
    "Correction",
    "Count",
    "Drop",
    "Effect",
    "EffectAdded",
    "EffectEnded",
    "Event",
    "FellProne",
    "GmCommand",
    "GmOnly",
    "Hints",
    "Id",
    "InputWarning",
    "InvalidInput",
    "Json",
    "Legal",
    "Machine",
    "Modifier",
    "OneOrMore",
    "Override",
    "PickUp",
    "Positive",
    "Prompted",
    "Reader",
    "Reducers",
    "Refused",
    "Resolution",
    "Rule",
    "Ruleset",
    "Score",
    "Scoring",
    "Secret",
    "Sheet",
    "ShortFor",
    "StandUp",
    "State",
    "StoodUp",
    "Tactician",
    "TargetOdds",
    "Term",
    "Topic",
    "TurnBegan",
    "TurnEnded",
    "Vocabulary",
    "WeaponDrawn",
    "WeaponDropped",
    "WeaponPickedUp",
    "WeaponStowed",
    "always_allowed",
    "changed",
    "check_unique",
    "frozen",
    "frozen_keywords",
    "limits",
    "new_seed",
    "normal_code",
    "normal_name",
    "read_faces",
    "read_seed",
    "seeded_face",
    "suggest",
    "total_of",
    "unknown",
    "wrong_type",
]

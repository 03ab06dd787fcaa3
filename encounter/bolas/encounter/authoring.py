"""All that the author of a ruleset needs from the engine, in one place.

Only `__all__` is promised. The names imported `as` themselves are for the games that come with Bolas.
"""

from bolas.encounter import limits as limits
from bolas.encounter.abilities.definitions import Abilities, Ability, Add, Forbid, Impose, Trigger, Usage, Verb
from bolas.encounter.abilities.holders import AbilitySheet, Condition, Holder
from bolas.encounter.abilities.language import ANY_MOMENT as ANY_MOMENT, InPlay as InPlay, Language, Moment
from bolas.encounter.abilities.playing import Chain, Deed, Player
from bolas.encounter.abilities.ruleset import AbilityOptions, AbilityRuleset, AbilityStatus, player_of
from bolas.encounter.abilities.using import AbilityHints, AbilityScoring, Use
from bolas.encounter.codec.as_written import as_written as as_written
from bolas.encounter.codec.written import Reader as Reader, wrong_type as wrong_type
from bolas.encounter.model import geometry as geometry
from bolas.encounter.model.commands import (
    ActorCommand,
    Command,
    Drop as Drop,
    EndTurn as EndTurn,
    GmCommand,
    Override,
    PickUp as PickUp,
    Place as Place,
    SetWalls as SetWalls,
    StandUp as StandUp,
    Walk as Walk,
)
from bolas.encounter.model.dice_codes import NO_DAMAGE as NO_DAMAGE, DiceCode as DiceCode, parse_dice as parse_dice
from bolas.encounter.model.events import (
    NOBODY as NOBODY,
    ZONE as ZONE,
    AttackHit,
    AttackMissed,
    BeganRising as BeganRising,
    ChainCut as ChainCut,
    CheckMade,
    CombatantJoined as CombatantJoined,
    Effect,
    EffectAdded,
    EffectEnded,
    Event,
    FellProne,
    Modifier,
    OrderSet,
    PositionChanged,
    Prompted,
    Reminded as Reminded,
    SideCalled,
    StoodUp,
    Term,
    Topic as Topic,
    Triggered as Triggered,
    TurnBegan as TurnBegan,
    TurnEnded,
    TurnShared as TurnShared,
    WeaponDrawn as WeaponDrawn,
    WeaponDropped,
    WeaponPickedUp,
    WeaponStowed as WeaponStowed,
    Zone as Zone,
    total_of,
)
from bolas.encounter.model.geometry import Point
from bolas.encounter.model.machine import NEW_ROUND, Machine, derived_rows
from bolas.encounter.model.marks import (
    BareNumber as BareNumber,
    Between,
    Count,
    GmOnly,
    Id,
    OneOrMore as OneOrMore,
    Positive,
    Secret,
    ShortFor as ShortFor,
)
from bolas.encounter.model.reducers import SHARED_REDUCERS as SHARED_REDUCERS, Reducers
from bolas.encounter.model.shared_machines import TURN
from bolas.encounter.model.sheet import Sheet, check_unique as check_unique
from bolas.encounter.model.state import Combatant, State
from bolas.encounter.model.values import Json, by_identity, changed, frozen, frozen_keywords
from bolas.encounter.model.versions import AddedIn, Correction, since
from bolas.encounter.odds.asking import TargetOdds
from bolas.encounter.odds.tactician import Tactician
from bolas.encounter.odds.unknowns import worked_out as worked_out
from bolas.encounter.play.argument import (
    Argument,
    Catch as Catch,
    Catching as Catching,
    Extent as Extent,
    Offer as Offer,
    Ways as Ways,
)
from bolas.encounter.play.dice import new_seed as new_seed, read_faces as read_faces, seeded_face as seeded_face
from bolas.encounter.play.effects import (
    add_casting as add_casting,
    age_effects as age_effects,
    end_castings as end_castings,
    expire_effects as expire_effects,
    replace_casting as replace_casting,
)
from bolas.encounter.play.hints import Hints, Legal, Score, Scoring
from bolas.encounter.play.resolution import Resolution
from bolas.encounter.play.rule import Rule, always_allowed
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.play.shared_rules import end_turn, leave as leave
from bolas.encounter.play.space import (
    Area as Area,
    Board as Board,
    BoardOptions,
    HeldLine as HeldLine,
    Plane,
    Skirmish as Skirmish,
    Space,
    at_least as at_least,
    at_most as at_most,
    bare_board as bare_board,
    foes_of as foes_of,
    position_of as position_of,
    stop_within as stop_within,
    walked as walked,
    zones_in as zones_in,
)
from bolas.encounter.play.turns import begin_turn as begin_turn
from bolas.encounter.record.opening import read_seed as read_seed
from bolas.encounter.text.catalogue import LANGUAGES as LANGUAGES, Catalogue as Catalogue
from bolas.encounter.text.errors import InputWarning, InvalidInput, Refused
from bolas.encounter.text.names import (
    Vocabulary,
    normal_code as normal_code,
    normal_name as normal_name,
    slip_for as slip_for,
    suggest as suggest,
    unknown,
)

__all__ = [
    "NEW_ROUND",
    "TURN",
    "Abilities",
    "Ability",
    "AbilityHints",
    "AbilityOptions",
    "AbilityRuleset",
    "AbilityScoring",
    "AbilitySheet",
    "AbilityStatus",
    "ActorCommand",
    "Add",
    "AddedIn",
    "Argument",
    "AttackHit",
    "AttackMissed",
    "Between",
    "BoardOptions",
    "Chain",
    "CheckMade",
    "Combatant",
    "Command",
    "Condition",
    "Correction",
    "Count",
    "Deed",
    "Effect",
    "EffectAdded",
    "EffectEnded",
    "Event",
    "FellProne",
    "Forbid",
    "GmCommand",
    "GmOnly",
    "Hints",
    "Holder",
    "Id",
    "Impose",
    "InputWarning",
    "InvalidInput",
    "Json",
    "Language",
    "Legal",
    "Machine",
    "Modifier",
    "Moment",
    "OrderSet",
    "Override",
    "Plane",
    "Player",
    "Point",
    "PositionChanged",
    "Positive",
    "Prompted",
    "Reducers",
    "Refused",
    "Resolution",
    "Rule",
    "Ruleset",
    "Score",
    "Scoring",
    "Secret",
    "Sheet",
    "SideCalled",
    "Space",
    "State",
    "StoodUp",
    "Tactician",
    "TargetOdds",
    "Term",
    "Trigger",
    "TurnEnded",
    "Usage",
    "Use",
    "Verb",
    "Vocabulary",
    "WeaponDropped",
    "WeaponPickedUp",
    "always_allowed",
    "by_identity",
    "changed",
    "derived_rows",
    "end_turn",
    "frozen",
    "frozen_keywords",
    "player_of",
    "since",
    "total_of",
    "unknown",
]

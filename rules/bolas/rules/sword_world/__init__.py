"""Sword World 2.0 (`sw2.0`): its sheets, options, commands, state and events."""

from typing import TYPE_CHECKING

from bolas.encounter.lazy_imports import exports_of
from bolas.encounter.text.catalogue import register_messages

register_messages(__name__)

if TYPE_CHECKING:
    from bolas.rules.sword_world.exports import *
else:
    __getattr__, __dir__ = exports_of(__name__)

__all__ = [
    "SWORD_WORLD",
    "AddBinding",
    "AlternateForm",
    "ApplyDamage",
    "ApplyHealing",
    "Attack",
    "AwardXp",
    "Binding",
    "Cast",
    "ChangeForm",
    "Character",
    "ConvertHp",
    "CutBinding",
    "DangerSense",
    "DeclareFeat",
    "DeclaredFeat",
    "Dispel",
    "Displace",
    "Draw",
    "Escape",
    "Fighter",
    "FirstAid",
    "Fly",
    "FollowUp",
    "FumbleRow",
    "Hazard",
    "Identify",
    "JoinHands",
    "Land",
    "LearnWorkSkill",
    "LetGo",
    "Listed",
    "Loot",
    "LootRow",
    "Magic",
    "Monster",
    "Move",
    "MoveBinding",
    "NewDay",
    "Options",
    "PartBonus",
    "PassTime",
    "Prepare",
    "Reload",
    "RemoveBinding",
    "Rest",
    "RollLoot",
    "Section",
    "SetArea",
    "SetLocation",
    "SetVitality",
    "Shield",
    "Soak",
    "Spell",
    "SpendMp",
    "Submerge",
    "Target",
    "Tool",
    "TugOfWar",
    "Untangle",
    "Use",
    "UseItem",
    "Wake",
    "WeakPoint",
    "Weapon",
    "Withdraw",
    "WorkCheck",
    "events",
]

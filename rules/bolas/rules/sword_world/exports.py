"""Where the names in the `__all__` of `bolas.rules.sword_world` come from."""

from bolas.rules.sword_world.decisions.commands import (
    AlternateForm,
    Attack,
    Cast,
    ConvertHp,
    DeclareFeat,
    Dispel,
    Draw,
    Escape,
    FirstAid,
    Fly,
    FollowUp,
    Identify,
    JoinHands,
    Land,
    LetGo,
    Loot,
    Move,
    Prepare,
    Reload,
    RemoveBinding,
    TugOfWar,
    Untangle,
    Use,
    UseItem,
    Wake,
    Withdraw,
)
from bolas.rules.sword_world.decisions.gm.checks import LearnWorkSkill, WorkCheck
from bolas.rules.sword_world.decisions.gm.loot import RollLoot
from bolas.rules.sword_world.decisions.gm_commands import (
    AddBinding,
    ApplyDamage,
    ApplyHealing,
    AwardXp,
    ChangeForm,
    CutBinding,
    DangerSense,
    Displace,
    Hazard,
    MoveBinding,
    NewDay,
    PassTime,
    Rest,
    SetArea,
    SetLocation,
    SetVitality,
    Soak,
    SpendMp,
    Submerge,
)
from bolas.rules.sword_world.decisions.ruleset import SWORD_WORLD
from bolas.rules.sword_world.facts import events
from bolas.rules.sword_world.facts.abilities.usage import Spell
from bolas.rules.sword_world.facts.basics.gear import DeclaredFeat, Shield, Tool, Weapon
from bolas.rules.sword_world.facts.basics.target import Target
from bolas.rules.sword_world.facts.options import FumbleRow, Options
from bolas.rules.sword_world.facts.sheet_parts import Listed, LootRow, Magic, WeakPoint
from bolas.rules.sword_world.facts.sheets import Character, Monster, PartBonus, Section
from bolas.rules.sword_world.facts.state import Binding, Fighter

"""Sword World 2.0 as the engine sees it."""

from types import MappingProxyType

from bolas.encounter.commands import Command
from bolas.encounter.events import StoodUp
from bolas.encounter.ruleset import Ruleset
from bolas.encounter.values import Json, changed
from bolas.rules.sword_world.decisions import (
    attack,
    feats,
    flight,
    gm_harm,
    gm_tangling,
    holding_hands,
    items,
    loot,
    movement,
    racial_actions,
    spells,
    time_and_water,
    tug_of_war,
    unbinding,
    work_skills,
)
from bolas.rules.sword_world.decisions.bindings import cut_loose, remove_binding
from bolas.rules.sword_world.decisions.choking import choke
from bolas.rules.sword_world.decisions.gm_commands import Displace
from bolas.rules.sword_world.decisions.initiative import roll_initiative
from bolas.rules.sword_world.decisions.settling import settle
from bolas.rules.sword_world.decisions.status import PUBLIC, Status, status
from bolas.rules.sword_world.facts import corrections
from bolas.rules.sword_world.facts.machines import MACHINES
from bolas.rules.sword_world.facts.names import STATS
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.facts.reducers import REDUCERS
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, enter, full_hp
from bolas.rules.sword_world.facts.work_skills import under_listed_names


class SwordWorld(Ruleset[Fighter]):
    """Sword World 2.0's core combat, with Tangling, Defensive Fumbles and improved racial traits."""

    id = "sw2.0"
    version = corrections.VERSION
    messages = "bolas.rules.sword_world"
    sheets = (Character, Monster)
    options = Options
    machines = MACHINES
    reducers = REDUCERS
    stats = STATS
    status_type = Status
    public_status = PUBLIC
    lanes = ("entanglement", "posture", "breathing", "vitality")
    summary = ("hp", "mp", "xp", "vitality", "posture", "entanglement", "bound", "breathing")
    field_kinds = MappingProxyType({"effects": "effect", "bound": "location", "uses_spent": "ability"})
    none_unless = MappingProxyType({"mp": "has_mp"})
    rules = (
        *attack.RULES,
        *spells.RULES,
        *tug_of_war.RULES,
        *unbinding.RULES,
        *movement.RULES,
        *items.RULES,
        *feats.RULES,
        *racial_actions.RULES,
        *flight.RULES,
        *holding_hands.RULES,
        *gm_harm.RULES,
        *gm_tangling.RULES,
        *time_and_water.RULES,
        *work_skills.RULES,
        *loot.RULES,
    )

    def enter(self, sheet: Character | Monster) -> Fighter:
        return enter(sheet)

    def status(self, state: Fight, who: str) -> Status:
        return status(state, who)

    def settle(self, sheet: Character | Monster, version: int) -> Character | Monster:
        if isinstance(sheet, Character) and version >= corrections.OTHER_WORK_SKILL_NAMES.version:
            sheet = changed(sheet, work_skills=under_listed_names(sheet.work_skills))
        return settle(sheet) if version >= corrections.SETTLED_BODIES.version else sheet

    def for_telling(self, fields: Json, sheet: Character | Monster) -> Json:
        if "hp" not in fields or len(full_hp(sheet)) > 1:
            return fields
        return {**fields, "hp": None, "only_hp": fields["hp"]}

    def first_side(self, res: Res) -> str:
        return roll_initiative(res)

    def on_leave(self, res: Res, who: str) -> None:
        cut_loose(res, who)
        # Their dropped gear stays behind, and nobody is left to pick it up.
        for binding in res[who].bindings:
            if binding.state == "on_dropped_item":
                remove_binding(res, who, binding, "gm")

    def start_turn(self, res: Res, who: str) -> None:
        flight.keep_flying(res, who)

    def end_turn(self, res: Res, who: str) -> None:
        choke(res, who)
        if res[who].posture == "rising":
            res.emit(StoodUp(who))

    def end_round(self, res: Res) -> None:
        time_and_water.count_round(res)

    def after_action(self, res: Res, command: Command) -> None:
        # The fight's end can cut short the turn in which someone got up.
        for fighter in res.state.combatants.values():
            if fighter.posture == "rising" and fighter.turn != "acting":
                res.emit(StoodUp(fighter.id))
        holding_hands.release_lost_hands(res, command.target if isinstance(command, Displace) else None)
        time_and_water.update_swimmers(res)

    def knock_prone(self, res: Res, who: str, cause: str) -> None:
        falls = cause == "gm" or not res[who].sheet.cannot_fall
        if falls or not res[who].conscious:
            flight.land(res, who)
        if falls:
            super().knock_prone(res, who, cause)


SWORD_WORLD = SwordWorld()

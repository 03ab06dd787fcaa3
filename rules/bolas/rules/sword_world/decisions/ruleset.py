"""Sword World 2.0 as the engine sees it."""

from types import MappingProxyType

from bolas.encounter.authoring import Command, InvalidInput, Json, Ruleset, StoodUp, Vocabulary, changed
from bolas.rules.sword_world.decisions.abilities.naming import ability_words
from bolas.rules.sword_world.decisions.abilities.procedure import PROCEDURES
from bolas.rules.sword_world.decisions.abilities.settling import own_names, settle
from bolas.rules.sword_world.decisions.combat import attack, declaring, items, movement
from bolas.rules.sword_world.decisions.combat.initiative import roll_initiative
from bolas.rules.sword_world.decisions.gm import danger_sense, loot, time_and_water, work_checks
from bolas.rules.sword_world.decisions.gm import harm as gm_harm
from bolas.rules.sword_world.decisions.gm import tangling as gm_tangling
from bolas.rules.sword_world.decisions.harm.choking import choke
from bolas.rules.sword_world.decisions.magic import casting
from bolas.rules.sword_world.decisions.procedures import load_procedures
from bolas.rules.sword_world.decisions.status import PUBLIC, Status, status
from bolas.rules.sword_world.decisions.tangling import tug_of_war, unbinding
from bolas.rules.sword_world.decisions.tangling.bindings import cut_loose, remove_binding
from bolas.rules.sword_world.decisions.tangling.states_due import states_due
from bolas.rules.sword_world.facts import corrections
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.machines import MACHINES
from bolas.rules.sword_world.facts.names import STATS
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.facts.reducers import REDUCERS
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, enter, full_hp


class SwordWorld(Ruleset[Fighter]):
    """Sword World 2.0's core combat, with Tangling, Defensive Fumbles and improved racial traits."""

    id = "sw2.0"
    version = corrections.VERSION
    messages = "bolas.rules.sword_world"
    sheets = (Character, Monster)
    options = Options
    scenario_options = file_options = ("library",)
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
        *casting.RULES,
        *tug_of_war.RULES,
        *unbinding.RULES,
        *movement.RULES,
        *items.RULES,
        *declaring.RULES,
        *(rule for procedure in load_procedures() for rule in procedure.rules),
        *danger_sense.RULES,
        *gm_harm.RULES,
        *gm_tangling.RULES,
        *time_and_water.RULES,
        *work_checks.RULES,
        *loot.RULES,
    )

    def enter(self, sheet: Character | Monster) -> Fighter:
        return enter(sheet)

    def status(self, state: Fight, who: str) -> Status:
        return status(state, who)

    def states_due(self, state: Fight, who: str) -> dict[str, tuple[str, ...]]:
        return states_due(state[who])

    def words(self, language: str, sheet: Character | Monster | None = None) -> dict[str, str]:
        return ability_words(shipped().abilities if sheet is None else sheet.definitions or {}, language)

    def own_names(self, options: Options) -> dict[Vocabulary, Vocabulary]:
        return own_names(options)

    def settle(self, sheet: Character | Monster, version: int, options: Options) -> Character | Monster:
        if version >= corrections.SETTLED_SHEETS.version:
            return settle(sheet, options)
        for key in filter(vars(sheet).get, corrections.KEYS_OF_VERSION_2):
            raise InvalidInput("too_old_for_key").at(f"combatant.{key}")
        return changed(sheet, definitions=None)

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
        for procedure in PROCEDURES.values():
            procedure.turn_began(res, who)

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
        for procedure in PROCEDURES.values():
            procedure.after_action(res, command)
        time_and_water.update_swimmers(res)

    def knock_prone(self, res: Res, who: str, cause: str) -> None:
        falls = cause == "gm" or not res[who].sheet.cannot_fall
        if falls or not res[who].conscious:
            for procedure in PROCEDURES.values():
                procedure.fell(res, who)
        if falls:
            super().knock_prone(res, who, cause)


SWORD_WORLD = SwordWorld()

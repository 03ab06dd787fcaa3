"""Sword World 2.0 as the engine sees it."""

from types import MappingProxyType

from bolas.encounter.authoring import Command, InputWarning, Json, Ruleset, StoodUp, Vocabulary, changed
from bolas.rules.sword_world.decisions.abilities.in_play import may
from bolas.rules.sword_world.decisions.abilities.lasting import update_awareness
from bolas.rules.sword_world.decisions.abilities.naming import ability_words
from bolas.rules.sword_world.decisions.abilities.procedure import stepping_in
from bolas.rules.sword_world.decisions.abilities.settling import names_on, own_names, settle
from bolas.rules.sword_world.decisions.abilities.vetting import vet_abilities
from bolas.rules.sword_world.decisions.carrying import carried
from bolas.rules.sword_world.decisions.combat import attack, declaring, guns, items, knowledge_checks, movement
from bolas.rules.sword_world.decisions.combat.initiative import roll_initiative
from bolas.rules.sword_world.decisions.gm import (
    danger_sense,
    harm as gm_harm,
    loot,
    rest_and_xp,
    tangling as gm_tangling,
    time_and_water,
    work_checks,
)
from bolas.rules.sword_world.decisions.harm import waking
from bolas.rules.sword_world.decisions.harm.choking import choke
from bolas.rules.sword_world.decisions.harm.triggers import end_round_for
from bolas.rules.sword_world.decisions.harm.vitality import is_down, knock_out
from bolas.rules.sword_world.decisions.magic import using
from bolas.rules.sword_world.decisions.procedures import load_procedures
from bolas.rules.sword_world.decisions.scoring import SwordWorldScoring
from bolas.rules.sword_world.decisions.status import PUBLIC, Status, gauges, revealed, status
from bolas.rules.sword_world.decisions.tactics.hints import SwordWorldHints
from bolas.rules.sword_world.decisions.tangling import holds, tug_of_war, unbinding
from bolas.rules.sword_world.decisions.tangling.bindings import cut_loose, remove_binding
from bolas.rules.sword_world.decisions.tangling.states_due import states_due
from bolas.rules.sword_world.decisions.telling import for_telling
from bolas.rules.sword_world.decisions.turns.finding import belongings
from bolas.rules.sword_world.facts import corrections
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.basics.names import STATS
from bolas.rules.sword_world.facts.machines import MACHINES
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.facts.reducers import REDUCERS
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, enter


class SwordWorld(Ruleset[Fighter]):
    """Sword World 2.0's core combat, with Tangling, Defensive Fumbles and improved racial traits."""

    id = "sw2.0"
    version = corrections.VERSION
    declares_dice_since = 3
    messages = "bolas.rules.sword_world"
    sheets = (Character, Monster)
    options = Options
    scenario_options = file_options = ("library",)
    machines = MACHINES
    reducers = REDUCERS
    stats = STATS
    scoring = SwordWorldScoring()
    status_type = Status
    public_status = PUBLIC
    secret_choices = ("counter",)
    lanes = ("entanglement", "posture", "breathing", "vitality", "awareness")
    summary = ("hp", "mp", "xp", "vitality", "posture", "entanglement", "bound", "breathing")
    summary_if_any = ("awareness", "area", "items", "mana_stones")
    closing_commands = ("award_xp", "rest")
    marks = (
        "vitality",
        "posture",
        "awareness",
        "entanglement",
        "bound",
        "breathing",
        "fallen_sections",
        "form",
        "flight",
        "submerged",
        "area",
        "effects",
        "identified",
    )
    named_entries = MappingProxyType({"bindings": "binding"})
    placing = MappingProxyType({"area": "areas"})
    field_kinds = MappingProxyType(
        {"effects": "effect", "bound": "location", "uses_spent": "ability", "items": "effect"}
    )
    none_unless = MappingProxyType({"mp": "has_mp"})
    hints = SwordWorldHints()
    rules = (
        *attack.RULES,
        *using.RULES,
        *guns.RULES,
        *holds.RULES,
        *waking.RULES,
        *knowledge_checks.RULES,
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
        *rest_and_xp.RULES,
    )

    def enter(self, sheet: Character | Monster) -> Fighter:
        return enter(sheet)

    def status(self, state: Fight, who: str) -> Status:
        return status(state, who)

    def states_due(self, state: Fight, who: str) -> dict[str, tuple[str, ...]]:
        return states_due(state[who])

    def gauges(self, state: Fight, who: str) -> list[tuple[str, str | None, int, int]]:
        return gauges(state[who])

    def revealed(self, state: Fight, who: str, side: str) -> Json:
        return revealed(state, who, side, self.codec.write)

    def belongings(self, state: Fight, who: str) -> dict[str, list[str]]:
        return belongings(state[who])

    def carried(self, state: Fight, who: str) -> Character | Monster | None:
        return carried(state, state[who])

    def vet(self, sheet: Character | Monster, options: Options, warnings: list[InputWarning]) -> None:
        vet_abilities(sheet, options, warnings)

    def words(self, language: str, sheet: Character | Monster | None = None) -> dict[str, str]:
        return ability_words(shipped().abilities if sheet is None else sheet.definitions or {}, language)

    def own_names(self, options: Options) -> dict[Vocabulary, Vocabulary]:
        return own_names(options)

    def names_on(self, table: Json, options: Options) -> dict[Vocabulary, Vocabulary]:
        return names_on(table, options)

    def settle(self, sheet: Character | Monster, version: int, options: Options) -> Character | Monster:
        if version >= corrections.SETTLED_SHEETS.version or any(map(vars(sheet).get, corrections.KEYS_OF_VERSION_2)):
            return settle(sheet, options)
        return changed(sheet, definitions=None)

    def for_telling(self, fields: Json, sheet: Character | Monster) -> Json:
        return for_telling(fields, sheet)

    def first_side(self, res: Res) -> str:
        return roll_initiative(res)

    def on_enter(self, res: Res, who: str) -> None:
        stated = res[who].sheet.vitality
        if stated == "unconscious" or (stated is None and is_down(res[who])):
            knock_out(res, who)

    def on_leave(self, res: Res, who: str) -> None:
        cut_loose(res, who)
        # Their dropped gear stays behind, and nobody is left to pick it up.
        for binding in res[who].bindings:
            if binding.state == "on_dropped_item":
                remove_binding(res, who, binding, "gm")

    def start_turn(self, res: Res, who: str) -> None:
        _update_sleepers(res)
        for procedure in stepping_in("turn_began"):
            procedure.turn_began(res, who)

    def end_turn(self, res: Res, who: str) -> None:
        choke(res, who)
        if res[who].posture == "rising":
            res.emit(StoodUp(who))

    def end_round(self, res: Res) -> None:
        _update_sleepers(res)
        for each in res.state.present():
            if each.conscious and each.turn == "waiting" and not each.can_act:
                # A sleeper has no turn at whose end to choke.
                choke(res, each.id)
            if res[each.id].conscious:
                end_round_for(res, each.id)
        time_and_water.count_round(res)

    def after_action(self, res: Res, command: Command) -> None:
        # The fight's end can cut short the turn in which someone got up.
        for fighter in res.state.combatants.values():
            if fighter.is_rising and fighter.turn != "acting":
                res.emit(StoodUp(fighter.id))
        for procedure in stepping_in("after_action"):
            procedure.after_action(res, command)
        holds.release_the_dead(res)
        time_and_water.update_swimmers(res)
        _update_sleepers(res)

    def knock_prone(self, res: Res, who: str, cause: str) -> None:
        falls = cause == "gm" or not (res[who].sheet.cannot_fall or may(res.state, res[who], "never_prone"))
        if falls or not res[who].conscious:
            for procedure in stepping_in("fell"):
                procedure.fell(res, who)
        if falls:
            super().knock_prone(res, who, cause)


def _update_sleepers(res: Res) -> None:
    """Wake those whose sleep has run out or been lifted."""
    for each in res.state.combatants.values():
        if each.awareness == "asleep":
            update_awareness(res, each.id)


SWORD_WORLD = SwordWorld()

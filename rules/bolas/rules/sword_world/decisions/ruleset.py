"""Sword World 2.0 as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, cast

from bolas.encounter.abilities.ruleset import counter_words
from bolas.encounter.authoring import (
    AbilityRuleset,
    Command,
    Effect,
    HeldLine,
    InputWarning,
    InvalidInput,
    Json,
    Offer,
    Ruleset,
    SetWalls,
    Space,
    StoodUp,
    Vocabulary,
    changed,
    expire_effects,
    normal_name,
    since,
    unknown,
)
from bolas.rules.sword_world.decisions import offers
from bolas.rules.sword_world.decisions.abilities.describing import SwordWorldDescriber
from bolas.rules.sword_world.decisions.abilities.in_play import may
from bolas.rules.sword_world.decisions.abilities.lint import lint
from bolas.rules.sword_world.decisions.abilities.procedure import PROCEDURES, procedures_of, stepping_in
from bolas.rules.sword_world.decisions.abilities.settling import ability_words, names_on, own_names, settle
from bolas.rules.sword_world.decisions.abilities.timed_effects import imposed_due
from bolas.rules.sword_world.decisions.abilities.validation import vet_abilities
from bolas.rules.sword_world.decisions.carrying import carried
from bolas.rules.sword_world.decisions.combat import attack, declaring, guns, items, knowledge_checks, movement, riding
from bolas.rules.sword_world.decisions.combat.initiative import roll_initiative
from bolas.rules.sword_world.decisions.commands import NAME_KEYS, DeclareFeat
from bolas.rules.sword_world.decisions.gm import checks, harm as gm_harm, loot, tangling as gm_tangling, time_and_rest
from bolas.rules.sword_world.decisions.gm_commands import SetArea
from bolas.rules.sword_world.decisions.harm import waking
from bolas.rules.sword_world.decisions.harm.choking import choke
from bolas.rules.sword_world.decisions.harm.verbs import PLAYER, fire_for_casting
from bolas.rules.sword_world.decisions.harm.vitality import is_down, knock_out
from bolas.rules.sword_world.decisions.magic import casting, places, summoning, using
from bolas.rules.sword_world.decisions.narration import for_telling
from bolas.rules.sword_world.decisions.procedures import load_procedures
from bolas.rules.sword_world.decisions.scoring import SwordWorldScoring
from bolas.rules.sword_world.decisions.space import space_for
from bolas.rules.sword_world.decisions.status import PUBLIC, Status, gauges, revealed, status
from bolas.rules.sword_world.decisions.tactics.hints import SwordWorldHints
from bolas.rules.sword_world.decisions.tangling import holds, tug_of_war, unbinding
from bolas.rules.sword_world.decisions.tangling.bindings import cut_loose, remove_binding, states_due
from bolas.rules.sword_world.decisions.turns import orders
from bolas.rules.sword_world.decisions.turns.actions import remind_of
from bolas.rules.sword_world.decisions.turns.lookup import belongings
from bolas.rules.sword_world.facts import servants
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.library import Library, reserved, shipped
from bolas.rules.sword_world.facts.basics.names import STATS
from bolas.rules.sword_world.facts.granting import Granted, grant, look_up
from bolas.rules.sword_world.facts.machines import IMPOSED, MACHINES
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.facts.reducers import REDUCERS
from bolas.rules.sword_world.facts.schools import with_a_caster
from bolas.rules.sword_world.facts.sheet_parts import Listed
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, enter
from bolas.rules.sword_world.versions import corrections
from bolas.rules.sword_world.versions.tallies import OLD_REDUCERS

_IMPOSED = tuple(each.name for each in IMPOSED)


class SwordWorld(AbilityRuleset[Fighter]):
    """Sword World 2.0's core combat, with Tangling, Defensive Fumbles and improved racial traits."""

    id = "sw2.0"
    version = corrections.VERSION
    declares_dice_since = 3
    messages = "bolas.rules.sword_world"
    sheets = (Character, Monster)
    options = Options
    player = PLAYER
    forbiddable = ()
    describer = SwordWorldDescriber
    ability_keys = MappingProxyType({**NAME_KEYS, DeclareFeat.do: "feat"})
    machines = MACHINES
    reducers = MappingProxyType(REDUCERS | OLD_REDUCERS)
    stats = STATS
    scoring = SwordWorldScoring()
    status_type = Status
    public_status = PUBLIC
    secret_choices = ("charm", "counter")
    lanes = ("entanglement", "posture", "breathing", "vitality", "awareness", *_IMPOSED)
    summary = ("hp", "mp", "xp", "vitality", "posture", "entanglement", "bound", "breathing")
    summary_if_any = (
        "awareness",
        *_IMPOSED,
        "area",
        "position",
        "skirmish",
        "counters",
        "items",
        "mana_stones",
        "cards",
    )
    declarations = (DeclareFeat.do,)
    closing_commands = ("award_xp", "rest")
    marks = (
        "vitality",
        "posture",
        "awareness",
        *_IMPOSED,
        "counters",
        "entanglement",
        "bound",
        "breathing",
        "fallen_sections",
        "form",
        "flight",
        "mount",
        "submerged",
        "area",
        "effects",
        "identified",
    )
    named_entries = MappingProxyType({"bindings": "binding"})
    placing = MappingProxyType({"area": "areas", "position": "distances"})
    depleted = MappingProxyType({"current_hp": ("hp", None), "current_mp": ("mp", 0)})
    ailments = ("vitality", "uses_spent", "servant_losses", "counters")
    stocks = ("cards",)
    holdings = ("items", "mana_stones", "cards", "work_skills", "earned_xp")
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
        *riding.RULES,
        *items.RULES,
        *declaring.RULES,
        *(rule for procedure in load_procedures() for rule in procedure.rules),
        *gm_harm.RULES,
        *gm_tangling.RULES,
        *time_and_rest.RULES,
        *checks.RULES,
        *loot.RULES,
    )

    def enter(self, sheet: Character | Monster) -> Fighter:
        return enter(sheet)

    def status(self, state: Fight, who: str) -> Json:
        return {**status(state, who), **super().status(state, who)}

    def states_due(self, state: Fight, who: str) -> dict[str, tuple[str, ...]]:
        return states_due(state[who]) | imposed_due(state, state[who])

    def gauges(self, state: Fight, who: str) -> list[tuple[str, str | None, int, int]]:
        return gauges(state[who])

    def held_lines(self, state: Fight) -> Iterator[HeldLine]:
        for fighter in state.combatants.values():
            if fighter.mount:
                yield {"holder": fighter.id, "held": fighter.mount, "kind": "ride"}
            for each in fighter.body_bindings if fighter.bindings else ():
                if each.holder is not None:
                    yield {
                        "holder": each.holder,
                        "held": fighter.id,
                        "kind": "hold" if each.location == "hold" else "binding",
                    }

    def revealed(self, state: Fight, who: str, side: str) -> Json:
        return revealed(state, who, side, self.codec.write)

    def belongings(self, state: Fight, who: str) -> dict[str, list[str]]:
        return belongings(state[who])

    def carried(self, state: Fight, who: str) -> Character | Monster | None:
        return None if state[who].vitality == "dead" else carried(state, state[who])

    def remains(self, state: Fight, who: str) -> Character | Monster:
        return changed(carried(state, state[who]), vitality=None)

    def vet(self, sheet: Character | Monster, options: Options, warnings: list[InputWarning]) -> None:
        super().vet(sheet, options, warnings)
        skills = sheet.unique_skills if isinstance(sheet, Monster) else ()
        written: list[tuple[str, Ability]] = [
            (f"unique_skills[{number}]", each) for number, each in enumerate(skills, 1)
        ]
        written += [(f"spells[{number}]", Ability(use=each)) for number, each in enumerate(sheet.spells, 1)]
        around = [*skills, *(options.library or {}).values(), *(sheet.definitions or {}).values()]
        for place, ability in written:
            self.vet_ability(place, ability, options, around, getattr(sheet, "classes", None) or (), warnings)
        for number, servant in enumerate(getattr(sheet, "servants", ()), 1):
            raised: list[InputWarning] = []
            try:
                self.vet(servant, options, raised)
            except InvalidInput as error:
                raise error.at(f"servants[{number}]") from None
            warnings += (each.at(f"servants[{number}]") for each in raised)
        if isinstance(sheet, Monster) and sheet.form:
            try:
                self.vet(changed(servants.in_other_form(sheet, sheet.form), form=None), options, [])
            except InvalidInput as error:
                raise error.at("form") from None
        vet_abilities(sheet, options, warnings)

    def vet_ability(self, place: str, ability: Any, options: Options, *others: Any, **named: Any) -> None:
        super().vet_ability(place, ability, options, *others, **named)
        # A choice that a condition asks about may be a word of its own, and lend nothing.
        asked = {normal_name(each) for each in self.language.reads(ability)}
        lent = ability.lent(each for each in ability.choices if normal_name(f"chose_{each}") not in asked)
        for name in (each for each in lent if options.abilities.find(each) is None):
            raise unknown("ability", name, options.abilities.index).at(f"{place}.lasting")

    def library(self, options: Options) -> Library:
        return options.abilities

    def on_offer(self, options: Options) -> dict[str, Ability]:
        return {
            name: each for name, each in super().on_offer(options).items() if each.only_in in (None, options.edition)
        }

    def definitions_of(self, sheet: Character | Monster, options: Options) -> Mapping[str, Ability]:
        skills = sheet.unique_skills if isinstance(sheet, Monster) else ()
        return look_up(sheet, options.abilities, options.edition) | {each.name: each for each in skills}

    def vet_library(
        self, options: Options, sheets: Sequence[Character | Monster], warnings: list[InputWarning]
    ) -> None:
        if not options.library:
            return
        try:
            shipped().check_spellings(options.library, reserved())
        except InvalidInput as error:
            raise error.at("library") from None
        super().vet_library(options, sheets, warnings)
        warnings += (each.at("library") for each in lint(options.library, shipped()))

    def words(self, language: str, sheet: Character | Monster | None = None) -> dict[str, str]:
        named = shipped().index if sheet is None else sheet.definitions or {}
        return ability_words(named, language) | counter_words(named.values(), language)

    def from_library(self, name: str, options: Options) -> Granted:
        return grant(Listed(name=name), options.abilities.abilities[name].under(options.edition))

    def place_of_ability(self, state: Fight, command: Any) -> int | None:
        abilities = state[command.actor].abilities
        if key := self.ability_keys.get(command.do):
            name, sections = getattr(command, key), (None, getattr(command, "section", None))
            named = [(abilities[place].section not in sections, place) for place in abilities.places.get(name, ())]
            return min(named)[1] if named else None
        # A trait's own command, such as `fly`, is the first of its procedure.
        for procedure in (
            each for each in PROCEDURES.values() if each.rules and each.rules[0].command is type(command)
        ):
            return next((place for place, each in enumerate(abilities) if procedure in procedures_of(each)), None)
        return None

    def offer(self, state: Fight, command: Command, side: str | None) -> Offer:
        return offers.offer(state, command, side)

    def goes_with(self, state: Fight, first: Any, command: Command) -> bool:
        return offers.goes_with(state, first, command)

    def own_names(self, options: Options) -> dict[Vocabulary, Vocabulary]:
        return own_names(options)

    def names_on(self, table: Json, options: Options) -> dict[Vocabulary, Vocabulary]:
        return names_on(table, options)

    def settle(self, sheet: Character | Monster, version: int, options: Options) -> Character | Monster:
        if version >= corrections.SETTLED_SHEETS.version or any(map(vars(sheet).get, corrections.KEYS_OF_VERSION_2)):
            if isinstance(sheet, Monster) and version >= corrections.ONE_SECTION_CASTS.version:
                sheet = with_a_caster(sheet)
            settled = settle(sheet, options, keeps_unknown=version >= corrections.REMINDERS.version)
            skills = sheet.unique_skills if isinstance(sheet, Monster) else ()
            has_counters = sheet.counters or any(
                each.counters for each in (*(settled.definitions or {}).values(), *skills)
            )
            return cast(Character | Monster, self.with_counters(settled, options)) if has_counters else settled
        return changed(sheet, definitions=None)

    def for_telling(self, fields: Json, sheet: Character | Monster) -> Json:
        return for_telling(fields, sheet)

    def space(self, options: Options) -> Space[Fighter]:
        return space_for(options)

    def on_placed(self, res: Res, who: str, before: Fight) -> None:
        space_for(res.state.options).arrive(res, who)
        riding.bring_along(res, who)
        # A line is measured from a skirmish's centre only if that skirmish goes on.
        space_for(res.state.options).catch_up(res)
        movement.drop_taut_lines(res, who, before)

    def with_servants(self, sheets: Sequence[Any], options: Options) -> Sequence[Any]:
        return servants.with_servants(sheets, options.abilities)

    def joining(self, state: Fight, sheet: Any) -> Sequence[Any]:
        there = [each.sheet for each in state.combatants.values()]
        cast = self.with_servants([*there, *super().joining(state, sheet)], state.options)[len(there) :]
        is_new = (each.definitions is None and getattr(each, "listed_as", None) for each in cast)
        settled = [
            self.settle(each, state.version, state.options) if new else each
            for each, new in zip(cast, is_new, strict=True)
        ]
        # A mount must be there before its rider.
        return sorted(settled, key=lambda each: not servants.is_mount(each))

    def check_cast(self, sheets: Sequence[Any]) -> None:
        super().check_cast(sheets)
        servants.check_mounts(sheets)

    def check_turn(self, state: Fight, who: str) -> None:
        orders.check_turn(state, who)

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

    def remind_at_start(self, res: Res, who: str, granted: Any) -> None:
        if not granted.ability.declared:
            remind_of(res, who, granted)

    def start_round(self, res: Res) -> None:
        if self.language.cast_of(res.state).may_impose:
            _catch_up(res)

    def may_wake(self, state: Fight) -> bool:
        return super().may_wake(state) if state.has(corrections.IDLE_ROUNDS_MAY_FREE) else Ruleset.may_wake(self, state)

    def before_side(self, res: Res, side: str) -> None:
        # Were these left to the round's end, felling a caster would give their spells one more of the foes' turns.
        before, passed = res.state, res.state.sides[: res.state.sides.index(side)]
        for each in before.combatants.values() if before.has(corrections.LOST_TURNS_STILL_COUNT) else ():
            if each.side in passed and each.turn != "done":
                expire_effects(res, each.id)
        if res.state is not before:
            _catch_up(res)

    def on_expiry(self, res: Res, who: str, effect: Effect) -> None:
        fire_for_casting(res, who, "expiry", effect)

    def start_turn(self, res: Res, who: str) -> None:
        _catch_up(res)
        for procedure in stepping_in("turn_began"):
            procedure.turn_began(res, who)
        PLAYER.fire(res, who, "turn_start")
        summoning.read_chart(res, who)
        riding.share_turn(res, who)

    def end_turn(self, res: Res, who: str) -> None:
        riding.end_mounts_turn(res, who)
        casting.land_delayed(res, who)
        super().end_turn(res, who)
        for bearer in res.state.present() if "source_turn_end" in self.language.cast_of(res.state).moments else ():
            for effect in {each.name: each for each in bearer.effects_in_force() if each.source == who}.values():
                fire_for_casting(res, bearer.id, "source_turn_end", effect)
        choke(res, who)
        if res[who].posture == "rising":
            res.emit(StoodUp(who))

    def end_round(self, res: Res) -> None:
        _catch_up(res)
        for each in res.state.present():
            if each.conscious and each.turn == "waiting" and not each.can_act:
                # A sleeper has no turn at whose end to choke.
                choke(res, each.id)
            if res[each.id].conscious:
                PLAYER.fire(res, each.id, "round_end")
        space_for(res.state.options).catch_up(res)
        time_and_rest.count_round(res)

    def after_action(self, res: Res, command: Command) -> None:
        # The fight's end can cut short the turn in which someone got up.
        for fighter in res.state.combatants.values():
            if fighter.is_rising and fighter.turn != "acting":
                res.emit(StoodUp(fighter.id))
        for procedure in stepping_in("after_action"):
            procedure.after_action(res, command)
        holds.release_the_dead(res)
        if isinstance(command, SetArea):
            riding.bring_along(res, command.target)
        riding.keep_seats(res)
        for each in res.state.present() if isinstance(command, SetWalls) else ():
            movement.drop_taut_lines(res, each.id, res.state)
        space_for(res.state.options).catch_up(res)
        time_and_rest.update_swimmers(res)
        _catch_up(res)

    def knock_prone(self, res: Res, who: str, cause: str) -> None:
        falls = cause == "gm" or not (res[who].sheet.cannot_fall or may(res.state, res[who], "never_prone"))
        if falls or not res[who].conscious:
            for procedure in stepping_in("fell"):
                procedure.fell(res, who)
        if falls:
            super().knock_prone(res, who, cause)


@since(corrections.STATES_FOLLOW_EFFECTS)
def _catch_up(res: Res) -> None:
    summoning.release_the_seized(res)
    places.follow_zones(res)
    PLAYER.catch_up(res)


SWORD_WORLD = SwordWorld()

"""A ruleset whose combatants have abilities: it reads their library, and sets their triggers off."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar, TypedDict, TypeVar, cast

from bolas.encounter.abilities.definitions import (
    ABILITY,
    DEED,
    MOMENT,
    MOMENTS,
    STAT,
    STATE,
    Abilities,
    Ability,
    Selecting,
    Summon,
    Trigger,
    Verb,
    parts_of,
)
from bolas.encounter.abilities.describing import Describer
from bolas.encounter.abilities.holders import Granted, Holder, Repertoire, ability_reducers
from bolas.encounter.abilities.language import ANY_MOMENT, InPlay, Language, Moment
from bolas.encounter.abilities.library import Library, check_names, stores_named
from bolas.encounter.abilities.playing import Player, read_servant
from bolas.encounter.abilities.using import (
    AbilityHints,
    AbilityScoring,
    Use,
    UsePlan,
    is_healing,
    plan_use,
    play_use,
    remind_of,
    use_arguments,
    use_candidates,
    use_extent,
)
from bolas.encounter.model.commands import ActorCommand, Command
from bolas.encounter.model.events import Event
from bolas.encounter.model.machine import Machine
from bolas.encounter.model.reducers import Reducer
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json, changed, frozen_keywords
from bolas.encounter.odds.asking import named_targets
from bolas.encounter.play.argument import Catch, Offer
from bolas.encounter.play.hints import Hints, Scoring
from bolas.encounter.play.resolution import Resolution
from bolas.encounter.play.rule import Rule
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.play.shared_rules import end_turn
from bolas.encounter.play.space import Aura, Board, Plane, Space
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.encounter.text.names import Vocabulary, normal_name, unknown

H = TypeVar("H", bound=Holder)
_MOMENTS_IN_JAPANESE = {
    "fight_start": ("戦闘開始",),
    "turn_start": ("手番開始",),
    "turn_end": ("手番終了",),
    "round_end": ("ラウンド終了",),
    "fallen": ("戦闘不能",),
}


class AbilityStatus(TypedDict):
    counters: dict[str, int]
    owner: str | None


@frozen_keywords
class AbilityOptions:
    """The options of a game with abilities. `library` holds the table's own."""

    library: Abilities | None = None


class AbilityRuleset(Ruleset[H]):
    """A game with abilities, and the `use` command. Its sheets are `AbilitySheet`s, and `library` is an option.

    A hook that it overrides must call the one here, at the point where triggers are to be played.
    """

    combatant: ClassVar[type[Holder]] = Holder
    player: ClassVar[Player] = Player(Language())
    """The game's verbs, with its language."""
    options: ClassVar[type] = AbilityOptions
    scenario_options: ClassVar[tuple[str, ...]] = ("library",)
    file_options = ("library",)
    scoring: ClassVar[Scoring[Any]] = AbilityScoring()
    hints: ClassVar[Hints[Any]] = AbilityHints()
    describer: ClassVar[type[Describer]] = Describer
    ability_keys: ClassVar[Mapping[str, str]] = {"use": "ability"}
    """For each command that uses an ability, the key that names it."""

    @property
    def language(self) -> Language[H]:
        return self.player.language

    def space(self, options: Any) -> Space[H]:
        return self.language.space(options)

    def _gather_reducers(self) -> dict[type[Event], Reducer | None]:
        return {**ability_reducers(self.language.states), **super()._gather_reducers()}

    def _gather_rules(self) -> dict[str, Rule[H, Any]]:
        use = Rule(
            Use,
            self._check_use,
            lambda res, command: self._use(res, plan_use(self.language, res.state, command)),
            partial(use_candidates, self.language),
            partial(use_arguments, self.language),
            extent=partial(use_extent, self.language),
            catches=lambda state, command: Catch.of(
                state, command.actor, plan_use(self.language, state, command).targets
            ),
        )
        shared, own = super()._gather_rules(), [rule.command.do for rule in self.rules]
        # A menu lists commands in this order.
        rules = {**{name: shared[name] for name in own}, Use.do: use, **shared}
        return rules | {name: self._unless_forbidden(rules[name]) for name in self.forbiddable}

    @property
    def forbiddable(self) -> Sequence[str]:
        """The commands that `forbid` may name, other than the language's own `deeds`."""
        own = (rule.command.do for rule in self.rules if issubclass(rule.command, ActorCommand))
        return [name for name in dict.fromkeys((*own, Use.do)) if name not in self.language.deeds]

    def _unless_forbidden(self, rule: Rule[H, Any]) -> Rule[H, Any]:
        def check(state: State[H], command: Any) -> object:
            plan = rule.check(state, command)
            for who in named_targets(command) or [command.actor]:
                moment = Moment(opponent=None if who == command.actor else state.combatants.get(who))
                self.language.check_allowed(state, state[command.actor], command.do, moment)
            return plan

        return changed(rule, check=check)

    def _check_use(self, state: State[H], command: Use) -> None:
        self.check_use(state, command.actor, plan_use(self.language, state, command).scope.granted.ability)

    def _use(self, res: Resolution[H], plan: UsePlan) -> None:
        self.spend_on_use(res, plan.scope.owner.id, partial(play_use, self.player, res, plan))

    def check_use(self, state: State[H], who: str, ability: Ability) -> None:
        """Raise `Refused` if someone lacks the action that using an ability takes."""

    def spend_on_use(self, res: Resolution[H], who: str, play: Callable[[], None]) -> None:
        """Spend the action that a use takes, and `play` it. As it stands, it takes the whole turn."""
        play()
        end_turn(res, who)

    @cached_property
    def all_machines(self) -> dict[str, Machine]:
        return super().all_machines | {each.machine.name: each.machine for each in self.language.states}

    @cached_property
    def vocabularies(self) -> Mapping[Vocabulary, Vocabulary]:
        language = self.language
        listed = {
            MOMENT: (*MOMENTS, *language.moments),
            DEED: (*language.deeds, *self.forbiddable),
            STATE: (*(each.state for each in language.states), *language.imposable),
        }
        others = {**_MOMENTS_IN_JAPANESE, **language.spellings}
        own = {
            key: Vocabulary(key.kind, {name: others.get(name, ()) for name in names}) for key, names in listed.items()
        }
        return {STAT: self.stats, **own}

    def library(self, options: Any) -> Library[Any]:
        """Return the abilities that a fight's sheets may list."""
        return Library({}).under(options.library)

    def on_offer(self, options: Any) -> Mapping[str, Any]:
        """Return those of the library's abilities that a form offers for such a fight."""
        return self.library(options).index

    def own_names(self, options: Any) -> Mapping[Vocabulary, Vocabulary]:
        return {ABILITY: Vocabulary("ability", self.library(options).spellings)}

    def names_on(self, table: Json, options: Any) -> Mapping[Vocabulary, Vocabulary]:
        brought = table.get("definitions")
        known = self.own_names(options)[ABILITY]
        return {ABILITY: known.extended(dict.fromkeys(brought, ()))} if isinstance(brought, Mapping) else {}

    def definitions_of(self, sheet: Any, options: Any) -> Mapping[str, Any]:
        """Return the definition of each of a sheet's abilities: the library's, or else one that it brings along."""
        known = self.library(options).abilities
        return {name: known.get(name) or sheet.definitions[name] for name in sheet.abilities}

    def enter(self, sheet: Any) -> H:
        abilities = Repertoire([Granted(name, each.long_form()) for name, each in (sheet.definitions or {}).items()])
        return cast(H, self.combatant(id=sheet.id, sheet=sheet, abilities=abilities, counters=sheet.counters or {}))

    def settle(self, sheet: Any, version: int, options: Any) -> Sheet:
        return self.with_counters(changed(sheet, definitions=self.definitions_of(sheet, options) or None), options)

    def with_counters(self, sheet: Any, options: Any) -> Sheet:
        """Return a settled sheet with each of its counters where it starts."""
        holder = self.enter(sheet)
        given = {normal_name(name): value for name, value in (sheet.counters or {}).items()}
        for name in (each for each in sheet.counters or () if normal_name(each) not in holder.abilities.counters):
            raise unknown("name", name, [each[0] for each in holder.abilities.counters.values()]).at("counters")
        state = State(combatants={sheet.id: holder}, options=options, sides=(sheet.side,), version=self.version)
        counters = {}
        for key, (name, granted, counter) in reversed(holder.abilities.counters.items()):
            scope = InPlay(self.language.names, state, ANY_MOMENT, Selecting(), granted, holder)
            value = given.get(key, scope.amount(counter.start))
            most = value if counter.max is None else scope.amount(counter.max)
            if key in given and value > most:
                raise InvalidInput("out_of_range", value=value, low=0, high=most).at(f"counters.{name}")
            counters[name] = max(0, min(value, most))
        return cast(Sheet, changed(sheet, counters=counters or None))

    def vet(self, sheet: Any, options: Any, warnings: list[InputWarning]) -> None:
        for name, ability in (sheet.definitions or {}).items():
            try:
                self.language.reads(ability)
            except InvalidInput as error:
                raise error.at(f"definitions.{name}") from None
        if sheet.counters:
            self.settle(sheet, self.version, options)

    def vet_library(self, options: Any, sheets: Sequence[Any], warnings: list[InputWarning]) -> None:
        around = [*options.library.values(), *self.library(options).index.values()] if options.library else []
        classes = [name for sheet in sheets for name in self.language.names_on(sheet)]
        for name, ability in (options.library or {}).items():
            self.vet_ability(f"library.{name}", ability, options, around, classes, warnings)
        for number, sheet in enumerate(sheets if options.library else (), 1):
            had = self.definitions_of(sheet, options)
            kept = {normal_name(name) for each in had.values() for name in each.counters or ()}
            for name, ability in had.items():
                for _, counter, stores in stores_named(self.language, ability):
                    if normal_name(counter) not in (*kept, *stores):
                        lacking = InputWarning("counter_lacking", ability=name, name=counter)
                        warnings.append(lacking.at(f"combatant[{number}]"))

    def vet_ability(
        self,
        place: str,
        ability: Ability,
        options: Any,
        around: Iterable[Ability],
        classes: Iterable[str],
        warnings: list[InputWarning],
    ) -> None:
        """Refuse an ability with a name that nothing defines, a verb that the game lacks, or a bad sheet to summon."""
        # Not a check of the definition itself: in one edition, a sheet may have it without what sets this off.
        if ability.lasting and not ability.is_ever_left():
            raise InvalidInput("lasting_never_begins").at(f"{place}.lasting")
        try:
            check_names(self.language, ability, around, classes)
        except InvalidInput as error:
            raise error.at(place) from None
        for inner, part in parts_of(ability, place):
            if isinstance(part, Verb) and part.name not in self.player.verbs:
                raise unknown("key", part.name, self.player.verbs).at(inner.removesuffix("."))
            if isinstance(part, Summon):
                raised: list[InputWarning] = []
                try:
                    servant: Any = read_servant(self, options, part, raised, side="side", owner="owner")
                    # It may come into any fight, so it can count on nobody else being there.
                    self.check_cast([changed(servant, owner=None)])
                except InvalidInput as error:
                    error.place = error.place.removeprefix("combatant[1].")
                    raise error.at(f"{inner}summon") from None
                warnings += (each.at(f"{inner}summon") for each in raised)

    def check_cast(self, sheets: Sequence[Any]) -> None:
        by_id = {sheet.id: sheet for sheet in sheets}
        for number, sheet in enumerate(sheets, 1):
            if sheet.owner is not None and sheet.owner not in by_id:
                raise unknown("combatant", sheet.owner, by_id).at(f"combatant[{number}].owner")
            if sheet.owner is not None and (sheet.owner == sheet.id or by_id[sheet.owner].side != sheet.side):
                raise InvalidInput("owner_is_no_ally", name=sheet.owner).at(f"combatant[{number}].owner")

    def words(self, language: str, sheet: Any = None) -> Mapping[str, str]:
        named = (sheet and sheet.definitions) or {}
        names = {f"effect.{name}": (language == "ja" and each.ja) or name for name, each in named.items()}
        return names | counter_words(named.values(), language)

    def in_words(self, granted: Granted, language: str) -> str:
        return self.describer(self.language, Catalogue(language, prefer=self.messages), granted).text()

    def from_library(self, name: str, options: Any) -> Granted:
        """Return an ability as someone would have it whose sheet only names it."""
        return Granted(name, self.library(options).abilities[name].long_form())

    def describe(self, state: State[H], typed: str, who: str | None, language: str) -> str:
        if who is not None:
            abilities = state.find(who).abilities
            for place in (place for place, each in enumerate(abilities) if each.answers_to(typed)):
                return self._told(abilities, place, language)
            raise unknown("ability", typed, abilities.by_name)
        library = self.library(state.options)
        if (name := library.find(typed)) is None:
            raise unknown("ability", typed, library.abilities)
        return self.in_words(self.from_library(name, state.options), language)

    def described(self, state: State[H], who: str, language: str) -> list[tuple[tuple[str, ...], str]]:
        abilities = state[who].abilities
        names = ((each.name, *each.ability.spellings) for each in abilities)
        return [(each, self._told(abilities, place, language)) for place, each in enumerate(names)]

    def summary_of(self, state: State[H], command: Any, language: str) -> str | None:
        place = self.place_of_ability(state, command)
        return None if place is None else self._told(state[command.actor].abilities, place, language)

    def offer(self, state: State[H], command: Command, side: str | None) -> Offer:
        if not isinstance(command, Use):
            return super().offer(state, command, side)
        scope, targets, cost, _ = plan_use(self.language, state, command)
        usage = scope.effect
        # A game that does not say how well someone is may have any of them hurt.
        says_health = type(self.hints).health is not Hints.health
        is_healing_only = says_health and is_healing(usage) and len(usage.do) == len(usage.on_targets)
        is_idle = is_healing_only and all(self.hints.health(state[who]) == 1 for who in targets)
        named = {name: cost[normal_name(name)] for name in usage.cost or () if cost[normal_name(name)]}
        return Offer(named, worth="nothing" if is_idle and not scope.granted.ability.manual else "something")

    def place_of_ability(self, state: State[H], command: Any) -> int | None:
        """Return where, among its actor's, the ability is that a listed command uses, if it uses one."""
        if command.do not in self.ability_keys:
            return None
        name = getattr(command, self.ability_keys[command.do])
        return next(iter(state[command.actor].abilities.places.get(name, ())), None)

    def _told(self, abilities: Repertoire[Any], place: int, language: str) -> str:
        if (place, language) not in abilities.told:
            abilities.told[place, language] = self.in_words(abilities[place], language)
        return abilities.told[place, language]

    def status(self, state: State[H], who: str) -> Mapping[str, Any]:
        holder = state[who]
        resting = self.language.resting
        stances = resting | {name: each for name, each in holder.stances.items() if name in resting}
        owner = holder.sheet.owner
        return {**stances, "counters": dict(holder.counters), "owner": owner if owner and state.knows(owner) else None}

    def board(self, state: State[H], is_own: Callable[[Sheet], bool]) -> Board | None:
        board, space = super().board(state, is_own), self.space(state.options)
        if board is not None and isinstance(space, Plane):
            # Whether an aura is in force, and how far, may turn on the secrets of its owner and of its bearer.
            for each in self.language.standing_auras(state, lambda holder: is_own(holder.sheet)):
                centre, radius = list(space.point_of(each.holder)), each.amount(each.effect.within)
                aura = Aura(who=each.holder.id, name=each.granted.name, centre=centre, radius=radius)
                if radius > 0 and aura not in board["auras"]:
                    board["auras"].append(aura)
        return board

    def on_start(self, res: Resolution[H], who: str) -> None:
        for granted in res[who].abilities:
            if granted.ability.manual and granted.ability.effects and not granted.ability.use:
                self.remind_at_start(res, who, granted)
        if res[who].conscious:
            self.player.fire(res, who, "fight_start")

    def remind_at_start(self, res: Resolution[H], who: str, granted: Any) -> None:
        """Tell the GM of a manual ability that is always in force."""
        remind_of(res, who, granted)

    def start_round(self, res: Resolution[H]) -> None:
        # A state may turn on the round, and decide who is called.
        if self.language.cast_of(res.state).may_impose:
            self.player.catch_up(res)

    def start_turn(self, res: Resolution[H], who: str) -> None:
        self.player.catch_up(res)
        self.player.fire(res, who, "turn_start")

    def end_turn(self, res: Resolution[H], who: str) -> None:
        self.player.fire(res, who, "turn_end")

    def end_round(self, res: Resolution[H]) -> None:
        self.player.catch_up(res)
        for each in res.state.present():
            if res[each.id].conscious:
                self.player.fire(res, each.id, "round_end")

    def may_wake(self, state: State[H]) -> bool:
        up = [each for each in state.present() if each.conscious]
        goes_on = self.language.is_asked_about(up, "round") or any(
            self.language.in_play(state, each, Trigger, about=("round_end",), whenever=True) for each in up
        )
        return super().may_wake(state) or (goes_on and self.language.cast_of(state).may_impose)

    def after_action(self, res: Resolution[H], command: Command) -> None:
        self.player.catch_up(res)


def counter_words(abilities: Iterable[Ability], language: str) -> dict[str, str]:
    """Return the names that some abilities give their counters in a language, by their codes in the catalogue."""
    counters = (pair for each in abilities if language == "ja" for pair in (each.counters or {}).items())
    return {f"counter_name.{name}": counter.ja for name, counter in counters if counter.ja}


def player_of(res: Resolution[Any]) -> Player:
    """Return what plays the triggers and verbs of an action's game."""
    return cast("AbilityRuleset[Any]", res.ruleset).player

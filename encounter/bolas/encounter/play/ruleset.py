"""What the engine needs from a game, and how it finds one."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypedDict, cast

from bolas.encounter.codec.flaws import Flaw, missing_name
from bolas.encounter.codec.written import Reader, split_table
from bolas.encounter.model.commands import Command, Drop, Start
from bolas.encounter.model.events import CombatantJoined, Event
from bolas.encounter.model.machine import Machine
from bolas.encounter.model.reducers import SHARED_REDUCERS, Reducer, joined
from bolas.encounter.model.shared_machines import SHARED_MACHINES
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import Json, changed, frozen
from bolas.encounter.play.argument import Offer
from bolas.encounter.play.hints import Hints, Scoring
from bolas.encounter.play.resolution import Hooks
from bolas.encounter.play.rule import Rule
from bolas.encounter.play.shared_rules import shared_rules
from bolas.encounter.play.space import Board, HeldLine, Plane, position_of
from bolas.encounter.text.catalogue import register_messages
from bolas.encounter.text.errors import IllegalTransition, InputWarning, InvalidInput, LogError
from bolas.encounter.text.names import Vocabulary, normal_name, unknown

if TYPE_CHECKING:
    # Importing cattrs waits until a value is first stored or read.
    from bolas.encounter.codec.stored import Codec

_made: dict[str, "Ruleset[Any]"] = {}


@frozen
class NoOptions:
    """The options of a game that has none."""


class SharedStatus(TypedDict):
    """The status fields that every game has. Every side may see them."""

    name: str
    side: str
    turn: str
    posture: str
    holding: list[str]
    effects: list[str]
    position: list[float] | None
    skirmish: list[str]


class OwnStatus(TypedDict):
    """The status fields that every game has, and that only the GM and a combatant's own side may see."""

    hidden: bool
    host: Json | None


class Ruleset(Hooks[C]):
    """A game. Subclass it, make one instance, and name that in a `bolas.rulesets` entry point.

    A host needs only its `id` and `version`, to name it. Its settings and hooks are for the authors of rulesets.
    """

    id: ClassVar[str]
    version: ClassVar[int] = 1
    """Raise it with each `Correction`. New fights get it, and older logs keep their own."""
    declares_dice_since: ClassVar[int | None] = None
    """A version of which every log announces who rolls. The audit then holds a log to that whatever its head says."""
    messages: ClassVar[str]
    """The package that holds the game's `messages` folder."""
    sheets: ClassVar[Sequence[type[Sheet]]]
    """The kinds of sheet; the first is the default."""
    options: ClassVar[type] = NoOptions
    scenario_options: ClassVar[tuple[str, ...]] = ()
    """Options that a scenario may also give at its top level."""
    file_options: ClassVar[tuple[str, ...]] = ()
    """Options that are tables, which a scenario may also give as the names of files that hold them."""
    machines: ClassVar[Sequence[Machine]] = ()
    reducers: ClassVar[Mapping[type[Event], Reducer | None]]
    rules: ClassVar[Sequence[Rule[Any, Any]]]
    scoring: ClassVar[Scoring[Any]] = Scoring()
    """What its events count as in the odds."""
    status_type: ClassVar[type | None] = None
    """A `TypedDict` of the game's own status fields, for the schema."""
    public_status: ClassVar[tuple[str, ...]] = ()
    """The game's status fields that other sides may see. All the rest are secret."""
    secret_choices: ClassVar[tuple[str, ...]] = ()
    """The purposes of choices that would give an unused ability away. Other sides see only that a choice is made."""
    lanes: ClassVar[tuple[str, ...]] = ("posture",)
    """The status fields that a viewer draws over time."""
    summary: ClassVar[tuple[str, ...]] = ("posture",)
    """The status fields that sum a combatant up in a table."""
    summary_if_any: ClassVar[tuple[str, ...]] = ()
    """More such fields, each shown only while it says something of someone."""
    combatant_keys: ClassVar[tuple[str, ...]] = ("target", "source", "holder", "other")
    """The keys of the GM's commands that name a combatant."""
    closing_commands: ClassVar[tuple[str, ...]] = ()
    """The GM's commands that a menu should offer once the fight is over."""
    declarations: ClassVar[tuple[str, ...]] = ()
    """The commands that a menu also offers beside those that they go with."""
    marks: ClassVar[tuple[str, ...]] = ("posture", "effects")
    """The status fields that a small card mentions, when they are out of the ordinary."""
    named_entries: ClassVar[Mapping[str, str]] = {}
    """For a status field that lists things by an `id`, the kind of word under which a menu names them."""
    placing: ClassVar[Mapping[str, str]] = {}
    """The sheet keys that say where someone starts, each with the option that gives it a meaning."""
    depleted: ClassVar[Mapping[str, tuple[str, int | None]]] = {}
    """The keys of a carried sheet that say what is left of something, each with the key of its most, and its least."""
    ailments: ClassVar[tuple[str, ...]] = ()
    """The other keys of a carried sheet that a full recovery clears."""
    holdings: ClassVar[tuple[str, ...]] = ()
    """The keys of a carried sheet that say what someone has gained or used up."""
    stocks: ClassVar[tuple[str, ...]] = ()
    """Those of the holdings that are counted only where a sheet has the key, which must stay when they run out."""
    field_kinds: ClassVar[Mapping[str, str]] = {"effects": "effect"}
    """For a status field whose values are not under its own name in the catalogue, the name that they are under."""

    none_unless: ClassVar[Mapping[str, str]] = {}
    """For a status figure that some combatants do not have at all, the field that says whether they do."""
    hints: ClassVar[Hints[Any]] = Hints()
    """What a simulator should know to play the game."""

    def __init__(self) -> None:
        register_messages(self.messages, self.words)
        _made[self.id] = self

    @abstractmethod
    def enter(self, sheet: Any) -> C:
        """Return a sheet's combatant as they come into the fight. The fold calls this, so it runs no rule."""

    @abstractmethod
    def status(self, state: State[C], who: str) -> Mapping[str, Any]:
        """Return the game's own status fields for a combatant, as JSON values."""

    def words(self, language: str, sheet: Any = None) -> Mapping[str, str]:
        """Return texts that come from data, by code: those of the game's own content, or those that a sheet carries."""
        return {}

    def describe(self, state: State[C], typed: str, who: str | None, language: str) -> str:
        """Return what an ability does, in words: as `who` has it, or else as the fight's library does."""
        raise unknown("ability", typed, ())

    def described(self, state: State[C], who: str, language: str) -> list[tuple[tuple[str, ...], str]]:
        """Return the names of each of a combatant's abilities, with what it does."""
        return []

    def summary_of(self, state: State[C], command: Any, language: str) -> str | None:
        """Return what the ability does that a listed command uses or declares, if there is one."""
        return None

    def offer(self, state: State[C], command: Command, side: str | None) -> Offer:
        """Return what a menu says of a legal command, to a side or with None to the GM."""
        return Offer(worth="little") if isinstance(command, Drop) else Offer()

    def goes_with(self, state: State[C], first: Any, command: Command) -> bool:
        """Tell whether one of the `declarations` bears on a legal command that follows it."""
        return False

    @property
    def vocabularies(self) -> Mapping[Vocabulary, Vocabulary]:
        """The game's own names, for each vocabulary that the engine leaves to it."""
        return {}

    def own_names(self, options: Any) -> Mapping[Vocabulary, Vocabulary]:
        """Return the vocabularies that a fight's options add names to, each with its longer form."""
        return {}

    def names_on(self, table: Json, options: Any) -> Mapping[Vocabulary, Vocabulary]:
        """Return the vocabularies that a sheet, as yet unread, adds names to for itself alone."""
        return {}

    def settle(self, sheet: Any, version: int, options: Any) -> Sheet:
        """Return a sheet as the log keeps it, with all that this version of the rules works out from it written in."""
        return cast(Sheet, sheet)

    def admit(self, sheet: Sheet, version: int, options: Any, *, as_logged: bool = False) -> Sheet:
        """Settle a sheet, unless it is taken `as_logged` and has its definitions already."""
        is_settled = as_logged and getattr(sheet, "definitions", None) is not None
        return sheet if is_settled else self.settle(sheet, version, options)

    def vet(self, sheet: Any, options: Any, warnings: list[InputWarning]) -> None:
        """Raise `InvalidInput`, or add warnings, where a sheet that someone wrote does not fit the fight's options."""

    def vet_library(self, options: Any, sheets: Sequence[Any], warnings: list[InputWarning]) -> None:
        """Raise `InvalidInput`, or add warnings, for what in the options can be judged only beside the whole cast."""

    def gauges(self, state: State[C], who: str) -> Sequence[tuple[str, str | None, int, int]]:
        """Return what a card draws as bars: each a status field, the part of it or None, its value and its most."""
        return ()

    def held_lines(self, state: State[C]) -> Iterable[HeldLine]:
        """Return who has hold of whom, for a board to draw. Every side sees these."""
        return ()

    def board(self, state: State[C], is_own: Callable[[Sheet], bool]) -> Board | None:
        """Return what a board shows to someone who may know the secrets of some sheets, or None if there is none."""
        board = self.space(state.options).board(state)
        if board is not None:
            for line in self.held_lines(state):
                if line not in board["lines"] and board["tokens"].keys() >= {line["holder"], line["held"]}:
                    board["lines"].append(line)
        return board

    def revealed(self, state: State[C], who: str, side: str) -> Json:
        """Return the status fields of a combatant that another side has earned a sight of, beyond the public ones."""
        return {}

    def belongings(self, state: State[C], who: str) -> Mapping[str, Sequence[str]]:
        """Return the ids of what a combatant has, such as sections, by the key that names one in a GM's command."""
        return {}

    def carried(self, state: State[C], who: str) -> Sheet | None:
        """Return a combatant's sheet as they now stand, for another fight, or None if they cannot go on to one."""
        raise InvalidInput("nothing_to_carry", ruleset=self.id)

    def remains(self, state: State[C], who: str) -> Sheet:
        """Return the sheet of someone who cannot go on, with what they had, in case they are brought back."""
        return state[who].sheet

    def states_due(self, state: State[C], who: str) -> Mapping[str, Collection[str]]:
        """Return, for each machine that follows from the rest of the state, the states that it may now be in.

        The audit asks this whenever an action ends.
        """
        return {}

    def for_telling(self, fields: Json, sheet: Any) -> Json:
        """Return an event's fields as its sentence needs them, given the sheet of its `who`."""
        return fields

    def entered(self, sheet: Sheet, options: Any) -> C:
        """Return a sheet's combatant, with what the engine itself keeps of it."""
        combatant = self.enter(sheet)
        if isinstance(self.space(options), Plane):
            combatant = changed(combatant, position=sheet.position)
        return changed(combatant, hidden=True) if sheet.hidden else combatant

    @cached_property
    def all_reducers(self) -> dict[type[Event], Reducer | None]:
        """The shared events and the game's own, each with its reducer."""
        return self._gather_reducers()

    def _gather_reducers(self) -> dict[type[Event], Reducer | None]:
        join: Reducer = lambda state, event: joined(state, self.entered(event.sheet, state.options))  # noqa: E731
        return {**SHARED_REDUCERS, CombatantJoined: join, **self.reducers}

    @cached_property
    def all_machines(self) -> dict[str, Machine]:
        """The shared machines and the game's own, by name."""
        return {machine.name: machine for machine in (*SHARED_MACHINES, *self.machines)}

    @cached_property
    def all_rules(self) -> dict[str, Rule[C, Any]]:
        """The game's own rules and the shared ones, by the name of their command."""
        return self._gather_rules()

    def _gather_rules(self) -> dict[str, Rule[C, Any]]:
        rules = {rule.command.do: rule for rule in self.rules}
        return rules | {
            rule.command.do: rule for rule in shared_rules(self, self.options) if rule.command.do not in rules
        }

    @cached_property
    def codec(self) -> "Codec":
        """Writes this game's values as JSON and reads them back."""
        from bolas.encounter.codec.stored import Codec

        return Codec(self.all_reducers, self._sheet_kinds)

    @cached_property
    def _sheet_kinds(self) -> dict[str, type[Sheet]]:
        return {cls.kind: cls for cls in self.sheets}

    @cached_property
    def _command_names(self) -> Vocabulary:
        return Vocabulary("command", {name: () for name in self.all_rules if name != Start.do})

    def reader(self, options: object = None, *, as_logged: bool = False) -> Reader:
        """Return a reader for what people write for this game under some options, or for what a log holds."""
        kinds: dict[type, Mapping[str, type]] = {Sheet: self._sheet_kinds}
        if options is None or as_logged:
            return Reader(kinds, as_logged=as_logged, names=self.vocabularies)
        return Reader(
            kinds,
            names={**self.vocabularies, **self.own_names(options)},
            names_on=lambda table: self.names_on(table, options),
            vet=lambda sheet, warnings: self.vet(sheet, options, warnings),
        )

    def read_command(self, command: object, reader: Reader | None = None) -> Command:
        """Check a command, or read one from a table with `do`, `actor` and its arguments."""
        reader = reader or self.reader()
        if isinstance(command, Command):
            named, arguments = {"do": command.do}, command
        else:
            named, arguments = split_table(command, ("do",))  # type: ignore[assignment]
        if "do" not in named:
            raise InvalidInput("missing_key", name="do")
        typed = reader.read(str, named["do"], "do")
        name = self._command_names.find(typed)
        if name is None:
            raise unknown("command", typed, self._command_names.names).at("do")
        result: Command = reader.read(self.all_rules[name].command, arguments)
        return result

    def apply(self, state: State[C], event: Event) -> State[C]:
        """Return the state after one event."""
        reducer = self.all_reducers[type(event)]
        try:
            return state if reducer is None else reducer(state, event)
        except (IllegalTransition, LookupError) as error:
            raise blame(event, error) from None

    def full_status(self, state: State[C], who: str) -> Json:
        """Return a combatant's status: the fields that all games share, then the game's own."""
        combatant, space = state[who], self.space(state.options)
        shared: SharedStatus = {
            "name": combatant.sheet.name or who,
            "side": combatant.side,
            "turn": combatant.turn,
            "posture": combatant.posture,
            "holding": sorted(combatant.holding),
            "effects": list(dict.fromkeys(effect.name for effect in combatant.effects)),
            "position": list(position_of(combatant)) if isinstance(space, Plane) else None,
            "skirmish": sorted(each.id for each in space.skirmish_of(state, combatant)),
        }
        host = combatant.sheet.host
        own: OwnStatus = {"hidden": combatant.hidden, "host": None if host is None else deepcopy(dict(host))}
        return {**shared, **self.status(state, who), **own}

    def __reduce__(self) -> tuple[Any, ...]:
        return find_ruleset, (self.id,)


def blame(event: Event, error: Exception) -> LogError:
    """Return the error for an event that does not fit the state, naming the event."""
    if not isinstance(error, LogError):
        error = LogError("log_bad_event", cause=Flaw("no_such_thing", name=missing_name(error)))
    error.details.update(seq=event.seq, event=event.type)
    return error


@cache
def _entry_points() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group="bolas.rulesets")}


def ruleset_ids() -> list[str]:
    """Return the id of every ruleset that is installed or has been made."""
    return sorted({*_made, *_entry_points()})


def find_ruleset(ruleset_id: str) -> Ruleset[Any]:
    """Return the ruleset with this id, such as `sw2.0`, loading it from its entry point if need be."""
    if ruleset_id in _made:
        return _made[ruleset_id]
    for known in ruleset_ids():
        if normal_name(known) == normal_name(ruleset_id):
            ruleset: Ruleset[Any] = _made.get(known) or _entry_points()[known].load()
            return ruleset
    raise unknown("ruleset", ruleset_id, ruleset_ids())

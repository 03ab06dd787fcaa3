"""What a combatant may do, as a tree of JSON items with their words. Every client draws this and groups nothing."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

import attrs

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.annotations import fields_of
from bolas.encounter.model.commands import BeginTurn, Command, EndTurn
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.odds.asking import has_odds, named_targets, strangers_to
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.argument import Argument, Offer, Ways
from bolas.encounter.play.referee import Lister, Referee
from bolas.encounter.text.errors import InvalidInput, Refused
from bolas.replay.story.narration import Narrator

ROWS = 12
"""No level has more items than this."""
_ROOM, _ROOM_AT_A_TARGET = 8, 5
"""A group is laid open if its level then has no more items than this."""
FOLD_PAST = 40
"""With more abilities than this under one command, each is a single `folded` item."""
_AIMING = ("target", "target_section", "targets", "towards", "away_from")


class _Leaf(NamedTuple):
    command: Command
    arguments: tuple[Argument, ...]
    offer: Offer
    item: Json


_Heading = tuple[str, Any]
_Row = Sequence[_Leaf]
"""One leaf, or several that open a level of their own."""


class Menu:
    """One combatant's menu as things now stand, in a narrator's language and for its viewer."""

    def __init__(self, encounter: Encounter, who: str, narrator: Narrator) -> None:
        self._encounter, self._who, self._narrator = encounter, who, narrator
        self._ruleset, self._say = encounter.ruleset, narrator.catalogue.text
        self._lister = Lister(self._ruleset, encounter.state, who)
        self._side = None if narrator.view.viewer == GM else narrator.view.viewer
        self._strangers = set(strangers_to(self._ruleset, self._lister.state, self._side))
        self._described: dict[int, tuple[Argument, Json]] = {}
        narrator.name_belongings(encounter.state)
        self._costs: dict[object, str] = {}
        self._choices: dict[tuple[str, ...], Argument] = {}

    def items(self, wanted: Callable[[Any], bool] = lambda command: True, *, folds: bool = False) -> list[Json]:
        """Return every legal action. Those that would change nothing are together, just before the end of the turn.

        If it `folds`, a great many abilities are one item each, which `items_of` opens.
        """
        many = {do: ways for do, ways in self._ways.items() if folds and len(ways) > FOLD_PAST}
        leaves = self._leaves(self._legal(wanted, many))
        leaves += (leaf for ways in many.values() for each in ways if (leaf := self._folded(each)))
        order = [BeginTurn.do, *self._ruleset.all_rules]
        leaves.sort(key=lambda each: order.index(each.command.do))
        last = [each.item for each in leaves if isinstance(each.command, EndTurn)]
        if idle := [each for each in leaves if each.offer.worth == "nothing"]:
            last.insert(0, {"label": self._say("menu.idle"), "idle": True, "items": self._level(idle, ROWS)})
        rest = [each for each in leaves if each.offer.worth != "nothing" and not isinstance(each.command, EndTurn)]
        return [*self._level(rest, ROWS - len(last)), *last]

    def items_of(self, ability: str) -> list[Json]:
        """Return the one item that a folded ability stands for, or none if it cannot be used now."""
        named = (each for ways in self._ways.values() for each in ways if each.ability == ability)
        leaves = self._leaves(filter(self._lister.allows, (command for each in named for command in each.commands())))
        return [self._group(leaves)] if len(leaves) > 1 else [each.item for each in leaves]

    def items_at(self, target: str) -> list[Json]:
        """Return what is worth doing to one combatant, with the usual attack first."""
        hints, state, last = self._ruleset.hints, self._lister.state, next(self._own_deeds(), None)
        manner, is_foe = last and _manner(self._ruleset.codec.write(last)), state[target].side != state[self._who].side

        def concerns(command: Command) -> bool:
            offer = self._offer(command)
            if offer.worth == "nothing":
                return False
            return (is_foe and offer.readies) or target in (_aimed_at(command) or self._caught_by(command))

        near = self._legal(lambda command: bool({target, self._who} & {*(_aimed_at(command) or [target])}))
        leaves = self._leaves(filter(concerns, near))
        away = [item for item, now in state[self._who].items.items() if now != "held"]
        blows = [
            each for each in leaves if is_foe and not each.offer.readies and _manner(each.item["command"]) == manner
        ] or [
            each
            for each in leaves
            if each.command.do in (hints.blows or [each.command.do]) and hints.is_blow(state, self._who, each.command)
        ]
        usual = sorted(blows, key=lambda each: each.item["command"].get("weapon") in away)[:1]
        rest = [each for each in leaves if each not in usual]
        return [*(each.item for each in usual), *self._level(rest, ROWS - 1, _ROOM_AT_A_TARGET)]

    def again(self) -> Json | None:
        """Return the last attack, spell or the like that is worth repeating, if it is legal now."""
        for command in self._own_deeds():
            with suppress(InvalidInput):
                if self._lister.allows(command):
                    (leaf,) = self._leaves([command])
                    leaf.item.pop("arguments", None)
                    if leaf.offer.worth == "nothing":
                        continue
                    return leaf.item
            break
        return None

    def is_spent(self) -> bool:
        """Tell whether the turn has begun, and ending it is all that is left to do."""
        state = self._encounter.state
        rest = self._legal(lambda command: not isinstance(command, EndTurn))
        return (
            self._who in (state.actor, *state.sharing)
            and state.prompt is None
            and not any(
                self._ruleset.all_rules[each.do].needs_turn(state) and self._offer(each).worth == "something"
                for each in rest
            )
        )

    def _legal(self, wanted: Callable[[Any], bool], but: Container[str] = ()) -> Iterator[Command]:
        if self._lister.must_begin and wanted(BeginTurn(self._who)):
            yield BeginTurn(self._who)
        for do in (each for each in self._ruleset.all_rules if each not in but):
            yield from self._lister(do, wanted)

    @cached_property
    def _ways(self) -> dict[str, Sequence[Ways]]:
        rules = ((do, rule, *self._lister.footing(rule)) for do, rule in self._ruleset.all_rules.items())
        return {do: rule.ways(now, self._who) for do, rule, now, against in rules if rule.ways and against is None}

    def _folded(self, ways: Ways) -> _Leaf | None:
        """Return one leaf for an ability: its first use that would do something, with a choice of the other targets."""
        found, targets = None, tuple(ways.targets())
        in_reach = (each for each in ways.commands() if getattr(each, "target", None) in (None, *targets))
        for command in filter(self._lister.allows, in_reach):
            offer = self._offer(command)
            if found is None or offer.worth != "nothing":
                found = command, offer
            if offer.worth != "nothing":
                break
        if found is None:
            return None
        item = self._facts(*found)
        item = {"label": item.get("ability", ways.ability), "folded": True, **item}
        if _aimed_at(found[0]) and len(targets) > 1:
            if targets not in self._choices:
                choice = Argument("target", "choice", targets, replaces=("target_section",), option_kind="combatant")
                self._choices[targets] = choice
            item["arguments"] = [self._argument(self._choices[targets])]
        return _Leaf(found[0], (), found[1], item)

    def _own_deeds(self) -> Iterator[Command]:
        reader = self._ruleset.reader(as_logged=True)
        for began in reversed(self._encounter.standing):
            if began.command.get("actor") == self._who:
                command = self._ruleset.read_command(began.command, reader)
                if has_odds(self._ruleset, command):
                    yield command

    def _state_for(self, command: Command) -> State[Any]:
        return self._lister.footing(self._ruleset.all_rules[command.do])[0]

    def _offer(self, command: Command) -> Offer:
        return self._ruleset.offer(self._state_for(command), command, self._side)

    def _facts(self, command: Command, offer: Offer) -> Json:
        """Return a command with what it does and takes, whomever it is at."""
        ruleset, state = self._ruleset, self._state_for(command)
        facts = {
            "command": ruleset.codec.write(command),
            "ability": offer.names and self._narrator.catalogue.word("effect", offer.names[0]),
            "names": list(offer.names),
            "summary": ruleset.summary_of(state, command, self._narrator.catalogue.language),
            "cost": dict(offer.cost),
            "cost_text": self._cost_text(offer),
            **ruleset.all_rules[command.do].measure(state, command)._asdict(),
        }
        return {key: each for key, each in facts.items() if each}

    def _arguments(self, command: Command) -> tuple[Argument, ...]:
        rule = self._ruleset.all_rules[command.do]
        return tuple(rule.arguments(self._state_for(command), command)) if rule.arguments else ()

    def _caught_by(self, command: Command) -> list[str]:
        catches = self._ruleset.all_rules[command.do].catches
        caught = catches(self._state_for(command), command).caught if catches else ()
        return list(dict.fromkeys(each.target for each in caught))

    def _leaf(self, command: Command) -> _Leaf:
        ruleset, arguments, aimed = self._ruleset, self._arguments(command), _aimed_at(command)
        offer = self._offer(command)
        facts = {
            "target": aimed[0] if len(aimed) == 1 else None,
            "targets": aimed if len(aimed) > 1 else None,
            "arguments": [self._argument(each) for each in arguments],
            "catches": self._caught_by(command),
            "note": offer.note and self._say(offer.note[0], value=offer.note[1]),
            "has_odds": has_odds(ruleset, command) and self._strangers.isdisjoint(named_targets(command)),
        }
        item = self._facts(command, offer)
        item = {"label": self._narrator.catalogue.word("command", command.do, item["command"]), **item}
        if isinstance(command, EndTurn):
            # Sent twice under this id, it is played once, even where its actor is the next to go.
            place = self._narrator.view.ids(self._encounter.state).index(self._who)
            item["command_id"] = f"end_turn:{self._encounter.seq}:{place}"
        return _Leaf(command, arguments, offer, item | {key: each for key, each in facts.items() if each})

    def _cost_text(self, offer: Offer) -> str:
        cost = tuple(offer.cost.items())
        if cost not in self._costs:
            parts = (self._say("describe.cost", value=value, of=name) for name, value in cost)
            self._costs[cost] = self._say("list.separator").join(parts)
        return self._costs[cost]

    def _argument(self, argument: Argument) -> Json:
        # A spell's leaves share its arguments, which may list everyone in the fight.
        if id(argument) not in self._described:
            self._described[id(argument)] = argument, argument_json(self._narrator, argument, with_text=True)
        return self._described[id(argument)][1]

    @cached_property
    def _declarations(self) -> list[tuple[Command, State[Any], Json]]:
        """Each legal command that serves another, with the state after it and its item."""
        found = []
        for command in (each for do in self._ruleset.declarations for each in self._lister(do)):
            # One that starts a turn with dice is not legal yet, so this waits for none.
            referee = Referee(self._ruleset, self._lister.state, 0, Answers())
            referee.play(command)
            after = self._lister.state
            for event in referee.events:
                after = self._ruleset.apply(after, event)
            item = {
                "label": self._narrator.command(command),
                "summary": self._ruleset.summary_of(after, command, self._narrator.catalogue.language),
                "command": self._ruleset.codec.write(command),
                "arguments": [self._argument(each) for each in self._arguments(command)],
            }
            found.append((command, after, {key: each for key, each in item.items() if each}))
        return found

    def _leaves(self, commands: Iterable[Command]) -> list[_Leaf]:
        """Return a leaf for each command, `with` the declarations that bear on it and leave it legal."""
        leaves = list(map(self._leaf, commands))
        alike: dict[str, list[_Leaf]] = {}
        for leaf in leaves if self._declarations else ():
            alike.setdefault(_manner(leaf.item["command"]), []).append(leaf)
        for first, after, item in self._declarations:
            rows: Iterable[_Row] = [[each] for each in leaves] if _aimed_at(first) else alike.values()
            # The rules remember one state at a time, so all is asked of one before the next.
            for row in [row for row in rows if self._ruleset.goes_with(self._lister.state, first, row[0].command)]:
                with suppress(Refused, InvalidInput):
                    told = item | self._changes(row[0], after)
                    for leaf in row:
                        leaf.item.setdefault("with", []).append(told)
        return leaves

    def _changes(self, leaf: _Leaf, after: State[Any]) -> Json:
        """Return what a declaration changes in a leaf, or raise if it rules it out."""
        rule = self._ruleset.all_rules[leaf.command.do]
        rule.check(after, leaf.command)
        offer = self._ruleset.offer(after, leaf.command, self._side)
        asked = [each.name for each in rule.arguments(after, leaf.command)] if rule.arguments else []
        cost = {"cost_text": self._cost_text(offer)} if offer.cost != leaf.offer.cost else {}
        return cost | ({"reopens": True} if asked != [each.name for each in leaf.arguments] else {})

    def _level(self, leaves: _Row, most: int, room: int = _ROOM) -> list[Json]:
        """Part leaves by the first thing in which they differ, and go on parting while there is `room`."""
        rows = _parted(leaves)
        if len(rows) > most and len(shelves := _shelved(leaves)) > 1:
            items = [self._shelf(run, shelves) for run in _runs(shelves)]
            return self._paged(items, most, [each["label"] for each in items])
        while True:
            # Rows of one kind open together or not at all, and the kind that adds fewest rows goes first.
            kinds = dict.fromkeys(row[0].command.do for row in rows if len(row) > 1)
            opened = ([part for row in rows for part in _laid_open(row, do)] for do in kinds)
            fitting = [each for each in opened if len(rows) < len(each) <= room]
            if not fitting:
                break
            rows = min(fitting, key=len)
        items = [row[0].item if len(row) == 1 else self._group(row) for row in rows]
        if len(items) <= most:
            return items
        if len({row[0].command.do for row in rows}) > 1:
            rest = self._level([leaf for row in rows[most - 1 :] for leaf in row], ROWS)
            return [*items[: most - 1], {"label": self._say("menu.more"), "items": rest}]
        words = [self._narrator.command_words(row[0].command) for row in rows]
        key = next((key for key in words[-1] if words[0].get(key) != words[-1][key]), "do")
        return self._paged(items, most, [each.get(key, each["do"]) for each in words])

    def _shelf(self, run: Sequence[_Heading], shelves: Mapping[_Heading, _Row]) -> Json:
        first, last = (self._say(code, value=value) for code, value in (run[0], run[-1]))
        label = self._say("menu.range", first=first, last=last) if len(run) > 1 else first
        return self._group([leaf for each in run for leaf in shelves[each]], label)

    def _paged(self, items: list[Json], most: int, names: list[str]) -> list[Json]:
        """Cut a long list into even parts, each called by its first and last names."""
        if len(items) <= most:
            return items
        size = ceil(len(items) / min(most, ceil(len(items) / most)))
        return [
            {
                "label": self._say("menu.range", first=names[page][0], last=names[page][-1]),
                "items": self._paged(items[page], ROWS, names[page]),
            }
            for page in (slice(start, start + size) for start in range(0, len(items), size))
        ]

    def _group(self, row: _Row, label: str | None = None) -> Json:
        first, *others = (each.item for each in row)
        shared: Json = {
            key: first[key]
            for key in ("summary", "cost", "cost_text", "range", "radius", "target", "ability", "names")
            if key in first and all(each.get(key) == first[key] for each in others)
        }
        shared |= {"arguments": first["arguments"]} if _is_one_choice(row) else {}
        label = label or common_label([each.command for each in row], self._narrator)
        return {"label": label, **shared, "items": self._level(row, ROWS)}


def leaves_of(item: Json) -> Iterator[Json]:
    """Yield an item if it has a command, and else all under it that have."""
    if "command" in item:
        yield item
    for each in item.get("items", ()):
        yield from leaves_of(each)


def common_label(commands: Sequence[Command], narrator: Narrator) -> str:
    """Return the words for what some commands of one kind have in common, with a gap for each thing that differs."""
    first, *others = map(narrator.view.ruleset.codec.write, commands)
    required = {field.name for field in fields_of(type(commands[0])) if field.default is attrs.NOTHING}
    shared = {key: value for key, value in first.items() if all(other.get(key) == value for other in others)}
    open_ended = [key for key in (*required, "target") if isinstance(first.get(key), str)]
    of_any = required - shared.keys() - {"target"} and narrator.catalogue.template(f"any.{first['do']}")
    if of_any or (others and shared.keys() == {"do", "actor"}):
        return of_any or narrator.verb(first["do"])
    return narrator.open_command(shared, open_ended)


def argument_json(narrator: Narrator, described: Argument, *, with_text: bool) -> Json:
    def labels(options: tuple[object, ...]) -> list[str]:
        return [narrator.option(described, each) for each in options]

    fields = {key: each for key, each in narrator.view.ruleset.codec.write(described).items() if each is not None}
    if with_text:
        fields["label"] = narrator.argument(described)
        if described.options:
            fields["labels"] = labels(described.options)
        if described.options_by is not None:
            fields["labels_by"] = {key: labels(each) for key, each in described.options_by.items()}
    return fields


def argument_of(described: Json) -> Argument:
    """Read back what `argument_json` wrote."""
    return Argument(**{key: described[key] for key in described if key not in ("label", "labels", "labels_by")})


def _aimed_at(command: Command) -> list[str]:
    headed = (getattr(command, key, None) for key in ("towards", "away_from"))
    return list(dict.fromkeys((*named_targets(command), *filter(None, headed))))


def _manner(fields: Json) -> str:
    """Return what tells a command from others at the same target."""
    return repr({key: each for key, each in fields.items() if key not in _AIMING})


def _is_one_choice(row: _Row) -> bool:
    """Tell whether commands differ only in whom they are at, which one list of `targets` then settles."""
    wide = next((each for each in row[0].arguments if each.kind == "targets"), None)
    return wide is not None and all(
        wide in each.arguments and wide.left_open_in(each.item["command"]) == wide.left_open_in(row[0].item["command"])
        for each in row
    )


def _parted(row: _Row) -> list[_Row]:
    for key in ("do", *(field.name for field in fields_of(type(row[0].command)))) if len(row) > 1 else ():
        parts: dict[object, list[_Leaf]] = {}
        for leaf in row:
            parts.setdefault(getattr(leaf.command, key), []).append(leaf)
        if len(parts) > 1:
            return list(parts.values())
    return [row[:1]] if row else []


def _laid_open(row: _Row, do: str) -> list[_Row]:
    return _parted(row) if row[0].command.do == do and not _is_one_choice(row) else [row]


def _shelved(row: _Row) -> dict[_Heading, list[_Leaf]]:
    """Part commands of one kind by the first of their headings in which they differ."""
    is_one_kind = len({each.command.do for each in row}) == 1
    for depth in range(max(len(each.offer.headings) for each in row) if is_one_kind else 0):
        parts: dict[_Heading, list[_Leaf]] = {}
        for leaf in row:
            parts.setdefault((*leaf.offer.headings[depth:], ("menu.more", None))[0], []).append(leaf)
        if len(parts) > 1:
            return parts
    return {}


def _runs(shelves: Mapping[_Heading, _Row]) -> list[list[_Heading]]:
    """Return the headings to show. Numbers, such as levels, are in order, and neighbours share while they fit."""
    if not all(isinstance(value, int) for _, value in shelves):
        return [[each] for each in shelves]
    runs: list[list[_Heading]] = [[]]
    for heading in sorted(shelves):
        if runs[-1] and len(_parted([leaf for each in (*runs[-1], heading) for leaf in shelves[each]])) > _ROOM:
            runs.append([])
        runs[-1].append(heading)
    return runs

"""Takes into the campaign what was made outside it: a fight that `create` began, and the shelf of release 1.1.0's page.

The shelf is only read. Each new key follows from an old one, so a migration that is cut short is simply run again.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from hashlib import sha256

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json, changed
from bolas.encounter.play.carrying import sheet_table
from bolas.encounter.text.errors import BolasError
from bolas.hosts.campaign import condition as conditions
from bolas.hosts.campaign.fights import Fights, Note
from bolas.hosts.campaign.sheets import PARTY, Sheets, as_newcomer, game_of, key_for, name_of, new_row
from bolas.hosts.campaign.shelf import Shelf

_NOT_TYPED = ("id", "copies", "area", "position", "definitions")
# A value under one of the page's keys may be another program's, and a log may be damaged.
_NOT_THE_PAGES = (AttributeError, KeyError, TypeError, BolasError)


def _members(encounter: Encounter) -> dict[str, Json]:
    """Return the sheets of a fight's party as they came into it."""
    own = (each for each in encounter.state.combatants.values() if each.side == PARTY)
    return {each.id: sheet_table(encounter.ruleset, each.sheet) for each in own if not getattr(each, "summoned", None)}


def adopt(note: Note, fights: Fights, sheets: Sheets) -> Note:
    """Return the note that makes a fight the campaign's last. Its party become characters, unless they are known."""
    with fights.opened(note.encounter) as encounter:
        members, sides, ruleset = _members(encounter), encounter.state.sides, encounter.ruleset.id
    kept = sheets.keep(({"ruleset": ruleset, "combatant": each} for each in members.values()), update=False)
    cast = {each["key"]: who for each, who in zip(kept, members, strict=True)}
    return changed(note, number=fights.last_number() + 1, sides=sides, cast=cast, apart=False)


class Migration:
    """Reads the keys `sheet:GAME:ID`, `fight:ENCOUNTER` and `draft`. Whatever else a program shelved is its own."""

    def __init__(self, old: Json, fights: Fights) -> None:
        self._old = {key: value for key, value in old.items() if isinstance(value, dict)}
        self._fights = fights
        self._rows: dict[str, Json] = {}
        self._notes: dict[str, Note] = {}
        self._copied: dict[str, list[Json]] = defaultdict(list)

    def run(self, sheets: Sheets, notes: Shelf, prepared: Shelf) -> None:
        for key in (each for each in self._old if each.startswith("sheet:")):
            with suppress(*_NOT_THE_PAGES):
                self._add(key, key.split(":")[1], self._old[key])
        self._read_fights()
        for key, row in ((key, row) for key, row in self._rows.items() if row["party"]):
            with suppress(*_NOT_THE_PAGES):
                self._take_last_sheet(key, row)
        fights = {}
        with suppress(*_NOT_THE_PAGES):
            fights["draft"] = self._prepared(self._old["draft"])
        sheets.add(self._rows)
        notes.put_all({key: vars(note) for key, note in self._notes.items()}, replace=False)
        prepared.put_all(fights, replace=False)

    def _add(self, origin: str, ruleset: str, entry: Json) -> str:
        row = as_newcomer(new_row({**entry, "ruleset": ruleset}, None), self._rows.values())
        key = key_for(row, sha256(ascii([origin, row["combatant"]["id"]]).encode()).hexdigest()[:12])
        self._rows[key] = row
        return key

    def _character(self, ruleset: str, table: Json, taken: Collection[str]) -> str | None:
        """Return whose sheet a table is: someone of its name, and if there are several, of its id."""
        alike = {
            row["combatant"]["id"]: key
            for key, row in self._rows.items()
            if row["party"] and row["ruleset"] == ruleset and key not in taken
            if name_of(row["combatant"]) == name_of(table)
        }
        return alike.get(table["id"]) or next(iter(alike.values()), None)

    def _read_fights(self) -> None:
        noted = {key.removeprefix("fight:"): each for key, each in self._old.items() if key.startswith("fight:")}
        after = self._old.get("draft", {}).get("after")
        began = {each: str(noted.get(each, {}).get("began", "")) for each in self._fights.logs.archive.ids()}
        order = sorted((each for each in began if each in noted or each == after), key=began.__getitem__)
        # The party and its links go on from the last fight, and from the one that Next fight was pressed in.
        going_on = [after, *filter(began.get, order[-1:])]
        for number, encounter in enumerate(order, 1):
            put_away = bool(noted.get(encounter, {}).get("put_away"))
            # One with no date is a program's, which the page only put away.
            counts = began[encounter] or encounter == after
            note = Note(
                encounter, number if counts else 0, began[encounter], put_away=put_away, apart=encounter not in going_on
            )
            self._notes[encounter] = note
            with suppress(*_NOT_THE_PAGES):
                self._notes[encounter] = self._with_cast(note) if counts else note

    def _with_cast(self, note: Note) -> Note:
        with self._fights.opened(note.encounter) as encounter:
            members, sides, ruleset = _members(encounter), encounter.state.sides, encounter.ruleset.id
        cast: dict[str, str] = {}
        for who, table in members.items():
            key = self._character(ruleset, table, cast)
            if key or not note.apart:
                cast[key or self._add(note.encounter, ruleset, {"combatant": table})] = who
        return changed(note, sides=sides, cast=cast)

    def _last_fight(self, key: str) -> Iterator[tuple[Encounter, str]]:
        for note in [each for each in self._notes.values() if key in each.cast][-1:]:
            yield self._fights.logs.get(note.encounter), note.cast[key]

    def _take_last_sheet(self, key: str, row: Json) -> None:
        """A correction or a new level went from fight to fight, and reached the kept sheet only if Keep was pressed."""
        game = game_of(row)
        self._copied[key].append(row["combatant"])
        for encounter, who in self._last_fight(key):
            head, fought = encounter.head, sheet_table(game, encounter.state[who].sheet)
            kept = game.reader(head.options).read(Sheet, row["combatant"])
            self._copied[key].append(sheet_table(game, game.settle(kept, head.ruleset_version, head.options)))
            self._correct(key, fought, {})
            self._copied[key].append(fought)

    def _prepared(self, draft: Json) -> Json:
        entries: list[Json] = []
        for at, entry in enumerate(draft["entries"]):
            table = entry["combatant"]
            if table["side"] != PARTY or table.get("copies", 1) > 1:
                entries.append({key: entry[key] for key in ("combatant", "abilities", "warnings") if key in entry})
                continue
            key = self._character(draft["ruleset"], table, [each.get("character", "") for each in entries])
            if key is not None:
                with suppress(*_NOT_THE_PAGES):
                    self._correct(key, table, self._typed_condition(key, table))
            key = key or self._add(f"draft {at}", draft["ruleset"], entry)
            entries.append({"character": key, "combatant": {k: table[k] for k in ("area",) if k in table}})
        settings = {key: draft[key] for key in ("title", "dice", "first") if key in draft}
        return settings | {"ruleset": draft["ruleset"], "options": draft["options"], "entries": entries, "revision": 1}

    def _typed_condition(self, key: str, table: Json) -> Json:
        """Return what the GM changed in a draft's row. One that is only a copy, however stale, yields to the log."""
        row = self._rows[key]
        game = game_of(row)
        held: list[Json] = []
        for encounter, who in self._last_fight(key):
            for state in map(encounter.state_at, range(encounter.seq, 0, -1)):
                if held and not (state.over and who in state.combatants):
                    break
                left = conditions.in_condition(game, table, conditions.condition_in(game, state, who))
                held.append(conditions.condition_of(game, left))
        held.append(row["start"])
        own = conditions.condition_of(game, table)
        return min((conditions.amendment(each, own) for each in held), key=len)

    def _correct(self, key: str, table: Json, changes: Json) -> None:
        """Take into a base sheet whatever a table has that none of the sheets that it may be a copy of had."""
        row = self._rows[key]
        base = row["combatant"]
        new, *copied = (conditions.in_condition(game_of(row), each, {}) for each in (table, *self._copied[key]))
        typed = [k for k in new | base if k not in _NOT_TYPED and all(new.get(k) != each.get(k) for each in copied)]
        if typed or changes:
            after = max((each.number for each in self._notes.values()), default=0)
            row["amendments"].append({"after": after, "changes": changes, "replaced": {"combatant": base}})
            row["combatant"] = {k: base[k] for k in base if k not in typed} | {k: new[k] for k in typed if k in new}

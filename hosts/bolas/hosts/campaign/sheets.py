"""The kept sheets: a bestiary, and the party.

A character is a base sheet, which an import or an edit replaces, and a condition. That is never stored: it is read from
the log of their last fight whenever it is wanted, and then takes the GM's `amendments` since that fight began.
"""

import secrets
import threading
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import count
from typing import Any

from bolas.encounter.model.values import Json
from bolas.encounter.play.ruleset import Ruleset, find_ruleset
from bolas.encounter.text.errors import InvalidInput, Refused
from bolas.encounter.text.names import normal_name
from bolas.hosts.campaign import condition as conditions
from bolas.hosts.campaign.fights import Fights, Note
from bolas.hosts.campaign.shelf import Shelf

PARTY = "party"
_CHARACTER = "character-"
_OF_A_FIGHT = ("copies", "position", "hidden", "surprised")
_WITH_COUNTERS = ("abilities", "feats", "unique_skills", "classes", "definitions")
_IMPORTED = ("combatant", "abilities", "warnings")


def key_for(row: Json, unique: str = "") -> str:
    """Return a key that says which shelf a sheet is on."""
    return (_CHARACTER if row["party"] else "sheet-") + (unique or secrets.token_hex(6))


def name_of(table: Json) -> str:
    return str(table.get("name") or table["id"])


def free_name(wanted: str, taken: Collection[str], pattern: str = "{}-{}") -> str:
    numbered = (wanted if number == 1 else pattern.format(wanted, number) for number in count(1))
    return next(each for each in numbered if each not in taken)


def under_id(table: Json, new_id: str) -> Json:
    """A sheet without a name goes by its id, and must not seem renamed."""
    return table if table["id"] == new_id else table | {"id": new_id, "name": name_of(table)}


def _without(table: Json, keys: Collection[str]) -> Json:
    return {key: value for key, value in table.items() if key not in keys}


def _figures(row: Json) -> Json:
    return _without(row["combatant"], ("id", "name", "side", "area", *_OF_A_FIGHT))


def game_of(row: Json) -> Ruleset[Any]:
    return find_ruleset(row["ruleset"])


class Sheets:
    """Each sheet is an entry as `import` gives one, with its `revision` and whether it is in the `party`."""

    def __init__(self, party: Shelf, bestiary: Shelf, fights: Fights) -> None:
        self._party = party
        self._bestiary = bestiary
        self._fights = fights
        self._keeping = threading.Lock()

    def party(self) -> dict[str, Json]:
        """Return the characters by key, oldest first, each with their base sheet."""
        return self._party.all()

    def bestiary(self) -> dict[str, Json]:
        return self._bestiary.all()

    def add(self, rows: dict[str, Json]) -> None:
        for shelf in (self._party, self._bestiary):
            shelf.put_all({key: row for key, row in rows.items() if self._shelf(key) is shelf}, replace=False)

    def get(self, key: str, revision: int | None = None) -> Json:
        """Return a sheet, unless it is no longer at a `revision`."""
        row: Json | None = self._shelf(key).get(key)
        if row is None:
            raise InvalidInput("unknown_sheet").at("key")
        if revision not in (None, row["revision"]):
            raise Refused("stale_revision", name=name_of(row["combatant"]))
        return row

    def keep(self, entries: Iterable[Json], *, party: bool | None = None, update: bool = True) -> list[Json]:
        """Keep imported entries, and return for each its `key`, `name`, `party`, `revision` and `outcome`.

        The outcome is `same` if it was kept already, and `new` if not, with the keys of any `namesakes`. A character of
        the same name is instead `updated`, with `changes`, or without `update` left as they are and `known`.
        """
        given = [new_row(each, party) for each in entries]
        with self._keeping:
            rows = self.party() | self.bestiary()
            stored, named = set(rows), defaultdict(list)
            for each, row in rows.items():
                named[_identity(row)].append(each)

            def same_as(row: Json) -> str | None:
                return next((key for key in named[_identity(row)] if _figures(rows[key]) == _figures(row)), None)

            # Nothing replaces a sheet that came with it.
            spared, told = set(map(same_as, given)), []
            for row in given:
                namesakes = named[_identity(row)]
                outcome: Json
                if key := same_as(row):
                    outcome = {"outcome": "same"}
                    if rows[key].get("retired"):
                        rows[key] = self._revise(key, rows[key], retired=False)
                elif key := _older(row, {each: rows[each] for each in namesakes if each not in spared}):
                    row = _with_servants_of(rows[key], row)
                    changes = list(conditions.differences(_figures(rows[key]), _figures(row)))
                    outcome = {"outcome": "updated", "changes": changes} if update else {"outcome": "known"}
                    rows[key] = self._reimport(key, rows[key], row) if update else rows[key]
                else:
                    key, outcome = key_for(row), {"outcome": "new", "namesakes": list(namesakes)}
                    rows[key] = as_newcomer(row, rows.values())
                    namesakes.append(key)
                spared.add(key)
                about = {"key": key, "revision": rows[key]["revision"], "name": name_of(row["combatant"])}
                told.append(outcome | about | {"party": row["party"]})
            self.add({key: row for key, row in rows.items() if key not in stored})
        return told

    def save(self, key: str, revision: int, table: Json, shown: Json | None = None) -> None:
        """Keep an edit. Of a character, only what differs from the sheet as it was `shown` changes, wounds included."""
        row, table = self.get(key, revision), _without(table, _OF_A_FIGHT)
        if not row["party"]:
            self._revise(key, row, combatant=table)
            return
        game, base, shown = game_of(row), row["combatant"], shown or self.standing(key, row)["combatant"]
        was, now = (conditions.in_condition(game, each, {}) for each in (shown, table))
        edited = [name for name in was | now if was.get(name) != now.get(name) and name != "id"]
        base = _without(base, edited) | {name: now[name] for name in edited if name in now}
        before = conditions.condition_of(game, shown)
        self._amend(key, row, conditions.amendment(before, conditions.condition_of(game, table)), {"combatant": base})

    def restore(self, key: str, revision: int) -> None:
        """Make a character whole, even a dead one. They keep what they have."""
        row = self.get(key, revision)
        if not row["party"]:
            raise InvalidInput("unknown_sheet").at("key")
        now = self.condition(key, row)[0]
        self._amend(key, row, conditions.amendment(now, conditions.restored(game_of(row), now)), {})

    def revert(self, key: str, revision: int, *, keep_both: bool = False) -> str | None:
        """Take back a character's last import, edit or restoring. With `keep_both`, return the newer sheet's key."""
        row = self.get(key, revision)
        if not row.get("amendments"):
            raise Refused("nothing_to_revert", name=name_of(row["combatant"]))
        *earlier, last = row["amendments"]
        other = key_for(row) if keep_both else None
        if other:
            self.add({other: as_newcomer(new_row(row, True), self.party().values())})
        self._revise(key, row, amendments=earlier, **last["replaced"])
        return other

    def forget(self, key: str, revision: int, *, back: bool = False) -> None:
        """Delete a monster. A character only retires, and can come `back`."""
        row = self.get(key, revision)
        if row["party"]:
            self._revise(key, row, retired=not back)
        elif not back:
            self._bestiary.put(key, None)

    def condition(self, key: str, row: Json, notes: list[Note] | None = None) -> tuple[Json, str | None]:
        """Return a character's condition, and their last fight among the `notes`, if they have had one."""
        found, number, last = row["start"], 0, None
        notes = self._fights.counted() if notes is None else notes
        for note in reversed(notes):
            if who := note.cast.get(key) or (note is notes[-1] and self.latecomer(row, note)):
                with self._fights.opened(note.encounter) as encounter:
                    found = conditions.condition_in(encounter.ruleset, encounter.state, who)
                number, last = note.number, note.encounter
                break
        for each in row["amendments"]:
            if each["after"] >= number:
                found = conditions.amended(found, each["changes"])
        return found, last

    def standing(self, key: str, row: Json, notes: list[Note] | None = None) -> Json:
        """Return a character's `combatant` as they now stand, whether they are `dead`, and their `last_fight`."""
        found, last = self.condition(key, row, notes)
        table = conditions.in_condition(game_of(row), row["combatant"], found)
        return {"combatant": table, "dead": conditions.DEAD in found, "last_fight": last}

    def latecomer(self, row: Json, note: Note) -> str | None:
        """Return a character's id in a fight that they joined after it began, or before they were kept."""
        table = row["combatant"]
        with self._fights.opened(note.encounter) as encounter:
            there = encounter.ruleset.id == row["ruleset"] and encounter.state.combatants.get(table["id"])
        is_theirs = there and (there.sheet.name or there.id, there.side) == (name_of(table), table["side"])
        return table["id"] if is_theirs and table["id"] not in note.cast.values() else None

    def _shelf(self, key: str) -> Shelf:
        return self._party if key.startswith(_CHARACTER) else self._bestiary

    def _reimport(self, key: str, row: Json, new: Json) -> Json:
        """A count that the player has changed on the sheet is the count. Any other stays as the fights left it."""
        game, old = game_of(row), row["combatant"]
        before, now = conditions.holdings(game, old), self.condition(key, row)[0]
        written = {
            path: each for path, each in conditions.holdings(game, new["combatant"]).items() if each != before.get(path)
        }
        table = under_id(new["combatant"], old["id"]) | {"side": old["side"]}
        imported = {name: new[name] for name in _IMPORTED} | {"combatant": table}
        return self._amend(key, row, conditions.amendment(now, now | written), imported)

    def _amend(self, key: str, row: Json, changes: Json, replacing: Json) -> Json:
        replaced = {name: row[name] for name in replacing if row[name] != replacing[name]}
        lost = conditions.differences(row["combatant"], replacing.get("combatant", row["combatant"]))
        if any(each["now"] is None and each["path"][0] in _WITH_COUNTERS for each in lost):
            # A counter cannot outlast its ability.
            changes |= {path: {"to": None} for path in self.condition(key, row)[0] if path.startswith("counters/")}
        if not (changes or replaced):
            return row
        made = {"after": self._fights.last_number(), "changes": changes, "replaced": replaced}
        return self._revise(key, row, amendments=[*row["amendments"], made], **replacing)

    def _revise(self, key: str, row: Json, **changes: object) -> Json:
        new = row | changes | {"revision": row["revision"] + 1}
        if not self._shelf(key).swap(key, row, new):
            raise Refused("stale_revision", name=name_of(row["combatant"]))
        return new


def _with_servants_of(old: Json, new: Json) -> Json:
    """A character's ytsheet holds no mount or golem, so importing it again takes none away."""
    servants = {each["id"]: each for row in (old, new) for each in row["combatant"].get("servants", ())}
    return new | {"combatant": new["combatant"] | {"servants": list(servants.values())}} if servants else new


def _older(row: Json, namesakes: dict[str, Json]) -> str | None:
    """Return the character whose newer sheet this is: the only one of its name, or else the one with its id."""
    ids = {each["combatant"]["id"]: key for key, each in namesakes.items() if row["party"] and not each.get("retired")}
    return next(iter(ids.values())) if len(ids) == 1 else ids.get(row["combatant"]["id"])


def _identity(row: Json) -> tuple[object, ...]:
    return row["ruleset"], row["party"], normal_name(name_of(row["combatant"]))


def new_row(entry: Json, party: bool | None) -> Json:
    table = _without(entry["combatant"], _OF_A_FIGHT)
    return {
        "ruleset": entry["ruleset"],
        "combatant": table,
        "abilities": list(entry.get("abilities", ())),
        "warnings": list(entry.get("warnings", ())),
        "party": table["side"] == PARTY if party is None else party,
        "revision": 1,
    }


def as_newcomer(row: Json, others: Iterable[Json]) -> Json:
    """Give a character an id that is theirs in every fight, since a seat names it, and their first condition."""
    if not row["party"]:
        return row
    table, taken = row["combatant"], {each["combatant"]["id"] for each in others if each["party"]}
    start = conditions.condition_of(game_of(row), table)
    return row | {"combatant": under_id(table, free_name(table["id"], taken)), "start": start, "amendments": []}

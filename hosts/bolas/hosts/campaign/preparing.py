"""Prepared fights, and beginning one. A prepared fight names its characters, so it never holds a stale copy of one."""

import threading
from datetime import UTC, datetime

from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import BolasError, InvalidInput, Refused
from bolas.hosts.campaign.fights import Fights, Note
from bolas.hosts.campaign.sheets import Sheets, free_name, name_of, under_id
from bolas.hosts.campaign.shelf import Shelf
from bolas.hosts.protocol import changes
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.params import CreateParams

NAMING_ANOTHER = ("owner", "rides")


class Prepared:
    """The fights on a shelf, each with a `revision`. One that has begun is kept, in case it is called off."""

    def __init__(self, shelf: Shelf, sheets: Sheets, fights: Fights) -> None:
        self._shelf = shelf
        self._sheets = sheets
        self._fights = fights
        self._beginning = threading.Lock()

    def waiting(self) -> dict[str, Json]:
        begun = {each.prepared for each in self._fights.counted()}
        return {key: fight for key, fight in self._shelf.all().items() if key not in begun}

    def libraries(self) -> dict[str, Json]:
        """Return, by game, all the abilities of the group's own that any fight was prepared with."""
        found: dict[str, Json] = {}
        for fight in self._shelf.all().values():
            if isinstance(library := fight["options"].get("library"), dict):
                found.setdefault(fight["ruleset"], {}).update(library)
        return found

    def save(self, key: str, revision: int, fight: Json | None) -> int:
        """Keep a fight, or with None forget it, if it is still at a `revision`. A new one's is 0. Return the next."""
        old, new = self._shelf.get(key), fight and fight | {"revision": revision + 1}
        # A request whose reply was lost comes again.
        if old == new:
            return revision + 1
        if self._begun_from(key):
            raise Refused("fight_has_begun")
        if (old["revision"] if old else 0) != revision or not self._shelf.swap(key, old, new):
            raise Refused("stale_fight")
        return revision + 1

    def scenario(self, fight: Json) -> tuple[Json, list[int], dict[str, str]]:
        """Return a fight as it would begin now, which entry each combatant is, and each character's id by their key.

        The dead and the retired are left out. No two have one id or name, and only a character has a character's id.
        """
        party, notes = self._sheets.party(), self._fights.counted()
        ids = {row["combatant"]["id"] for row in party.values()}
        tables: dict[int, Json] = {}
        cast: dict[str, str] = {}
        for at, entry in enumerate(fight["entries"]):
            key = entry.get("character")
            if key is None:
                table = {"id": ""} | entry["combatant"]
                tables[at] = under_id(table, free_name(str(table["id"]), ids)) if table["id"] else table
                ids.add(str(tables[at]["id"]))
            elif key in party and key not in cast and not party[key].get("retired"):
                now = self._sheets.standing(key, party[key], notes)
                if not now["dead"]:
                    cast[key] = now["combatant"]["id"]
                    tables[at] = now["combatant"] | entry.get("combatant", {}) | {"id": cast[key]}
        absent = {row["combatant"]["id"] for row in party.values()} - {*cast.values()}
        own, given = {name_of(each) for each in tables.values()}, set[str]()
        for at, table in tables.items():
            name = name_of(table)
            tables[at] = {k: each for k, each in table.items() if not (k in NAMING_ANOTHER and str(each) in absent)}
            if name in given:
                # What a monster is, and so what it can do by nature, goes by its own name.
                species = {"species": name} if table.get("kind") == "monster" else {}
                tables[at] = species | tables[at] | {"name": free_name(name, own | given, "{} ({})")}
            given.add(name_of(tables[at]))
        first = {"first": fight["first"]} if fight.get("first") in [t.get("side") for t in tables.values()] else {}
        settings = {key: fight[key] for key in ("ruleset", "title", "options")}
        return settings | first | {"combatant": list(tables.values())}, list(tables), cast

    def begin(self, call: Call, key: str, revision: int, *, anyway: bool) -> str:
        """Begin a fight, unless it has begun, and return its encounter. The last must be over, or left `anyway`."""
        with self._beginning:
            try:
                if not self._begun_from(key):
                    self._begin(call, key, revision, anyway=anyway)
            except BolasError:
                # Another server may have begun it meanwhile.
                if not self._begun_from(key):
                    raise
            return next(each.encounter for each in self._fights.counted() if each.prepared == key)

    def _begin(self, call: Call, key: str, revision: int, *, anyway: bool) -> None:
        fight, notes = self._shelf.get(key), self._fights.all()
        if fight is None:
            raise InvalidInput("unknown_fight").at("key")
        if fight["revision"] != revision:
            raise Refused("stale_fight")
        for last in self._fights.counted()[-1:]:
            self._leave(last, anyway=anyway)
        scenario, _, cast = self.scenario(fight | {"title": fight["title"] or call.catalogue.text("table.untitled")})
        sides = tuple(dict.fromkeys(sheet.side for sheet in changes.read_stepless(scenario).sheets))
        # Two servers that begin it at once choose one id, and the store lets only one of them make it.
        encounter = free_name(
            f"fight-{key}", [each.encounter for each in notes if each.called_off or each.prepared != key]
        )
        number, began = 1 + max((each.number for each in notes), default=0), datetime.now(UTC).isoformat("T", "seconds")
        self._fights.keep(Note(encounter, number, began, sides, cast, key))
        call.hold(encounter)
        changes.create(call, CreateParams(encounter=encounter, scenario=scenario, dice=fight["dice"]))
        call.let_go()

    def _leave(self, last: Note, *, anyway: bool) -> None:
        with self._fights.opened(last.encounter) as encounter:
            if not (anyway or (encounter.state.over and encounter.prompt is None)):
                raise Refused("fight_unfinished", name=encounter.head.title or last.encounter)
        # Only the last fight is searched for those who joined it late, so they are noted now.
        others = {key: row for key, row in self._sheets.party().items() if key not in last.cast}
        if late := {key: who for key, row in others.items() if (who := self._sheets.latecomer(row, last))}:
            self._fights.keep(last, cast={**last.cast, **late})

    def _begun_from(self, key: str) -> Note | None:
        return next((each for each in self._fights.counted() if each.prepared == key), None)

"""Takes into the campaign what was made outside it: a fight that `create` began, and the shelf of release 1.1.0's page.

The shelf is only read. Each new key follows from an old one, so a migration that is cut short is simply run again.
"""

from contextlib import suppress
from hashlib import sha256

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.values import Json, changed
from bolas.encounter.play.carrying import sheet_table
from bolas.encounter.text.errors import BolasError
from bolas.hosts.campaign import condition as conditions
from bolas.hosts.campaign.fights import Fights, Note
from bolas.hosts.campaign.sheets import PARTY, Sheets, as_newcomer, game_of, key_for, name_of, new_row
from bolas.hosts.campaign.shelf import Shelf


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
        self._keys: dict[str, str] = {}
        self._notes: dict[str, Note] = {}
        self._draft = self._old.get("draft", {})

    def run(self, sheets: Sheets, notes: Shelf, prepared: Shelf) -> None:
        for key, entry in self._old.items():
            if key.startswith("sheet:"):
                with suppress(*_NOT_THE_PAGES):
                    self._add(key, {**entry, "ruleset": key.split(":")[1]})
        noted = {key.removeprefix("fight:"): each for key, each in self._old.items() if key.startswith("fight:")}
        logged = sorted(
            (e for e in noted if e.strip() and e in self._fights.logs.archive),
            key=lambda e: str(noted[e].get("began", "")),
        )
        # The party goes on from the fight that Next fight was pressed in, and from the last.
        last = [*(each for each in logged[-1:] if "began" in noted[each]), self._draft.get("after")]
        if isinstance(after := last[-1], str) and after not in logged and after in self._fights.logs.archive:
            logged.append(after)
        for number, encounter in enumerate(logged, 1):
            old = noted.get(encounter, {})
            note = Note(
                encounter,
                number,
                str(old.get("began", "")),
                put_away=bool(old.get("put_away")),
                apart=encounter not in last,
            )
            self._notes[encounter] = note
            with suppress(*_NOT_THE_PAGES):
                self._notes[encounter] = self._with_cast(note, old.get("sheets", {}))
        fight = {}
        with suppress(*_NOT_THE_PAGES):
            fight = {"draft": self._prepared()} if self._draft["entries"] or self._draft["options"] else {}
        sheets.add(self._rows)
        notes.put_all({key: vars(note) for key, note in self._notes.items()}, replace=False)
        prepared.put_all(fight, replace=False)

    def _add(self, origin: str, entry: Json) -> str:
        row = as_newcomer(new_row(entry, None), self._rows.values())
        name_of(row["combatant"])
        key = self._keys[origin] = key_for(row, sha256(origin.encode(errors="replace")).hexdigest()[:12])
        self._rows[key] = row
        return key

    def _character(self, ruleset: str, table: Json, old_key: str | None, taken: Json) -> str | None:
        """Return whose sheet a table is. Keep gave a sheet a new key, so the name may have to do."""
        alike = [
            key
            for key, row in self._rows.items()
            if row["party"]
            and key not in taken
            and (row["ruleset"], name_of(row["combatant"])) == (ruleset, name_of(table))
        ]
        picked = self._keys.get(old_key or "")
        return picked if picked in alike else next(reversed(alike), None)

    def _with_cast(self, note: Note, picked: Json) -> Note:
        with self._fights.opened(note.encounter) as encounter:
            members, sides, ruleset = _members(encounter), encounter.state.sides, encounter.ruleset.id
        cast: dict[str, str] = {}
        for who, table in members.items():
            key = self._character(ruleset, table, picked.get(who), cast)
            if key is None and not note.apart:
                key = self._add(f"{note.encounter} {who}", {"ruleset": ruleset, "combatant": table})
            if key is not None:
                cast[key] = who
        return changed(note, sides=sides, cast=cast)

    def _prepared(self) -> Json:
        draft, entries = self._draft, []
        cast: Json = {}
        for at, entry in enumerate(draft["entries"]):
            table = entry["combatant"]
            if table["side"] != PARTY or table.get("copies", 1) > 1:
                entries.append({key: entry[key] for key in ("combatant", "abilities", "warnings") if key in entry})
                continue
            key = self._character(draft["ruleset"], table, entry.get("key"), cast)
            key = key or self._add(f"draft {at}", {**entry, "ruleset": draft["ruleset"]})
            cast[key] = True
            self._take_corrections(key, table)
            entries.append({"character": key, "combatant": {k: table[k] for k in ("area",) if k in table}})
        settings = {key: draft[key] for key in ("ruleset", "title", "options", "dice", "first") if key in draft}
        return settings | {"entries": entries, "revision": 1}

    def _take_corrections(self, key: str, table: Json) -> None:
        """A draft's row was a copy, of a kept sheet or of a fight's. Only what the GM then typed into it is news."""
        row = self._rows[key]
        game, base = game_of(row), row["combatant"]
        copied, now, held = base, row["start"], [row["start"]]
        for note in [each for each in self._notes.values() if key in each.cast][-1:]:
            with self._fights.opened(note.encounter) as encounter:
                who, moments = note.cast[key], [encounter.state]
                while moments[-1].over and len(moments) < encounter.seq:
                    moments.append(encounter.state_at(encounter.seq - len(moments)))
                left = [conditions.condition_in(game, each, who) for each in moments if who in each.combatants]
                now, held = (
                    left[0],
                    [
                        *held,
                        *(conditions.condition_of(game, conditions.in_condition(game, table, each)) for each in left),
                    ],
                )
                copied = sheet_table(game, encounter.state[who].sheet)
        plain = [conditions.in_condition(game, each, {}) for each in (table, base, copied)]
        typed = {
            k: each
            for k, each in plain[0].items()
            if k not in _NOT_TYPED and each not in (plain[1].get(k), plain[2].get(k))
        }
        own = conditions.condition_of(game, table)
        known = conditions.condition_of(game, conditions.in_condition(game, table, now))
        changes = {} if own in held else conditions.amendment(known, own)
        if typed or changes:
            made = {"after": len(self._notes), "changes": changes, "replaced": {"combatant": base}}
            row |= {"combatant": base | typed, "amendments": [made]}


_NOT_TYPED = ("id", "copies", "area", "definitions")
# A value under one of the page's keys may be another program's, and a log may be damaged.
_NOT_THE_PAGES = (AttributeError, KeyError, TypeError, BolasError)

"""The methods that keep a campaign: its sheets, its prepared fights, and those that it has begun."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from bolas.encounter.codec.as_written import as_written
from bolas.encounter.encounter import Encounter
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json
from bolas.encounter.play.carrying import sheet_table
from bolas.encounter.play.ruleset import find_ruleset
from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.hosts.campaign import params as given
from bolas.hosts.campaign.adopting import Migration, adopt
from bolas.hosts.campaign.fights import Fights, Note
from bolas.hosts.campaign.preparing import NAMING_ANOTHER, Prepared
from bolas.hosts.campaign.sheets import Sheets
from bolas.hosts.campaign.shelf import Shelves
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.changes import read_stepless
from bolas.hosts.protocol.dispatcher import Method
from bolas.hosts.protocol.params import Params
from bolas.replay.story.narration import Narrator, status_card
from bolas.replay.story.views import View

_SHOWN = ("ruleset", "party", "revision", "combatant", "abilities", "warnings")
_IN_BRIEF = ("id", "name", "side", "kind", "level", "classification", "undead", "hp", "mp", "brawn", "finesse")


class Keeper:
    """A campaign's `sheets`, `prepared` fights and `fights`. `on_move()` is called when its links move on."""

    def __init__(self, shelves: Shelves) -> None:
        self.fights = Fights(shelves("fights"))
        self.on_move: Callable[[], object] = lambda: None
        self._sheets = Sheets(shelves("party"), shelves("bestiary"), self.fights)
        self._prepared = Prepared(shelves("prepared"), self._sheets, self.fights)
        self._shelves = shelves
        self._is_migrated = False
        self._migrating = threading.Lock()

    @property
    def sheets(self) -> Sheets:
        self._migrate()
        return self._sheets

    @property
    def prepared(self) -> Prepared:
        self._migrate()
        return self._prepared

    def _migrate(self) -> None:
        with self._migrating:
            shelves = self._shelves
            if (
                not self._is_migrated
                and shelves("campaign").get("migrated") is None
                and (old := shelves("shelf").all())
            ):
                Migration(old, self.fights).run(self._sheets, shelves("fights"), shelves("prepared"))
                shelves("campaign").put("migrated", True)
            self._is_migrated = True

    def methods(self) -> dict[str, Method]:
        methods: dict[str, tuple[type[Params], Callable[[Call, Any], Json]]] = {
            "campaign": (Params, self._campaign),
            "bestiary": (Params, self._bestiary),
            "sheet": (given.KeyParams, self._sheet),
            "keep_sheets": (given.KeepSheetsParams, self._keep_sheets),
            "save_sheet": (given.SaveSheetParams, self._save_sheet),
            "restore_sheet": (given.RevisionParams, self._restore_sheet),
            "revert_sheet": (given.RevertSheetParams, self._revert_sheet),
            "forget_sheet": (given.ForgetSheetParams, self._forget_sheet),
            "save_fight": (given.SaveFightParams, self._save_fight),
            "preview_fight": (given.PreviewFightParams, self._preview_fight),
            "begin_fight": (given.BeginFightParams, self._begin_fight),
            "mark_fight": (given.MarkFightParams, self._mark_fight),
        }
        return {name: Method(*each, gm_only=True) for name, each in methods.items()}

    def _campaign(self, call: Call, params: Params) -> Json:
        party, notes, libraries = self.sheets.party(), self.fights.all(), self.prepared.libraries()
        counted = self.fights.counted()
        return {
            "party": [self._shown(call, key, row, libraries, counted) for key, row in party.items()],
            "prepared": [{"key": key, **fight} for key, fight in self.prepared.waiting().items()],
            "fights": [vars(each) for each in notes],
            "settings": self._settings(counted[-1]) if counted else None,
        }

    def _settings(self, note: Note) -> Json | None:
        """Return what the next fight is likely to share with one before."""
        with suppress(BolasError), self.fights.opened(note.encounter) as encounter:
            head = encounter.head
            options = {key: each for key, each in as_written(head.options).items() if key != "walls"}
            return {"ruleset": head.ruleset.id, "options": options, "dice": "manual" if head.manual else "auto"}
        return None

    def _shown(
        self, call: Call, key: str, row: Json, libraries: dict[str, Json], notes: list[Note] | None = None
    ) -> Json:
        shown: Json = {"key": key} | {name: row[name] for name in _SHOWN}
        if not row["party"]:
            return shown
        shown |= {"retired": row.get("retired", False), "changes": len(row["amendments"])}
        try:
            shown |= self.sheets.standing(key, row, notes)
            shown |= _card(row["ruleset"], shown["combatant"], libraries.get(row["ruleset"]), call.language)
        except BolasError as error:
            # One damaged log must not hide the rest of the campaign.
            shown["error"] = error.text(call.catalogue)
        return shown

    def _bestiary(self, call: Call, params: Params) -> Json:
        def brief(table: Json) -> Json:
            sections = {"sections": [{"hp": each["hp"]} for each in table["sections"]]} if "sections" in table else {}
            return {key: table[key] for key in _IN_BRIEF if key in table} | sections

        rows = self.sheets.bestiary()
        kinds = {kind for row in rows.values() if (kind := row["combatant"].get("classification"))} | {"undead"}
        catalogue = call.catalogue
        return {
            "kinds": {kind: catalogue.word("classification", kind) for kind in sorted(kinds)},
            "sheets": [
                {
                    "key": key,
                    "revision": row["revision"],
                    "ruleset": row["ruleset"],
                    "combatant": brief(row["combatant"]),
                }
                for key, row in rows.items()
            ],
        }

    def _sheet(self, call: Call, params: given.KeyParams) -> Json:
        return self._shown(call, params.key, self.sheets.get(params.key), self.prepared.libraries())

    def _keep_sheets(self, call: Call, params: given.KeepSheetsParams) -> Json:
        entries, sound = [], cache(lambda ruleset: self._checker(ruleset, params.library))
        for number, entry in enumerate(params.entries, 1):
            table = sound(entry.ruleset)(entry.combatant, f"entries[{number}].combatant")
            entries.append(vars(entry) | {"ruleset": find_ruleset(entry.ruleset).id, "combatant": table})
        return {"kept": self.sheets.keep(entries, party=params.party, update=params.update)}

    def _save_sheet(self, call: Call, params: given.SaveSheetParams) -> Json:
        sound = self._checker(self.sheets.get(params.key)["ruleset"], params.library)
        table, shown = sound(params.combatant, "combatant"), None
        # A sheet that is no longer sound can still be mended.
        with suppress(InvalidInput):
            shown = params.shown and sound(params.shown, "shown")
        self.sheets.save(params.key, params.revision, table, shown)
        return self._sheet(call, params)

    def _checker(self, ruleset: str, library: Json | None) -> Callable[[Json, str], Json]:
        """Return a function that checks a sheet at a place, and gives it in its usual spelling."""
        game = find_ruleset(ruleset)
        library = self.prepared.libraries().get(game.id, {}) | (library or {})
        options: object = game.reader().read(game.options, {"library": library} if library else {})
        return lambda table, place: sheet_table(game, game.reader(options).read(Sheet, table, place))

    def _restore_sheet(self, call: Call, params: given.RevisionParams) -> Json:
        self.sheets.restore(params.key, params.revision)
        return self._sheet(call, params)

    def _revert_sheet(self, call: Call, params: given.RevertSheetParams) -> Json:
        other = self.sheets.revert(params.key, params.revision, keep_both=params.keep_both)
        return self._sheet(call, params) | {"other": other}

    def _forget_sheet(self, call: Call, params: given.ForgetSheetParams) -> Json:
        self.sheets.forget(params.key, params.revision, back=params.back)
        return {}

    def _save_fight(self, call: Call, params: given.SaveFightParams) -> Json:
        fight = None if params.fight is None else _plain(params.fight)
        return {"revision": self.prepared.save(params.key, params.revision, fight)}

    def _preview_fight(self, call: Call, params: given.PreviewFightParams) -> Json:
        scenario, rows, _ = self.prepared.scenario(_plain(params.fight))
        try:
            found: list[BolasError] = list(read_stepless(scenario).warnings)
            is_sound = True
        except InvalidInput as error:
            found, is_sound = [error], False
        problems = [{"code": each.code, "place": each.place, "text": each.cause(call.catalogue)} for each in found]
        return {"scenario": scenario, "entries": rows, "sound": is_sound, "problems": problems}

    def _begin_fight(self, call: Call, params: given.BeginFightParams) -> Json:
        encounter = self.prepared.begin(call, params.key, params.revision, anyway=params.anyway)
        self.on_move()
        return {"encounter": encounter}

    def _mark_fight(self, call: Call, params: given.MarkFightParams) -> Json:
        sheets, encounter = self.sheets, params.fight
        if encounter not in self.fights.logs.archive:
            raise InvalidInput("unknown_encounter", name=encounter).at("fight")
        note = next((each for each in self.fights.all() if each.encounter == encounter), Note(encounter, 0, apart=True))
        if params.adopt and not note.number:
            note = adopt(note, self.fights, sheets)
        marks = {"put_away": params.put_away, "called_off": params.called_off}
        self.fights.keep(note, **{key: each for key, each in marks.items() if each is not None})
        self.on_move()
        return {}


def _card(ruleset: str, table: Json, library: Json | None, language: str) -> Json:
    """Return how someone would look as a fight began. That is for the rules to say, so one is begun in memory."""
    alone = {key: each for key, each in table.items() if key not in NAMING_ANOTHER}
    options = {"library": library} if library else {}
    begun = Encounter.start(find_ruleset(ruleset), [alone], first=table["side"], options=options, manual=True)
    narrator = Narrator(View.of(begun), language)
    items = table["items"] if isinstance(table.get("items"), dict) else {}
    carries = [[narrator.value("items", name), count] for name, count in items.items() if count]
    return status_card(narrator, begun.state, table["id"]) | {"carries": carries}


def _plain(fight: given.PreparedFight) -> Json:
    """Return a fight as a shelf gives it back."""
    return {"title": "", "dice": fight.dice} | as_written(fight) | {"ruleset": find_ruleset(fight.ruleset).id}

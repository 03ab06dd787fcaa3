"""Forms for sheets, described from their classes' annotations, so that a page needs to know no game and no key.

A game may keep a `forms.toml` beside its messages, to say which fields come first and to name its recipes. A recipe
works a sheet out from less, such as a level. The manual's page on new rulesets has the keys.
"""

import pkgutil
import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import attrs

from bolas.encounter.abilities.definitions import ABILITY
from bolas.encounter.abilities.ruleset import AbilityRuleset
from bolas.encounter.codec.written import Reader
from bolas.encounter.model.annotations import Outline, fields_of, outline_of
from bolas.encounter.model.geometry import IsPoint
from bolas.encounter.model.marks import Between, ShortFor
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json
from bolas.encounter.play.ruleset import find_ruleset
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import BolasError, InvalidInput, Refused
from bolas.encounter.text.names import Vocabulary
from bolas.hosts.campaign import params as given
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.dispatcher import Method

_NEVER_ASKED = ("id", "side", "copies", "host", "definitions", "stated")
"""A sheet's keys that belong to its place in a fight, or to a program."""
_TYPES = {int: "number", float: "number", str: "text", bool: "flag"}


def form_methods(libraries: Callable[[], Mapping[str, Json]]) -> dict[str, Method]:
    """Return the methods. A sheet may keep abilities from any of the campaign's `libraries()`, which are by game."""
    return {
        "sheet_form": Method(given.FormParams, lambda call, asked: Forms(call, asked).describe(), gm_only=True),
        "make_sheet": Method(
            given.MakeSheetParams, lambda call, asked: Forms(call, asked).make(asked.given), gm_only=True
        ),
        "check_sheet": Method(
            given.CheckSheetParams,
            lambda call, asked: Forms(call, asked, libraries()).check(asked.combatant),
            gm_only=True,
        ),
    }


@cache
def _layout(package: str) -> Json:
    file = files(package) / "forms.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


class Forms:
    """One game's form for a kind of sheet, under some options and in one language."""

    def __init__(self, call: Call, asked: given.FormParams, libraries: Mapping[str, Json] | None = None) -> None:
        self.game = game = find_ruleset(asked.ruleset)
        options = dict(asked.options or {})
        own = Reader().read(dict[str, Any], options.get("library") or {}, "options.library")
        if library := (libraries or {}).get(game.id, {}) | own | (asked.library or {}):
            options["library"] = library
        self.options: Any = game.reader().read(game.options, options, "options")
        self.reader = game.reader(self.options)
        self.catalogue = Catalogue(call.language, prefer=game.messages)
        self.layout = _layout(game.messages)
        self.kind = asked.kind
        self.recipe: Json | None = self.layout.get("recipe", {}).get(asked.kind)
        self._abilities: dict[str, Json] = {}

    def describe(self) -> Json:
        usual = self.game.sheets[0]
        cls = next((each for each in self.game.sheets if each.kind == self.kind), usual)
        sheet = self._record(cls)
        start = {"side": "party" if self.kind == Sheet.kind else "foes"} | ({} if cls is usual else {"kind": cls.kind})
        described: Json = {"sheet": sheet, "start": start | sheet["start"], "recipe": None}
        described["options"] = [each["key"] for each in sheet["fields"] if each["key"] in vars(self.options)]
        if self.recipe:
            asks = self._record(pkgutil.resolve_name(self.recipe["asks"]))
            described["recipe"] = asks | {"alone": self.recipe.get("alone", False)}
        return described

    def make(self, answers: Json | None) -> Json:
        if self.recipe is None:
            raise InvalidInput("no_recipe", kind=self.kind).at("kind")
        made: Json = pkgutil.resolve_name(self.recipe["makes"])(answers, self.catalogue)
        return {"given": answers, **made, "problems": self._told(made.get("problems", ()))}

    def check(self, table: Json) -> Json:
        self.reader.read(Sheet, table, "combatant")
        return {"problems": self._told(self.reader.warnings)}

    def _told(self, problems: Iterable[BolasError]) -> list[Json]:
        return [
            {"code": each.code, "place": each.place, "details": {"name": each.details.get("name")}}
            | {"text": each.cause(self.catalogue), "fatal": isinstance(each, InvalidInput)}
            | {"illegal": isinstance(each, Refused)}
            for each in problems
        ]

    def _record(self, cls: type) -> Json:
        # What is said of a class holds for its subclasses, unless they say otherwise.
        said = [self.layout.get(each.__name__, {}) for each in reversed(cls.__mro__)]
        own = {key: value for each in said for key, value in each.items()}
        omitted = {*(_NEVER_ASKED if cls in self.game.sheets else ()), *(k for e in said for k in e.get("omit", ()))}
        usual: list[str] = own.get("usual", [])
        fields = []
        for field in fields_of(cls):
            key = field.name
            hints = self.layout.get("key", {}).get(key, {}) | own.get("key", {}).get(key, {})
            shape = None if key in omitted else self._shape(outline_of(field.type), key, hints)
            if shape is not None:
                is_required = field.default is attrs.NOTHING
                is_plain = isinstance(field.default, int | str) and key not in getattr(cls, "WORKED_OUT", ())
                label = self._word(key, f"table.key_of.{cls.__name__}", "table.key") or _readable(key)
                shape |= {"key": key, "label": label, "required": is_required}
                shape |= {"usual": is_required or key in usual or not usual}
                fields.append(shape | {"default": field.default if is_plain else None})
        fields.sort(key=lambda each: usual.index(each["key"]) if each["key"] in usual else len(usual))
        return {"type": "record", "fields": fields, "start": own.get("start", {})}

    def _shape(self, outline: Outline, key: str, hints: Json) -> Json | None:
        """Return how to ask for a value, or None for what only its text can say, such as a list of verbs."""
        if outline.kind == "union":
            if len(outline.options) == 1:
                return self._shape(outline.options[0], key, hints)
            is_plain = all(each.kind == "plain" for each in outline.options)
            return {"type": "number"} if is_plain else None
        if outline.marked(IsPoint):
            return None
        if outline.kind == "record":
            short = outline.marked(ShortFor)
            return self._record(outline.base) | {"short": short and short.key}
        if outline.kind in ("list", "table"):
            names = self._shape(outline.parts[0], key, hints) if outline.kind == "table" else None
            entry = self._shape(outline.parts[-1], key, {} if names else hints)
            return entry and {"type": outline.kind, "entry": entry, "names": names, "first": hints.get("first")}
        if choice := self._choice(outline, key, hints):
            return choice
        bounds = outline.marked(Between)
        plain = {"type": _TYPES.get(outline.base), "least": bounds and bounds.low, "among": hints.get("among")}
        return plain if plain["type"] else None

    def _choice(self, outline: Outline, key: str, hints: Json) -> Json | None:
        marks = (getattr(each, "suggested", each) for each in outline.marks)
        known = next((self.reader.names.get(each, each) for each in marks if isinstance(each, Vocabulary)), None)
        if known is None and outline.kind != "choice" and "names" not in hints:
            return None
        if "abilities" in hints or ABILITY in outline.marks:
            return {"type": "choice", "options": self._offered(hints.get("abilities")), "open": False}
        names = known.names if known else dict.fromkeys(hints.get("names") or outline.base, ())
        kinds = (f"table.value_of.{key}", *hints.get("words", ()), *([known.kind] if known else ()), key, "table.value")
        options = []
        for name, others in names.items():
            spelled = self.catalogue.language == "ja" and next((each for each in others if not each.isascii()), None)
            label = self._word(name, *kinds) or spelled or _readable(name)
            summary = self._word(name, *hints.get("summaries", ()))
            options.append({"value": name, "label": label, "summary": summary, "also": list(others)})
        return {"type": "choice", "options": options, "open": known.is_open if known else outline.kind != "choice"}

    def _offered(self, kinds: list[str] | None) -> list[Json]:
        game, language = self.game, self.catalogue.language
        if not isinstance(game, AbilityRuleset):
            return []
        offered = {name: each for name, each in game.on_offer(self.options).items() if not kinds or each.kind in kinds}
        for name in offered.keys() - self._abilities.keys():
            ability = offered[name]
            self._abilities[name] = {
                "value": name,
                "label": (language == "ja" and ability.ja) or name,
                "summary": game.in_words(game.from_library(name, self.options), language),
                "also": list(ability.spellings),
                "needs": list(getattr(ability, "needs", ())),
            }
        return [self._abilities[name] for name in offered]

    def _word(self, name: str, *kinds: str) -> str | None:
        found = (self.catalogue.template(f"{kind}.{name}") for kind in kinds)
        return next((each[:1].upper() + each[1:] for each in found if each and "{" not in each), None)


def _readable(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")

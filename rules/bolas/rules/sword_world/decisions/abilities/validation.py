"""Holds what a sheet says of its abilities against their definitions, so that none is ignored in silence."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from typing import Any, cast

from bolas.encounter.authoring import InputWarning, InvalidInput, changed, check_unique, unknown
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.primitives import Harm, Trigger
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.facts.schools import RANK_BY_CONTRACTS, magic_of
from bolas.rules.sword_world.facts.sheet_parts import IMPOSSIBLE, Listed
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import full_hp

_ENTRY_KEYS = ("value", "guard", "ranged", "standard_value", "damage", "element", "area", "range", "radius")


def vet_abilities(sheet: Character | Monster, options: Options, warnings: list[InputWarning]) -> None:
    known: Mapping[str, Ability] = ChainMap(cast(Any, options.abilities.abilities), dict(sheet.definitions or {}))
    listed = [(f"feats[{number}]", Listed(name=name)) for number, name in enumerate(sheet.feats, 1)]
    listed += [(f"abilities[{number}]", entry) for number, entry in enumerate(sheet.abilities, 1)]
    if _is_of_other_edition(sheet, options):
        code = "sheet_later_edition" if sheet.edition == "2.5" else "sheet_earlier_edition"
        idle = [each.name for _, each in listed if each.name in known and known[each.name].only_in == sheet.edition]
        warnings.append(InputWarning(code, idle=idle).at("edition"))
    keys = ((each.name, each.section, each.named_element) for each in sheet.abilities)
    check_unique([" ".join(filter(None, each)) for each in keys], "abilities")
    if isinstance(sheet, Character):
        if sheet.contracts is not None and len(sheet.contracts) not in RANK_BY_CONTRACTS:
            warnings.append(InputWarning("odd_contracts").at("contracts"))
        innate = options.abilities.innate(sheet.race, None, sheet.race)
        listed += [("race", Listed(name=name)) for name in innate if name not in sheet.lacks_traits]
    for place, entry in (each for each in listed if each[1].name in known):
        try:
            warnings += (each.at(place) for each in _doubts(entry, known[entry.name], sheet, options))
        except InvalidInput as error:
            # A bad expression is the library's, and is reported in its own file.
            if not error.place.startswith(("effects", "lasting", "use", "counters")):
                raise error.at(place) from None


def _is_of_other_edition(sheet: Character | Monster, options: Options) -> bool:
    return sheet.edition not in (None, options.edition)


def _doubts(entry: Listed, ability: Ability, sheet: Character | Monster, options: Options) -> Iterator[InputWarning]:
    for key, section in (
        ("section", entry.section),
        ("guard", entry.guard),
        *(("guards", each) for each in entry.guards),
    ):
        if section is not None and section not in full_hp(sheet):
            raise unknown("section", section, full_hp(sheet)).at(key)
    if ability.kind == "item":
        raise InvalidInput("item_among_abilities", name=entry.name)
    if isinstance(entry.value, str):
        if ("value_impossible" if entry.value == IMPOSSIBLE else "listed_element") not in _words_in(ability):
            raise InvalidInput("value_is_a_number", ability=entry.name).at("value")
        entry = entry if entry.value == IMPOSSIBLE else changed(entry, value=None, element=entry.named_element)
    for key in (key for key in ability.needs if getattr(entry, key) is None and not (key == "guard" and entry.guards)):
        if key != "value" or (entry.damage is None and entry.ranged is None):
            raise InvalidInput("ability_needs_key", ability=entry.name, name=key)
    read = _keys_read_by(ability)
    for key in (key for key in _ENTRY_KEYS if getattr(entry, key) is not None and key not in read):
        yield InputWarning("key_not_read", ability=entry.name, name=key)
    for figure in _figures_lacking(entry, ability, sheet):
        yield InputWarning("figure_lacking", ability=entry.name, name=figure)
    if ability.manual:
        yield InputWarning("left_to_the_gm", ability=entry.name)
    elif ability.only_in not in (None, options.edition) and not _is_of_other_edition(sheet, options):
        yield InputWarning("other_edition", ability=entry.name, edition=ability.only_in)
    elif ability.kind == "spell" and ability.school not in magic_of(sheet) and entry.value is None:
        yield InputWarning("no_magic_power", ability=entry.name)


def _figures_lacking(entry: Listed, ability: Ability, sheet: Character | Monster) -> list[str]:
    """Return the figures that an ability counts on, and that would come to 0 because the sheet gives none."""
    words = _words_in(ability)
    bonuses = [each for each in sorted(words) if each.endswith("_bonus") and getattr(sheet, each, 0) is None]
    has_magic = bool(sheet.magic or sheet.spells) or entry.value is not None or ability.kind == "spell"
    bonuses += ["magic"] * ("magic_power" in words and not has_magic)
    givers = (entry.value, entry.damage, entry.ranged, ability.value, ability.use and ability.use.value_for(None, None))
    return [*bonuses, *["value"] * ("value" in words and all(each is None for each in givers))]


def _words_in(ability: Ability) -> frozenset[str]:
    return LANGUAGE.reads(ability)


def _keys_read_by(ability: Ability) -> set[str]:
    words, is_used = _words_in(ability), ability.use is not None
    triggers = [each.long_form() for each in (*ability.effects, *ability.lasting) if isinstance(each, Trigger)]
    harms = any(isinstance(verb, Harm) for each in triggers for verb in each.do)
    read = {
        "value": bool(words & {"value", "magic_power"}) or ability.kind == "spell",
        "ranged": "ranged_value" in words,
        "guard": "guarded" in words,
        **dict.fromkeys(("area", "range", "radius"), is_used),
        "standard_value": is_used or any(each.resisted_by for each in triggers),
        "damage": is_used or harms or any(each.squeeze for each in triggers),
        "element": is_used or harms or "listed_element" in words or any(each.element for each in triggers),
    }
    return set(filter(read.get, read))

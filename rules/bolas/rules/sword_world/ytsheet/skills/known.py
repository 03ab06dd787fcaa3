"""Skills that are known by name, and the feats that a heading lists. The entry's own numbers come first."""

import re
from functools import cache, lru_cache
from typing import Any

from bolas.encounter.authoring import Json, normal_name
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written
from bolas.rules.sword_world.ytsheet.skills.grammar import (
    REMEMBERED,
    caught,
    compiled,
    grammar,
    named_in,
    number_of,
    pattern,
    without,
)
from bolas.rules.sword_world.ytsheet.skills.prose import Prose

_WITHOUT_LIMIT = 99


@cache
def _aliases() -> dict[str, list[str]]:
    return {normal_name(name): meant for name, meant in grammar()["aliases"].items()}


@lru_cache(maxsize=REMEMBERED)
def feats_named(name: str) -> list[str]:
    """Return the shipped feats, techniques or declared skills that a name stands for."""
    spellings = (name, name.replace(":", "/"), name.removesuffix(" I"), name.removesuffix("s"), f"{name}s")
    usual = next(filter(None, map(shipped().find, spellings)), None)
    if usual is None:
        return _aliases().get(normal_name(name.replace(":", "/")), [])
    ability = shipped().abilities[usual]
    return [usual] if (ability.kind in ("feat", "technique") or ability.declared) and not ability.manual else []


@lru_cache(maxsize=REMEMBERED)
def _kinds_named(name: str) -> list[Json]:
    """Return the grammar's kinds that a name may stand for. A feat that has none is known by its name alone."""
    kinds = [kind for kind in grammar()["kinds"] if "by" in kind and compiled(kind["by"]).fullmatch(name)]
    feats = feats_named(name)
    if kinds or not feats or feats[0] in grammar()["declared"] or pattern("for_characters").match(feats[0]):
        return kinds
    kind: Json = next((kind for kind in grammar()["kinds"] if kind.get("is") == feats[0]), {})
    is_about_blows = bool(shipped().abilities[feats[0]].declared)
    return [{"chosen": True, "by_section": is_about_blows, **kind, "is": feats[0], "with": feats[1:]}]


@lru_cache(maxsize=REMEMBERED)
def is_known(name: str) -> bool:
    by_form = ("immunity", "vulnerability", "obstacle", "grants", "no_effect")
    return any(pattern(each).match(name) for each in by_form) or bool(feats_named(name) or _kinds_named(name))


def _elements_of(name: str, form: str) -> list[str]:
    """Return the elements in a name such as `Poison & Disease Immunity`, if it holds nothing else."""
    match = pattern(form).match(name)
    listed = match and (match["before"] or match["after"])
    if not listed or pattern("between_elements").sub("", without("elements", listed)):
        return []
    return named_in("elements", listed)


def read_immunity(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    elements = _elements_of(written.skill.name, "immunity")
    if not elements:
        return None
    prose.take_each("immune", lambda match: set(named_in("elements", match[0])) <= set(elements))
    is_weak = "psychic" in elements and pattern("weakly").search(written.skill.name)
    listed = [{"name": f"{each.title()} Immunity"} for each in elements if not (is_weak and each == "psychic")]
    return Play(listed, {"effects": [{"soften": "ignore", "when": ["psychic", "weak"]}]} if is_weak else None)


def read_vulnerability(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    elements = _elements_of(written.skill.name, "vulnerability")
    if not elements:
        return None
    prose.take_each("hurt_by", lambda match: set(named_in("elements", match[0])) <= set(elements))
    value = _take_figure(prose, [grammar()["patterns"][name] for name in ("bare_value", "hurt_more")], None)
    names = [f"{element.title()} Vulnerability" for element in elements]
    return Play(
        [{"name": name, "value": None if value == shipped().abilities[name].value else value} for name in names]
    )


def _take_figure(prose: Prose, says: list[str], number: int | None) -> int | None:
    """Claim what a skill `says`, and return its number. A match that has caught another number is not claimed."""
    for source in says:
        for at, match in list(prose.find(compiled(source))):
            said = number_of(caught(match)) if caught(match) else number
            if number in (None, said):
                number = said
                prose.claim(at, match)
    return number


def take_own_feat(prose: Prose, name: str) -> None:
    """Claim "the same as the feat", unless it names another."""

    def is_own(match: re.Match[str]) -> bool:
        named = pattern("granted").search(match[0])
        return named is None or feats_named(caught(named)) == feats_named(name)

    prose.take_each("same_as_feat", is_own)


def read_kind(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    skill = written.skill
    by_prose = (kind for kind in grammar()["kinds"] if "prose" in kind and compiled(kind["prose"]).search(prose.text))
    kinds = _kinds_named(skill.name) or ([] if feats_named(skill.name) else by_prose)
    kind = next(
        (each for each in kinds if compiled(each.get("only_with", "")).search(f"{skill.name} {prose.text}")), {}
    )
    if not kind or (kind.get("passive") and not skill.is_passive) or kind.get("is") == "Recovery":
        return None
    # A skill with a check of its own, such as a fire breath, only shares a technique's name.
    if skill.check and kind.get("is") in shipped().of_kind("technique"):
        return None
    name, has_number = kind.get("is"), kind.get("number", False)
    dealt = prose.take_damage() if "deals_damage" in kind else {}
    is_free = "may_free_targets" in kind and (
        prose.take("frees_targets") or pattern("frees_targets").search(skill.name)
    )
    # The 2 of "Flight 2" is its rank.
    stated = compiled("<count>").search(skill.name) if has_number and "flies" not in kind else None
    says = [grammar()["patterns"]["bare_value"]] * has_number + kind.get("says", [])
    number = _take_figure(prose, says, number_of(stated[0]) if stated else kind.get("always"))
    take_own_feat(prose, skill.name)
    if (dealt and not dealt["physical"] and (dealt["element"] or dealt["physical"] is False)) or (
        has_number and number is None and "usual" not in kind
    ):
        return None
    is_usual = number in (None, kind.get("usual"))
    listed = [{"name": each} for each in kind.get("with", ())]
    if is_free:
        listed.append({"name": "Twin Strike"})
    sections = _take_wings(sheet, written, prose) if "flies" in kind else None
    is_on_wings = "flies" in kind and written.guards == {"guards": list(sheet.wings)}
    play = Play(listed, None, sections, "chosen" in kind, kind.get("by_section", False), is_guarded=is_on_wings)
    if "flies" in kind and "guards_needed" in (written.guards or ()):
        effect = _filled(kind["effects"], number or kind["usual"])[0] | {"unless": "prone"}
        return play._replace(own={"whole_body": True, "effects": [effect]})
    if "each_section" in kind and len(written.sections) > 1:
        play = play._replace(sections=sheet.named_by(prose.text) or written.sections)
    if name is None or ("effects" in kind and not is_usual):
        return play._replace(own={"whole_body": kind.get("flies"), "effects": _filled(kind["effects"], number)})
    entry = {"name": name, "value": number if has_number and not is_usual else None, "damage": dealt.get("damage")}
    return play._replace(listed=[entry, *listed])


def _take_wings(sheet: Filling, written: Written, prose: Prose) -> tuple[str, ...]:
    """Return the one section whose fall ends a flight, if it is no wing. The fall of any wing always ends it."""
    if written.guards:
        return ()
    ending = " ".join(match[0] for match in pattern("falling_clause").finditer(prose.text))
    named = sheet.places.mentions(ending, in_any_case=True) or written.sections
    is_one = len(named) == 1 < len(sheet.places.ids)
    if (is_one or set(named) <= set(sheet.wings)) and not (named[1:] and pattern("all_fall").search(ending)):
        prose.take_each("ends_on_a_fall")
    return named if is_one else ()


def _filled(template: Any, number: int | None) -> Any:
    """Return a copy of the grammar's effects with a number in the place of each "N"."""
    if isinstance(template, list):
        return [_filled(each, number) for each in template]
    if isinstance(template, dict):
        return {key: _filled(each, number) for key, each in template.items()}
    return number if template == "N" else template


def read_trait(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read an always-on skill of any name by what the grammar's traits say."""
    effects = []
    for trait in grammar()["traits"] if written.skill.is_passive else ():
        if match := prose.take(compiled(trait["says"])):
            effects += _filled(trait["effects"], number_of(caught(match) or "0"))
    return Play(own={"effects": effects}) if effects and prose.is_exact else None


def read_recovery(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """A monster has no Enhancer level to heal by, so its entry must give the amount."""
    amount = prose.take_number("bare_value") if feats_named(written.skill.name) == ["Recovery"] else None
    if amount is None or prose.unplayed():
        return None
    return Play(own=_filled(grammar()["recovery"], amount), is_chosen=True)


def take_granted(prose: Prose) -> list[str]:
    """Claim and return the feats or techniques that prose lists, whether or not each is in brackets."""
    found: list[tuple[int, int, str]] = []

    def take(at: int, match: re.Match[str]) -> None:
        found.append((at, match.start(), caught(match).strip()))
        prose.claim(at, match)

    for at, match in list(prose.find("granted")):
        if not pattern("another_skill").match(caught(match)):
            take(at, match)
    prose.take_each("its_subject")
    prose.take_each("granting")
    items = list(prose.find("list_item"))
    is_feat = [bool(feats_named(pattern("remark").sub("", caught(match)).strip())) for _, match in items]
    lists = {at for at, _, _ in found} | {at for (at, _), known in zip(items, is_feat, strict=True) if known}
    for (at, match), known in zip(items, is_feat, strict=True):
        # What looks like a name is one if it stands in a list of them, unless it is the sentence's subject.
        if known or (at in lists and match.start() and pattern("like_a_name").fullmatch(caught(match).strip())):
            take(at, match)
    return list(dict.fromkeys(name for _, _, name in sorted(found)))


def read_kin(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read a bonus for others of its kind in the skirmish: for each, or for any."""
    how = next((each for each in ("for_each_kin", "with_any_kin") if prose.says(each)), None)
    match = prose.take(how) if how and written.skill.is_passive else None
    if match is None:
        return None
    word = pattern("around_a_species").sub("", caught(match)).strip()
    if pattern("no_species").search(word) or named_in("classifications", word):
        return None
    own: Json = {"kin": [word] if word else []}
    most = prose.take_number("kin_limit") if how == "for_each_kin" else None
    if how == "for_each_kin" and (equal := prose.take("bonus_to")):
        stated = dict.fromkeys(named_in("stats", equal[0]), 1)
    else:
        stated = prose.take_modifiers(unless="on_the_foe")
    if how == "with_any_kin":
        prose.take("not_cumulative")
        own["effects"] = [{"add": value, "to": stat, "when": "kin_beside"} for stat, value in stated.items()]
    else:
        most = most or _WITHOUT_LIMIT
        own["effects"] = [{"add": f"min({most}, {each} * kin_beside)", "to": stat} for stat, each in stated.items()]
    return Play(own=own) if stated and min(stated.values()) > 0 and not prose.unplayed() else None


def read_limited_actions(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read two Major Actions that must be different ones, from among a melee attack and some skills."""
    limit = prose.take("limited_to") if pattern("limited_actions").fullmatch(written.skill.name) else None
    if limit is None:
        return None
    named = [name for name in sheet.usable if name.partition("/")[0].strip() in prose.text]
    has_melee = prose.says("melee")
    for each in ("two_actions", "an_action_named", "once_each"):
        prose.take_each(each)
    deed = "(skill or song or finale)"
    effects: list[Json] = [
        {"extra": "cast", "when": "attack and melee", "next": deed, "last": True},
        {"extra": "attack", "when": deed, "next": "melee", "last": True},
    ] * has_melee
    if not has_melee or prose.says("any_two"):
        effects.append({"extra": "cast", "when": deed, "next": deed, "last": True})
        sheet.once_a_turn += named
    if not named or prose.unplayed():
        return None
    return Play(own={"effects": effects}, is_chosen=True, falls_short=not set(sheet.rolled) <= set(named))

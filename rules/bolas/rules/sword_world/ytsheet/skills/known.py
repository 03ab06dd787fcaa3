"""Skills that are known by name. The entry's own numbers come before a shipped ability's."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from bolas.encounter.authoring import Json, normal_name
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.abilities.primitives import Add
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Written, present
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

_ANY_NUMBER = "(<n>)"


@cache
def _aliases() -> dict[str, list[str]]:
    return {normal_name(name): meant for name, meant in grammar()["aliases"].items()}


def feats_named(name: str) -> list[str]:
    """Return the shipped feats, techniques or declared skills that a name stands for."""
    spellings = (name, name.replace(":", "/"), name.removesuffix(" I"))
    usual = next(filter(None, map(shipped().find, spellings)), None)
    if usual is None:
        return _aliases().get(normal_name(name.replace(":", "/")), [])
    ability = shipped().abilities[usual]
    return [usual] if (ability.kind in ("feat", "technique") or ability.declared) and not ability.manual else []


@lru_cache(maxsize=REMEMBERED)
def _kinds_named(name: str) -> list[Json]:
    return [kind for kind in grammar()["kinds"] if compiled(kind["by"]).fullmatch(name)]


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


def read_immunity(sheet: Filling, written: Written) -> bool:
    elements = _elements_of(written.skill.name, "immunity")
    if not elements or not (written.is_shared or written.prose().has_only(())):
        return False
    sections = sheet.sections_of(written)
    for element in elements:
        name = f"{element.title()} Immunity"
        is_weak = element == "psychic" and pattern("weakly").search(written.skill.name)
        if not is_weak and sheet.list_shipped(name, sections):
            sheet.found(written, name)
        else:
            effect = {"soften": "ignore", "when": [element, "weak"] if is_weak else element}
            sheet.spell_out(written, "automated", sections, effects=[effect])
    return True


def read_vulnerability(sheet: Filling, written: Written) -> bool:
    elements = _elements_of(written.skill.name, "vulnerability")
    kind = {"number": _ANY_NUMBER, "default": True, "unless": grammar()["patterns"]["not_an_addition"]}
    played = [_read_as(sheet, written, {**kind, "is": f"{element.title()} Vulnerability"}) for element in elements]
    return bool(played) and all(played)


def read_kind(sheet: Filling, written: Written) -> bool:
    kinds = _kinds_named(written.skill.name)
    if not kinds and not feats_named(written.skill.name):
        text = written.prose().text
        kinds = [kind for kind in grammar()["kinds"] if "prose" in kind and compiled(kind["prose"]).search(text)]
    return any(_read_as(sheet, written, kind) for kind in kinds)


def _read_as(sheet: Filling, written: Written, kind: Json) -> bool:
    skill, prose = written.skill, written.prose()
    if (kind.get("passive") and not skill.is_passive) or (
        "unless" in kind and compiled(kind["unless"]).search(prose.text)
    ):
        return False
    if "only_with" in kind and not compiled(kind["only_with"]).search(f"{skill.name} {prose.text}"):
        return False
    number = _number(written, kind)
    dealt = prose.take_damage(recurs=True) if "deals_damage" in kind else {}
    if dealt and not dealt["physical"]:
        return False
    if "number" in kind and number is None and not ("usual" in kind or kind.get("default")):
        return False
    is_about_others = written.is_shared and ("number" not in kind or skill.parameter)
    if not (is_about_others or prose.has_only([*kind.get("mentions", ()), number or kind.get("usual", 0)])):
        return False
    name = kind.get("is")
    is_whole = None if name is None else shipped().abilities[name].whole_body
    sections = sheet.sections_of(written, by_prose="by_section" in kind, each="each_section" in kind)
    if is_whole and (sections[1:] or not written.sections):
        sections = ()
    if name is not None and ("effects" not in kind or number in (None, kind["usual"])):
        value = (
            None if "effects" in kind or ("default" in kind and number == shipped().abilities[name].value) else number
        )
        if not sheet.list_shipped(name, sections, value=value, damage=dealt.get("damage")):
            return False
        sheet.found(written, name)
    else:
        sheet.spell_out(written, "automated", sections, whole_body=is_whole, effects=filled(kind["effects"], number))
    if "may_free_targets" in kind and pattern("frees_targets").search(f"{skill.name} {prose.text}"):
        sheet.list_shipped("Twin Strike", sections)
    return True


def _number(written: Written, kind: Json) -> int | None:
    if "number" not in kind:
        return None
    texts = (written.prose().text,) if written.skill.parameter else (written.skill.name, written.prose().text)
    if "usual" in kind:
        texts = texts[-1:]
    match = next(filter(None, map(compiled(kind["number"]).search, texts)), None)
    return None if match is None else number_of(caught(match))


def filled(template: Any, number: int | None) -> Any:
    """Return a copy of the grammar's effects with a number in the place of each "N"."""
    if isinstance(template, list):
        return [filled(each, number) for each in template]
    if isinstance(template, dict):
        return {key: filled(each, number) for key, each in template.items()}
    return number if template == "N" else template


def read_trait(sheet: Filling, written: Written) -> bool:
    """Read an always-on skill of any name whose prose says only what the grammar's traits do."""
    if not written.skill.is_passive:
        return False
    prose = written.prose()
    effects = []
    for trait in grammar()["traits"]:
        if match := prose.take(compiled(trait["says"])):
            effects += filled(trait["effects"], number_of(caught(match) or "0"))
    if not effects or prose.says_still("fighting") or not prose.is_understood:
        return False
    sheet.spell_out(written, "automated", sheet.sections_of(written), effects=effects)
    return True


def numbers_in(ability: Ability) -> set[int]:
    """Return the numbers that prose about an ability may be expected to have."""
    parts = [*ability.effects, *ability.lasting, *filter(None, [ability.use])]
    values = (value for part in parts for value in vars(part).values())
    numbers = (each for value in values for each in (value if isinstance(value, tuple) else (value,)))
    found = {abs(each) for each in numbers if type(each) is int}
    stacked = (
        abs(n) * (ability.stacks or 1)
        for each in ability.lasting
        if isinstance(each, Add)
        for n in each.add
        if isinstance(n, int)
    )
    return found.union(stacked, filter(None, [ability.value]))


def read_feat(sheet: Filling, written: Written) -> bool:
    """Read a feat or a technique whose prose has no numbers but its own."""
    names = feats_named(written.skill.name)
    if not names:
        return False
    abilities = [shipped().abilities[name] for name in names]
    if abilities[0].use and abilities[0].use.heals:
        return _read_recovery(sheet, written, abilities[0])
    if any("magic_power" in each.add for each in abilities[0].effects if isinstance(each, Add)):
        return False
    expected = {2, *numbers_in(abilities[0])}
    if not ((written.is_shared and not written.skill.parameter) or written.prose().has_only(expected)):
        return False
    is_about_blows = abilities[0].declared or names == ["Twin Strike"]
    sections = sheet.sections_of(written, by_prose=True) if is_about_blows else sheet.sections_of(written)
    if not all(sheet.list_shipped(name, sections) for name in names):
        return False
    for name in names:
        sheet.found(written, name)
    return True


def _read_recovery(sheet: Filling, written: Written, ability: Ability) -> bool:
    """A monster has no Enhancer level to heal by, so its entry must give the amount."""
    amount = compiled(_ANY_NUMBER).search(written.skill.parameter)
    if amount is None or ability.use is None:
        return False
    usual = {key: getattr(ability.use, key) for key in ("mp", "action", "target", "certain", "heals", "once_a_turn")}
    use = present({**usual, "amount": int(amount[1])})
    sheet.spell_out(written, "automated", sheet.sections_of(written, each=True), kind=ability.kind, use=use)
    return True


def granted_by(written: Written) -> Iterator[str]:
    """Yield the feats or techniques that a heading such as Magic Aptitude lists: in brackets, or else by name."""
    text = written.prose().text
    bracketed = [caught(match) for match in pattern("granted").finditer(text)]
    yield from bracketed or (name for name in pattern("between_names").split(text) if name and feats_named(name))

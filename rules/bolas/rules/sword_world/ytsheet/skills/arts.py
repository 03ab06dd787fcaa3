"""The arts of the classes as a monster has them: with its heading's figures, and no rhythm, qi or cards to count."""

import re
from collections.abc import Callable

from bolas.encounter.authoring import Json, as_written, limits
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.basics.names import RANKS
from bolas.rules.sword_world.ytsheet.found import Status
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, named_in, number_of, pattern, plain
from bolas.rules.sword_world.ytsheet.skills.headings import Skill, values_in
from bolas.rules.sword_world.ytsheet.skills.prose import Prose
from bolas.rules.sword_world.ytsheet.skills.reminders import reminding

Adapt = Callable[[Json], Json]
"""Gives the keys that change in an art's use. One that is None goes."""


def read_arts(sheet: Filling, written: Written) -> Status | None:
    """Give a monster its own copy of each song, stratagem, aspect or evocation that an entry lists."""
    heading = plain(written.heading)
    kinds = named_in("arts", written.skill.name) if pattern("art_heading").match(written.skill.name) else []
    if not kinds:
        return None
    prose = sheet.prose(written._replace(skill=Skill(written.skill.signs, written.skill.name)))
    arts = _take_listed(prose, {*kinds, *["maneuver"] * ("stratagem" in kinds)})
    if "song" in kinds:
        arts = _songs(heading) | arts
    radius, check = pattern("radius").search(heading), pattern("art_check").search(heading)
    terms = present(
        {
            "within": radius and min(number_of(caught(radius)), limits.BOARD_METRES),
            "standard_value": check and sheet.standard_value(*values_in(check)),
        }
    )
    adapt = _ADAPTERS[kinds[0]](prose, terms)
    prose.take_each("granting")
    prose.take_each("an_art")
    if not arts or adapt is None or prose.doubtful():
        return None
    unplayed = [prose.written[at] for at in sorted({*prose.unplayed(), *(at for at, _ in prose.find("listed_art"))})]
    sections = written.sections if len(written.sections) < len(sheet.places.ids) else ()
    for name, lasting in arts.items():
        copy = as_written(shipped().abilities[name])
        use = copy["use"] | {key: value for key, value in terms.items() if key in copy["use"]}
        copy |= present({"use": present(use | adapt(use)), "lasting": lasting, **(written.guards or {})})
        brought = (as_written(shipped().abilities[each]) for each in copy.pop("brings", ()) if "aspect" not in kinds)
        counters = {key: value for each in brought for key, value in each["counters"].items()}
        own = Written(Skill(frozenset(), name), written.heading, ())
        sheet.spell_out(own, sections, copy | {"counters": counters, "level": None})
    is_told = bool(unplayed) or written.lost_in is not None
    standing = written._replace(skill=Skill(frozenset(), written.skill.name.partition("/")[0].strip()))
    name = sheet.spell_out(standing, sections, reminding(standing, {}, unplayed) if is_told else {})
    sheet.found(written, name, "partly" if is_told else "automated")
    return "partly" if is_told else "automated"


def _art_named(typed: str, kinds: set[str]) -> str | None:
    bare = pattern("art_prefix").sub("", typed).strip()
    spellings = (typed, bare, *(f"{each} Domain: {bare}" for each in ("Earthly", "Spirit")))
    found = (shipped().find(pattern("paralyzing").sub("Paralyze", each)) for each in spellings)
    return next((name for name in found if name and shipped().index[name].kind in kinds), None)


def _take_listed(prose: Prose, kinds: set[str]) -> dict[str, list[Json] | None]:
    """Claim the arts in brackets. Each comes with its lasting effects, if the entry gives other figures for them."""
    arts: dict[str, list[Json] | None] = {}
    for at, match in list(prose.find("listed_art")):
        name, gloss = _art_named(match["name"], kinds), Prose([match["gloss"] or ""])
        stated = gloss.take_modifiers(unless="on_the_foe")
        if name is None or gloss.unplayed():
            continue
        prose.claim(at, match)
        usual = as_written(shipped().abilities[name]).get("lasting", [])
        adds = {stat.removeprefix("physical_"): each["add"][0] for each in usual for stat in each.get("to", ())}
        when = {"when": usual[0]["when"]} if usual and "when" in usual[0] else {}
        own = [
            {"add": value, "to": re.sub("^damage", "physical_damage", stat), **when} for stat, value in stated.items()
        ]
        arts[name] = own if stated and stated != adds else None
    return arts


def _songs(heading: str) -> dict[str, None]:
    """Return the basic songs up to the heading's level, which are those that need no rhythm."""
    level = pattern("magic_level").search(heading)
    songs = (name for name, each in shipped().index.items() if each.kind == "song")
    known = (name for name in songs if level and (shipped().index[name].level or 0) <= number_of(caught(level)))
    return {name: None for name in known if not shipped().abilities[name].use.works_when}  # type: ignore[union-attr]


def _as_song(prose: Prose, terms: Json) -> Adapt | None:
    return (lambda use: {"works_when": None}) if "standard_value" in terms else None


def _as_stratagem(prose: Prose, terms: Json) -> Adapt | None:
    """Each stratagem that reaches an ally earns a point of edge, so a maneuver every third turn costs 3."""
    turns = prose.take_number("every_few_turns")
    prose.take_each("needs_allies")

    def adapt(use: Json) -> Json:
        if use["group"] == "maneuver":
            return {"cost": {"edge": turns}} if turns else {}
        earning = {"gain": 1, "of": "edge", "when": "opponent.friend"}
        verbs = [each for each in use.get("do", ()) if each.get("of") != "edge"]
        return {"step": None, "sequence": None, "cost": None, "do": [*verbs, earning]}

    return adapt if "within" in terms else None


def _as_aspect(prose: Prose, terms: Json) -> Adapt | None:
    qi = prose.take_number("qi_used")
    return (lambda use: {"cost": None, "spend": [qi, qi]}) if qi and "within" in terms else None


def _as_evocation(prose: Prose, terms: Json) -> Adapt | None:
    rank = prose.take("rank_used")
    prose.take_each("as_evocations_are_played")
    if rank is None or "standard_value" not in terms:
        return None
    at = RANKS.index(caught(rank).upper())
    return lambda use: {"ranks": use["ranks"][at : at + 1] * len(RANKS)} if "ranks" in use else {}


_ADAPTERS = {"song": _as_song, "stratagem": _as_stratagem, "aspect": _as_aspect, "evocation": _as_evocation}

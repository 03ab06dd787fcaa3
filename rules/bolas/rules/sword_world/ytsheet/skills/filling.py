"""Gathers what the skills put on a monster's sheet, and the list of what was found."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bolas.encounter.authoring import Json, as_written, limits, normal_name
from bolas.rules.sword_world.decisions.rolls.checks import FIXED_ROLL
from bolas.rules.sword_world.decisions.ruleset import SWORD_WORLD
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.sheet_parts import Listed, UniqueSkill
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.found import FoundAbility, Status
from bolas.rules.sword_world.ytsheet.skills.grammar import pattern, plain
from bolas.rules.sword_world.ytsheet.skills.headings import Skill
from bolas.rules.sword_world.ytsheet.skills.places import Places, Sections
from bolas.rules.sword_world.ytsheet.skills.prose import PER_FIGHT, PER_TURN, Prose, sentences_in

_LONGEST_NAME = 54


class Written(NamedTuple):
    """A skill with all that the entry says of it, and the `sections` that it is listed under.

    Where the sheet parts its skills in a way that matches no section, `lost_in` is the number of its block. The
    sentence that is its `ending` is played by the keys in `guards`.
    """

    skill: Skill
    heading: str
    paragraphs: Sequence[str]
    sections: Sections = ()
    lost_in: int | None = None
    ending: str = ""
    guards: Json | None = None


class Play(NamedTuple):
    """How a reader would play a skill: by the `listed` entries of shipped abilities, or by its `own` definition.

    One that `is_chosen` does nothing until the GM calls for it. One `by_section` goes with the attack that its prose
    names. One that `falls_short` has something in its heading that is not played. One that `is_guarded` has
    played its own ending, and one that `is_on_the_sheet` is played by the sheet's other keys. It `bars` some other
    skills, each on a condition.
    """

    listed: Sequence[Json] = ()
    own: Json | None = None
    sections: Sections | None = None
    is_chosen: bool = False
    by_section: bool = False
    falls_short: bool = False
    is_guarded: bool = False
    is_on_the_sheet: bool = False
    bars: Mapping[str, str] | None = None


def present(table: Json) -> Json:
    """Return a table without the keys that say nothing."""
    return {key: value for key, value in table.items() if value is not None and value not in ([], {})}


def _listed(conditions: str | Sequence[str] | None) -> list[str]:
    return [conditions] if isinstance(conditions, str) else list(conditions or ())


def _counted(skill: Json, name: str) -> Json:
    """Return a skill with its uses in one fight or turn as a counter, which is refilled as each of those begins."""
    use = dict(skill.get("use", {}))
    at = "turn_start" if PER_TURN in use else "fight_start"
    most = use.pop(PER_FIGHT, None) or use.pop(PER_TURN, None)
    if most is None:
        return skill
    # Each section has a use of its own, and they would all draw on the one counter.
    most *= len(skill.get("sections", ())) or 1
    counter = f"{name} uses" if name.isascii() else f"{name}の回数"
    refill = {"at": at, "do": [{"gain": most, "of": counter}]}
    return skill | {
        "counters": {counter: {"start": most, "max": most}},
        "use": use | {"cost": use.get("cost", {}) | {counter: 1}},
        "effects": [*skill.get("effects", ()), refill],
    }


class Filling:
    """A monster's sheet as its skills are read onto it.

    `usable` has the names of the skills that are actions, and `rolled` of the Major Actions with a check. Those
    that are `standing` are always on.
    """

    def __init__(self, fields: Fields, places: Places, sheet: Json) -> None:
        self.fields, self.places, self.level = fields, places, sheet["level"]
        self.wings = tuple(
            each["id"]
            for each in sheet["sections"]
            if "head" in each.get("lacks", ()) and "wings" in each.get("parts", sheet.get("parts", ()))
        )
        self.sections: dict[str, Json] = {each["id"]: each for each in sheet["sections"]}
        self.tools: list[Json] = sheet.get("tools", [])
        self.cores = tuple(id for id, each in self.sections.items() if each.get("core"))
        heads = tuple(id for id, each in self.sections.items() if each.get("uses") == "head")
        self.speakers = self.cores + heads or places.ids[:1]
        self.magic: dict[str, Json] = {}
        self.traits: Json = {}
        self.usable: list[str] = []
        self.rolled: list[str] = []
        self.standing: list[str] = []
        self.barred: list[tuple[str, str]] = []
        self.once_a_turn: list[str] = []
        self.own: dict[str, Json] = {}
        self._listed: list[Json] = []
        name = pattern("remark").sub("", plain(fields.text("monsterName"))).strip()
        self._name = "" if len(name) < 3 or places.words.fullmatch(name) else name

    def table(self) -> Json:
        """Return the sheet's keys."""
        for name, when in self.barred:
            self._bar(name, when)
        bare = [each["name"] for each in self._listed if len(each) == 1]
        feats = [name for name in bare if shipped().abilities[name].kind == "feat"]
        others = (each for each in self._listed if len(each) > 1 or each["name"] not in feats)
        abilities = [each if len(each) > 1 else each["name"] for each in others]
        own = list(self.own.values())
        for skill in (each for each in own if each["name"] in self.once_a_turn and "use" in each):
            skill["use"]["once_a_turn"] = True
        return present(
            {**self.traits, "magic": self.magic, "feats": feats, "abilities": abilities, "unique_skills": own}
        )

    def _bar(self, name: str, when: str) -> None:
        """Put a condition on all of a skill's effects. A shipped one is spelled out for that."""
        usual = shipped().find(name) or name
        listed = [each for each in self._listed if each["name"] == usual]
        if listed:
            self._listed = [each for each in self._listed if each not in listed]
            keys = {key: each for key, each in listed[0].items() if key != "section"}
            sections = [each["section"] for each in listed if "section" in each]
            self.own[normal_name(usual)] = present(
                as_written(shipped().abilities[usual]) | keys | {"needs": None, "sections": sections}
            )
        for skill in filter(None, map(self.own.get, {normal_name(name), normal_name(usual)})):
            skill["effects"] = [
                each | {"unless": [*_listed(each.get("unless")), when]} for each in skill.get("effects", ())
            ]

    def prose(self, written: Written) -> Prose:
        """Return a skill's prose with nothing claimed. What follows `=` in its heading is the last sentence."""
        parameter = [f"= {written.skill.parameter}"] * bool(written.skill.parameter)
        sentences = [each for paragraph in written.paragraphs for each in sentences_in(paragraph)]
        sentences = [each for each in sentences if each != written.ending]
        return Prose(sentences + parameter, self._name, self.places.words)

    def found(self, written: Written, name: str, status: Status) -> None:
        self.fields.abilities.append(FoundAbility(name, written.heading, status))

    def standard_value(self, first: int | None, fixed: int | None) -> int | None:
        """Return the figure added to 2d, of a heading's `9 (16)` or of its fixed value alone."""
        if first is None:
            return None if fixed is None else fixed - FIXED_ROLL
        if fixed is not None and fixed != first + FIXED_ROLL:
            self.fields.warn("skills", "sheet_fixed_differs", fixed=str(fixed), value=first)
        return first

    def named_by(self, text: str, *, by_attack: bool = False) -> Sections:
        """Return the sections that prose gives a skill to. One that is only said to fall is not among them."""
        places = self.places
        if len(places.ids) == 1:
            return ()
        text = pattern("falling_clause").sub(" ", text)
        labelled = " ".join(match[0] for match in pattern("named_section").finditer(text))
        named = tuple(dict.fromkeys(places.mentions(text) + places.mentions(labelled, in_any_case=True)))
        if by_attack:
            striking = places.striking_with(text)
            both = tuple(id for id in named if id in striking)
            own = " ".join(match[0] for match in pattern("own_part").finditer(text))
            named = both or striking or named or places.mentions(own, in_any_case=True)
        return named

    def lists(self, name: str, sections: Sections) -> bool:
        return any(each["name"] == name and each.get("section") in sections for each in self._listed)

    def list_shipped(self, entries: Sequence[Json], sections: Sections = ()) -> bool:
        """List shipped abilities, unless the sheet has one of them there with other figures, or in another rank."""
        new: list[Json] = []
        for entry in entries:
            name, ability = entry["name"], shipped().abilities[entry["name"]]
            places: Sequence[str | None] = (
                sections if sections and not (ability.whole_body and sections[1:]) else [None]
            )
            wanted = [
                each for section in places if (each := present({**entry, "section": section})) not in self._listed
            ]
            for old in self._listed:
                if old["name"] in ability.replaces or name in shipped().abilities[old["name"]].replaces:
                    return False
                for each in [each for each in wanted if each["name"] == old["name"]]:
                    is_alike = old | {"section": None} == each | {"section": None}
                    if is_alike and ("section" not in old or ability.whole_body):
                        wanted.remove(each)
                    elif None in (old.get("section"), each.get("section")) or old["section"] == each["section"]:
                        return False
            if normal_name(name) in self.own:
                return False
            new += wanted
        for each in new:
            if each.keys() - {"name", "section"}:
                SWORD_WORLD.reader().read(Listed, each)
        self._listed += new
        return True

    def spell_out(self, written: Written, sections: Sections, definition: Json, *, beside: bool = False) -> str:
        """Put a skill on the sheet with its own definition and its text, and return the name that it was free to take.

        One `beside` a shipped ability holds only the GM's part. Raises `InvalidInput` if the definition is not valid.
        """
        size = limits.TEXT_LENGTH
        lines = (written.heading, *written.paragraphs)
        text = [line[start : start + size] for line in lines for start in range(0, len(line), size)]
        skill = present({"sections": list(sections), **definition})
        SWORD_WORLD.reader().read(UniqueSkill, {"name": "?", **_counted(skill, "?")})
        if any("sunlight" in each.get("when", "") for each in skill.get("effects", ())):
            self.fields.warn("skills", "sheet_needs_sunlight", name=written.skill.name[:60])
        if any(each.get("grant") == "sure_footed" for each in (*skill.get("effects", ()), *skill.get("lasting", ()))):
            self.fields.warn("skills", "sheet_needs_ground", name=written.skill.name[:60])
        stem = written.skill.name[:_LONGEST_NAME].strip() if normal_name(written.skill.name[:_LONGEST_NAME]) else "?"
        stem += " (GM)" * beside
        name, number = stem, 1
        while True:
            named = {"name": name, **_counted(skill, name), "text": text}
            if not self._is_taken(name) and self.own.setdefault(normal_name(name), named) == named:
                return name
            number += 1
            name = f"{stem} {number}"

    def _is_taken(self, name: str) -> bool:
        usual = shipped().find(name)
        if usual is None:
            return False
        return shipped().abilities[usual].school is not None or any(each["name"] == usual for each in self._listed)

"""Gathers what the skills put on a monster's sheet, and the list of what was found."""

from collections.abc import Sequence
from typing import NamedTuple

from bolas.encounter.authoring import Json, limits, normal_name
from bolas.rules.sword_world.decisions.rolls.checks import FIXED_ROLL
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.found import FoundAbility, Status
from bolas.rules.sword_world.ytsheet.skills.grammar import grammar, pattern
from bolas.rules.sword_world.ytsheet.skills.headings import Skill
from bolas.rules.sword_world.ytsheet.skills.places import Places
from bolas.rules.sword_world.ytsheet.skills.prose import Prose

_LONGEST_NAME = 60


class Written(NamedTuple):
    """A skill with all that the entry says of it. Its prose `is_shared` where the heading names several skills."""

    skill: Skill
    heading: str
    paragraphs: Sequence[str]
    sections: tuple[str, ...]
    is_shared: bool = False

    def prose(self) -> Prose:
        return Prose(" ".join(filter(None, [self.skill.parameter and f"{self.skill.parameter} .", *self.paragraphs])))


def present(table: Json) -> Json:
    """Return a table without the keys that say nothing."""
    return {key: value for key, value in table.items() if value is not None and value not in ([], {})}


class Filling:
    """A monster's sheet as its skills are read onto it."""

    def __init__(self, fields: Fields, places: Places, level: int) -> None:
        self.fields, self.places, self.level = fields, places, level
        self.magic: dict[str, Json] = {}
        self.traits: Json = {}
        self._listed: list[Json] = []
        self._own: dict[str, Json] = {}

    def table(self) -> Json:
        """Return the sheet's keys."""
        bare = [each["name"] for each in self._listed if len(each) == 1]
        feats = [name for name in bare if shipped().abilities[name].kind == "feat"]
        others = (each for each in self._listed if len(each) > 1 or each["name"] not in feats)
        abilities = [each if len(each) > 1 else each["name"] for each in others]
        own = list(self._own.values())
        return present(
            {**self.traits, "magic": self.magic, "feats": feats, "abilities": abilities, "unique_skills": own}
        )

    def found(self, written: Written, name: str, status: Status = "automated") -> None:
        self.fields.abilities.append(FoundAbility(name, written.heading, status))

    def standard_value(self, first: int | None, fixed: int | None) -> int | None:
        """Return the figure added to 2d, of a heading's `9 (16)` or of its fixed value alone."""
        if first is None:
            return None if fixed is None else fixed - FIXED_ROLL
        if fixed is not None and fixed != first + FIXED_ROLL:
            self.fields.warn("skills", "sheet_fixed_differs", fixed=str(fixed), value=first)
        return first

    def sections_of(self, written: Written, *, by_prose: bool = False, each: bool = False) -> tuple[str, ...]:
        """Return the sections that have a skill, or none if it is the whole monster's.

        `by_prose` lets any mention of a section or its attack say so, and `each` lists even all of them.
        """
        places = self.places
        if len(places.ids) == 1:
            return ()
        if written.sections:
            return written.sections if each or len(written.sections) < len(places.ids) else ()
        sentences = pattern("sentence").findall(written.prose().text)
        text = ".".join(sentence for sentence in sentences if not pattern("falls").search(sentence))
        patterns = grammar()["patterns"]
        named = places.mentions(text, patterns["named_section"])
        if by_prose and not named:
            named = places.mentions(text) or [places.striking_with(text)]
            named = named if named[0] else places.mentions(text, patterns["own_part"])
        found = named[0] if len(named) == 1 else ()
        return found if each or len(found) < len(places.ids) else ()

    def list_shipped(self, name: str, sections: Sequence[str] = (), **entry: object) -> bool:
        """Put a shipped ability on the sheet, unless the sheet has it there with other figures, or in another rank."""
        ability = shipped().abilities[name]
        places: Sequence[str | None] = sections if sections and not (ability.whole_body and sections[1:]) else [None]
        new = [present({"name": name, **entry, "section": section}) for section in places]
        new = [each for each in new if each not in self._listed]
        for old in self._listed:
            if old["name"] in ability.replaces or name in shipped().abilities[old["name"]].replaces:
                return False
            for each in (each for each in new if each["name"] == old["name"]):
                if old | {"section": None} == each | {"section": None} and ("section" not in old or ability.whole_body):
                    return True
                if None in (old.get("section"), each.get("section")) or old["section"] == each["section"]:
                    return False
        if normal_name(name) in self._own:
            return False
        self._listed += new
        return True

    def spell_out(self, written: Written, status: Status, sections: Sequence[str] = (), **definition: object) -> None:
        """Put a skill on the sheet with its own definition and its text, under a name that nothing else there has."""
        self.found(written, self._add(written, status, sections, definition), status)

    def keep_text(self, written: Written) -> None:
        """Keep the prose of something that plays by other keys of the sheet."""
        self._add(written, "manual", (), {})

    def _add(self, written: Written, status: Status, sections: Sequence[str], definition: Json) -> str:
        size = limits.TEXT_LENGTH
        lines = (written.heading, *written.paragraphs)
        text = [line[start : start + size] for line in lines for start in range(0, len(line), size)]
        manual = True if status != "automated" else None
        skill = present({"sections": list(sections), "manual": manual, **definition, "text": text})
        stem = written.skill.name[:_LONGEST_NAME].strip() if normal_name(written.skill.name[:_LONGEST_NAME]) else "?"
        name, number = stem, 1
        while True:
            named = {"name": name, **skill}
            if not self._is_taken(name) and self._own.setdefault(normal_name(name), named) == named:
                return name
            number += 1
            name = f"{stem} {number}"

    def leave_to_gm(self, written: Written, status: Status = "manual") -> None:
        self.spell_out(written, status, self.sections_of(written))

    def _is_taken(self, name: str) -> bool:
        usual = shipped().find(name)
        if usual is None:
            return False
        return shipped().abilities[usual].school is not None or any(each["name"] == usual for each in self._listed)

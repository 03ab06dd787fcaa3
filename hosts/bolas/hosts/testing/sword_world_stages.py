"""Sword World's sheets for `check`: each is dressed in the words that the abilities on trial name."""

from collections.abc import Mapping
from typing import Any

from bolas.encounter.model.values import Json
from bolas.hosts.testing.stages import Stager, Wishes
from bolas.rules.sword_world.facts.abilities.library import Library
from bolas.rules.sword_world.facts.basics.names import (
    CATEGORIES,
    CLASSES,
    CLASSIFICATIONS,
    EACH,
    ELEMENTS,
    INTELLECTS,
    RACES,
    SCHOOLS,
    SCORES,
    STATES,
    STYLES,
)

_OF_A_MONSTER = (
    "monster",
    "sections",
    "magic_sense",
    "intellect",
    "weak_point",
    "kin",
    "kin_beside",
    "hold",
    "guarded",
)
_OF_A_USE = ("breath", "shot", "line", "touch", "weak", "bomb", "evocation", "song", "finale", "technique", "skill")
_OF_A_SPELL = (
    *(
        *_OF_A_USE,
        *SCHOOLS.names,
        "spell",
        "cast",
        "casting",
        "spell_damage",
        "magic_damage",
        "spell_critical",
        "magic",
    ),
    *("area", "single", "at_range", "timed", "rolled", "harmful", "resisted", "withstood", "used", "unresistable"),
    *("willpower", "fortitude", "magic_power", "mp_cost", "mp_spent", "mp_paid", "range", "pay", "spell_level"),
    *("target", "being_targeted", "multiply", "cures", "reflect", "wholly", "poison", "disease", "curse", "psychic"),
)
_OF_HEALING = ("healing", "healing_taken", "healed", "hurt_by_healing", "unhealed")
_STAGED = frozenset(
    (
        *(*CATEGORIES.names, *CLASSES.names, *CLASSIFICATIONS.names, *ELEMENTS.names, *RACES.names, *STATES.names),
        *(*_OF_A_MONSTER, *_OF_A_SPELL, *_OF_HEALING, *(f"{each}_bonus" for each in SCORES.names), *SCORES.names),
        *("hp", "max_hp", "mp", "max_mp", "level", "round", "value", "defense", "trait_level", "soulscars", "speed"),
        *("attack", "accuracy", "melee", "ranged", "natural", "one_handed", "two_handed", "edged", "bludgeoning"),
        *("silver", "magic_weapon", "critical", "physical", "prone", "sunlight", "friend", "user", "metal_armor"),
        *("evasion", "damage", "reduction", "damage_taken", "physical_damage", "accuracy_against", "power", "actions"),
        *("damage_dealt", "margin", "roll", "charges", "success_value", "shield_in_hand", "distance", "chosen"),
        *("each", "opponent", "servant", "own_servant", "from_near", "from_afar", "against_source", "first_round"),
        *(
            "level_6",
            "level_11",
            "won_by_3",
            "being_attacked",
            "move",
            "major_action",
            "against_declared",
            "unconscious",
            "earshot",
            "school_level",
        ),
    )
) - {"weak_point", "guarded", "wholly"}
# The first keys of the effects and verbs that wait for something rare.
_RARE = (
    "grant",
    "procedure",
    "has_part",
    "load",
    "reloads",
    "wakes",
    "cures",
    "base",
    "lends",
    "calls",
    "shared",
    "implement",
    "needs_move",
    "freed_by",
    "part",
)


class SwordWorldStager(Stager):
    sparring = frozenset({"cast", "use", "use_item", "declare_feat"})

    def sheet(self, wishes: Wishes, abilities: Mapping[str, Any]) -> Json:
        random, wished = wishes.random, wishes.any_of
        # Of a family such as `Guard/*`, each member.
        abilities = Library(abilities).abilities
        had = list(abilities.values())
        races = [*RACES.names, *(race for each in self.library.values() for race in each.races)]
        nature = wished((*races, *CLASSIFICATIONS.names))
        is_monster = nature in CLASSIFICATIONS.names if nature else bool(wished(_OF_A_MONSTER)) or random.random() < 0.3
        if any(each.kind in ("item", "evocation") for each in had) or (had and wished(CATEGORIES.names)):
            is_monster = False
        elif any({"guard", "section"} & set(each.needs) for each in had):
            is_monster = True
        hp, mp = wishes.number(8 * wishes.rounds, 12 * wishes.rounds), random.choice((999, 999, wishes.number(20, 60)))
        wounds = (hp // 2 - 1, hp // 5, wishes.number(1, 3)) if wishes.rounds < _LONG else ()
        body = {"hp": hp, "current_hp": min(hp, random.choice((hp, hp, *wounds)))}
        body |= {"evasion": random.randint(2, 6), "defense": wishes.number(0, 4, 20)}
        schools = {each.school for each in had if each.school} | ({"sorcerer"} if wished(["magic_power"]) else set())
        level = wishes.number(1, 15, 30)
        sheet: Json = {
            "level": level,
            **{key: wishes.number(2, 8, 30) for key in ("fortitude", "willpower")},
            "mp": mp,
            "current_mp": random.choice((mp, mp * 2 // 5)),
            # At level 0 a school gives Magic Power and none of its other spells.
            "magic": {each: {"level": level * bool(wished(["school_level"])), "power": 7} for each in sorted(schools)},
            "spells": self._spells(wishes),
            "declared_feats": _DECLARED if wished(("declaration", "declare")) else [],
            "abilities": [_listed(name, each, wishes) for name, each in abilities.items() if _is_listed(each)],
            **{key: wishes.number(1, 4) for key in ("soulscars", "speed") if wished([key])},
            **({"metal_armor": True} if wished(["metal_armor"]) else {}),
            "god": next((god for each in had for god in each.gods), None),
        }
        element = wished(ELEMENTS.names) or (random.choice(list(ELEMENTS.names)) if wished([EACH]) else None)
        if is_monster:
            section = body | {"accuracy": 6, "damage": "2d+4", "element": element, "ranged": bool(wished(["ranged"]))}
            count = wishes.number(2, 4, 10) if wished(("sections", "guard", "section", "guarded")) else 1
            return sheet | {
                "kind": "monster",
                "classification": nature if nature in CLASSIFICATIONS.names else None,
                "species": next((word for each in self.library.values() for word in each.kin), "sparring partner"),
                "perception": "magic" if wished(["magic_sense"]) else None,
                "intellect": random.choice(INTELLECTS) if wished(["intellect"]) else None,
                "sections": [section | {"id": f"part-{number + 1}"} for number in range(count)],
            }
        classes = self._classes(wishes, had)
        return {
            **sheet,
            **body,
            **{
                f"{each}_bonus": wishes.number(1, 5)
                for each in SCORES.names
                if each == "strength" or had or wishes.words
            },
            "race": nature if nature in races else "tabbit",
            "classes": {name: wishes.number(1, 15, 15) for name in classes},
            "items": {name: 3 for name, each in abilities.items() if each.kind == "item"},
            "weapons": [_weapon(wishes, element)],
            **({"shield": {"id": "buckler", "hand": "left"}} if wished(["shield_in_hand"]) else {}),
        }

    def _classes(self, wishes: Wishes, had: list[Any]) -> list[str]:
        known = [name for each in self.library.values() for name in (*each.classes, each.school) if name]
        known += [name for sheet in self.source.sheets for name in self.language.names_on(sheet)]
        # A bearer is of each class that their abilities count on.
        counted = {word for each in had for word in self.words_in(each)}
        return sorted(counted.union(wishes.words).intersection((*CLASSES.names, *known)))

    def _spells(self, wishes: Wishes) -> list[Json]:
        wished, common = wishes.any_of, {"mp": 3, "magic_power": 7, "school": wishes.any_of(SCHOOLS.names)}
        spark = {
            "id": "sparring bolt",
            "power": 10,
            "range": 20,
            "element": wished(ELEMENTS.names),
            "counts_as": [each for each in wishes.words if each in _OF_A_USE],
            "resisted_by": wished(("fortitude", "willpower")) or "willpower",
            **({"resist": "none"} if wished(["unresistable"]) else {}),
            **({"area": 5} if wished(["area"]) else {}),
            **({"duration": 3, "modifiers": [{"stat": "evasion", "value": -1}]} if wished(_LASTING) else {}),
        }
        spells = [spark] * bool(wished(_OF_A_SPELL) or not wishes.words)
        spells += [{"id": "sparring salve", "power": 10, "heals": True}] * bool(wished(_OF_HEALING))
        return [common | each for each in spells]

    def arrange(self, options: Json, cast: list[Json], wishes: Wishes, library: Mapping[str, Any]) -> None:
        super().arrange(options, cast, wishes, library)
        if edition := wishes.any_of(("2.0", "2.5")):
            options["edition"] = wishes.random.choice((edition, "2.0", "2.5"))
        for only in (each.only_in for each in list(library.values())[:1] if each.only_in):
            options["edition"] = only
        if wishes.any_of(["sunlight"]):
            options["sunlight"] = wishes.random.random() < 0.6
        if wishes.any_of(["dice_total"]):
            options["monster_rolls"] = "rolled"

    def out_of_reach(self, *parts: Any) -> list[str]:
        return sorted({word for part in parts for word in self._waited_for(part)})

    def _waited_for(self, part: Any) -> set[str]:
        names = {each for _, found in self.language.expressions_in(part) for each in found.reads}
        words = {name.rpartition(".")[2].removeprefix("against_") for name in names - _STAGED} - {"2_sections", EACH}
        words = {each for each in words if not self.is_own_name(each)}
        words |= {*getattr(part, "to", ()), *filter(None, [getattr(part, "forbid", None)])}
        words |= {"step"} if (getattr(part, "step", None) or 1) > 1 else set()
        return words - _STAGED | {key for key in _RARE if getattr(part, key, None)}


_LONG = 10  # The rounds of a fight that nobody starts hurt.
_DECLARED = [{"name": name, "attack": [{"stat": "damage", "value": 1}]} for name in ("sparring lunge", "sparring lean")]
_LASTING = ("timed", "duration", "cures")


def _is_listed(ability: Any) -> bool:
    return ability.kind not in ("item", "god")


def _listed(name: str, ability: Any, wishes: Wishes) -> Json:
    keys = {"section": "part-1", "guard": "part-2", "element": wishes.any_of(ELEMENTS.names) or "fire"}
    entry: Json = {"name": name} | {key: keys[key] for key in ability.needs if key in keys}
    is_counted = "value" in ability.needs or (ability.value is None and wishes.any_of(["value"]))
    return entry | ({"value": wishes.number(1, 5)} if is_counted else {})


def _weapon(wishes: Wishes, element: str | None) -> Json:
    wished = wishes.any_of
    style = wished(STYLES.names)
    usual = "bow" if wished(("ranged", "from_afar")) else "mace" if wished(["bludgeoning"]) else "sword"
    category = "wrestling" if style else wished(CATEGORIES.names) or usual
    is_natural = category == "wrestling" or wished(["natural"])
    return {
        "id": category,
        "category": category,
        "hand": "none" if is_natural else "both" if wished(["two_handed"]) else "right",
        "accuracy": 6,
        "power": 10,
        "critical": 10,
        "extra_damage": 4,
        "element": element,
        "style": style,
        "silver": bool(wished(["silver"])),
        "magic": bool(wished(["magic_weapon"])) or None,
    }

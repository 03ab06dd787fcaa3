"""The adventurer classes, and what they and the feats ask of a character."""

from collections.abc import Iterator, Mapping, Sequence

from bolas.encounter.authoring import Refused

WARRIOR_CLASSES = ("fighter", "fencer", "grappler", "marksman")
_BARRED = {"tabbit": ("priest",), "runefolk": ("priest", "fairy_tamer")}
_AUTOMATIC = {
    "Chain Attack": ("grappler", 1),
    "Counter": ("grappler", 7),
    "Fast Action": ("scout", 7),
    "Indomitable": ("ranger", 7),
    "Toughness": ("fighter", 7),
}
# By a feat's name without its category.
_LOWEST_LEVEL = {"Evasive Maneuvers": 3, "Dual Technique": 5, "Weapon Proficiency II": 5, "Footwork": 9, "Guardian": 9}
_BUILDS_ON = {
    "Armor Proficiency II": "Armor Proficiency",
    "Dual Technique": "Dual Wielding",
    "Tenacity II": "Tenacity",
    "Weapon Proficiency II": "Weapon Proficiency",
}


def adventurer_level(classes: Mapping[str, int]) -> int:
    return max(classes.values(), default=0)


def automatic_feats(classes: Mapping[str, int]) -> list[str]:
    """Return the feats that class levels bring with them. They take no slot."""
    return [feat for feat, (name, level) in _AUTOMATIC.items() if classes.get(name, 0) >= level]


def class_problems(race: str, classes: Mapping[str, int]) -> Iterator[Refused]:
    return (Refused("class_barred", race=race, name=name) for name in _BARRED.get(race, ()) if name in classes)


def feat_problems(classes: Mapping[str, int], feats: Sequence[str]) -> Iterator[Refused]:
    """Yield what is wrong with a choice of feats: one is gained at each odd Adventurer Level."""
    level, earned = adventurer_level(classes), automatic_feats(classes)
    chosen, slots = [feat for feat in feats if feat not in _AUTOMATIC], (level + 1) // 2
    if len(chosen) > slots:
        yield Refused("too_many_feats", level=level, limit=slots, over=len(chosen) - slots)
    for feat in feats:
        name, slash, category = feat.partition("/")
        if feat in _AUTOMATIC and feat not in earned:
            yield Refused("feat_comes_with_class", feat=feat, name=_AUTOMATIC[feat][0], level=_AUTOMATIC[feat][1])
        if level < _LOWEST_LEVEL.get(name, 0):
            yield Refused("feat_needs_level", feat=feat, level=_LOWEST_LEVEL[name])
        if name in _BUILDS_ON and (needed := _BUILDS_ON[name] + slash + category) not in feats:
            yield Refused("feat_needs_feat", feat=feat, needed=needed)

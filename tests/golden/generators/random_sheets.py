"""Invented sheets and options for both games, drawn from a `random.Random`."""

RACES = ("human", "elf", "dwarf", "tabbit", "runefolk", "nightmare", "lildraken", "grassrunner")
ELEMENTS = ("fire", "water", "energy", "earth")
SIZES = ("small", "normal", "large", "huge", "colossal")
BANDS = ("melee", "close", "medium", "long")

FEATS = ("Dual Wielding", "Dual Technique", "Power Strike", "Cover", "Cleave", "Counter", "Chain Attack", "Toughness")
AIMED_ATTACK = {
    "name": "Aimed Attack",
    "attack": [{"stat": "accuracy", "value": 1}, {"stat": "critical", "value": 1}],
    "lasting": [{"stat": "defense", "value": -1}],
}
SPELLS = {
    "bolt": {"id": "bolt", "mp": 4, "magic_power": 8, "power": 10, "element": "energy"},
    "flame": {"id": "flame", "mp": 0, "magic_power": 6, "power": 20, "element": "fire", "breath": True}
    | {"resisted_by": "fortitude"},
    "mend": {"id": "mend", "mp": 3, "magic_power": 6, "power": 10, "heals": True, "wakes": True, "resist": "none"},
    "hex": {"id": "hex", "mp": 2, "magic_power": 9, "resist": "neg", "duration": 2}
    | {"modifiers": [{"stat": "evasion", "value": -1}]},
}
D6_WEAPONS = (
    {"id": "knife", "skill": "finesse", "damage": "+1D", "proficient": True, "thrown": True},
    {"id": "torch", "damage": "+0D+2", "fire": True},
    {"id": "bow", "damage": "+1D+2", "ranged": True, "proficient": True},
    {"id": "crossbow", "damage": "4D+1", "crossbow": True, "reloads": True},
    {"id": "claws", "damage": "+1D", "natural": True},
)
D6_SPELLS = (
    {"id": "flame", "damage": "3D", "fire": True, "inflicts": ["burning"]},
    {"id": "frost", "verbal": False, "inflicts": ["frozen", "poisoned"]},
    {"id": "web", "touch": True, "inflicts": ["restrained", "muted"]},
    {"id": "prayer", "somatic": False, "cures": ["restrained", "burning", "frozen", "prone"]},
)


def some(rng, things, most):
    return rng.sample(list(things), rng.randint(0, most))


def rarely(rng, **fields):
    return {key: value for key, value in fields.items() if rng.random() < 0.15}


def figures(rng, *names):
    return {name: rng.randint(3, 9) for name in names}


def weapon(rng, id, hand, category):
    return {
        "id": id,
        "hand": hand,
        "category": category,
        "accuracy": rng.randint(5, 13),
        "power": rng.randint(0, 30),
        "critical": rng.randint(9, 12),
        **figures(rng, "extra_damage"),
        **rarely(rng, thrown=True, silver=True, magic_damage=True, element=rng.choice(ELEMENTS)),
    }


def character(rng, id, side):
    whip, sword = weapon(rng, "whip", "left", "tangling"), weapon(rng, "sword", "right", "sword")
    return {
        "id": id,
        "side": side,
        "race": rng.choice([*RACES, "shadow"]),
        "level": rng.choice([1, 5, 6, 10, 11, 15]),
        "hp": rng.randint(10, 60),
        "mp": rng.randint(0, 20),
        "strength_bonus": rng.randint(0, 4),
        **figures(rng, "evasion", "defense", "fortitude", "willpower"),
        "change_fate": rng.choice(["ask", "ask", "always", "never"]),
        "feats": ["Weapon Proficiency/Tangling", *some(rng, FEATS, 4)],
        "weapons": rng.choice([[whip, sword], [whip, sword], [whip], [sword], [whip | {"hand": "both"}]]),
        "spells": some(rng, SPELLS.values(), 2),
        **rarely(
            rng,
            initiative=rng.randint(3, 9),
            metal_armor=True,
            weakness=rng.choice(ELEMENTS),
            declared_feats=[AIMED_ATTACK],
            shield={"id": "shield", "hand": "left", "evasion": 1, "defense": 1},
            tools=[{"id": "lamp", "hand": "left"}],
            work_skills={"Cook": 3},
        ),
    }


def section(rng, id):
    return {
        "id": id,
        "damage": rng.choice(["2d+4", "2d+12", "9"]),
        "hp": rng.randint(5, 60),
        "uses": rng.choice(["arm", "head", "special", "club", "tail"]),
        **figures(rng, "accuracy", "evasion", "defense"),
        **rarely(rng, core=True, entangles=True, element=rng.choice(ELEMENTS)),
    }


def monster(rng, id, side):
    return {
        "id": id,
        "side": side,
        "kind": "monster",
        "level": rng.randint(1, 12),
        "mp": rng.randint(0, 20),
        "initiative": rng.randint(8, 16),
        **figures(rng, "fortitude", "willpower"),
        "sections": [section(rng, each) for each in ("body", "head", "wing")[: rng.randint(1, 3)]],
        "parts": some(rng, ["tail", "wings", "horn"], 3),
        "spells": some(rng, SPELLS.values(), 1),
        **rarely(
            rng,
            name=rng.choice(["Lizardman", "Ghost", "Goblin"]),
            tools=[{"id": "club", "hand": "right"}],
            lacks=["arm", "legs"],
            sword_shards=3,
            cores="all",
            perception="magic",
            undead=True,
            has_lungs=False,
            holds_breath=True,
            breathes_water=True,
        ),
    }


def sword_world_sheet(rng, id, side):
    return (character if side == "party" or rng.random() < 0.25 else monster)(rng, id, side)


def sword_world_options(rng):
    return {"monster_rolls": rng.choice(["fixed", "rolled"])} | rarely(
        rng, fumble_table="bcdice", monster_tug_help="fortitude", improved_racial_traits=False, defensive_fumbles=False
    )


def d6_sheet(rng, id, side):
    def code():
        return f"{rng.randint(2, 5)}D+{rng.randint(0, 2)}"

    return {
        "id": id,
        "side": side,
        "brawn": code(),
        "finesse": code(),
        "size": rng.choice(["normal"] * 4 + list(SIZES)),
        "skills": {skill: code() for skill in some(rng, ["dodge", "block", "wrestling", "stamina"], 2)},
        "armor": rng.randint(0, 9),
        "weapons": some(rng, D6_WEAPONS, 2),
        "spells": some(rng, D6_SPELLS, 2),
        **rarely(rng, shield=4, items=["bottle"], surprised=True),
    }


def d6_options(rng):
    return rarely(rng, wild_die=False, range=rng.choice(BANDS))


SHEETS = {"sw2.0": sword_world_sheet, "d6": d6_sheet}
OPTIONS = {"sw2.0": sword_world_options, "d6": d6_options}

"""Sword World fights for what came with version 2: abilities, items, areas, and the time after a fight."""

import tomllib

from bolas.hosts import read_scenario
from bolas.hosts.simulation import replay_run
from bolas.replay import MemoryStore
from tests.cast import EXAMPLES, hero, ogre, section, sword
from tests.golden.generators.typed_dice import Table

SURE = 30
SORCERY = {"mp": 40, "magic": {"sorcerer": {"level": 6, "power": SURE}}}


def supplies_and_afterwards():
    gun = sword(id="gun", category="gun", accuracy=SURE, capacity=1)
    gear = {"items": {"Healing Potion": 1}, "mana_stones": [3], "magic": {"artificer": {"level": 1, "power": 5}}}
    mira = hero(race="dwarf", weapons=[gun], mp=9, knowledge=5, classes={"sage": 1, "ranger": 3}, **gear)
    beast = ogre(
        reputation=5, weak_point={"value": 6, "against": "magic", "bonus": 2}, loot=[{"roll": "2+", "item": "Fang"}]
    )
    fight = Table("sw2.0", mira, hero("bram", race="elf", fortitude=SURE), beast)
    fight.act("mira", "identify", target="ogre").act("mira", "cast", spell="Solid Bullet", stone=3)
    fight.act("mira", "attack", target="ogre").act("ogre", "end_turn").act("mira", "reload", weapon="gun")
    fight.gm("spend_mp", target="mira", amount=1).gm("apply_damage", target="bram", amount=41)
    fight.gm("apply_damage", target="ogre", amount=99).gm("apply_damage", target="mira", amount=9)
    fight.act("mira", "first_aid", target="bram").act("mira", "use_item", item="Healing Potion")
    return fight.act("mira", "loot", target="ogre").gm("award_xp").gm("rest", hours=6).store


def holds_and_sleep():
    coiler = ogre(abilities=["Entanglement", {"name": "Regeneration", "value": 3}], sections=[section(accuracy=SURE)])
    party = (hero(race="elf", abilities=["Cat's Eyes"], mp=9), hero("bram", race="elf"))
    fight = Table("sw2.0", *party, coiler, ogre("hag", **SORCERY))
    fight.act("mira", "use", ability="Cat's Eyes").act("mira", "attack", {"accuracy": 5}, target="ogre", weapon="sword")
    fight.act("ogre", "attack", target="mira").act("hag", "cast", spell="Sleep", target="bram")
    fight.act("mira", "escape", {"escape": 6}).act("ogre", "end_turn")
    return fight.act("mira", "wake", target="bram").store


def areas():
    archer = hero(race="elf", area="rear", weapons=[sword(id="bow", category="bow", hand="both")])
    cast = archer, hero("sol", race="elf", area="rear", **SORCERY), hero("bram", race="elf"), ogre(), ogre("imp")
    fight = Table("sw2.0", *cast, options={"areas": True})
    fight.act("mira", "attack", {"stray": 6}, target="ogre").act("sol", "cast", spell="Fireball", target="imp")
    fight.act("bram", "withdraw").act("ogre", "end_turn").act("bram", "move", area="rear")
    return fight.gm("set_area", target="imp", area="rear").store


def a_groups_own_abilities():
    library = {"Thorns": {"ja": "棘", "effects": [{"at": "damaged", "harm": 1}]}}
    mira = hero(race="elf", abilities=["Thorns"], feats=["Chain Attack", "Power Strike"])
    fist = sword(id="fist", category="wrestling", accuracy=SURE)
    fight = Table("sw2.0", mira | {"weapons": [fist]}, ogre(abilities=["Thorns"]), options={"library": library})
    fight.act("mira", "declare_feat", feat="Power Strike")
    return fight.act("mira", "attack", target="ogre").act("mira", "attack", target="ogre").store


def _skilled(example, **options):
    document = tomllib.loads((EXAMPLES / f"{example}.toml").read_text(encoding="utf-8"))
    store = MemoryStore()
    replay_run(read_scenario(document | {"options": options}), 0, 1, policy="skilled").save(store)
    return store


def ford_ambush_with_areas():
    return _skilled("ford-ambush", areas=True, monster_rolls="rolled")


def drake_and_rats_in_edition_2_5():
    return _skilled("drake-and-rats", edition="2.5")


FIGHTS = (
    *(supplies_and_afterwards, holds_and_sleep, areas, a_groups_own_abilities),
    *(ford_ambush_with_areas, drake_and_rats_in_edition_2_5),
)

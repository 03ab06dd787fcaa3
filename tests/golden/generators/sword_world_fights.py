"""Hand-written Sword World fights, for what random play seldom reaches. Each function returns a log's store."""

from bolas.hosts.protocol import Dispatcher
from bolas.replay import MemoryArchive, MemoryStore
from tests.cast import hero, ogre, section, sword, whip
from tests.golden.generators import ability_fights
from tests.golden.generators.random_sheets import AIMED_ATTACK, FEATS, SPELLS
from tests.golden.generators.typed_dice import Table

LEVELS = (5, 6, 11)
SURE = 30
"""An Accuracy that only double ones miss with."""


def table(*sheets, **settings):
    return Table("sw2.0", *sheets, **settings)


def lasher(**changes):
    return hero(weapons=[whip(accuracy=SURE)], **changes)


def giant(**changes):
    return ogre(sections=[section(hp=900)], mp=99, **changes)


def kin(race, **changes):
    """One of a race at each level where its traits change, named `lv5` and so on."""
    return [hero(f"lv{level}", race=race, level=level, hp=90, feats=[], weapons=[]) | changes for level in LEVELS]


def humans():
    fight = table(*kin("human", weapons=[sword()]), giant())
    fight.act("lv5", "attack", {"accuracy": 1, "change_fate": True, "damage": 4}, target="ogre")
    fight.act("lv6", "attack", {"accuracy": 4, "damage": 2, "change_fate": True}, target="ogre")
    fight.act("ogre", "attack", {"evasion": 2, "change_fate": True}, target="lv11")
    return fight.gm("new_day").gm("roll_loot", {"loot": 2, "change_fate": True}, target="lv11").store


def elves():
    fight = table(*kin("elf"), hero("ally", weapons=[]), giant(), manual=False)
    for who in ("lv5", "lv6", "ally"):
        fight.gm("submerge", target=who)
    fight.act("lv6", "join_hands", target="ally").gm("pass_time", minutes=61)
    return fight.gm("apply_damage", target="lv11", amount=30).gm("soak", target="lv11").store


def dwarves():
    """The ally's hands are both full, and the level 11 Dwarf resists one bolt and fails against the next."""
    spells = [SPELLS["bolt"], SPELLS["flame"]]
    fight = table(*kin("dwarf"), hero("ally"), giant(spells=spells))
    fight.act("lv6", "join_hands", target="ally").act("ogre", "cast", spell="flame", target="ally").end_turn()
    for face in (5, 2):
        fight.act("ogre", "cast", {"resist": face}, spell="bolt", target="lv11").end_turn()
    for who, element in (("lv5", "fire"), ("lv6", "energy")):
        fight.gm("apply_damage", target=who, amount=9, kind="magic", element=element)
    return fight.store


def tabbits():
    fight = table(*kin("tabbit", intelligence_bonus=3), giant(), manual=False)
    for level in LEVELS:
        fight.gm("danger_sense", target=f"lv{level}", tn=17)
    return fight.store


def runefolk():
    fight = table(*kin("runefolk", mp=10, spells=[SPELLS["bolt"]]), giant(), manual=False)
    fight.act("lv5", "convert_hp", amount=3)
    fight.act("lv6", "cast", spell="bolt", target="ogre").act("lv6", "convert_hp", amount=3)
    return fight.act("lv11", "convert_hp", amount=2).act("lv11", "convert_hp", amount=2).store


def nightmares():
    cast = kin("nightmare", weapons=[sword(accuracy=SURE)], weakness="earth", mp=9, spells=[SPELLS["bolt"]])
    fight = table(
        *cast, giant(), hero("hunter", side="foes", weapons=[sword(accuracy=SURE, silver=True)]), manual=False
    )
    for who in ("lv5", "lv6", "lv11"):
        fight.act(who, "alternate_form").act(who, "attack", target="ogre")
    fight.act("hunter", "attack", target="lv5").gm(
        "apply_damage", target="lv6", amount=5, kind="magic", element="earth"
    )
    return fight.act("lv11", "cast", spell="bolt", target="ogre").act("lv5", "alternate_form").store


def lildraken():
    fight = table(*kin("lildraken", weapons=[sword()]), giant(), manual=False)
    fight.act("lv5", "fly").act("lv5", "attack", target="ogre")
    fight.act("lv6", "fly").act("lv6", "move", pace="full").act("lv11", "fly").act("ogre", "attack", target="lv11")
    return fight.gm("add_binding", target="lv6", location="special", part="wings").act("lv5", "land").store


def grassrunners():
    seer = giant(perception="magic", spells=[SPELLS["bolt"], SPELLS["hex"] | {"duration": 9}])
    fight = table(*kin("grassrunner", weapons=[sword()]), seer, first="foes")
    fight.act("ogre", "cast", {"resist": 2}, spell="hex", target="lv5")
    fight.act("lv6", "dispel", {"dispel": 5}, target="lv5").act("lv11", "attack", target="ogre")
    return fight.act("ogre", "cast", {"resist": 5}, spell="bolt", target="lv5").store


def feats():
    """Some of these feats are on the sheet by name only, and do nothing."""
    blades = [sword(), sword(id="knife", hand="left", power=5)]
    master = hero(feats=list(FEATS), weapons=blades, declared_feats=[AIMED_ATTACK])
    novice = hero("bren", feats=["Dual Wielding", "Cover"], weapons=blades)
    fight = table(master, novice, giant(), manual=False)
    both = {"target": "ogre", "weapon": "sword", "then": {"weapon": "knife"}}
    fight.act("mira", "declare_feat", feat="Power Strike").act("mira", "attack", **both)
    fight.act("bren", "declare_feat", feat="Cover", target="mira").act("bren", "attack", **both)
    fight.act("ogre", "attack", target="mira")
    fight.act("mira", "declare_feat", feat="Aimed Attack").act("mira", "attack", target="ogre", weapon="sword")
    return fight.act("ogre", "attack", target="mira").store


def power_strike_and_healing():
    fight = table(hero(feats=["Power Strike"], weapons=[sword()], mp=9, spells=[SPELLS["mend"]]), ogre())
    fight.act("mira", "declare_feat", feat="Power Strike").act("mira", "attack", target="ogre")
    fight.act("ogre", "attack", {"evasion": 1, "fumble": 4}, target="mira")
    return fight.act("mira", "cast", spell="mend", target="mira").gm("apply_healing", target="mira", amount=2).store


def heads_and_wings():
    """The head and the neck are caught on sections that are not the head."""
    sections = [section("body"), section("head", uses="head", core=True), section("wing", uses="wings")]
    lashers = [lasher(id=who) for who in ("mira", "bren", "kara")]
    fight = table(*lashers, ogre(sections=sections, parts=["wings"]))
    fight.act("mira", "attack", target="ogre", aim="head")
    fight.act("bren", "attack", target="ogre", target_section="wing", aim="neck")
    fight.act("kara", "attack", {"location": 1}, target="ogre", target_section="wing")
    fight.act("ogre", "attack", section="head", target="mira")
    fight.gm("add_binding", target="ogre", section="body", location="neck")
    return fight.gm("set_location", target="ogre", location="head", present=False).store


def club():
    """The section that `uses` the club attacks while it is bound, and again once it is dropped."""
    fight = table(lasher(), ogre(sections=[section(uses="club")], tools=[{"id": "club", "hand": "right"}]))
    fight.act("mira", "attack", target="ogre", aim="weapon").act("ogre", "attack", target="mira").end_turn()
    return fight.act("ogre", "drop", item="club").act("ogre", "attack", target="mira").store


def lungs():
    kinds = {"zombie": {"undead": True}, "lizardman": {"name": "Lizardman"}, "fish": {"breathes_water": True}}
    fight = table(lasher(), *(ogre(who, **changes) for who, changes in kinds.items()))
    for who, changes in kinds.items():
        fight.gm("join", combatant=ogre(f"{who}-2", **changes))
    fight.act("mira", "attack", target="zombie", aim="neck")
    for who in ("lizardman", "fish", "zombie-2", "lizardman-2", "fish-2"):
        fight.gm("add_binding", target=who, location="neck")
    return fight.end_turn().act("mira", "begin_turn").store


def immune_by_name():
    fight = table(lasher(), ogre("blob-2"), manual=False).act("mira", "attack", target="blob-2").end_turn()
    fight.gm("join", combatant=ogre("swarm", name="ムリアンの群れ"))
    return fight.act("mira", "attack", target="swarm").store


def namesakes():
    """Two share a name, and a third joins the wrong side before the right one."""
    fight = table(hero(weapons=[sword()]), ogre("a", name="Goblin"), ogre("b", name="Goblin"))
    fight.gm("join", combatant=hero("cara", side="foes", feats=[], weapons=[sword()]))
    fight.fight.undo(command_id="wrong-side")
    fight.gm("join", combatant=hero("cara", feats=[], weapons=[sword()])).gm("join", combatant=ogre("c", name="Goblin"))
    return fight.act("cara", "attack", target="b").store


def scripted_then_forked():
    """A seeded fight takes some dice from a script, and a fork of it goes on with another seed."""
    fight = table(hero(weapons=[sword()]), ogre(), manual=False)
    fight.fight.do({"do": "attack", "actor": "mira", "target": "ogre"}, dice={"accuracy": [5, 4]})
    store = MemoryStore()
    fight.fight = fight.fight.fork(seed=2, store=store)
    fight.act("ogre", "attack", target="mira")
    return store


def conceding():
    fight = table(lasher(), ogre()).act("mira", "attack", target="ogre", aim="torso")
    return fight.act("ogre", "tug_of_war", {"concede": True}, target="mira").store


def changing_weapons():
    return table(hero(weapons=[sword(category="sword"), sword(id="axe")]), ogre()).act("mira", "draw", item="axe").store


def over_the_protocol(damage):
    archive = MemoryArchive()
    dispatcher = Dispatcher(archive)

    def call(method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"encounter": "fight", **params}}
        return dispatcher.handle(request)["result"]

    scenario = {"ruleset": "sw2.0", "first": "party", "seed": 1, "combatant": [hero(weapons=[sword()]), ogre()]}
    call("create", scenario=scenario, dice="manual", command_id="new")
    outcome = call("do", command={"do": "attack", "actor": "mira", "target": "ogre"}, viewer="party", command_id="cut")
    for value in ("(2D6+8) ＞ 7[3,4]+8 ＞ 15", damage):
        outcome = call("answer", prompt=outcome["prompt"]["seq"], value=value, viewer="party")
    return archive.store("fight")


def protocol():
    return over_the_protocol(None)


def pasted_critical():
    return over_the_protocol("KeyNo.20c[10]+7 ＞ 2D:[5,6 3,4]=11,7 ＞ 9,5+7 ＞ 1回転 ＞ 21")


FIGHTS = (
    *(humans, elves, dwarves, tabbits, runefolk, nightmares, lildraken, grassrunners),
    *(feats, power_strike_and_healing, heads_and_wings, club, lungs, immune_by_name, namesakes),
    *(scripted_then_forked, protocol, pasted_critical),
    *ability_fights.FIGHTS,
)
SPARES = (conceding, changing_weapons)
"""Kept only as far as they show an event, a command or a prompt best."""

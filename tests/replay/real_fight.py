"""A fight of a real table's size: five characters with long Japanese names against six monsters, for eight rounds.

The moments that tests look for are scripted. The rest is seeded, and everyone is tough enough to outlast it.
"""

from functools import cache
from random import Random

from bolas.encounter import Encounter, EndTurn
from bolas.hosts.testing.scene import Scene
from tests.cast import hero, ogre, section, sword, whip

NAMES = {
    "ann": "アンネリーゼ・フォン・ローゼンベルク",
    "gus": "“鉄壁の”グスタフ・アイゼンハワード",
    "pip": "ピピン＝ポポロ・タビットフィールド三世",
    "sera": "セラフィーナ・シルヴァーリーフ",
    "kuro": "クロウディア・ナイトシェイド",
    "bog-a": "ボガードソーズマン・ベテランA",
    "bog-b": "ボガードソーズマン・ベテランB",
    "wolf": "グレイリンクス・パックリーダー",
    "bones": "スケルトンヘビーアーチャー",
    "vine": "ブラッディーペタル・クリーパー",
    "drake": "レッサーマーシュドレイク（竜形態）",
    "golem": "ストーンサーバント・ガーディアン",
}
SECRET_HP = 7771
ROUNDS = 8
SURE = [6, 6]


def _combatants():
    def character(who, race, **more):
        return hero(who, name=NAMES[who], race=race, **{"hp": 150, "feats": [], "weapons": [], **more})

    def monster(who, kind, *sections, **more):
        return ogre(who, name=NAMES[who], classification=kind, sections=list(sections), **more)

    def limb(name, hp, **more):
        return section(name, accuracy=5, damage="2d+3", evasion=4, hp=hp, **more)

    tangling = ["Weapon Proficiency/Tangling"]
    return [
        character("ann", "human", weapons=[whip(id="ウィップ")], feats=tangling, change_fate="never"),
        character("gus", "dwarf", weapons=[sword(id="バトルアックス", category="axe", hand="both")], feats=["Cleave"]),
        character("pip", "tabbit", mp=60, knowledge=7, magic={"sorcerer": {"level": 4, "power": 7}}),
        character("sera", "elf", mp=60, magic={"priest": {"level": 4, "power": 7}}, mana_stones=[3]),
        character("kuro", "shadow", weapons=[sword(id="レイピア")]),
        monster("bog-a", "barbarous", limb("body", 150), abilities=["Double Attack"]),
        monster("bog-b", "barbarous", limb("body", 150)),
        monster("wolf", "animal", limb("body", 150), abilities=["Double Attack"]),
        monster("bones", "undead", limb("body", 150), abilities=["Double Attack"]),
        monster("vine", "plant", limb("body", SECRET_HP), abilities=["Entanglement"]),
        monster(
            "drake",
            "mythical_beast",
            *(limb(name, 150, core=name == "頭部") for name in ("頭部", "胴体", "右翼", "左翼")),
            reputation=9,
        ),
    ]


def _fell(scene, who, **where):
    scene.when("apply_damage", target=who, amount=170, reason="崩れた天井", **where)


def _open_round(scene, number):
    """Play what is scripted for the start of a round."""
    if number == 1:
        scene.when("identify", "pip", target="drake", dice={"knowledge": SURE})
        scene.when("cast", "pip", spell="Sleep", target="bog-b", dice={"casting": SURE}).end_turns("pip")
        scene.when("attack", "ann", target="bog-a", aim="legs", dice={"accuracy": SURE}).end_turns("ann")
    elif number == 2:
        scene.when("attack", "kuro", target="wolf", dice={"accuracy": [1, 1]}).end_turns("kuro")
        scene.when("declare_feat", "gus", feat="Cleave")
        scene.when("attack", "gus", targets=["wolf", "bones"]).end_turns("gus")
    elif number == 3:
        _fell(scene, "wolf")
        scene.when("displace", target="bones")
    elif number == 4:
        golem = ogre("golem", name=NAMES["golem"], classification="construct", sections=[section(hp=150)])
        scene.when("join", combatant=golem)
    elif number == 6:
        scene.when("leave", target="bones")
    elif number == 7:
        scene.when("set_vitality", target="kuro", vitality="unconscious", reason="毒の霧")


def _take_turn(scene, actor, random):
    fight = scene.encounter
    if actor == "vine" and fight.state.round == 1:
        scene.when("attack", "vine", target="sera", dice={"evasion": [1, 2]})
    for kind in ("stand_up", "attack", "attack", "cast"):
        legal = [each for each in fight.legal_actions(actor, kind) if _is_plain(fight, each)]
        if legal and actor in fight.next_actors():
            fight.do(random.choice(legal), choose={})
    if actor in fight.next_actors():
        fight.do(EndTurn(actor), choose={})


def _is_plain(fight, command):
    """Keep to blows at the other side that leave the sleeper be, and to two spells."""
    target, spell = getattr(command, "target", None), getattr(command, "spell", None)
    if target is None:
        return command.do == "stand_up"
    is_foe = fight.state[target].side != fight.state[command.actor].side
    is_fit = spell == "Cure Wounds" if not is_foe else spell in (None, "Energy Bolt")
    return is_fit and target != "bog-b" and fight.state[target].conscious and not getattr(command, "aim", None)


@cache
def real_fight():
    """Return the scene, which is shared and must not be played on. The last turn of round 4 is taken back once."""
    scene = Scene(Encounter.start("sw2.0", _combatants(), first="party", seed="a real table", title="霧の沼地の遭遇戦"))
    fight, random = scene.encounter, Random(1)
    for number in range(1, ROUNDS):
        _open_round(scene, number)
        while fight.state.round == number:
            _take_turn(scene, fight.next_actors()[0], random)
        if number == 4:
            fight.undo()
            while fight.state.round == number:
                _take_turn(scene, fight.next_actors()[0], random)
    _fell(scene, "drake", section="頭部")
    return scene.when("end_fight")

"""The protocol's `say`, with a party that has Japanese names, copies of a monster and a boss with sections."""

import tomllib

import pytest

from bolas.encounter.play.ruleset import find_ruleset
from bolas.encounter.text.catalogue import Catalogue
from bolas.hosts.chat_commands.spellings import leading_verb, verb_names, verb_word
from bolas.hosts.chat_commands.words import words_in
from tests.cast import EXAMPLES, hero, ogre, section
from tests.hosts.protocol.client import Client, table

RATS = ogre("rat", name="ネズミ", copies=2, sections=[section(hp=7919)])
DRAKE = ogre("drake", name="沼のドレイク", sections=[section(id="head", core=True), section(id="body")])
MIRA = hero(name="ミラ・ローゼンクロイツ")
NECK = {"do": "attack", "actor": "mira", "target": "rat-a", "weapon": "whip", "aim": "neck"}


def example(name, dice="manual"):
    scenario = tomllib.loads((EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))
    gm = Client()
    gm("create", scenario=scenario | {"step": [], "first": "party"}, dice=dice)
    return gm


def played(gm):
    return [each["command"] for each in gm("events")["events"] if each["type"] == "action_began"][1:]


def rolled(gm):
    return [each["faces"] for each in gm("events")["events"] if each["type"] == "dice_rolled"]


def as_done(command, *cast):
    twin = table(*cast)
    twin("do", command=command)
    return played(twin)


@pytest.mark.parametrize(
    "line",
    [
        "attack rat-a whip neck @mira",
        "攻撃 ネズミA ウィップ 首 @ミラ",
        "attack:rat-a:whip:neck:@mira",
        "ATTACK Neck WHIP Rat-A",
        "攻撃　ねずみａ　ｳｨｯﾌﾟ　首　＠ローゼン",
        "attack target=rat-a weapon=whip aim=neck",
    ],
)
def test_one_command_said_in_many_ways(line):
    gm = table(MIRA, RATS, DRAKE)

    said = gm.side("party")("say", line=line)

    assert (said["played"], said["seq"]) == (True, gm("view")["seq"])
    assert played(gm) == as_done(NECK, MIRA, RATS, DRAKE)
    assert "2D6" in said["text"]


@pytest.mark.parametrize("pick", ["2", "answer 2", "回答　２", "attack ネズミB sword"])
def test_an_unclear_line_plays_nothing_and_is_settled_by_number(pick):
    gm = table(MIRA, RATS)

    said = gm("say", line="attack ネズミ sword")

    assert (said["played"], played(gm)) == (False, [])
    assert said["text"].splitlines()[1:] == ["1. attack ネズミA sword", "2. attack ネズミB sword"]
    assert gm("say", line=pick)["played"]
    assert played(gm)[0]["target"] == "rat-b"


def test_a_monster_with_sections_is_among_the_choices():
    gm = table(MIRA, ogre(), DRAKE)
    said = gm("say", line="attack sword")
    assert (said["played"], said["text"].count("ドレイク")) == (False, 2)


def test_a_choice_is_void_once_the_fight_has_moved():
    gm = table(MIRA, RATS)
    gm.side("party")("say", line="attack ネズミ sword")
    gm("say", line="apply-damage mira 1 a falling rock")

    assert "moved on" in gm.side("party")("say", line="1")["text"]
    assert [(each["do"], each["reason"]) for each in played(gm)] == [("apply_damage", "a falling rock")]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("atack rat-a", 'Did you mean "attack"'),
        ("attack rat-a sword quickly", '"quickly"'),
        ("stand-up", "not prone"),
        ("attack mira @rat-a", "side"),
        ("undo", "GM"),
        ("apply-damage rat-a 5 rocks", "GM"),
        ("answer 3 4", "Nobody is being asked"),
        ("", "Begin with a verb"),
        ('attack "rat', "quote"),
        ("attack " + "rat " * 200, "120 words"),
    ],
)
def test_a_line_that_cannot_be_played_gets_the_reason(line, reason):
    gm = table(MIRA, RATS)
    said = gm.side("party")("say", line=line)
    assert (said["played"], played(gm)) == (False, [])
    assert reason in said["text"]


def test_dice_are_faces_or_a_pasted_result_but_never_a_total():
    gm = table(MIRA, RATS)
    gm("say", line="attack rat-a sword")

    assert not any(gm("say", line=line)["played"] for line in ("11", "4 5 6", "4 7"))
    gm("say", line="ミラ: 2D6+4 命中 (2D6+4) ＞ 11[5,6]+4 ＞ 15")
    gm("say", line="回答 KeyNo.20c[10]+7 ＞ 2D:[6,4 2,3]=10,5 ＞ 8,3+7 ＞ 1回転 ＞ 18")

    assert rolled(gm) == [[5, 6], [6, 4], [2, 3]]


def test_a_choice_takes_a_word_in_either_language():
    gm = table(hero(race="human"), RATS)
    for line in ("attack rat-a sword", "1 2"):
        said = gm("say", line=line, lang="ja")
    assert "回答 はい" in said["text"]
    assert gm("say", line="yes")["played"]
    assert "fate_changed" in [each["type"] for each in gm("events")["events"]]


def test_a_repeated_message_gets_its_first_reply_even_after_a_restart():
    gm = table(MIRA, RATS)
    refused = gm("say", line="5 6", command_id=1)
    first = gm("say", line="attack rat-a sword", command_id=2)

    assert gm("say", line="5 6", command_id=1) == refused
    assert gm.restarted()("say", line="attack rat-a sword", command_id=2) == first
    assert (len(played(gm)), rolled(gm)) == (1, [])


def test_a_speaker_with_a_character_acts_for_no_other():
    gm = table(MIRA, hero("bren"), RATS)
    party = gm.side("party")

    assert not party("say", line="end-turn @mira", actor="bren")["played"]
    assert party("say", line="end-turn", actor="bren")["played"]
    assert party.refusal("say", line="end-turn", actor="rat-a") == "not_your_combatant"
    assert played(gm) == [{"do": "end_turn", "actor": "bren"}]


def test_status_shows_each_viewer_what_they_may_see():
    gm = table(MIRA, RATS)
    watcher = Client(gm.archive, gm.dispatcher, viewer="party", encounter="fight", watches=True)

    assert "7919" in gm("say", line="状況")["text"]
    assert all("7919" not in watcher("say", line=line)["text"] for line in ("status", "status ネズミ"))
    assert not watcher("say", line="end-turn")["played"]


def test_a_spell_on_several_targets_and_an_item():
    gm = example("drake-and-rats", dice="auto")

    for line in ("魔法 ファイアボール rat a drake head @sol", "end turn", "use potion @bram"):
        assert gm("say", line=line)["played"], line

    cast, _, drink = played(gm)
    assert (cast["spell"], drink["do"] in ("use", "use_item")) == ("Fireball", True)
    assert cast["targets"] == [{"target": "rat-a"}, {"target": "drake", "section": "head"}]


def test_a_d6_fight():
    gm = example("tavern-brawl")
    assert gm("say", line="grapple thug")["played"]
    assert played(gm)[0].items() >= {"do": "grapple", "actor": "kara", "target": "thug"}.items()


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("move keeper", {"towards": "keeper"}),
        ("move keeper melee", {"target": "keeper", "band": "melee"}),
        ("move away from keeper 4 m", {"away_from": "keeper", "metres": 4}),
    ],
)
def test_a_d6_move_in_metres(line, keys):
    gm = example("toll-bridge")
    gm("say", line=f"{line} @kara")
    assert played(gm) == [{"do": "move", "actor": "kara", **keys}]


@pytest.mark.parametrize("game", ["sw2.0", "d6"])
def test_every_verb_has_a_japanese_word_that_means_it_alone(game):
    ruleset = find_ruleset(game)
    for do in verb_names(ruleset):
        word = verb_word(do, Catalogue("ja", prefer=ruleset.messages))
        assert (word.isascii(), leading_verb(ruleset, words_in(word))) == (False, (do, 1))


def test_an_actor_is_never_swapped_for_a_namesake_who_may_still_act():
    gm = table(MIRA, hero("miranda", name="ミランダ・エル"), hero("milo", name="ミロ"), RATS)
    assert gm("say", line="手番終了 @ミラ")["played"]

    assert not any(gm("say", line=line)["played"] for line in ("手番終了 @ミラ", "end-turn @mir"))
    assert played(gm) == [{"do": "end_turn", "actor": "mira"}]


def test_names_with_quotes_and_an_equals_sign_are_read_and_offered_as_words():
    gm = table(hero(name="“鉄壁の”ガルド＝アンヴィル"), hero("bren"), ogre("rat", name="ネズミ＝キング", copies=2))

    offered = gm("say", line="攻撃 ネズミ＝キング ソード @ガルド", lang="ja")["text"].splitlines()[1:]

    assert offered[0] == "1. 攻撃 ネズミ・キングA sword @鉄壁のガルド・アンヴィル"
    assert gm("say", line=offered[1].removeprefix("2. "))["played"]


@pytest.mark.parametrize("line", ["攻撃 沼のドレイク(body) ソード", "攻撃 ドレイク bodyに ソードで"])
def test_a_section_in_brackets_and_words_with_particles(line):
    gm = table(MIRA, DRAKE)
    assert gm("say", line=line)["played"]
    assert (played(gm)[0]["target_section"], played(gm)[0]["weapon"]) == ("body", "sword")


@pytest.mark.parametrize("rank", ["A", "rank A", "rank=A"])
def test_a_value_may_have_the_name_of_its_key_beside_it(rank):
    gm = table(hero(classes={"alchemist": 1}, abilities=["Barkmail"]), RATS)

    assert gm("say", line=f"use barkmail mira {rank}")["played"]
    assert played(gm)[0]["rank"] == "A"

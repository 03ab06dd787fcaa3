"""`bolas play`, driven by lines on standard input."""

import io
import json
import re
import sys
from pathlib import Path

import pytest

from bolas.encounter import Encounter
from bolas.encounter.play.dice import seeded_face
from bolas.replay import FileStore
from bolas.replay.audit import audit
from tests.cast import EXAMPLES, hero, ogre
from tests.replay.forging import end_turn

CUT = "attack target=ogre weapon=sword"
MANUAL = ("--dice", "manual")


@pytest.fixture
def play(bolas, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_scenario(hero(race="elf"), ogre())

    def sit(lines, *arguments, source="duel.json"):
        typed = lines if isinstance(lines, io.StringIO) else io.StringIO("".join(f"{line}\n" for line in lines))
        monkeypatch.setattr(sys, "stdin", typed)
        return bolas("play", source, *arguments)

    return sit


def write_scenario(*combatants, first="party"):
    scenario = {"ruleset": "sw2.0", "combatant": combatants} | ({"first": first} if first else {})
    Path("duel.json").write_text(json.dumps(scenario))


def saved(name="duel.jsonl"):
    assert audit(FileStore(name)).ok
    return Encounter.open(FileStore(name))


def rolls(fight):
    return [(event.faces, event.source) for event in fight.events() if event.type == "dice_rolled"]


def number_of(words, ran):
    return re.findall(rf"^ *(\d+)  {re.escape(words)}(?:  \(.*)?$", ran.out, re.MULTILINE)[-1]


def test_a_pick_from_the_menu_is_played_with_typed_dice_and_saved(play):
    pick = number_of("Attack ogre with sword", play([], *MANUAL))

    ran = play([pick, "４　５", "3,4"], source="duel.jsonl")

    assert (ran.status, ran.err) == (0, "")
    assert "BCDice: 2D6+8" in ran.out
    # Power 20 on a 7 is 5; + 7 - 4 = 8.
    assert saved().status("ogre")["hp"] == 52


def test_bolas_rolls_from_a_fresh_seed_unless_told_otherwise(play):
    play([CUT, "u", "dice manual", CUT, "11"])
    assert (rolls(saved())[0][1], rolls(saved())[-1]) == ("seeded", ((1, 1), "typed"))
    assert len(saved().head.seed) == 32


def test_a_log_resumes_in_the_middle_of_an_attack(play):
    play([CUT, "45"], *MANUAL)
    ran = play(["34"], source="duel.jsonl")
    assert "mira hits ogre" in ran.out
    assert saved().status("ogre")["hp"] == 52


def test_a_pasted_chain_of_criticals_answers_each_of_its_rolls(play):
    chain = "k20+7 KeyNo.20c[10]+7 ＞ 2D:[6,4 2,3]=10,5 ＞ 8,3+7 ＞ 1回転 ＞ 18"
    ran = play([CUT, "(2D6+8) ＞ 9[4,5]+8 ＞ 17", chain], *MANUAL)
    assert (ran.err, saved().status("ogre")["hp"]) == ("", 60 - (18 - 4))


def test_a_pasted_chain_is_taken_whole_though_bolas_rolls_from_now_on(play):
    ran = play([CUT, "45", "dice auto", "KeyNo.20c[10]+7 ＞ 2D:[6,4 2,3]=10,5 ＞ 8,3+7 ＞ 1回転 ＞ 18"], *MANUAL)
    assert (ran.err, rolls(saved())[1:]) == ("", [((6, 4), "typed"), ((2, 3), "typed")])


def test_a_sitting_shows_the_opening_hash_and_allows_scripted_dice_only_in_the_steps(play):
    ran = play([])
    play([], source=EXAMPLES / "whip-and-ogre.toml")
    play([], "--at", "20", "--log", "fork.jsonl", source="whip-and-ogre.jsonl")

    assert f"Opening: {audit(FileStore('duel.jsonl')).opening}" in ran.out
    stepped = saved("whip-and-ogre.jsonl")
    assert [each.head.scripted_until for each in (saved(), stepped, saved("fork.jsonl"))] == [0, stepped.seq, 20]


def test_pasted_dice_never_spill_into_another_roll(play):
    ran = play([CUT, "KeyNo.20c[10] ＞ 2D:[6,4 2,3]=10,5 ＞ 8,3 ＞ 1回転 ＞ 11"], *MANUAL)
    assert "[2,3] were not needed" in ran.err
    assert saved().prompt.purpose == "damage"


@pytest.mark.parametrize("yes", ["2", "y", "YES", "true", "はい"])
def test_a_choice_is_made_by_number_or_by_word(play, yes):
    write_scenario(hero(race="human"), ogre())
    play([CUT, "1 2", yes, "3 4"], *MANUAL)
    assert saved().status("ogre")["hp"] == 52


def test_undo_redo_and_void(play):
    play([CUT, "45", "34", "u", "r", "end_turn", "attack target=mira", "void"], *MANUAL)
    assert (saved().status("ogre")["hp"], saved().prompt) == (52, None)
    assert len(audit(FileStore("duel.jsonl")).undos) == 3


def test_nonsense_is_answered_and_changes_nothing(play):
    play([], *MANUAL)
    before = saved().seq
    nonsense = ["99", "0", "9" * 5000, "atack", "attack orc", 'drop item="', "attack target=orge", "stand_up", "u"]
    nonsense += ["why", "why mira luck", "status x", "dice", "drop item=a item.b=c", "join sheet=none.toml", "\x1b[2J"]
    ran = play(nonsense, source="duel.jsonl")
    assert (ran.status, ran.err.count("error: "), saved().seq) == (0, len(nonsense), before)
    assert "\x1b" not in ran.out + ran.err


def test_bad_dice_are_asked_for_again(play):
    ran = play([CUT, "7 1", "4", "1 2 3", "a ＞ b", "4 5"], *MANUAL)
    assert (ran.err.count("error: "), rolls(saved())) == (4, [((4, 5), "typed")])


def test_the_reasons_against_illegal_actions_come_on_request(play):
    assert "mira is not prone." not in play([]).out
    assert "mira is not prone.\n     Stand up" in play(["x"]).out


def test_gm_commands_are_listed_and_typed(play):
    Path("troll.json").write_text(json.dumps(ogre("troll")))
    harm = 'gm apply_damage target=mira amount=３ reason="Mira\'s bad luck"'
    ran = play(["gm", harm, "join sheet=troll.json id=7", "submerge target=7 submerged=true", "end_fight winner=foes"])
    assert "set_posture target=… posture=standing|prone reason=…" in ran.out
    assert (ran.err, saved().status("mira")["hp"], saved().status("7")["submerged"]) == ("", 37, True)
    assert "Nobody is left to act" in ran.out


def test_menus_open_and_close(play):
    write_scenario(hero(), hero("bren"), *(ogre(f"ogre{n}") for n in range(12)))
    ran = play(["1", "b", "2", "1", "b", "1", "3", "1"], *MANUAL)
    assert "Attack  [" in ran.out
    assert "bren attacks ogre2 with whip." in ran.out


def test_initiative_is_asked_for(play):
    write_scenario(hero(initiative=3), ogre(initiative=12), first=None)
    play(["1 2"], *MANUAL)
    assert saved().state.side == "foes"


def test_a_scenario_s_steps_are_played_first_unless_skipped(play):
    source = EXAMPLES / "whip-and-ogre.toml"
    play(["1", "attack target=ogre"], source=source)
    play([], "--no-steps", source=source)
    assert (saved("whip-and-ogre.jsonl").state.round, saved("whip-and-ogre-2.jsonl").state.round) == (3, 1)
    assert rolls(saved("whip-and-ogre.jsonl"))[-1][1] == "seeded"


def test_a_log_without_a_seed_can_still_have_its_dice_rolled(play):
    Encounter.start("sw2.0", [hero(), ogre()], first="party", store=FileStore("duel.jsonl"))
    play([CUT], "--dice", "auto", source="duel.jsonl")
    assert (saved().prompt, rolls(saved())[0][1]) == (None, "typed")


def test_no_file_is_overwritten_unasked(play):
    Path("mine.jsonl").write_text("precious")
    assert play([], "--log", "mine.jsonl").status == play([], "--log", "duel.json", "--force").status == 2
    assert Path("mine.jsonl").read_text() == "precious"
    assert play([], "--log", "mine.jsonl", "--force").status == 0
    assert saved("mine.jsonl").state.round == 1


def test_a_fork_goes_to_a_new_log(play):
    play([CUT, "45", "34"], *MANUAL)
    asked = next(event.seq for event in saved().events() if event.type == "prompted")
    play(["11"], "--at", asked, source="duel.jsonl")
    assert (saved().status("ogre")["hp"], saved("duel-2.jsonl").status("mira")["xp"]) == (52, 50)


def test_a_fight_can_be_kept_in_sqlite(play, bolas):
    play([CUT, "45"], *MANUAL, "--log", "games.db#one")
    play(["34"], source="games.db#one")
    assert bolas("replay", "games.db", "--json").lines[0]["combatants"]["ogre"]["hp"] == 52


class Scripted(io.StringIO):
    """Standard input that calls each function in turn for its next line."""

    def __init__(self, *steps):
        super().__init__()
        self.steps = iter(steps)

    def readline(self):
        return next(self.steps)() + "\n"


def test_ctrl_c_leaves_cleanly_with_everything_saved(play):
    def interrupt():
        raise KeyboardInterrupt

    ran = play(Scripted(lambda: CUT, interrupt), *MANUAL)
    assert (ran.status, ran.err, saved().prompt.purpose) == (0, "", "accuracy")
    assert "Saved in duel.jsonl" in ran.out


def test_another_writer_ends_the_sitting_with_a_conflict(play):
    ran = play(Scripted(lambda: saved().do(end_turn("mira")) and CUT))
    assert (ran.status, "Someone else has written" in ran.err, rolls(saved())) == (2, True, [])


@pytest.mark.parametrize(
    "lines",
    [
        ["attack ogre sword", "answer 4 5", "回答 3 4"],
        ["攻撃　ＯＧ　ソード　＠mira", "45", "34"],
        ["attack:sword:ogre", "answer:4:5", "answer (2D6) ＞ 7[3,4] ＞ 7"],
        ["attack ogre", "2", "45", "34"],
    ],
)
def test_chat_lines_are_taken(play, lines):
    ran = play(lines, *MANUAL)
    assert (ran.err, saved().status("ogre")["hp"]) == ("", 52)


def test_the_japanese_verbs_that_are_no_command(play):
    ran = play(["手番終了", "取り消し", "状況 og"])
    assert (ran.err, saved().next_actors()) == ("", ["mira"])
    assert "HP: 60" in ran.out


def test_the_menu_gives_each_attacks_odds(play):
    # Accuracy 8 beats a fixed 12 on 5 or more: 30 in 36. At the neck it takes 9 or more: 10 in 36.
    shown = play([]).out
    assert re.search(r"with sword  \(hit 83% · damage [\d.]+ · falls <1%\)", shown)
    assert re.search(r"aiming at the neck  \(hit 28% · damage [\d.]+ · bound 28%\)", shown)


def seeded_scenario(**more):
    Path("duel.json").write_text(
        json.dumps({"ruleset": "sw2.0", "first": "party", "seed": 1, "combatant": [hero(race="elf"), ogre()], **more})
    )


def foreseen(fight, seed):
    """Tell whether all of a fight's seeded dice are those of a seed."""
    faces = [face for each, source in rolls(fight) if source == "seeded" for face in each]
    assert len(faces) >= 20
    return faces == [seeded_face(seed, number) for number in range(len(faces))]


TEN_TRIES = [CUT, "u"] * 10
STEP = {
    "step": [{"do": "attack", "actor": "mira", "target": "ogre", "weapon": "sword"}, *map(end_turn, ["mira", "ogre"])]
}


@pytest.mark.parametrize(("steps", "options"), [({}, ()), (STEP, ()), (STEP, ("--no-steps",))])
def test_a_scenario_s_seed_is_not_used_for_live_play_unless_it_is_given(play, steps, options):
    seeded_scenario(**steps)
    ran = play(TEN_TRIES, *options)
    play(TEN_TRIES, *options, "--seed", "1", "--log", "given.jsonl")

    assert (foreseen(saved(), "1"), foreseen(saved("given.jsonl"), "1")) == (False, True)
    assert audit(FileStore("duel.jsonl"), opening=re.search("Opening: (.*)", ran.out)[1]).ok


@pytest.mark.parametrize("log", ["run.jsonl", "games.db#run"])
def test_a_log_with_a_short_seed_goes_on_in_place_with_a_fresh_one(play, bolas, log):
    seeded_scenario(**STEP)
    bolas("run", "duel.json", "--log", log)
    (before,) = bolas("audit", log, "--json").lines

    openings = {re.search("Opening: (.*)", play(TEN_TRIES, source=log).out)[1] for _ in range(2)}

    (after,) = bolas("audit", log, "--json", "--opening", *openings).lines
    assert (after["ok"], after["on_trust"], {after["opening"]}) == (True, {}, openings)
    assert after["notices"] == [{"seq": before["seq"] + 1, "type": "seed_replaced"}]
    assert bolas("audit", log, "--opening", before["opening"]).status == 0
    bolas("copy", log, "copy.jsonl")
    assert not foreseen(saved("copy.jsonl"), "1")


def test_a_switch_of_who_rolls_is_told_and_listed(play, bolas):
    ran = play(["dice manual", CUT, "1 2", "dice auto", "end-turn"])

    told = ["the dice for mira, ogre may be rolled by hand.", "Bolas rolls the dice for mira, ogre."]
    for out in (ran.out, bolas("audit", "duel.jsonl").out.partition("Who rolls")[2]):
        assert re.findall("From here on, (.*)", out) == told

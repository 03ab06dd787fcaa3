"""Taking one's own action back, letting the policy play, and what every screen is told of the turn."""

import tomllib

import pytest

from bolas.replay import audit
from tests.cast import EXAMPLES, hero, ogre, section
from tests.hosts.protocol.client import END_TURN, SWORD, table

DROP = {"do": "drop", "actor": "mira", "item": "whip"}
GOBLINS = ["goblin-a", "goblin-b", "goblin-c"]


def pack(**changes):
    return table(hero(hp=200), ogre("goblin", copies=3), first="foes", seed=1, **changes)


def test_an_action_is_taken_back_at_its_own_first_roll_and_the_log_audits_clean():
    gm = table()
    party = gm.side("party")
    assert party("view")["may_take_back"] == []
    party("do", command=DROP)
    party("do", command=SWORD)
    assert (party("view")["may_take_back"], gm.side("foes")("view")["may_take_back"]) == (["mira"], [])
    assert party("take_back", actor="mira")["prompt"] is None
    party("take_back", actor="mira", command_id="once")
    party("take_back", actor="mira", command_id="once")
    mira = party("view")["combatants"]["mira"]
    assert (mira["holding"], mira["turn"]) == (["sword", "whip"], "waiting")
    assert party.refusal("take_back", actor="mira") == "cannot_take_back"
    assert audit(gm.archive.store("fight")).findings == ()


@pytest.mark.parametrize("is_undone", [False, True])
@pytest.mark.parametrize(
    "since",
    [
        lambda gm: (gm("do", command=SWORD), gm.answer([6, 5])),
        lambda gm: gm("do", command={"do": "set_posture", "target": "mira", "posture": "prone", "reason": "Ice."}),
        lambda gm: gm("do", command={"do": "identify", "actor": "bren", "target": "ogre"}),
    ],
    ids=["a die", "a ruling", "a friend's action"],
)
def test_nothing_is_taken_back_after(since, is_undone):
    gm = table(hero(), hero("bren"), ogre(reputation=9))
    gm("do", command=DROP)
    since(gm)
    if is_undone:
        gm("undo")
    assert "mira" not in gm.side("party")("view")["may_take_back"]
    assert gm.side("party").refusal("take_back", actor="mira") == "cannot_take_back"


def test_what_lands_on_a_foe_without_dice_is_not_taken_back():
    library = {"Jab": {"use": {"certain": True, "resist": "none", "do": [{"harm": 5}]}}}
    gm = table(hero(abilities=["Jab"]), ogre(), options={"library": library})
    assert gm("do", command={"do": "use", "actor": "mira", "ability": "Jab", "target": "ogre"})["prompt"] is None
    assert gm.side("party").refusal("take_back", actor="mira") == "cannot_take_back"


def test_an_action_that_gave_its_actor_away_is_not_taken_back():
    gm = table(hero(hidden=True), hero("bren"), ogre())
    gm("do", command=DROP)
    assert gm.side("party").refusal("take_back", actor="mira") == "cannot_take_back"


def test_a_seat_takes_back_only_its_own():
    gm = table(hero(), hero("bren"), ogre())
    party = gm.side("party")
    party("do", command=END_TURN)
    assert party("view", actors=["bren"])["may_take_back"] == []
    assert party.refusal("take_back", actor="mira", actors=["bren"]) == "not_your_combatant"
    assert party.refusal("take_back", actor="bren", actors=["bren"]) == "cannot_take_back"
    party("take_back", actor="mira", actors=["mira"])
    assert party("view")["next_actors"] == ["mira", "bren"]


def test_a_hidden_foes_arrival_does_not_show_and_is_not_undone_by_a_player():
    gm = table()
    party = gm.side("party")
    party("do", command=DROP)
    gm("do", command={"do": "join", "combatant": ogre("lurker", hidden=True)})
    assert party("view")["may_take_back"] == ["mira"]
    assert party.refusal("take_back", actor="mira") == "cannot_take_back"
    assert "lurker" in gm("view")["combatants"]


def test_taking_back_cannot_grow_a_log_for_ever():
    party = table().side("party")
    for _ in range(20):
        party("do", command=DROP)
        party("take_back", actor="mira")
    party("do", command=DROP)
    assert party.refusal("take_back", actor="mira") == "cannot_take_back"


def test_a_pack_is_played_in_one_call_and_a_repeat_plays_nothing():
    gm = pack(dice="auto")
    played = gm("play_turn", actors=GOBLINS, command_id="pack")
    assert [each["who"] for each in played["events"] if each["type"] == "attack_declared"] == GOBLINS
    assert gm("view")["next_actors"] == ["mira"]
    assert gm.restarted()("play_turn", actors=GOBLINS, command_id="pack") == played
    assert gm.refusal("play_turn", actors=GOBLINS) == "not_your_turn"
    assert (gm("view")["seq"], audit(gm.archive.store("fight")).findings) == (played["seq"], ())


def test_playing_a_pack_stops_at_a_players_roll_and_goes_on_after_it():
    gm = pack()
    for _ in GOBLINS:
        prompt = gm("play_turn", actors=GOBLINS)["prompt"]
        assert (prompt["who"], prompt["purpose"]) == ("mira", "evasion")
        assert "mira rolls for Evasion" in gm.error("play_turn", actors=GOBLINS)["message"]
        # Evasion 7 + 3 against a fixed 14 is a hit, whose damage is the goblin's to roll.
        assert gm.answer([1, 2])["prompt"]["who"].startswith("goblin")
    assert gm("play_turn", actors=GOBLINS)["prompt"] is None
    assert gm("view")["next_actors"] == ["mira"]


def test_a_suggestion_plays_nothing_and_does_not_depend_on_the_seed():
    gms = [table(hero(), hero("bren", current_hp=3), ogre(), first="foes", dice="auto", seed=n) for n in range(4)]
    told = [gm("suggest", actor="ogre") for gm in gms]
    assert {(each["label"], each["seq"]) for each in told} == {("Attack bren", gms[0]("view")["seq"])}
    gms[0]("do", command=told[0]["command"])
    assert gms[0].refusal("suggest", actor="mira") == "turn_in_progress"


def test_only_the_gm_has_the_policy():
    foes = pack().side("foes")
    assert foes.refusal("suggest", actor="goblin-a") == foes.refusal("play_turn", actors=GOBLINS) == "gm_only"
    assert (pack().refusal("play_turn", actors=[]), pack().refusal("play_turn", actors=["imp"])) == (
        "missing_key",
        "unknown_combatant",
    )


@pytest.mark.parametrize("name", ["mill-yard", "ford-ambush", "tavern-brawl", "climb-the-wyrm", "drake-and-rats"])
def test_the_policy_plays_a_whole_fight_in_each_game_and_space(name):
    scenario = tomllib.loads((EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))
    gm = table(dice="auto", **{"first": None} | scenario | {"step": [], "seed": 1})
    everyone = list(gm("view")["combatants"])
    for _ in range(60):
        if gm("view")["over"]:
            break
        gm("play_turn", actors=everyone)
    assert (gm("view")["over"], audit(gm.archive.store("fight")).findings) == (True, ())


def test_every_screen_is_told_the_same_of_the_turn():
    gm = table(hero(), hero("bren"), ogre())

    def told():
        (sentence,) = {each("view", text=True)["turn"] for each in (gm, gm.side("party"), gm.side("foes"))}
        return sentence

    assert told() == "To act: mira, bren"
    gm("do", command=SWORD)
    assert told() == "mira rolls for Accuracy on ogre."
    assert gm.answer([1, 2]) and told() == "mira's turn"
    gm("do", command=END_TURN)
    gm("do", command=END_TURN | {"actor": "bren"})
    gm("do", command={"do": "attack", "actor": "ogre", "target": "bren"})
    assert told() == "bren rolls for Evasion, in ogre's action."
    asked = gm.answer([1, 2], text=True)["prompt"]
    assert (told(), asked["question"]) == ("ogre rolls for damage on bren.", "ogre: roll 2d for damage. Target: bren.")


def test_a_hidden_foes_turn_is_the_gms():
    gm = table(hero(), ogre(), ogre("lurker", hidden=True), first="foes")
    assert gm.side("party")("view", text=True)["turn"] == "ogre's turn"
    gm("do", command=END_TURN | {"actor": "ogre"})
    assert gm.side("party")("view", text=True)["turn"] == "Waiting for the GM."


@pytest.mark.parametrize(("seen", "code"), [({}, "prompt_open"), ({"expected_seq": 1}, "stale_seq")])
def test_a_command_during_a_roll_is_told_why_it_must_wait(seen, code):
    gm = table()
    gm("do", command=SWORD)
    error = gm.error("do", command={"do": "apply_damage", "target": "ogre", "amount": 1, "reason": "Ice."}, **seen)
    assert (error["data"]["code"], error["data"]["details"]["waiting"]) == (code, True)
    assert error["message"] == "That must wait. mira rolls for Accuracy on ogre."


def test_a_card_shows_an_effects_time_left_and_to_its_own_side_its_amount():
    gm = table()
    mud = {"do": "add_modifier", "target": "ogre", "name": "Mud", "stat": "evasion", "value": -2, "reason": "Rain."}
    gm("do", command=mud | {"rounds": 2})

    def marks(client):
        return client("view", text=True)["glance"]["ogre"]["marks"]

    assert (marks(gm), marks(gm.side("party"))) == (["Mud (Evasion -2), 2 rounds left"], ["Mud, 2 rounds left"])
    for left in ("1 round left", "ends this round"):
        for who in ("mira", "ogre"):
            gm("do", command=END_TURN | {"actor": who})
        assert marks(gm) == [f"Mud (Evasion -2), {left}"]


def test_the_gm_alone_is_told_what_undo_and_redo_would_do():
    gm = table()

    def told(caller=gm, **params):
        view = caller("view", text=True, **params)
        return view.get("undo"), view.get("redo")

    assert told() == (None, None)
    gm("do", command={"do": "apply_damage", "target": "mira", "amount": 3, "reason": "A trap."})
    ruling = "The GM's ruling “Deal 3 damage to mira”"
    assert told() == (ruling, None)
    assert told(gm.side("party")) == told(at=1) == (None, None)
    gm("undo")
    assert told() == (None, ruling)


def test_a_card_names_the_wall_that_is_kept_up_and_the_mount_that_is_ridden():
    horse = {"id": "nag", "name": "Nag", "mount": True, "level": 3, "fortitude": 5, "willpower": 4}
    rampart = {"use": {"certain": True, "range": 30, "do": [{"wall": 10, "rounds": 2}]}}
    rider = hero(classes={"rider": 1}, servants=[horse | {"sections": [section()]}], abilities=["Rampart"])
    gm = table(rider, ogre(), options={"distances": True}, library={"Rampart": rampart})
    gm("do", command={"do": "use", "actor": "mira", "ability": "Rampart"})
    assert gm("view", text=True)["glance"]["mira"]["marks"] == ["on Nag", "Rampart, 2 rounds left"]

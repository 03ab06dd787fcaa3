"""What the replay page's file holds, and what it leaves out."""

from collections import Counter

import pytest

from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.testing import given
from bolas.replay import MemoryStore, View
from bolas.replay.viewer import part_words, replay_page
from tests.cast import fight, hero, ogre, section
from tests.replay.real_fight import real_fight
from tests.replay.viewed_fights import data_of, forged, neck_hold, seq_of, statuses_at, stored


def lines_of(page, kind):
    return [line for line in data_of(page.html)["lines"] if line.get("type") == kind]


@pytest.mark.parametrize("viewer", ["gm", "party", "foes", "wolves"])
def test_the_page_holds_the_fold_at_every_event(viewer):
    scene = neck_hold().when("join", combatant=ogre("cub", side="wolves"))
    encounter = scene.encounter
    encounter.undo()
    encounter.undo()
    encounter.redo()
    scene.when("drop", "mira", item="whip").when("join", combatant=ogre("wolf", side="wolves"))

    data = data_of(replay_page(stored(scene), viewer=viewer).html)

    view = View.of(encounter, viewer)
    for seq in range(encounter.seq + 1):
        assert statuses_at(data, seq) == view.statuses(encounter.state_at(seq)), seq


def test_only_changes_are_sent():
    scene = neck_hold()
    _, foe = data_of(replay_page(stored(scene)).html)["combatants"]
    assert foe["tracks"]["hp"] == [[0, seq_of(scene, "damage_taken")], [60, 54]]
    assert foe["tracks"]["posture"] == [[0], ["standing"]]


def test_terms_and_dice_are_set_apart_but_a_name_in_brackets_is_not():
    page = replay_page(stored(neck_hold(hero(name="[4,5]"))))
    accuracy = lines_of(page, "check_made")[0]
    assert accuracy["text"] == ["[4,5], Accuracy: 13."]
    assert accuracy["terms"] == [
        {"value": 9, "text": ["dice ", [4, 5]]},
        {"value": 8, "text": ["Accuracy"]},
        {"value": -4, "text": ["aiming at the neck"]},
    ]


def test_a_sentence_that_is_all_terms_keeps_them():
    brawlers = ({"id": who, "side": who, "brawn": "3D", "finesse": "2D"} for who in ("kara", "thug"))
    scene = given("d6", *brawlers, seed=1).when("declare", "kara", actions=2).when("attack", "kara", target="thug")
    pool = lines_of(replay_page(stored(scene)), "pool_changed")[0]
    assert "2D = 3 (Brawn) - 1 (extra actions)" in pool["text"][0]


def test_a_sides_page_is_the_same_whatever_the_secrets_are():
    def page(hp, mp, accuracy, seed):
        foe = ogre(mp=mp, sections=[section(hp=hp, accuracy=accuracy)])
        return stored(neck_hold(foe=foe, seed=seed))

    one, other = page(7771, 5551, 3, "first-secret"), page(8882, 6662, 4, "second-secret")

    assert replay_page(one, viewer="party").html == replay_page(other, viewer="party").html
    assert "7771" in replay_page(one).html
    assert "first-secret" not in replay_page(one).html


def test_a_hidden_part_of_a_sum_has_no_value():
    (damage,) = lines_of(replay_page(stored(neck_hold()), viewer="party"), "damage_taken")
    assert [term.get("value") for term in damage["terms"]] == [3, 7, None]
    assert damage["terms"][-1]["text"] == ["hidden"]


def test_an_action_is_marked_while_it_stays_undone():
    scene = neck_hold()
    scene.encounter.undo()
    undone_at = scene.encounter.seq
    scene.encounter.redo()
    store = stored(scene)

    assert lines_of(replay_page(store, at=undone_at), "attack_hit")[0]["undone"]
    assert "undone" not in lines_of(replay_page(store, at=undone_at), "round_began")[0]
    assert "undone" not in lines_of(replay_page(store), "attack_hit")[0]


def test_a_page_up_to_an_event_holds_nothing_later():
    scene = neck_hold()
    hit = seq_of(scene, "attack_hit")
    page = replay_page(forged(stored(scene), "damage_taken", amount=9), at=hit)

    data = data_of(page.html)
    assert (data["last"], data["opensAt"], data["lines"][-1]["seq"]) == (hit, hit, hit)
    assert data["combatants"][1]["tracks"]["hp"] == [[0], [60]]
    assert page.findings == ()


@pytest.mark.parametrize("at", [-1, 999])
def test_an_event_that_is_not_there_is_refused(at):
    with pytest.raises(InvalidInput) as refusal:
        replay_page(stored(neck_hold()), at=at)
    assert refusal.value.code == "no_such_event"


def test_a_forged_figure_is_flagged_at_its_event_without_telling_a_side_the_secrets():
    scene = neck_hold(foe=ogre(sections=[section(hp=7777)]))
    store = forged(stored(scene), "damage_taken", amount=9, hp=7768)

    for viewer in ("gm", "party"):
        page = replay_page(store, viewer=viewer)
        (finding,) = lines_of(page, "damage_taken")[0]["findings"]
        assert "takes 9 damage" in finding
        assert "takes 6 damage" in finding
        assert ("7771" in page.html, "7768" in page.html) == (viewer == "gm",) * 2


def test_a_bad_hash_is_flagged_where_its_line_begins():
    scene = neck_hold()
    store = stored(scene)
    store.kept[-1] = store.kept[-1][:-66] + b"0" * 64 + b'"}'

    page = replay_page(store)

    attack_began = [event.seq for event in scene.encounter.events() if event.type == "action_began"][1]
    assert [finding.code for finding in page.findings] == ["bad_hash"]
    assert [line["seq"] for line in data_of(page.html)["lines"] if "findings" in line] == [attack_began]


def test_a_log_that_cannot_be_followed_gives_a_page_as_far_as_it_can():
    scene = neck_hold()
    page = replay_page(forged(stored(scene), "breathing_changed", trigger="breathe"))

    last = seq_of(scene, "breathing_changed") - 1
    assert [finding.code for finding in page.findings] == ["illegal_transition"]
    assert data_of(page.html)["last"] == last
    assert f"cannot be followed past event {last}" in page.html


def test_a_finding_past_the_end_of_the_replay_keeps_its_own_number():
    scene = neck_hold()
    store = forged(stored(scene), "binding_added", seq=500)

    page = replay_page(store)

    assert data_of(page.html)["last"] == seq_of(scene, "binding_added") - 1
    assert ">Event 500</a>" in page.html


def test_a_log_of_nothing_but_its_head_gives_a_page():
    data = data_of(replay_page(MemoryStore(stored(neck_hold()).kept[:1])).html)
    assert (data["last"], data["lines"], len(data["combatants"])) == (0, [], 2)


def test_the_words_follow_the_language_and_the_machines():
    ruleset = neck_hold().encounter.ruleset
    words = part_words(ruleset, "ja")
    assert (words["texts"]["posture.prone"], words["texts"]["viewer.play"]) == ("転倒", "再生")
    assert words["states"]["entanglement"] == ["free", "held", "loose"]


@pytest.mark.parametrize("viewer", ["gm", "party"])
def test_the_page_of_a_real_fight_holds_the_fold_at_every_turn(viewer):
    encounter = real_fight().encounter
    data, view = data_of(replay_page(stored(real_fight()), viewer=viewer).html), View.of(encounter, viewer)
    for seq in (event.seq for event in encounter.events() if event.type == "turn_ended"):
        held, due = statuses_at(data, seq), view.statuses(encounter.state_at(seq))
        for who, status in due.items():
            assert bool(held[who].pop("entry", None)) == bool(status.pop("sheet", None))
        assert held == due, seq


def test_bystanders_cost_no_work_when_others_fight(monkeypatch):
    scene = fight(hero(), ogre(), ogre("idle", copies=20))
    scene.when("attack", "mira", target="ogre", weapon="whip", aim="neck", dice={"accuracy": [4, 5], "damage": [3, 4]})
    asked, status = Counter(), View.status
    monkeypatch.setattr(View, "status", lambda view, state, who: asked.update([who]) or status(view, state, who))

    replay_page(stored(scene))

    # Only before the fight: a line on someone else is nothing to them.
    assert asked["idle-a"] == 1


def test_a_forged_command_still_gets_its_line():
    scene = neck_hold().when("displace", target="ogre")
    store = stored(scene)
    store.kept[-1] = store.kept[-1].replace(b'"target":"ogre"', b'"target":{"ogre":[]}')

    assert [line["text"] for line in lines_of(replay_page(store), "action_began")] == [["GM: a ruling"]]

"""Preparing fights and beginning them, with the links and rooms that follow."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import pytest

from bolas.hosts.campaign.shelf import FileShelf, PostgresShelf
from bolas.replay import open_archive
from tests.cast import hero, ogre
from tests.hosts.campaign.desk import Desk, killed_at


def waiting(desk):
    return {each["key"]: each for each in desk.campaign()["prepared"]}


def test_several_fights_wait_and_beginning_one_leaves_the_others(desk):
    desk.prepare("cave", ogre("bat"), options={"areas": True})
    before = waiting(desk)
    desk.begin("road")
    assert waiting(desk) == before
    assert list(before) == ["cave"]


def test_a_stale_tab_overwrites_nothing_and_a_repeated_save_is_harmless(desk):
    fight = desk.prepare("cave")
    for _ in range(2):
        assert desk.save_fight(key="cave", revision=1, fight=fight | {"title": "Mine"}) == {"revision": 2}
    for revision, stale in ((1, fight | {"title": "Theirs"}), (0, fight), (1, None)):
        assert desk.refusal("save_fight", key="cave", revision=revision, fight=stale) == "stale_fight"
    assert desk.refusal("begin_fight", key="cave", revision=1) == "stale_fight"
    assert waiting(desk)["cave"]["title"] == "Mine"
    desk.begin_fight(key="cave", revision=2)
    assert desk.refusal("save_fight", key="cave", revision=2, fight=fight) == "fight_has_begun"


def test_of_tabs_that_save_at_once_one_wins(desk):
    fight = desk.prepare("cave")

    def save(title):
        return "result" in desk.reply("save_fight", key="cave", revision=1, fight=fight | {"title": title}) and title

    with ThreadPoolExecutor(6) as pool:
        winners = list(filter(None, pool.map(save, "abcdef")))
    assert winners == [waiting(desk)["cave"]["title"]]


def test_a_fight_that_is_begun_twice_is_one_fight(desk):
    desk.prepare("cave")
    with ThreadPoolExecutor(4) as pool:
        begun = {*pool.map(lambda _: desk.begin_fight(key="cave", revision=1)["encounter"], range(4))}
    assert list(begun) == desk.list()["encounters"]


def test_an_unfinished_fight_is_left_only_on_purpose(desk):
    first = desk.begin("one", dice="manual")
    desk.rule(first, "apply_damage", target="mira", amount=9, reason="A trap")
    assert desk.rule(first, "attack", actor="mira", target="ogre", weapon="sword")["prompt"]
    desk.prepare("two")
    assert desk.refusal("begin_fight", key="two", revision=1) == "fight_unfinished"
    assert desk.status(desk.begin_fight(key="two", revision=1, anyway=True)["encounter"], "mira")["hp"] == 31


def test_a_fight_begun_by_mistake_is_called_off_and_all_is_as_before(desk):
    link, *_ = desk.seats()["links"]
    first = desk.begin("one")
    desk.rule(first, "apply_damage", target="mira", amount=9, reason="A trap")
    mistake = desk.begin("boss")
    desk.rule(mistake, "set_vitality", target="mira", vitality="dead", reason="Fire")
    desk.mark_fight(fight=mistake, called_off=True)
    assert (desk.reach(link), desk.stands("mira")["current_hp"], list(waiting(desk))) == ((first,), 31, ["boss"])
    assert list(desk.tokens(encounter=mistake)["rooms"]) == ["party", "foes"]
    again = desk.begin_fight(key="boss", revision=1, anyway=True)["encounter"]
    assert (desk.reach(link), desk.status(again, "mira")["hp"]) == ((first, again), 31)


def test_links_and_rooms_follow_their_side_into_every_later_fight(desk):
    seats = desk.seats()["links"]
    assert [(each["label"], each["actors"]) for each in seats] == [("", None), ("Mira", ("mira",)), ("Sol", ("sol",))]
    first = desk.begin("one")
    room = desk.tokens(encounter=first)["rooms"]["party"]
    guest = desk.add_link(encounter=first, side="foes")["links"][-1]
    second, third = desk.begin("two", ogre(side="wolves"), without=["mira"]), desk.begin("three")
    assert {desk.reach(each) for each in seats} == {(first, second, third)}
    assert desk.served.rooms.links.find(room).encounters == (first, second, third)
    assert desk.tokens(encounter=third)["rooms"]["party"] == room
    assert desk.reach(guest) == (first, third)
    assert desk.seats()["links"] == [*seats, guest]


def test_a_revoked_seat_gets_a_new_link(desk):
    party, mira, sol = desk.seats()["links"]
    *others, new = desk.seats(revoke=mira["link"])["links"]
    assert (others, new["actors"], desk.served.links.find(mira["link"])) == ([party, sol], ("mira",), None)


def test_a_programs_own_fight_stays_apart_until_it_is_adopted(desk):
    seat, *_ = desk.seats()["links"]
    cast = [hero(name="Mira", current_hp=3), hero("kit"), ogre()]
    desk.create(encounter="own", scenario={"ruleset": "sw2.0", "first": "party", "combatant": cast})
    (link,) = desk.add_link(encounter="own", side="party")["links"]
    desk.mark_fight(fight="own", put_away=True)
    first = desk.begin("one", anyway=False)
    assert desk.status(first, "mira")["hp"] == 40
    assert (desk.reach(link), desk.reach(seat), list(desk.party())) == (("own",), (first,), ["mira", "sol"])
    desk.mark_fight(fight="own", adopt=True)
    second = desk.begin("two")
    assert (desk.reach(link), desk.status(second, "mira")["hp"], list(desk.party())[-1]) == (("own", second), 3, "kit")


def test_no_foe_takes_a_characters_id_or_anothers_name(desk):
    fight = desk.begin("one", ogre("mira"), ogre(name="Orc"), ogre(name="Orc", level=7), without=["mira"])
    names = {who: each["name"] for who, each in desk.view(encounter=fight)["combatants"].items()}
    assert names == {"sol": "Sol", "mira-2": "mira", "ogre": "Orc", "ogre-2": "Orc (2)"}


def test_a_damaged_log_hides_nothing_else_and_can_be_called_off(tmp_path):
    desk = Desk(tmp_path / "logs")
    desk.keep(hero())
    fight = desk.begin("one")
    desk.prepare("two")
    next((tmp_path / "logs").glob("*.jsonl")).write_text("damaged\n")
    desk = Desk(tmp_path / "logs")
    assert desk.party()["mira"]["error"]
    assert "error" in desk.reply("begin_fight", key="two", revision=1, anyway=True)
    desk.mark_fight(fight=fight, called_off=True)
    assert desk.status(desk.begin_fight(key="two", revision=1)["encounter"], "mira")["hp"] == 40


@pytest.mark.parametrize("store", ["fights.sqlite", "logs"])
def test_a_kill_at_any_write_leaves_a_fight_wholly_begun_or_not_at_all(tmp_path, store):
    outcomes = []
    for step in count():
        (tmp_path / str(step)).mkdir()
        desk = Desk(tmp_path / str(step) / store)
        desk.keep(hero(), hero("sol"))
        link, *_ = desk.seats()["links"]
        first = desk.begin("one", without=["sol"])
        desk.rule(first, "join", combatant=hero("sol", current_hp=5))
        room = desk.tokens(encounter=first)["rooms"]["party"]
        desk.prepare("two", options={"edition": "2.5"}, dice="manual")
        with desk.archive, killed_at(step) as died:
            desk.begin_fight(key="two", revision=1, anyway=True)

        desk = Desk(desk.store)
        logs = tuple(desk.list()["encounters"])
        assert desk.reach(link) == desk.served.rooms.links.find(room).encounters == logs
        assert list(waiting(desk)) == ["two"] * (len(logs) == 1)
        outcomes.append(len(logs))
        second = desk.begin_fight(key="two", revision=1, anyway=True)["encounter"]
        assert (desk.reach(link), desk.status(second, "sol")["hp"]) == ((first, second), 5)
        assert desk.campaign()["settings"] == {"ruleset": "sw2.0", "options": {"edition": "2.5"}, "dice": "manual"}
        desk.archive.close()
        if not died:
            break
    assert outcomes[0] == 1
    assert outcomes[-2] == 2


@pytest.mark.parametrize("broken", [{}, {"id": []}, ogre(level="high")])
def test_an_unsound_fight_is_kept_and_says_which_entry_is_wrong(desk, broken):
    desk.forget_sheet(key=desk.party()["mira"]["key"], revision=1)
    preview = desk.preview_fight(fight=desk.prepare("cave", broken))
    (problem,) = preview["problems"]
    assert (preview["sound"], preview["entries"], problem["place"][:21]) == (False, [1, 2], "scenario.combatant[2]")
    assert "error" in desk.reply("begin_fight", key="cave", revision=1)
    assert (list(waiting(desk)), desk.list()["encounters"]) == (["cave"], [])


def test_two_servers_on_one_database_overwrite_nothing_and_begin_one_fight(postgres):
    url = postgres.new_store()
    with open_archive(url) as first, open_archive(url) as second:
        one, other = (Desk(url, each, partial(PostgresShelf, each)) for each in (first, second))
        (mira,) = one.keep(hero())
        fight = one.prepare("cave")
        other.save_sheet(key=mira["key"], revision=1, combatant=hero(hp=50))
        other.save_fight(key="cave", revision=1, fight=fight | {"title": "Theirs"})
        assert one.refusal("save_sheet", key=mira["key"], revision=1, combatant=hero(hp=60)) == "stale_revision"
        assert one.refusal("save_fight", key="cave", revision=1, fight=fight) == "stale_fight"

        with ThreadPoolExecutor(2) as pool:
            begun = {*pool.map(lambda desk: desk.begin_fight(key="cave", revision=2)["encounter"], (one, other))}

        assert [*begun] == one.list()["encounters"] == [each["encounter"] for each in other.campaign()["fights"]]
        assert one.status(*begun, "mira")["hp"] == 50


def test_a_shelf_swaps_only_what_is_unchanged(tmp_path, postgres):
    with open_archive(postgres.new_store()) as archive:
        for shelf in (FileShelf(tmp_path / "desk", "a"), PostgresShelf(archive, "a")):
            swaps = [(None, 1), (None, 2), (2, 3), (2, None), (1, 4)]
            assert [shelf.swap("k", old, new) for old, new in swaps] == [True, False, False, False, True]
            assert (shelf.all(), shelf.swap("k", 4, None), shelf.all()) == ({"k": 4}, True, {})

"""What a side learned in an action that was taken back is not to be had from any earlier moment."""

import pytest

from bolas.encounter import Encounter, InvalidInput
from bolas.hosts.protocol import Dispatcher
from bolas.replay import MemoryArchive, Timeline, View, difference, narrate, why
from bolas.replay.viewer import replay_page
from tests.cast import hero, ogre, section
from tests.replay.forging import end_turn, on_disk, stored

SECRET_HP = "98765"
SIDES = ("party", "gm")


def identify(fight, who, faces):
    fight.do({"do": "identify", "actor": who, "target": "ogre"}, dice={"knowledge": faces})


@pytest.fixture
def fight():
    """With Knowledge 5, a 5 identifies the ogre and an 8 finds its weak point."""
    sages = [hero(id=who, knowledge=5, classes={"sage": 3}) for who in ("mira", "sol")]
    weak_point = {"value": 13, "against": "physical", "bonus": 2}
    monster = ogre(reputation=10, weak_point=weak_point, sections=[section(hp=int(SECRET_HP))])
    return Encounter.start("sw2.0", [*sages, monster], first="party")


def reads(fight, at, bolas, tmp_path):
    """Return what the party gets from each way of reading the moment after an event."""
    archive, store = MemoryArchive(), stored(fight)
    store.copy_to(archive.store("a"))
    params = {"encounter": "a", "viewer": "party", "at": at, "text": True}
    log = on_disk(store, tmp_path)
    try:
        story = why(fight, "ogre", "max_hp", at, "party").to_json()
    except InvalidInput as error:
        story = error.code
    return {
        "protocol": Dispatcher(archive).handle({"jsonrpc": "2.0", "id": 1, "method": "view", "params": params})[
            "result"
        ],
        "view": View.of(fight, "party").sheet(fight.state_at(at), "ogre"),
        "timeline": Timeline(fight, at, "party").statuses(),
        "difference": difference(fight, 0, at, "party"),
        "why": story,
        "page": replay_page(store, viewer="party").html,
        "page_at": replay_page(store, viewer="party", at=at).html,
        "replay": bolas("replay", log, "--as", "party", "--at", at).out,
        "replay_json": bolas("replay", log, "--as", "party", "--at", at, "--json").out,
    }


def test_an_undone_identify_shows_the_sheet_nowhere_until_it_is_redone(fight, bolas, tmp_path):
    identify(fight, "mira", [4, 4])
    fight.do(end_turn("mira"))
    at = fight.seq
    fight.undo()
    assert [way for way, seen in reads(fight, at, bolas, tmp_path).items() if SECRET_HP not in str(seen)] == []

    fight.undo()
    assert [way for way, seen in reads(fight, at, bolas, tmp_path).items() if SECRET_HP in str(seen)] == []
    assert SECRET_HP not in str([*map(View.of(fight, "party").event, fight.events()), narrate(fight, viewer="party")])

    fight.redo()
    assert Timeline(fight, at, "party").statuses()["ogre"]["max_hp"] == int(SECRET_HP)


def test_an_undone_weak_point_goes_and_the_sheet_that_was_earned_stays(fight):
    identify(fight, "mira", [2, 3])
    identify(fight, "sol", [4, 4])
    at = fight.seq
    fight.undo()

    status = Timeline(fight, at, "party").statuses()["ogre"]

    assert (status["max_hp"], status["weak_point_known"], "weak_point" in status["sheet"]) == (98765, False, False)
    assert "sheet" not in Timeline(fight, 0, "party").statuses()["ogre"]


def test_another_monster_under_the_same_id_does_not_bring_it_back():
    fight = Encounter.start("sw2.0", [hero(knowledge=5), ogre(id="imp", name="Imp")], first="party")
    fight.do({"do": "join", "combatant": ogre(reputation=10, sections=[section(hp=int(SECRET_HP))])})
    identify(fight, "mira", [4, 4])
    at = fight.seq
    fight.undo()
    fight.undo()
    fight.do({"do": "join", "combatant": ogre(reputation=10)})
    identify(fight, "mira", [4, 4])

    assert SECRET_HP not in str(Timeline(fight, at, "party").statuses())


def test_nor_do_a_side_s_odds_at_that_moment(fight, bolas, tmp_path):
    identify(fight, "mira", [4, 4])
    at, statuses = fight.seq, []
    for travel in (fight.undo, fight.redo):
        travel()
        log = on_disk(stored(fight), tmp_path)
        statuses.append([bolas("odds", log, "--actor", "mira", "--at", at, "--as", each).status for each in SIDES])
    assert statuses == [[2, 0], [0, 0]]

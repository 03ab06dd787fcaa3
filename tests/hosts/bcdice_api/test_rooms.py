"""A line that could be a retry, a desk that cannot be written, and talk that begins with a verb."""

import re
import sqlite3
from contextlib import closing

import pytest

from bolas.hosts.bcdice_api.rooms import BOT, FORM, RoomService
from bolas.hosts.campaign.links import Links, Memory, Rooms
from bolas.hosts.campaign.shelf import FileShelf
from tests.cast import hero, ogre
from tests.hosts.protocol.client import SWORD, table

ROCK = {"do": "apply_damage", "target": "mira", "amount": 3, "reason": "A rock"}


class Room:
    """The party's room in a fight with typed dice. Each line meets a newly opened log."""

    def __init__(self, file, *cast):
        self.gm, self.file = table(*cast), file
        self.restart()
        self.link = self.rooms.of_side("fight", "party", None)

    def restart(self):
        self.rooms = Rooms(Links(FileShelf(self.file, "rooms")), FileShelf(self.file, "heard"))

    def break_desk(self):
        with closing(sqlite3.connect(self.file)) as desk:
            desk.execute("CREATE TRIGGER full BEFORE INSERT ON kept BEGIN SELECT raise(ABORT, 'disk full'); END")

    def send(self, line, client=BOT):
        reply = RoomService(self.gm.restarted().dispatcher, self.rooms).answer(self.link, line, "en", client)
        return reply and reply["text"]

    def events(self, kind, key):
        return [each[key] for each in self.gm("events")["events"] if each["type"] == kind]

    def rolled(self):
        return self.events("dice_rolled", "purpose")


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path / "desk")


def offered_in(reply):
    return re.findall(r"send: (.*)\)", reply)[-1]


@pytest.mark.parametrize("line", ["answer 5 4", "answer:5:4", "回答　５　４"])
def test_a_doubled_answer_is_asked_about_and_the_offered_line_plays_once(room, line):
    room.gm("do", command=SWORD)
    first = room.send(line)
    room.send("2d6")
    room.send("status")
    room.restart()

    second = room.send(line)
    assert second.startswith(first) and room.rolled() == ["accuracy"]
    assert offered_in(first) == offered_in(second) and (" " in offered_in(first)) == (":" not in line)

    meant = room.send(offered_in(second))
    assert room.send(offered_in(second)).startswith(meant)
    assert room.rolled() == ["accuracy", "damage"]


def test_bare_faces_can_be_meant_twice_too(room):
    room.gm("do", command=SWORD)
    room.send("5 4")
    room.send(offered_in(room.send("5 4")))

    assert room.rolled() == ["accuracy", "damage"]


def test_an_offered_line_lapses_when_the_room_plays_another(room):
    room.gm("do", command=SWORD)
    offered = offered_in(room.send("answer 5 4"))
    room.send("answer 6 6")

    assert "Nothing is played" in room.send(offered)
    assert room.events("dice_rolled", "faces") == [[5, 4], [6, 6]]


def test_the_same_faces_after_another_answer_are_new(room):
    room.gm("do", command=SWORD)
    for line in ("answer 5 4", "answer 6 6", "answer 5 4"):
        room.send(line)

    assert room.events("dice_rolled", "faces") == [[5, 4], [6, 6], [5, 4]]


def test_a_retry_after_the_gm_has_rolled_is_not_the_damage(tmp_path):
    room = Room(tmp_path / "desk", hero(), hero("ogre", side="foes"))
    room.gm("do", command=SWORD)
    room.send("answer 5 4")
    room.gm.answer([1, 2])

    assert "played once" in room.send("answer 5 4")
    assert room.rolled() == ["accuracy", "evasion"]


def test_a_retry_does_not_end_the_next_players_turn(tmp_path):
    room = Room(tmp_path / "desk", hero(), ogre(), hero("bren"))
    room.send("begin-turn @mira")
    room.send("end-turn")
    again = room.send("end-turn")
    assert room.events("turn_ended", "who") == ["mira"]

    room.send(offered_in(again))
    assert room.events("turn_ended", "who") == ["mira", "bren"]


def test_after_an_undo_the_same_line_is_a_new_one(room):
    room.gm("do", command=SWORD)
    room.send("answer 5 4")
    room.gm("undo")
    room.gm("do", command=SWORD)

    room.send("answer 5 4")

    assert room.rolled() == ["accuracy", "accuracy"]


def test_a_desk_that_cannot_be_written_loses_no_line_and_repeats_no_news(room):
    room.break_desk()
    room.gm("do", command=ROCK)
    assert ["A rock" in room.send("status") for _ in range(2)] == [True, False]

    room.send("attack ogre sword")
    room.send("answer 5 4")
    room.restart()
    assert "played once" in room.send("answer 5 4")
    room.send("answer 5 4", FORM)

    assert room.rolled() == ["accuracy", "damage"]


def test_what_an_earlier_release_remembered_is_read(room):
    last = {"line": "end-turn", "at": 100.5, "seq": 7, "heard": 4}
    FileShelf(room.file, "heard").put(room.link.id, {"encounter": "fight", "heard": 7, "plays": 2, "last": last})

    assert room.rooms.recall(room.link) == Memory("fight", 7)


def test_talk_that_begins_with_a_verb_gets_no_reply_and_plays_nothing(room):
    before = room.gm("view")["seq"]
    talk = [
        *("use the door, I guess", "help me!", "heal me please", "move on", "rest here for now", "answer the question"),
        *("help Mira, she is down", "throw him out", "damage is high", "status of the quest", "attack ogre sword?"),
        *(
            "end turn?",
            "回復 お願いします",
            "攻撃 しようかな",
            "手番終了 ？",
            "ダメージ k8[10+0]+12首切",
            "魔物知識 2d+5+0",
        ),
    ]

    assert [line for line in talk if room.send(line)] == []
    assert room.gm("view")["seq"] == before


def test_a_command_that_went_wrong_still_gets_its_reason(room):
    before = room.gm("view")["seq"]
    slips = [
        *("attack dragon", "attack the ogre", "attack the orge with my sword", "use the door @mira", "undo"),
        *("cast fireball ogre", "answer 3 4", "攻撃 ドラゴン", "use potion", "heal mira 5", "attack rat b1"),
    ]

    assert [line for line in slips if not room.send(line)] == []
    assert room.gm("view")["seq"] == before

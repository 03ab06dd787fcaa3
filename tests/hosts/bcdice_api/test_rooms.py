"""What is taken for a retry, on a clock that the test holds."""

import pytest

from bolas.encounter.text.errors import LogError
from bolas.hosts.bcdice_api.rooms import BOT, RoomService
from bolas.hosts.campaign.links import Links, Rooms
from bolas.hosts.campaign.shelf import FileShelf
from tests.hosts.protocol.client import SWORD, table


class Room:
    """The party's room while Mira is asked for her Accuracy dice. Each line meets a newly started server."""

    def __init__(self, file):
        self.gm = table()
        self.gm("do", command=SWORD)
        self.rooms = Rooms(Links(FileShelf(file, "rooms")), FileShelf(file, "heard"))
        self.link = self.rooms.of_side("fight", "party", None)

    def send(self, line, at):
        door = RoomService(self.gm.restarted().dispatcher, self.rooms, clock=lambda: at)
        return door.answer(self.link, line, "en", BOT)["text"]

    def rolled(self):
        return [each["purpose"] for each in self.gm("events")["events"] if each["type"] == "dice_rolled"]


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path / "desk")


def test_a_retry_gets_the_first_reply_and_does_not_put_off_the_time_when_the_line_plays_again(room):
    first = room.send("answer 5 4", at=100)
    room.send("2d6", at=101)
    room.send("status", at=102)

    assert room.send("answer 5 4", at=104.9).startswith(first)
    assert room.rolled() == ["accuracy"]
    room.send("answer 5 4", at=105.1)
    assert room.rolled() == ["accuracy", "damage"]


def test_once_the_fight_has_moved_the_same_line_is_a_new_one(room):
    room.send("answer 5 4", at=100)
    room.gm("undo")
    room.gm("do", command=SWORD)

    room.send("answer 5 4", at=101)

    assert room.rolled() == ["accuracy", "accuracy"]


def test_a_line_that_was_played_but_never_remembered_is_not_played_again(room, monkeypatch):
    def fail(*_):
        raise LogError("system", cause="disk full")

    with monkeypatch.context() as patch:
        patch.setattr(room.rooms, "remember", fail)
        with pytest.raises(LogError):
            room.send("answer 5 4", at=100)

    assert "[5,4]" in room.send("answer 5 4", at=160)
    assert room.rolled() == ["accuracy"]

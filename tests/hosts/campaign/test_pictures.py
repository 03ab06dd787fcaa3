"""Backgrounds and portraits: what is taken, how long it is kept, and who is given it."""

import base64
import os
from io import BytesIO

import pytest
from PIL import Image

from tests.cast import ogre
from tests.hosts.campaign.desk import Desk
from tests.hosts.protocol.client import Client

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


def picture(kind="PNG", size=(40, 20), colour="red"):
    Image.new("RGB", size, colour).save(saved := BytesIO(), kind)
    return saved.getvalue()


def encoded(raw):
    return base64.b64encode(raw).decode()


def party_of(desk):
    return Client(desk.archive, desk._dispatcher, viewer="party")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_background_is_kept_apart_from_the_log_and_can_be_moved_and_removed(desk, kind):
    fight, data = desk.begin("one", options={"distances": True}), encoded(picture(kind))
    log = desk.export(encounter=fight)["log"]
    desk.set_background(encounter=fight, data=data, corner=[-5, 2], width=40)
    listed = desk.set_background(encounter=fight, corner=[1, 2], width=25)["background"]

    assert (listed["corner"], listed["width"], listed["pixels"]) == ([1, 2], 25, [40, 20])
    assert party_of(desk)("picture", encounter=fight)["image"] == f"data:image/{kind.lower()};base64,{data}"
    assert desk.export(encounter=fight)["log"] == log
    assert desk.pictures(encounter=desk.begin("two"))["background"] is None
    assert desk.set_background(encounter=fight, remove=True)["background"] is None
    assert desk.picture(encounter=fight)["image"] is None
    assert desk.refusal("set_background", encounter=fight, width=9) == "missing_key"


def test_portraits_last_through_a_restart_a_new_name_and_the_next_fight_and_copies_share_one(desk):
    first = desk.begin("one", ogre(name="Ogre", copies=2))
    desk.set_portrait(encounter=first, who="mira", data=encoded(picture()))
    before = desk.set_portrait(encounter=first, who="ogre-b", data=encoded(picture(colour="blue")))["portraits"]
    assert before.keys() == {"mira", "ogre-a", "ogre-b"}
    mira = desk.party()["mira"]
    desk.save_sheet(key=mira["key"], revision=mira["revision"], combatant=mira["combatant"] | {"name": "Mirabel"})

    later = Desk(desk.store, desk.archive)
    second = later.begin("two", ogre(name="Ogre"), ogre("troll", name="Sol"))
    assert later.pictures(encounter=second)["portraits"] == {"mira": before["mira"], "ogre": before["ogre-a"]}
    assert later.set_portrait(encounter=second, who="mira")["portraits"].keys() == {"ogre"}


def test_a_hidden_foes_portrait_is_given_only_once_they_are_revealed(desk):
    fight, party = desk.begin("one", ogre(), ogre("lurker", hidden=True)), party_of(desk)
    desk.set_portrait(encounter=fight, who="lurker", data=encoded(picture()))
    assert party("pictures", encounter=fight)["portraits"] == {}
    assert party.refusal("picture", encounter=fight, who="lurker") == "unknown_combatant"
    desk.rule(fight, "reveal", target="lurker")
    assert party("picture", encounter=fight, who="lurker")["image"].endswith(encoded(picture()))
    desk.rule(fight, "hide", target="lurker")
    assert party("pictures", encounter=fight)["portraits"] == {}
    assert party.refusal("set_portrait", encounter=fight, who="mira") == "gm_only"
    assert party.refusal("set_background", encounter=fight, remove=True) == "gm_only"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (encoded(SVG), "not_a_picture"),
        (encoded(picture()[:8] + SVG), "not_a_picture"),
        (encoded(picture("GIF")), "not_a_picture"),
        (encoded(picture("JPEG", (300, 300))[:-200]), "not_a_picture"),
        ("", "not_a_picture"),
        ("not base64!", "not_base64"),
        (7, "not_base64"),
        (encoded(picture(size=(513, 1))), "limit_picture"),
        (encoded(picture() + os.urandom(256 * 1024)), "limit_picture"),
    ],
    ids=["svg", "svg behind a signature", "gif", "cut short", "empty", "text", "number", "wide", "heavy"],
)
def test_what_is_no_picture_or_too_big_is_refused_and_the_old_one_stays(desk, data, code):
    fight = desk.begin("one")
    before = desk.set_portrait(encounter=fight, who="mira", data=encoded(picture(size=(512, 512))))
    assert desk.refusal("set_portrait", encounter=fight, who="mira", data=data) == code
    assert desk.pictures(encounter=fight) == before

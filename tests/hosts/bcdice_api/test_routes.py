"""A real server, called as each chat tool calls it."""

import re

import pytest

from tests.cast import hero, ogre, section
from tests.hosts.bcdice_api.chat_tools import ORIGIN, DiscordBot, Form, Foundry, Udonarium, Ytchat, loopback_client
from tests.hosts.http_server import Server
from tests.hosts.protocol.client import request, scenario

GM_TOKEN = "a-token-for-these-tests"
TOOLS = [Ytchat, Udonarium, DiscordBot, Foundry, Form]
OGRE_HP = 7919
CAST = (hero(name="ミラ"), hero("bren", name="Bren"), ogre(name="オーガ", sections=[section(hp=OGRE_HP)]))


class Fight:
    """The GM of one encounter."""

    def __init__(self, http, name):
        self.http, self.name = http, name

    def __call__(self, method, **params):
        body = request(method, encounter=self.name, **params)
        reply = self.http.post("/rpc", json=body, headers={"Authorization": f"Bearer {GM_TOKEN}"}).json()
        return reply["result"] if "result" in reply else reply["error"]["data"]["code"]

    def begin(self, *cast, dice="auto", **settings):
        assert "seq" in self("create", scenario=scenario(*(cast or CAST), **settings), dice=dice)
        return self

    def path(self, side="party"):
        return self("tokens")["rooms"][side]

    def room(self, tool=Form, side="party"):
        return tool(self.http, self.path(side))

    def events(self, kind):
        return [each for each in self("events")["events"] if each["type"] == kind]

    def played(self):
        return [(each["command"]["do"], each["command"].get("actor")) for each in self.events("action_began")[1:]]

    def hurt(self, reason):
        assert "seq" in self("do", command={"do": "apply_damage", "target": "mira", "amount": 13, "reason": reason})


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rooms")
    (folder / "site/bcdice").mkdir(parents=True)
    (folder / "site/bcdice/loader.js").write_text("// A site's own file")
    with (
        Server(folder / "fights.sqlite", "--static", folder / "site", token=GM_TOKEN) as server,
        loopback_client(server) as client,
    ):
        yield client


@pytest.fixture
def gm(http, request):
    return Fight(http, request.node.name)


@pytest.mark.parametrize("tool", TOOLS)
def test_each_tool_plays_rolls_is_refused_and_talks(gm, tool):
    room = gm.begin().room(tool)

    assert "attack:ogre:sword:@mira" in room.send("attack:ogre:sword:@mira")
    assert gm.played() == [("attack", "mira")]
    assert room.reply["text"].startswith("\n") and room.reply["secret"] is False
    assert "オーガ" in room.send("end-turn:@ogre")
    assert re.search(r"\(2D6\+3\) ＞ \d+\[\d,\d\]\+3 ＞ \d+", room.send("2d6+3"))
    assert "3B6" in room.send("3b6")
    assert [room.send(line) for line in ("hello there", "攻撃しようかな")] == [None, None]
    assert str(OGRE_HP // 100) not in room.send("status")
    assert gm.played() == [("attack", "mira")]


@pytest.mark.parametrize("tool", [Ytchat, DiscordBot, Foundry])
def test_a_japanese_line_in_full_width(gm, tool):
    room = gm.begin().room(tool)

    room.send("攻撃　オーガ　ＳＷＯＲＤ　＠ミラ")

    assert gm.played() == [("attack", "mira")]
    assert room.send("２Ｄ６＋３").count("(2D6+3)") == 1


def test_a_form_is_read_as_utf_8_however_it_is_sent(gm, http):
    roll = f"{gm.begin().path()}/v2/game_system/Bolas/roll"
    line = "２Ｄ６　命中"

    for form in (
        {"data": {"other": "1", "command": line}},
        {"content": f"command={line}".encode()},
        {"files": {"picture": ("a.png", b"\xff"), "command": (None, line)}},
    ):
        assert "(2D6)" in http.post(roll, **form).json()["text"]


def test_a_d6_fight_under_the_id_that_tools_start_with(gm, http):
    cast = [
        {"id": who, "side": side, "brawn": "3D", "finesse": "3D"} for who, side in (("kit", "party"), ("thug", "foes"))
    ]
    gm.begin(*cast, ruleset="d6")

    DiscordBot(http, gm.path(), "DiceBot").send("grapple thug @kit")

    assert gm.played() == [("grapple", "kit")]


def test_news_waits_for_status_or_a_played_line(gm):
    room = gm.begin().room(Ytchat)
    room.send("status")
    gm.hurt("A falling rock")

    assert "rock" not in room.send("S2D6") and room.reply["secret"]
    assert "rock" not in room.send("2D6")
    assert room.send("use the door, I guess") is None
    assert ["rock" in room.send(line) for line in ("help", "attack dragon", "status", "status")] == [1, 1, 1, 0]
    gm.hurt("A second rock")
    assert room.send("attack ogre sword @mira").count("rock") == 1
    assert "rock" not in room.send("status")
    assert "falling rock" in gm.room(side="foes").send("status")


@pytest.mark.parametrize("system", ["SwordWorld2.5", "SwordWorld2.0"])
def test_a_sword_world_room_plays_and_rolls_its_edition(gm, http, system):
    room = Ytchat(http, gm.begin().path(), system)

    room.send("attack ogre sword @mira")

    assert gm.played() == [("attack", "mira")]
    assert room.send("k20[(10+0)]+5+0 ダメージ").startswith(f"{system}\nKeyNo.20c[10]+5 ＞ ")
    assert ("KeyNo." in room.send("k20#1")) == (system == "SwordWorld2.5")
    assert room.send("k20[10+0]+5//") is None, "ytchat's own roller takes what BCDice does not know"
    assert http.get(f"{room.base}/v2/game_system/{system.replace('.', '_')}/roll?command=2d6").is_success


def test_the_rolls_that_every_group_needs(gm):
    room = gm.begin().room(Ytchat)

    for line, shown, sides in (
        ("1D100", r"\(1D100\) ＞ \d+", [100]),
        ("Ｄ６６", r"\(D66\) ＞ [1-6]{2}", [6, 6]),
        ("choice[右,左,まっすぐ]", r"\(choice\[右,左,まっすぐ\]\) ＞ (右|左|まっすぐ)", [3]),
        ("choice Mira Bren", r"\(choice Mira Bren\) ＞ (Mira|Bren)", [2]),
    ):
        assert re.fullmatch(f"Bolas\n{shown}", room.send(line))
        assert [each["sides"] for each in room.reply["rands"]] == sides


def test_long_news_is_cut_to_its_end(gm):
    room = gm.begin(hero(hp=9000), ogre()).room(DiscordBot)
    for number in range(60):
        gm.hurt(f"Rock number {number} of a long and tiresome landslide.")

    text = room.send("status")

    assert len(text) < 2000 and "number 59 " in text and "number 0 " not in text


def test_rands_are_the_sides_own_dice_and_a_roll_leaves_the_seed_alone(gm, http):
    rival = hero("rival", side="foes", evasion=0)
    twin = Fight(http, f"{gm.name}-twin").begin(hero(), rival, seed=7)
    room = gm.begin(hero(), rival, seed=7).room(Foundry)

    assert f"[{','.join(map(str, (room.send('9D6'), room.dice)[1]))}]" in room.reply["text"]
    room.send("attack rival sword")
    twin("do", command={"do": "attack", "actor": "mira", "target": "rival", "weapon": "sword"})

    rolled = gm.events("dice_rolled")
    assert rolled == twin.events("dice_rolled")
    assert {each["who"] for each in rolled} == {"mira", "rival"}
    assert room.dice == [face for each in rolled if each["who"] == "mira" for face in each["faces"]]


def test_nothing_in_a_reply_is_markup(gm):
    room = gm.begin(hero(), ogre(name="<img src=x onerror=alert(1)>")).room()
    gm.hurt("<b>@everyone [[/r 1d6]]\x1b[2J")

    text = "".join(map(room.send, ("status", "attack <script>", "2D6<=7")))

    assert "＜img" in text and "＜script" in text and "(2D6＜=7)" in text
    assert not re.search(r"<|@everyone|\[\[|\x1b", text)


def test_the_bots_retries_play_once_and_lose_no_news(gm):
    room = gm.begin(dice="manual").room(DiscordBot)
    room.send("attack ogre sword @mira")
    gm("void")
    gm.hurt("A falling rock")

    assert "falling rock" in room.send("attack ogre sword @bren", lost=5)
    assert "played once" in room.send("answer 5 4", lost=5)
    assert [each["purpose"] for each in gm.events("dice_rolled")] == ["accuracy"]


def test_a_post_is_never_taken_for_a_retry(gm):
    room = gm.begin(dice="manual").room(Ytchat)

    for line in ("attack ogre sword @mira", "answer 5 4", "answer 5 4"):
        room.send(line)

    assert [each["purpose"] for each in gm.events("dice_rolled")] == ["accuracy", "damage"]


def test_udonariums_repeat_rolls_each_time(gm):
    room = gm.begin().room(Udonarium)

    assert len(set(re.findall(r"\[[\d,]+\]", room.send("x3 20D6")))) == 3


def test_each_token_opens_only_its_own_routes(gm, http):
    tokens = gm.begin()("tokens")
    own = tokens["rooms"]["party"].removeprefix("/bcdice/")
    link = gm("add_link", side="party")["links"][0]["token"]
    forged = tokens["rooms"]["foes"].removeprefix("/bcdice/")[:12] + own[12:]

    for token in (GM_TOKEN, tokens["tokens"]["party"], link, forged, "トークン"):
        for route in ("version", "game_system/Bolas/roll?command=end-turn:@mira"):
            response = http.get(f"/bcdice/{token}/v2/{route}", headers={"Authorization": f"Bearer {GM_TOKEN}"})
            assert (response.status_code, response.json()["ok"]) == (403, False)
    assert http.post("/rpc", json=request("list"), headers={"Authorization": f"Bearer {own}"}).status_code == 401
    assert http.get("/events", params={"encounter": gm.name, "token": own}).status_code == 401
    assert gm("room_line") == "unknown_method"
    gm.room().send("apply-damage ogre 5 rocks")
    assert gm.played() == []


def test_only_these_routes_are_open_to_any_origin_errors_included(gm, http):
    base, foreign = f"{gm.begin().path()}/v2", {"Origin": ORIGIN}
    roll = f"{base}/game_system/Bolas/roll"
    asked = [
        (200, http.get(f"{base}/admin", headers=foreign)),
        (200, http.get(base.replace("/v2", "//v2/version/"), headers=foreign)),
        (204, http.options(roll, headers=foreign | {"Access-Control-Request-Method": "POST"})),
        (400, http.get(roll, headers=foreign)),
        (400, http.post(roll, content=b"\xff--", headers=foreign | {"Content-Type": "multipart/form-data"})),
        (400, http.get(f"{base}/game_system/Cthulhu/roll?command=2d6", headers=foreign)),
        (403, http.get("/bcdice/wrong/v2/version", headers=foreign)),
        (403, http.get(f"{base}/version", headers=foreign | {"Host": "rebound.example"})),
        (404, http.get(f"{base}/original_table", headers=foreign)),
        (405, http.head(f"{roll}?command=end-turn:@mira", headers=foreign)),
        (413, http.post(roll, data={"command": "2d6 " * 20_000}, headers=foreign)),
    ]

    assert [each.status_code for _, each in asked] == [status for status, _ in asked]
    assert {(each.headers["access-control-allow-origin"], each.headers["cache-control"]) for _, each in asked} == {
        ("*", "no-store")
    }
    assert [asked[at][1].json()["reason"] for at in (3, 5)] == ["unsupported command", "unsupported game system"]
    assert gm.played() == []
    for path in ("/rpc", "/events", "/bcdice/loader.js"):
        closed = http.options(path, headers=foreign)
        assert closed.status_code == 403 and "access-control-allow-origin" not in closed.headers
    assert http.get("/bcdice/loader.js").status_code == 200


def test_a_line_that_is_too_long_is_refused_in_words(gm):
    room = gm.begin().room()

    for line in ("attack " + "ogre " * 2000, "2d6" + "+1" * 2000):
        assert len(room.send(line)) < 1000
    assert gm.played() == []


def test_one_room_is_revoked_alone(gm, http):
    before = gm.begin()("tokens")

    after = gm("revoke_room", side="party")

    assert after == gm("tokens") and after["tokens"] == before["tokens"]
    paths = (before["rooms"]["party"], after["rooms"]["party"], before["rooms"]["foes"])
    assert [http.get(f"{path}/v2/version").status_code for path in paths] == [403, 200, 200]
    assert gm("revoke_room", side="prty") == "unknown_side"


def test_a_room_follows_its_side_to_the_next_fight_and_back(gm, http):
    room = gm.begin().room(DiscordBot)
    room.send("end-turn @mira")
    second = Fight(http, f"{gm.name}-next").begin(title="The bridge")

    gm("move_links", to=second.name)

    assert second.path() == room.base
    assert "The bridge" in room.send("end-turn @mira")
    assert gm.played() == second.played() == [("end_turn", "mira")]
    gm("undo")
    second("move_links", to=gm.name)
    room.send("end-turn @mira")
    assert gm.played() == [("end_turn", "mira")] * 2


def test_a_restart_keeps_the_address_its_language_what_it_heard_and_a_revocation(tmp_path):
    with Server(tmp_path / "fights", token=GM_TOKEN) as server, loopback_client(server) as http:
        gm = Fight(http, "one").begin()
        revoked = gm.path("foes")
        rooms = gm("revoke_room", side="foes", lang="ja")["rooms"]
        gm.hurt("An early rock")
        gm.room().send("status")
        gm.hurt("A late rock")

    with Server(tmp_path / "fights", token=GM_TOKEN) as server, loopback_client(server) as http:
        text = Form(http, rooms["party"]).send("status")
        assert "late rock" in text and "early rock" not in text and "ラウンド" in text
        assert Fight(http, "one")("tokens")["rooms"] == rooms
        assert http.get(f"{revoked}/v2/version").status_code == 403

"""Chat lines on the board. Mira is at the origin, the ogre 12 m east and Goblin 2 is 20 m north."""

import pytest

from tests.cast import hero, ogre
from tests.hosts.chat_commands.test_say import example, played
from tests.hosts.protocol.client import table

MAGIC = {"mp": 50, "mana_stones": [5], "magic": {"sorcerer": {"level": 6, "power": 9}}}


def board():
    cast = (
        hero(name="Mira", position=[0, 0], **MAGIC),
        ogre(name="オーガ", position=[12, 0]),
        ogre("gob", name="Goblin 2", position=[0, 20]),
        ogre("snake", name="へびからくり", position=[0, -20]),
    )
    return table(*cast, options={"distances": True})


@pytest.mark.parametrize(
    ("line", "position"),
    [
        ("move 5m towards the ogre", [5, 0]),
        ("Move toward ogre by 2.5 metres @mira", [2.5, 0]),
        ("move ogre 5", [5, 0]),
        ("move up to the ogre", [9, 0]),
        ("approach ogre", [9, 0]),
        ("move 4 m away from the ogre", [-4, 0]),
        ("back off 3", [-3, 0]),
        ("move back 3m", [-3, 0]),
        ("retreat from goblin 2", [0, -15]),
        ("move towards Goblin 2 5", [0, 5]),
        ("move full towards gob", [0, 17]),
        ("back off 2m towards the snake", [0, -2]),
        ("move to 3,4", [3, 4]),
        ("move (-2.5, 4)", [-2.5, 4]),
        ("move to [3, 4]", [3, 4]),
        ("move 3 4", [3, 4]),
        ("move to=3,4 via=[[0,4]]", [3, 4]),
        ("move away_from=ogre metres=1.5", [-1.5, 0]),
        ("オーガへ5m移動", [5, 0]),
        ("オーガに向かって５ｍ移動する", [5, 0]),
        ("移動 オーガへ 5メートル", [5, 0]),
        ("オーガに近づく", [9, 0]),
        ("オーガへ全力移動", [9, 0]),
        ("オーガから3m離れる", [-3, 0]),
        ("後退 3m", [-3, 0]),
        ("3m後退 @Mira", [-3, 0]),
        ("へびからくりへ2m移動", [0, -2]),
        ("へびから2m後退", [0, 2]),
        ("（３，４）へ移動", [3, 4]),
        ('place mira at 30, -4 "thrown 5m by a giant"', [30, -4]),
        ("place mira 30 4", [30, 4]),
        ("Miraを(30,4)に配置", [30, 4]),
    ],
)
def test_where_a_line_takes_her(line, position):
    gm = board()
    said = gm("say", line=line)
    assert gm("view")["combatants"]["mira"]["position"] == position, said["text"]


@pytest.mark.parametrize(
    "line", ["move to 3,4 via 0,2 0,4", "move via (0,2) (0,4) to (3,4)", "(0,2)経由(0,4)経由で(3,4)へ移動"]
)
def test_a_path(line):
    gm = board()
    gm("say", line=line)
    assert played(gm) == [{"do": "move", "actor": "mira", "to": [3, 4], "via": [[0, 2], [0, 4]]}]


@pytest.mark.parametrize(
    "line",
    ["cast fireball at 12,1 stone 5", "cast fireball stone 5 (12, 1)", "魔法 ファイアボール (12,1)を中心に 魔晶石5"],
)
def test_a_circle(line):
    gm = board()
    gm("say", line=line)
    assert played(gm) == [{"do": "cast", "actor": "mira", "spell": "Fireball", "stone": 5, "centre": [12, 1]}]


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("move 5m", "move 5m towards オーガ"),
        ("move 50m away from ogre", "45 m would do"),
        ("move 5m towards the dragon", '"dragon" names nothing'),
        ("move from ogre to gob", "do not go together"),
        ("move ogre gob", "Give one of"),
        ("move -3m towards ogre", "0.1"),
        ("cast fireball at 31,0", "30 m would do"),
        ("preview cast fireball at 12,1", "It catches オーガ."),
        ("preview", "preview (a command)"),
        ("status", "From Mira at (0, 0): オーガ 12 m, Goblin 2 20 m, へびからくり 20 m"),
        ("status ogre", "From オーガ at (12, 0): Mira 12 m, Goblin 2 23.4 m"),
    ],
)
def test_lines_that_play_nothing(line, reply):
    said = board().side("party")("say", line=line)
    assert not said["played"]
    assert reply in said["text"]


def test_backing_off_needs_metres():
    said = table()("say", line="back off")
    assert not said["played"]
    assert "not in metres" in said["text"]


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("move 2m towards the keeper", {"towards": "keeper", "metres": 2}),
        ("move keeper", {"towards": "keeper"}),
        ("back off 3", {"away_from": "keeper", "metres": 3}),
        ("move keeper close", {"target": "keeper", "band": "close"}),
    ],
)
def test_moving_in_d6(line, keys):
    gm = example("toll-bridge")
    gm("say", line=f"{line} @kara")
    assert played(gm) == [{"do": "move", "actor": "kara", **keys}]

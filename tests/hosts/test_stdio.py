import json
import os
import subprocess
import sys

import pytest

from bolas.encounter import limits
from bolas.encounter.encounter import Encounter
from bolas.replay.stores.archive import open_archive
from tests.cast import EXAMPLES, hero, ogre
from tests.hosts.protocol.client import SWORD, request, scenario


def serve(store, **environment):
    command = [sys.executable, "-m", "bolas.hosts", "serve", "--stdio", "--store", store]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | environment)


def line(method, **params):
    return json.dumps(request(method, **params), ensure_ascii=False).encode()


def ask(server, method, **params):
    server.stdin.write(line(method, encounter="沼地", **params) + b"\n")
    server.stdin.flush()
    return json.loads(server.stdout.readline().decode())["result"]


@pytest.mark.parametrize("store", ["fights.sqlite", "logs"])
def test_a_prompt_survives_a_kill_and_all_is_utf8_under_any_locale(tmp_path, store):
    with serve(
        tmp_path / store, LC_ALL="C", PYTHONIOENCODING="cp932", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0"
    ) as first:
        ask(first, "create", scenario=scenario(hero(name="ミラ🗡"), ogre()), dice="manual")
        asked = ask(first, "do", command=SWORD, command_id="a")
        assert ask(first, "view")["combatants"]["mira"]["name"] == "ミラ🗡"
        first.kill()

    with serve(tmp_path / store) as second:
        assert ask(second, "do", command=SWORD, command_id="a") == asked
        assert ask(second, "answer", prompt=asked["prompt"]["seq"], value=[3, 4])["prompt"]["purpose"] == "damage"

    assert second.returncode == 0


def test_each_malformed_line_gets_one_reply_and_the_server_goes_on(tmp_path):
    listing = line("list")
    lines = {
        b"\xef\xbb\xbf" + listing + b"\r": "ok",
        b"\xff\xfe\0": "parse_error",
        b"": None,
        b'{"jsonrpc": "2.0", "method": "list"}': None,
        b"[" * 100_000: "limit_nesting",
        listing.ljust(limits.LINE_BYTES) + b"\r": "ok",
        listing.ljust(limits.LINE_BYTES + 1): "limit_line",
        listing.ljust(limits.LINE_BYTES) + b"\r\r\r\rx": "limit_line",
        b"x" * (3 * limits.LINE_BYTES): "limit_line",
        listing: "ok",
    }

    with serve(tmp_path) as server:
        out, _ = server.communicate(b"\n".join(lines))

    replies = [json.loads(each) for each in out.splitlines()]
    codes = ["ok" if "result" in each else each["error"]["data"]["code"] for each in replies]
    assert codes == [code for code in lines.values() if code]
    assert server.returncode == 0


@pytest.mark.parametrize("name", ["whip-and-ogre", "tavern-brawl"])
def test_the_example_bot_plays_a_fight_out(tmp_path, name):
    scenario_file = tmp_path / f"{name}.toml"
    scenario_file.write_text("seed = 1\n" + (EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"), encoding="utf-8")

    ran = subprocess.run([sys.executable, EXAMPLES / "bot.py", scenario_file, tmp_path / "logs"], capture_output=True)

    fight = Encounter.open(open_archive(tmp_path / "logs").store(name))
    state = fight.state
    assert fight.head.seed != "1"
    assert (ran.returncode, state.over) == (0, True)
    assert ran.stdout.decode().splitlines()[-1] == f"Winner: {state.winner}"

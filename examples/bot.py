"""A bot that plays every side of a scenario through `bolas serve --stdio`: python bot.py SCENARIO.toml STORE

Stop it at any point and run it again: it takes the fight up where the log ends.
"""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

file, store = Path(sys.argv[1]), sys.argv[2]
serve = [sys.executable, "-m", "bolas.hosts", "serve", "--stdio", "--store", store]
server = subprocess.Popen(serve, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def call(method, **params):
    """Send one request, print the sentences of its events, and return its result."""
    params |= {"encounter": file.stem, "text": True}
    print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), file=server.stdin, flush=True)
    reply = json.loads(server.stdout.readline())
    if "error" in reply:
        sys.exit(f"{reply['error']['data']['code']}: {reply['error']['message']}")
    for event in reply["result"].get("events", []):
        if event["text"]:
            print(event["text"])
    return reply["result"]


def choose(actor):
    """Attack if the rules allow it, or else advance if the fight has areas, and otherwise end the turn."""
    legal = [each["command"] for each in call("actions", actor=actor)["actions"] if each["legal"]]
    useful = [each for each in legal if each["do"] != "move" or each.get("area") in ("front", "enemy_rear")]
    order = ("attack", "move", "end_turn", "begin_turn")
    return next(each for wanted in order for each in useful if each["do"] == wanted)


scenario = tomllib.loads(file.read_text(encoding="utf-8"))
scenario.pop("step", None)
# The server then picks a seed that nobody can guess.
scenario.pop("seed", None)
# The command id makes this harmless when the fight is already there.
call("create", scenario=scenario, command_id="create")

while not (view := call("view"))["over"] and view["round"] <= 100:
    if prompt := view["prompt"]:
        # Take the last option, such as "yes" to Change Fate. None has the server roll the dice.
        call("answer", prompt=prompt["seq"], value=prompt.get("options", [None])[-1])
    elif view["next_actors"]:
        call("do", command=choose(view["next_actors"][0]), expected_seq=view["seq"])
    else:
        break  # Everyone left is asleep.

print("Winner:", view["winner"])
server.communicate()

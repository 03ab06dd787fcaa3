"""The real wheel under Pyodide in Node, through the JavaScript client, held against CPython."""

import pytest

from bolas.encounter.model.events import Prompted
from bolas.encounter.play.answers import Script
from bolas.hosts.protocol import Dispatcher
from bolas.replay.stores.archive import MemoryArchive
from tests.clients.javascript import build_wheels, example, need_packages, node

pytestmark = pytest.mark.slow


class Fight:
    """A fight under CPython that notes each request and its result, or the code of its error."""

    def __init__(self):
        self.requests, self.results = [], []
        self._dispatcher = Dispatcher(MemoryArchive())

    def call(self, method, **params):
        params["text"] = True
        if method in ("create", "do", "answer", "play_turn"):
            params["command_id"] = f"request-{len(self.requests)}"
        self.requests.append((method, params))
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"encounter": "fight", **params}}
        reply = self._dispatcher.handle(request)
        self.results.append(reply["result"] if "result" in reply else reply["error"]["data"]["code"])
        return self.results[-1]

    def finish(self):
        self.view = self.call("view")
        self.lines = self.call("export")["log"].removesuffix("\n").split("\n")
        return self


def with_typed_dice():
    """The example's steps, with its dice and choices given prompt by prompt."""
    fight, (scenario, steps) = Fight(), example("whip-and-ogre")
    fight.call("create", scenario=scenario | {"seed": 1, "title": "鞭\u2028🐍"}, dice="manual")
    for step in steps:
        script = Script(step.get("dice"), step.get("choose"))
        command = {key: each for key, each in step.items() if key not in ("dice", "choose", "expect", "refused")}
        outcome = fight.call("do", command=command)
        assert isinstance(outcome, str) == step.get("refused", False)
        while not step.get("refused") and (prompt := outcome["prompt"]):
            asked = Prompted(prompt["who"], prompt["purpose"], prompt.get("dice"), tuple(prompt.get("options", ())))
            value = list(script.faces(asked)) if asked.dice else bool(script.choice(asked, offered=True))
            outcome = fight.call("answer", prompt=prompt["seq"], value=value)
    return fight.finish()


def with_seeded_dice():
    """A D6 brawl in which each takes the first legal action, and the seed rolls."""
    fight, (scenario, _) = Fight(), example("tavern-brawl")
    fight.call("create", scenario=scenario | {"seed": 1})
    for _ in range(12):
        view = fight.call("view")
        if prompt := view["prompt"]:
            fight.call("answer", prompt=prompt["seq"], value=prompt["options"][0])
        elif not view["over"]:
            actions = fight.call("actions", actor=view["next_actors"][0])["actions"]
            fight.call("do", command=next(each["command"] for each in actions if each["legal"]))
    for method, params in (("menu", {"actor": "kara"}), ("play_turn", {"actors": ["kara", "thug"]})):
        fight.call(method, **params)
    return fight.finish()


@pytest.fixture(scope="module")
def fights():
    return {"typed": with_typed_dice(), "seeded": with_seeded_dice()}


@pytest.fixture(scope="module")
def report(fights, tmp_path_factory):
    need_packages()
    return node(
        "under_pyodide.mjs",
        wheels=list(map(str, build_wheels(tmp_path_factory.mktemp("wheels")))),
        fights={name: fight.requests for name, fight in fights.items()},
        scenario=example("whip-and-ogre")[0],
    )


# One test, since each of pytest-xdist's workers would otherwise build the wheel and boot Pyodide again.
def test_pyodide_referees_as_cpython_does_and_hands_over_its_log(fights, report):
    # The same results and the same lines, though it was restored from those lines at every prompt.
    for name, fight in fights.items():
        assert report["results"][name] == fight.results
        assert report["logs"][name] == fight.lines
    # 60 - 6 - 8 - 4 for the choking.
    assert fights["typed"].view["combatants"]["ogre"]["hp"] == 42
    assert '"seeded"' in "".join(report["logs"]["seeded"])

    # Nothing is there but the core and what it needs, and that serves `why` and `roll` too.
    assert report["installed"] == ["attrs", "bolas", "cattrs", "six", "transitions", "typing_extensions"]
    assert report["why"] == 60
    assert report["roll"].endswith("8")

    # What the host could not keep never happened.
    assert report["unkept"] == {
        "create": "log_unwritable",
        "view": "unknown_encounter",
        "do": "log_unwritable",
        "seq": 4,
    }
    assert "".join(line + "\n" for line in report["fresh"]["kept"]) == report["fresh"]["exported"]
    assert report["forged"] == "log_bad_hash"

    # A side's client streams its own view until it is stopped, and cannot be talked into being anyone else.
    assert report["stream"]["streamed"] == report["stream"]["wanted"]
    assert [each["who"] for each in report["stream"]["streamed"] if each["type"] == "turn_ended"] == ["bren", "mira"]
    assert report["relayed"] == ["gm_only", "not_your_combatant"]

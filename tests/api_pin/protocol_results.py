"""The keys of each protocol method's result and of an error, from real calls that bring out the optional ones too."""

from bolas.hosts.protocol import Dispatcher
from bolas.replay import MemoryArchive
from tests.cast import hero, ogre
from tests.hosts.protocol.client import SWORD, Client, scenario

BY_NAME = ("combatants", "fields", "tokens", "entries", "options_by", "labels_by")
"""Tables whose keys are a fight's own ids and names."""
OPAQUE = ("command", "details", "sections", "uses_spent", "work_skills", "summary.combatants{}", "combatants[]")
"""Tables whose keys are data, or are pinned elsewhere."""
EVERY_EVENT = ("seq", "type", "text")
"""An event's other fields are pinned with its type."""


def key_paths(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from key_paths(each, f"{path}[]")
    elif isinstance(value, dict) and not path.endswith(OPAQUE):
        for key, each in value.items():
            inner = f"{path}{{}}" if path.endswith(BY_NAME) else f"{path}.{key}".removeprefix(".")
            if key in EVERY_EVENT or not path.endswith("events[]"):
                yield inner
                yield from key_paths(each, inner)


def _new_gm():
    archive = MemoryArchive()
    return Client(archive, Dispatcher(archive, token_for=lambda encounter, side: side))


def _sword_world_calls():
    gm = _new_gm()

    def call(method, **params):
        return method, gm(method, text=True, **params)

    human = hero(race="human", feats=["Unheard Of"], initiative=5)
    yield call("create", scenario=scenario(human, ogre(), first=None), dice="manual")
    yield call("answer", prompt=gm("view")["prompt"]["seq"], value=[6, 6])
    yield call("actions", actor="mira")
    yield call("odds", command=SWORD)
    gm("do", command={"do": "add_binding", "target": "ogre", "location": "torso", "reason": "A net."})
    yield call("do", command=SWORD)
    yield call("view")
    # Low dice bring up the choice of Change Fate.
    yield call("answer", prompt=gm("view")["prompt"]["seq"], value=[1, 2])
    yield from (call(method) for method in ("view", "undo", "redo", "void", "events", "list", "export", "tokens"))
    yield call("why", who="ogre", field="entanglement")
    yield call("say", line="status")
    yield call("roll", command="2D6>=7", dice=[3, 4])
    yield from (call(method) for method in ("actions", "carry"))
    yield "error", gm.error("do", command={"do": "atack"})


def _refused_after_a_burning_start():
    gm, cast = _new_gm(), [{"id": who, "side": who, "brawn": "3D", "finesse": "3D"} for who in ("party", "foes")]
    gm("create", scenario=scenario(*cast, ruleset="d6"), dice="manual")
    gm("do", command={"do": "apply_condition", "target": "party", "condition": "burning"})
    yield "do", gm("do", command={"do": "stand_up", "actor": "party"}, text=True)
    yield "answer", gm.answer([5, 5, 5], text=True)


def result_lines():
    for method, result in (*_sword_world_calls(), *_refused_after_a_burning_start()):
        yield from (f"result {method} {path}" for path in key_paths(result))

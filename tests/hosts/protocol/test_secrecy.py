"""Two fights that differ only in the foes' secrets must look the same to the party, through every method.

What players infer from outcomes is theirs to infer, so the secrets differ only in ways that change no outcome: the
seed of a fight with typed dice, the order of the foes' faces, and figures that are overwhelming in both fights.
"""

import json
import re

import pytest
from hypothesis import assume, given, settings, strategies as st

from bolas.encounter.encounter import Encounter
from bolas.hosts.protocol.dispatcher import METHODS
from bolas.hosts.testing import sword_world_strategies
from bolas.hosts.testing.strategies import answers
from tests.hosts.protocol.client import SWORD, Client, table

ALWAYS_RAISED = {"hp", "mp", "shield"}
MAY_BE_RAISED = ["accuracy", "evasion", "defense", "fortitude", "willpower", "initiative", "armor"]
STEPS = 28
HP_OR_MP = re.compile(r"max_[hm]p|\b[hm]p(?= )")


@st.composite
def d6_fights(draw):
    codes = st.sampled_from(["2D", "3D+1", "4D"])
    weapons = [{"id": "axe", "damage": "+2D", "proficient": True}, {"id": "bow", "damage": "+1D", "ranged": True}]
    cast = [
        {"id": who, "side": side, "brawn": draw(codes), "finesse": draw(codes), "weapons": weapons, "armor": 1}
        | {"size": draw(st.sampled_from(["normal", "normal", "large", "huge"]))}
        for who, side in {"kara": "party", "bren": "party", "thug": "foes"}.items()
    ]
    return Encounter.start("d6", cast, options={"wild_die": draw(st.booleans())})


def raised(value, figures, amount):
    """Return a sheet with an amount added to some figures. A spell's `mp` is a cost, and is raised by less."""
    if isinstance(value, list):
        return [raised(each, figures, amount) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: each + amount
        if key in figures and type(each) is int
        else raised(each, {"mp"}, amount // 1000)
        if key == "spells"
        else raised(each, figures, amount)
        for key, each in value.items()
    }


class Twins:
    """Two fights kept in step. `look` makes one call as the party in both, and requires one reply."""

    def __init__(self, encounter, figures):
        write = encounter.ruleset.codec.write
        sheets = [write(sheet) for sheet in encounter.sheets]
        self.foes = {sheet["id"] for sheet in sheets if sheet["side"] != "party"}
        self.joiner = {**next(sheet for sheet in sheets if sheet["id"] in self.foes), "id": "latecomer"}
        self.foes.add("latecomer")
        self.hide = [lambda sheet, amount=amount: raised(sheet, figures, amount) for amount in (300_000, 700_000)]
        self.gms = [Client(), Client()]
        self.methods = set()
        # An expression of HP or MP would turn the secrets into outcomes.
        options = json.loads(HP_OR_MP.sub("level", json.dumps(write(encounter.head.options))))
        for number, (gm, hide) in enumerate(zip(self.gms, self.hide, strict=True)):
            cast = [hide(sheet) if sheet["id"] in self.foes else sheet for sheet in sheets]
            scenario = {"ruleset": encounter.ruleset.id, "options": options, "combatant": cast}
            gm("create", scenario=scenario | {"seed": f"seed-{number}"}, dice="manual", command_id="0")

    def look(self, method, **params):
        one, other = (gm.side("party").reply(method, text=True, **params) for gm in self.gms)
        # The opening hash is made from the secrets, and the seed keeps it from giving them away.
        for reply in (one, other):
            reply.get("result", {}).pop("opening", None)
        assert one == other
        assert one.get("error", {}).get("code") != -32603
        self.methods.add(method)
        return one

    def as_gm(self, method, **params):
        return [gm.reply(method, **params) for gm in self.gms]

    def step(self, draw, command_id):
        view = self.look("view")["result"]
        prompt = self.gms[0].dispatcher._cache.get("fight").prompt
        kind = draw(st.sampled_from(["play"] * 12 + ["undo", "redo", "void", "join"]))
        if kind == "join":
            for gm, hide in zip(self.gms, self.hide, strict=True):
                gm.reply("do", command={"do": "join", "combatant": hide(self.joiner)})
        elif kind != "play":
            self.as_gm(kind, command_id=command_id)
            self.look(kind, command_id=command_id)
        elif prompt is not None:
            self._answer(prompt, draw(answers(prompt)), command_id)
        elif view["next_actors"]:
            self._command(draw, draw(st.sampled_from(view["next_actors"])), command_id)

    def _answer(self, prompt, value, command_id):
        self.look("answer", prompt=prompt.seq, value=[1] * 99)
        if prompt.who in self.foes:
            # D6's wild die is the first face, so it keeps its place.
            fixed = 1 if "brawn" in self.joiner else 0
            values = [value, value[:fixed] + value[fixed:][::-1] if prompt.dice else value]
            for gm, each in zip(self.gms, values, strict=True):
                gm("answer", prompt=prompt.seq, value=each, command_id=command_id)
        self.look("answer", prompt=prompt.seq, value=value, command_id=command_id)

    def _command(self, draw, actor, command_id):
        self.look("actions", actor=actor)
        self.look("menu", actor=actor)
        self.look("menu", actor=actor, target=min(self.foes - {"latecomer"}))
        listed = self.gms[0]("actions", actor=actor)["actions"]
        for action in [each for each in listed if not each["legal"]][:3]:
            self.look("do", command=action["command"])
        # Identifying a monster earns a sight of its sheet, which is where the twins differ.
        legal = [each["command"] for each in listed if each["legal"] and each["command"]["do"] != "identify"]
        aimed = [each for each in legal if "target" in each]
        command = draw(st.sampled_from(aimed if aimed and draw(st.integers(0, 3)) else legal))
        for key in ("target", "target_section", "item"):
            self.look("do", command=command | {key: "slip"})
        self.look("odds", command=command)
        self.look("preview", command=command)
        # A slip plays nothing, and its suggestion must not come from a secret.
        self.look("say", line=f"{command['do']} slip @{actor}")
        if actor in self.foes:
            self.as_gm("do", command=command, command_id=command_id)
        self.look("do", command=command, command_id=command_id)
        # A repeat of an id gets that command's story, whatever the line.
        self.look("say", line="status", command_id=command_id)

    def look_back(self, at):
        self.look("create", scenario={}, command_id="0")
        for method in ("events", "export", "actions", "carry", "list", "words", "tokens", "undo", "redo", "void"):
            self.look(method)
        for method in ("menu", "suggest", "take_back"):
            self.look(method, actor=next(iter(self.gms[0]("view")["combatants"])))
        self.look("play_turn", actors=sorted(self.foes))
        self.look("view", at=at)
        self.look("view", viewer="gm")
        self.look("answer", prompt=0, value=None)
        self.look("do", command={})
        self.look("roll", command="2D6", dice=[1, 2])
        for who, status in list(self.gms[0]("view")["combatants"].items())[1:3]:
            self.look("actions", actor=who)
            self.look("menu", actor=who)
            self.look("way", actor=who, to=[4, 3])
            self.look("say", line=f"status {who}")
            for field in ("hp", "evasion", "sections.slip", "posture", "vitality", "wound", "slip", [*status][-1]):
                self.look("why", who=who, field=field)


@pytest.mark.parametrize("fights", [sword_world_strategies.fights, d6_fights], ids=["sw2.0", "d6"])
@settings(max_examples=settings().max_examples // 2)
@given(figures=st.sets(st.sampled_from(MAY_BE_RAISED)), data=st.data())
def test_nothing_that_a_side_is_told_depends_on_anothers_secrets(fights, figures, data):
    twins = Twins(data.draw(fights()), ALWAYS_RAISED | figures)

    for number in range(1, STEPS):
        twins.step(data.draw, str(number))
    twins.look_back(data.draw(st.integers(0, twins.gms[0]("view")["seq"])))

    # Some fights are decided before anyone gives a command.
    assume("preview" in twins.methods)
    assert twins.methods == set(METHODS)
    assert twins.gms[0]("export")["log"] != twins.gms[1]("export")["log"]


def test_a_side_sees_neither_the_seed_nor_the_faces_that_it_rolled_for_others():
    gm = table(dice="auto", seed="the-seed", options={"monster_rolls": "rolled"})
    party = gm.side("party")

    told = [party("do", command=SWORD), *(party(method) for method in ("view", "events", "export"))]

    rolls = {event["who"]: event for event in told[0]["events"] if event["type"] == "dice_rolled"}
    assert ("faces" in rolls["mira"], "faces" in rolls["ogre"]) == (True, False)
    assert "the-seed" not in json.dumps(told)
    assert "the-seed" in gm("export")["log"]

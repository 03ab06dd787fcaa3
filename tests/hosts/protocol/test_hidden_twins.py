"""Fights that differ only in a hidden combatant must look the same to the party, through all that it can ask for."""

import json
import re
from itertools import zip_longest

import pytest
from hypothesis import given, settings, strategies as st

from bolas.encounter import Encounter
from bolas.encounter.model.secrecy import known_to, named_in
from bolas.hosts.testing import d6_strategies, sword_world_strategies
from bolas.hosts.testing.strategies import answers
from bolas.replay import View, narrate
from bolas.replay.viewer import replay_page
from tests.hosts.protocol.client import Client

IDS = ("lurker", "shade")
STEPS = 24
POINTS = st.tuples(st.integers(-2, 12), st.integers(-2, 2)).map(list)
MENACE = {
    "effects": [
        {"add": -3, "to": "evasion", "who": "everyone"},
        {"at": "turn_end", "who": "foes", "do": [{"harm": 3}]},
        {"at": "fight_start", "who": "allies", "do": [{"heal": 3}]},
    ]
}
GAMES = {
    "sw2.0": (sword_world_strategies.fights, sword_world_strategies.monsters),
    "d6": (d6_strategies.fights, d6_strategies.characters),
}


def hidden_sheet(draw, encounter, who, side):
    sheet = encounter.ruleset.codec.write(draw(GAMES[encounter.ruleset.id][1](who, side)))
    # A namesake would have the others lettered.
    sheet |= {"hidden": True, "name": draw(st.sampled_from([who.title(), encounter.sheets[-1].id]))}
    if not getattr(encounter.head.options, "areas", False):
        sheet.pop("area", None)
    if getattr(encounter.head.options, "distances", False):
        sheet["position"] = draw(POINTS)
    if encounter.ruleset.id == "sw2.0":
        sheet |= {
            "initiative": 5 if who == IDS[0] else 50,
            "unique_skills": [{"name": "Menace", **MENACE}] * (who != IDS[0]),
        }
    return sheet


def masked(value, *, is_numbered_alike):
    if isinstance(value, dict):
        left_out = ("opening",) if is_numbered_alike else ("opening", "seq", "action", "undone_at")
        kept = (key for key, each in value.items() if key not in left_out and (key, type(each)) != ("prompt", int))
        return {key: masked(value[key], is_numbered_alike=is_numbered_alike) for key in kept}
    if isinstance(value, list):
        return [masked(each, is_numbered_alike=is_numbered_alike) for each in value]
    return re.sub(r" *\d+", "", value) if isinstance(value, str) and not is_numbered_alike else value


class Twins:
    """Two fights kept in step, of which the second has another hidden combatant or, with `None`, none."""

    def __init__(self, draw, encounter, ids):
        self.ids, self.gms, self.side = ids, [Client(), Client()], draw(st.sampled_from(["foes", "foes", "third"]))
        self.sheets = [who and hidden_sheet(draw, encounter, who, self.side) for who in ids]
        self.has_joined = draw(st.booleans())
        write = encounter.ruleset.codec.write
        for gm, sheet in zip(self.gms, self.sheets, strict=True):
            cast = [write(each) for each in encounter.sheets]
            if sheet and self.has_joined:
                cast.insert(draw(st.integers(0, len(cast))), sheet)
            scenario = {"ruleset": encounter.ruleset.id, "options": write(encounter.head.options), "combatant": cast}
            gm("create", scenario=scenario, dice="manual")

    @property
    def fights(self):
        return [gm.dispatcher._cache.get("fight") for gm in self.gms]

    @property
    def has_parted(self):
        """Whether the hidden one has been caught, or the party may rightly see that the fight waits for someone."""
        states = [each.state for each in self.fights]
        is_caught = any(
            not state[who].hidden for state, who in zip(states, self.ids, strict=True) if who in state.combatants
        )
        return is_caught or len({(each.over, each.side, each.round) for each in states}) > 1

    def check_alike(self, told):
        # Event numbers are the log's own, so they may differ, and with them the digits in a text.
        numbers = [
            [event["type"] for event in map(View.of(each, "party").event, each.events())] for each in self.fights
        ]
        one, other = (json.dumps(masked(each, is_numbered_alike=numbers[0] == numbers[1])) for each in told)
        assert "internal_error" not in one
        # Not the whole of each, which pytest takes minutes to compare.
        parting = (at for at, pair in enumerate(zip_longest(one, other)) if pair[0] != pair[1])
        start = 0 if one == other else max(0, next(parting) - 200)
        one, other = one[start : start + 400], other[start : start + 400]
        assert one == other, "\n\n".join([one, other, *(narrate(each)[-600:] for each in self.fights)])

    def look(self, method, **params):
        self.check_alike([gm.side("party").reply(method, text=True, **params) for gm in self.gms])

    def as_gm(self, command):
        """Give a command about the hidden one, whose id stands as `?`."""
        for gm, who in zip(self.gms, self.ids, strict=True):
            if who is not None:
                gm.reply("do", command={key: who if each == "?" else each for key, each in command.items()})

    def step(self, draw):
        fight = self.fights[0]
        kind = draw(st.sampled_from(["play"] * 5 + ["ruling", "undo"]))
        if fight.prompt is not None:
            asked, value = fight.prompt.who, draw(answers(fight.prompt))
            for gm, each, who in zip(self.gms, self.fights, self.ids, strict=True):
                if each.prompt and (who or asked != self.ids[0]):
                    gm("answer", prompt=each.prompt.seq, value=value)
        elif kind == "ruling":
            self._rule(draw)
        elif kind == "undo" and self.ids[1]:
            method = draw(st.sampled_from(["undo", "redo"]))
            for gm in self.gms:
                gm.reply(method)
        elif self.ids[0] in fight.next_actors() and (
            fight.ruleset.id == "sw2.0" or fight.next_actors() == [self.ids[0]]
        ):
            self.as_gm(
                {"do": draw(st.sampled_from(["begin_turn", "end_turn"] if self.ids[1] else ["end_turn"])), "actor": "?"}
            )
        elif fight.next_actors():
            legal = fight.legal_actions(draw(st.sampled_from(fight.next_actors())))
            do = draw(st.sampled_from(sorted({each.do for each in legal})))
            command = fight.ruleset.codec.write(draw(st.sampled_from([each for each in legal if each.do == do])))
            if getattr(fight.head.options, "distances", False) and draw(st.integers(0, 3)) == 0:
                command = {"do": "move", "actor": command["actor"], "to": draw(POINTS)}
            self._play(command)

    def _rule(self, draw):
        if not self.has_joined:
            self.has_joined = True
            for gm, sheet in zip(self.gms, self.sheets, strict=True):
                if sheet:
                    gm("do", command={"do": "join", "combatant": sheet, "reason": sheet["id"]})
            return
        stat = next(iter(self.fights[0].ruleset.stats.names))
        rulings = [
            {"do": "add_modifier", "name": "Gloom", "stat": stat, "value": 2, "rounds": 1},
            {"do": "set_range", "other": self.fights[0].sheets[0].id, "band": "long"},
            {"do": "submerge"},
        ]
        self.as_gm(draw(st.sampled_from(rulings)) | {"target": "?", "reason": "?"})

    def _play(self, command):
        if self.ids[0] in named_in(command):
            return
        actor = command["actor"]
        self.look("actions", actor=actor)
        self.look("menu", actor=actor)
        for who in IDS:
            self.look("do", command=command | {"target": who})
            self.look("say", line=f"{command['do']} {who[:-1]} @{actor}")
        self.look("do", command=command | {"targets": [IDS[0][:-1]]})
        self.look("odds", command=command)
        self.look("preview", command=command)
        self.check_alike([gm.reply("do", command=command).get("error") for gm in self.gms])

    def look_at_everything(self):
        for method in ("view", "events", "export", "carry"):
            self.look(method)
        for line in ("status", "status lurk", "end_turn @lurker", "3 4 5 6 1 2 3 4 5 6 1 2 3 4 5 6 1 2 3"):
            self.look("say", line=line)
        for who in (*IDS, "lurke"):
            self.look("actions", actor=who)
            self.look("menu", actor=who)
            self.look("why", who=who, field="posture")
            self.look("say", line="status", actor=who)
        for who in self.gms[0].side("party")("view")["combatants"]:
            for field in ("turn", "ranges", "slip"):
                self.look("why", who=who, field=field)
        self.check_alike([narrate(each, viewer="party") for each in self.fights])
        pages = [replay_page(gm.archive.store("fight"), viewer="party") for gm in self.gms]
        assert [finding.text() for page in pages for finding in page.findings] == []
        self.check_alike([page.html for page in pages])


@pytest.mark.parametrize("ids", [IDS, (IDS[0], None)], ids=["another", "nobody"])
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data())
def test_nothing_that_a_side_is_told_depends_on_a_hidden_combatant(game, ids, data):
    fight = data.draw(GAMES[game][0]())
    options = fight.ruleset.codec.write(fight.head.options)
    if game == "sw2.0" and not options.get("areas") and data.draw(st.booleans()):
        fight = Encounter.start(game, fight.sheets, options=options | {"distances": True})
    twins = Twins(data.draw, fight, ids)

    for number in range(STEPS):
        if twins.has_parted:
            break
        twins.look("view")
        if number % 8 == 7:
            twins.look_at_everything()
        twins.step(data.draw)


def test_a_modifier_on_a_hidden_foe_is_not_among_what_a_sides_odds_leave_out():
    codes = {"brawn": "3D", "finesse": "2D"}
    kara = {"id": "kara", "side": "party", "weapons": [{"id": "axe", "damage": "+2D"}], "surprised": True}
    cast = [kara, {"id": "thug", "side": "foes"}, {"id": "lurker", "side": "foes", "hidden": True}]
    fight = Encounter.start("d6", [each | codes for each in cast], seed=1)
    fight.do(
        {"do": "add_modifier", "target": "lurker", "name": "Gloom", "stat": "attack", "value": 2, "reason": "Dark"}
    )
    known = known_to(fight.state, "party")
    assert (known.unseen, [each.effects for each in known.combatants.values()]) == (("lurker",), [(), (), ()])

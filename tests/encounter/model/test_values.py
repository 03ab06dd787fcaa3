import copy
import json
import pickle

import attrs
import pytest

from bolas.encounter import Encounter, events
from bolas.encounter.authoring import changed
from bolas.rules import d6, sword_world
from tests.replay.forging import choked, example, stored


def containers_in(value):
    if isinstance(value, dict | list | set):
        yield value
    if attrs.has(type(value)):
        value = vars(value)
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ():
        yield from containers_in(inner)


@pytest.mark.parametrize("name", ["whip-and-ogre", "tavern-brawl"])
@pytest.mark.parametrize(
    "obtain",
    [lambda live: live, lambda live: Encounter.open(stored(live)), lambda live: live.fork()],
    ids=["live", "opened", "forked"],
)
def test_nothing_that_a_fight_hands_out_can_be_changed(name, obtain):
    fight = obtain(example(name))
    handed = (fight.head, *fight.events(), fight.state_at(0), fight.state)
    found = [*containers_in(handed), *containers_in(pickle.loads(pickle.dumps(handed)))]
    assert len(found) > 20
    for container in found:
        with pytest.raises(TypeError, match="frozen"):
            container.clear()


@pytest.mark.parametrize(
    "change",
    [
        *("hp['body'] = 1", "del hp['body']", "hp |= {}", "hp.update(body=1)", "hp.pop('body')", "hp.popitem()"),
        *("hp.setdefault('tail', 1)", "targets[0] = 'x'", "del targets[0]", "targets += ['x']", "targets *= 2"),
        *("targets.append('x')", "targets.extend('x')", "targets.insert(0, 'x')", "targets.pop()", "targets.sort()"),
        *("targets.remove('ogre')", "targets.reverse()"),
    ],
)
def test_every_way_to_change_a_table_or_a_list_raises(change):
    began = events.ActionBegan({"spell": {"targets": ["ogre"]}})
    with pytest.raises(TypeError, match="frozen"):
        exec(change, {"hp": choked().state["ogre"].hp, "targets": began.command["spell"]["targets"]})


def test_a_plain_table_is_copied_and_frozen_as_it_goes_in():
    hp = {"body": 7}
    ogre = choked().state.with_fields("ogre", hp=hp, declared=["Cover"])["ogre"]
    hp["body"] = 1
    assert ogre.hp == {"body": 7}
    for container in (ogre.hp, ogre.declared):
        with pytest.raises(TypeError, match="frozen"):
            container.clear()


def test_a_frozen_table_compares_prints_and_serialises_as_a_plain_one_and_its_copies_are_free():
    plain = {"do": "cast", "targets": ["ogre"]}
    command = events.ActionBegan(plain).command
    assert (command, repr(command), json.dumps(command)) == (plain, repr(plain), json.dumps(plain))
    copy.deepcopy(command)["targets"].append("mira")
    copy.copy(command)["do"] = command.copy()["do"] = "attack"
    assert command == plain


def test_a_field_that_does_not_exist_cannot_be_changed():
    state = choked().state
    with pytest.raises(TypeError, match="psoture"):
        state.with_fields("ogre", psoture="prone")
    with pytest.raises(TypeError, match="rund"):
        changed(events.RoundBegan(1), rund=2)


@pytest.mark.parametrize(("game", "ruleset"), [(sword_world, sword_world.SWORD_WORLD), (d6, d6.D6)])
def test_every_event_that_a_game_logs_is_exported(game, ruleset):
    assert (
        set(ruleset.all_reducers) - {*filter(callable, (*vars(events).values(), *vars(game.events).values()))} == set()
    )

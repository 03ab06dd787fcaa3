"""A log holds each definition once, without its defaults."""

import json
from pathlib import Path

import attrs
import pytest

from bolas.encounter import Encounter, LogError
from bolas.encounter.model.annotations import fields_of, outlines_of
from bolas.replay import MemoryStore, audit
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.sheet_parts import UniqueSkill
from tests.cast import hero, ogre
from tests.replay.forging import Forgery, codes, stored

THORNS = {"ja": "棘の衣", "effects": [{"at": "damaged", "harm": 1}]}
HOWL = {"name": "Howl", "text": ["It chills the marrow."], "use": {"amount": 2}}


def begin(*sheets, **library):
    store = MemoryStore()
    return Encounter.start("sw2.0", sheets, first="party", options={"library": library}, store=store), store


def join(fight, sheet):
    fight.do({"do": "join", "combatant": sheet, "reason": "GM"})


def times(store, text):
    return b"".join(store.kept).count(text.encode())


def assert_whole(fight, store):
    again = Encounter.open(store)
    assert again.events() == fight.events()
    assert again.head.options == fight.head.options
    assert [each.sheet.definitions for each in again.state.combatants.values()] == [
        each.sheet.definitions for each in fight.state.combatants.values()
    ]
    assert audit(store).findings == ()


def test_the_library_the_sheets_and_those_who_join_share_one_definition():
    fight, store = begin(hero(abilities=["Thorns"]), ogre(abilities=["Thorns"], copies=3), Thorns=THORNS)
    join(fight, ogre("imp", abilities=["Thorns"]))

    assert times(store, "棘の衣") == 1
    assert_whole(fight, store)


def test_a_definition_that_comes_with_a_join_is_not_written_again_after_an_undo_a_restart_or_in_a_fork():
    fight, store = begin(hero(), ogre())
    join(fight, ogre("wolf", unique_skills=[HOWL], abilities=["Flight"], copies=2))
    fight.undo()
    fight = Encounter.open(store)
    join(fight, ogre("warg", unique_skills=[HOWL], abilities=["Flight"]))
    fork = fight.fork(store=(forked := MemoryStore()))

    for each, log in ((fight, store), (fork, forked)):
        assert (times(log, "marrow"), times(log, '"ja":"飛行"')) == (1, 1)
        assert_whole(each, log)


def test_servants_share_their_definitions():
    call = {"use": {"certain": True, "who": "self", "do": [{"summon": ogre("imp", abilities=["Thorns"], copies=2)}]}}
    fight, store = begin(hero(abilities=["Call"]), ogre(), Thorns=THORNS, Call=call)
    fight.do({"do": "use", "actor": "mira", "ability": "Call"})

    assert (len(fight.state.combatants), times(store, "棘の衣")) == (4, 1)
    assert_whole(fight, store)


def test_two_definitions_of_one_name_stay_apart():
    def swinger(who, bonus):
        return hero(who, declared_feats=[{"name": "Swing", "attack": [{"stat": "damage", "value": bonus}]}])

    _, store = begin(swinger("mira", 1), swinger("bren", 2), ogre())

    assert [each.definitions["Swing"].effects[0].add for each in Encounter.open(store).sheets[:2]] == [(1,), (2,)]


def test_a_failed_write_lists_nothing(monkeypatch):
    fight, store = begin(hero(), ogre())

    def refuse(line, after):
        raise LogError("log_not_open")

    with monkeypatch.context() as patch, pytest.raises(LogError):
        patch.setattr(store, "append_line", refuse)
        join(fight, ogre("wolf", unique_skills=[HOWL]))
    join(fight, ogre("wolf", unique_skills=[HOWL]))

    assert_whole(fight, store)


def test_a_log_of_format_1_stays_in_format_1():
    lines = (Path(__file__).parents[2] / "golden/version-2/sw-a-groups-own-abilities.jsonl").read_bytes().splitlines()
    fight = Encounter.open(store := MemoryStore(lines))
    join(fight, ogre("imp", abilities=["Thorns"]))

    last = json.loads(store.kept[-1])
    assert "definitions" not in last
    assert last["events"][-1]["sheet"]["definitions"]["Thorns"]["ja"] == "棘"
    assert_whole(fight, store)


def test_defaults_are_left_out():
    _, store = begin(hero(), ogre(), Jolt={"use": {"power": 0, "critical": 10, "resist": "half", "mp": 0}})

    assert json.loads(store.kept[0])["definitions"][0] == {"use": {"power": 0}}


def defaults_within(cls):
    for field in fields_of(cls):
        if field.default is not attrs.NOTHING and field.default not in (None, ()):
            yield f"{cls.__name__}.{field.name}", field.default
        for part in outlines_of(cls)[field.name].walk():
            yield from defaults_within(part.base) if part.kind == "record" else ()


def test_the_defaults_that_logs_leave_out_never_change():
    promised = {"UniqueSkill.kind": "skill", "Counter.start": 0, "Extra.times": (1,), "Load.bullets": 1}
    promised |= {"Harm.critical": 10, "Usage.critical": 10, "Usage.resist": "half", "Usage.resisted_by": "willpower"}
    promised |= {"Usage.mp": 0, "Usage.breath": False, "Usage.heals": False, "Usage.wakes": False}
    promised |= {"Saver.bonus": 0, "Wield.critical": 10}

    assert dict(defaults_within(UniqueSkill)) == promised


def test_every_shipped_definition_comes_back_the_same():
    fight, _ = begin(hero(), ogre())
    head = attrs.evolve(fight.head, sheets=(attrs.evolve(fight.sheets[0], definitions=shipped().abilities),))
    (store := MemoryStore()).create(head, [])

    assert store.read()[0].sheets[0].definitions == shipped().abilities


@pytest.mark.parametrize("number", [0, -1, 99])
def test_a_number_that_is_not_listed_is_damage(number):
    forged = Forgery(begin(hero(abilities=["Thorns"]), ogre(), Thorns=THORNS)[0])
    forged.head["combatants"][0]["definitions"]["Thorns"] = number

    with pytest.raises(LogError, match=f"definition {number}, which the log has not listed"):
        Encounter.open(forged.sealed())
    assert codes(forged.sealed()) == ["bad_head"]


def test_numbers_cannot_make_a_small_line_stand_for_a_vast_one():
    forged = Forgery(begin(hero(), ogre(unique_skills=[HOWL | {"text": ["x" * 200] * 50}]))[0])
    forged.head["combatants"][1]["unique_skills"] *= 4000

    with pytest.raises(LogError, match="32 MiB"):
        Encounter.open(forged.sealed())


def test_saving_again_gives_the_same_lines():
    fight, store = begin(hero(abilities=["Thorns"]), ogre(), Thorns=THORNS)
    join(fight, ogre("wolf", unique_skills=[HOWL]))

    assert stored(Encounter.open(store)).kept == store.kept

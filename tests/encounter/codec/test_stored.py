import copy
import json

import pytest
from hypothesis import given, strategies as st

from bolas.encounter import LogError
from bolas.encounter.model.events import CheckMade, PositionChanged, Term
from bolas.encounter.play.ruleset import find_ruleset
from bolas.hosts.testing.strategies import played
from bolas.hosts.testing.sword_world_strategies import fights
from bolas.rules.sword_world import SWORD_WORLD

CHECK = CheckMade("mira", "evasion", (Term("dice", 7, "mira", faces=(3, 4)),), 7, seq=5)
WRITTEN = {
    "seq": 5,
    "type": "check_made",
    "who": "mira",
    "purpose": "evasion",
    "terms": [{"code": "dice", "value": 7, "owner": "mira", "faces": [3, 4]}],
    "total": 7,
}
STRANGERS = [None, True, 3, 3.9, "3", "", [], [1], [[]], {}, {"code": "x"}]


def test_an_event_has_a_stable_stored_form():
    assert SWORD_WORLD.codec.write(CHECK) == WRITTEN
    assert SWORD_WORLD.codec.read_event(copy.deepcopy(WRITTEN)) == CHECK


@pytest.mark.parametrize(
    "change",
    [
        {"who": None},
        {"total": 3.9},
        {"total": "7"},
        {"total": True},
        {"automatic": "maybe"},
        {"surprise": 1},
        {"type": "os.system"},
        {"type": []},
        {"terms": {}},
        {"terms": ["dice"]},
        {"terms": [{"code": "dice", "value": 7}]},
        {"terms": [{"code": "dice", "value": 7, "owner": "mira", "faces": "34"}]},
        {"terms": [{"code": "dice", "value": 7, "owner": "mira", "faces": [3, True]}]},
    ],
    ids=str,
)
def test_nothing_is_coerced(change):
    with pytest.raises(LogError, match="wrong shape"):
        SWORD_WORLD.codec.read_event(copy.deepcopy(WRITTEN | change))


def spoil(value, data):
    """Replace, remove or add one value somewhere in some JSON."""
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    key = data.draw(st.sampled_from(keys))
    if isinstance(value[key], dict | list) and value[key] and data.draw(st.booleans()):
        spoil(value[key], data)
    elif data.draw(st.integers(0, 5)):
        value[key] = copy.deepcopy(data.draw(st.sampled_from(STRANGERS)))
    else:
        del value[key]


@given(played(fights(), max_steps=16), st.data())
def test_an_event_reads_back_and_a_spoiled_one_is_refused_or_kept_as_it_is(fight, data):
    codec = fight.ruleset.codec
    for event in {type(each): each for each in fight.events()}.values():
        fields = codec.write(event)
        assert vars(codec.read_event(copy.deepcopy(fields))) == vars(event)
        spoil(fields, data)
        try:
            written = codec.write(codec.read_event(copy.deepcopy(fields)))
        except LogError:
            continue
        plain = [key for key in written.keys() & fields.keys() if not isinstance(fields[key], dict | list)]
        assert [repr(written[key]) for key in plain] == [repr(fields[key]) for key in plain]


@pytest.mark.parametrize("metres", [3, 3.5, None])
def test_an_optional_distance_is_read_back_whole_or_not(metres):
    codec, moved = find_ruleset("sw2.0").codec, PositionChanged("mira", (3, 0), metres=metres)
    assert codec.read_event(json.loads(json.dumps(codec.write(moved)))) == moved

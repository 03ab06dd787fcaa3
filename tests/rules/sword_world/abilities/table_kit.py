"""Fights that are held, once the test is over, to what every ability promises.

The figures are those of `tests.cast`.
"""

import json
import re

import pytest

from bolas.encounter import Encounter
from bolas.hosts import read_scenario
from bolas.replay import MemoryStore, View, audit, narrate
from tests.cast import fight, hero, ogre, section, sword

EDITIONS = ["2.0", "2.5"]
HIT = {"accuracy": [4, 4], "damage": [3, 4]}
"""Accuracy 16. Power 20 gives 5, so a sword deals 5 + 7 - 4 = 8 to an ogre; Power 10 gives 3, so a fist deals 6."""
MISS = {"accuracy": [1, 2]}
STRUCK = {"evasion": [1, 2], "damage": [3, 4]}
"""Evasion 10. An ogre deals 7 + 6 - 4 = 9."""
EVADED = {"evasion": [5, 6]}

AXE = sword(id="axe", category="axe", hand="both")
BOW = sword(id="bow", category="bow", hand="both")
DAGGER = sword(id="dagger", hand="left")
FIST = sword(id="fist", category="wrestling", power=10, critical=12)
KICK = FIST | {"id": "kick", "hand": "none"}

_HIDDEN = re.compile(r"\? \(hidden\)|\?（非公開）")
_RAW = re.compile(r"[?？{}]|[a-z]_[a-z]|[a-z]\.[a-z]|\bNone\b")


def mira(*feats, weapons=None, **changes):
    return hero(feats=["Weapon Proficiency/Tangling", *feats], weapons=weapons or [sword()], **changes)


def beast(*abilities, **changes):
    return ogre(abilities=list(abilities), **changes)


def drake(*abilities, **changes):
    """The ogre, with a core head, a body and a wing."""
    sections = [section("head", core=True, uses="head"), section("body"), section("wing", uses="wings", hp=10)]
    return beast(*abilities, **{"sections": sections, "parts": ["wings"], **changes})


def named(scene, purpose=None):
    """Return what abilities gave to the last step's checks for a purpose, or else to its damage."""
    events = [each for each in scene.events("check_made") if each.purpose == purpose]
    terms = [term for each in (events if purpose else scene.events("damage_taken")) for term in each.terms]
    return [(term.ability or term.label, term.value) for term in terms if term.code == "effect" or term.ability]


def legal(scene, who, do):
    return scene.encounter.legal_actions(who, do)


def warned(*combatants, **options):
    scenario = read_scenario({"ruleset": "sw2.0", "options": options, "combatant": list(combatants)})
    return [
        (each.code, each.details.get("ability")) for each in scenario.warnings if each.details.get("name") != "shadow"
    ]


def all_seen_by(scene, side):
    """Return everything that a side is shown of the fight so far, as one text."""
    encounter = scene.encounter
    view = View.of(encounter, side)
    shown = [view.head(encounter.head), view.statuses(encounter.state), *map(view.event, encounter.events())]
    return json.dumps(shown, ensure_ascii=False) + narrate(encounter, viewer=side)


def _check_whole(encounter):
    store = MemoryStore()
    encounter.save(store)
    assert audit(store).findings == ()
    assert Encounter.open(store).state == encounter.state
    names = [name for sheet in encounter.sheets for name in sheet.definitions]
    for viewer in ("gm", *encounter.state.sides):
        english, japanese = (narrate(encounter, viewer=viewer, language=each) for each in ("en", "ja"))
        assert [line for line in _HIDDEN.sub("", f"{english}\n{japanese}").splitlines() if _RAW.search(line)] == []
        assert [name for name in names if name in japanese] == []
    for began in reversed([each for each in encounter.events() if each.type == "action_began"][1:]):
        encounter.undo()
        assert encounter.state == encounter.state_at(began.seq - 1)


@pytest.fixture
def play():
    """Begin fights as `fight` does. Each must audit clean, read well in both languages, and undo step by step."""
    scenes = []

    def begin(*combatants, **settings):
        scenes.append(fight(*combatants, **settings))
        return scenes[-1]

    yield begin
    for scene in scenes:
        _check_whole(scene.encounter)

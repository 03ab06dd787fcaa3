"""What a side must not learn from the mere presence of an ability."""

import json

from bolas.encounter import Encounter
from bolas.replay import Narrator, View
from tests.cast import hero, ogre


def test_a_counter_that_is_declined_stays_secret():
    fight = Encounter.start("sw2.0", [hero(), ogre(feats=["Counter"])], first="party", seed=1)
    asked = fight.do({"do": "attack", "actor": "mira", "target": "ogre", "weapon": "sword"}).prompt
    assert (asked.purpose, View.of(fight, "foes").prompt(asked)["purpose"]) == ("counter", "counter")
    view = View.of(fight, "party")
    seen = [view.prompt(asked), Narrator(view).question(asked), *map(view.event, fight.answer(asked, False).events)]
    assert "counter" not in json.dumps(seen).lower()


def test_a_skills_text_is_hidden_even_from_the_monsters_own_side():
    mount = ogre(
        "horse", side="party", unique_skills=[{"name": "Bolting", "manual": True, "text": ["It fears bells."]}]
    )
    fight = Encounter.start("sw2.0", [hero(), mount, ogre()], first="party")
    fight.do({"do": "join", "combatant": mount | {"id": "mule"}})

    def told(viewer):
        view = View.of(fight, viewer)
        return json.dumps([view.head(fight.head), *map(view.event, fight.events())])

    assert ("bells" in told("gm"), "bells" in told("party")) == (True, False)

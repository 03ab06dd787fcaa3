"""Telling namesakes apart, and whose secrets an id's are after it has joined twice."""

import pytest

from bolas.encounter import Encounter
from bolas.replay import Narrator, View, narrate
from tests.cast import fight, hero, ogre
from tests.replay.forging import stored


def names(encounter):
    statuses = View.of(encounter, "party").statuses(encounter.state)
    assert [encounter.status(who)["name"] for who in statuses] == [each["name"] for each in statuses.values()]
    return [each["name"] for each in statuses.values()][1:]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (["Rat", "Rat", "Bat"], ["Rat A", "Rat B", "Bat"]),
        (["ボガードソーズマン"] * 2, ["ボガードソーズマンA", "ボガードソーズマンB"]),
        (["Rat", "Rat A", "ｒａｔ"], ["Rat B", "Rat A", "ｒａｔC"]),
        (["foe1", ""], ["foe1 A", "foe1 B"]),
    ],
)
def test_namesakes_are_lettered(given, shown):
    assert names(fight(hero(), *(ogre(f"foe{n}", name=name) for n, name in enumerate(given))).encounter) == shown


def test_sentences_and_menus_tell_them_apart_and_a_latecomer_renames_nobody():
    scene = fight(hero(), ogre("one", name="Rat")).when("join", combatant=ogre("two", name="Rat"))
    encounter = Encounter.open(stored(scene.encounter))
    assert names(encounter) == ["Rat", "Rat B"]
    assert "Rat B joins the fight" in narrate(encounter)
    labels = list(map(Narrator(View.of(encounter)).command, encounter.legal_actions("mira")))
    assert len(set(labels)) == len(labels)


@pytest.mark.parametrize("streamed", [False, True])
def test_someone_who_joined_the_wrong_side_first_belongs_to_the_right_one_afterwards(streamed):
    encounter = fight().when("join", combatant=hero("cara", side="foes", name="Spy", hp=77)).encounter
    encounter.undo()
    encounter.do({"do": "join", "combatant": hero("cara", name="Cara")})
    prompt = encounter.do({"do": "attack", "actor": "cara", "target": "ogre"}).prompt
    for side, own in (("party", True), ("foes", False)):
        view = View(encounter.ruleset, encounter.head.sheets, side) if streamed else View.of(encounter, side)
        joins = [each for each in map(view.event, encounter.events()) if each["type"] == "combatant_joined"]
        # A stream cannot know of an undo that is still to come.
        is_shown_first = streamed and not own
        assert ["sheet" in each for each in joins] == [is_shown_first, own]
        assert ("hp" in view.status(encounter.state, "cara"), "dice" in view.prompt(prompt)) == (own, own)
        assert ("hp" in view.status(encounter.state_at(joins[0]["seq"]), "cara")) == is_shown_first
    story = narrate(encounter)
    assert story.index("Spy joins") < story.index("Cara joins") < story.index("Cara attacks")

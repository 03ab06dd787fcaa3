"""The turn's economy, withdrawal, knowledge and an effect's life are machines, which the fold holds a log to."""

from functools import reduce

import pytest

from bolas.encounter import Effect, IllegalTransition
from bolas.encounter.model.events import EffectAdded, EffectEnded, RoundBegan, TurnBegan, TurnEnded
from bolas.encounter.model.shared_machines import life_of
from bolas.encounter.model.values import changed
from bolas.rules.sword_world import events
from bolas.rules.sword_world.facts.state import Cooldown
from tests.cast import fight, hero, ogre, section

LIMITED, NORMAL, FULL = (events.Moved("mira", pace) for pace in ("limited", "normal", "full"))
MAJOR, END = events.MajorActionSpent("mira"), TurnEnded("mira")
DECLARE, SPEND = events.FeatDeclared("mira", "Feint"), events.DeclarationSpent("mira", "Feint")
STUDY = events.MonsterStudied("mira", "ogre", "unknown")
MUD = Effect("mud", "ogre")


def after(*happened, version=3, cast=()):
    """Return the state once some events have happened in Mira's first turn."""
    begun = fight(*cast).encounter
    return reduce(begun.ruleset.apply, (TurnBegan("mira"), *happened), changed(begun.state, version=version))


@pytest.mark.parametrize(
    ("happened", "movement", "major_action"),
    [
        ([LIMITED, MAJOR], "limited", "taken"),
        ([LIMITED, LIMITED, NORMAL], "normal", "ready"),
        ([LIMITED, NORMAL, FULL, FULL], "full", "forfeited"),
        ([FULL, END], "unmoved", "ready"),
        ([NORMAL, MAJOR, END], "unmoved", "ready"),
    ],
)
def test_moves_add_up_a_full_one_costs_the_major_action_and_the_turns_end_gives_both_back(
    happened, movement, major_action
):
    mira = after(*happened)["mira"]
    assert (mira.movement, mira.major_action) == (movement, major_action)


@pytest.mark.parametrize(
    ("happened", "machine"),
    [
        ([FULL, MAJOR], "major_action"),
        ([MAJOR, LIMITED], "major_action"),
        ([NORMAL, LIMITED], "movement"),
        ([DECLARE, DECLARE], "declaration"),
        ([SPEND], "declaration"),
        ([DECLARE, SPEND, SPEND], "declaration"),
        ([DECLARE, END, SPEND], "declaration"),
        ([STUDY, STUDY], "knowledge"),
        ([EffectAdded("mira", MUD, (0,))], "effect"),
        ([EffectAdded("mira", MUD), EffectEnded("mira", "mud", "expired", (0,))], "effect"),
    ],
)
def test_an_event_that_a_table_does_not_allow_is_an_illegal_transition(happened, machine):
    after(*happened[:-1])
    with pytest.raises(IllegalTransition) as raised:
        after(*happened)
    assert raised.value.details["machine"] == machine


def test_a_withdrawal_is_good_for_the_next_round_alone_even_if_no_turn_is_taken_in_it():
    happened = [events.WithdrawalPrepared("mira"), END, RoundBegan(2), RoundBegan(3)]
    states = [after(*happened[:count])["mira"].withdrawal for count in range(5)]
    assert states == ["staying", "preparing", "preparing", "free", "staying"]


def test_an_effect_is_layered_while_it_has_several_castings():
    happened = [EffectAdded("mira", MUD), EffectAdded("mira", changed(MUD, expires=2), (0,))]
    happened += [EffectEnded("mira", "mud", "expired", (0,)), EffectEnded("mira", "mud", "gm")]
    lives = [life_of(after(*happened[:count])["mira"], "mud") for count in range(5)]
    assert lives == ["absent", "in_force", "layered", "in_force", "absent"]


def test_an_old_log_may_end_an_effect_that_was_never_added():
    assert after(EffectEnded("mira", "mud", "broken"), version=2) == after(version=2)


def test_an_old_cooldown_finds_its_ability_and_section_whatever_their_names():
    skill = {
        "name": "Lv.2 Breath",
        "sections": ["head.1"],
        "use": {"certain": True, "cooldown": 1, "do": [{"harm": 1}]},
    }
    hydra = ogre(sections=[section("head.1"), section("tail")], unique_skills=[skill])
    state = after(events.Tallied("ogre", "ready.Lv.2 Breath.head.1", 3), version=2, cast=(hero(), hydra))
    assert state["ogre"].cooldowns == (Cooldown("Lv.2 Breath", "head.1", 3),)

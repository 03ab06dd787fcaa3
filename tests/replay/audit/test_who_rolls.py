"""Dice that are not the seed's must be announced, and a seed is replaced only for cause."""

import pytest

from bolas.encounter import Encounter, Script, new_seed
from bolas.encounter.model.values import changed
from bolas.encounter.play.dice import is_guessable, seeded_face
from bolas.replay import View, audit, narrate
from bolas.replay.viewer import replay_page
from tests.cast import EXAMPLES, hero, ogre
from tests.replay.forging import SWORD_CUT, Forgery, codes, duel, end_turn, seeded, stored

BOTH = ["mira", "ogre"]


def notices(fight):
    report = audit(stored(fight))
    assert report.findings == ()
    return [(each["combatants"], each["source"]) for each in report.to_json()["notices"]]


def by_hand():
    """Mira misses with typed dice, in a fight that began with the seed rolling."""
    fight = duel(seed="marsh")
    fight.manual = True
    fight.do(SWORD_CUT)
    fight.answer(fight.prompt, [1, 1])
    return fight


def unannounced(fight):
    forgery = Forgery(fight)
    forgery.cut(*(each for each in forgery.events if each["type"] == "dice_source_set"))
    return forgery


def test_typed_dice_with_their_prompt_are_a_finding_without_a_notice():
    assert notices(by_hand()) == [(BOTH, "typed")]
    assert codes(unannounced(by_hand()).sealed()) == ["undeclared_dice"]


@pytest.mark.parametrize("edit", [{"combatants": ["ogre"]}, {"source": "scripted"}, {"source": "seeded"}])
def test_a_notice_allows_only_what_it_says(edit):
    forgery = Forgery(by_hand())
    forgery.first(type="dice_source_set").update(edit)
    assert codes(forgery.sealed()) == ["undeclared_dice"]


def test_dice_relabelled_as_scripted_are_a_finding_even_where_the_head_allows_scripts():
    forgery = Forgery(seeded())
    forgery.first(type="dice_rolled")["source"] = "scripted"
    assert codes(forgery.sealed()) == ["undeclared_dice"]


def test_a_script_is_announced_once_and_before_the_initiative_that_it_gives():
    fight = Encounter.start(
        "sw2.0", [hero(initiative=9), ogre(initiative=10)], seed=1, script=Script({"initiative": [6, 5]})
    )
    fight.do(SWORD_CUT, dice={"accuracy": [1, 1]})
    assert notices(fight) == [(BOTH, "scripted")]
    assert all(audit(stored(fight.fork(at))).ok for at in range(fight.seq + 1))


def test_a_log_of_today_s_rules_cannot_pass_for_an_old_one():
    forgery = unannounced(by_hand())
    del forgery.head["declares_dice"]
    assert codes(forgery.sealed()) == ["undeclared_dice"]


def test_a_head_that_claims_manual_dice_is_listed_and_has_another_opening_hash():
    forgery = unannounced(by_hand())
    forgery.head["manual"] = True
    report = audit(forgery.sealed(), opening=stored(by_hand()).opening)
    assert [each.code for each in report.findings] == ["wrong_opening"]
    assert [(each.seq, each.source) for each in report.notices] == [(0, "typed")]


def test_it_holds_for_another_author_s_game(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES / "snowball")
    from snowball import SNOWBALL

    monkeypatch.setattr("bolas.replay.stores.log_format.find_ruleset", lambda name: SNOWBALL)
    fight = Encounter.start(SNOWBALL, [{"id": "ada", "side": "fort"}, {"id": "bo", "side": "hedge"}], seed=1)
    fight.manual = True
    fight.answer(fight.do({"do": "pelt", "actor": "ada", "target": "bo"}).prompt, [6])

    assert notices(fight) == [(["ada", "bo"], "typed")]
    assert codes(unannounced(fight).sealed()) == ["undeclared_dice"]


def test_a_notice_outlasts_an_undo_and_a_restart_and_then_ends():
    fight = by_hand()
    fight.undo()
    fight.do(SWORD_CUT)
    fight = Encounter.open(stored(fight))
    fight.answer(fight.prompt, [1, 1])
    fight.do(end_turn("mira"))
    assert notices(fight) == [(BOTH, "typed"), (BOTH, "seeded")]

    fight.manual = True
    fight.do(end_turn("ogre"))
    fight.answer(fight.do(SWORD_CUT).prompt, [1, 1])
    forgery = Forgery(fight)
    forgery.cut([each for each in forgery.events if each["type"] == "dice_source_set"][-1])
    assert codes(forgery.sealed()) == ["undeclared_dice"]


def test_one_who_joins_is_announced_too():
    fight = by_hand()
    fight.do({"do": "join", "combatant": hero(id="tess")})
    fight.do(end_turn("mira"))
    fight.answer(fight.do({**SWORD_CUT, "actor": "tess"}).prompt, [1, 1])
    assert notices(fight) == [(BOTH, "typed"), (["tess"], "typed")]


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "From here on, the dice for mira, ogre may be rolled by hand."),
        ("ja", "ここからmira、ogreのダイスは手で振って入力できる。"),
    ],
)
def test_the_other_side_is_told(language, line):
    assert line in narrate(by_hand(), viewer="foes", language=language)


def test_another_hint_is_a_finding_only_in_a_new_log():
    forgery = Forgery(by_hand())
    forgery.first(type="prompted")["hint"] = "2D6+99"
    (finding,) = audit(forgery.sealed()).findings
    assert (finding.code, finding.expected["hint"]) == ("wrong_ruling", "2D6+8")
    assert '"2D6+99" ≠ "2D6+8"' in finding.text()


def test_an_old_log_goes_on_without_notices_and_its_fork_has_them():
    begun = duel(seed="marsh")
    head, entries = stored(begun).read()
    fight = Encounter(changed(head, ruleset_version=2, declares_dice=False), entries)
    fight.manual = True
    fight.answer(fight.do(SWORD_CUT).prompt, [1, 1])
    forgery = Forgery(fight)
    forgery.first(type="prompted")["hint"] = "2d+8"
    fork = Encounter.open(forgery.sealed()).fork()
    fork.manual = True
    fork.do(end_turn("mira"))

    assert (notices(fight), codes(forgery.sealed()), notices(fork)) == ([], [], [(BOTH, "typed")])
    assert "declares_dice" not in forgery.head


def test_a_roll_that_only_a_script_may_leave_out_is_missed_where_there_is_a_seed():
    cast = [hero(initiative=9), hero(id="tess"), ogre(initiative=10)]
    script = Script({"initiative": {"mira": [6, 5]}})
    forgery = Forgery(Encounter.start("sw2.0", cast, script=script))
    assert codes(forgery.sealed()) == []
    forgery.head |= {"seed": "marsh", "manual": True}
    assert codes(forgery.sealed()) == ["skipped_roll"]


@pytest.mark.parametrize("seed", ["1", "marsh", "0" * 32, "the troll at the bridge", "friday-night-game-2027-01-02"])
def test_a_seed_that_a_person_chose_counts_as_guessable(seed):
    assert (is_guessable(seed), is_guessable(new_seed())) == (True, False)


def reseeded():
    fight = duel(seed=1)
    fight.replace_weak_seed()
    fight.replace_weak_seed()
    fight.do(SWORD_CUT, choose={})
    return fight


def test_the_dice_go_on_from_the_new_seed_which_no_view_page_or_fork_holds():
    fight = reseeded()
    (seed,) = (each.seed for each in fight.events() if each.type == "seed_replaced")
    roll = next(each for each in fight.events() if each.type == "dice_rolled")
    fork = stored(fight.fork())

    assert roll.faces == (seeded_face(seed, 0), seeded_face(seed, 1))
    assert codes(stored(fight)) == codes(fork) == []
    shown = [list(map(View.of(fight).event, fight.events())), replay_page(stored(fight)).html, fork.kept]
    assert seed not in str(shown)


def test_the_opening_hash_vouches_for_the_new_seed():
    fight = duel(seed=1)
    fight.replace_weak_seed()
    forgery = Forgery(fight)
    forgery.first(type="seed_replaced")["seed"] = new_seed()
    assert [each.code for each in audit(forgery.sealed(), opening=stored(fight).opening).findings] == ["wrong_opening"]


@pytest.mark.parametrize(("old", "new"), [(new_seed(), new_seed()), (None, new_seed()), ("1", "2")], ids=range(3))
def test_a_seed_may_not_be_replaced_at_will(old, new):
    forgery = Forgery(duel(seed=old))
    forgery.add({"type": "seed_replaced", "seed": new})
    assert codes(forgery.sealed()) == ["bad_new_seed"]


@pytest.mark.parametrize("at_once", [True, False])
def test_a_scenario_s_script_does_not_cover_the_live_play_that_follows_it(at_once):
    fight = duel(seed=1)
    fight.do(SWORD_CUT, dice={"accuracy": [1, 1]})
    fight.undo()
    fight.replace_weak_seed(at_once=at_once)
    fight.do(SWORD_CUT, dice={"accuracy": [1, 1]})
    forgery = Forgery(fight)
    assert codes(forgery.sealed()) == []

    forgery.cut([each for each in forgery.events if each["type"] == "dice_source_set"][-1])
    assert codes(forgery.sealed()) == ["undeclared_dice"]

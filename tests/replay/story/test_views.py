"""What the secrecy filter must let through. That it lets nothing else through is in the protocol's secrecy test."""

import pytest

from bolas.encounter import Encounter, InvalidInput, Refused
from bolas.encounter.model.events import (
    ActionBegan,
    ActionRedone,
    ActionUndone,
    ActionVoided,
    AttackHit,
    CombatantHidden,
    CombatantRevealed,
    DiceSourceSet,
    Effect,
    EffectAdded,
    FightEnded,
    OrderSet,
    Prompted,
    RoundBegan,
    SeedReplaced,
    SideCalled,
)
from bolas.encounter.model.values import changed
from bolas.replay import View, narrate
from bolas.replay.story.concealment import Concealment, told_without
from tests.cast import fight, hero, ogre


def seen(scene, viewer, kind):
    view = View.of(scene.encounter, viewer)
    return [view.event(each) for each in scene.events(kind)]


def test_a_side_sees_its_own_command_whole_and_only_the_outline_of_another_s():
    scene = fight().when("attack", "mira", target="ogre", weapon="sword", dice={"accuracy": [1, 1]})
    outline = {"do": "attack", "actor": "mira", "target": "ogre"}
    assert seen(scene, "party", "action_began")[0]["command"] == outline | {"weapon": "sword"}
    assert seen(scene, "foes", "action_began")[0]["command"] == outline


def test_an_effect_s_modifiers_are_for_its_bearer_s_side_alone():
    scene = fight().when("add_modifier", target="mira", name="High ground", stat="evasion", value=2, reason="Rock")
    assert seen(scene, "party", "effect_added")[0]["effect"]["modifiers"] == [{"stat": "evasion", "value": 2}]
    assert "modifiers" not in seen(scene, "foes", "effect_added")[0]["effect"]


def test_the_mark_for_hidden_terms_stands_on_the_side_of_the_sum_that_they_were_on():
    # The ogre's fixed 9 less Mira's Defense: one term of each.
    slugger = ogre(sections=[{**ogre()["sections"][0], "damage": "9"}])
    scene = fight(hero(), slugger, first="foes").when("attack", "ogre", target="mira", dice={"evasion": [1, 2]})

    def values(viewer):
        return [each.get("value", each["code"]) for each in seen(scene, viewer, "damage_taken")[0]["terms"]]

    assert (values("foes"), values("party")) == ([9, "hidden"], ["hidden", -4])


def test_the_head_says_whose_view_it_is_and_tells_namesakes_apart():
    encounter = fight(hero(), ogre("one", name="Rat"), ogre("other", name="Rat")).encounter
    head = View.of(encounter, "party").head(encounter.head)
    assert head["viewer"] == "party"
    assert head["combatants"][1:] == [
        {"id": "one", "side": "foes", "name": "Rat A"},
        {"id": "other", "side": "foes", "name": "Rat B"},
    ]


def test_an_id_that_joined_twice_is_called_what_it_was_at_each_event():
    encounter = fight().encounter
    encounter.do({"do": "join", "combatant": ogre("late", name="Wolf")})
    encounter.do({"do": "set_posture", "target": "late", "posture": "prone", "reason": "Ice"})
    as_wolf = encounter.events()[-1]
    encounter.undo()
    encounter.undo()
    encounter.do({"do": "join", "combatant": ogre("late", name="Bear")})
    view = View.of(encounter, "party")
    view.event(as_wolf)
    assert view.names["late"] == "Wolf"


@pytest.mark.parametrize("then", [None, ogre(id="spy", side="foes"), ogre(id="spy", side="party")])
def test_a_joining_that_is_taken_back_shows_its_side_nothing(then):
    encounter = fight().encounter
    spy = ogre(id="spy", side="party", sections=[{**ogre()["sections"][0], "hp": 7919}])

    def shown():
        view, states = View.of(encounter, "party"), map(encounter.state_at, range(encounter.events()[-1].seq + 1))
        statuses = [(view.statuses(each), [view.sheet(each, who) for who in each.combatants]) for each in states]
        return str([*map(view.event, encounter.events()), statuses, narrate(encounter, viewer="party")])

    encounter.do({"do": "join", "combatant": spy, "reason": "Late"})
    encounter.undo()
    encounter.redo()
    assert "7919" in shown()
    encounter.undo()
    if then:
        encounter.do({"do": "join", "combatant": then, "reason": "Late"})
        assert (View.of(encounter, "party").sheet(encounter.state, "spy") is None) == (then["side"] == "foes")
    assert "7919" not in shown()


def ambush(*others):
    lurker = ogre("lurker", name="Lurker", hidden=True)
    return fight(hero(), ogre(), lurker, *others, first="foes").encounter


def streaming(encounter, viewer="party"):
    """Return a view that knows only the head, as one is that reads a log from a file."""
    return View(encounter.ruleset, encounter.head.sheets, viewer)


def trip(who):
    return {"do": "set_posture", "target": who, "posture": "prone", "reason": "Ice"}


@pytest.mark.parametrize(("viewer", "count"), [("gm", 3), ("foes", 3), ("party", 2)])
def test_a_view_lists_only_those_whom_its_side_has_heard_of(viewer, count):
    encounter = ambush()
    view, heard_of = View.of(encounter, viewer), ["mira", "ogre", "lurker"][:count]
    assert [each.id for each in view.sheets] == list(view.names) == view.ids(encounter.state) == heard_of
    assert [each["id"] for each in view.head(encounter.head)["combatants"]] == heard_of
    assert list(view.known(encounter.state).combatants) == list(view.statuses(encounter.state)) == heard_of


def test_an_unknown_viewer_or_id_is_told_with_what_may_be_known():
    encounter = ambush()
    with pytest.raises(InvalidInput) as side:
        View.of(encounter, "wild")
    with pytest.raises(InvalidInput) as who:
        View.of(encounter, "party").check_knows(encounter.state, "lurker")
    assert [(each.value.code, each.value.details["name"], each.value.details["known"]) for each in (side, who)] == [
        ("unknown_side", "wild", ["gm", "party", "foes"]),
        ("unknown_combatant", "lurker", ["mira", "ogre"]),
    ]


def test_the_head_has_a_side_s_own_sheets_whole():
    encounter = Encounter.start("sw2.0", [hero(), ogre()], first="party", title="The ford")
    sheets = [encounter.ruleset.codec.write(each) for each in encounter.sheets]
    head = {"viewer": "party", "ruleset": "sw2.0", "title": "The ford"}
    others = [{"id": "ogre", "side": "foes", "name": ""}]
    assert View.of(encounter, "party").head(encounter.head) == head | {"combatants": sheets[:1] + others}
    assert View.of(encounter).head(encounter.head)["combatants"] == sheets


def test_a_sheet_and_the_nature_on_it_are_for_its_own_side():
    encounter = fight(hero(), ogre(classification="undead")).encounter
    state, party, foes = encounter.state, View.of(encounter, "party"), View.of(encounter, "foes")
    assert (party.sheet(state, "ogre"), foes.sheet(state, "ogre")["level"]) == (None, 6)
    natures = [party.nature(state, "ogre", status) for status in ({}, {"sheet": {}})]
    assert [*natures, foes.nature(state, "ogre", {})] == [None, "undead", "undead"]


def test_a_prompt_tells_another_side_only_who_is_asked_and_for_what():
    encounter = fight().encounter
    prompt = encounter.do({"do": "attack", "actor": "mira", "target": "ogre", "weapon": "sword"}).prompt
    outline = {"seq": prompt.seq, "who": "mira", "purpose": "accuracy"}
    assert View.of(encounter, "foes").prompt(prompt) == outline
    asked = Prompted("mira", "cover", 2, (False, True), target="ogre", seq=prompt.seq)
    whole = {"purpose": "cover", "dice": 2, "options": [False, True], "target": "ogre"}
    assert View.of(encounter, "party").prompt(asked) == outline | whole


def test_a_refusal_keeps_another_side_s_figures_and_abilities_but_its_place_and_what_it_waits_for():
    encounter = ambush()
    public = {"who": "ogre", "prompt": 7, "waiting": 2, "target": "mira"}
    error = Refused("cannot_pay", **public, needed=3, ability="Roar").at("step[1]")
    told = View.of(encounter, "party").error(error)
    assert (type(told), told.code, told.place, told.details) == (Refused, "cannot_pay", "step[1]", public)
    assert View.of(encounter, "foes").error(error) is error
    assert View.of(encounter, "party").error(Refused("turn_in_progress", who="lurker")).code == "waiting_for_gm"


def test_each_event_is_traced_to_the_start_of_its_action_even_through_a_redo():
    encounter = fight().encounter
    first, second = (encounter.do(trip(who)).events[0].seq for who in ("mira", "ogre"))
    encounter.undo()
    encounter.undo()
    encounter.redo()
    began_before = View.of(encounter).began_before
    assert [began_before(seq) for seq in (0, second - 1, second, encounter.seq)] == [1, first, second, first]


def test_the_command_at_an_event_is_filtered_as_the_event_is():
    encounter = ambush()
    attack = {"do": "attack", "actor": "ogre", "target": "mira"}
    unseen = encounter.do(trip("lurker")).events[0].seq
    seen = encounter.do(attack | {"section": "body"}, dice={"evasion": [6, 6]}).events[0].seq
    party, foes = View.of(encounter, "party"), View.of(encounter, "foes")
    outline = {"do": "set_posture", "target": "lurker", "reason": "Ice"}
    assert [party.command_at(seq) for seq in (unseen, seen, seen + 1, 999)] == [None, attack, None, None]
    assert [foes.command_at(seq) for seq in (unseen, seen)] == [outline, attack | {"section": "body"}]


def test_a_stream_remembers_the_commands_that_can_still_be_undone_or_redone():
    encounter = fight().encounter
    view = streaming(encounter)

    def remembered(*seqs):
        list(view.events(encounter.events()))
        return [view.command_at(seq) is not None for seq in seqs]

    first, second = (encounter.do(trip(who)).events[0].seq for who in ("mira", "ogre"))
    for travel in (encounter.undo, encounter.undo, encounter.redo):
        travel()
        assert remembered(first, second) == [True, True]
    encounter.do({"do": "end_turn", "actor": "mira"})
    assert remembered(first, second) == [True, False]
    for who in ["ogre", "mira"] * 55:
        encounter.do({"do": "end_turn", "actor": who})
    assert remembered(first, encounter.standing[1].seq) == [False, True]


@pytest.mark.parametrize("is_streamed", [False, True])
@pytest.mark.parametrize(
    ("command", "is_told"),
    [
        (trip("lurker"), False),
        ({"do": "begin_turn", "actor": "lurker"}, False),
        ({"do": "join", "combatant": ogre("imp", hidden=True)}, False),
        ({"do": "join", "combatant": hero("spy", hidden=True)}, True),
        ({"do": "reveal", "target": "lurker"}, True),
        ({"do": "leave", "target": "ogre"}, True),
    ],
)
def test_a_side_hears_of_an_undo_and_a_redo_only_if_it_heard_of_the_action(command, is_told, is_streamed):
    encounter = ambush()
    before = encounter.seq
    encounter.do(command)
    for travel in (encounter.undo, encounter.redo, encounter.undo):
        travel()
    view = streaming(encounter) if is_streamed else View.of(encounter, "party")
    view.read_ahead(encounter.events())
    told = [each["type"] for each in view.events(encounter.events()) if each["seq"] > before]
    assert told[-3:] == ["action_undone", "action_redone", "action_undone"] * is_told


def test_a_newcomer_is_listed_as_they_join_or_come_into_view_and_their_side_may_then_look():
    encounter = fight().encounter
    view = streaming(encounter)

    def met_after(command):
        list(view.events(encounter.do(command).events))
        assert [each.id for each in view.sheets] == list(view.names)
        return list(view.names.values())[2:]

    assert met_after({"do": "join", "combatant": ogre("wolf", side="wild", name="Wolf")}) == ["Wolf"]
    assert met_after({"do": "join", "combatant": ogre("imp", name="Imp", hidden=True)}) == ["Wolf"]
    assert met_after({"do": "reveal", "target": "imp"}) == ["Wolf", "Imp"]
    assert View.of(encounter, "wild").sees("wolf")


def test_an_id_that_is_listed_for_two_sides_is_neither_s():
    encounter = fight(hero(), ogre(), hero("spy")).encounter
    sheets = [*encounter.sheets, changed(encounter.sheets[-1], side="foes")]
    seen = [View(encounter.ruleset, sheets, viewer).sees("spy") for viewer in ("party", "foes", "gm")]
    assert seen == [False, False, True]


@pytest.mark.parametrize(
    ("event", "told"),
    [
        (OrderSet(("spies", "party")), OrderSet(("party",))),
        (SideCalled("spies"), None),
        (SideCalled("party"), SideCalled("party")),
        (FightEnded("spies", by_gm=True), FightEnded(None, by_gm=True)),
        (FightEnded("party", by_gm=True), FightEnded("party", by_gm=True)),
        (EffectAdded("mira", Effect("Dread", "spy")), EffectAdded("mira", Effect("Dread", "mira"))),
        (EffectAdded("mira", Effect("Dread", "ogre")), EffectAdded("mira", Effect("Dread", "ogre"))),
        (EffectAdded("spy", Effect("Dread", "ogre")), None),
        (DiceSourceSet(("mira", "spy"), "typed"), DiceSourceSet(("mira",), "typed")),
        (DiceSourceSet(("spy",), "typed"), None),
        (AttackHit("mira", "spy"), None),
    ],
)
def test_an_event_is_told_without_the_hidden_or_not_at_all(event, told):
    assert told_without(event, ["spy"], ["spies"]) == told


def test_a_reveal_that_is_undone_never_happened_but_a_hiding_held_until_its_undo():
    concealment = Concealment(ambush().sheets)
    events = [
        CombatantRevealed("lurker", "foes", "Lurker"),
        CombatantHidden("ogre"),
        ActionUndone(2),
        ActionVoided(1),
        CombatantHidden("mira"),
        ActionUndone(5),
        ActionRedone(5),
        SideCalled("party"),
    ]
    numbered = [changed(each, seq=seq) for seq, each in enumerate(events, 1)]
    assert [concealment.note(each) for each in (*numbered, numbered[-2])] == [True] * 7 + [False] * 2
    also_hidden = [[], [], ["ogre"], ["ogre"], [], ["mira"], ["mira"], ["mira"]]
    assert [concealment.hidden_at(seq) for seq in range(8)] == [["lurker", *each] for each in also_hidden]
    assert concealment.undone_at == {2: 3, 1: 4}


@pytest.mark.parametrize("viewer", ["gm", "party"])
def test_a_new_seed_is_shown_to_nobody(viewer):
    assert View.of(fight().encounter, viewer).event(SeedReplaced("marsh", seq=9)) == {"seq": 9, "type": "seed_replaced"}


def test_a_choice_that_would_give_an_ability_away_hides_its_purpose_from_others():
    encounter, asked = fight().encounter, Prompted("mira", "counter", options=(False, True))
    assert [View.of(encounter, side).event(asked)["purpose"] for side in ("party", "foes")] == ["counter", "hidden"]


@pytest.mark.parametrize(
    ("command", "queued", "told"),
    [
        ({"do": "reveal", "target": "lurker"}, None, ["command"]),
        ({"do": "attack", "actor": "lurker", "target": "mira"}, None, ["command"]),
        ({"do": "end_turn", "actor": "lurker"}, None, []),
        ({"do": "leave", "target": "lurker"}, None, []),
        ({"do": "add_modifier", "target": "mira", "source": "lurker"}, None, ["command"]),
        (
            {"do": "begin_turn", "actor": "ogre"},
            {"do": "attack", "actor": "ogre", "target": "mira"},
            ["command", "queued"],
        ),
        ({"do": "begin_turn", "actor": "ogre"}, {"do": "wake", "actor": "ogre", "target": "lurker"}, ["command"]),
    ],
)
def test_a_command_that_names_the_hidden_is_told_only_if_it_reveals_them_or_can_do_without(command, queued, told):
    view, began = View.of(ambush(), "party"), ActionBegan(command, queued, seq=99)
    assert ([key for key in view.event(began) if key not in ("seq", "type")], view.hears(began)) == (told, bool(told))


@pytest.mark.parametrize("is_streamed", [False, True])
def test_a_notice_of_who_rolls_is_no_part_of_an_unseen_action(is_streamed):
    encounter = Encounter.start("sw2.0", [hero(), ogre(), ogre("lurker", hidden=True)], first="foes", seed=1)
    encounter.manual = True
    before = encounter.do(trip("lurker")).events[0].seq
    encounter.undo()
    view = streaming(encounter) if is_streamed else View.of(encounter, "party")
    assert [each["type"] for each in view.events(encounter.events()) if each["seq"] >= before] == ["dice_source_set"]


def test_a_side_hears_of_a_hiding_and_of_nothing_more_until_the_reveal():
    encounter = fight(hero(), ogre(), ogre("rat")).encounter
    before = encounter.seq
    for command in ({"do": "hide", "target": "rat"}, trip("rat"), {"do": "reveal", "target": "rat"}):
        encounter.do(command)
    told = [each["type"] for each in View.of(encounter, "party").events(encounter.events(before))]
    assert told == ["action_began", "combatant_hidden", "action_began", "combatant_revealed"]


def test_a_side_with_nobody_in_sight_is_not_named():
    encounter = fight(hero(), ogre(), hero("spy", side="spies", hidden=True), first="spies").encounter
    view = View.of(encounter, "party")
    assert [each["sides"] for each in view.events(encounter.events()) if "sides" in each] == [["party", "foes"]]
    told = [view.error(Refused("not_your_turn", who="mira", side=side)).code for side in ("spies", "foes")]
    assert told == ["waiting_for_gm", "not_your_turn"]


def test_the_board_has_those_in_sight_under_the_names_that_tell_them_apart():
    rats = (ogre(who, name="Rat", hidden=who == "lurker") for who in ("one", "other", "lurker"))
    encounter = fight(hero(), *rats, distances=True).encounter
    tokens = View.of(encounter, "party").board(encounter.state)["tokens"]
    assert {who: each["name"] for who, each in tokens.items()} == {"mira": "mira", "one": "Rat A", "other": "Rat B"}


def identified():
    cast = [hero(knowledge=5), ogre(reputation=10, host={"token": 7}), hero("rook", side="rivals")]
    return fight(*cast).when("identify", "mira", target="ogre", dice={"knowledge": [4, 4]}).encounter


def test_a_sheet_is_shown_to_the_side_that_earned_it_without_the_host_s_data():
    encounter = identified()
    party, rivals = (View.of(encounter, side).sheet(encounter.state, "ogre") for side in ("party", "rivals"))
    assert (party["level"], "host" in party, rivals) == (6, False, None)


def test_a_stream_that_is_limited_to_the_last_state_shows_no_sheet_that_was_taken_back():
    encounter = identified()
    view, then = streaming(encounter), encounter.state
    view.limit_to(then)
    assert view.sheet(then, "ogre")["level"] == 6
    encounter.undo()
    view.limit_to(encounter.state)
    assert view.sheet(then, "ogre") is None


def test_an_id_that_joined_for_two_sides_in_turn_is_each_side_s_only_at_its_own_events():
    encounter = fight().encounter
    first = encounter.do({"do": "join", "combatant": ogre("late", side="party")}).seq
    encounter.undo()
    encounter.do({"do": "join", "combatant": ogre("late")})
    view = View.of(encounter, "foes")
    list(view.events(encounter.events()))
    assert [view.sees("late", first), view.sees("late"), view.sees("nobody"), view.sees(None)] == [
        False,
        True,
        False,
        False,
    ]
    assert [each.side for each in view.sheets] == ["party", "foes", "party", "foes"]


def test_a_stream_keeps_101_actions_and_all_of_this_round_and_the_last():
    view = streaming(fight().encounter)
    events = [RoundBegan(1), *(ActionBegan({"do": "end_fight"}) for _ in range(103))]
    events += [RoundBegan(2), ActionBegan({}), RoundBegan(3), ActionUndone(106), ActionBegan({})]
    events += [RoundBegan(3), ActionBegan({})]
    kept = []
    for seq, event in enumerate(events, 1):
        view.event(changed(event, seq=seq))
        kept.append(sum(view.command_at(each) is not None for each in range(seq + 1)) if seq > 103 else None)
    assert kept[103:] == [103, 103, 104, 104, 104, 104, 104, 101]


def test_a_stream_tells_the_undo_of_an_unseen_action_of_which_it_told_any_part():
    view, unseen = streaming(ambush()), ActionBegan({"do": "end_turn", "actor": "lurker"})
    events = [unseen, AttackHit("ogre", "mira"), AttackHit("lurker", "lurker"), ActionUndone(1)]
    told = view.events(changed(each, seq=seq) for seq, each in enumerate(events, 1))
    assert [each["seq"] for each in told] == [2, 4]


def test_after_an_undo_an_earlier_moment_still_shows_a_known_foe_s_figures_as_they_were():
    encounter = identified()
    then = encounter.state
    encounter.do(
        {"do": "add_modifier", "target": "ogre", "name": "Mud", "stat": "evasion", "value": -1, "reason": "Rain"}
    )
    encounter.do({"do": "apply_damage", "target": "ogre", "amount": 5, "reason": "Rocks"})
    before = View.of(encounter, "party").status(then, "ogre")
    encounter.do(trip("mira"))
    encounter.undo()
    assert View.of(encounter, "party").status(then, "ogre") == before

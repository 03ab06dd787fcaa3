"""Where each finding points and what it holds, and what a report says of a log that it cannot follow to the end."""

import pytest

from bolas.encounter import Encounter, LogError, limits
from bolas.encounter.model.events import ChoiceMade, DiceRolled, Prompted
from bolas.encounter.model.values import changed
from bolas.replay import FileStore, MemoryStore, audit
from bolas.replay.audit.chain import audit_and_keep
from bolas.replay.audit.knock_ons import LoggedAnswers
from bolas.replay.stores.log_format import stored_hash
from tests.cast import hero, ogre
from tests.replay.forging import SWORD_CUT, Forgery, choked, codes, duel, end_turn, on_disk, seeded, stored

# `choked` has five lines: the head, the start, the neck shot, Mira's end of turn, and the ogre's.
FALL = {"type": "fell_prone", "who": "ogre", "cause": "gm"}


def found(store, *hashes, **more):
    return [(each.code, each.line, each.details) for each in audit(store, *hashes, **more).findings]


def test_a_clean_report_has_the_fight_as_it_ended_and_can_keep_its_entries():
    fight = choked()
    fight.do({"do": "join", "combatant": ogre("troll")})
    store = stored(fight)

    report, entries = audit_and_keep(store)

    assert (report.ok, report.complete, report.chained, report.seq) == (True, True, True, fight.seq)
    assert (report.state, report.head_hash, report.opening) == (fight.state, store.head_hash, store.opening)
    assert (report.sheets, report.joins) == (tuple(fight.sheets), tuple(fight.joins))
    assert (report.dice, [each for entry in entries for each in entry.events]) == ({"scripted": 5}, fight.events())


def test_with_a_bad_head_only_the_chain_is_checked():
    forgery = Forgery(choked())
    forgery.head["combatants"] = 7
    store = forgery.sealed()

    report = audit(store)

    assert [(each.code, each.line, type(each.cause)) for each in report.findings] == [("bad_head", 1, LogError)]
    assert (report.head, report.state, report.seq, report.complete, report.dice) == (None, None, 0, False, {})
    assert report.sheets == report.joins == report.overrides == report.undos == report.notices == ()
    assert report.head_hash == stored_hash(store.kept[-1])


@pytest.mark.parametrize(
    ("change", "code"), [({"ruleset": "go"}, "unknown_ruleset"), ({"bolas": 99}, "log_too_new")], ids=str
)
def test_what_cannot_be_judged_is_an_error_that_names_the_file(tmp_path, change, code):
    forgery = Forgery(duel())
    forgery.head |= change
    log = on_disk(forgery.sealed(), tmp_path)
    with pytest.raises(LogError) as raised:
        audit(FileStore(log))
    assert (raised.value.code, raised.value.file) == (code, str(log))


def test_a_hash_that_is_not_the_log_s_is_told_with_the_one_that_is():
    store = stored(choked())
    third, last = stored_hash(store.kept[2]), store.head_hash
    assert found(store, "ab") == [("head_not_found", 5, {"wanted": "ab", "found": last})]
    assert found(store, third) == [("head_passed", 3, {"wanted": third, "found": last})]
    assert found(store, opening="ab") == [("wrong_opening", 1, {"wanted": "ab", "found": store.opening})]


def test_a_mark_past_the_end_is_told_at_the_head_unless_the_end_could_not_be_read():
    forgery = Forgery(choked())
    forgery.head["forked_at"] = 999
    assert found(forgery.sealed()) == [("bad_fork", 1, {"mark": 999})]
    forgery.add({"type": "won_the_lottery"})
    assert codes(forgery.sealed()) == ["damaged_line"]


def test_blank_lines_count_in_line_numbers(tmp_path):
    forgery = Forgery(choked())
    forgery.head["forked_at"] = -1
    forgery.add(dict(FALL))
    log = on_disk(forgery.sealed(), tmp_path)
    log.write_bytes(b"\n" + log.read_bytes().replace(b"\n", b"\n\n", 1))
    assert [each[:2] for each in found(FileStore(log))] == [("bad_fork", 2), ("extra_event", 6 + 2)]


@pytest.mark.parametrize("line_end", [b"", b"\n"])
def test_a_torn_line_is_told_with_its_size_and_whether_deleting_it_repairs_the_log(tmp_path, line_end):
    log = on_disk(stored(choked()), tmp_path)
    log.write_bytes(log.read_bytes() + b'{"events":[' + line_end)
    assert found(FileStore(log)) == [("torn_line", 6, {"bytes": 11, "repair": "delete"})]


def test_deleting_a_torn_line_is_not_advised_after_a_broken_link(tmp_path):
    log = on_disk(stored(choked()), tmp_path)
    log.write_bytes(log.read_bytes().replace(b'"willpower":7', b'"willpower":9', 1) + b'{"events":[')
    assert found(FileStore(log)) == [("bad_hash", 1, {}), ("torn_line", 6, {"bytes": 11, "repair": None})]


def test_the_head_hash_is_that_of_the_last_line_that_has_one():
    store = stored(choked())
    assert audit(MemoryStore([*store.kept, b"junk", b"junk"])).head_hash == store.head_hash


def test_a_line_that_is_too_long_ends_the_audit(tmp_path):
    log = on_disk(stored(choked()), tmp_path)
    log.write_bytes(log.read_bytes() + b"x" * (2 * limits.LINE_BYTES) + b"\n")
    report = audit(FileStore(log), "ab")
    assert [(each.code, each.line, each.cause.code, each.cause.file) for each in report.findings] == [
        ("damaged_line", 6, "limit_line", "")
    ]
    assert not report.complete


def test_at_too_many_findings_the_audit_stops_and_says_where():
    # Each line of junk has a bad hash and is damaged.
    report = audit(MemoryStore([*stored(duel()).kept, *[b"x"] * 600]), "ab")
    last = report.findings[-1]
    assert (last.code, last.line, last.details, report.complete) == ("too_many", 2 + 500, {"limit": 1000}, False)


def test_an_action_before_a_damaged_line_is_still_judged_and_none_after_it():
    forgery = Forgery(choked())
    forgery.first(type="damage_taken")["hp"] = forgery.first(type="damage_taken", amount=4)["hp"] = 1
    forgery.entries[2]["events"][0]["type"] = "won_the_lottery"
    findings = audit(forgery.sealed()).findings
    assert [(each.code, each.line) for each in findings] == [("wrong_ruling", 3), ("damaged_line", 4)]
    assert findings[1].cause.details["cause"].code == "unknown_event"


@pytest.mark.parametrize(
    ("event", "code", "cause"),
    [
        (FALL, "extra_event", None),
        ({"type": "began_rising", "who": "ogre"}, "illegal_transition", "illegal_transition"),
        (FALL | {"who": "nobody"}, "impossible_event", "log_bad_event"),
        ({"type": "action_began", "command": {"do": "start"}}, "illegal_action", "already_started"),
        ({"type": "action_began", "command": end_turn("nobody")}, "illegal_action", "unknown_combatant"),
        ({"type": "seed_replaced"}, "bad_new_seed", None),
    ],
)
def test_a_finding_holds_the_event_with_its_line_and_its_cause(event, code, cause):
    forgery, seq = Forgery(choked()), choked().seq + 1
    forgery.add(dict(event))
    (finding,) = audit(forgery.sealed()).findings
    assert (finding.code, finding.line, finding.seq, finding.cause and finding.cause.code) == (code, 6, seq, cause)
    assert (finding.logged, finding.expected) == (event | {"seq": seq}, None)


def test_an_illegal_action_holds_its_command_and_the_prompt_that_it_walked_away_from():
    fight = duel()
    prompt = fight.do(SWORD_CUT).prompt
    forgery = Forgery(fight)
    forgery.add({"type": "action_began", "command": end_turn("mira")})
    (finding,) = audit(forgery.sealed()).findings
    assert (finding.command.do, finding.cause.details) == ("end_turn", {"who": "mira", "prompt": prompt.seq})


def test_a_void_with_no_prompt_is_told_at_its_own_line():
    fight = choked()
    forgery = Forgery(fight)
    forgery.add({"type": "action_voided", "action": fight.undoable})
    assert [(each.code, each.line, each.seq) for each in audit(forgery.sealed()).findings] == [
        ("illegal_action", 6, fight.seq + 1)
    ]


def test_nothing_may_come_before_the_start():
    forgery = Forgery(duel())
    forgery.entries.clear()
    forgery.add({"type": "action_began", "command": {"do": "end_fight"}})
    assert [each.cause.code for each in audit(forgery.sealed()).findings] == ["not_started"]


def answered():
    """One action on three lines: 3 has the command, 4 the roll to hit and 5 the damage."""
    fight = duel()
    fight.answer(fight.do(SWORD_CUT).prompt, [4, 5])
    fight.answer(fight.prompt, [3, 4])
    return Forgery(fight)


def test_in_an_action_of_several_lines_a_fault_is_at_the_line_of_its_event():
    edited, cut = answered(), answered()
    edited.first(type="check_made")["total"] += 1
    cut.cut(cut.first(type="damage_taken"))

    (wrong,), (missing,) = (audit(each.sealed()).findings for each in (edited, cut))

    assert (wrong.line, wrong.expected) == (4, wrong.logged | {"total": 4 + 5 + 8})
    assert (missing.code, missing.line, missing.seq) == ("missing_event", 5, cut.events[-1]["seq"])


def test_an_outcome_in_place_of_a_choice_is_a_skipped_choice():
    cast = [{"id": who, "side": who, "brawn": "3D", "finesse": "3D"} for who in ("kara", "thug")]
    fight = Encounter.start("d6", cast, first="kara", seed=1)
    fight.do({"do": "attack", "actor": "kara", "target": "thug"}, choose={})
    forgery = Forgery(fight)
    forgery.cut(*forgery.events[forgery.first(type="choice_made")["seq"] - 1 :])
    forgery.add(FALL | {"who": "thug"})
    assert codes(forgery.sealed()) == ["skipped_choice"]


def test_a_misnumbered_event_is_told_with_its_due_number_and_the_next_follows_from_it():
    forgery = Forgery(choked())
    blow = forgery.first(type="damage_taken")
    due, blow["seq"] = blow["seq"], 500
    findings = audit(forgery.sealed(renumber=False)).findings
    assert [(each.code, each.line, each.seq, each.details) for each in findings] == [
        ("knock_on", 3, due + 1, {"follows": 500}),
        ("bad_sequence", 3, 500, {"due": due}),
    ]


def test_a_fault_in_an_action_is_found_though_a_later_event_of_it_breaks_the_fold():
    forgery = Forgery(choked())
    forgery.first(type="damage_taken")["hp"] = 1
    forgery.entries[1]["events"].append(FALL | {"who": "nobody"})
    assert codes(forgery.sealed()) == ["wrong_ruling", "impossible_event"]


def test_an_action_that_a_bad_event_cuts_short_is_not_also_missing_its_end():
    forgery = Forgery(choked())
    forgery.first(type="breathing_changed")["who"] = "nobody"
    assert codes(forgery.sealed()) == ["impossible_event"]


def test_only_the_gm_s_commands_are_overrides():
    fight = choked()
    seq = fight.do({"do": "end_fight", "reason": "Dawn"}).events[0].seq
    assert [(each.seq, each.reason) for each in audit(stored(fight)).overrides] == [(seq, "Dawn")]


def test_each_roll_that_is_not_the_seed_s_is_a_finding_at_its_line():
    forgery = Forgery(seeded())
    rolls = [each for each in forgery.events if each["type"] == "dice_rolled" and each["purpose"] == "accuracy"]
    honest = [each["faces"] for each in rolls]
    for roll in rolls:
        roll["faces"] = [face % 6 + 1 for face in roll["faces"]]
    wrong = [each for each in audit(forgery.sealed()).findings if each.code == "wrong_dice"]
    assert [(each.line, each.expected["faces"]) for each in wrong] == list(zip((3, 6, 9), honest, strict=True))


def test_a_fork_may_inherit_a_change_of_seed_but_not_the_seed():
    fight = duel(seed=1)
    fight.replace_weak_seed()
    forgery = Forgery(fight.fork())
    assert codes(forgery.sealed()) == []
    forgery.first(type="seed_replaced")["seed"] = "marsh"
    assert codes(forgery.sealed()) == ["bad_new_seed"]


def test_a_fork_inherits_its_parent_s_dice_up_to_the_very_event_that_it_was_made_at():
    fight = Encounter.start("sw2.0", [hero(), ogre()], first="party", seed=1, manual=True)
    fight.answer(fight.do(SWORD_CUT).prompt)
    roll = next(each for each in fight.events() if each.type == "dice_rolled")
    assert audit(stored(fight.fork(roll.seq))).dice == {"inherited": 2}


TUG, DODGE = DiceRolled("kara", "tug", (1, 6), "typed"), ChoiceMade("kara", "defense", "dodge", "fist")
TO_TUG, TO_DEFEND = Prompted("kara", "tug", 2), Prompted("kara", "defense", options=("none", "dodge"), about="fist")


def test_a_corrected_action_takes_the_logged_dice_and_choices_once_each_and_in_order():
    answers = LoggedAnswers([TO_TUG, TUG, DODGE], may_skip=False)
    assert answers.choice(TO_DEFEND, offered=True) is None
    assert [answers.roll(TO_TUG, optional=True) for _ in range(2)] == [((1, 6), "typed"), None]
    assert [answers.choice(TO_DEFEND, offered=True) for _ in range(2)] == ["dodge", None]


@pytest.mark.parametrize(
    "other", [{"who": "thug"}, {"purpose": "shove"}, {"dice": 3, "about": "knife"}, {"dice": 1, "options": ("none",)}]
)
def test_it_takes_none_that_was_for_another_question(other):
    rolls, choices = (LoggedAnswers([each], may_skip=True) for each in (TUG, DODGE))
    assert [rolls.roll(changed(TO_TUG, **other), optional=each) for each in (False, True)] == [None, ((), "scripted")]
    assert choices.choice(changed(TO_DEFEND, **other), offered=True) is None

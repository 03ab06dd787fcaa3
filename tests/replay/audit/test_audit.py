"""The audit against honest logs, damaged ones, and a forger who recomputes the chain."""

import os
import random
import tracemalloc

import pytest

from bolas.encounter import Encounter, LogError
from bolas.replay import MemoryStore, Narrator, View
from bolas.replay.audit import audit
from tests.cast import hero, ogre
from tests.replay.forging import (
    SWORD_CUT,
    Forgery,
    choked,
    codes,
    duel,
    end_turn,
    example,
    on_disk,
    seeded,
    stored,
)

ROUNDS = int(os.environ.get("BOLAS_FUZZ", "100"))


def test_an_action_audits_clean_when_open_undone_half_way_redone_answered_and_voided():
    store = MemoryStore()
    fight = duel(store=store, seed=1, manual=True)
    steps = [
        lambda: fight.do(SWORD_CUT),
        lambda: fight.answer(fight.prompt, [4, 5]),
        fight.undo,
        fight.redo,
        lambda: fight.answer(fight.prompt, [6, 6]),
        fight.void,
        lambda: fight.do(SWORD_CUT),
        lambda: fight.answer(fight.prompt),
        fight.undo,
    ]
    for step in steps:
        step()
        assert codes(store) == []
    assert [each.type.removeprefix("action_") for each in audit(store).undos] == [
        "undone",
        "redone",
        "voided",
        "undone",
    ]


def test_a_fork_at_any_event_audits_clean_though_its_seed_is_new():
    fight = seeded()
    fight.undo()
    fight.redo()
    for at in range(fight.seq + 1):
        assert codes(stored(fight.fork(at))) == [], at
    assert set(audit(stored(fight.fork())).dice) == {"inherited"}


def test_a_roll_that_a_script_may_leave_out_is_not_missed():
    fight = Encounter.start("sw2.0", [hero(), ogre()], first="party")
    bind = {"do": "attack", "actor": "mira", "target": "ogre", "weapon": "whip", "aim": "arm"}
    fight.do(bind, dice={"accuracy": [5, 5], "damage": [3, 4]})
    assert codes(stored(fight)) == []


def test_a_forged_damage_figure_is_caught_with_what_the_rules_say(bolas, tmp_path):
    forgery = Forgery(choked())
    blow = forgery.first(type="damage_taken")
    blow.update(amount=16, hp=44)
    forgery.first(type="damage_taken", amount=4)["hp"] = 40

    ran = bolas("audit", on_disk(forgery.sealed(), tmp_path), "--json")

    (finding,) = ran.lines[0]["findings"]
    assert (ran.status, finding["code"], finding["seq"], finding["line"]) == (1, "wrong_ruling", blow["seq"], 3)
    assert (finding["logged"]["amount"], finding["expected"]["amount"]) == (16, 6)
    assert "Logged: ogre takes 16 damage" in finding["text"]
    assert "The rules say: ogre takes 6 damage" in bolas("audit", tmp_path / "fight.jsonl").out


@pytest.mark.parametrize("renumber", [True, False])
def test_a_skipped_choking_roll_is_caught(renumber):
    forgery = Forgery(choked())
    forgery.cut(forgery.first(purpose="choke"), forgery.first(type="damage_taken", amount=4))

    findings = audit(forgery.sealed(renumber)).findings

    assert [each.code for each in findings] == ["bad_sequence"] * (not renumber) + ["skipped_roll"]
    assert (findings[-1].expected["who"], findings[-1].expected["purpose"]) == ("ogre", "choke")


def test_an_action_whose_end_is_cut_off_is_caught():
    forgery = Forgery(choked())
    forgery.entries = forgery.entries[:2]
    forgery.cut(forgery.first(type="breathing_changed"))
    (finding,) = audit(forgery.sealed()).findings
    assert (finding.code, finding.logged, finding.expected["trigger"]) == ("missing_event", None, "choke")


def test_an_illegal_action_is_caught_with_the_refusal():
    free = duel()
    free.do(end_turn("mira"))
    walk = free.do({"do": "move", "actor": "ogre", "pace": "normal"}).events
    forgery = Forgery(choked())
    forgery.entries.pop()
    forgery.add(*map(free.ruleset.codec.write, walk))

    report = audit(forgery.sealed())

    (finding,) = report.findings
    assert (finding.code, finding.logged["command"]["do"]) == ("illegal_action", "move")
    assert "ogre cannot move while someone holds" in finding.text(report.narrator())


@pytest.mark.parametrize(
    ("slipped_in", "expected"),
    [
        ({"type": "fell_prone", "who": "ogre", "cause": "gm"}, "extra_event"),
        ({"type": "began_rising", "who": "ogre"}, "illegal_transition"),
        ({"type": "fell_prone", "who": "nobody", "cause": "gm"}, "impossible_event"),
        ({"type": "action_undone", "action": 1}, "impossible_event"),
        ({"type": "action_began", "command": {"do": "start"}}, "illegal_action"),
        ({"type": "action_began", "command": {"do": [], "reason": {}}}, "illegal_action"),
        ({"type": "won_the_lottery"}, "damaged_line"),
    ],
)
def test_an_event_that_is_slipped_in_is_a_finding(slipped_in, expected):
    forgery = Forgery(choked())
    forgery.add(dict(slipped_in))
    assert codes(forgery.sealed()) == [expected]


def test_voiding_a_finished_action_or_walking_away_from_a_prompt_is_caught():
    voided = Forgery(choked())
    voided.add({"type": "action_voided", "action": voided.entries[-1]["events"][0]["seq"]})
    fight = duel()
    fight.do(SWORD_CUT)
    ignored = Forgery(fight)
    ignored.add({"type": "action_began", "command": end_turn("mira")}, {"type": "turn_ended", "who": "mira"})

    causes = [[each.cause.code for each in audit(forgery.sealed()).findings] for forgery in (voided, ignored)]

    assert causes == [["nothing_to_void"], ["prompt_open"]]


def test_dice_that_are_not_the_seed_s_are_caught_even_when_the_sum_is_the_same():
    forgery = Forgery(seeded())
    roll = next(
        each for each in forgery.events if each.get("purpose") == "accuracy" and len(set(each.get("faces", ()))) == 2
    )
    honest = roll["faces"]
    roll["faces"] = forgery.events[roll["seq"]]["terms"][0]["faces"] = honest[::-1]

    (finding,) = audit(forgery.sealed()).findings

    assert (finding.code, finding.seq, finding.expected["faces"]) == ("wrong_dice", roll["seq"], honest)


def test_cutting_a_whole_seeded_round_out_shows_in_the_dice():
    fight = seeded()
    fight.do(SWORD_CUT)
    fight.undo()
    fight.do(SWORD_CUT)
    forgery = Forgery(fight)
    del forgery.entries[-3:-1]
    assert codes(forgery.sealed()) == ["wrong_dice"]


def test_relabelled_dice_are_caught():
    typed, unseeded = Forgery(seeded()), Forgery(choked())
    typed.first(type="dice_rolled")["source"] = "typed"
    unseeded.first(type="dice_rolled")["source"] = "seeded"
    assert codes(typed.sealed()) == ["unasked_dice"]
    assert codes(unseeded.sealed()) == ["no_seed"]


def test_only_a_head_hash_kept_elsewhere_shows_a_cut_or_a_longer_log():
    store = stored(choked())
    shorter = MemoryStore(store.kept[:-1])
    assert codes(store, f" {store.head_hash.upper()} ") == codes(shorter) == []
    assert codes(shorter, store.head_hash) == ["head_not_found"]
    assert codes(store, audit(shorter).head_hash) == ["head_passed"]


def test_the_chain_is_checked_past_a_line_that_cannot_be_read():
    lines = stored(choked()).kept
    lines[2] = b"\xff" + lines[2][1:]
    lines[4] = lines[4].replace(b"[4]", b"[1]")
    report = audit(MemoryStore(lines))
    assert [(each.line, each.code) for each in report.findings] == [
        (3, "bad_hash"),
        (3, "damaged_line"),
        (5, "bad_hash"),
    ]
    assert not report.complete


def test_overrides_and_undos_are_listed_and_are_not_faults(bolas, tmp_path):
    fight = choked()
    seq = fight.do({"do": "apply_damage", "target": "mira", "amount": 3, "reason": "\x1b[2J[b]rocks"}).events[0].seq
    fight.undo()
    log = on_disk(stored(fight), tmp_path)

    text, data = bolas("audit", log), bolas("audit", log, "--json").lines[0]

    assert text.status == 0
    assert f"{seq} Deal 3 damage to mira. Reason: \\x1b[2J[b]rocks" in text.out
    assert [each["command"]["amount"] for each in data["overrides"]] == [3]
    assert data["undos"] == [{"seq": fight.seq, "type": "action_undone", "action": seq}]


def test_a_finding_told_to_a_side_keeps_the_other_side_s_figures():
    fight = choked()
    forgery = Forgery(fight)
    forgery.first(type="damage_taken")["hp"] = 777
    (finding,) = audit(forgery.sealed()).findings
    assert "777" in finding.text(Narrator(View.of(fight)))
    told = finding.text(Narrator(View.of(fight, "party")))
    assert "777" not in told
    assert "54" not in told


@pytest.mark.parametrize(
    ("spoil", "status", "words"),
    [
        (lambda data: data + b'{"events":[', 1, "cut short (11 bytes)"),
        (lambda data: data.replace(b'"hp":40', b'"hp":41'), 1, "line 1 (bad_hash)"),
        (lambda data: data.replace(b'"hp":40', b'"hp":4"'), 1, "line 1 (bad_head)"),
        (lambda data: data.replace(b'"sw2.0"', b'"sw2.x"'), 1, "line 1 (bad_head)"),
        (lambda data: data.replace(b'"bolas":2', b'"bolas":3'), 2, "Upgrade Bolas"),
        (lambda data: b"", 2, "not a Bolas log"),
        (lambda data: b'ruleset = "d6"\n', 2, "not a Bolas log"),
    ],
)
def test_damage_is_exit_1_and_only_what_cannot_be_judged_is_exit_2(bolas, tmp_path, spoil, status, words):
    log = on_disk(stored(choked()), tmp_path)
    log.write_bytes(spoil(log.read_bytes()))
    ran = bolas("audit", log)
    assert (ran.status, words in ran.out + ran.err) == (status, True)


def test_the_audit_stops_after_a_thousand_findings():
    findings = codes(MemoryStore([*stored(duel()).kept, *[b"x"] * 5000]))
    assert (len(findings), findings[-1]) == (1001, "too_many")


def test_memory_does_not_grow_with_the_log():
    def peak(rounds):
        fight = duel()
        for who in ["mira", "ogre"] * rounds:
            fight.do(end_turn(who))
        store = stored(fight)
        tracemalloc.start()
        try:
            assert audit(store).ok
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(500) < 1.5 * peak(100)


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize("name", ["whip-and-ogre", "tavern-brawl"])
def test_no_forged_value_gives_a_traceback(name):
    fight, chance = example(name), random.Random(3)
    odd = [None, True, 0, -1, 7, 10**30, "", "ogre", "kara", "x", [], [0], {}, {"do": "x"}]
    caught = 0
    for _ in range(ROUNDS):
        forgery = Forgery(fight)
        holder, key = chance.choice(list(places([forgery.head, *forgery.entries]))[2:])
        holder[key] = chance.choice(odd)
        try:
            report = audit(forgery.sealed(renumber=False))
        except LogError as error:
            assert error.code in ("unknown_ruleset", "not_a_log")
            continue
        caught += bool(report.to_json("ja")["findings"])
    assert caught > ROUNDS / 2


@pytest.mark.parametrize("joins", [False, True])
def test_a_sheet_that_no_fight_could_have_is_a_finding_and_does_not_open(bolas, tmp_path, joins):
    fight = duel()
    fight.do({"do": "join", "combatant": ogre("troll")})
    forgery = Forgery(fight)
    (forgery.first(type="combatant_joined")["sheet"] if joins else forgery.head["combatants"][1])["sections"] = []
    log = on_disk(forgery.sealed(), tmp_path)
    assert bolas("audit", log).status == 1
    ran = bolas("replay", log)
    assert (ran.status, "sheet or option that is not valid" in ran.err) == (2, True)

"""What the audit takes on trust, what a head allows, and what the opening hash proves."""

import json

import pytest

from bolas.encounter import Encounter, LogError, Refused, Script
from bolas.encounter.model.values import changed
from bolas.replay import MemoryStore, audit
from bolas.replay.viewer import replay_page
from tests.replay.forging import SWORD_CUT, Forgery, choked, codes, duel, end_turn, on_disk, seeded, stored

SIXES = {"accuracy": [6, 6], "damage": [3, 4]}


class PlainStore:
    """Meets the `Store` protocol, and no more."""

    def create(self, head, entries):
        self.head, self.entries = head, list(entries)

    def read(self):
        return self.head, iter(self.entries)

    def append(self, entry):
        self.entries.append(entry)


def plain(fight):
    store = PlainStore()
    fight.save(store)
    return store


def badge(store, **settings):
    return replay_page(store, **settings).html.partition("<header")[2].partition("</header>")[0]


def test_dice_relabelled_as_scripted_are_a_finding_where_the_head_allows_none():
    forgery = Forgery(seeded(scripted_dice=False))
    roll = forgery.first(type="dice_rolled")
    roll["source"] = "scripted"

    assert [(each.code, each.seq) for each in audit(forgery.sealed()).findings] == [("scripted_dice", roll["seq"])]
    forgery.head["scripted_until"] = roll["seq"]
    assert "scripted_dice" not in codes(forgery.sealed())


@pytest.mark.parametrize(("key", "code"), [("forked_at", "bad_fork"), ("scripted_until", "bad_script_end")])
def test_a_head_may_ask_for_trust_only_up_to_an_event_of_the_log(key, code):
    fight = seeded()
    forgery = Forgery(fight)
    for mark, expected in ((fight.seq, []), (fight.seq + 1, [code]), (-1, [code])):
        forgery.head[key] = mark
        assert codes(forgery.sealed()) == expected


@pytest.mark.parametrize("given", [{"dice": SIXES}, {"script": Script(SIXES)}])
def test_a_fight_that_allows_no_scripted_dice_refuses_them_even_after_a_restart(given):
    store = stored(duel(seed=1, scripted_dice=False))
    with pytest.raises(Refused, match="no scripted dice"):
        Encounter.open(store).do(SWORD_CUT, **given)
    assert len(store.kept) == 2


def test_choices_alone_and_a_fork_are_still_allowed():
    fight = duel(seed=1, scripted_dice=False)
    fork = fight.fork()

    fight.do(SWORD_CUT, choose={})
    fork.do(SWORD_CUT, dice=SIXES)

    assert codes(stored(fight)) == codes(stored(fork)) == []


def test_a_fork_without_scripted_dice_allows_no_more_than_its_parent_did():
    assert choked().fork(10, scripted_dice=False).head.scripted_until == 10
    assert seeded(scripted_dice=False).fork(10, scripted_dice=False).head.scripted_until == 0


def test_a_head_that_allows_scripted_dice_does_not_mention_them():
    assert "scripted_until" not in json.loads(stored(duel()).kept[0])


def mixed():
    """Two seeded dice, then a fork; then four scripted dice in two rolls, and two typed ones."""
    fight = duel(seed=1, manual=True)
    fight.do(SWORD_CUT)
    fight.answer(fight.prompt)
    fight.undo()
    fight = fight.fork()
    fight.do(SWORD_CUT, dice=SIXES)
    fight.undo()
    fight.do(SWORD_CUT)
    fight.answer(fight.prompt, [1, 2])
    return fight


def test_the_verdict_counts_the_dice_taken_on_trust(bolas, tmp_path):
    fight = mixed()
    log = on_disk(stored(fight), tmp_path)

    ran, (data,) = bolas("audit", log), bolas("audit", log, "--json").lines

    counts = "4 scripted, 2 typed, 2 from before the fork"
    verdict = f"No findings in {fight.seq} events, but some dice were taken on trust: {counts}."
    assert (ran.status, ran.out.splitlines()[-1], data["verdict"]) == (0, verdict, verdict)
    assert data["on_trust"] == {"scripted": 4, "typed": 2, "inherited": 2}
    assert counts in bolas("audit", log, "--head", "0").out.splitlines()[-1]


def test_the_badge_counts_them_up_to_its_event_and_for_a_side_in_rolls():
    store = stored(mixed())
    assert "Dice taken on trust: 4 scripted, 2 typed, 2 from before the fork." in badge(store)
    assert "Rolls taken on trust: 2 scripted, 1 typed, 1 from before the fork." in badge(store, viewer="foes")
    assert ("✓" in badge(store), "✓" in badge(store, at=4)) == (False, True)


def test_seeded_dice_need_no_trust():
    fight = seeded()
    report = audit(stored(fight))
    assert (report.verdict(), report.on_trust) == (f"No findings in {fight.seq} events.", {})
    assert "trust" not in badge(stored(fight))


def test_the_opening_hash_is_the_head_line_s_and_shows_another_sheet(bolas, tmp_path):
    store = stored(choked())
    opening = json.loads(store.kept[0])["hash"]
    log = on_disk(store, tmp_path)

    assert store.opening == bolas("replay", log, "--json", "--as", "foes").lines[0]["opening"] == opening
    assert bolas("audit", log, "--json").lines[0]["opening"] == opening
    ran = bolas("audit", log, "--opening", opening.upper())
    assert (ran.status, f"Opening: {opening}" in ran.out) == (0, True)

    forgery = Forgery(choked())
    forgery.head["combatants"][0]["willpower"] = 20
    assert codes(forgery.sealed()) == []
    ran = bolas("audit", on_disk(forgery.sealed(), tmp_path), "--opening", opening, "--json")
    assert (ran.status, [each["code"] for each in ran.lines[0]["findings"]]) == (1, ["wrong_opening"])


def test_a_head_that_only_claims_the_opening_hash_does_not_have_it():
    store = stored(choked())
    store.kept[0] = store.kept[0].replace(b'"willpower":7', b'"willpower":9')
    assert [each.code for each in audit(store, opening=store.opening).findings] == ["bad_hash", "wrong_opening"]


def test_a_store_without_lines_is_audited_but_for_its_chain():
    fight = seeded()
    lines, store = stored(fight), plain(fight)

    report = audit(store, lines.head_hash, opening=lines.opening)

    assert (report.ok, report.complete, report.to_json()["chained"], audit(lines).chained) == (True, True, False, True)
    assert "no hash chain" in report.verdict()
    assert "no hash chain" in badge(store)
    assert codes(store, "0" * 64) == ["head_not_found"]


def test_a_forgery_in_a_store_without_lines_is_caught():
    store = plain(choked())
    events = [changed(each, hp=1) if each.type == "damage_taken" else each for each in store.entries[1].events]
    store.entries[1] = changed(store.entries[1], events=tuple(events))
    assert codes(store) == [each.code for each in replay_page(store).findings] == ["wrong_ruling"]


@pytest.mark.parametrize("keep", [plain, stored])
def test_a_log_of_a_version_that_the_ruleset_does_not_have_does_not_open(keep):
    head, entries = stored(duel()).read()
    entries, newer, none = list(entries), keep(duel()), keep(duel())
    for store, version in ((newer, head.ruleset.version + 1), (none, 0)):
        getattr(store, "kept", []).clear()
        store.create(changed(head, ruleset_version=version), entries)

    refusals = []
    for act, store in ((Encounter.open, newer), (audit, newer), (Encounter.open, none)):
        with pytest.raises(LogError) as refusal:
            act(store)
        refusals.append(refusal.value.code)

    assert refusals == ["log_ruleset_too_new", "log_ruleset_too_new", "log_bad_version"]
    assert codes(none) == ["bad_head"]


def chained_critical():
    fight = duel()
    fight.do(SWORD_CUT)
    fight.answer(fight.prompt, [4, 5])
    fight.answer(fight.prompt, [[5, 6], [3, 4]])
    return fight


def test_typed_dice_need_no_prompt_only_in_the_line_of_the_answer_that_they_go_on_from():
    assert codes(stored(chained_critical())) == []
    forgery = Forgery(chained_critical())
    answer, *rest = forgery.entries.pop()["events"]
    forgery.add(answer)
    forgery.add(*rest)
    assert codes(forgery.sealed()) == ["unasked_dice"]


def test_a_typed_answer_does_not_vouch_for_a_roll_of_another_purpose():
    forgery = Forgery(chained_critical())
    forgery.entries[-2]["events"].pop()
    forgery.entries[-2]["events"] += forgery.entries.pop()["events"]
    assert codes(forgery.sealed()) == ["unasked_dice", "unasked_dice"]


@pytest.mark.parametrize("kept", [1, 40, -30, -1])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n\r\n"])
def test_a_torn_last_line_that_was_given_a_line_end_gets_advice_that_works(bolas, tmp_path, kept, line_end):
    fight = choked()
    fight.do(end_turn("mira"))
    *whole, last = stored(fight).kept
    log, page = on_disk(MemoryStore(whole), tmp_path), tmp_path / "page.html"
    repaired = log.read_bytes()
    log.write_bytes(repaired + last[:kept] + line_end)
    advice = "All before it is whole, and deleting that line repairs the log."

    replayed, audited = bolas("replay", log), bolas("audit", log, "--head", json.loads(whole[-1])["hash"])
    written = bolas("replay", log, "--html", page, "--as", "party")

    assert (replayed.status, advice in replayed.err, f":{len(whole) + 1}:" in replayed.err) == (2, True, True)
    assert (audited.status, advice in audited.out, "Findings: 1." in audited.out) == (1, True, True)
    assert (advice in page.read_text(encoding="utf-8"), "Audit findings: 1" in written.err) == (True, True)
    log.write_bytes(repaired)
    assert bolas("audit", log).status == 0


@pytest.mark.parametrize("cut_lines", [[-2], [-2, -1]])
def test_no_such_advice_is_given_where_deleting_the_last_line_would_not_help(bolas, tmp_path, cut_lines):
    store = stored(choked())
    for index in cut_lines:
        store.kept[index] = store.kept[index][:40]
    log = on_disk(store, tmp_path)

    replayed, audited = bolas("replay", log), bolas("audit", log)

    assert (replayed.status, audited.status, "deleting" in replayed.err + audited.out) == (2, 1, False)
    assert '"' not in audited.out

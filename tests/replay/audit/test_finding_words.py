"""However a log is forged, its findings read as sentences. A `BOLAS_FUZZ` above 100 forges more events of each type."""

import copy
import json
import os
import re
from typing import get_args

import attrs
import pytest

from bolas.encounter import Catalogue, Encounter
from bolas.encounter.model.annotations import fields_of
from bolas.encounter.model.shared_machines import SHARED_MACHINES
from bolas.encounter.play.ruleset import find_ruleset
from bolas.replay import MemoryStore, Narrator, audit
from bolas.replay.audit.findings import whole_view
from bolas.replay.audit.wording import Told
from bolas.replay.viewer import replay_page
from tests.cast import EXAMPLES, ROOT, hero, ogre
from tests.replay.forging import SWORD_CUT, Forgery, choked, on_disk, sealed
from tests.replay.viewed_fights import data_of

SAMPLES = int(os.environ.get("BOLAS_FUZZ", "100")) // 100
GAMES = ("sw2.0", "d6")
FORGED = "偽"
# What people wrote stays as they wrote it, in any language.
WRITTEN_BY_PEOPLE = {"id", "name", "side", "reason", "item", "skill", "skills", "parts", "spell", "feats"}
ALSO_JAPANESE = {"body", "HP", "MP", "GM", "JSON", "UTF"}
NOT_PROSE = re.compile(r"""[{}]|\[['"]|":|\b(None|True|False|null)\b|Error|Exception|<class|Expecting""")


def golden_logs(named="*/*"):
    for path in sorted(ROOT.glob(f"tests/golden/{named}.jsonl")):
        documents = [json.loads(line) for line in path.read_bytes().splitlines()]
        yield [{key: each for key, each in fields.items() if key != "hash"} for fields in documents]


def samples():
    """Return, for each event type of each game, the shortest logs whose last line has one, and its place there."""
    found = {}
    for log in golden_logs():
        for end, entry in enumerate(log[1:], 2):
            for place, event in enumerate(entry["events"]):
                found.setdefault((log[0]["ruleset"], event["type"]), []).append((event["seq"], log[:end], place))
    return {key: sorted(each, key=lambda sample: sample[0])[:SAMPLES] for key, each in found.items()}


SAMPLED = samples()


def paths(value, path=()):
    """Yield the way to every value within an event, but only to the first of a list, and not far into a sheet."""
    for key in list(value) if isinstance(value, dict) else range(len(value[:1])):
        yield (*path, key)
        if isinstance(value[key], dict | list) and len(path) < 2:
            yield from paths(value[key], (*path, key))


def forged_values(value, ids):
    """Return other values of the same type, and one of a wrong type."""
    if isinstance(value, bool):
        return [not value, FORGED]
    if isinstance(value, int):
        return [value + 1, {"a": 1}]
    if isinstance(value, str | None):
        return [FORGED, [1], *[each for each in ids if value in ids and each != value][:1]]
    return [value * 2 if isinstance(value, list) else value | {"surprise": 1}, 7]


def forgeries(log, place):
    ids = [sheet["id"] for sheet in log[0]["combatants"]]

    def edited(edit):
        entry = copy.deepcopy(log[-1])
        edit(entry["events"])
        return sealed([*log[:-1], entry])

    def holder(events, path):
        for key in (place, *path[:-1]):
            events = events[key]
        return events

    yield edited(lambda events: events.pop(place))
    yield edited(lambda events: events.insert(place, events[place]))
    for path in paths(log[-1]["events"][place]):
        yield edited(lambda events, path=path: holder(events, path).pop(path[-1]))
        for value in forged_values(holder(log[-1]["events"], path)[path[-1]], ids):
            yield edited(lambda events, path=path, value=value: holder(events, path).__setitem__(path[-1], value))


def peoples_words(value, is_theirs=False):
    if isinstance(value, dict):
        inner = (peoples_words(each, key in WRITTEN_BY_PEOPLE) for key, each in value.items())
        return set().union(*inner, *(peoples_words(key, is_theirs) for key in value))
    if isinstance(value, list):
        return set().union(*(peoples_words(each, is_theirs) for each in value))
    return set(re.findall("[A-Za-z]+", value)) if is_theirs and isinstance(value, str) else set()


def assert_is_prose(parts, language, allowed):
    text = " ".join(parts)
    told = [
        re.sub(r"^(Logged|The rules say|The seed gives): |^(記録|ルール|シードの出目)：", "", part) for part in parts
    ]
    sentences = [each for part in told for each in re.split(r"(?<=\.) |(?<=。)", part) if each]
    assert all(told), text
    assert len(sentences) == len(set(sentences)), text
    assert not NOT_PROSE.search(text), text
    if language == "ja":
        assert set(re.findall("[A-Za-z]{2,}", text)) - allowed - ALSO_JAPANESE == set(), text


def assert_reads_well(store, allowed):
    report = audit(store)
    sides = [] if report.head is None else [report.sheets[0].side]
    for language in ("en", "ja"):
        for finding, fields in zip(report.findings, report.to_json(language)["findings"], strict=True):
            assert fields["text"] == finding.text(language)
            assert_is_prose(finding.parts(language), language, allowed)
            for side in sides:
                narrator = Narrator(whole_view(report.head, report.joins, side), language)
                assert_is_prose(finding.parts(narrator), language, allowed)
    return len(report.findings)


@pytest.mark.parametrize(("game", "kind"), sorted(SAMPLED))
def test_every_forged_field_of_every_event_gives_findings_in_words(game, kind):
    for _, log, place in SAMPLED[game, kind]:
        allowed = peoples_words(log)
        caught = [assert_reads_well(store, allowed) for store in forgeries(log, place)]
        assert sum(map(bool, caught)) > len(caught) / 2


def test_every_honest_event_has_a_sentence_of_its_own_for_every_viewer():
    for log in golden_logs():
        report, allowed = audit(sealed(log)), peoples_words(log)
        events = [event for entry in log[1:] for event in entry["events"]]
        for viewer in ("gm", report.sheets[0].side):
            narrator = Narrator(whole_view(report.head, report.joins, viewer), "ja")
            for event in events:
                text = Told(narrator, event).text
                assert not text.endswith("イベント。"), event
                assert_is_prose([text], "ja", allowed)


def test_every_forged_field_of_a_head_gives_findings_in_words():
    forgery = Forgery(choked())
    allowed = peoples_words(forgery.head)
    for *way, last in paths(forgery.head):
        for value in (FORGED, -1, [{}]) if last not in ("bolas", "ruleset") else ():
            head = holder = copy.deepcopy(forgery.head)
            for key in way:
                holder = holder[key]
            holder[last] = value
            assert_reads_well(sealed([head, *forgery.entries]), allowed)


@pytest.mark.parametrize(
    "scrap", [b"\xff", b"{", b'{"events":[{]}', b"[" * 5000, b"9" * 5000, b"[]", b'{"events":[7]}']
)
def test_a_line_that_is_no_entry_gives_findings_in_words(scrap):
    lines = Forgery(choked()).sealed().kept
    assert assert_reads_well(MemoryStore([*lines[:2], scrap, *lines[2:]]), {"mira", "ogre"})


def keys_of(cls):
    for field in fields_of(cls):
        yield field.name
        for inner in classes_in(field.type) if field.name != "sheet" else ():
            yield from keys_of(inner)


def classes_in(annotation):
    if isinstance(annotation, type) and attrs.has(annotation):
        return [annotation]
    return [cls for each in get_args(annotation) for cls in classes_in(each)]


@pytest.mark.parametrize("game", GAMES)
def test_every_key_of_an_event_and_every_state_of_a_machine_has_a_name(game):
    ruleset, has = find_ruleset(game), Catalogue("ja").template
    keys = {key for cls in ruleset.all_reducers for key in keys_of(cls)} - {"hint"}
    machines = (*SHARED_MACHINES, *ruleset.machines)
    states = [f"{machine.name}.{state}" for machine in machines for state in machine.states]

    assert [key for key in keys if not (has(f"key.{key}") or has(f"field.{key}"))] == [], "add key.NAME to the messages"
    assert [each.name for each in machines if not (has(f"machine.{each.name}") or has(f"field.{each.name}"))] == []
    assert [each for each in states if not (has(f"state.{each}") or has(each))] == []


def only_finding(kind, /, **changes):
    forgery = Forgery(choked())
    forgery.first(type=kind).update(changes)
    (finding,) = audit(forgery.sealed()).findings
    return finding


def test_a_sentence_that_both_events_share_is_told_once():
    assert only_finding("damage_taken", hp=44).parts() == [
        "The ruling is wrong (HP 44 ≠ 54).",
        "Logged: ogre takes 6 damage: 3 (Power 10 on [3,4]) + 7 (Extra Damage) - 4 (Defense). HP left: 44.",
        "The rules say: HP left: 54.",
    ]


def test_a_difference_that_no_sentence_shows_is_named():
    finding = only_finding("damage_taken", kind="direct", source="ogre")
    assert finding.parts("en")[0] == "The ruling is wrong (kind direct ≠ physical, source ogre ≠ mira)."
    assert finding.parts("ja")[0] == "裁定が違います（種類 直接 ≠ 物理、出どころ ogre ≠ mira）。"
    assert len(finding.parts()) == 2


def test_a_field_that_an_old_log_does_not_have_is_not_held_against_it():
    (log,) = golden_logs("format-1/sw-prompt-resist")
    fight = Encounter.open(sealed(log))
    fight.answer(fight.prompt, [3, 4])
    forgery = Forgery(fight)
    resisting = forgery.first(type="check_made", purpose="resist")
    del resisting["topic"]
    resisting["total"] += 1

    (finding,) = audit(forgery.sealed()).findings

    assert finding.parts()[0] == f"The ruling is wrong (total {resisting['total']} ≠ {resisting['total'] - 1})."


def test_a_full_stop_in_a_name_ends_no_sentence():
    fight = Encounter.start("sw2.0", [hero(), ogre(name="Mr. Ogre")], first="party")
    fight.do(SWORD_CUT, dice={"accuracy": [4, 5], "damage": [3, 4]})
    forgery = Forgery(fight)
    forgery.first(type="damage_taken")["amount"] = 9
    assert audit(forgery.sealed()).findings[0].parts()[2].startswith("The rules say: Mr. Ogre takes 8 damage")


def test_the_command_line_and_the_page_show_no_code_in_japanese(bolas, tmp_path):
    forgery = Forgery(choked())
    forgery.add({"type": "began_rising", "who": "ogre"})

    printed = bolas("audit", on_disk(forgery.sealed(), tmp_path), "--lang", "ja").out
    (flagged,) = data_of(replay_page(forgery.sealed(), language="ja").html)["lines"][-1]["findings"]

    assert "今のogreには起こりえません（姿勢：" in flagged
    assert set(re.findall("[a-z_]+", re.sub("[0-9a-f]{64}", "", printed + flagged))) == {"ogre"}


def test_a_ruleset_without_texts_for_an_event_still_gets_a_finding_in_words(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES / "snowball")
    from snowball import SNOWBALL

    fight = Encounter.start(SNOWBALL, [{"id": "アン", "side": "北"}, {"id": "ボブ", "side": "南"}])
    forgery = Forgery(fight)
    forgery.add(*({"type": "splatted", "who": "ボブ"} for _ in range(3)))
    found = Catalogue.template
    monkeypatch.setattr(Catalogue, "template", lambda self, code: None if "splatted" in code else found(self, code))

    misfit = audit(forgery.sealed()).findings[-1]

    assert misfit.text("en").endswith('as things stand (coat: soaked). Logged: An event "splatted" about ボブ.')
    assert misfit.text("ja").endswith("今のボブには起こりえません。 記録：ボブに関するイベント。")

"""A log's commands and dice, played again under another option or under today's rules."""

import pytest

from bolas.encounter import Encounter
from bolas.replay import FileStore, what_if
from bolas.replay.what_if.telling import Telling
from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import ROOT, fight, hero, ogre, section
from tests.replay.forging import on_disk, stored

NO_FUMBLES = {"defensive_fumbles": False}
# A 2 on the table is two points for each of two shards: 5 + 6 + 4 - 4 = 11, and without it 7.
FUMBLE = {"evasion": [1, 1], "fumble": [2], "damage": [2, 3]}


def fumbled(*others, death=None, **mira):
    scene = fight(hero(**mira), *others, ogre(sword_shards=2), first="foes")
    return scene.when("attack", "ogre", target="mira", dice=FUMBLE | ({"death": death} if death else {}))


def first_for(encounter, purpose):
    return next(each.seq for each in encounter.events() if getattr(each, "purpose", None) == purpose)


def test_the_fights_part_at_the_fumble_and_the_damage_keeps_its_dice(bolas, tmp_path):
    record = fumbled().encounter
    log = on_disk(stored(record), tmp_path)
    kept = log.read_bytes()
    (found,) = bolas("replay", log, "--what-if", "Defensive Fumbles＝FALSE", "--json").lines
    assert found["diverges_at"] == first_for(record, "fumble")
    assert (found["recorded"]["combatants"]["mira"]["hp"], found["combatants"]["mira"]["hp"]) == (29, 33)
    assert (found["skipped"], found["passed_turns"], found["new_dice"]) == ([], 0, 0)
    told = bolas("replay", log, "--what-if", "defensive_fumbles=false").out
    assert "In the log: mira rolls [2] for the fumble table." in told
    assert ["mira", "HP", "29", "33"] in [line.split() for line in told.splitlines()]
    assert "展開が分かれます" in bolas("replay", log, "--what-if", "defensive_fumbles=false", "--lang", "ja").out
    assert log.read_bytes() == kept


def test_an_option_that_never_came_up_changes_nothing():
    record = fumbled().encounter
    assert what_if(record, {"tangling": False}).diverges_at is None
    assert what_if(record, NO_FUMBLES, to=1).diverges_at is None
    record.undo()
    assert what_if(record, NO_FUMBLES).diverges_at is None


def test_a_roll_that_was_asked_for_differs_from_its_prompt_on():
    record = fight(hero(), ogre(), first="foes").encounter
    record.answer(record.do({"do": "attack", "actor": "ogre", "target": "mira"}).prompt, [1, 1])
    asked = record.prompt.seq
    waiting = what_if(record, NO_FUMBLES)
    assert (waiting.diverges_at, waiting.fight.prompt.purpose) == (asked, "damage")
    record.answer(asked, [2])
    assert what_if(record, NO_FUMBLES).diverges_at == asked


def test_one_who_no_longer_falls_passes_and_the_others_go_on():
    scene = fumbled(hero("bren"), hp=10, death=[6, 6]).end_turns("ogre", "bren")
    scene.when("attack", "ogre", target="bren", dice={"evasion": [1, 2], "damage": [1, 1]})
    found = Telling(what_if(scene.encounter, NO_FUMBLES)).to_json()
    assert (found["passed_turns"], found["skipped"], found["round"]) == (1, [], 2)
    assert [found["combatants"][who]["hp"] for who in ("mira", "bren")] == [3, 36]


def test_one_who_now_falls_is_skipped_and_rolls_what_the_log_lacks():
    scene = fight(hero(hp=8), hero("bren"), ogre(), first="foes", **NO_FUMBLES)
    scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 1], "damage": [2, 3]}).end_turns("ogre")
    mira_acts = scene.encounter.seq + 1
    scene.end_turns("mira", "bren")
    doubling = {"defensive_fumbles": True, "fumble_rows": [{"multiplier": 2}] * 6}
    found, again = (Telling(what_if(scene.encounter, doubling)).to_json() for _ in range(2))
    # One die for the table and two for the Death Check.
    assert (found["new_dice"], found["round"]) == (3, 2)
    assert [each["seq"] for each in found["skipped"]] == [mira_acts]
    assert found == again


def test_a_refused_command_is_where_they_part():
    scene = fight(areas=True)
    moves = scene.encounter.seq + 1
    scene.when("set_area", target="mira", area="rear", reason="a ledge")
    telling = Telling(what_if(scene.encounter, {"areas": False}))
    assert telling.what_if.diverges_at == moves
    assert telling.why()[2] == "What if: It is refused. This needs the option areas."


def test_an_edition_reaches_the_abilities_on_the_sheets():
    def evasion(edition, /, **changed):
        scene = fight(hero(feats=["Dodger"]), ogre(), edition=edition, library=library)
        return what_if(scene.encounter, changed).fight.status("mira")["evasion"]

    library = {"Dodger": {"kind": "feat", "only_in": "2.5", "effects": [{"add": 2, "to": "evasion"}]}}
    assert (evasion("2.0"), evasion("2.0", edition="2.5"), evasion("2.5", edition="2.0")) == (7, 9, 7)


def test_todays_rules_for_an_old_log(bolas):
    def under_todays(name):
        return bolas("replay", ROOT / f"tests/golden/{name}.jsonl", "--what-if", "rules=today", "--json").lines[0]

    assert under_todays("format-1/whip-and-ogre")["diverges_at"] is None
    # Since version 2, a creature two classes larger is climbed.
    found = under_todays("format-1/d6-colossal")
    record = Encounter.open(FileStore(ROOT / "tests/golden/format-1/d6-colossal.jsonl"))
    assert found["diverges_at"] == next(each.seq for each in record.events() if each.type == "grapple_began")
    assert (found["logged"]["climbing"], found["instead"]["climbing"]) == (False, True)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["defensive_fumble=false"], 'Did you mean "defensive_fumbles"?'),
        (["tangling"], "KEY=VALUE"),
        (["tangling=maybe"], "true or false"),
        (["rules=old"], "today"),
        (["tangling=false", "--as", "party"], "--as"),
        (["tangling=false", "--at", "999"], "no event 999"),
    ],
)
def test_a_slip_is_named(bolas, tmp_path, flags, said):
    ran = bolas("replay", on_disk(stored(fumbled().encounter), tmp_path), "--what-if", *flags)
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err


@pytest.fixture
def page(bolas, tmp_path):
    scene = fumbled(ogre("rat", sections=[section()]), name="<b>Mira</b>")
    log, path = on_disk(stored(scene.encounter), tmp_path), tmp_path / "both.html"
    assert bolas("replay", log, "--what-if", "defensive_fumbles=false", "--html", path).status == 0
    return path


def test_the_page_has_both_fights_and_names_stay_text(page):
    html = page.read_text(encoding="utf-8")
    assert "HP left: 29." in html and "HP left: 33." in html
    assert "<b>Mira" not in html and "&lt;b&gt;Mira" in html


def test_the_page_shows_them_side_by_side(page, tab):  # noqa: F811
    shown = tab(page)
    left, right = (shown.locator(".unlike", has_text=f"HP left: {hp}.").bounding_box() for hp in (29, 33))
    assert left["x"] + left["width"] <= right["x"]
    assert axe_violations(shown) == []

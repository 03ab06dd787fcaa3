"""The replay page of a real table's fight, in Chromium and Firefox, on a phone and on a desktop."""

from functools import cache

import pytest

from bolas.replay.viewer import replay_page
from tests import browser, firefox as in_firefox
from tests.replay.real_fight import NAMES, ROUNDS, SECRET_HP, real_fight
from tests.replay.viewed_fights import data_of, position, stored, texts

tab, firefox = browser.tab, in_firefox.firefox
PHONE, DESKTOP, WIDE = ({"width": width, "height": height} for width, height in ((360, 740), (1280, 800), (1920, 1080)))
CUT = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 3)
    .map((each) => each.outerHTML.slice(0, 120))"""


@cache
def html(viewer="gm", language="en"):
    return replay_page(stored(real_fight()), viewer=viewer, language=language).html


@pytest.fixture
def view(tab, tmp_path):
    def open_page(viewport=DESKTOP, *, at=None, viewer="gm", language="en", **context):
        path = tmp_path / "fight.html"
        path.write_text(html(viewer, language), encoding="utf-8")
        return tab(path.as_uri() + ("" if at is None else f"#{at}"), viewport=viewport, **context)

    return open_page


def seqs(kind, **fields):
    events = (each for each in real_fight().encounter.events() if each.type == kind)
    return [each.seq for each in events if all(getattr(each, key) == value for key, value in fields.items())]


def last():
    return real_fight().encounter.seq


def listed(page):
    return page.eval_on_selector_all("#story li", "(all) => all.map((each) => Number(each.dataset.seq))")


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("viewport", [PHONE, DESKTOP, WIDE], ids=["phone", "desktop", "wide"])
def test_no_name_or_card_is_cut(view, viewport, language):
    page = view(viewport, at=last(), language=language)
    for _ in ("in brief", "in detail"):
        assert texts(page, ".card h3") == list(NAMES.values())
        assert page.evaluate(CUT, "#cast, .card, .card h3, .label, .label bdi, #jumps") == []
        assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
        page.click("#details")


def test_everyone_fits_one_desktop_screen(view):
    page = view(at=seqs("fell_unconscious", who="wolf")[0], language="ja")
    bottom = max(card.bounding_box()["y"] + card.bounding_box()["height"] for card in page.locator(".card").all())
    assert bottom <= page.locator(".transport").bounding_box()["y"]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_phones_control_bar_cuts_neither_the_round_nor_the_caption(view, language):
    page = view(PHONE, language=language)
    lines = data_of(html("gm", language))["lines"]
    for line in sorted(lines, key=lambda line: len(str(line)))[-3:]:
        page.fill("#scrubber", str(line["seq"]))
        assert page.evaluate(CUT, "#caption, .where, #round, #position, .transport") == []
    assert min(each.bounding_box()["height"] for each in page.locator("button:visible, select").all()) >= 44


@pytest.mark.parametrize(
    ("viewport", "language", "viewer", "scheme"),
    [
        (PHONE, "ja", "party", "dark"),
        (PHONE, "en", "gm", "light"),
        (DESKTOP, "ja", "gm", "light"),
        (DESKTOP, "en", "party", "dark"),
    ],
)
def test_axe_finds_nothing(view, viewport, language, viewer, scheme):
    page = view(viewport, at=seqs("combatant_left")[0], language=language, viewer=viewer, color_scheme=scheme)
    assert browser.axe_violations(page) == []


def test_monsters_are_drawn_as_what_they_are_and_the_fallen_lie_down(view):
    page = view(at=last())

    def bodies():
        return page.eval_on_selector_all(".card .figure", "(all) => all.map((each) => each.dataset.body)")

    assert bodies() == [*["human"] * 5, "brute", "brute", "beast", "bones", "plant", "winged", "machine"]
    assert page.locator("[data-id=bog-b] .asleep").count() == 1
    assert page.get_attribute("[data-id=kuro] .figure", "aria-label") == "down"
    assert texts(page, ".band > p span") == ["4 of 5 still up", "4 of 7 still up"]

    page = view(at=last(), viewer="party")
    assert bodies()[5:] == [*["unknown"] * 5, "winged", "unknown"]


def test_a_sides_page_holds_no_secret():
    page, data = html("party"), str(data_of(html("party"))["combatants"])
    assert str(SECRET_HP) in html()
    assert str(SECRET_HP) not in page
    assert [kind for kind in ("barbarous", "animal", "undead", "plant", "mythical_beast") if kind in data] == [
        "mythical_beast"
    ]


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_falls_joins_and_exits_are_marked_and_the_last_fall_can_be_seen(view, viewport):
    page = view(viewport, viewer="party")
    signs = [each.get_attribute("aria-label") for each in page.locator(".plot .sign").all()]
    assert signs == [
        "falls in round 7",
        "falls in round 3",
        "leaves in round 6",
        "falls in round 8",
        "joins in round 4",
    ]
    fall = page.locator("[data-field=vitality] .row", has_text=NAMES["drake"]).locator(".span:not(.rest)")
    assert fall.bounding_box()["width"] >= 20

    page.click(".plot .sign.join")
    assert [position(page)] == seqs("combatant_joined")


def test_rounds_are_counted_once_though_one_began_twice(view):
    page = view()
    assert len(seqs("round_began", round=5)) == 2
    assert texts(page, ".tick") == [str(number) for number in range(1, ROUNDS + 1)]

    page.fill("#scrubber", str(seqs("round_began", round=4)[0]))
    page.keyboard.press("PageDown")
    assert position(page) == seqs("round_began", round=5)[1]


def test_a_search_reaches_lines_that_are_not_in_the_page(view):
    page = view()
    (fog,) = (each.seq for each in real_fight().encounter.events() if "毒の霧" in str(getattr(each, "command", "")))
    assert fog not in listed(page)

    page.fill("#search", "ｇｍ 毒ノ霧")
    assert listed(page) == [seqs("round_began", round=7)[0], fog]
    assert page.text_content("#found").startswith("Lines: 1 of ")
    page.keyboard.press("Enter")
    assert (position(page), texts(page, "[aria-current] .sentence")) == (fog, ["GM: 毒の霧"])

    page.fill("#search", "no such words")
    assert listed(page) == []
    page.keyboard.press("Escape")
    assert (texts(page, "[aria-current] .sentence"), page.text_content("#found")) == (["GM: 毒の霧"], "")


def test_scrolling_the_story_brings_the_rest(view):
    page = view()
    page.wait_for_function(
        f"() => {{ story.scrollTop = story.scrollHeight; return story.querySelector('[data-seq=\"{last()}\"]'); }}"
    )
    assert listed(page) == [line["seq"] for line in data_of(html())["lines"]]
    assert position(page) == 0


def test_the_filter_keeps_what_a_combatant_does_and_suffers(view):
    page = view()
    page.select_option("#who", label=NAMES["wolf"])
    shown = set(listed(page))
    for kind in ("turn_began", "damage_taken", "fell_unconscious"):
        assert shown >= set(seqs(kind, who="wolf")) != set()
    assert not shown & set(seqs("turn_began", who="sera"))

    page.click("#forward")
    assert NAMES["wolf"] in page.text_content("[aria-current]")


def test_jumps_go_round_their_moments_and_back_returns(view):
    page = view()
    falls = seqs("fell_unconscious")

    def jump(kind, **how):
        page.click(f"[data-jump={kind}]", **how)
        return position(page)

    assert [jump("fall") for _ in range(4)] == [*falls, falls[0]]
    assert texts(page, "[data-jump=fall]") == ["Falls 1/3"]
    assert jump("fall", modifiers=["Shift"]) == falls[-1]
    page.go_back()
    page.wait_for_function(f"() => scrubber.value === '{falls[0]}'")

    jump("override")
    assert texts(page, "[aria-current] .sentence") == [f"GM: Move {NAMES['bones']} by force"]
    page.keyboard.press("Home")
    assert jump("fumble") == seqs("check_made", automatic="failure")[0]
    assert [jump("arrival"), jump("arrival")] == seqs("combatant_joined") + seqs("combatant_left")


def test_the_keyboard_alone_reaches_everything(view):
    page = view()
    press = page.keyboard.press
    press("Tab")
    press("Enter")
    assert not page.is_visible("#fallen")
    reached = []
    for _ in range(17):
        press("Tab")
        reached.append(page.evaluate("document.activeElement.id || document.activeElement.dataset.jump"))
        assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") != "none"
    assert reached == [
        *("details", "search", "who", "fall", "fumble", "override", "arrival", "undo", "story", "zoom"),
        *("first", "back", "play", "forward", "last", "scrubber", "speed"),
    ]

    press("/")
    page.keyboard.type("falls unconscious")
    press("Shift+Enter")
    assert position(page) == seqs("fell_unconscious")[-1]
    for key in ("Tab", "Tab", "Space"):
        press(key)
    assert (position(page), page.evaluate("document.activeElement.dataset.jump")) == (
        seqs("fell_unconscious")[0],
        "fall",
    )


def test_it_works_in_firefox(firefox, tmp_path):
    (tmp_path / "fight.html").write_text(html("party", "ja"), encoding="utf-8")
    firefox.goto(tmp_path / "fight.html")

    firefox.click("[data-jump=fall]")
    assert firefox.text("[aria-current] .sentence").startswith(NAMES["wolf"])
    assert firefox.text(".card.down h3") == NAMES["wolf"]
    assert firefox.evaluate(f"({CUT})('.card, .card h3')") == []

    firefox.evaluate("speed.focus()")
    firefox.press("End")
    firefox.wait_for(f"location.hash === '#{last()}'")
    assert firefox.evaluate("speed.value") == "1"

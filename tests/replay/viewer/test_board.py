"""The board: what a view says of it, what a page keeps of it, and how Chromium draws it."""

from itertools import combinations
from pathlib import Path

import pytest

from bolas.hosts import ScenarioRun, load_scenario
from bolas.replay.story.views import View
from bolas.replay.viewer import part_assets, part_words, replay_page
from tests import browser
from tests.cast import fight, hero, ogre
from tests.replay.viewed_fights import data_of, neck_hold, seq_of, stored, texts

tab = browser.tab
EXAMPLES = Path(__file__).parents[3] / "examples"
WALL = [[14, -5000], [14, 5000]]
SONG = {"kind": "skill", "effects": [{"add": 1, "to": "willpower", "who": "allies", "within": 5}]}


def board_of(scene, viewer="gm"):
    return View.of(scene.encounter, viewer).board(scene.encounter.state)


def marks_at(data, seq):
    seqs, values = data["board"]["parts"]["marks"]
    return values[sum(each <= seq for each in seqs) - 1]


def last_seq(scene, kind):
    return max(each.seq for each in scene.encounter.events() if each.type == kind)


def example(name):
    run = ScenarioRun(load_scenario(EXAMPLES / f"{name}.toml"))
    list(run)
    return run


def in_a_line(*others, **options):
    return fight(hero(position=[0, 0]), ogre(position=[10, 0]), *others, distances=True, **options)


def test_a_fight_that_is_nowhere_has_no_board():
    assert board_of(neck_hold()) is None
    html = replay_page(stored(neck_hold())).html
    assert 'id="board"' not in html
    assert "function bolasBoard" not in html


def test_a_board_in_metres():
    board = board_of(example("mill-yard"), "party")
    assert board["walls"] == (((12, 4), (12, 14)), ((12, 14), (20, 14)))
    assert {who: (each["position"], each["down"]) for who, each in board["tokens"].items()} == {
        "mira": ([8, 0], False),
        "sol": ([-2, 3], False),
        "brute": ([11, 0], False),
        "hound-a": ([4, 11], True),
        "hound-b": ([6, 12], True),
    }
    assert board["skirmishes"] == [{"members": ["brute", "mira"], "centre": [11, 0], "radius": 3}]
    assert board["lines"] == [{"holder": "mira", "held": "brute", "kind": "binding"}]


def test_a_board_of_areas():
    board = board_of(fight(hero(), hero("sol", area="rear"), ogre(), ogre("imp", area="rear"), areas=True))
    assert {each["id"] for each in board["areas"]} == {"rear:party", "front", "rear:foes"}
    assert [each["area"] for each in board["tokens"].values()] == ["front", "rear:party", "front", "rear:foes"]
    assert [each["members"] for each in board["skirmishes"]] == [["mira", "ogre"]]


@pytest.mark.parametrize("form", ["distances", "areas"])
def test_someone_hidden_leaves_no_trace_on_another_sides_board(form):
    lurker = ogre("lurker", side="cult", hidden=True, **({"position": [900, 0]} if form == "distances" else {}))
    twins = [fight(hero(), ogre(), *more, **{form: True}) for more in ([], [lurker])]
    assert board_of(twins[0], "party") == board_of(twins[1], "party")
    assert board_of(twins[1])["tokens"]["lurker"]["hidden"] is True
    without, with_lurker = (data_of(replay_page(stored(each), viewer="party").html)["board"] for each in twins)
    assert without == with_lurker


def test_only_its_own_side_sees_an_aura():
    scene = in_a_line(ogre("bard", position=[20, 1], abilities=["Song"]), library={"Song": SONG})
    aura = {"who": "bard", "name": "Song", "centre": [20, 1], "radius": 5}
    assert [board_of(scene, each)["auras"] for each in ("gm", "foes", "party")] == [[aura], [aura], []]
    scene.when("apply_damage", target="bard", amount=60, reason="a falling rock")
    assert board_of(scene)["auras"] == []


@pytest.mark.parametrize(
    ("when", "is_shown"),
    [(["hp > 10"], True), (["hp < 10"], False), (["melee", "each.hp < 10"], True), (["melee", "hp < 10"], False)],
)
def test_an_aura_is_shown_while_it_could_apply_to_someone(when, is_shown):
    song = {**SONG, "effects": [{**SONG["effects"][0], "when": when}]}
    scene = in_a_line(ogre("bard", abilities=["Song"]), library={"Song": song})
    assert bool(board_of(scene)["auras"]) == is_shown


def test_an_aura_that_is_left_on_someone_goes_with_them():
    ward = {"kind": "skill", "use": {"who": "allies", "certain": True, "duration": 3}, "lasting": SONG["effects"]}
    scene = fight(
        hero(abilities=["Ward"]), hero("sol", position=[2, 2]), ogre(), distances=True, library={"Ward": ward}
    )
    assert board_of(scene)["auras"] == []
    scene.when("use", "mira", ability="Ward")
    assert [(each["who"], each["radius"]) for each in board_of(scene, "party")["auras"]] == [("sol", 5)]


def test_d6_shows_an_aim_before_its_roll_and_drags_the_held_along():
    scene = example("toll-bridge")
    assert board_of(scene, "foes")["lines"] == [{"holder": "kara", "held": "keeper", "kind": "hold"}]
    data = data_of(replay_page(stored(scene)).html)
    assert marks_at(data, seq_of(scene, "target_number_set")) == [{"kind": "aim", "who": "kara", "target": "keeper"}]
    assert [each["points"] for each in marks_at(data, last_seq(scene, "position_changed"))] == [
        [[10.5, 0], [4.5, 0]],
        [[12.5, 0], [6.5, 0]],
    ]


def test_a_line_is_drawn_to_the_end_of_its_range(view):
    bolt = {"kind": "skill", "use": {"shape": "line", "range": 20, "certain": True, "do": [{"harm": 1}]}}
    scene = fight(hero(abilities=["Bolt"]), ogre(), distances=True, library={"Bolt": bolt})
    scene.when("use", "mira", ability="Bolt", target="ogre")
    page = view(scene, at=scene.encounter.seq)
    assert texts(page, ".in-words li") == ["A line from mira to (20, 0)."]
    assert page.locator(".ray").count() == 1


def test_a_page_keeps_changes_and_marks_each_action():
    scene = example("mill-yard")
    data = data_of(replay_page(stored(scene)).html)
    assert len(data["board"]["parts"]["walls"][0]) == len(data["board"]["tokens"]["sol"][0]) == 1
    path = [[15, 9], [21, 14], [20, 15], [11, 15], [6, 12]]
    assert marks_at(data, last_seq(scene, "position_changed")) == [{"kind": "path", "who": "hound-b", "points": path}]
    assert marks_at(data, seq_of(scene, "attack_hit")) == [{"kind": "aim", "who": "mira", "target": "brute"}]
    assert marks_at(data, last_seq(scene, "turn_began")) == []
    assert marks_at(data, last_seq(scene, "damage_taken")) == [{"kind": "circle", "centre": [5, 11], "radius": 3}]


def test_an_undo_is_no_move():
    scene = in_a_line()
    scene.when("move", "mira", to=[2, 0])
    scene.encounter.undo()
    data = data_of(replay_page(stored(scene)).html)
    assert [each["position"] for each in data["board"]["tokens"]["mira"][1]] == [[0, 0], [2, 0], [0, 0]]
    assert marks_at(data, scene.encounter.seq) == []


@pytest.fixture
def view(tab, tmp_path):
    def open_page(scene, context=None, **settings):
        path = tmp_path / "fight.html"
        path.write_text(replay_page(stored(scene), **settings).html, encoding="utf-8")
        return tab(path, **(context or {}))

    return open_page


def middle_of(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + page.evaluate("scrollY")


def test_each_moment_is_drawn_to_scale_in_one_frame(view):
    scene = example("mill-yard")
    page = view(scene)
    sol, mira = (middle_of(page, f"[data-token={who}] .body") for who in ("sol", "mira"))
    metre = (mira[0] - sol[0]) / 2

    page.fill("#scrubber", str(seq_of(scene, "spell_cast")))
    assert middle_of(page, "[data-token=sol] .body") == pytest.approx(sol, abs=0.01)
    assert middle_of(page, ".blast") == pytest.approx((mira[0] + 5 * metre, mira[1] + 11 * metre), abs=1)
    assert float(page.get_attribute(".blast", "r")) == pytest.approx(3 * metre, abs=1)
    assert texts(page, ".acting .name") == ["Sol"]
    assert texts(page, ".in-words li") == [
        "Walls: 2.",
        "In a skirmish: Brute, Mira.",
        "Mira holds a line to Brute.",
        "A circle of radius 3 m at (5, 11).",
    ]
    page.keyboard.press("End")
    assert texts(page, ".token.down .name") == ["Hound A", "Hound B"]
    assert browser.axe_violations(page) == []


def test_a_token_selects_its_card_by_pointer_or_key(view):
    page = view(example("mill-yard"))
    page.click("[data-token=brute] .halo", force=True)
    page.keyboard.press("End")
    assert texts(page, ".card.selected h3") == ["Brute"]
    page.press("[data-token=sol]", "Enter")
    assert texts(page, ".card.selected h3") == ["Sol"]
    page.keyboard.press("Space")
    assert (page.locator(".card.selected").count(), page.get_attribute("#play", "aria-label")) == (0, "Play")


def test_a_long_wall_does_not_shrink_the_fight_and_walls_change(view):
    scene = in_a_line(walls=[WALL])
    scene.when("set_walls", walls=[], reason="it falls")
    page = view(scene)
    assert middle_of(page, "[data-token=ogre] .body")[0] - middle_of(page, "[data-token=mira] .body")[0] > 300
    assert page.get_attribute(".map .walls", "d").count("M") == 1
    page.keyboard.press("End")
    assert not page.get_attribute(".map .walls", "d")


@pytest.mark.parametrize("form", ["distances", "areas"])
@pytest.mark.parametrize("count", [10, 38])
def test_a_crowd_on_one_point_stays_legible_on_a_phone(view, form, count):
    name = "<img src=x onerror=alert(1)>" + "W" * 99
    crowd = [ogre(f"o{each}", name=f"Goblin Archer {each}") for each in range(count)]
    scene = fight(hero(name=name), ogre("__proto__"), *crowd, **{form: True})
    page = view(scene, {"viewport": {"width": 340, "height": 700}, "color_scheme": "dark"}, language="ja")

    boxes = page.eval_on_selector_all(
        ".token :is(.body, .name)", "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) == 2 * (count + 2)
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        assert min(across, min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])) <= 3
    assert len(set(texts(page, ".token .name"))) == count + 2
    assert page.text_content("[data-token=mira] title").startswith(name)
    assert (page.locator("img").count(), page.evaluate("document.documentElement.scrollWidth")) == (0, 340)
    assert browser.axe_violations(page) == []


def test_a_move_between_areas(view):
    scene = fight(hero(area="rear"), ogre(), areas=True)
    scene.when("move", "mira", area="front")
    page = view(scene)
    assert page.locator(".area.skirmish").count() == 0
    page.keyboard.press("End")
    assert texts(page, ".area.skirmish text") == ["Front line"]
    assert texts(page, ".in-words li") == ["In a skirmish: mira, ogre.", "mira came from Rear: party."]
    assert page.locator(".board .path").count() == 1


@pytest.mark.parametrize(("form", "under_ogre"), [("distances", [[10, 0], None]), ("areas", [None, "front"])])
def test_another_page_can_map_a_pointer(tab, tmp_path, form, under_ogre):
    scene, assets = fight(**{form: True}), part_assets()
    path = tmp_path / "own.html"
    path.write_text(
        f"<!doctype html><meta charset=utf-8><style>{assets.style}</style><body><script>{assets.script}</script>",
        "utf-8",
    )
    page = tab(path)
    page.evaluate(
        """([words, json]) => {
            const board = bolasBoard(bolasParts(words));
            document.body.append(board.node);
            board.draw(json);
            board.node.onclick = (event) => {
                window.hit = [board.tokenAt(event), board.pointAt(event), board.areaAt(event)];
            };
        }""",
        [part_words(scene.encounter.ruleset), board_of(scene)],
    )
    page.mouse.click(*middle_of(page, "[data-token=ogre] .body"))
    assert page.evaluate("hit") == ["ogre", *under_ogre]

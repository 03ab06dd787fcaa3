"""The table's board, by mouse, touch and keys, in real Chromium."""

import re
from pathlib import Path

import pytest
from PIL import Image

from bolas.encounter.text.catalogue import Catalogue
from bolas.hosts.campaign.imports import import_paths
from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import hero, ogre, whip
from tests.hosts.web.evening import DESKTOP, PHONE, begin, call, choose, is_in_view, shows, sit
from tests.rules.d6.kit import kara, thug

STATUS = ".table-board [role=status]"
MAP = ".table-board .map"
PLACES = {"Gald": [0, 0], "Kai": [0, 5], "Twin": [0, -5], "Sela": [-6, 2], "guard": [16, 4], "wyrm": [18, -5]}
WALL = [[6, -8], [6, -2]]
FIND = """([metres]) => {
    // The grid's own numbers say where a point is.
    const picture = document.querySelector(".table-board .map > svg"), box = picture.getBoundingClientRect();
    const along = (selector, name, off, wanted) => {
        const [[a, p], [b, q]] = [...picture.querySelectorAll(selector)]
            .map((each) => [Number(each.textContent.replace("−", "-")), Number(each.getAttribute(name)) + off]);
        return p + (wanted - a) * (q - p) / (b - a);
    };
    return [box.x + along("text[y='11']", "x", -3, metres[0]), box.y + along("text[x='3']", "y", 3, metres[1])];
}"""


def phone(width=390, height=720):
    return PHONE | {"viewport": {"width": width, "height": height}}


class Fight:
    """A fight at the table, with the GM's link and the party's."""

    def __init__(self, link, name, *cast, **settings):
        self.link, self.name = link, name
        self.of_gm, self.of_party = begin(link, name, *cast, dice="auto", **settings)

    @classmethod
    def at_real_size(cls, link, name, **options):
        (found,) = import_paths([Path(__file__).with_name("real-size.toml")], Catalogue("en"))["scenarios"]
        cast = [each["combatant"] for each in found["entries"]]
        for each in cast if options else ():
            each.pop("area", None)
            key = next((key for key in PLACES if key == each["id"] or key in each["name"]), None)
            each |= {"position": PLACES.get(key, [-6, -4]), "speed": 12}
        return cls(link, name, *cast, options=options or found["options"])

    def __call__(self, method, **params):
        return call(self.link, method, encounter=self.name, **params)["result"]

    def do(self, do, **keys):
        return self("do", command={"do": do, **keys})

    @property
    def board(self):
        return self("view")["board"]

    @property
    def commands(self):
        """All that were given since the start."""
        return [each["command"] for each in self("events")["events"] if "command" in each][1:]

    def id_of(self, name):
        return next(who for who, each in self.board["tokens"].items() if name in each["name"])

    def place_of(self, who):
        token = self.board["tokens"][who]
        return token["position"] or token["area"]

    def seen_by(self, page):
        page.wait_for_selector(f".table-board[data-seq='{self('view')['seq']}'] .token")
        return page

    def changing(self, page, act):
        """Do something at a page, and wait until its board shows what came of it."""
        before = self.seen_by(page).get_attribute(".table-board", "data-seq")
        act()
        page.wait_for_selector(f".table-board:not([data-seq='{before}'])")
        self.seen_by(page)


def on_board(page, name):
    sit(page, name).click("#show-board")
    page.wait_for_selector(".table-board .token")
    return page


def token(page, who):
    return page.locator(f".table-board [data-token='{who}']")


def middle(locator):
    box = locator.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def at(page, where):
    """Return the pixel of a point in metres, or of a token by its id."""
    return middle(token(page, where).locator(".halo")) if isinstance(where, str) else page.evaluate(FIND, [where])


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, pixel):
        self.page.mouse.move(*pixel)
        self.page.mouse.down()

    def move(self, pixel):
        self.page.mouse.move(*pixel, steps=4)

    def lift(self):
        self.page.mouse.up()

    def hold(self, start, end):
        pixels = [at(self.page, each) for each in (start, end)]
        self.press(pixels[0])
        self.move(pixels[1])

    def drag(self, start, end):
        self.hold(start, end)
        self.lift()


class Fingers(Mouse):
    def __init__(self, page):
        self.page, self._session = page, page.context.new_cdp_session(page)

    def _send(self, kind, pixels):
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(pixels)]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def press(self, *pixels):
        self._send("touchStart", pixels)

    def move(self, *pixels):
        self._send("touchMove", pixels)

    def lift(self):
        self._send("touchEnd", [])


def near(point):
    return pytest.approx(point, abs=0.35)


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def press(page, name):
    page.locator(".table-board").get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("size", [(390, 720), (720, 390)])
def test_a_finger_drags_its_own_token_whatever_others_do_meanwhile(tab, gm_link, size):  # noqa: F811
    fight = Fight.at_real_size(gm_link, f"drag-{size[0]}", distances=True, walls=[WALL])
    gald, page = fight.id_of("Gald"), on_board(tab(fight.of_party, **phone(*size)), "Gald")
    fingers = Fingers(page)
    assert is_in_view(page, ".table-board") and is_in_view(page, "bolas-panel")

    fingers.hold(gald, [4, 3])
    shows(
        page,
        STATUS,
        re.compile(r"moves (4\.[789]|5(\.[123])?) m\. Limited Move 3 m · Normal Move 12 m · Full Move 36 m"),
    )
    assert page.locator(".guides .ring").count() == 3
    assert not axe_violations(page)
    # Someone leaves the frame, and the dragged token is drawn anew.
    fight.do("place", target="wyrm", to=[90, 0])
    fight.do("place", target=gald, to=[0, 1])
    fight.seen_by(page)
    fight.changing(page, fingers.lift)
    assert fight.place_of(gald) == near([4, 3])
    assert 0 < at(page, "wyrm")[0] < size[0]

    seq, before = fight("view")["seq"], at(page, "wyrm")
    fingers.drag(gald, [70, 3])
    shows(page, f"{STATUS}.refused", "further than")
    page.wait_for_selector(".ghost", state="detached")
    # Another's token is not picked up: the map is panned.
    fingers.drag("wyrm", [60, 0])
    assert at(page, "wyrm")[0] < before[0] - 30
    assert fight("view")["seq"] == seq


def test_taps_target_a_foe_and_move_round_a_wall_and_two_fingers_zoom(tab, gm_link):  # noqa: F811
    fight = Fight.at_real_size(gm_link, "taps", distances=True, walls=[WALL])
    twin, page = fight.id_of("Twin"), on_board(tab(fight.of_party, **phone()), "Twin")
    page.touchscreen.tap(*at(page, "wyrm"))
    shows(page, "bolas-panel .path h3", "Salt wyrm")

    page.touchscreen.tap(*at(page, [10, -5]))
    # By an end of the wall: 6.7 m and then 5 m, and a little more to clear it.
    shows(page, STATUS, re.compile(r"moves 1[12](\.\d)? m"))
    fight.changing(page, lambda: press(page, "Move here"))
    assert fight.place_of(twin) == near([10, -5])

    def span():
        return at(page, [10, 0])[0] - at(page, [0, 0])[0]

    fingers, before, (x, y) = Fingers(page), span(), middle(page.locator(MAP))
    fingers.press([x - 30, y], [x + 30, y])
    fingers.move([x - 60, y], [x + 60, y])
    fingers.lift()
    assert span() == pytest.approx(2 * before, rel=0.05)
    press(page, "Show everyone")
    assert span() == pytest.approx(before, rel=0.05)


def test_a_circle_shows_who_is_in_it_friends_too_before_it_is_cast(tab, gm_link):  # noqa: F811
    sol = hero("sol", name="Sol", position=[0, 0], mp=50, magic={"sorcerer": {"level": 6, "power": 9}})
    cast = sol, hero(name="Mira", position=[10, 4]), ogre(name="Ogre", position=[14, 4])
    fight = Fight(gm_link, "circle", *cast, ogre("lurker", position=[13, 3], hidden=True), options={"distances": True})
    page = sit(tab(fight.of_party, **DESKTOP), "Sol")
    choose(page, "Cast a spell")
    page.click(".opens:has-text('Level 6')")
    page.locator(".offer").filter(has_text="Fireball").locator(".more").click()
    shows(page, STATUS, "Catches Ogre.")

    def caught():
        return page.locator("[data-caught]").evaluate_all("all => all.map((each) => each.dataset.caught)")

    page.mouse.click(*at(page, [12, 4]))
    shows(page, STATUS, "Catches Mira (friend), Ogre.")
    assert caught() == ["mira", "ogre"]
    assert page.inner_text(".path h3") == "Fireball"
    Mouse(page).drag([12, 4], [15, 4])
    shows(page, STATUS, "Catches Ogre.")
    assert caught() == ["ogre"]
    fight.changing(page, lambda: choose(page, "Confirm"))
    (command,) = [each for each in fight.commands if each["do"] == "cast"]
    assert command["centre"] == near([15, 4])


def test_keys_move_a_token_and_a_cursor_in_d6(tab, gm_link):  # noqa: F811
    cast = kara(name="Kara", position=[0, 0], speed=10), thug(name="Thug", position=[12, 0])
    fight = Fight(gm_link, "keys", *cast, ruleset="d6", options={"distances": True}, first=cast[0]["side"])
    page = fight.seen_by(tab(fight.of_party, **DESKTOP))
    page.get_by_role("button", name=re.compile(r"Thug.*at \(12, 0\)")).focus()
    keys(page, "ArrowLeft")
    shows(page, STATUS, "Thug is not yours to move.")

    keys(page, "Shift+Tab", "ArrowDown", "Escape", *["ArrowRight"] * 3, *["ArrowUp"] * 4)
    shows(page, STATUS, "Kara moves 5 m. A new move 10 m")
    fight.changing(page, lambda: keys(page, "Enter"))
    assert fight.place_of("kara") == [3, -4]
    assert page.evaluate("document.activeElement.dataset.token") == "kara"

    keys(page, "Shift+Tab", "ArrowRight", "Shift+ArrowRight", "Enter")
    shows(page, STATUS, "Kara moves 1.1 m. Rest of this move 5 m")
    fight.changing(page, lambda: keys(page, "Enter"))
    assert fight.place_of("kara") == [4.1, -4]


def test_the_areas_take_drags_and_keys_and_give_a_refusals_reason(tab, gm_link):  # noqa: F811
    fight = Fight.at_real_size(gm_link, "areas")
    sela, gald = fight.id_of("Sela"), fight.id_of("Gald")
    page, gm = on_board(tab(fight.of_party, **phone()), "Sela"), fight.seen_by(tab(fight.of_gm, **DESKTOP))
    fingers = Fingers(page)
    assert not axe_violations(page)

    fingers.press(at(page, sela))
    fingers.move(middle(page.locator(".area").filter(has_text="Rear: Foes")))
    fingers.lift()
    shows(page, f"{STATUS}.refused", "front")
    assert fight.place_of(sela) == "rear:party"
    fight.changing(page, lambda: fingers.drag(sela, "wyrm"))
    assert fight.place_of(sela) == "front"

    # It is not their turn, so the GM places them, out of a skirmish though it is.
    fight.changing(gm, lambda: Mouse(gm).drag(gald, fight.id_of("Rook")))
    token(gm, "wyrm").focus()
    fight.changing(gm, lambda: keys(gm, "ArrowRight", "Enter"))
    assert [fight.place_of(who) for who in (gald, "wyrm")] == ["rear:party", "rear:foes"]


def test_the_gm_moves_by_the_rules_places_anyone_and_hides_and_reveals(tab, gm_link):  # noqa: F811
    fight = Fight.at_real_size(gm_link, "gm", distances=True)
    gm, player = fight.seen_by(tab(fight.of_gm, **DESKTOP)), on_board(tab(fight.of_party, **phone()), "Kai")
    mouse, gald = Mouse(gm), fight.id_of("Gald")
    fight.changing(gm, lambda: mouse.drag(gald, [5, 0]))
    fight.changing(gm, lambda: mouse.drag("wyrm", [12, -3]))
    press(gm, "Place")
    fight.changing(gm, lambda: mouse.drag(gald, [8, 4]))
    given = [each["do"] for each in fight.commands]
    assert given == ["move", "place", "place"]
    assert [fight.place_of(who) for who in (gald, "wyrm")] == [near([8, 4]), near([12, -3])]

    gm.mouse.click(*at(gm, "wyrm"))
    fight.changing(gm, lambda: press(gm, "Hide"))
    token(player, "wyrm").wait_for(state="detached")
    assert not axe_violations(gm)
    press(gm, "Reveal")
    token(player, "wyrm").wait_for()


def test_the_gm_draws_and_erases_walls_and_loses_none_of_another_tabs(tab, gm_link):  # noqa: F811
    fight = Fight.at_real_size(gm_link, "walls", distances=True)
    gm = fight.seen_by(tab(fight.of_gm, **DESKTOP))
    mouse = Mouse(gm)
    press(gm, "Walls")
    mouse.hold([5, -4], [5, 3])
    fight.do("set_walls", walls=[WALL := [[-3, -3], [-3, 3]]])
    fight.changing(gm, mouse.lift)
    for corner in ([5.2, 3.2], [10, 3], [10, 6], [10, 6]):
        gm.mouse.click(*at(gm, corner))
    shows(gm, ".table-board .in-words", "Walls: 4.")
    assert fight.board["walls"] == [WALL, [[5, -4], [5, 3]], [[5, 3], [10, 3]], [[10, 3], [10, 6]]]

    press(gm, "Erase")
    fight.changing(gm, lambda: gm.mouse.click(*at(gm, [7.5, 3.2])))
    assert fight.board["walls"] == [WALL, [[5, -4], [5, 3]], [[10, 3], [10, 6]]]

    press(gm, "Walls")
    token(gm, fight.id_of("Gald")).focus()
    fight.changing(gm, lambda: keys(gm, "ArrowRight", "Enter", "ArrowDown", "ArrowDown", "Enter", "Escape"))
    assert fight.board["walls"][-1] == [[1, 0], [1, 2]]


def give(page, name, file):
    with page.expect_file_chooser() as asked:
        press(page, name)
    asked.value.set_files(file)


def test_the_gm_lays_a_background_and_gives_portraits_which_players_see(tab, gm_link, tmp_path):  # noqa: F811
    # Noise, so that it is far past what the server takes until the page has shrunk it.
    Image.effect_noise((5000, 2500), 90).save(tmp_path / "map.jpg")
    Image.new("RGB", (900, 1400), "teal").save(tmp_path / "face.webp")
    (tmp_path / "drawing.png").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    fight = Fight.at_real_size(gm_link, "pictures", distances=True)
    gm, player = fight.seen_by(tab(fight.of_gm, **DESKTOP)), on_board(tab(fight.of_party, **phone()), "Kai")

    gm.mouse.click(*at(gm, "guard-b"))
    give(gm, "Portrait", tmp_path / "drawing.png")
    shows(gm, f"{STATUS}.refused", "not a whole PNG, JPEG or WebP")
    give(gm, "Portrait", tmp_path / "face.webp")
    token(player, "guard-c").locator(".portrait").wait_for()
    assert player.locator(".portrait").count() == 3

    press(gm, "Picture")
    give(gm, "Choose a picture", tmp_path / "map.jpg")
    width = gm.get_by_label("Width (m)")
    width.wait_for()
    (x, y) = fight("pictures")["background"]["corner"]
    width.fill("20")
    width.press("Enter")
    with gm.expect_response(
        lambda reply: f'"corner":[{x},' not in (sent := reply.request.post_data or "") and "corner" in sent
    ):
        Mouse(gm).drag([4, 0], [9, 2])
    laid = fight("pictures")["background"]
    assert (laid["corner"], laid["width"]) == (near([x + 5, y + 2]), 20)
    metre = (at(player, [10, 0])[0] - at(player, [0, 0])[0]) / 10
    player.wait_for_function(
        "(wide) => Math.abs(document.querySelector('.backcloth').getAttribute('width') / wide - 1) < 0.04",
        arg=20 * metre,
    )
    assert float(player.get_attribute(".backcloth", "height")) == pytest.approx(10 * metre, rel=0.04)
    assert not axe_violations(gm)
    press(gm, "Remove")
    player.wait_for_selector(".backcloth[width='0']", state="attached")


def test_a_line_joins_holder_and_held_and_a_fight_that_is_nowhere_has_no_board(tab, gm_link):  # noqa: F811
    cast = hero(weapons=[whip()], position=[0, 0]), ogre(position=[3, 0])
    fight = Fight(gm_link, "line", *cast, options={"distances": True})
    fight.do("add_binding", target="ogre", location="legs", holder="mira", weapon="whip", reason="Caught.")
    page = fight.seen_by(tab(fight.of_party, **DESKTOP))
    assert page.locator(f"{MAP} .lines").count() == 1

    page = tab(Fight(gm_link, "nowhere", hero(), ogre()).of_party, **phone())
    page.wait_for_selector("bolas-panel [data-seq]")
    assert page.is_hidden(".table-board") and page.is_hidden("#show-board")

"""The mod, in a real PlanarAlly. `test_tabletop.py` has the tests that need none."""

import json
import re
import subprocess
from contextlib import ExitStack

import pytest

from tests.browser import tab  # noqa: F401
from tests.cast import EXAMPLES
from tests.clients.javascript import example
from tests.clients.planarally import ADDRESS, RESTART, Person, needs_planarally
from tests.hosts.web.evening import BOSS_HP, call, serving

pytestmark = needs_planarally
BLUE = "#bfe0ee"


class Table:
    """A `bolas table` that can be stopped, and started again at the same address."""

    def __init__(self, store):
        self.store, self.port, self.running = store, 0, ExitStack()

    def start(self, *options):
        self.link = self.running.enter_context(serving(self.store, *options, port=self.port))
        self.port = re.search(r":(\d+)/", self.link)[1]

    def stop(self):
        self.running.close()

    def ask(self, method, **params):
        encounter = call(self.link, "campaign")["result"]["fights"][-1]["encounter"]
        return call(self.link, method, encounter=encounter, **params)["result"]

    def commands(self):
        """Return all that was played after the start."""
        return [each["command"] for each in self.ask("events")["events"] if each.get("command")][1:]


@pytest.fixture
def table(tmp_path):
    made = Table(tmp_path / "table.sqlite")
    made.start("--allow-origin", ADDRESS)
    yield made
    made.stop()


@pytest.fixture
def gm(tab, bolas, tmp_path):  # noqa: F811
    assert bolas("mod", "planarally", tmp_path / "bolas.pam").status == 0
    person = Person(tab, "gm")
    person.found()
    person.upload(tmp_path / "bolas.pam")
    return person


def player(tab, name, gm):  # noqa: F811
    person = Person(tab, name)
    person.join(gm)
    return person


@pytest.fixture
def sheets(tmp_path):
    """The mill yard's cast, with HP that can be recognised, and one who lies in wait."""
    scenario, _ = example("mill-yard")
    mira, sol, brute, hound = scenario["combatant"]
    mira["initiative"] = 9
    brute["sections"][0]["hp"] = BOSS_HP
    hound["reputation"] = 2
    sol["knowledge"] = 9
    lurker = brute | {"id": "lurker", "name": "Lurker"}
    files = {}
    for sheet in (mira, sol, brute, hound, lurker):
        files[sheet["id"]] = tmp_path / f"{sheet['id']}.json"
        files[sheet["id"]].write_text(json.dumps({k: v for k, v in sheet.items() if k not in ("position", "copies")}))
    return files


def test_a_gm_and_two_players_play_a_whole_fight(tab, gm, table, sheets, bolas, tmp_path):  # noqa: F811
    # A square is 5 feet, which is 1.5 m.
    gm.connect(table.link)
    mira, sol = gm.new_token("Mi", (2, 3), BLUE), gm.new_token("So", (1, 5), BLUE)
    brute, hound, pup = gm.new_token("Br", (9, 3)), gm.new_token("H1", (12, 10)), gm.new_token("H2", (13, 11))
    door = gm.new_wall((12, 5), (13, 8))
    gm.drop(sheets.pop("mira"), (2, 3))
    gm.window.locator("[type=file]").set_input_files(list(sheets.values()))
    gm.reads("Sheets kept: 4")
    for square, sheet in {(1, 5): "Sol", (9, 3): "Brute", (12, 10): "Hound", (13, 11): "Hound"}.items():
        gm.give(square, sheet)
    gm.use_layer("dm")
    lurker = gm.new_token("Lu", (14, 6))
    gm.give((14, 6), "Lurker")
    gm.use_layer("tokens")
    one, two = player(tab, "one", gm), player(tab, "two", gm)
    everyone = (gm, one, two)
    one.reads("Waiting for the GM")
    gm.share(mira, one)
    gm.share(sol, two)
    gm.press("Begin the fight")

    # Each prompt reaches its own player.
    one.reads("Mira: roll 2d for Initiative")
    two.reads("Mira rolls for Initiative")
    assert two.window.locator(".faces").count() == 0
    one.roll(6, 5)
    two.roll(1, 2)
    view = table.ask("view")
    assert view["combatants"]["mira"]["position"] == [3, 4.5]
    assert sorted(view["board"]["walls"])[0] in ([[17.3, 6.8], [17.3, 11.3]], [[17.3, 6.8], [18.8, 6.8]])
    two.menu((12, 10), "Identify Hound")
    two.roll(5, 5)

    # A drag is a move, and one that is refused goes back.
    one.drag((2, 3), (7, 3))
    for person in everyone:
        person.sees(mira, (7, 3))
    two.drag((1, 5), (3, 5))
    two.reads("Mira is in the middle of their turn")
    for person in everyone:
        person.sees(sol, (1, 5))

    # An undo moves the token, and the GM places anyone.
    gm.press("Undo")
    for person in everyone:
        person.sees(mira, (2, 3))
    gm.press("Redo")
    one.sees(mira, (7, 3))
    gm.use_layer("dm")
    gm.drag((14, 6), (15, 4))
    gm.hears("(22.5, 6)")
    gm.use_layer("tokens")

    # The whip, with a reload of every page and a restart of Bolas in the middle of its rolls.
    one.menu((9, 3), "Attack Brute with whip…")
    one.press("aiming at the neck")
    one.roll(5, 5)
    before = table.commands()
    table.stop()
    for person in everyone:
        person.reads("Bolas does not answer")
    gm.drag((12, 10), (10, 10))
    gm.sees(hound, (12, 10))
    for person in everyone:
        person.enter()
        person.reads("Bolas does not answer")
    table.start("--allow-origin", ADDRESS)
    one.roll(3, 4)
    for person in everyone:
        person.hears("Brute is choking.")
        assert person.chat().count("Mira attacks Brute") == 1
        assert {"held", "choking"} <= {*person.painted()}
    gm.sees(lurker, (15, 4))
    one.press("End the turn")
    two.reads("Sol's turn")
    assert table.commands() == [*before, {"do": "end_turn", "actor": "mira"}]

    if RESTART:
        before = table.commands()
        restart = subprocess.Popen(RESTART, shell=True)
        two.reads("its server does not answer")
        assert restart.wait() == 0
        for person in everyone:
            person.window.get_by_text("its server does not answer").wait_for(state="detached")
            person.hears("Brute is choking.")
            person.sees(mira, (7, 3))
            assert person.chat().count("Mira attacks Brute") == 1
        assert table.commands() == before

    # An area spell, aimed on the map. Both hounds have 14 HP, and [4,4] on Power 20 is 6, with 10 of Magic Power.
    two.click((12, 10), button="right")
    two.entry(re.compile(r"Energy Bolt on Hound\s+5 MP · hit 97%")).wait_for()
    two.click((4, 1))
    two.press("Cast a spell")
    two.press("Level 6")
    two.press("Fireball")
    two.click((12, 11))
    two.window.locator("[role=status]").filter(has_text="Hound (2)").wait_for()
    two.press("Confirm")
    for _ in ("casting", "damage", "damage"):
        two.roll(4, 4)
    for person in everyone:
        person.sees_fallen(hound)
        person.sees_fallen(pup)
    gm.reads("To act")
    gm.press("Undo")
    gm.press("Undo")
    for person in everyone:
        person.sees_fallen(hound, False)
    gm.press("Redo")
    gm.press("Redo")
    one.sees_fallen(hound)

    # A door opens, and Bolas plays the foes, up to the player's roll and on from it.
    gm.set(door, "setBlocksMovement", False)
    until(lambda: not table.ask("view")["board"]["walls"], gm)
    gm.press("Play the foes")
    one.press("Always roll for me")
    gm.reads("Lurker's turn")

    # So far, no player has had a word of the lurker, a foe's HP, the GM's token or another's.
    token_of = {each["label"].split()[0]: each["token"] for each in table.ask("links")["links"]}
    for person, other in ((one, two), (two, one)):
        heard = "".join(person.received) + person.page.content() + person.run("JSON.stringify(localStorage)")
        assert all(each in heard for each in (token_of[person.name], "Brute is choking", brute, "Board.Floor.Set"))
        for secret in (table.link.partition("token=")[2], token_of[other.name], "Lurker", "lurker", lurker):
            assert secret not in heard
        assert not re.search(rf"(?<![\w.-])({BOSS_HP}|{BOSS_HP - 6})(?![\w.-])", heard)
    assert f"{BOSS_HP - 6}" in "".join(gm.received)

    # Acting reveals it where it really is, and an invisible foe leaves the players' browsers.
    gm.press("Make a move towards Mira")
    two.hears("Lurker comes into view.")
    x, y = table.ask("view")["combatants"]["lurker"]["position"]
    two.sees(lurker, (x / 1.5, y / 1.5))
    gm.set(lurker, "setIsInvisible", True)
    two.sees_no(lurker)
    assert table.ask("view")["combatants"]["lurker"]["hidden"]
    gm.until("!state.properties.readonly.data.get(getLocalId(id)).isInvisible", id=lurker)
    gm.press("Undo")
    two.until("state.properties.readonly.data.get(getLocalId(id, false))?.isInvisible === false", id=lurker)

    gm.press(re.compile("^End$"))
    gm.reads("Begin the fight")
    one.drag((7, 3), (4, 8))
    gm.sees(mira, (4, 8))
    (tmp_path / "fight.jsonl").write_text(table.ask("export")["log"], encoding="utf-8")
    assert bolas("audit", tmp_path / "fight.jsonl").status == 0


def until(look, person):
    for _ in range(600):
        if look():
            return
        person.page.wait_for_timeout(100)
    pytest.fail("It never came about.")


def test_a_gm_who_does_the_wrong_thing_is_told_and_loses_nothing(tab, gm, table, tmp_path):  # noqa: F811
    gm.connect("http://example")
    gm.reads("That is not the link")
    table.stop()
    gm.connect(table.link)
    gm.reads("Bolas does not answer")
    table.start()
    gm.connect(table.link)
    gm.reads(f"must start it with: bolas table --allow-origin {ADDRESS}")
    table.stop()
    table.start("--allow-origin", ADDRESS)
    gm.connect(f"{table.link}x")
    gm.reads("does not accept this link")
    gm.connect(f"The GM's link: {table.link} ")
    gm.press("Begin the fight")
    gm.reads("needs a character and a foe")

    # A D6 fight, where a square is 1 m.
    kara, thug = gm.new_token("Ka", (3, 3), BLUE), gm.new_token("Th", (4, 3))
    (tmp_path / "torn.json").write_text('{"id": ')
    gm.window.locator("[type=file]").set_input_files([EXAMPLES / "tavern-brawl.toml", tmp_path / "torn.json"])
    gm.reads("torn.json")
    gm.give((4, 3), "kara")
    gm.give((3, 3), "kara")
    gm.give((4, 3), "thug")
    gm.run("systems.locationSettings.setUnitSizeUnit('cubits', undefined, true)")
    gm.press("Begin the fight")
    gm.window.get_by_role("alert").get_by_text("Set it to m, ft").wait_for()
    gm.run("systems.locationSettings.setUnitSizeUnit('m', undefined, true)")
    gm.run("systems.locationSettings.setUnitSize(1, undefined, true)")
    one = player(tab, "one", gm)
    gm.share(thug, one)
    gm.press("Begin the fight", click_count=2)
    assert len(call(table.link, "campaign")["result"]["fights"]) == 1

    # Owning a foe's token is no seat on its side.
    one.window.locator("[data-seq]").wait_for()
    assert [(each["side"], each["watches"]) for each in table.ask("links")["links"]] == [("party", True)]
    gm.share(kara, one)
    one.window.locator("[data-id=kara]").wait_for()
    one.drag((4, 3), (8, 8))
    one.window.get_by_role("alert").get_by_text(re.compile(r"\w")).wait_for()
    gm.sees(thug, (4, 3))

    # Another scale and a token that is deleted move nobody.
    gm.run("systems.locationSettings.setUnitSize(10, undefined, true)")
    gm.click((3, 3))
    gm.page.keyboard.press("Delete")
    gm.reads("No token on this map: kara")
    gm.page.keyboard.press("Control+z")
    gm.give((3, 3), "kara")
    one.window.locator("[data-id=kara]").wait_for()
    gm.window.get_by_text("No token on this map").wait_for(state="detached")
    assert table.commands() == []

    # A drag may begin on a token's very middle.
    gm.run("[(state.position.mutable.zoom = 1), systems.floors.invalidateSectors()]")
    gm.drag((4, 3), (4, 5), aside=0)
    one.sees(thug, (4, 5))
    gm.press("Undo")
    one.sees(thug, (4, 3))

    # A shove goes 3 m, and a reinforcement joins once.
    one.click((4, 3))
    one.press(re.compile("^Shove"))
    gm.press("no defence")
    one.roll(5, 5, 4)
    for person in (gm, one):
        person.sees(thug, (7, 3))
    gm.new_token("T2", (9, 9))
    gm.give((9, 9), "thug")
    gm.press("Join the fight", click_count=2)
    one.hears("joins")
    assert len(table.ask("view")["combatants"]) == 3

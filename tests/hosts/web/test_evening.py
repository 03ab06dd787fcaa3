"""A whole evening in real Chromium: from sheet files, through a fight, to the next one."""

import json
import zipfile

from bolas.replay import FileStore, audit
from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import EXAMPLES
from tests.hosts.web.evening import (
    DESKTOP,
    PARTY,
    PHONE,
    aim,
    choose,
    moving,
    play,
    roll,
    serving,
    sheet_files,
    sheets,
    shows,
    sit,
)


def set_copies(gm, who, count):
    gm.fill(f"[data-id={who}] [name=copies]", str(count))
    gm.press(f"[data-id={who}] [name=copies]", "Tab")


def test_from_files_to_the_next_fight(tab, tmp_path):  # noqa: F811
    with serving(tmp_path / "fights") as link:
        # The GM drops the group's files in, with one that is no sheet.
        gm = tab(link, **DESKTOP)
        (tmp_path / "notes.json").write_text("{ half a thought", encoding="utf-8")
        gm.set_input_files(".drop input", [*sheet_files(tmp_path), tmp_path / "notes.json"])
        shows(gm, "[role=status]", "kept for next time: 7")
        shows(gm, ".complaints", "notes.json")
        assert str(tmp_path.parent) not in gm.inner_text(".complaints")

        # A figure is corrected, but not to one that cannot be.
        gm.click("[data-id=imp] [name=edit]")
        gm.fill("dialog [name=hp]", "0")
        choose(gm, "Save")
        shows(gm, "dialog .notice", "HP")
        assert axe_violations(gm) == []
        gm.fill("dialog [name=hp]", "10")
        choose(gm, "Save")
        shows(gm, "[data-id=imp]", "HP 10")
        choose(gm, "Take 霧の谷のエルダーワイバーン out")
        gm.wait_for_selector("[data-id=boss]", state="detached")
        set_copies(gm, "imp", 2)
        gm.check("[name=areas]")
        gm.select_option("[data-id=popo] [name=area]", label="rear")
        gm.select_option("#first", label="party")
        gm.fill("#fight-title", "At the ford")
        assert axe_violations(gm) == []
        choose(gm, "Begin the fight")
        shows(gm, "[data-id=popo]", "rear")

        # The player's link has no language of the GM's, and the player's phone is in Japanese.
        choose(gm, "Links")
        address = gm.input_value("[data-side=party]")
        assert gm.locator("dialog img").first.evaluate("image => image.naturalWidth") > 100
        assert axe_violations(gm) == []
        choose(gm, "Close")
        player = sit(tab(address, locale="ja", **PHONE), "lise")

        # Lise's whip: 8 + 9 against 12, and Power 10 on a 7 is 3, + 7 - 4, off 10.
        aim(player, "imp-a")
        with moving(player):
            player.click(".does")
        roll(player, 4, 5)
        roll(player, 3, 4)
        shows(gm, "[data-id=imp-a]", "4/10")
        roll(player, 4)
        shows(player, "[data-id=lise]", "✓")

        # Reinforcements come from the bestiary, and take the next letter.
        choose(gm, "GM's hand", "Reinforcements", "Add ボガードソーズマン見習い")
        play(gm, "Confirm")
        shows(player, "[data-id=imp-c]", "見習いC")

        # Alfred's Cleave takes two: Power 20 on a 9 is 7, + 7 - 3 - 4.
        choose(player, "担当")
        sit(player, "alfred")
        aim(player, "imp-a")
        with moving(player):
            player.click(".feats button:has-text('薙ぎ払い')")
        player.click(".choices .opens")
        aim(player, "imp-b")
        play(player, "決定")
        for faces in ((4, 4), (4, 5), (4, 5)):
            roll(player, *faces)
        shows(gm, "[data-id=imp-b]", "3/10")

        # The GM hurts Lise from her card, and the foes flee.
        gm.click("[data-id=lise] .more")
        gm.click("[data-do=apply_damage]")
        gm.fill("dialog [name=amount]", "12")
        assert axe_violations(gm) == []
        play(gm, "Confirm")
        choose(gm, "GM's hand", "End the fight")
        gm.select_option("dialog [name=winner]", label="party")
        play(gm, "Confirm")
        shows(player, ".dock h2", "パーティー")

        # Afterwards a potion needs no turn: Power 20 on a 7 is 5.
        choose(player, "担当")
        sit(player, "lise")
        aim(player, "lise")
        with moving(player):
            player.click(".does")
        roll(player, 3, 4)
        shows(player, "[data-id=lise]", "33/40")
        choose(player, "記録")
        with player.expect_download() as saved:
            choose(player, "リプレイ")
        assert PARTY["lise"] in saved.value.path().read_text(encoding="utf-8")
        choose(gm, "Records")
        with gm.expect_download() as saved:
            choose(gm, "The log, with every secret")
        assert audit(FileStore(saved.value.path())).ok

        # The next fight has the party as it stands, and the player's page follows by itself.
        choose(gm, "Close", "Next fight")
        shows(gm, "[data-id=lise]", "HP 33 / 40")
        choose(gm, "Add 霧の谷のエルダーワイバーン")
        gm.wait_for_selector("[data-id=boss]")
        choose(gm, "Begin the fight")
        shows(player, "[data-id=boss]", "エルダーワイバーン")
        shows(player, ".dock h2", "先制判定")

        # The first fight is listed with its result, and can be put away.
        gm.get_by_role("link", name="Campaign").click()
        shows(gm, ".fights li:has-text('At the ford')", "Won by party in round 1")
        assert axe_violations(gm) == []
        gm.locator("li:has-text('At the ford')").get_by_role("button", name="Put away").click()
        shows(gm, "#put-away summary", "Put away (1)")
        assert gm.get_by_text("At the ford").count() == 0


def test_a_zip_and_a_scenario_with_its_library_come_in_and_the_draft_outlives_a_restart(tab, tmp_path):  # noqa: F811
    with zipfile.ZipFile(tmp_path / "魔物.zip", "w") as packed:
        packed.write(EXAMPLES / "ytsheet-dragon.json", "竜.json")
    with serving(tmp_path / "fights") as link:
        gm = tab(link)
        gm.set_input_files(
            ".drop input",
            [tmp_path / "魔物.zip", *(EXAMPLES / "library" / f"{each}.toml" for each in ("fight", "marsh"))],
        )
        shows(gm, "#roster", "Mud crab")
        assert gm.locator("#roster li.panel").count() == 3
    with serving(tmp_path / "fights") as link:
        gm = tab(link)
        gm.get_by_role("link", name="A heron and a mud crab").click()
        choose(gm, "Begin the fight")
        shows(gm, "h1", "A heron and a mud crab")
        gm.get_by_role("button", name="Heron's Lunge").first.wait_for()


def test_files_on_the_command_line_are_offered(tab, tmp_path):  # noqa: F811
    with serving(tmp_path / "fights", *sheet_files(tmp_path)) as link:
        gm = tab(link)
        choose(gm, "The sheets given at the start (7)")
        shows(gm, "#roster", PARTY["nana"])


def test_the_sample_is_in_the_language_of_the_browser(tab, gm_link):  # noqa: F811
    gm = tab(f"{gm_link}&setup=1", locale="ja", **PHONE)
    choose(gm, "サンプル：浅瀬の待ち伏せ")
    shows(gm, "#roster", "浅瀬の翼蛇")
    assert gm.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    choose(gm, "戦闘開始")
    shows(gm, "#move h2", "ミラ")
    assert not [word for word in ("party", "foes", "Round") if word in gm.inner_text("body")]


def test_a_name_that_is_markup_stays_text(tab, tmp_path):  # noqa: F811
    markup = '<img src=x onerror="throw 1">$&'
    files = sheet_files(tmp_path)
    files[0].write_text(json.dumps(sheets()[0] | {"name": markup}), encoding="utf-8")
    with serving(tmp_path / "fights") as link:
        gm = tab(link)
        gm.set_input_files(".drop input", [files[0], files[-1]])
        shows(gm, "#roster h4", markup)
        gm.select_option("#first", label="party")
        choose(gm, "Begin the fight")
        shows(gm, "#move h2", markup)
        assert gm.locator("img").count() == 0

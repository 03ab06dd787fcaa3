"""What the table's pages give to download, and what it is called."""

from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import hero, ogre, section
from tests.hosts.web.evening import BOSS_HP, PARTY, begin, call, choose, serving, sit


def saved(page, button):
    """Return a download's name, and whether it gives the boss away."""
    with page.expect_download() as download:
        choose(page, button)
    text = download.value.path().read_text(encoding="utf-8")
    assert PARTY["lise"] in text
    return download.value.suggested_filename, f":{BOSS_HP}" in text


def test_a_copy_holds_secrets_only_if_its_button_and_its_name_say_so(tab, tmp_path):  # noqa: F811
    with serving(tmp_path / "fights") as link:
        in_fight, of_party = begin(link, "one", title="Ford")
        lobby = tab(link)
        assert saved(lobby, "Replay") == ("Ford (party).html", False)
        assert saved(lobby, "Log") == ("Ford (party).jsonl", False)

        for page in (lobby, tab(in_fight)):
            choose(page, "Records")
            page.wait_for_selector("dialog .secret")
            assert saved(page, "The replay for party") == ("Ford (party).html", False)
            assert saved(page, "The log for party") == ("Ford (party).jsonl", False)
            assert saved(page, "The GM's replay, with every secret") == ("GM-SECRET Ford.html", True)
            assert saved(page, "The log, with every secret") == ("GM-SECRET Ford.jsonl", True)
            assert saved(page, "The log for foes") == ("GM-SECRET Ford (foes).jsonl", True)
        assert axe_violations(lobby) == []

        player = sit(tab(of_party), "lise")
        choose(player, "Records")
        assert saved(player, "Replay") == ("Ford (party).html", False)
        assert saved(player, "Log") == ("Ford (party).jsonl", False)


def test_the_gm_saves_a_replay_with_the_chances_and_all_the_replays_linked(tab, tmp_path):  # noqa: F811
    with serving(tmp_path / "fights") as link:
        for key in ("Ford", "Gate"):
            entries = [{"combatant": each} for each in (hero(), ogre(sections=[section(hp=1)]))]
            fight = {"ruleset": "sw2.0", "title": key, "first": "party", "dice": "auto", "options": {}}
            call(link, "save_fight", key=key, revision=0, fight=fight | {"entries": entries})
            encounter = call(link, "begin_fight", key=key, revision=1, anyway=True)["result"]["encounter"]
        page = tab(f"{link}&encounter={encounter}")
        choose(page, "Records")
        with page.expect_download(timeout=90_000) as download:
            choose(page, "The GM's replay with the chances of winning")
        assert download.value.suggested_filename == "GM-SECRET Gate.html"
        assert "Chances of winning" in download.value.path().read_text(encoding="utf-8")
        assert axe_violations(page) == []

        downloads = []
        page.on("download", lambda each: downloads.append(each))
        with page.expect_download(lambda each: "Ford" in each.suggested_filename):
            choose(page, "Every fight's replay for party")
        for each in downloads:
            each.save_as(tmp_path / each.suggested_filename)
        replay = tab(tmp_path / "Ford (party).html")
        for way, title in (("Next fight", "Gate"), ("Previous fight", "Ford")):
            replay.click(f"text={way}")
            replay.wait_for_selector(f"h1 >> text={title}")

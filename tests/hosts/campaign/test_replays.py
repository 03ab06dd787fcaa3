"""The links between a campaign's replays, and the chances that the GM asks for."""

import re
from urllib.parse import unquote

import pytest

from tests.cast import ogre, section
from tests.hosts.web.evening import until


def links_in(reply):
    nav = reply["html"].partition('<nav class="fights"')[2].partition("</nav>")[0]
    return [unquote(each) for each in re.findall('href="(.*?)"', nav)]


def test_each_page_links_to_the_files_of_the_fights_beside_it(desk):
    titles = ("Ford", "javascript:a/b#<i>", "Never", "ford")
    fights = [desk.begin(f"fight-{number}", title=title) for number, title in enumerate(titles[:3])]
    desk.mark_fight(fight=fights.pop(), called_off=True)
    fights.append(desk.begin("last", title=titles[3]))

    pages = [desk.replay(encounter=each, viewer="party", suffix=" (party)") for each in fights]

    files = ["Ford (party).html", "javascript_a_b#_i_ (party).html", "ford 2 (party).html"]
    assert [each["file"] for each in pages] == files
    assert list(map(links_in, pages)) == [files[1:2], files[::2], files[1:2]]
    assert pages[0]["fights"] == fights
    assert "<i>" not in pages[0]["html"]


def test_a_side_is_told_of_no_fight_that_it_was_not_in(desk):
    desk.begin("secret", ogre(side="cult"))
    reply = desk.replay(encounter=desk.begin("open"), viewer="foes")
    assert (links_in(reply), len(reply["fights"])) == ([], 1)


@pytest.mark.slow
def test_the_chances_are_simulated_only_when_the_gm_asks(desk):
    fight = {"encounter": desk.begin("duel", ogre(sections=[section(hp=1)]))}
    assert desk.chances(**fight)["state"] is None
    assert desk.refusal("replay", **fight, chances=True) == "not_simulated"

    desk.start_chances(**fight)
    assert desk.stop_chances(**fight)["state"] == "stopped"
    desk.start_chances(**fight)
    until(lambda: desk.chances(**fight)["state"] == "done")

    assert desk.start_chances(**fight)["state"] == "done"
    assert ["Chances of winning" in desk.replay(**fight, chances=each)["html"] for each in (True, False)] == [
        True,
        False,
    ]
    for method, more in (("start_chances", {}), ("chances", {}), ("stop_chances", {}), ("replay", {"chances": True})):
        assert desk.refusal(method, **fight, viewer="party", **more) == "gm_only"
    desk.rule(fight["encounter"], "apply_damage", target="mira", amount=1, reason="a thorn")
    assert desk.start_chances(**fight)["chances"] is None

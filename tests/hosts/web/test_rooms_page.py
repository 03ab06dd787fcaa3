"""The rooms' addresses on the GM's page, and a page of another site that calls one."""

from urllib.parse import urlsplit

import httpx
import pytest

from tests.browser import axe_violations, tab  # noqa: F401
from tests.hosts.web.evening import PHONE, begin, call, choose

POST_AS_YTCHAT = """async ([address, line]) => {
  const system = `${address}/v2/game_system/Bolas`;
  const { command_pattern } = await (await fetch(system)).json();
  const body = new FormData();
  body.append("command", line);
  const reply = await (await fetch(`${system}/roll`, { method: "POST", cache: "no-cache", body })).json();
  return [new RegExp(command_pattern, "i").test(line), reply.text];
}"""


def status_at(address):
    return httpx.get(f"{address}/v2/version", trust_env=False, timeout=60).status_code


@pytest.mark.parametrize(
    ("language", "links", "revoke", "word"),
    [("en", "Links", "Revoke and renew", "referees"), ("ja", "招待", "取り消して再発行", "戦闘")],
)
def test_the_gm_sees_each_sides_address_and_renews_one(tab, gm_link, language, links, revoke, word):  # noqa: F811
    gm = tab(f"{begin(gm_link, f'rooms-{language}')[0]}&lang={language}", **PHONE)
    choose(gm, links)
    party, foes = (gm.input_value(f"[data-room={side}]") for side in ("party", "foes"))
    assert urlsplit(party).path == call(gm_link, "tokens", encounter=f"rooms-{language}")["result"]["rooms"]["party"]
    assert word in httpx.get(f"{party}/v2/game_system/Bolas", trust_env=False).json()["help_message"]

    gm.click("[data-client=foundry] summary")
    assert "/v2" in gm.inner_text("[data-client=foundry] li")
    assert gm.locator("[data-client]").count() == 4
    assert axe_violations(gm) == []

    gm.once("dialog", lambda dialog: dialog.accept())
    choose(gm, revoke)
    renewed = gm.input_value(f"[data-room=party]:not([value='{party}'])")
    assert [status_at(each) for each in (party, renewed, foes)] == [403, 200, 200]


def test_a_page_of_another_origin_plays_through_a_rooms_address(tab, gm_link):  # noqa: F811
    begin(gm_link, "from-elsewhere")
    base = gm_link.partition("/#")[0]
    address = base + call(gm_link, "tokens", encounter="from-elsewhere")["result"]["rooms"]["party"]
    # The same server under another name is another origin, and this file has no content policy.
    elsewhere = tab(f"{base.replace('127.0.0.1', 'localhost')}/parts.css")

    is_command, text = elsewhere.evaluate(POST_AS_YTCHAT, [address, "手番終了 @グレタ"])

    assert is_command
    assert "手番終了 @グレタ" in text
    assert "greta" not in call(gm_link, "view", encounter="from-elsewhere")["result"]["next_actors"]

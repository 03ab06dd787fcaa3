"""A caller's lane, and the pages that streams share, with no socket."""

import asyncio

import pytest
from starlette.responses import Response

from bolas.encounter import limits
from bolas.hosts.http.lanes import Lanes
from bolas.hosts.http.streams import Page, Streams
from bolas.hosts.protocol.jsonrpc import OverLimit


def test_replies_that_are_not_read_stop_their_own_token_alone():
    async def check():
        lanes, is_read = Lanes(), asyncio.Event()
        lane, reply = lanes.of("greedy"), Response(b"x" * 9 * limits.MIB)
        sending = [asyncio.ensure_future(lane.send(reply, {}, None, lambda _: is_read.wait())) for _ in range(2)]
        await asyncio.sleep(0)

        with pytest.raises(OverLimit):
            await lanes.of("greedy").run(int)
        assert await lanes.of("another").run(int) == 0
        is_read.set()
        await asyncio.gather(*sending)
        assert await lane.run(int) == 0

    asyncio.run(check())


def test_each_change_is_rendered_once_for_each_view():
    rendered = []

    async def check():
        streams = Streams()

        def following(view):
            async def render(after):
                rendered.append((view, after))
                return Page.of([{"seq": after + 1}], after)

            return streams.follow("fight", 0, lambda now, after: now.shared((view, after), lambda: render(after)))

        followers = [following(view) for view in ("party", "gm") for _ in range(50)]
        for _ in range(2):
            await asyncio.gather(*map(anext, followers))
        waiting = asyncio.gather(*map(anext, followers))
        streams.wake("fight")
        return await waiting

    assert set(asyncio.run(check())) == {b'id: 2\ndata: {"seq":2}\n\n'}
    assert sorted(rendered) == [("gm", 0), ("gm", 1), ("party", 0), ("party", 1)]

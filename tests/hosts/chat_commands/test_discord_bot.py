"""examples/discord_bot.py, in a server that dpytest makes up."""

import asyncio
import runpy
import shelve
from unittest.mock import Mock

import discord
import discord.ext.test as dpytest
import pytest
import tomli_w

from bolas.encounter import Encounter
from bolas.replay.stores.archive import MemoryArchive
from tests.cast import EXAMPLES, hero, ogre, section
from tests.hosts.protocol.client import scenario

Referee = runpy.run_path(EXAMPLES / "discord_bot.py")["Referee"]
GM, ANN, BOB = range(3)
CAST = (hero(name="ミラ"), hero("bren", name="@everyone"), ogre(name="Ogre", sections=[section(hp=7919)]))


class Guild:
    """Two channels and three members. `send` returns what the channel is told, and keeps the `whispers`."""

    def __init__(self, folder, runner):
        self.folder, self.run, self.archive = folder, runner.run, MemoryArchive()
        self.channels = shelve.open(str(folder / "channels"))  # noqa: SIM115
        self.bot = Referee(self.archive, self.channels)
        # dpytest replaces the connection that holds this.
        self.mentions = self.bot.allowed_mentions
        self.run(self.bot._async_setup_hook())
        dpytest.configure(self.bot, text_channels=2, members=3)

    def send(self, who, text, channel=0, **more):
        self.last = self.run(dpytest.message(text, channel, who, **more))
        return self.replies()

    def replies(self):
        self.sent = []
        while not dpytest.sent_queue.empty():
            self.sent.append(dpytest.get_message())
        self.whispers = "\n".join(each.content for each in self.sent if each.guild is None)
        return "\n".join(each.content for each in self.sent if each.guild is not None)

    def start(self, *cast, who=GM, channel=0, text=None):
        file = self.folder / "fight.toml"
        file.write_text(text or tomli_w.dumps(scenario(*(cast or CAST))), encoding="utf-8")
        return self.send(who, "!start", channel, attachments=[file.as_uri()])

    def played(self):
        fights = [Encounter.open(self.archive.store(each)) for each in self.archive.ids()]
        commands = [[each.command for each in fight.events() if each.type == "action_began"][1:] for fight in fights]
        return sorted([(each["do"], each.get("actor")) for each in fight] for fight in commands)


@pytest.fixture
def guild(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with asyncio.Runner() as runner:
        made = Guild(tmp_path, runner)
        yield made
        made.channels.close()


def test_each_speaker_plays_their_own_character(guild):
    assert "Round 1" in guild.start()
    assert "!play" in guild.send(ANN, "!attack ogre sword")
    guild.send(ANN, "!play ミラ")
    assert "ミラ" not in guild.send(BOB, "!play mira")
    guild.send(BOB, "!play BREN")

    assert "cannot act for ミラ" in guild.send(BOB, "!end-turn @mira")
    guild.send(BOB, "！手番終了")
    assert "ミラ attacks Ogre" in guild.send(ANN, "!attack ogre sword")
    assert guild.send(ANN, "attack it again!") == ""
    assert guild.played() == [[("end_turn", "bren"), ("attack", "mira")]]


def test_a_message_that_is_delivered_twice_is_played_once(guild):
    guild.start(hero(), ogre(side="party"), ogre("foe"))
    first = guild.send(GM, "!apply-damage mira 3 rocks")

    guild.run(guild.bot.on_message(guild.last))

    assert "rocks" in first and guild.replies() == ""
    assert guild.played() == [[("apply_damage", None)]]


def test_each_channel_has_its_own_fight(guild):
    guild.start()
    assert "No fight" in guild.send(GM, "!status", channel=1)
    assert "Only its GM" in guild.start(who=ANN)
    guild.start(who=ANN, channel=1)

    guild.send(ANN, "!end-turn @mira", channel=1)

    assert guild.played() == [[], [("end_turn", "mira")]]


def test_the_gms_figures_are_whispered(guild):
    guild.start()
    assert guild.send(GM, "!status") == "" and "7919" in guild.whispers
    told = guild.send(GM, "!apply-damage ogre 19 rocks")
    assert "Ogre" in told and "79" not in told


def test_replies_are_short_and_mention_nobody(guild):
    guild.start(*CAST, ogre("rat", name="A rat with a very long name, and a longer tail " * 2, copies=26))
    guild.send(ANN, "!play mira")

    told = guild.send(ANN, "!status")

    assert told.count("longer tail") == 52 and "@everyone" not in told
    assert len(guild.sent) > 1 and max(len(each.content) for each in guild.sent) < 2000
    assert guild.mentions.to_dict() == {"parse": []}


def test_a_bad_scenario_is_explained_and_the_fight_goes_on(guild):
    guild.start()
    assert "not TOML" in guild.start(text="= =")
    assert "ruleset" in guild.start(text='ruleset = "chess"')
    assert "Attach one" in guild.send(GM, "!start")
    guild.send(GM, "!end-turn @mira")
    assert guild.played() == [[("end_turn", "mira")]]


def test_a_gm_whose_direct_messages_are_closed_is_told_in_the_channel(guild, monkeypatch):
    async def closed(*_):
        raise discord.Forbidden(Mock(status=403), "Cannot send messages to this user")

    monkeypatch.setattr(discord.Member, "send", closed)

    begun = guild.start(text=tomli_w.dumps(scenario(*CAST, seed=7)))
    asked = guild.send(GM, "!status")

    assert "Round 1" in begun and "Allow direct messages" in begun
    assert "Allow direct messages" in asked and "7919" not in asked

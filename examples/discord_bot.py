"""A Discord bot with a fight in each channel: DISCORD_TOKEN=... python discord_bot.py fights.sqlite [en|ja]

!start, with a scenario attached   begins a fight, with you as its GM
!play NAME                         gives you a character of the side "party"
!attack rat-a whip                 or any other chat command, for your own character
"""

import os
import shelve
import sys
import tomllib

import discord

from bolas.hosts.protocol import Dispatcher
from bolas.replay.stores.archive import open_archive

PLAYERS = "party"
MOST_CHARACTERS = 1_900
MOST_SCENARIO_BYTES = 1_000_000


class Declined(Exception):
    """Why a message did nothing."""


class Referee(discord.Client):
    """`channels` maps a channel's id to its `fight`, its `gm`, and each player's character as `seats`."""

    def __init__(self, archive, channels, language="en"):
        intents = discord.Intents.default()
        intents.message_content = intents.members = True
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none())
        self.dispatcher, self.channels, self.language = Dispatcher(archive), channels, language

    def call(self, method, fight, **params):
        params |= {"encounter": fight, "lang": self.language, "text": True}
        reply = self.dispatcher.handle({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        if "error" in reply:
            raise Declined(reply["error"]["message"])
        return reply["result"]

    async def on_message(self, message):
        if message.author.bot or message.guild is None or not message.content.startswith(("!", "！")):
            return
        line = message.content[1:].strip()
        verb, name = (*line.split(maxsplit=1), "", "")[:2]
        table = self.channels.get(str(message.channel.id))
        try:
            if verb == "start":
                reply = await self.start_fight(message, table)
            elif table is None:
                raise Declined("No fight is on here. Send !start with a scenario attached.")
            elif verb == "play":
                reply = self.seat(message, table, name)
            elif message.author.id == table["gm"]:
                reply = await self.hear_the_gm(message, table, line)
            elif actor := table["seats"].get(message.author.id):
                said = self.call("say", table["fight"], line=line, viewer=PLAYERS, actor=actor, command_id=message.id)
                reply = said["text"]
            else:
                raise Declined("Pick your character first: !play NAME")
        except Declined as reason:
            reply = str(reason)
        await send(message.channel, reply)

    async def start_fight(self, message, table):
        if table and table["gm"] != message.author.id and not self.call("view", table["fight"])["over"]:
            raise Declined("Only its GM may replace the fight that is on here.")
        if len(message.attachments) != 1 or message.attachments[0].size > MOST_SCENARIO_BYTES:
            raise Declined("Attach one scenario, in TOML and under 1 MB.")
        try:
            scenario = tomllib.loads((await message.attachments[0].read()).decode("utf-8-sig"))
        except ValueError as error:
            raise Declined(f"That is not TOML in UTF-8: {error}") from None
        except discord.HTTPException:
            raise Declined("The attachment could not be fetched. Send it again.") from None
        # A seed that the channel has seen would give every roll away, and steps are for tests.
        left_out = [f"The scenario's {key} is not used." for key in ("seed", "step") if scenario.pop(key, None)]
        fight = f"{message.channel.id}-{message.id}"
        created = self.call("create", fight, scenario=scenario, command_id=message.id)
        news = self.news(fight, after=0)
        self.keep(message.channel, {"fight": fight, "gm": message.author.id, "seats": {}})
        warnings = [each["message"] for each in created.get("warnings", ())]
        return news + await whisper(message.author, "\n".join(left_out + warnings))

    def seat(self, message, table, name):
        cast = self.call("view", table["fight"], viewer=PLAYERS)["combatants"]
        taken = {who for player, who in table["seats"].items() if player != message.author.id}
        free = {who: each["name"] for who, each in cast.items() if each["side"] == PLAYERS and who not in taken}
        named = [who for who in free if name.casefold() in (who.casefold(), free[who].casefold())]
        if len(named) != 1:
            raise Declined(f"Name one of: {', '.join(free.values())}")
        self.keep(message.channel, table | {"seats": table["seats"] | {message.author.id: named[0]}})
        return f"{message.author.display_name}: {free[named[0]]}"

    async def hear_the_gm(self, message, table, line):
        """Whisper the reply, which may hold a monster's figures, and return what the players may know of it."""
        before = self.call("view", table["fight"])["seq"]
        said = self.call("say", table["fight"], line=line, command_id=message.id)
        news = self.news(table["fight"], after=before) if said["seq"] > before else ""
        return news + await whisper(message.author, said["text"])

    def news(self, fight, after):
        lines = [each["text"] for each in self.call("events", fight, viewer=PLAYERS, after=after)["events"]]
        return "\n".join(filter(None, lines))

    def keep(self, channel, table):
        self.channels[str(channel.id)] = table
        self.channels.sync()


async def whisper(gm, text):
    """Send the GM a direct message. If that fails, return a line that tells the channel so."""
    try:
        await send(gm, text)
    except discord.HTTPException:
        return "\nGM, a message for you alone did not arrive. Allow direct messages from this server."
    return ""


async def send(to, text):
    """Send a text as plain words, in as many messages as Discord needs."""
    rest = discord.utils.escape_mentions(discord.utils.escape_markdown(text)).strip()
    while rest:
        end = len(rest) if len(rest) <= MOST_CHARACTERS else rest.rfind("\n", 0, MOST_CHARACTERS) + 1
        part, rest = rest[: end or MOST_CHARACTERS], rest[end or MOST_CHARACTERS :].strip()
        await to.send(part)


if __name__ == "__main__":
    store, *language = sys.argv[1:]
    with open_archive(store) as archive, shelve.open(f"{store}.channels") as channels:
        Referee(archive, channels, *language).run(os.environ["DISCORD_TOKEN"])

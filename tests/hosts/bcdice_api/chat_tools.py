"""Stand-ins for the chat tools, each sending and showing what its source says that it does. None is the real tool."""

import re
from urllib.parse import quote, quote_plus

import httpx

ORIGIN = "https://chat.example"
_TO_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: " "}


class Tool:
    """`send` gives what the room is shown, or None if the line passes as talk. `reply` is the last JSON."""

    in_browser = True

    def __init__(self, http, base, system="Bolas"):
        self.http, self.base, self.system = http, base, system
        self.start()

    def ask(self, method, path, **options):
        response = self.http.request(
            method, f"{self.base}/v2/{path}", headers={"Origin": ORIGIN} if self.in_browser else {}, **options
        )
        assert response.headers["access-control-allow-origin"] == "*"
        assert response.headers["cache-control"] == "no-store"
        self.reply = response.json()
        return response

    def pattern_of(self, system):
        return re.compile(self.ask("GET", f"game_system/{system}").json()["command_pattern"], re.IGNORECASE)

    def start(self):
        assert self.system in [each["id"] for each in self.ask("GET", "game_system").json()["game_system"]]


class Ytchat(Tool):
    def start(self):
        super().start()
        self.pattern = self.pattern_of(self.system)

    def send(self, line):
        line = line.translate(_TO_NARROW)
        if not self.pattern.search(line):
            return None
        response = self.ask("POST", f"game_system/{self.system}/roll", files={"command": (None, line)})
        return self.system + self.reply["text"] if response.is_success and self.reply["ok"] else None


class Udonarium(Tool):
    def send(self, line):
        times, word = re.match(r"(?:x(\d+) +)?(\S*)", line.translate(_TO_NARROW)).groups()
        if not word.isascii():
            return None
        path = f"game_system/{self.system}/roll?command={quote(word, safe='')}"
        responses = [self.ask("GET", path) for _ in range(int(times or 1))]
        return "\n".join(each.json()["text"] for each in responses if each.is_success) or None


class DiscordBot(Tool):
    in_browser = False

    def start(self):
        assert self.ask("GET", "version").json().keys() == {"api", "bcdice"}
        self.pattern = self.pattern_of("DiceBot")

    def send(self, line, lost=0):
        """Send a line, and again for each reply that is `lost` on the way."""
        if not self.pattern.search(line):
            return None
        for _ in range(lost + 1):
            response = self.ask("GET", f"game_system/{self.system}/roll?command={quote_plus(line)}")
        assert response.status_code in (200, 400)
        return self.reply["text"] if self.reply["ok"] else None


class Foundry(Tool):
    def send(self, line):
        self.ask("GET", f"game_system/{self.system}/roll", params={"command": line.translate(_TO_NARROW)})
        if not self.reply["ok"]:
            return None
        self.dice = [each["value"] for each in self.reply["rands"] if each["sides"] == 6]
        return "".join(f"<p>{each}</p>" for each in self.reply["text"].split("\n"))


class Form(Tool):
    """The API's own plain POST."""

    in_browser = False

    def send(self, line):
        self.ask("POST", f"game_system/{self.system}/roll", data={"command": line})
        return self.reply.get("text")


def loopback_client(server):
    return httpx.Client(base_url=server.url, trust_env=False, timeout=60)

"""What a kind of client does that its replies must allow for."""

from bolas.encounter.model.values import frozen


@frozen
class Client:
    """A client may send a request again unasked for `resends_within` seconds, and may show only `most_characters`."""

    resends_within: float = 0
    most_characters: int | None = None


# discord-bcdicebot tries up to five times more, half a second apart, and adds the system's name to a message.
BOT = Client(resends_within=5, most_characters=1_900)
# A browser sends a GET again at once if its connection was stale, and Udonarium sends all of `x3 LINE` together.
BROWSER = Client(resends_within=1)
FORM = Client()

"""Who a bearer token stands for. Side tokens are signed with the GM's, so a restart needs nothing else kept."""

import base64
import hmac
import json
import re
import secrets
from pathlib import Path

from bolas.encounter.model.sheet import GM
from bolas.encounter.model.values import frozen
from bolas.encounter.text.decoding import decode_text
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.campaign.shelf import is_blank, make_private
from bolas.hosts.files.documents import read_bytes
from bolas.replay.stores import disk

SAFE_LENGTH = 16
# A side's claim is in Base64, so it never has this.
_LINK = "~"
_LINK_SIGNATURE = 22
ROOMS = "/bcdice"
_ROOM_SIGNATURE = 32
_VISIBLE_ASCII = re.compile("[!-~]+")


@frozen
class Caller:
    """The GM of every encounter, or one side of one, or of those that a link has reached."""

    viewer: str
    encounter: str | tuple[str, ...] | None = None
    watches: bool = False
    actors: tuple[str, ...] | None = None


class Tokens:
    """Makes and checks the tokens that follow from one GM token."""

    def __init__(self, gm_token: str) -> None:
        if not _VISIBLE_ASCII.fullmatch(gm_token):
            raise InvalidInput("bad_token")
        self._secret = gm_token.encode()

    def for_side(self, encounter: str, side: str) -> str:
        """Return the token of one side in one encounter."""
        claim = _in_base64(json.dumps([encounter, side], ensure_ascii=False).encode())
        return f"{claim}.{self._sign(claim)}"

    def for_link(self, link_id: str) -> str:
        """Return the token of a link. It is short, so that its QR code is easy to scan."""
        return f"{_LINK}{link_id}.{self._sign(_LINK + link_id)[:_LINK_SIGNATURE]}"

    def link_of(self, token: str) -> str | None:
        """Return the id of the link that a token is signed for, whether or not that is still in force."""
        link_id = token.removeprefix(_LINK).partition(".")[0]
        return link_id if token.isascii() and hmac.compare_digest(token, self.for_link(link_id)) else None

    def room_path(self, room_id: str) -> str:
        """Return the base of a room's BCDice-API routes."""
        return f"{ROOMS}/{self._for_room(room_id)}"

    def room_of(self, token: str) -> str | None:
        """Return the id of the room that a token is signed for, whether or not that is still in force."""
        room_id = token[:-_ROOM_SIGNATURE]
        return room_id if token.isascii() and hmac.compare_digest(token, self._for_room(room_id)) else None

    def caller(self, token: str) -> Caller | None:
        """Return who a token stands for, or None if it is not one of these."""
        if not token.isascii():
            return None
        if hmac.compare_digest(token.encode(), self._secret):
            return Caller(GM)
        claim, _, signature = token.partition(".")
        if not hmac.compare_digest(signature, self._sign(claim)):
            return None
        encounter, side = json.loads(base64.urlsafe_b64decode(claim + "=="))
        return Caller(side, encounter)

    def _for_room(self, room_id: str) -> str:
        # Only letters and digits, which no chat tool takes for markup.
        return room_id + hmac.digest(self._secret, f"room {room_id}".encode(), "sha256").hex()[:_ROOM_SIGNATURE]

    def _sign(self, claim: str) -> str:
        return _in_base64(hmac.digest(self._secret, claim.encode(), "sha256"))


def new_token() -> str:
    return secrets.token_hex(24)


def kept_token(file: Path) -> str:
    """Return the token in a file, first making one that only this user can read if there is none."""
    if is_blank(file):
        try:
            make_private(file)
            with file.open("r+b") as opened:
                opened.write(f"{new_token()}\n".encode())
                opened.flush()
                disk.sync(opened.fileno())
        except OSError as error:
            raise InvalidInput("unwritable", cause=error.strerror).in_file(file) from None
    return decode_text(read_bytes(file)).strip()


def _in_base64(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()

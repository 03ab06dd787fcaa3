"""A reply as the API gives it."""

from bolas.encounter.model.values import Json
from bolas.hosts.bcdice_api.plain_text import defused
from bolas.rules.sword_world.bcdice import Roll


def as_reply(result: Roll) -> Json:
    """Return the API's form of a roll. Whatever Bolas has to say is sent as one."""
    fields = result.to_json()
    rands = [{"kind": "normal", "sides": 6, "value": face} for face in fields.pop("dice")]
    return {"ok": True, **fields, "text": defused(result.text), "rands": rands}

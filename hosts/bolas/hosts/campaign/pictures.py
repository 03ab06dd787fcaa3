"""A fight's background and the portraits. They are kept with the campaign, in no log, and travel only in JSON."""

import base64
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from typing import NamedTuple

from bolas.encounter import limits
from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import normal_name
from bolas.hosts.campaign import params as given
from bolas.hosts.campaign.fights import Fights
from bolas.hosts.campaign.shelf import Shelves
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.dispatcher import Method
from bolas.hosts.protocol.params import EncounterParams


class _Limit(NamedTuple):
    kib: int
    pixels: int


_BACKGROUND, _PORTRAIT = _Limit(2048, 4096), _Limit(256, 512)
# Pillow's MPO is a JPEG with a second frame, as many phones take.
_TYPES = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "WEBP": "webp"}


class Pictures:
    """Each picture has a slot, with a small note that pages ask for often and the image that they ask for once."""

    def __init__(self, shelves: Shelves, fights: Fights) -> None:
        self._notes, self._images = shelves("pictures"), shelves("images")
        self._fights = fights

    def methods(self) -> dict[str, Method]:
        return {
            "pictures": Method(EncounterParams, self._list),
            "picture": Method(given.PictureParams, self._fetch),
            "set_portrait": Method(given.SetPortraitParams, self._set_portrait, gm_only=True),
            "set_background": Method(given.SetBackgroundParams, self._set_background, gm_only=True),
        }

    def _slots(self, call: Call, encounter: str) -> dict[str | None, list[str]]:
        """Return where to look for the background, under None, and for each combatant whom the caller knows.

        One of the party keeps a portrait under any name. Others go by their name, so that copies share one.
        """
        fight = call.open(encounter)
        cast = next((each.cast for each in self._fights.all() if each.encounter == encounter), {})
        slots: dict[str | None, list[str]] = {None: [f"background {encounter}"]}
        for who in call.view.ids(fight.state):
            sheet = fight.state[who].sheet
            name = normal_name(getattr(sheet, "known_as", None) or sheet.name or who)
            slots[who] = [*(key for key in cast if cast[key] == who), f"{fight.ruleset.id} {sheet.kind} {name}"]
        return slots

    def _list(self, call: Call, params: EncounterParams) -> Json:
        notes = self._notes.all()
        slots = self._slots(call, params.encounter).items()
        found = {who: notes[slot] for who, own in slots for slot in reversed(own) if slot in notes}
        return {"background": found.pop(None, None), "portraits": {who: each["id"] for who, each in found.items()}}

    def _own_slots(self, call: Call, encounter: str, who: str | None) -> list[str]:
        slots = self._slots(call, encounter)
        if who is not None:
            call.view.check_knows(call.encounter.state, who)
        call.let_go()
        return slots[who]

    def _fetch(self, call: Call, params: given.PictureParams) -> Json:
        images = map(self._images.get, self._own_slots(call, params.encounter, params.who))
        return {"image": next(filter(None, images), None)}

    def _set_portrait(self, call: Call, params: given.SetPortraitParams) -> Json:
        slots = self._own_slots(call, params.encounter, params.who)
        if params.data is None:
            self._forget(*slots)
        else:
            self._keep(slots[0], params.data, _PORTRAIT, {})
        return self._list(call, params)

    def _set_background(self, call: Call, params: given.SetBackgroundParams) -> Json:
        (slot,) = self._own_slots(call, params.encounter, None)
        lying = {"corner": params.corner, "width": params.width}
        if params.remove:
            self._forget(slot)
        elif params.data is not None:
            self._keep(slot, params.data, _BACKGROUND, lying)
        elif note := self._notes.get(slot):
            self._notes.put(slot, note | lying)
        else:
            raise InvalidInput("missing_key", name="data")
        return self._list(call, params)

    def _keep(self, slot: str, data: object, limit: _Limit, more: Json) -> None:
        try:
            image, size = _read(data, limit)
        except InvalidInput as error:
            raise error.at("data") from None
        self._images.put(slot, image)
        self._notes.put(slot, {"id": sha256(image.encode()).hexdigest()[:16], "pixels": size, **more})

    def _forget(self, *slots: str) -> None:
        for slot in slots:
            self._notes.put(slot, None)
            self._images.put(slot, None)


def _read(data: object, limit: _Limit) -> tuple[str, tuple[int, int]]:
    """Return a picture in Base64 as a `data:` URL, with its size in pixels. It is decoded whole, to be sure of it."""
    from PIL import Image

    try:
        raw = base64.b64decode(data, validate=True)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise InvalidInput("not_base64") from None
    too_big = InvalidInput("limit_picture", **limit._asdict())
    if len(raw) > limit.kib * limits.MIB // 1024:
        raise too_big
    with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        image = Image.open(BytesIO(raw), formats=("PNG", "JPEG", "WEBP"))
        if max(image.size) > limit.pixels:
            raise too_big
        image.load()
        return f"data:image/{_TYPES[image.format or '']};base64,{data}", image.size
    raise InvalidInput("not_a_picture")

"""The params of the campaign's methods."""

from typing import Any

from bolas.encounter.model.marks import Id, Positive
from bolas.encounter.model.values import frozen_keywords
from bolas.hosts.protocol.params import EncounterParams, Params, SeatsAnother


@frozen_keywords
class Upload:
    """A file's `name`, and its `data` in Base64."""

    name: Id
    data: Any


@frozen_keywords
class ImportParams(Params):
    """Sends sheets, ZIPs of sheets, scenarios and libraries to be read."""

    files: tuple[Upload, ...]


@frozen_keywords
class CheckParams(Params):
    """Asks what is wrong with a scenario, without beginning it."""

    scenario: dict[str, Any]


@frozen_keywords
class SimulateParams(CheckParams):
    """Asks how a scenario would go, from so many `runs` or as many as there is time for."""

    runs: Positive = 300


@frozen_keywords
class ShelveParams(Params):
    """Keeps any value under a key, or with null forgets it."""

    key: Id
    value: Any


@frozen_keywords
class AddLinkParams(SeatsAnother):
    """Makes a link for a side, or for some `actors` on it. One that `watches` cannot act."""

    side: Id
    watches: bool = False
    label: str = ""


@frozen_keywords
class RevokeLinkParams(EncounterParams):
    """Revokes one link, by its id."""

    link: Id


@frozen_keywords
class RevokeRoomParams(EncounterParams):
    """Revokes the address of a side's room, and makes another."""

    side: Id


@frozen_keywords
class MoveLinksParams(EncounterParams):
    """Moves an encounter's links and rooms on `to` another."""

    to: Id


@frozen_keywords
class QrParams(Params):
    """Asks for some text as a QR code."""

    data: Id


ALL = (
    ImportParams,
    CheckParams,
    SimulateParams,
    ShelveParams,
    AddLinkParams,
    RevokeLinkParams,
    RevokeRoomParams,
    MoveLinksParams,
    QrParams,
)

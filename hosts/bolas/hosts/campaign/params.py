"""The params of the campaign's methods."""

from typing import Annotated, Any, Literal

from bolas.encounter.model.geometry import Metres, Point
from bolas.encounter.model.marks import Between, Count, Id, Positive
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
class SettleImportParams(Params):
    """Says that what an import found has been used. Its errors stay listed, until it is told to `dismiss` them."""

    key: Id
    dismiss: bool = False


@frozen_keywords
class CheckParams(Params):
    """Asks what is wrong with a scenario, without beginning it."""

    scenario: dict[str, Any]


@frozen_keywords
class SimulateParams(CheckParams):
    """Asks how a scenario would go, from so many `runs` or as many as there is time for."""

    runs: Positive = 300


@frozen_keywords
class StartSimulationParams(CheckParams):
    """Simulates a scenario in the background, or goes on with it, until there have been so many `runs`."""

    runs: Annotated[int, Between(1, 10_000)] = 1_000


@frozen_keywords
class ReplayParams(EncounterParams):
    """Asks for a fight's page. Its file, and those that it links to, are named by title between these two texts."""

    prefix: str = ""
    suffix: str = ""
    chances: bool = False


@frozen_keywords
class FormParams(Params):
    """Asks for the form for a `kind` of sheet, in a fight with these `options` and this `library`."""

    ruleset: Id
    kind: Id = "character"
    options: dict[str, Any] | None = None
    library: dict[str, Any] | None = None


@frozen_keywords
class MakeSheetParams(FormParams):
    """Asks for a sheet worked out from what is `given` to its recipe, or else from the recipe's own start."""

    given: dict[str, Any] | None = None


@frozen_keywords
class CheckSheetParams(FormParams):
    """Asks what is wrong with one sheet, apart from any cast."""

    combatant: dict[str, Any]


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


@frozen_keywords
class Entry:
    """A sheet as `import` gives one."""

    ruleset: Id
    combatant: dict[str, Any]
    abilities: tuple[dict[str, Any], ...] = ()
    warnings: tuple[Any, ...] = ()


@frozen_keywords
class KeepSheetsParams(Params):
    """Keeps sheets: those on the side `party` as characters, unless `party` says. A namesake gets an `update`."""

    entries: tuple[Entry, ...]
    party: bool | None = None
    update: bool = True
    library: dict[str, Any] | None = None


@frozen_keywords
class KeyParams(Params):
    """Names a kept sheet."""

    key: Id


@frozen_keywords
class RevisionParams(KeyParams):
    """Changes what is kept under a key, unless it is no longer at this `revision`."""

    revision: Count


@frozen_keywords
class SaveSheetParams(RevisionParams):
    """Keeps an edit of a sheet. Of a character, only what differs from the sheet as it was `shown` changes."""

    combatant: dict[str, Any]
    shown: dict[str, Any] | None = None
    library: dict[str, Any] | None = None


@frozen_keywords
class ForgetSheetParams(RevisionParams):
    """Deletes a monster, or retires a character, or brings one `back`."""

    back: bool = False


@frozen_keywords
class RevertSheetParams(RevisionParams):
    """Takes back the last change to a character. With `keep_both`, the newer sheet becomes another character."""

    keep_both: bool = False


@frozen_keywords
class Part:
    """A `combatant` in a prepared fight. With a `character`'s key, it holds only such things as their place.

    Any other may note the `key` and `revision` of the kept sheet that it is a copy of, and whether it was `corrected`.
    """

    combatant: dict[str, Any]
    character: Id | None = None
    key: Id | None = None
    revision: Count | None = None
    corrected: bool = False
    abilities: tuple[dict[str, Any], ...] = ()
    warnings: tuple[Any, ...] = ()


@frozen_keywords
class PreparedFight:
    """A fight that is being prepared. It need not be sound yet."""

    ruleset: Id
    entries: tuple[Part, ...]
    options: dict[str, Any]
    title: str = ""
    first: Id | None = None
    dice: Literal["auto", "manual"] = "manual"


@frozen_keywords
class SaveFightParams(RevisionParams):
    """Keeps a prepared fight, or with null forgets it. A new one takes any free key, and revision 0."""

    fight: PreparedFight | None


@frozen_keywords
class PreviewFightParams(Params):
    """Asks for a prepared fight as it would begin now."""

    fight: PreparedFight


@frozen_keywords
class BeginFightParams(RevisionParams):
    """Begins a prepared fight. The one before must be over, or else be left `anyway`."""

    anyway: bool = False


@frozen_keywords
class MarkFightParams(Params):
    """Marks an encounter as `put_away`, or as `called_off`, or takes one that `create` began into the campaign."""

    fight: Id
    put_away: bool | None = None
    called_off: bool | None = None
    adopt: bool = False


@frozen_keywords
class SeatsParams(Params):
    """Asks for the campaign's links, after it has been told to `revoke` one."""

    revoke: Id | None = None


@frozen_keywords
class PictureParams(EncounterParams):
    """Asks for the portrait of `who`, or with nobody for the background."""

    who: Id | None = None


@frozen_keywords
class SetPortraitParams(EncounterParams):
    """Gives someone a portrait, as `data` in Base64, or with none takes theirs away."""

    who: Id
    data: Any = None


@frozen_keywords
class SetBackgroundParams(EncounterParams):
    """Lays a picture under a board: new `data` in Base64, or the one that it has. Its top left is at the `corner`."""

    data: Any = None
    corner: Point = (0, 0)
    width: Metres = 30
    remove: bool = False


ALL = (
    PictureParams,
    SetPortraitParams,
    SetBackgroundParams,
    KeepSheetsParams,
    KeyParams,
    RevisionParams,
    SaveSheetParams,
    ForgetSheetParams,
    RevertSheetParams,
    SaveFightParams,
    PreviewFightParams,
    BeginFightParams,
    MarkFightParams,
    SeatsParams,
    ImportParams,
    CheckParams,
    SimulateParams,
    StartSimulationParams,
    SettleImportParams,
    FormParams,
    MakeSheetParams,
    CheckSheetParams,
    ShelveParams,
    AddLinkParams,
    RevokeLinkParams,
    RevokeRoomParams,
    MoveLinksParams,
    QrParams,
)

"""One side of a fight, ready for the next."""

import attrs

from bolas.encounter.codec.as_written import as_written
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import Json
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.play.shared_rules import check_side
from bolas.encounter.text.errors import Refused


# Not `frozen`, since the tables are the caller's to keep and change.
@attrs.frozen
class Carried:
    """A `side`'s `combatants` as a scenario's tables, and the ids of the `dead`, who are left out."""

    side: str
    combatants: list[Json]
    dead: list[str]


def carry(ruleset: Ruleset[C], state: State[C], side: str | None) -> Carried:
    check_side(state, side)
    side = side or _usual_side(ruleset, state)
    members = (each for each in state.combatants.values() if each.carried_by == side)
    sheets = {each.id: ruleset.carried(state, each.id) for each in members}
    if state.prompt is not None:
        raise Refused("carry_mid_action", who=state.prompt.who, prompt=state.prompt.seq)
    tables = [sheet_table(ruleset, sheet) for sheet in sheets.values() if sheet is not None]
    for table in (each for each in tables if sheets.get(str(each.get("owner", each["id"]))) is None):
        del table["owner"]
    for table in tables:
        # The next fight is somewhere else.
        table.pop("position", None)
        table.pop("hidden", None)
        table |= {"hidden": True} if state[table["id"]].hidden else {}
    return Carried(side, tables, [who for who, sheet in sheets.items() if sheet is None])


def _usual_side(ruleset: Ruleset[C], state: State[C]) -> str:
    """Return the side that is most plainly the players': all characters or else some, and then the winner."""

    def likelihood(side: str) -> tuple[bool, ...]:
        kinds = [type(each.sheet) is ruleset.sheets[0] for each in state.combatants.values() if each.side == side]
        return any(kinds), all(kinds), side == state.winner

    return max(state.sides, key=likelihood)


def sheet_table(ruleset: Ruleset[C], sheet: Sheet) -> Json:
    """Return a sheet as a scenario lists it."""
    kind = {} if type(sheet) is ruleset.sheets[0] else {"kind": sheet.kind}
    return {"id": sheet.id, "side": sheet.side, **kind, **as_written(sheet)}

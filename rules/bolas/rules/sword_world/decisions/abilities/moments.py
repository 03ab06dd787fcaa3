"""What is going on when the rules ask about abilities."""

from collections.abc import Iterator

from bolas.encounter.authoring import frozen
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter

_IMPROVED_AT = (6, 11)


@frozen
class Moment:
    """The circumstances of one roll or blow, with the `opponent` and the owner's own `section` in it, if any."""

    circumstances: frozenset[str] = frozenset()
    opponent: Fighter | None = None
    section: str | None = None

    def with_also(self, *circumstances: str | None) -> "Moment":
        return Moment(self.circumstances | {each for each in circumstances if each}, self.opponent, self.section)

    def seen_by_opponent(self, owner: Fighter | None, section: str | None = None) -> "Moment":
        """Return the same moment from the other end, where its `owner` is the opponent."""
        return Moment(self.circumstances, owner, section)


ANY_MOMENT = Moment()


def circumstances_of(state: Fight, fighter: Fighter, moment: Moment) -> frozenset[str]:
    """Return all that holds for a combatant at a moment."""
    sheet = fighter.sheet
    found = {*moment.circumstances, *fighter.stances.values(), fighter.posture}
    if isinstance(sheet, Character):
        found |= {
            f"level_{each}" for each in _IMPROVED_AT if sheet.level >= each and state.options.improved_racial_traits
        }
        if sheet.weakness in moment.circumstances:
            found.add("own_weakness")
    if fighter.submerged:
        found.add("submerged")
    if fighter.is_bound("special", "wings"):
        found.add("wings_bound")
    return frozenset(found.union(_against(moment.opponent) if moment.opponent else ()))


def _against(opponent: Fighter) -> Iterator[str]:
    sheet = opponent.sheet
    if isinstance(sheet, Monster):
        yield f"against_{sheet.nature}"
        if sheet.perception == "magic":
            yield "against_magic_sense"
    else:
        yield "against_humanoid"

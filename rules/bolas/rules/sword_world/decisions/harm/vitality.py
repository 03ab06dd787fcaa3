"""Zero HP: falling unconscious, Death Checks and waking."""

from bolas.encounter.authoring import Term
from bolas.rules.sword_world.decisions.abilities.in_play import added
from bolas.rules.sword_world.decisions.rolls.checks import try_target_number
from bolas.rules.sword_world.decisions.tangling.bindings import drop_item, drop_lines
from bolas.rules.sword_world.facts.events import Died, FellUnconscious, Healed, Woke
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import Fighter, Res


def after_losing_hp(res: Res, who: str, section: str) -> None:
    fighter = res[who]
    if fighter.hp[section] > 0:
        return
    if fighter.conscious and _is_down(fighter):
        knock_out(res, who)
    if isinstance(fighter.sheet, Character):
        terms = [Term("fortitude", fighter.sheet.fortitude, who), *added(res.state, fighter, "death")]
        if not try_target_number(res, who, "death", terms, -fighter.hp[section]):
            res.emit(Died(who))
    elif section not in fighter.items:
        drop_item(res, who, section, "holder_down")


def knock_out(res: Res, who: str) -> None:
    res.emit(FellUnconscious(who))
    res.ruleset.knock_prone(res, who, "unconscious")
    drop_lines(res, who, "holder_down")


def wake(res: Res, who: str) -> None:
    """Bring someone round, still prone, raising to 1 whatever HP would keep them down."""
    fighter = res[who]
    for section in _vital_sections(fighter) if _is_down(fighter) else ():
        lacking = 1 - fighter.hp[section]
        if lacking > 0:
            res.emit(Healed(who, section, (Term("waking", lacking, who),), lacking, 1))
    res.emit(Woke(who))


def _vital_sections(fighter: Fighter) -> list[str]:
    cores = [each.id for each in fighter.sheet.sections if each.core] if isinstance(fighter.sheet, Monster) else []
    return cores or list(fighter.hp)


def _is_down(fighter: Fighter) -> bool:
    sheet = fighter.sheet
    one_is_enough = isinstance(sheet, Monster) and sheet.cores == "any" and any(each.core for each in sheet.sections)
    fallen = [fighter.hp[section] <= 0 for section in _vital_sections(fighter)]
    return any(fallen) if one_is_enough else all(fallen)
